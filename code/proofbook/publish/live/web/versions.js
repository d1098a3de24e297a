// What keeps a reader's work within reach: earlier versions, a warning, and work that has no place.
import { button, listing } from "./controls.js";
import { cannotSave } from "./warning.js";

const { element } = proofbook;

/**
 * A warning while the work is not saved, and a fold of its earlier versions but the `trivial`.
 * `draw` makes the element for a text.
 */
export function safeguards(work, { trivial = () => false, draw = listing } = {}) {
  const holder = element("div", {});
  const fold = element("details", { className: "versions" });
  const warning = cannotSave("your work");
  const entry = ({ text, right }) => [
    draw(text),
    button(work.isRight({ right }) ? "Restore this right answer" : "Restore", () =>
      work.replace(text),
    ),
  ];
  const show = () => {
    const others = work.earlier
      .filter(({ text }) => text !== work.text && !trivial(text))
      .reverse();
    const summary = element("summary", {}, `Earlier versions (${others.length})`);
    fold.replaceChildren(summary, ...others.flatMap(entry));
    if (others.length) holder.append(fold);
    else fold.remove();
    if (!work.atRisk) warning.remove();
    else if (!warning.parentNode) holder.prepend(warning);
  };
  work.addEventListener("saving", show);
  show();
  return holder;
}

/** A fold of the work that has no place on the page any more, or null if there is none. */
export function unplacedFold(works, title) {
  const kept = works.flatMap((work) => work.texts).map(listing);
  const properties = { className: "versions unplaced web-only" };
  return kept.length
    ? element("details", properties, element("summary", {}, title), ...kept)
    : null;
}
