// The place in an exercise where a number, a formula or a proof is typed and judged.
import { isNumber, judgeNumber } from "./numbers.js";
import { listing, Panel, UNSAVED } from "./panel.js";
import { plan } from "./plan.js";
import { Runner } from "./runner.js";
import { slot } from "./work.js";

const { element, root } = proofbook;
const code = (text) => element("code", {}, text);
const series = (items) => items.flatMap((item) => [", ", item]).slice(1);
const codes = (names) => series(names.map(code));

/** Show a verdict, or none if `right` is undefined. */
function announce(box, status, right) {
  if (right === undefined) delete box.dataset.verdict;
  else box.dataset.verdict = right ? "right" : "wrong";
  status.textContent = { true: "✓ Right.", false: "✗ Not yet." }[right] ?? "";
}

function typedAnswer(box, work) {
  const { check, module, name, answer } = box.dataset;
  const form = element("form", { className: "attempt" });
  const runner = new Runner(form, "Check", null);
  const field = element("input", {
    className: "field",
    value: work.read()?.text ?? "",
    placeholder: `a ${check}`,
    ariaLabel: `Your answer to exercise ${box.dataset.number}`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    required: true,
  });
  runner.run.type = "submit";

  const judge = async (text) => {
    if (check === "formula") return runner.send({ kind: check, module, name, text });
    const verdict = judgeNumber(text, answer);
    runner.output.replaceChildren(...(verdict.ok ? [] : [element("p", {}, verdict.reason)]));
    return verdict;
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = field.value;
    const verdict = await judge(text);
    if (!verdict || text !== field.value) return;
    announce(box, runner.status, verdict.ok);
    work.write({ text, right: verdict.ok });
  };
  field.oninput = () => {
    announce(box, runner.status);
    runner.output.replaceChildren();
    if (!work.write(field.value ? { text: field.value } : null)) runner.status.append(UNSAVED);
  };

  const { run, stop, progress, status, output } = runner;
  form.append(element("div", { className: "controls" }, field, run, stop, progress, status));
  const symbols = plan.exercises[box.id]?.symbols;
  if (symbols) {
    const advice = symbols.length ? ["Symbols: ", ...codes(symbols)] : ["Use numbers"];
    const help = element("p", { className: "help", id: `symbols-${box.id}` }, ...advice, ".");
    field.setAttribute("aria-describedby", help.id);
    form.append(help);
  }
  form.append(output);
  if (work.read()?.right) announce(box, status, true);
  return form;
}

function ruleLink(name) {
  const href = new URL(`chapters/rules.html#rule-${name.replaceAll("_", "-")}`, root);
  return element("a", { href }, code(name));
}

/** The module's names and their meanings, typeset when the fold is first opened. */
function glossary(module, barred) {
  const names = plan.names[module].filter(([name]) => !barred.includes(name));
  const fold = element("details", {}, element("summary", {}, "Names you can use"));
  const fill = async () => {
    const { rich } = await import("./output.js");
    const letters = names.filter(([, meaning]) => !meaning.length).map(([name]) => name);
    const entries = names
      .filter(([, meaning]) => meaning.length)
      .flatMap(([name, is]) => [element("dt", {}, code(name)), element("dd", {}, ...rich(is))]);
    fold.append(
      element("p", {}, "Symbols: ", ...codes(letters), "."),
      element("p", {}, "Rules: ", ...series(plan.rules.map(ruleLink)), "."),
      element(
        "p",
        {},
        "A step cites rules, hypotheses and theorems. To cite a theorem with Z in place of X, write ",
        code("name.at({X: Z})"),
        ".",
      ),
      element("dl", { className: "names" }, ...entries),
    );
  };
  fold.addEventListener("toggle", fill, { once: true });
  return fold;
}

function writtenProof(box, work) {
  const { module, name } = box.dataset;
  const { outline, barred } = plan.exercises[box.id];
  const printed = listing(outline);
  const summary = element("summary", {}, "Your proof");
  const fold = element("details", { className: "attempt with-code" }, summary, printed);
  const panel = new Panel(fold, printed, {
    original: outline,
    slot: work,
    verb: "Check",
    request: (text) => ({ kind: "proof", module, name, text }),
    replied(reply) {
      announce(box, panel.runner.status, reply?.ok);
      if (reply && panel.edited) work.write({ text: panel.text, right: reply.ok });
    },
  });
  fold.append(glossary(module, barred));
  fold.open = panel.edited;
  if (work.read()?.right) announce(box, panel.runner.status, true);
  return fold;
}

export function addExercise(box) {
  const { check, answer } = box.dataset;
  if (check === "number" && !isNumber(answer)) return;
  const attempt = check === "proof" ? writtenProof : typedAnswer;
  box.querySelector(":scope > details").before(attempt(box, slot(`exercise:${box.id}`)));
}
