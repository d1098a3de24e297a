// The box of "Try a claim". Each piece of code in the list after it is an example to ask.
import { button, textField } from "./controls.js";
import { plan } from "./plan.js";
import { prepare } from "./python.js";
import { Runner } from "./runner.js";
import { safeguards } from "./versions.js";
import { Work } from "./work.js";

const { element } = proofbook;
const VERDICTS = { proved: "Proved.", refuted: "Refuted.", open: "Open." };

const request = (text) => ({ before: [], last: { kind: "ask", text } });
const linked = () => new URLSearchParams(location.hash.slice(1)).get("q");

/** The question goes after the #, which a browser does not send to the server. */
function link(text) {
  const address = new URL(location);
  const escaped = (sign) => `%${sign.charCodeAt(0).toString(16)}`; // or a chat cuts the link short
  address.hash = text ? `q=${encodeURIComponent(text).replace(/[!'()*.]/g, escaped)}` : "";
  return address.href;
}

export function addQuestions(examples) {
  const work = new Work(`question:${plan.page}`, null, { page: plan.page });
  const form = element("form", { className: "question" });
  const runner = new Runner(form, "Ask");
  const field = textField("textarea", work, {
    ariaLabel: "Your claim or question",
    placeholder: "Var(aX + b) = a^2 Var(X)",
    required: true,
  });

  const show = () => {
    field.rows = Math.max(2, field.value.split("\n").length);
    if (linked() && linked() !== field.value) history.replaceState(history.state, "", link(""));
    delete form.dataset.answer;
    runner.outdate();
  };
  const ask = (text) => {
    runner.clear();
    work.replace(text);
    form.scrollIntoView({ block: "nearest" });
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    history.replaceState(history.state, "", link(field.value));
    const reply = await runner.send(request(field.value));
    if (!reply || reply.failure) return;
    runner.status.textContent = VERDICTS[reply.right] ?? "Not read.";
    form.dataset.answer = reply.right ?? "unread";
    if (!reply.right) form.dataset.runState = "error";
  };
  field.oninput = () => prepare(request(field.value));
  field.onkeydown = (event) => {
    const hasShift = matchMedia("(pointer: fine)").matches; // a phone's Enter must make a new line
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || !hasShift) return;
    event.preventDefault();
    form.requestSubmit();
  };
  const share = button("Copy link", async () => {
    history.replaceState(history.state, "", link(field.value));
    const copying = navigator.clipboard?.writeText(location.href) ?? Promise.reject();
    runner.status.textContent = await copying.then(
      () => "Link copied.",
      () => "Copy this page’s address: it holds the question.",
    );
  });

  const texts = [...examples.querySelectorAll("li code")].map((code) => {
    const example = button("", () => ask(code.textContent), { className: "example" });
    code.replaceWith(example);
    example.append(code);
    return code.textContent;
  });
  const { run, stop, progress, status, output } = runner;
  const keys = element("span", { className: "keys" }, "Shift-Enter starts a new line.");
  const controls = [run, stop, share, progress, status, keys];
  const earlier = safeguards(work, { trivial: (text) => texts.includes(text) });
  form.append(field, element("div", { className: "controls" }, ...controls), output, earlier);
  examples.before(form);
  work.addEventListener("text", show);

  const follow = () => linked() && ask(linked());
  addEventListener("hashchange", follow);
  if (linked()) follow();
  else show();
}
