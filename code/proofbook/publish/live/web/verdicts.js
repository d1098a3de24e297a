// An exercise's verdict, on its box and in words.
import { isWelcome } from "./python.js";

/** Show a verdict, or none if `right` is undefined. */
export function announce(box, status, right) {
  if (right === undefined) delete box.dataset.verdict;
  else box.dataset.verdict = right ? "right" : "wrong";
  status.textContent = { true: "✓ Right.", false: "✗ Not yet." }[right] ?? "";
  box.dispatchEvent(new Event("verdict", { bubbles: true }));
}

/** Show that saved work is right. If another browser or edition said so, `recheck` it instead. */
export function recall(box, status, work, recheck) {
  announce(box, status, work.right || undefined);
  if (work.right !== null) return;
  status.textContent = "Saved as right. Check it to confirm that.";
  if (isWelcome()) recheck();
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
