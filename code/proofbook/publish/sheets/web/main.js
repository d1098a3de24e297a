// A problem sheet: the student's own variants, and the one file to hand in.
import { fileButton, offer } from "../live/controls.js";
import { plan } from "../live/plan.js";
import { isVersion, keys } from "../live/storage.js";
import { unplacedFold } from "../live/versions.js";
import { onThisPage, Work } from "../live/work.js";
import { addAnswer } from "./answers.js";
import { keyOf, variantsOf } from "./variants.js";

const byId = (id) => document.getElementById(id);
const [signIn, field, handIn] = ["student", "student-id", "hand-in"].map(byId);
const counts = Object.fromEntries(plan.counts);
const remembered = `student@${proofbook.root.pathname}`;
let sitting = null; // the student who is answering, and their questions
let saved = null;

function say(form, text) {
  form.querySelector(".status").textContent = text;
}

async function fetched(variant, place) {
  const address = new URL(`questions/${place + 1}-${variant}.json`, proofbook.root);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return { ...(await response.json()), id: plan.counts[place][0] };
}

/** Students who share a computer keep their work apart. */
const prefix = (student) => `sheet:${plan.sheet}:${keyOf(student)}:`;

function workOn({ id }, student) {
  const key = prefix(student) + id;
  if (onThisPage(key)) return onThisPage(key);
  const work = new Work(key);
  work.addEventListener("text", forgetSaved);
  return work;
}

function showFormerAnswers(student) {
  const ids = keys(prefix(student)).map((key) => key.slice(prefix(student).length));
  const works = ids.filter((id) => !Object.hasOwn(counts, id)).map((id) => workOn({ id }, student));
  const fold = unplacedFold(works, "Your answers to questions that the sheet no longer has");
  document.querySelector(".unplaced")?.remove();
  if (fold) handIn.after(fold);
}

/** Python may finish reading an answer after the file is saved, so this is said afresh. */
function sayWhatWasSaved() {
  if (!saved) return;
  const having = (state) =>
    [...byId("questions").children].flatMap((box, place) =>
      box.querySelector(`[data-reading=${state}]`) ? [place + 1] : [],
    );
  const listed = (words, numbers, advice = "") =>
    numbers.length ? ` ${words}: ${numbers.join(", ")}.${advice}` : "";
  const warnings = [
    listed("Not answered", saved.blank),
    listed("Not read", having("unread"), " Retype and save again, or a person will mark it."),
    listed("Not yet checked for reading", having("waiting")),
  ];
  say(handIn, `Saved ${saved.name}.${warnings.join("")}`);
}

function forgetSaved() {
  saved = null;
  say(handIn, "");
}

function save() {
  const { student, questions } = sitting;
  const given = questions.map((each) => [each, workOn(each, student).text ?? ""]);
  const answers = Object.fromEntries(given.map(([{ id, asked }, text]) => [id, { asked, text }]));
  const { format, version, sheet } = plan;
  const name = `${sheet}-${student}.json`;
  offer(JSON.stringify({ format, version, sheet, student, answers }, null, 1), name);
  const blank = given.flatMap(([, text], place) => (text.trim() ? [] : [place + 1]));
  saved = { name, blank };
  sayWhatWasSaved();
}

/** Take the answers from a file that this sheet saved. Those that they replace can be had back. */
async function resume(file) {
  const content = await new Response(file).json().catch(() => null);
  const { format, version, sheet, student, answers } = content ?? {};
  if (format !== plan.format || version !== plan.version || sheet !== plan.sheet) {
    throw new Error("That is not a file that this sheet saved.");
  }
  if (keyOf(String(student)) !== keyOf(sitting.student)) {
    throw new Error(`That file is for the id ${student}.`);
  }
  const given = Object.entries(answers ?? {}).filter(([, each]) => isVersion(each) && each.text);
  for (const [id, { text }] of given) workOn({ id }, sitting.student).replace(text);
  showFormerAnswers(sitting.student);
  return `Restored ${given.length} answer${given.length === 1 ? "" : "s"}.`;
}

async function start(student) {
  const questions = await Promise.all(variantsOf(plan.sheet, counts, student).map(fetched));
  byId("questions").innerHTML = questions.map(({ html }) => html).join("");
  for (const [place, box] of [...byId("questions").children].entries()) {
    addAnswer(box, place + 1, questions[place], workOn(questions[place], student));
  }
  sitting = { student, questions };
  showFormerAnswers(student);
  handIn.hidden = false;
  proofbook.remember(remembered, student);
  say(signIn, `Answering as ${student}.`);
  forgetSaved();
}

signIn.onsubmit = (event) => {
  event.preventDefault();
  if (!keyOf(field.value)) return say(signIn, "Type your id.");
  const failed = ({ message }) => say(signIn, `The questions did not load: ${message}.`);
  start(field.value.trim()).catch(failed);
};
handIn.onsubmit = (event) => {
  event.preventDefault();
  save();
};
addEventListener("rescue", (event) => {
  event.preventDefault();
  save();
});
const status = handIn.querySelector(".status");
status.before(...fileButton("Continue from a saved file", resume, status));
byId("questions").addEventListener("reading", sayWhatWasSaved);
signIn.querySelector("button").disabled = false;
if (!field.value && proofbook.recall(remembered)) {
  field.value = proofbook.recall(remembered);
  signIn.requestSubmit();
}
