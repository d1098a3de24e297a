// Records of a reader's work in the browser's storage.
//
// Each piece is one JSON item in localStorage. Its key is "proofbook:work@", the path of the site's
// top folder, a space, and one of these:
//
//     exercise:ID, scratch:ID       also holds `page`
//     source:proofs.MODULE.NAME     also holds `page`
//     question:PAGE                 also holds `page`
//     sheet:SHEET:STUDENT:ID
//     cell:PAGE:ID                  also holds `original`, the book's text, and `place` on the page
//
// An item has `version` (2; any other is neither read nor changed), `text` (null for the book's),
// `right` and `earlier`, a list of {text, right}, oldest first. `right` is absent until there is a
// verdict, false for a wrong text, and for a right one the stamp of the exercise that judged it (see
// verdicts.js). Null, true or any other stamp means that the text is still to be checked here.
//
// Edition 1.0.0 saved version 1 under "proofbook:work:". Those items name no book, so any book on
// the origin starts from them, and none changes them. tests/live/work-v1*.json must always load.
//
//     exercise:ID                   {version: 1, text, right}
//     source:proofs.MODULE.NAME     {version: 1, text}
//     cells:PAGE                    {version: 1, edits: [{original, place, text}]}
const VERSION = 2;
const OURS = `proofbook:work@${proofbook.root.pathname} `; // a path holds no space
const FIRST_EDITION = "proofbook:work:";

/** Use one of the browser's stores. Gives undefined if it is blocked or full. */
function using(store, action) {
  try {
    return action(window[store]);
  } catch {
    return undefined;
  }
}

function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

export const isVersion = (version) => typeof version?.text === "string";

/** What is stored under a key, as it is stored, or null. */
export const stored = (key, store = "localStorage") =>
  using(store, (items) => items.getItem(OURS + key)) ?? null;

export const isRecord = (record) =>
  (record?.text === null || isVersion(record)) &&
  Array.isArray(record.earlier) &&
  record.earlier.every(isVersion);

/** The record in what was stored, or null if it is not of this format. */
export function recordIn(json) {
  const record = parsed(json);
  return record?.version === VERSION && isRecord(record) ? record : null;
}

/** A version whose verdict, if it is "right", must be earned again. */
export const unconfirmed = (version) => (version?.right ? { ...version, right: null } : version);

/** What this tab could not store for good, and has kept for as long as it is open. */
export const draft = (key) => recordIn(stored(key, "sessionStorage"));

/** Store a record, and give it as stored. Failing that, keep it as a draft and give null. */
export function store(key, record) {
  const json = JSON.stringify({ ...record, version: VERSION });
  const put = (items) => items.setItem(OURS + key, json) ?? true;
  const foreign = stored(key) !== null && !recordIn(stored(key));
  const done = !foreign && using("localStorage", put);
  using("sessionStorage", done ? (items) => items.removeItem(OURS + key) : put);
  return done ? json : null;
}

function keysAfter(start, store) {
  const keys = using(store, Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** The keys of this tab's drafts, from every page of the book. */
export const draftKeys = () => keysAfter(OURS, "sessionStorage").filter(draft);

/** The keys that begin in this way, in either format. */
export function keys(start) {
  const ends = [
    ...keysAfter(OURS + start, "localStorage"),
    ...keysAfter(OURS + start, "sessionStorage"),
    ...keysAfter(FIRST_EDITION + start, "localStorage"),
  ];
  return [...new Set(ends)].sort().map((end) => start + end);
}

/** A record of version 1. Nothing says which book on this origin it is from, so it is only read. */
export function inherited(key) {
  const record = parsed(using("localStorage", (items) => items.getItem(FIRST_EDITION + key)));
  return record?.version === 1 ? record : null;
}
