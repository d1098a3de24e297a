// One piece of a reader's work, kept in step with storage and with the book's other tabs.
// Typing changes its text. Whatever takes more than a few characters away keeps an earlier version.
import {
  draft,
  draftKeys,
  inherited,
  isVersion,
  keys,
  recordIn,
  store,
  stored,
} from "./storage.js";

const everything = [];

const WORD = 6; // the fewest characters that are worth keeping

/** How many characters went, between the start and the end that two texts share. */
function removed(before, after) {
  const shared = (a, b) => [...a, null].findIndex((letter, place) => letter !== b[place]);
  const [old, now] = [before, after].map((text) => [...(text ?? "")]);
  const kept = shared(old, now) + shared(old.toReversed(), now.toReversed());
  return old.length - Math.min(kept, old.length, now.length);
}

/** The versions, oldest first, with each text once. */
function merged(...versions) {
  const byText = new Map();
  for (const { text, right } of versions.filter(isVersion)) {
    const known = byText.get(text);
    byText.delete(text);
    byText.set(text, { text, right: right ?? known?.right ?? right });
  }
  return [...byText.values()];
}

/** The earlier versions to store over another record. What was just reset stays last, for undoing. */
export function earlierOver(theirs, { text, earlier }) {
  if (!theirs) return earlier;
  return merged(...theirs.earlier, ...earlier, theirs, text === null ? earlier.at(-1) : null);
}

export const holdsWork = ({ text, earlier }) => text !== null || earlier.length > 0;

/** Sends "text" when its text or verdict is replaced, and "saving" after every attempt to save. */
export class Work extends EventTarget {
  text = null; // null stands for the book's own
  right; // the verdict, as storage.js describes it
  stamp; // names the exercise, as this page has it, that the text answers
  earlier = [];
  saved = true;
  #seen; // what was in storage when this tab last looked
  #drafted = null; // and what was among this tab's drafts
  #followed = true; // whether the text is another tab's, or an earlier visit's
  #whole = ""; // the longest text since the last that was kept

  /** `first` is what the first edition's page saved, and `about` is stored along with the text. */
  constructor(key, first = inherited(key), about = {}) {
    super();
    Object.assign(this, { key, about });
    this.#seen = stored(key);
    const [record, unsaved] = [recordIn(this.#seen), draft(key)];
    this.#become(unsaved ?? record ?? (isVersion(first) ? first : { text: null }));
    this.earlier = merged(first, ...this.earlier);
    if (unsaved) {
      this.#seen = undefined;
      this.#save();
    }
    everything.push(this);
  }

  #become({ text, right, earlier = [] }) {
    Object.assign(this, { text, right, earlier });
  }

  #save() {
    const now = stored(this.key);
    const theirs = now === this.#seen ? null : recordIn(now);
    this.earlier = earlierOver(theirs, this);
    const { text, right, earlier } = this;
    const json = store(this.key, { ...this.about, text, right, earlier });
    this.#seen = json ?? now;
    this.#drafted = stored(this.key, "sessionStorage");
    this.saved = json !== null;
    this.dispatchEvent(new Event("saving"));
  }

  /** Take what the reader has typed. A right answer is kept, and is right again if it comes back. */
  write(text) {
    if (text === this.text) return;
    const [gone, length] = [removed(this.text, text), this.text?.length ?? 0];
    const backspace = gone === 1 && (text ?? "").length < length;
    const much = gone >= WORD || (gone > 0 && !backspace && gone >= length / 2);
    if (this.right || this.#followed || much) this.earlier = merged(...this.earlier, this);
    const added = removed(text, this.text) > 0;
    const typedOn = added && this.earlier.some((version) => version.text === this.#whole);
    if (length >= this.#whole.length) this.#whole = this.text ?? "";
    if (much || typedOn) this.#whole = "";
    if (this.#whole.length - (text?.length ?? 0) >= WORD) {
      this.earlier = merged(...this.earlier, { text: this.#whole });
    }
    this.#setText(text);
  }

  /** Take the option that the reader has picked. Those passed over on the way are not kept. */
  pick(text) {
    if (this.right || this.#followed) this.earlier = merged(...this.earlier, this);
    this.#setText(text);
  }

  #setText(text) {
    this.#followed = false;
    this.text = text;
    this.right = this.earlier.find((version) => version.text === text)?.right || undefined;
    this.#save();
    this.dispatchEvent(new Event("text"));
  }

  /** Put another text in its place, in a way that can be undone. */
  replace(text) {
    this.earlier = merged(...this.earlier, this);
    this.write(text);
  }

  judge(right) {
    this.right = right && this.stamp;
    this.earlier = this.earlier.map((each) =>
      each.text === this.text ? { text: this.text, right: this.right } : each,
    );
    if (this.text !== null) this.#save();
  }

  /** Whether a version was judged right for this very exercise. */
  isRight({ right } = this) {
    return Boolean(right) && right === this.stamp;
  }

  /** Whether the text was called right, but by a file or by another edition. */
  get unconfirmed() {
    return this.right === null || (Boolean(this.right) && !this.isRight());
  }

  /** Show a later record, which is in no lasting store. */
  adopt(later) {
    this.#become({ ...later, earlier: earlierOver(this, later) });
    this.#followed = true;
    this.saved = false;
    this.dispatchEvent(new Event("text"));
  }

  /** While a page waits in the back-and-forward cache, later ones may change its draft or save it. */
  #followDraft() {
    const now = stored(this.key, "sessionStorage");
    if (now === this.#drafted) return;
    this.#drafted = now;
    const later = recordIn(now);
    if (later) this.adopt(later);
    else if (stored(this.key) !== this.#seen && recordIn(stored(this.key))) {
      this.#followed = false;
      this.saved = true;
    }
  }

  /** Follow what another tab has saved, or try again to save what this one could not. */
  synchronise() {
    this.#followDraft();
    const now = stored(this.key);
    if (!this.saved || (now === null && this.#seen !== null)) return this.#save();
    const theirs = now === this.#seen ? null : recordIn(now);
    if (!theirs) return;
    const changed = theirs.text !== this.text || theirs.right !== this.right;
    // Two tabs can save at the same moment, each before it hears of the other.
    const known = new Set([theirs, ...theirs.earlier].map(({ text }) => text));
    const ours = merged(...this.earlier, this.#followed ? null : this);
    const missed = ours.filter(({ text }) => !known.has(text));
    this.#seen = now;
    this.#followed ||= changed;
    this.#become({ ...theirs, earlier: merged(...theirs.earlier, ...missed) });
    if (missed.length) this.#save();
    if (changed) this.dispatchEvent(new Event("text"));
    this.dispatchEvent(new Event("saving"));
  }

  /** Every text that it holds, the latest first. */
  get texts() {
    const all = [this, ...this.earlier.toReversed()].map(({ text }) => text);
    return [...new Set(all)].filter(Boolean);
  }

  /** Whether closing the tab would lose something. */
  get atRisk() {
    return !this.saved && holdsWork(this);
  }
}

/** Try to save the drafts that this tab made on other pages. Gives those that are still at risk. */
export function saveOtherDrafts() {
  const others = draftKeys().filter((key) => !onThisPage(key));
  return others.filter((key) => {
    const record = draft(key);
    const earlier = earlierOver(recordIn(stored(key)), record);
    return store(key, { ...record, earlier }) === null && holdsWork(record);
  });
}

/** The keys and records of this page's work that is in no lasting store. */
export const unsavedHere = () =>
  everything
    .filter((work) => work.atRisk)
    .map(({ key, about, text, right, earlier }) => [key, { ...about, text, right, earlier }]);

export const onThisPage = (key) => everything.find((work) => work.key === key);

/** The work that was saved on this page, and that nothing has claimed. */
export const unclaimed = (page) =>
  keys("")
    .filter((key) => !onThisPage(key) && (draft(key) ?? recordIn(stored(key)))?.page === page)
    .map((key) => new Work(key, undefined, { page }));

export function synchronise() {
  for (const work of everything) work.synchronise();
}

// A page in the browser's back-and-forward cache hears no storage events.
for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, synchronise);
addEventListener("beforeunload", (event) => {
  for (const work of everything) if (!work.saved) work.synchronise();
  if (saveOtherDrafts().length || everything.some((work) => work.atRisk)) event.preventDefault();
});
