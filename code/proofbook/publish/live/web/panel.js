// A piece of code that can be edited, run and reset. The editor loads when it is first wanted.
import { button, listing, note } from "./controls.js";
import { prepare } from "./python.js";
import { Runner } from "./runner.js";
import { safeguards } from "./versions.js";

const { element } = proofbook;

function clickedOffset(pre) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!pre.contains(anchorNode)) return 0;
  const before = new Range();
  before.setStart(pre, 0);
  before.setEnd(anchorNode, anchorOffset);
  return before.toString().length;
}

/** Says why some code was not run, and leads to the panel at fault if there is one. */
export function notRun(why, panel, label = "Go to that cell") {
  const go = () => {
    for (let box = panel.code; box; box = box.parentElement.closest("details")) box.open = true;
    panel.runner.run.focus();
  };
  return panel ? note(`${why}. `, button(label, go)) : note(`${why}:`);
}

export class Panel {
  #editor = null;
  #opening = null;

  /**
   * `printed` shows `original`, and the controls go after it. `request` turns the text into a
   * request for Python, and `blocked` makes a note of which of its earlier steps failed.
   */
  constructor(host, printed, { original, work, request, blocked }) {
    Object.assign(this, { host, printed, original, work, request, blocked });
    this.runner = new Runner(host, "Run", () => this.run());
    this.edit = button("Edit", () => this.#open(original.endsWith("\n") ? Infinity : 0));
    this.reset = button("Reset", () => this.#replace(null));
    this.undo = button("Undo reset", () => this.#replace(work.earlier.at(-1).text));
    this.code = element("div", { className: "live-code" });
    this.code.onclick = ({ target }) => {
      const pre = target.closest("pre");
      if (pre && getSelection().isCollapsed) this.#open(clickedOffset(pre));
    };
    const { run, stop, progress, status, output } = this.runner;
    const controls = [run, stop, this.edit, this.reset, this.undo, progress, status];
    const bar = element("div", { className: "controls" }, ...controls);
    printed.replaceWith(this.code, bar, safeguards(work), output);
    work.addEventListener("text", () => this.#show());
    this.#show();
  }

  get text() {
    return this.work.text ?? this.original;
  }

  get edited() {
    return this.text !== this.original;
  }

  async run() {
    this.reset.hidden = false;
    const reply = await this.runner.send(this.request(this.text));
    if (!reply) return;
    this.#editor?.blame(reply.line);
    if (reply.earlier !== undefined) this.runner.output.prepend(this.blocked(reply.earlier));
  }

  async #open(offset) {
    prepare(this.request(this.text));
    this.#opening ??= import("./editor.js");
    const { openEditor } = await this.#opening.catch(() => ({}));
    if (!openEditor) {
      this.runner.status.textContent = "The editor could not be loaded. Reload the page.";
      return;
    }
    if (!this.#editor) {
      this.code.replaceChildren();
      const changed = (text) => {
        this.work.write(text === this.original ? null : text);
        prepare(this.request(text));
      };
      this.#editor = openEditor(this.code, this.text, { changed, run: () => this.run() });
    }
    this.#editor.focus(offset);
    this.edit.hidden = true;
  }

  /** Show the text, and no output that came of another. */
  #show() {
    if (this.#editor) this.#editor.replace(this.text);
    else this.code.replaceChildren(this.edited ? listing(this.text) : this.printed);
    this.runner.outdate();
    this.host.toggleAttribute("data-edited", this.edited);
    if (this.edited && !this.#editor) this.runner.status.textContent = "Your version.";
    this.reset.hidden = !this.edited;
    this.undo.hidden = this.edited || !this.work.earlier.length;
  }

  #replace(text) {
    this.runner.clear();
    this.work.replace(text);
    this.reset.hidden = !this.edited;
    this.runner.run.focus();
  }
}
