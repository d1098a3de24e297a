// A page's cells. Each runs after all those above it, with the reader's edits.
import { listing, note } from "./controls.js";
import { cellWork } from "./matching.js";
import { notRun, Panel } from "./panel.js";
import { plan } from "./plan.js";
import { Work } from "./work.js";

const { element, root } = proofbook;
const panels = new Map();
const scratches = []; // each with the number of cells above it
const SCRATCH = `# Here are np, sp and the chapter's variables.
# To draw: charts.line(x, y), charts.scatter(x, y), charts.histogram(x).
`;
const LETTERS = `from proofbook import *
X, Y, Z = random_variables("X Y Z")
a, b = constants("a b")
f = function("f")
`;

function pointToNotebook(input, lacks) {
  const href = new URL(`notebooks/${plan.page}.ipynb`, root);
  const link = element("a", { href, download: "" }, "the chapter’s notebook");
  const advice = element("p", {}, `Needs ${lacks.join(" and ")}: run it in `, link, ".");
  input.append(element("div", { className: "controls" }, advice));
}

/** The page's first cells, as the reader has them. */
const firstCells = (count) =>
  plan.cells.slice(0, count).map((cell, index) => {
    const { text, edited } = panels.get(index) ?? cell;
    return { kind: "cell", index, ...cell, ...(edited && { text, edited }) };
  });

function request(last) {
  const steps = firstCells(last + 1);
  return { before: steps.slice(0, -1), last: steps.at(-1) };
}

function blockedBy(panel) {
  return notRun(
    `This cell was not run, because a ${panel ? "" : "hidden "}cell above it fails`,
    panel,
  );
}

/** The book's output of a cell takes no account of edits above it. */
const captions = [];
function captionOutputs() {
  const first = Math.min(
    ...[...panels].filter(([, panel]) => panel.edited).map(([index]) => index),
  );
  for (const { index, output, caption } of captions) {
    if (index > first) output.prepend(caption);
    else caption.remove();
  }
}

function addPanel(input, index, { work, revised }) {
  const panel = new Panel(input.closest(".cell"), input.firstElementChild, {
    original: plan.cells[index].text,
    work,
    request: () => request(index),
    blocked: (earlier) => blockedBy(panels.get(earlier)),
  });
  input.after(panel.runner.output);
  panels.set(index, panel);
  if (revised && panel.edited) {
    const notice = note("The book has changed this cell since you edited it. Reset shows how.");
    input.append(notice);
    work.addEventListener("text", () => notice.remove());
  }
  work.addEventListener("text", () => {
    for (const [later, { runner }] of panels) if (later > index) runner.outdate();
    for (const [above, { runner }] of scratches) if (above > index) runner.outdate();
    captionOutputs();
  });
}

/** A cell for the reader's own computing, which runs after those above its exercise. */
export function scratchCell(box) {
  const [index, printed] = [plan.above[box.id], listing(SCRATCH)];
  const summary = element("summary", {}, "Scratch cell");
  const fold = element("details", { className: "scratch" }, summary, printed);
  const panel = new Panel(fold, printed, {
    original: SCRATCH,
    work: new Work(`scratch:${box.id}`, null, { page: plan.page }),
    request: (text) => ({
      before: [...firstCells(index), { kind: "scratch" }],
      last: { kind: "cell", index, text },
    }),
    blocked: (earlier) => blockedBy(panels.get(earlier)),
  });
  scratches.push([index, panel]);
  fold.open = panel.edited;
  return fold;
}

/** Cells that the reader wrote on a page that now has none. Each runs after those above it. */
export function ownCells(works) {
  const mine = works.filter((work) => work.texts.length);
  mine.sort((a, b) => a.about.place - b.about.place);
  const steps = (count) =>
    [LETTERS, ...mine.slice(0, count).map((work) => work.text ?? "")].map((text, index) => {
      return { kind: "cell", index, text, edited: index > 0 };
    });
  const own = mine.map((work, place) => {
    const printed = listing("");
    const panel = new Panel(element("div", { className: "scratch" }, printed), printed, {
      original: "",
      work,
      request: () => ({ before: steps(place), last: steps(place + 1).at(-1) }),
      blocked: (earlier) => blockedBy(own[earlier - 1]),
    });
    for (const above of mine.slice(0, place)) {
      above.addEventListener("text", () => panel.runner.outdate());
    }
    return panel;
  });
  return own.map(({ host }) => host);
}

/** Add the controls. Gives the saved work that fits no cell. */
export function addCells() {
  const inputs = document.querySelectorAll(".cell_input");
  const shown = plan.shown.map((index) => plan.cells[index]);
  const originals = shown.map(({ text, lacks }) => (lacks ? null : text));
  const { cells, unplaced } = cellWork(plan.page, originals);
  for (const [place, index] of plan.shown.entries()) {
    const output = inputs[place].closest(".cell").querySelector(".cell_output");
    const caption = note("The book’s output, without your edits above:");
    if (output) captions.push({ index, output, caption });
    if (cells[place]) addPanel(inputs[place], index, cells[place]);
    else pointToNotebook(inputs[place], shown[place].lacks);
  }
  captionOutputs();
  return unplaced;
}
