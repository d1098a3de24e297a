// Loads Pyodide and the book's Python, then answers each request with `proofbook.browser.session`.
// The first message is no request. It has the keys of the Python that the page was published with.
import { download, load, watchDownloads } from "./downloads.js";
import { History } from "./history.js";

const here = (path) => new URL(path, import.meta.url).href;
const unloaded = (error) =>
  postMessage({
    failure: `Python could not be loaded: ${error.message.trim().split("\n").at(-1)}`,
  });

async function bytes(path, options) {
  return new Uint8Array(await (await download(here(path), options)).arrayBuffer());
}

async function interpreter() {
  const [{ loadPyodide }, { default: create }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => load(here(name))),
  );
  let machine;
  const python = await loadPyodide({
    indexURL: here("."),
    stdLibURL: here("stdlib.zip"),
    async createPyodideModule(settings) {
      machine = await create(settings);
      return machine;
    },
  });
  return { python, machine };
}

async function start(keys) {
  if (!self.WebAssembly) throw new Error("this browser has WebAssembly turned off.");
  let [total, shown] = [0, -1];
  watchDownloads((loaded) => {
    const [now, all] = [Math.min(loaded, total), total].map((bytes) => Math.round(bytes / 1e6));
    const progress = now < all ? `Loading Python: ${now} of ${all} MB` : "Starting Python…";
    if (total && now !== shown) postMessage({ progress, share: now / all });
    shown = now;
  }, unloaded);
  total = await (await download(here("size.json"))).json();
  const [{ python, machine }, sympy, numpy, book] = await Promise.all([
    interpreter(),
    bytes("sympy.zip"),
    bytes("numpy.zip"),
    bytes("../book.zip", { cache: "no-cache" }),
  ]);
  python.setStdin({ error: true });
  python.FS.writeFile("/sympy.zip", sympy, { canOwn: true });
  for (const archive of [numpy, book])
    python.unpackArchive(archive, "zip", { extractDir: "/book" });
  const published = JSON.parse(
    python.FS.readFile("/book/proofbook/keys.json", { encoding: "utf8" }),
  );
  if (Object.keys(keys).some((name) => keys[name] !== published[name]))
    throw new Error("the book has been updated since this page was opened. Reload the page.");
  python.pyimport("sys").path.extend(["/book", "/sympy.zip"]);
  return new History(machine, python.pyimport("proofbook.browser.start").start());
}

function report(done, all) {
  postMessage({
    progress: done < all ? `Running what comes before: ${done + 1} of ${all}` : "Running…",
  });
}

async function respond(started, { before, last, early }) {
  const history = await started.catch(() => null);
  if (!history) return;
  try {
    if (early) return history.anticipate(before, last);
    postMessage({ progress: "Running…" });
    const reply = history.run(before, last, report);
    postMessage(reply ? { reply } : { spent: true });
  } catch (error) {
    const cause = String(error.message).trim().split("\n").at(-1);
    postMessage({ failure: `Python crashed, and will start afresh: ${cause}` });
  }
}

self.onmessage = ({ data: keys }) => {
  const started = start(keys);
  started.catch(unloaded);
  self.onmessage = ({ data }) => respond(started, data);
};
