// The page's side of the worker. Requests wait their turn, and stopping one starts Python afresh.
import { plan } from "./plan.js";

const waiting = [];
let worker = null;
let current = null;

function finish(reply, { restart = false } = {}) {
  if (restart) {
    worker?.terminate();
    worker = null;
  }
  current?.resolve(reply);
  current = null;
  next();
}

function fail(message) {
  finish({ ok: false, blocks: [{ words: [message] }] }, { restart: true });
}

function start() {
  const address = new URL("worker.js", import.meta.url);
  address.searchParams.set("runtime", plan.runtime);
  const started = new Worker(address, { type: "module" });
  started.onmessage = ({ data }) => {
    if (started !== worker) return;
    if (data.reply) finish(data.reply);
    else if (data.failure) fail(data.failure);
    else current?.report(data.progress, data.share);
  };
  started.onerror = () => {
    if (started === worker) fail("Python could not be loaded. Check the connection and try again.");
  };
  return started;
}

function next() {
  if (current || !waiting.length) return;
  current = waiting.shift();
  current.report(worker ? "Running…" : "Loading Python…");
  worker ??= start();
  worker.postMessage(JSON.stringify(current.request));
}

/** Python's reply to a request, or null if `signal` stops it. `report` hears of its progress. */
export function ask(request, signal, report) {
  return new Promise((resolve) => {
    const job = { request, report, resolve };
    signal.addEventListener("abort", () => {
      if (job === current) return finish(null, { restart: true });
      if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
      resolve(null);
    });
    report("Waiting for another run…");
    waiting.push(job);
    next();
  });
}
