// Where an answer is given, and shown as it was read. Nothing here knows whether it is right.
import { pickingForm } from "../live/choices.js";
import { keypad, textField } from "../live/controls.js";
import { readings } from "../live/reading.js";
import { Runner } from "../live/runner.js";
import { safeguards } from "../live/versions.js";

const { element } = proofbook;
const PAUSE = 600; // milliseconds
const HELP = {
  number: "A number, such as 0.25 or 1/4.",
  formula: "A formula, with ^ for a power and / for a fraction.",
  proof: "One step to a line, as in E[2X + Y] and then = 2E[X] + E[Y]. Reasons are optional.",
};

const gcd = (a, b) => (b ? gcd(b, a % b) : a < 0n ? -a : a);

function shownNumber({ top, bottom, step }) {
  const [near, common] = [Number(top) / Number(bottom), gcd(top, bottom)];
  if (step || common === bottom) return `${near}`;
  const short = Number(near.toPrecision(5));
  return `${top / common}/${bottom / common} ${short === near ? "=" : "≈"} ${short}`;
}

function numberAsRead(text, { unit, form }) {
  const read = [...new Set(readings(text, unit, form).map(shownNumber))].join(" or ");
  return read ? `Read as ${`${read} ${unit}`.trim()}.` : `Not read. ${HELP.number}`;
}

function line({ line, read, fault, words }, { rich }) {
  const note = fault ? `Not read. ${fault}` : words ? "Read as words, which are not checked." : "";
  return element(
    "li",
    { value: line },
    element("div", { className: "read" }, ...rich(read)),
    element("div", { className: fault ? "said fault" : "said" }, note),
  );
}

function help({ kind, symbols }) {
  const keys = (symbols ?? []).flatMap((each, at) => [
    at ? ", " : " Type its terms as ",
    element("span", { className: "literal" }, each),
  ]);
  return element("p", { className: "help" }, HELP[kind], ...keys, keys.length ? "." : "");
}

/** The form's data-reading is "waiting", "read" or "unread", and each change is an event. */
function typed(label, question, work) {
  const { kind, letters } = question;
  const form = element("form", { className: `attempt working ${kind}-answer` });
  const runner = new Runner(form, "Read");
  const lines = element("ol", { className: "marks", ariaLabel: "Your lines, as they were read" });
  const field = textField(kind === "proof" ? "textarea" : "input", work, { ariaLabel: label });
  let [timer, running] = [undefined, false];

  function report(state) {
    form.dataset.reading = state;
    form.dispatchEvent(new Event("reading", { bubbles: true }));
  }
  const wasRead = () => runner.output.textContent.startsWith("Read as");

  /** Read the text, and again if it has changed meanwhile. */
  async function read() {
    const text = field.value;
    if (running || !text.trim()) return;
    if (kind === "number") {
      runner.output.replaceChildren(element("p", {}, numberAsRead(text, question)));
      return report(wasRead() ? "read" : "unread");
    }
    running = true;
    const reply = await runner.send({ before: [], last: { kind: "reading", letters, text } });
    running = false;
    if (text !== field.value) return read();
    lines.replaceChildren(...(reply?.marks ?? []).map((each) => line(each, reply.typesetter)));
    runner.status.textContent = "";
    if (!reply?.ok) return;
    const whole = reply.marks.length ? !reply.marks.some(({ fault }) => fault) : wasRead();
    report(whole ? "read" : "unread");
  }

  const follow = () => {
    if (kind === "proof") field.rows = Math.max(3, field.value.split("\n").length + 1);
    if (!field.value.trim()) lines.replaceChildren();
    runner.outdate();
    report(field.value.trim() ? "waiting" : "read");
    clearTimeout(timer);
    timer = setTimeout(read, kind === "number" ? 0 : PAUSE);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    read();
  };
  work.addEventListener("text", follow);
  const controls = element("div", { className: "controls" }, runner.progress, runner.status);
  form.append(help(question), field);
  if (kind !== "number") form.append(keypad(field));
  form.append(lines, runner.output, controls, safeguards(work));
  follow();
  return form;
}

/** Add the place for an answer to a question's box. */
export function addAnswer(box, number, question, work) {
  const label = `Your answer to question ${number}`;
  box.append(
    question.kind === "choice" ? pickingForm(box, label, work) : typed(label, question, work),
  );
}
