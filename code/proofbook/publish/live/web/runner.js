// The buttons that start and stop a run, its progress, and the place for its output.
import { button } from "./controls.js";
import { ask } from "./python.js";

const { element } = proofbook;

/** A browser never retries a failed import, so the typesetter is asked for only once Python is here. */
const loadTypesetter = () => import("./output.js").catch(() => null);

/** The reply, with the `typesetter` that draws it. */
async function drawable(reply) {
  if (!reply || reply.failure) return reply;
  const typesetter = await loadTypesetter();
  if (typesetter) return { ...reply, typesetter };
  return { ok: false, failure: "The output could not be drawn. Reload the page." };
}

function drawing(reply) {
  if (!reply) return [];
  return reply.failure ? [element("p", {}, reply.failure)] : reply.typesetter.draw(reply.blocks);
}

function outcome(reply) {
  if (!reply) return "Stopped.";
  if (reply.disagrees) return "Stopped at a check that does not confirm the claim.";
  return reply.ok ? "Done." : "Failed.";
}

export class Runner {
  #stopping = null;
  #outdated = false;

  /** `host` carries data-run-state. The button, named `verb`, calls `start` or submits its form. */
  constructor(host, verb, start = null) {
    this.host = host;
    this.run = button(verb, start, {
      className: "button primary",
      type: start ? "button" : "submit",
    });
    this.stop = button("Stop", () => this.#stopping?.abort(), { hidden: true });
    this.progress = element("progress", { hidden: true, ariaLabel: "Loading Python" });
    this.status = element("span", { className: "status", role: "status" });
    this.output = element("div", { className: "live-output shown", ariaLive: "polite" });
  }

  #report = (text, share) => {
    this.status.textContent = text;
    this.progress.hidden = share === undefined;
    this.progress.value = share ?? 0;
    if (share === 1) loadTypesetter();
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
    this.#outdated = false;
    this.#busy(stopping);
    this.host.dataset.runState = "running";
    const reply = await ask(request, stopping.signal, this.#report).then(drawable);
    if (this.#stopping !== stopping) return null;
    this.#busy(null);
    if (this.#outdated) {
      this.outdate();
      this.#report("Changed while it ran. Try again.");
      return null;
    }
    this.output.replaceChildren(...drawing(reply));
    this.#report(outcome(reply));
    this.host.dataset.runState = reply?.ok ? "done" : "error";
    return reply;
  }

  /** The code has changed, so show nothing that came of it, now or from a run under way. */
  outdate() {
    this.#outdated = true;
    this.output.replaceChildren();
    if (this.#stopping) return;
    this.#report("");
    delete this.host.dataset.runState;
  }

  /** Stop any run, and show nothing of it. */
  clear() {
    this.#stopping?.abort();
    this.#busy(null);
    this.outdate();
  }
}
