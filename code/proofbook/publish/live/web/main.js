// Adds controls to a page's cells, proof sources and exercises. Nothing heavy loads until one is used.
import { addCells, ownCells, scratchCell } from "./cells.js";
import { addExercise, beforeFolds } from "./exercises.js";
import { plan } from "./plan.js";
import { addProgress } from "./progress.js";
import { addQuestions } from "./questions.js";
import { addSources } from "./sources.js";
import { unplacedFold } from "./versions.js";
import { guardOtherDrafts, underTitle } from "./warning.js";
import { unclaimed } from "./work.js";

const unplaced = addCells();
const questions = document.querySelector(".questions");
const own = questions && !plan.shown.length ? ownCells(unplaced.splice(0)) : [];
if (own.length) {
  const summary = proofbook.element("summary", {}, "Your claims in Python");
  const properties = { className: "own-cells web-only", open: true };
  questions.after(proofbook.element("details", properties, summary, ...own));
}
unplaced.push(...addSources());
for (const box of document.querySelectorAll("[data-scratch]")) beforeFolds(box, scratchCell(box));
for (const box of document.querySelectorAll(".exercise[data-check]")) addExercise(box);
for (const list of document.querySelectorAll(".questions")) addQuestions(list);
unplaced.push(...unclaimed(plan.page));
const fold = unplacedFold(unplaced, "Your work on code that has since changed");
if (fold) underTitle(fold);
addProgress();
guardOtherDrafts();
