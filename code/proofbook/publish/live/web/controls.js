// The buttons, fields and notes that the other scripts share.
const { element } = proofbook;
const KEYS = ["=", "≤", "≥", "≠", "E[]", "|", "()", "²", "+", "−", "/"];

export const button = (label, onclick, more = {}) =>
  element("button", { type: "button", className: "button", onclick, ...more }, label);

export const note = (...content) => element("p", { className: "live-note" }, ...content);

/** Text as a page shows code, but without colours. */
export const listing = (text) =>
  element("div", { className: "highlight" }, element("pre", { tabIndex: 0 }, text));

/** An input or a textarea that holds the work's text, and that the browser leaves alone. */
export function textField(tag, work, properties) {
  const field = element(tag, {
    className: "field",
    autocomplete: "off", // or Back may put an older text in it
    autocapitalize: "off",
    spellcheck: false,
    ...properties,
  });
  field.setAttribute("autocorrect", "off");
  const show = () => {
    if (field.value !== (work.text ?? "")) field.value = work.text ?? "";
  };
  field.addEventListener("input", () => work.write(field.value || null));
  work.addEventListener("text", show);
  show();
  return field;
}

/** The signs that a phone's keyboard hides. A pair of brackets takes the cursor inside it. */
export function keypad(field) {
  const press = (key) => {
    field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
    if (key.length > 1) field.selectionEnd -= 1;
    field.focus();
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
  };
  const keepFocus = { onmousedown: (event) => event.preventDefault() };
  const keys = KEYS.map((key) => button(key, () => press(key), keepFocus));
  return element("div", { className: "keypad" }, ...keys);
}

/** Have the browser download a text. */
export function offer(text, name) {
  const file = new Blob([text], { type: "application/octet-stream" });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

/** A button that gives a file to `take`, and says what that gives or throws. */
export function fileButton(label, take, status) {
  const chooser = element("input", { type: "file", accept: ".json", hidden: true });
  chooser.onchange = async () => {
    const refused = ({ message }) => `${message} Nothing was changed.`;
    status.textContent = await take(chooser.files[0]).catch(refused);
    chooser.value = "";
  };
  return [button(label, () => chooser.click()), chooser];
}
