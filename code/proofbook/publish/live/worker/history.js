// Python's state is the list of steps that it has taken, and nothing else. To take other steps, the
// interpreter's whole memory is put back as it was, so no change to any object or module outlives that.
const json = (step) => JSON.stringify(step);
const startsWith = (steps, first) => first.every((step, place) => step === steps[place]);

/** Imports that the steps will want, which are worth keeping. They change no result. */
function imports({ kind, module, text, exercise }) {
  const importing = (module) => ({ kind: "import", module });
  if (kind === "cell")
    return (text.match(/(?<=^from |^import )(proofs\.\w+|sympy)/gm) ?? []).map(importing);
  if (kind === "reading") return [importing("proofbook.browser.readings")];
  if (kind === "ask") return [importing("proofbook.asking")];
  if (kind === "edit") return [];
  if (kind === "scratch") return [importing("proofbook.charts")];
  return [exercise ? { kind: "judging", exercise } : { kind: "lemmas", module }];
}

export class History {
  #imported = new Set();
  #taken = []; // or null, after a step that cannot be built on
  #start;
  #latest = null;
  #fileChanges = 0;

  /** `machine` is Emscripten's module, and `answer` has Python take one step. */
  constructor(machine, answer) {
    Object.assign(this, { machine, answer });
    for (const name of ["write", "truncate", "unlink", "rename", "rmdir"]) {
      const change = machine.FS[name];
      machine.FS[name] = (...details) => {
        this.#fileChanges += 1;
        return change.apply(machine.FS, details);
      };
    }
    this.untouched = this.#outside();
    this.#start = this.#checkpoint();
  }

  /** What lies outside the memory: files, which are open, the working folder, and compiled code. */
  #outside() {
    const { FS, wasmTable } = this.machine;
    const open = FS.streams.filter(Boolean).length;
    return json([FS.nextInode, this.#fileChanges, open, FS.cwd(), wasmTable.length]);
  }

  get #canGoBack() {
    return this.#outside() === this.untouched;
  }

  #checkpoint(spare) {
    const { HEAPU8 } = this.machine;
    const memory =
      spare?.memory.length === HEAPU8.length ? spare.memory : new Uint8Array(HEAPU8.length);
    memory.set(HEAPU8);
    return { memory, taken: [...this.#taken] };
  }

  #restore({ memory, taken }) {
    this.machine.HEAPU8.set(memory);
    this.machine.HEAPU8.fill(0, memory.length);
    this.#taken = [...taken];
  }

  /** Nothing is drawn for a step that is `unseen`, which can take half of a simulation's time. */
  #take(step, { unseen = false } = {}) {
    const reply = JSON.parse(this.answer(json({ ...step, unseen })));
    const { kind, raises } = step;
    // The judge runs no code of the reader's, and all that it leaves is its memory of each line.
    if (kind !== "answer") this.#taken = reply.ok || raises ? [...this.#taken, json(step)] : null;
    return reply;
  }

  /** Add the steps' imports to the starting point. One that fails will fail again in its place. */
  #import(steps) {
    const fresh = steps
      .flatMap(imports)
      .map(json)
      .filter((step) => !this.#imported.has(step));
    if (!fresh.length || !this.#canGoBack) return;
    if (this.#taken?.length !== 0) this.#restore(this.#start);
    for (const step of new Set(fresh)) {
      this.answer(step);
      this.#imported.add(step);
    }
    this.#start = this.#checkpoint(this.#start);
  }

  /** Take the steps ahead of time, up to the first that the reader has `edited`: it may never end. */
  anticipate(before, last) {
    this.#import([...before, last]);
    const edited = before.findIndex((step) => step.edited);
    this.#reach(edited < 0 ? before : before.slice(0, edited), () => {});
  }

  /**
   * The reply to `last`, in a Python that has taken only the steps `before`. If one of those fails,
   * the reply is its own and `earlier` is its place. Null means that only a new worker will do.
   */
  run(before, last, report) {
    this.#import([...before, last]);
    const failure = this.#reach(before, report);
    if (failure !== undefined) return failure;
    report(before.length, before.length);
    return this.#take(last);
  }

  /** Make these the steps that Python has taken. If that cannot be done, give what `run` does. */
  #reach(before, report) {
    const steps = before.map(json);
    const goesOn = this.#taken && startsWith(steps, this.#taken);
    const kept = this.#latest && startsWith(steps, this.#latest.taken) ? this.#latest : this.#start;
    if (!this.#canGoBack) {
      if (!goesOn) return null;
    } else if (!goesOn || kept.taken.length > this.#taken.length) this.#restore(kept);

    this.answer(json({ kind: "reseed" }));
    while (this.#taken.length < steps.length) {
      const earlier = this.#taken.length;
      report(earlier, steps.length);
      const reply = this.#take(before[earlier], { unseen: true });
      if (!this.#taken) return { ...reply, right: null, line: null, earlier };
    }
    try {
      if (kept.taken.length < steps.length) this.#latest = this.#checkpoint(this.#latest);
    } catch {
      this.#latest = null; // no room for a copy, so the next run takes these steps again
    }
  }
}
