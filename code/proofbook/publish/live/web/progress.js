// The foot of a page: which exercises are right so far, and the reader's work as a file.
import { backup, restore } from "./backup.js";
import { button, fileButton, offer } from "./controls.js";
import { plan } from "./plan.js";
import { onThisPage } from "./work.js";

const { element } = proofbook;
const pieces = (count) => `${count} piece${count === 1 ? "" : "s"} of work`;

function tally(boxes) {
  const score = element("p", {});
  const links = element("ul", {});
  const show = () => {
    const isRight = (box) => box.dataset.verdict === "right";
    score.textContent = `Exercises right: ${boxes.filter(isRight).length} of ${boxes.length}.`;
    const entries = boxes.map((box, at) => {
      const label = `${box.dataset.number ?? at + 1}${isRight(box) ? " ✓" : ""}`;
      const className = isRight(box) ? "button right" : "button";
      return element("li", {}, element("a", { href: `#${box.id}`, className }, label));
    });
    links.replaceChildren(...entries);
  };
  addEventListener("verdict", show);
  show();
  return [score, links];
}

function fileControls() {
  const status = element("span", { className: "status", role: "status" });
  const save = () => {
    const { text, count } = backup();
    if (count) offer(text, "my-work.json");
    status.textContent = count ? `Saved ${pieces(count)}.` : "There is no work to save yet.";
  };
  const load = async (file) => {
    const { restored, unsaved } = await restore(file);
    const moved = restored.some((key) => key.startsWith(`cell:${plan.page}:`) && !onThisPage(key));
    return [
      `Restored ${pieces(restored.length)}.`,
      unsaved.length ? ` This browser cannot save ${unsaved.length} of them: keep the file.` : "",
      moved ? " Reload to see those on cells that the book has since changed." : "",
    ].join("");
  };
  const controls = [
    button("Save all my work", save),
    ...fileButton("Restore from a file", load, status),
    status,
  ];
  return element("div", { className: "controls" }, ...controls);
}

export function addProgress() {
  const boxes = [...document.querySelectorAll(".exercise:has(.attempt)")];
  const panel = element("aside", { className: "your-work web-only", ariaLabel: "Your work" });
  panel.append(...(boxes.length ? tally(boxes) : []), fileControls());
  document.querySelector("article").append(panel);
}
