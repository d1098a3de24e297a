// Typesets formulas for the build: node typeset.mjs PATH_TO_KATEX.
// Each line of input is a JSON list of [latex, display], and gets a line of {html} or {error}.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { regroup } from "./breaks.mjs";

const katex = createRequire(import.meta.url)(process.argv[2]);

function typeset([latex, displayMode]) {
  try {
    const tree = katex.__renderToDomTree(latex, { displayMode, strict: "error" });
    regroup(displayMode ? tree.children[0] : tree, displayMode);
    return { html: tree.toMarkup() };
  } catch (error) {
    if (error instanceof katex.ParseError) return { error: error.rawMessage };
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(JSON.parse(line).map(typeset)));
}
