"""What a page loads at the first click: Pyodide, its packages, the editor and our Python."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sphinx.application import Sphinx

from ...browser.answers import REFERENCES
from ...browser.start import CERTIFICATE_FOLDER
from ...tactics.cache import CERTIFICATES
from ..book import PACKAGE, proof_files
from ..downloads import cached, download, node_modules, program
from ..keys import digest
from .references import references

HERE = Path(__file__).parent
BREAKS = HERE.parent / "mathematics" / "breaks.mjs"
WORKER = sorted((HERE / "worker").glob("*.js"))
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
IMPORTED = ["@codemirror/commands", "@codemirror/lang-python", "katex"]
KEYS = "proofbook/keys.json"  # which the worker reads
NOT_IN_BROWSER = {"_book", "cli.py", "figures", "publish", "sheets"}


def _recipe() -> bytes:
    """All that the repacked archives depend on."""
    files = [HERE / name for name in ("wheels.txt", "pack.mjs", "packing.py")]
    return b"".join(map(Path.read_bytes, [*files, node_modules() / "pyodide" / "package.json"]))


def _pack(folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    pip += [*PLATFORM, "--only-binary=:all:", "--no-deps", "--no-cache-dir", "--retries=1"]
    pip += ["--dest=wheels", f"--requirement={HERE / 'wheels.txt'}"]
    download("sympy and numpy for the browser", pip, folder)
    pack = [program("node"), str(HERE / "pack.mjs"), str(node_modules() / "pyodide"), str(folder)]
    download("their bytecode, from Pyodide's compiler", pack, folder)
    shutil.rmtree(folder / "wheels")


@cache
def _modules(installed: Path) -> dict[str, Path]:
    """The file of each JavaScript package that the editor and the output import."""
    found, pending = {}, list(IMPORTED)
    for name in pending:
        about = json.loads((installed / name / "package.json").read_bytes())
        exports = about["exports"].get(".", about["exports"])["import"]
        found[name] = installed / name / (exports if type(exports) is str else exports["default"])
        if name != "katex":  # which needs another package only for its command line
            pending += [each for each in about.get("dependencies", ()) if each not in pending]
    return found | {"breaks": BREAKS}


def address() -> str:
    """The runtime's folder under `_static`. Its name changes with its files, so caches are safe."""
    key = _recipe() + node_modules().parent.name.encode()
    key += b"".join(path.read_bytes() for path in (BREAKS, *WORKER))
    return f"runtime/{digest(key)[:10]}"


def imports() -> dict[str, str]:
    """An import map, with paths under `_static`."""
    folder = address()
    return {name: f"{folder}/{name}/index.js" for name in _modules(node_modules())}


def publish(static: Path) -> None:
    target, installed = static / address(), node_modules()
    if (target / "size.json").exists():
        return
    archives = list(cached("pyodide", _recipe(), _pack).glob("*.zip"))
    files = {target / path.name: path for path in (*archives, *WORKER)}
    # A browser runs a module only if it is served as JavaScript, and nginx has no type for .mjs.
    files |= {target / n.replace(".mjs", ".js"): installed / "pyodide" / n for n in PYODIDE}
    for name, place in imports().items():
        files[static / place] = _modules(installed)[name]
        files |= {target / name / each.name: each for each in (installed / name).glob("LICENSE*")}
    shutil.rmtree(target.parent, ignore_errors=True)
    for path, source in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path)
    size = sum(path.stat().st_size for path in files if path.suffix in (".zip", ".wasm"))
    (target / "size.json").write_text(str(size), encoding="utf-8")


@cache
def _library() -> dict[str, bytes]:
    """The library's files, less its publishing tools."""
    kept = [path for path in PACKAGE.iterdir() if path.name not in NOT_IN_BROWSER]
    ours = (each for path in kept for each in (path, *path.rglob("*")))
    sources = sorted(each for each in ours if each.suffix in (".py", ".csv", ".lark"))
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in sources}


@cache
def library_key() -> dict[str, str]:
    """The library's entry among an archive's keys."""
    return {"proofbook": digest(*_library(), *_library().values())}


def keys_of(files: Mapping[str, bytes]) -> dict[str, str]:
    """The entries of these modules. A page runs only with an archive that has the page's keys."""
    return {name: digest(contents) for name, contents in files.items() if name.endswith(".py")}


def write_library(archive: Path, more: Mapping[str, bytes] = {}) -> None:
    """The library, more files and their keys. Compressing is slow, so an equal archive is kept."""
    files = {**_library(), **more, KEYS: json.dumps(library_key() | keys_of(more)).encode()}
    key = digest(*files, *files.values()).encode()
    if not (archive.exists() and archive.read_bytes().endswith(key)):
        with ZipFile(archive, "w") as packed:
            for name, contents in files.items():
                packed.writestr(ZipInfo(name), contents, ZIP_DEFLATED)
            packed.comment = key


def _write_book(root: Path, archive: Path) -> None:
    """The library, the book's proofs and their certificates, and a list of its results."""
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in proof_files(root)}
    certificates = sorted(Path(os.environ[CERTIFICATES]).glob("?" * 32))  # not those half written
    files |= {f"{CERTIFICATE_FOLDER}/{path.name}": path.read_bytes() for path in certificates}
    files[REFERENCES] = json.dumps(list(map(vars, references(root)))).encode()
    write_library(archive, files)


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        publish(app.outdir / "_static")
        _write_book(app.srcdir, app.outdir / "_static" / "runtime" / "book.zip")


def setup(app: Sphinx) -> None:
    """Add the runtime to a finished site, unless it is there already."""
    app.connect("build-finished", _finish)
