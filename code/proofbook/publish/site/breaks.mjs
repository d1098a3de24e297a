// Where a formula may wrap. KaTeX would break after any operator, even deep inside brackets.
// Here its atoms are regrouped into nested boxes, so that a browser takes the best breaks first.

const NAME = 5; // so few symbols are not left alone on a line
const SHORT = 12; // a formula of so few symbols never wraps
const LONG = 22; // so many symbols without a break may not fit across a phone
const [WIDE_SPACE, RELATION, OPERATOR, FACTOR, BRACKET] = [0, 1, 2, 3, 4]; // the costs of a break

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const symbols = (node) =>
  node.text?.replaceAll("\u200b", "").length ?? total((node.children ?? []).map(symbols));
const box = (name, children) => ({
  children,
  toMarkup: () => `<span class="${name}">${children.map((n) => n.toMarkup()).join("")}</span>`,
});

/** The atoms of a \left...\right group, which TeX would never break. */
const opened = (atom) =>
  atom.classes?.join("") === "minner" && atom.children?.[0].hasClass("mopen")
    ? atom.children.flatMap(opened)
    : [atom];

/** The cost of a break between two atoms, or null if there may be none. */
function cost(before, spaces, atom) {
  if (spaces.some((space) => Number.parseFloat(space.style.marginRight) >= 1)) return WIDE_SPACE;
  if (!spaces.length || spaces.some((space) => space.hasClass("nobreak"))) return null;
  if (atom.hasClass("mrel")) return atom.text === "∣" ? FACTOR : RELATION;
  if (atom.hasClass("mbin")) return OPERATOR;
  if (before.hasClass("mpunct")) return RELATION;
  return before.hasClass("mclose") || before.hasClass("minner") ? FACTOR : null;
}

/** Runs of atoms with no break inside, each with the cost of a break before it. */
function runsOf(bases) {
  const runs = [];
  let [before, spaces, depth] = [null, [], 0];
  for (const base of bases) {
    const [strut, ...atoms] = base.children; // a strut holds the line open for its atoms
    for (const atom of atoms.flatMap(opened)) {
      const space = atom.hasClass("mspace");
      const price = before && !space ? cost(before, spaces, atom) : null;
      if (price !== null || !runs.length) runs.push({ cost: price + depth * BRACKET, nodes: [] });
      const { nodes } = runs.at(-1);
      nodes.push(...(nodes.includes(strut) || space ? [atom] : [strut, atom]));
      [before, spaces] = space ? [before, [...spaces, atom]] : [atom, []];
      const brackets = atom.text?.length ?? 1; // KaTeX joins "))" into one atom
      depth = Math.max(0, depth + brackets * (atom.hasClass("mopen") - atom.hasClass("mclose")));
    }
  }
  return runs.map((run) => ({ cost: run.cost, node: box("katex-base", run.nodes) }));
}

const cheapest = (runs) => Math.min(...runs.slice(1).map((run) => run.cost));

/** Split at the cheapest breaks. A piece breaks further only if it cannot fit on a line. */
function pieces(runs) {
  const least = cheapest(runs);
  const groups = [];
  for (const run of runs) {
    if (run.cost === least || !groups.length) groups.push([]);
    groups.at(-1).push(run);
  }
  return groups.map((group) => (group.length > 1 ? box("piece", pieces(group)) : group[0].node));
}

/** Regroup a `.katex` node. One with a tag or a forced break is left as it is. */
export function regroup(formula, display) {
  const drawn = formula.children[1];
  if (!drawn.children.every((node) => node.hasClass("katex-base"))) return;
  const runs = runsOf(drawn.children);
  // "R(f)" stays with its "=", and in running text a relation is no better a break than a sum.
  if (runs.length > 2 && symbols(runs[0].node) <= NAME && runs[1].cost === RELATION) {
    runs[1].cost = FACTOR;
  }
  for (const run of display ? [] : runs) if (run.cost === RELATION) run.cost = OPERATOR;
  const whole = runs.length > 1 && (symbols(drawn) <= SHORT || cheapest(runs) >= FACTOR);
  drawn.children = whole ? [box("piece", pieces(runs))] : pieces(runs);
  drawn.children.push(box("last", drawn.children.splice(-1)));
  if (!display && runs.some(({ node }) => symbols(node) > LONG)) formula.classes.push("long");
}
