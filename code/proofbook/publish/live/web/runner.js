// The buttons that start and stop a run, its progress, and the place for its output.
import { ask } from "./python.js";

const { element } = proofbook;

export const button = (label, onclick, more = {}) =>
  element("button", { type: "button", className: "button", onclick, ...more }, label);

export class Runner {
  #stopping = null;

  /** `host` carries data-run-state. `verb` names the button, and `start` is what it does. */
  constructor(host, verb, start) {
    this.host = host;
    this.run = button(verb, start, { className: "button primary" });
    this.stop = button("Stop", () => this.#stopping?.abort(), { hidden: true });
    this.progress = element("progress", { hidden: true, ariaLabel: "Loading Python" });
    this.status = element("span", { className: "status", role: "status" });
    this.output = element("div", { className: "live-output shown", ariaLive: "polite" });
  }

  #report = (text, share) => {
    this.status.textContent = text;
    this.progress.hidden = share === undefined;
    this.progress.value = share ?? 0;
  };

  #busy(stopping) {
    this.#stopping = stopping;
    if (!stopping && document.activeElement === this.stop) this.run.focus();
    this.stop.hidden = !stopping;
    this.run.ariaDisabled = stopping ? "true" : null;
  }

  /** Send a request to Python and show the reply. Gives null if there is none to act on. */
  async send(request) {
    if (this.#stopping) return null;
    const stopping = new AbortController();
    this.#busy(stopping);
    this.host.dataset.runState = "running";
    const drawing = import("./output.js").catch(() => null);
    const reply = await ask(request, stopping.signal, this.#report);
    const drawn = (await drawing)?.draw(reply?.blocks ?? []);
    if (this.#stopping !== stopping) return null;
    this.#busy(null);
    this.output.replaceChildren(...(drawn ?? ["The output could not be drawn. Reload the page."]));
    this.#report(reply ? (reply.ok ? "Done." : "Failed.") : "Stopped.");
    this.host.dataset.runState = reply?.ok ? "done" : "error";
    return reply;
  }

  /** Stop any run, and show nothing of it. */
  clear() {
    this.#stopping?.abort();
    this.#busy(null);
    this.#report("");
    this.output.replaceChildren();
    delete this.host.dataset.runState;
  }
}
