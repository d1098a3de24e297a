// KaTeX as a service: node katex.mjs PATH_TO_KATEX.
// Each line of input is the JSON of [function, ...arguments], and gets a line of {value} or {error}.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { pieces, regroup } from "./breaks.mjs";

const require = createRequire(import.meta.url);
const katex = require(process.argv[2]);
require(`${process.argv[2]}/dist/contrib/mhchem.js`); // \ce and \pu, as in MathJax
console.warn = () => {}; // of characters that the browser must take from a font of its own

// KaTeX would show the name of an untrusted command in red, and carry on.
function trust({ command, protocol }) {
  if (command === "\\htmlClass") return true;
  if (command !== "\\includegraphics" && /^https?$/.test(protocol)) return true;
  throw new katex.ParseError(`${command} cannot be used like this in a formula`);
}

const render = (latex, displayMode, options) =>
  katex.renderToString(latex, { displayMode, strict: "ignore", trust, ...options });

// KaTeX's fonts have no double-struck digits or small letters, so math.css draws them.
function doubleStruck(context) {
  const letters = context.consumeArgs(1)[0].map((token) => token.text);
  const latex = `\\Bbb{${letters.reverse().join(" ")}}`;
  return /^[\da-z]+$/.test(letters.join("")) ? `{\\htmlClass{double-struck}{${latex}}}` : latex;
}

function html(latex, display) {
  return regroup(render(latex, display, { macros: { "\\mathbb": doubleStruck } }), display);
}

// MathML has one script alphabet, so the other travels as a colour. It also forgets \bigm's class.
function mathml(latex, display) {
  const macros = { "\\mathscr": "\\textcolor{scr}{\\mathcal{#1}}" };
  for (const big of ["\\big", "\\Big", "\\bigg", "\\Bigg"])
    macros[`${big}m`] = `\\mathrel{${big}#1}`;
  return render(latex, display, { output: "mathml", macros });
}

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: { html, mathml, pieces }[name](...given) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.rawMessage ?? error.message }));
  }
}
