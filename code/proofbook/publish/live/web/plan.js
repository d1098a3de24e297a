// What the build worked out about this page. `live/plans.py` writes it.
export const plan = JSON.parse(document.getElementById("live-plan").textContent);
