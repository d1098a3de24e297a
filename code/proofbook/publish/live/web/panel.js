// A piece of code that can be edited, run and reset. The editor loads when it is first wanted.
import { button, Runner } from "./runner.js";

const { element } = proofbook;
export const UNSAVED = "This browser cannot save your work.";

/** Text as a page shows code, but without colours. */
export const listing = (text) =>
  element("div", { className: "highlight" }, element("pre", { tabIndex: 0 }, text));

function clickedOffset(pre) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!pre.contains(anchorNode)) return 0;
  const before = new Range();
  before.setStart(pre, 0);
  before.setEnd(anchorNode, anchorOffset);
  return before.toString().length;
}

export class Panel {
  #editor = null;
  #opening = null;

  /**
   * `printed` shows `original`, and the controls go after it. `request` turns the text into a
   * request for Python, and `replied` hears each reply, or null when the last one no longer holds.
   */
  constructor(host, printed, { original, slot, request, verb = "Run", replied = () => {} }) {
    Object.assign(this, { printed, original, slot, request, replied });
    this.text = slot.read()?.text ?? original;
    this.runner = new Runner(host, verb, () => this.run());
    this.edit = button("Edit", () => this.#open(0));
    this.reset = button("Reset", () => this.#restore(), { hidden: !this.edited });
    this.code = element("div", { className: "live-code" });
    this.code.onclick = ({ target }) => {
      const pre = target.closest("pre");
      if (pre && getSelection().isCollapsed) this.#open(clickedOffset(pre));
    };
    const { run, stop, progress, status, output } = this.runner;
    const controls = [run, stop, this.edit, this.reset, progress, status];
    printed.replaceWith(this.code, element("div", { className: "controls" }, ...controls), output);
    this.code.append(this.edited ? listing(this.text) : printed);
    if (this.edited) status.textContent = "Your version.";
  }

  get edited() {
    return this.text !== this.original;
  }

  async run() {
    const { text } = this;
    this.reset.hidden = false;
    const reply = await this.runner.send(this.request(text));
    if (!reply || text !== this.text) return;
    this.#editor?.blame(reply.line);
    this.replied(reply);
  }

  async #open(offset) {
    this.#opening ??= import("./editor.js");
    const { openEditor } = await this.#opening.catch(() => ({}));
    if (!openEditor) {
      this.runner.status.textContent = "The editor could not be loaded. Reload the page.";
      return;
    }
    if (!this.#editor) {
      this.code.replaceChildren();
      const [changed, run] = [(text) => this.#changed(text), () => this.run()];
      this.#editor = openEditor(this.code, this.text, { changed, run });
    }
    this.#editor.focus(offset);
    this.edit.hidden = true;
  }

  #changed(text) {
    this.text = text;
    this.reset.hidden = false;
    this.replied(null);
    const saved = this.slot.write(this.edited ? { text } : null);
    this.runner.status.textContent = saved ? "" : UNSAVED;
  }

  /** In an open editor, undo brings back what a reset took away. */
  #restore() {
    this.runner.clear();
    if (this.#editor) this.#editor.replace(this.original);
    else this.code.replaceChildren(this.printed);
    this.#changed(this.original);
    this.runner.status.textContent = "";
    this.runner.run.focus();
    this.reset.hidden = true;
  }
}
