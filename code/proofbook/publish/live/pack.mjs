// Runs packing.py in Pyodide, since only that Python can write its bytecode:
// node pack.mjs PYODIDE_FOLDER WORKING_FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const python = await loadPyodide();
python.mountNodeFS("/packing", folder);
try {
  python.runPython(readFileSync(new URL("packing.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message.trim().split("\n").at(-1));
  process.exitCode = 1;
}
