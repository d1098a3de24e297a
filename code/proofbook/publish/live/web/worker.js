// Loads Pyodide and the book's Python, then answers each request with `proofbook.browser.session`.
const runtime = new URL(`../${new URL(location).searchParams.get("runtime")}/`, location);
const UNLOADED = "Python could not be loaded. Check the connection and try again.";

/** From here on, count the bytes of every download, Pyodide's own included. */
function watchDownloads(total) {
  const plain = self.fetch;
  let [loaded, shown] = [0, -1];
  const count = (chunk) => {
    loaded += chunk.length;
    const [now, all] = [Math.min(loaded, total), total].map((bytes) => Math.round(bytes / 1e6));
    const progress = now < all ? `Loading Python: ${now} of ${all} MB` : "Starting Python…";
    if (now !== shown) postMessage({ progress, share: now / all });
    shown = now;
  };
  const giveUp = () => postMessage({ failure: UNLOADED }); // Pyodide itself would wait for ever
  self.fetch = (...request) => {
    const coming = plain(...request);
    coming
      .then((response) => {
        if (!response.ok) throw new Error(response.statusText);
        return response.clone().body.pipeTo(new WritableStream({ write: count }));
      })
      .catch(giveUp);
    return coming;
  };
}

async function bytes(path, options) {
  const response = await fetch(new URL(path, runtime), options);
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  watchDownloads(await (await fetch(new URL("size.json", runtime))).json());
  const loading = import(new URL("pyodide.mjs", runtime)).then(({ loadPyodide }) =>
    loadPyodide({
      indexURL: runtime.href,
      stdLibURL: new URL("stdlib.zip", runtime).href,
    }),
  );
  const [python, sympy, numpy, book] = await Promise.all([
    loading,
    bytes("sympy.zip"),
    bytes("numpy.zip"),
    bytes("../book.zip", { cache: "no-cache" }),
  ]);
  python.setStdin({ error: true });
  python.FS.writeFile("/sympy.zip", sympy, { canOwn: true });
  for (const archive of [numpy, book])
    python.unpackArchive(archive, "zip", { extractDir: "/book" });
  python.pyimport("sys").path.extend(["/book", "/sympy.zip"]);
  return python.pyimport("proofbook.browser.start").start("/book");
}

const started = start();
started.catch(() => postMessage({ failure: UNLOADED }));

self.onmessage = async ({ data }) => {
  const session = await started.catch(() => null);
  if (!session) return;
  postMessage({ progress: "Running…" });
  try {
    postMessage({ reply: JSON.parse(session.answer(data)) });
  } catch {
    postMessage({ failure: "Python crashed, perhaps for want of memory. It will start afresh." });
  }
};
