// All of a reader's work on the book, as one file.
//
// my-work.json is {format: "proofbook-work", version: 1, work: {KEY: PIECE}}, with the keys and
// fields of storage.js and no `version` in a piece. On restoring, the file's text is shown unless
// the one already there is right, and the other becomes an earlier version. The file's verdicts are
// not taken on trust. A file that is damaged, too large or of another version changes nothing.
import { firstEditionCells } from "./matching.js";
import {
  draft,
  inherited,
  isRecord,
  isVersion,
  keys,
  recordIn,
  store,
  stored,
  unconfirmed,
} from "./storage.js";
import { earlierOver, holdsWork, onThisPage, synchronise, unsavedHere } from "./work.js";

const FORMAT = "proofbook-work";
const VERSION = 1;
const MAX_BYTES = 20e6;
const KEY = /^(exercise|scratch|source|cell|question):/;

/** The later record, with all that the other holds among its earlier versions. */
const over = (other, later) => ({
  ...other,
  right: undefined,
  ...later,
  earlier: earlierOver(other, later),
});

/** Every record by its key, wherever it is kept. */
function allWork() {
  const own = keys("").filter((key) => KEY.test(key));
  const first = [...own.map((key) => [key, inherited(key)]), ...firstEditionCells()]
    .filter(([, record]) => isVersion(record))
    .map(([key, record]) => [key, { ...record, earlier: [] }]);
  const saved = own.map((key) => [key, recordIn(stored(key))]);
  const drafts = own.map((key) => [key, draft(key)]);
  const found = new Map();
  for (const [key, record] of [...first, ...saved, ...drafts, ...unsavedHere()]) {
    if (record) found.set(key, over(found.get(key), record));
  }
  return new Map([...found].filter(([, record]) => holdsWork(record)));
}

/** The text of the file, and how many pieces of work it holds. */
export function backup() {
  const pieces = [...allWork()].map(([key, record]) => [key, { ...record, version: undefined }]);
  const file = { format: FORMAT, version: VERSION, work: Object.fromEntries(pieces) };
  return { text: JSON.stringify(file, null, 1), count: pieces.length };
}

async function piecesIn(file) {
  if (file.size > MAX_BYTES) throw new Error("That file is too large to be saved work.");
  const content = await new Response(file).json().catch(() => null);
  if (content?.format !== FORMAT) throw new Error("That is not a file of saved work.");
  if (content.version !== VERSION) throw new Error("That file is from a later edition.");
  const pieces = Object.entries(content.work ?? { missing: null });
  if (pieces.every(([key, record]) => KEY.test(key) && isRecord(record))) return pieces;
  throw new Error("That file is damaged.");
}

/** Add a file's work to what is here. Gives the keys of all of it, and of what found no room. */
export async function restore(file) {
  const [pieces, present] = [await piecesIn(file), allWork()];
  const unsaved = [];
  for (const [key, piece] of pieces) {
    const theirs = { ...unconfirmed(piece), earlier: piece.earlier.map(unconfirmed) };
    const ours = present.get(key);
    const stays = ours && (theirs.text === null || ours.right);
    const both = stays ? over(theirs, ours) : over(ours, theirs);
    if (store(key, both) !== null) continue;
    unsaved.push(key);
    onThisPage(key)?.adopt(both); // there may be no room for a draft either
  }
  synchronise();
  return { restored: pieces.map(([key]) => key), unsaved };
}
