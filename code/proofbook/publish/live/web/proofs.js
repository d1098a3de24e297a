// A proof, written as on paper. Each line is marked when it ends, or when the typing pauses.
import { keypad, textField } from "./controls.js";
import { isWelcome, prepare } from "./python.js";
import { Runner } from "./runner.js";
import { asking, recall, record } from "./verdicts.js";
import { safeguards } from "./versions.js";

const { element } = proofbook;
const PAUSE = 1200; // milliseconds
const PYTHON = /\b(?:calc|for_family|on_table)\(|\bproof\s*=/; // as the first edition asked
const TYPING = {
  "A step": "= 2E[X] + E[Y] by linearity",
  Means: "E[Y | X], Var(X), P(Y != 1), 1{Y = 1}",
  Letters: "beta, eps, Yhat, Xbar, h*, c_FP, Y^{T=1}",
  Sums: "1/n sum_i X_i",
  "A name of your own": "Let W = X - E[X]",
  "A case": "If Y = 1, then …",
  Backwards: "It suffices to show …",
  "An earlier result": "by Theorem 2.2",
};
const SIGNS = {
  follows: ["✓", "Follows"],
  false: ["✗", "False"],
  "too big": ["!", "Too big a step"],
  "not allowed": ["✗", "Not allowed"],
  unreadable: ["?", "Not read"],
  undecided: ["?", "Undecided"],
  remark: ["", "Remark"],
};

function drawn({ line, status, read, feedback, wrong_reason }, { rich, draw }) {
  const [sign, meaning] = SIGNS[status];
  const quiet = status === "follows" || status === "remark";
  const label = element("span", { className: quiet ? "visually-hidden" : "" }, `${meaning}. `);
  const said = element("div", { className: "said shown" }, label, ...draw(feedback));
  const item = element(
    "li",
    { value: line, className: wrong_reason ? "wrong-reason" : "" },
    element("span", { className: "sign", ariaHidden: "true" }, sign),
    element("div", { className: "read" }, ...rich(read)),
    said,
  );
  item.dataset.status = status;
  return item;
}

function help() {
  const rows = Object.entries(TYPING).map(([what, how]) =>
    element("li", {}, `${what}: `, element("code", {}, how)),
  );
  const summary = element("summary", {}, "How to type it");
  return element("details", {}, summary, element("ul", {}, ...rows));
}

export function writtenProof(box, work) {
  const form = element("form", { className: "attempt working" });
  const runner = new Runner(form, "Check");
  const marks = element("ol", { className: "marks", ariaLabel: "Your lines, as they were read" });
  const field = textField("textarea", work, {
    ariaLabel: `Your proof for exercise ${box.dataset.number}`,
    placeholder: "Your proof, one step to a line. Reasons are optional.",
  });

  const request = (text) => asking(box, text, PYTHON.test(text) ? "proof" : "answer");
  const lineOfCursor = () => field.value.slice(0, field.selectionStart).split("\n").length;
  let [timer, asked, running, marked] = [undefined, false, false, ""];

  function show(reply) {
    const unfinished = ({ line, status }) => status === "unreadable" && line === lineOfCursor();
    const shown = (reply.marks ?? []).filter((each) => asked || !unfinished(each));
    marks.replaceChildren(...shown.map((each) => drawn(each, reply.typesetter)));
    if (asked || reply.right || work.unconfirmed)
      return record(box, runner.status, work, reply.right);
    runner.status.textContent = "";
    if (shown.length < reply.marks?.length) runner.output.replaceChildren();
  }

  /** Mark the text, and again if it has changed meanwhile. Python is run only when asked for. */
  async function mark() {
    clearTimeout(timer);
    if (running || !(asked || (isWelcome() && !PYTHON.test(field.value)))) return;
    running = true;
    marked = field.value;
    const reply = await runner.send(request(marked));
    if (reply && marked === field.value) show(reply);
    running = false;
    if (marked !== field.value) timer = setTimeout(mark);
    else asked = false;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    asked = true;
    mark();
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  };
  field.oninput = ({ inputType }) => {
    asked = false;
    prepare(request(field.value));
    clearTimeout(timer);
    timer = setTimeout(mark, inputType === "insertLineBreak" ? 0 : PAUSE);
  };

  /** Keep only the marks of the lines above the first that has changed. */
  const follow = () => {
    const [before, now] = [marked, field.value].map((text) => text.split("\n"));
    const changed = [...before, null].findIndex((line, at) => line !== now[at]) + 1;
    for (const item of [...marks.children]) if (item.value >= changed) item.remove();
    field.rows = Math.max(3, now.length + 1);
    runner.outdate();
    recall(box, runner.status, work, mark);
  };
  work.addEventListener("text", follow);

  const { run, stop, progress, status, output } = runner;
  const controls = element("div", { className: "controls" }, run, stop, progress, status);
  form.append(field, keypad(field), marks, controls, output, help());
  form.append(safeguards(work));
  follow();
  return form;
}
