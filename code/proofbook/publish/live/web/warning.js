// Says that work is not saved, and offers it as a file. Pages without controls use this too.
import { backup } from "./backup.js";
import { button, note, offer } from "./controls.js";
import { saveOtherDrafts } from "./work.js";

export const underTitle = (notice) =>
  (document.querySelector("article h1") ?? document.querySelector("main").firstChild).after(notice);

/** A warning about `what`. A page that has a file of its own cancels the event "rescue". */
export function cannotSave(what) {
  const download = () => {
    const usual = dispatchEvent(new Event("rescue", { cancelable: true }));
    if (usual) offer(backup().text, "my-work.json");
  };
  const words = `This browser cannot save ${what}, so it will be lost when this tab closes. `;
  return Object.assign(note(words, button("Download it", download)), { role: "alert" });
}

/** Save this tab's drafts from other pages once there is room, and warn of them until then. */
export function guardOtherDrafts() {
  const warning = cannotSave("your work on other pages");
  const retry = () => {
    if (!saveOtherDrafts().length) warning.remove();
    else if (!warning.parentNode) underTitle(warning);
  };
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, retry);
  retry();
}
