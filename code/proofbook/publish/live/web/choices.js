// An exercise whose answer is picked from a list: an option, or the faulty line of an argument.
import { listing } from "./controls.js";
import { announce } from "./verdicts.js";
import { safeguards } from "./versions.js";

const { element } = proofbook;

function copyOf(node) {
  const copy = node.cloneNode(true);
  for (const named of [copy, ...copy.querySelectorAll("[id]")]) named.removeAttribute("id");
  return copy;
}

/** What the solution says of one option. */
function reasonFor(box, number) {
  const original = box.querySelector(`.option-reason[data-option="${number}"]`);
  const reason = original && copyOf(original);
  reason?.querySelector(".option-label").remove();
  return reason?.textContent.trim() ? [reason] : [];
}

function addRadio(item, number, group) {
  const radio = element("input", { type: "radio", name: group, value: number, required: true });
  const option = element("div", { id: `${group}-${number}` }, ...item.childNodes);
  radio.setAttribute("aria-labelledby", option.id);
  item.append(element("label", {}, radio, option));
  return radio;
}

/** Make a form of the box's list, whose pick is the work's text. `more` goes under the list. */
export function pickingForm(box, label, work, ...more) {
  const list = box.querySelector("ol.choices");
  const radios = [...list.children].map((item, at) => addRadio(item, at + 1, `pick-${box.id}`));
  const radioFor = (text) => radios.find(({ value }) => value === text);
  const draw = (text) => (radioFor(text) ? copyOf(radioFor(text).nextSibling) : listing(text));
  const group = element("fieldset", { ariaLabel: label });
  const unlisted = element("div", {}); // what was typed when the question was of another kind
  const form = element("form", { className: "attempt picking", autocomplete: "off" });
  form.append(group, unlisted, ...more, safeguards(work, { draw }));
  list.replaceWith(form);
  group.append(list);

  const show = () => {
    for (const radio of radios) radio.checked = radio.value === work.text;
    unlisted.replaceChildren(...(work.text && !radioFor(work.text) ? [listing(work.text)] : []));
  };
  form.onchange = ({ target }) => work.pick(target.value);
  work.addEventListener("text", show);
  show();
  return form;
}

/** Picking is not answering, since arrow keys pick. */
export function pickedAnswer(box, work) {
  const status = element("span", { className: "status", role: "status" });
  const check = element("button", { className: "button primary" }, "Check");
  const controls = element("div", { className: "controls" }, check, status);
  const why = element("div", { className: "live-output", ariaLive: "polite" });
  const label = `Your answer to exercise ${box.dataset.number}`;
  const form = pickingForm(box, label, work, controls, why);

  const show = () => {
    const judged = work.right !== undefined && form.querySelector(":checked");
    announce(box, status, judged ? work.text === box.dataset.answer : undefined);
    why.replaceChildren(...(judged ? reasonFor(box, work.text) : []));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    work.judge(work.text === box.dataset.answer);
    show();
  };
  work.addEventListener("text", show);
  show();
}
