// The source of each proof. It runs as part of its module, with the reader's edits to what comes first.
import { notRun, Panel } from "./panel.js";
import { plan } from "./plan.js";
import { keys } from "./storage.js";
import { onThisPage, Work } from "./work.js";

const sources = []; // {module, line, panel}, in the order of their lines

/** A module is run in stretches, so that the next proof can carry on from there. */
function stepsBefore({ module, line }) {
  const edit = ({ module, line, panel }) =>
    panel.edited ? [{ kind: "edit", module, line, text: panel.text, edited: true }] : [];
  const advance = (line) => ({ kind: "advance", module, line });
  const elsewhere = sources.filter((each) => each.module !== module);
  const above = sources.filter((each) => each.module === module && each.line < line);
  const stretches = above.flatMap((each) => [advance(each.line), ...edit(each)]);
  return [...elsewhere.flatMap(edit), ...stretches, advance(line)];
}

function blockedBy(steps) {
  const last = steps.findLast(({ kind }) => kind === "edit");
  const isLast = ({ module, line, panel }) =>
    panel.edited && module === last?.module && line === last.line;
  const why = `This proof was not run, because one before it fails${last ? " with your edits" : ""}`;
  return notRun(why, sources.find(isLast)?.panel, "Go to your edit");
}

function addSource(fold) {
  const { module, name } = fold.dataset;
  const source = { module, line: Number(fold.dataset.line) };
  const key = `source:${module}.${name}`;
  const work = onThisPage(key) ?? new Work(key, undefined, { page: plan.page });
  const printed = fold.querySelector(".highlight-python");
  source.panel = new Panel(fold, printed, {
    original: printed.textContent.trim(),
    work,
    request: (text) => ({
      before: stepsBefore(source),
      last: { kind: "source", module, name, text },
    }),
    blocked: (earlier) => blockedBy(stepsBefore(source).slice(0, earlier)),
  });
  work.addEventListener("text", () => {
    const later = sources.filter((each) => each.module !== module || each.line > source.line);
    for (const { panel } of later) panel.runner.outdate();
  });
  return source;
}

/** Add the controls. Gives the saved work on proofs that have left this page's module. */
export function addSources() {
  sources.push(...[...document.querySelectorAll("details.source")].map(addSource));
  sources.sort((a, b) => a.line - b.line);
  const saved = keys(`source:proofs.${plan.module}.`);
  return saved.filter((key) => !onThisPage(key)).map((key) => new Work(key));
}
