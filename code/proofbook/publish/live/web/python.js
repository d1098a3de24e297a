// The page's side of the worker. Requests wait their turn, and stopping one starts Python afresh.
import { plan } from "./plan.js";

const address = new URL(`_static/${plan.runtime}/worker.js`, proofbook.root);
const waiting = [];
let worker = null;
let current = null;
let prepared = false;

function dismiss() {
  worker?.terminate();
  worker = null;
}

function finish(reply) {
  current?.resolve(reply);
  current = null;
  next();
}

function fail(failure) {
  dismiss();
  finish({ ok: false, failure });
}

/** A browser does not say why a worker did not start, so the server is asked. */
async function whyUnstarted(message) {
  const response = await fetch(address, { cache: "no-store" }).catch(() => null);
  if (!response) return "the server cannot be reached. Check the connection and try again.";
  if (response.ok) return message ?? "this browser would not start a worker.";
  const advice = response.status === 404 ? " If the book has been updated, reload the page." : "";
  return `the server answered ${response.status} for worker.js.${advice}`;
}

function start() {
  prepared = true;
  const started = new Worker(address, { type: "module" });
  started.postMessage(plan.keys ?? {});
  started.onmessage = ({ data }) => {
    if (started !== worker) return;
    if (data.reply) finish(data.reply);
    else if (data.failure) fail(data.failure);
    else if (data.spent) {
      dismiss();
      post();
    } else current?.report(data.progress, data.share);
  };
  started.onerror = async ({ message }) => {
    const cause = await whyUnstarted(message);
    if (started === worker) fail(`Python could not be loaded: ${cause}`);
  };
  return started;
}

function post() {
  current.report(worker ? "Running…" : "Loading Python…");
  worker ??= start();
  worker.postMessage(current.request);
}

function next() {
  if (current || !waiting.length) return;
  current = waiting.shift();
  post();
}

/** Whether Python may run unasked: a reader who is saving data must have asked for it once. */
export const isWelcome = () => prepared || !navigator.connection?.saveData;

/** Start Python, and what comes before the request, while the reader is still typing it. */
export function prepare(request) {
  if (prepared || !isWelcome()) return;
  worker = start();
  worker.postMessage({ ...request, early: true });
}

/**
 * Python's reply to the step `request.last`, taken after those of `request.before`. It is null if
 * `signal` stops it, and has a `failure` if there was no Python. `report` hears of its progress.
 */
export function ask(request, signal, report) {
  return new Promise((resolve) => {
    const job = { request, report, resolve };
    signal.addEventListener("abort", () => {
      if (job === current) {
        dismiss();
        return finish(null);
      }
      if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
      resolve(null);
    });
    report("Waiting for another run…");
    waiting.push(job);
    next();
  });
}
