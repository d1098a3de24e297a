// The place in an exercise where a number, a formula or a proof is typed and judged.
import { pickedAnswer } from "./choices.js";
import { textField } from "./controls.js";
import { isNumber, judgeNumber } from "./numbers.js";
import { plan } from "./plan.js";
import { writtenProof } from "./proofs.js";
import { prepare } from "./python.js";
import { Runner } from "./runner.js";
import { announce, asking, recall, record, stampOf } from "./verdicts.js";
import { safeguards } from "./versions.js";
import { Work } from "./work.js";

const { element } = proofbook;
const code = (text) => element("code", {}, text);
const series = (items) => items.flatMap((item) => [", ", item]).slice(1);
const codes = (names) => series(names.map(code));

function typedAnswer(box, work) {
  const { check } = box.dataset;
  const form = element("form", { className: "attempt" });
  const runner = new Runner(form, "Check");
  const field = textField("input", work, {
    placeholder: `a ${check}`,
    ariaLabel: `Your answer to exercise ${box.dataset.number}`,
    required: true,
  });

  const request = (text) => asking(box, text);
  const judge = async (text) => {
    if (check === "formula") return runner.send(request(text));
    const verdict = judgeNumber(text, box.dataset);
    runner.output.replaceChildren(...(verdict.right ? [] : [element("p", {}, verdict.reason)]));
    return verdict;
  };
  const submit = async () => {
    const verdict = await judge(field.value);
    if (verdict) record(box, runner.status, work, verdict.right);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  if (check === "formula") field.oninput = () => prepare(request(field.value));
  const show = () => {
    runner.outdate();
    if (check === "formula") return recall(box, runner.status, work, submit);
    const right = work.right !== undefined && judgeNumber(field.value, box.dataset).right;
    announce(box, runner.status, right || undefined);
  };
  work.addEventListener("text", show);

  const { run, stop, progress, status, output } = runner;
  form.append(element("div", { className: "controls" }, field, run, stop, progress, status));
  const symbols = plan.exercises[box.id]?.symbols;
  if (symbols) {
    const advice = symbols.length ? ["Symbols: ", ...codes(symbols)] : ["Use numbers"];
    const help = element("p", { className: "help", id: `symbols-${box.id}` }, ...advice, ".");
    field.setAttribute("aria-describedby", help.id);
    form.append(help);
  }
  form.append(output, safeguards(work));
  show();
  return form;
}

export const beforeFolds = (box, content) =>
  box.insertBefore(content, box.querySelector(":scope > :is(.hint, .solution)"));

export function addExercise(box) {
  const { check } = box.dataset;
  if (check === "number" && !isNumber(box.dataset)) return;
  const attempt = check === "proof" ? writtenProof : typedAnswer;
  const work = new Work(`exercise:${box.id}`, undefined, { page: plan.page });
  work.stamp = stampOf(box);
  if (check === "choice" || check === "line") pickedAnswer(box, work);
  else beforeFolds(box, attempt(box, work));
}
