// An exercise's verdict, on its box and in words.
import { plan } from "./plan.js";
import { isWelcome } from "./python.js";

const rechecked = new WeakMap(); // the latest text of each work that had another edition's verdict

/** All that a verdict depends on, besides the text. The number decides what a proof may cite. */
export const stampOf = ({ dataset: { check, number, module, name, answer, rounded, unit } }) =>
  [plan.edition, check, number, module, name, answer, rounded, unit].join(" ").trim();

/** Show a verdict, or none if `right` is undefined. */
export function announce(box, status, right) {
  if (right === undefined) delete box.dataset.verdict;
  else box.dataset.verdict = right ? "right" : "wrong";
  status.textContent = { true: "✓ Right.", false: "✗ Not yet." }[right] ?? "";
  box.dispatchEvent(new Event("verdict", { bubbles: true }));
}

/** Show that saved work is right. If another browser or edition said so, `recheck` it instead. */
export function recall(box, status, work, recheck) {
  announce(box, status, work.isRight() || undefined);
  if (!work.unconfirmed) return;
  status.textContent = "Saved as right. Check it to confirm that.";
  // Tabs of two editions would otherwise answer each other's verdicts for ever.
  if (!isWelcome() || (work.right && rechecked.get(work) === work.text)) return;
  if (work.right) rechecked.set(work, work.text);
  recheck();
}

/** Show and save a verdict. What could not be read or checked has none, and keeps any that it had. */
export function record(box, status, work, right) {
  if (typeof right !== "boolean") {
    status.textContent = "Not checked.";
    return;
  }
  announce(box, status, right);
  work.judge(right);
}

/** The request for a verdict on a text. One of the kind "proof" runs it as Python. */
export function asking({ id, dataset: { check, module, name } }, text, kind = "answer") {
  return { before: [], last: { kind, exercise: { check, module, name, id }, text } };
}
