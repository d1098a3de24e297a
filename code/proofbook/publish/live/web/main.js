// Adds controls to a page's cells, proof sources and exercises. Nothing heavy loads until one is used.
import { addExercise } from "./exercises.js";
import { Panel } from "./panel.js";
import { plan } from "./plan.js";
import { cellSlots, slot } from "./work.js";

const { element, root } = proofbook;

function pointToNotebook(input, lacks) {
  const href = new URL(`notebooks/${plan.page}.ipynb`, root);
  const link = element("a", { href, download: "" }, "the chapter’s notebook");
  const note = element("p", {}, `Needs ${lacks.join(" and ")}: run it in `, link, ".");
  input.append(element("div", { className: "controls" }, note));
}

function addCells() {
  const inputs = document.querySelectorAll(".cell_input");
  const slots = cellSlots(
    plan.page,
    plan.cells.map(({ index }) => plan.sources[index]),
  );
  const panels = new Map();
  const edits = () => [...panels].filter(([, p]) => p.edited).map(([index, p]) => [index, p.text]);
  for (const [place, { index, lacks }] of plan.cells.entries()) {
    const input = inputs[place];
    if (lacks.length) {
      pointToNotebook(input, lacks);
      continue;
    }
    const { sources } = plan;
    const panel = new Panel(input.closest(".cell"), input.firstElementChild, {
      original: sources[index],
      slot: slots[place],
      request: () => ({ kind: "cell", sources, index, edits: Object.fromEntries(edits()) }),
    });
    input.after(panel.runner.output);
    panels.set(index, panel);
  }
}

function addSource(fold) {
  const { module, name, line } = fold.dataset;
  const printed = fold.querySelector(".highlight-python");
  new Panel(fold, printed, {
    original: printed.textContent.trim(),
    slot: slot(`source:${module}.${name}`),
    request: (text) => ({ kind: "source", module, name, line: Number(line), text }),
  });
}

addCells();
for (const fold of document.querySelectorAll("details.source")) addSource(fold);
for (const box of document.querySelectorAll(".exercise[data-check]")) addExercise(box);
