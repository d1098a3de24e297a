// Search. The library and the book's text are loaded when the dialog first opens.
{
  const { element, load, root } = proofbook;
  const MOST_HITS = 20;
  const EXCERPT = 170; // characters
  const dialog = document.getElementById("page-search");
  const [input, status, list] = dialog.querySelectorAll("input, [role=status], ol");
  const WORD = /[\p{L}\p{N}]+(?:\.\d+)*/gu;
  const words = (text) => text.match(WORD) ?? [];
  const HYPHENATED = /\p{L}+(?:-\p{L}+)+/gu;
  /** So that "backdoor" finds "back-door". */
  const joined = (text) => (text.match(HYPHENATED) ?? []).map((word) => word.replaceAll("-", ""));
  const fold = (word) => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  let index;

  const makeIndex = async () => {
    const [records] = await Promise.all([load("search-text.js"), load("minisearch/index.js")]);
    const made = new MiniSearch({
      fields: ["number", "title", "text"],
      storeFields: ["url", "page", "number", "title", "text"],
      tokenize: (text) => [...words(text), ...joined(text)],
      processTerm: fold,
      searchOptions: {
        tokenize: words,
        combineWith: "AND",
        boost: { title: 4 },
        prefix: (w) => w.length > 2,
      },
    });
    made.addAll(records.map((record, id) => ({ ...record, id })));
    return made;
  };

  const ready = () => {
    index ??= makeIndex().catch(() => {
      index = undefined;
    });
    return index;
  };

  /** Hits, with the exact phrase first. Misspellings are tried only if nothing else matches. */
  const find = (engine, query) => {
    const exact = engine.search(query);
    const hits = exact.length
      ? exact
      : engine.search(query, { fuzzy: (word) => word.length > 3 && 0.2 });
    const spaced = (text) => ` ${words(text).map(fold).join(" ")} `;
    const weight = (hit) => (spaced(`${hit.title} ${hit.text}`).includes(spaced(query)) ? 5 : 1);
    for (const hit of hits) hit.score *= weight(hit);
    return hits.sort((a, b) => b.score - a.score);
  };

  const matches = (text, terms) =>
    [...text.matchAll(WORD)].filter(([w]) => terms.includes(fold(w)));

  /** The stretch of text that holds the most of the terms, cut between words. */
  const excerpt = (text, terms) => {
    const found = matches(text, terms);
    const near = (first) => found.filter((m) => Math.abs(m.index - first.index) < EXCERPT / 3);
    const variety = (first) => new Set(near(first).map(([word]) => fold(word))).size;
    const best = found.toSorted((a, b) => variety(b) - variety(a))[0]?.index ?? 0;
    const start = text.lastIndexOf(" ", best - EXCERPT / 3) + 1;
    const end = `${text} `.indexOf(" ", Math.min(start + EXCERPT, text.length));
    return `${start ? "… " : ""}${text.slice(start, end)}${end < text.length ? " …" : ""}`;
  };

  const marked = (text, terms) => {
    let done = 0;
    const pieces = matches(text, terms).flatMap(({ 0: word, index: at }) => {
      const before = text.slice(done, at);
      done = at + word.length;
      return [before, element("mark", {}, word)];
    });
    return [...pieces, text.slice(done)];
  };

  const item = ({ url, page, number, title, text, terms }) => {
    const link = element(
      "a",
      { href: new URL(url, root) },
      element("span", { className: "hit-page" }, page),
      element("strong", {}, ...marked(`${number} ${title}`.trim(), terms)),
      element("span", {}, ...marked(excerpt(text, terms), terms)),
    );
    return element("li", {}, link);
  };

  const summary = (query, count) => {
    if (count > MOST_HITS) return `The best ${MOST_HITS} of ${count} results for “${query}”`;
    return `${count || "No"} ${count === 1 ? "result" : "results"} for “${query}”`;
  };

  const update = async () => {
    const engine = await ready();
    const query = input.value.trim();
    const hits = engine ? find(engine, query) : [];
    list.replaceChildren(...hits.slice(0, MOST_HITS).map(item));
    if (engine) status.textContent = query && summary(query, hits.length);
    else status.textContent = "Search could not be loaded. Check the connection and type again.";
  };

  const open = () => {
    dialog.showModal();
    input.select();
    update();
  };

  document.getElementById("open-search").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const typing = event.target.isContentEditable || event.target.matches("input, textarea");
    if (event.key !== "/" || typing || dialog.open) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", update);
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    list.querySelector("a")?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape") dialog.close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  });
}
