// Brings each explorer of the page to life. If its module cannot load, the still stays.

import { draw } from "./drawing.js";

const PAUSE = 400; // milliseconds of rest before a screen reader hears the readouts

/** Shows a number with the element's own decimal places, a true minus sign, and no −0. */
function show(element, value) {
  const digits = Math.abs(value).toFixed(Number(element.dataset.digits));
  element.textContent = value < 0 && Number(digits) ? `−${digits}` : digits;
}

async function start(explorer) {
  const stage = explorer.querySelector(".stage");
  const form = explorer.querySelector("form");
  const readouts = [...form.querySelectorAll("dd")];
  const { layout, at } = await import(new URL(stage.dataset.module, document.baseURI));
  const redraw = draw(stage, layout, stage.querySelector("img").alt);

  function update() {
    const settings = [...new FormData(form)].map(([name, value]) => [name, Number(value)]);
    const scene = at(Object.fromEntries(settings));
    redraw(scene.marks);
    for (const [index, readout] of readouts.entries()) show(readout, scene.readouts[index]);
    for (const slider of form.querySelectorAll("[type=range]")) {
      show(slider.nextElementSibling, slider.valueAsNumber);
    }
  }

  function announce() {
    const said = readouts.map((dd) => `${dd.previousElementSibling.textContent} ${dd.textContent}`);
    form.querySelector("[role=status]").textContent = said.join(", ");
  }

  let waiting;
  form.addEventListener("input", () => {
    update();
    clearTimeout(waiting);
    waiting = setTimeout(announce, PAUSE);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelector("fieldset").disabled = false;
  update();
  explorer.dataset.live = "";
}

for (const explorer of document.querySelectorAll("[data-explorer]")) start(explorer);
