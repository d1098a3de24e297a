// A reader's work, in the browser's storage. `docs/running.md` gives the format.
// A slot has `read()`, which gives a record or null, and `write(record)`, which says if it worked.
const VERSION = 1;
const ALIKE = 0.5; // the share of words by which a cell is still known after the book changes it

/** The stored record, null if there is none, or undefined if it is not ours to touch. */
function stored(key) {
  const text = proofbook.recall(`work:${key}`);
  if (text === null) return null;
  try {
    const record = JSON.parse(text);
    return record.version === VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}

function store(key, record) {
  if (stored(key) === undefined) return false;
  const text = record && JSON.stringify({ version: VERSION, ...record });
  return proofbook.remember(`work:${key}`, text);
}

/** The slot of something that has a permanent name. Writing null empties it. */
export function slot(key) {
  return {
    read: () => (typeof stored(key)?.text === "string" ? stored(key) : null),
    write: (record) => store(key, record),
  };
}

function likeness(first, second) {
  if (first === second) return 2;
  const [a, b] = [first, second].map((text) => new Set(text.match(/\w+/g)));
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared);
}

/** A slot for each of a page's cells. Cells have no names, so an edit keeps the text it began as. */
export function cellSlots(page, originals) {
  const key = `cells:${page}`;
  const isEdit = (edit) => typeof edit?.original === "string" && typeof edit.text === "string";
  const edits = () => [stored(key)?.edits].flat().filter(isEdit);

  /** Each cell's edit, if it has one. The likest pairs are made first. */
  const match = (all) => {
    const pairs = all.flatMap((edit) =>
      originals.map((text, place) => {
        const distance = Math.abs(place - (edit.place ?? place)) / 1000; // only settles ties
        return { edit, place, score: likeness(edit.original, text) - distance };
      }),
    );
    const found = [];
    for (const { edit, place, score } of pairs.sort((a, b) => b.score - a.score)) {
      if (score >= ALIKE && !found[place] && !found.includes(edit)) found[place] = edit;
    }
    return found;
  };

  const atLoad = match(edits());
  return originals.map((original, place) => ({
    read: () => atLoad[place] ?? null,
    write(record) {
      const all = edits();
      const old = match(all)[place];
      const kept = all.filter((edit) => edit !== old);
      if (record) kept.push({ original, place, text: record.text });
      return store(key, kept.length ? { edits: kept } : null);
    },
  }));
}
