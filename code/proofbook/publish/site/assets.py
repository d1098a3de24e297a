"""Fonts, styles and scripts: ours, npm's, and those that other extensions add."""

import filecmp
import shutil
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import sphinx
from sphinx.application import Sphinx

from ..downloads import node_modules
from ..markup.updates import SHARED

STATIC = Path(__file__).parent / "theme" / "static"

# A pattern under node_modules, and the folder under _static that its files go to.
VENDORED = {
    "katex/dist/katex.min.css": "katex",
    "katex/LICENSE": "katex",
    "katex/dist/fonts/*.woff2": "katex/fonts",
    "@fontsource/crimson-pro/files/crimson-pro-latin-[46]00-*.woff2": "crimson-pro",
    "@fontsource/crimson-pro/LICENSE": "crimson-pro",
    "@fontsource/source-code-pro/files/*-latin-400-normal.woff2": "source-code-pro",
    "@fontsource/source-code-pro/LICENSE": "source-code-pro",
    "minisearch/dist/umd/index.js": "minisearch",
    "minisearch/LICENSE.txt": "minisearch",
    "reveal.js/dist/reveal.css": "reveal",
    "reveal.js/dist/reveal.js": "reveal",
    "reveal.js/dist/plugin/notes.js": "reveal",
    "reveal.js/LICENSE": "reveal",
}
STEMMER = Path(sphinx.package_dir, "search", "minified-js")

# A font is preloaded on the pages whose HTML holds its mark.
FONTS = {
    "crimson-pro/crimson-pro-latin-400-normal": "",
    "crimson-pro/crimson-pro-latin-400-italic": "",
    "crimson-pro/crimson-pro-latin-600-normal": "",
    "source-code-pro/source-code-pro-latin-400-normal": "<pre",
    "katex/fonts/KaTeX_Main-Regular": "katex",
    "katex/fonts/KaTeX_Math-Italic": "mathnormal",
    "katex/fonts/KaTeX_AMS-Regular": "mathbb",
    "katex/fonts/KaTeX_Main-Bold": "mord mathbf",
}


_added: WeakKeyDictionary[Sphinx, list[tuple[Path, str, str]]] = WeakKeyDictionary()


def add_assets(app: Sphinx, folder: Path, name: str, when: str = "") -> None:
    """Publish a folder as `_static/NAME/`.

    Each page whose body holds the text `when` gets the folder's own `*.css` and `classic.js`. If
    the page is served rather than opened from disk, it also imports `main.js` as a module.
    """
    _added.setdefault(app, []).append((folder, name, when))


def _addresses(folder: Path, pattern: str, prefix: str = "") -> list[str]:
    """Paths under _static, each with a checksum that defeats a browser's cache."""
    return [
        f"{prefix}{path.relative_to(folder).as_posix()}?v={zlib.crc32(path.read_bytes()):08x}"
        for path in sorted(folder.glob(pattern))
    ]


def _link(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: object) -> None:
    body = context.get("body", "")
    context["fonts"] = [f"{font}.woff2" for font, mark in FONTS.items() if mark in body]
    context["stylesheets"] = ["katex/katex.min.css", *_addresses(STATIC, "styles/*.css")]
    context["first_script"] = _addresses(STATIC, "page.js")[0]
    context["scripts"] = _addresses(STATIC, "scripts/*.js")
    context["modules"] = []
    for folder, name, when in _added.get(app, []):
        if when in body:
            context["stylesheets"] += _addresses(folder, "*.css", f"{name}/")
            context["scripts"] += _addresses(folder, "classic.js", f"{name}/")
            context["modules"] += _addresses(folder, "main.js", f"{name}/")


def _versions(app: Sphinx) -> list[object]:
    added = [(name, when, _addresses(folder, "*.*")) for folder, name, when in _added.get(app, [])]
    return [_addresses(STATIC, "**/*.*"), *added]


def copy_assets(static: Path, folders: Iterable[tuple[Path, str]]) -> None:
    """Put the vendored files in a `_static` folder, and each of these folders under its name."""
    modules = node_modules()
    files = {
        Path(target, path.name): path
        for pattern, target in VENDORED.items()
        for path in modules.glob(pattern)
    } | {
        name / path.relative_to(folder): path
        for folder, name in folders
        for path in folder.rglob("*")
        if path.is_file()
    }
    for name in ("base-stemmer.js", "porter-stemmer.js"):
        files[Path("stemmer", name)] = STEMMER / name
    for place, path in files.items():
        target = static / place
        if not (target.exists() and filecmp.cmp(path, target, shallow=False)):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


def _copy(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        copy_assets(app.outdir / "_static", (each[:2] for each in _added.get(app, [])))


def setup(app: Sphinx) -> None:
    """Link each page to its assets, and copy them at the end."""
    app.connect("html-page-context", _link, priority=900)
    app.connect(SHARED, _versions)
    app.connect("build-finished", _copy)
