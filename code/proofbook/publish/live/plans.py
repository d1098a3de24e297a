"""A page's plan: the JSON from which its scripts learn what can be run and checked."""

import json
import zlib
from bisect import bisect
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ...judge import families, formulas, numbers
from ...results.special import Family
from ..book import qualified
from ..execution.chapters import read_chapter, read_notebook
from ..execution.effects import effects
from ..execution.inputs import Inputs
from ..keys import digest
from ..markup.contents import short_name
from ..tree.kinds import Block
from . import runtime

MARK = "<!-- live -->"
WEB = Path(__file__).parent / "web"


def _cells(notebook: Any, doctree: nodes.document, scratched: list[Block]) -> dict[str, Any]:
    """What the page runs for each cell, which are shown, and how many a scratch cell follows."""
    inputs = [node for node in doctree.findall(nodes.container) if "cell_input" in node["classes"]]
    cells = enumerate(notebook.cells if notebook else ())
    code = {i: cell.source for i, cell in cells if cell.cell_type == "code"}
    shown = []
    for node in inputs:
        cell = node.parent
        while "cell_index" not in cell:
            cell = cell.parent
        shown.append(list(code).index(cell["cell_index"]))
    lines = [notebook.metadata.source_map[i] for i in code] if notebook else []
    above = {box["ids"][0]: bisect(lines, box.line or 0) for box in scratched}
    needed = max([0, *above.values(), *(index + 1 for index in shown)])
    return {"cells": list(effects(list(code.values())))[:needed], "shown": shown, "above": above}


def _symbols(module: str, name: str) -> list[str]:
    part = getattr(import_module(module), name)
    if isinstance(part, Family):
        return list(families.vocabulary(part, part.claim.right))
    return formulas.symbols(part)


def _exercises(boxes: list[Block]) -> dict[str, Any]:
    asked = ((box["ids"][0], box["html"]) for box in boxes)
    symbols = {
        id: {"symbols": _symbols(html["data-module"], html["data-name"])}
        for id, html in asked
        if html["data-check"] == "formula"
    }
    return {"exercises": symbols}


def _keys(env: Any, inputs: Inputs, path: Path, text: str, notebook: Any) -> dict[str, Any]:
    """The keys of the Python that the page uses. If any of it changes, the page is read again."""
    used = inputs.used_by([], path.parent, inputs.printed_by(path, text))
    if notebook:
        used |= read_chapter(inputs, env.docname, path, text, notebook, env.mystnb_config).uses
    modules = sorted(used.intersection(inputs.modules.values()))
    files = {each.relative_to(inputs.root).as_posix(): each.read_bytes() for each in modules}
    keys = runtime.library_key() | runtime.keys_of(files)
    return {"keys": keys, "edition": digest(*keys.values())}


def _plan(app: Sphinx, doctree: nodes.document, inputs: Callable[[], Inputs]) -> None:
    blocks = list(doctree.findall(Block))
    checked = [node for node in blocks if "data-check" in node.get("html", {})]
    scratched = [node for node in blocks if "data-scratch" in node.get("html", {})]
    shows = any("cell_input" in node["classes"] for node in doctree.findall(nodes.container))
    sources = any("source" in node["classes"] for node in blocks)
    asks = any("questions" in node["classes"] for node in doctree.findall(nodes.container))
    if checked or shows or scratched or sources or asks:
        path = Path(app.env.doc2path(app.env.docname))
        text = path.read_text(app.config.source_encoding)
        notebook = read_notebook(path, text) if shows or scratched else None
        cells = _cells(notebook, doctree, scratched)
        keys = _keys(app.env, inputs(), path, text, notebook)
        doctree["live_plan"] = json.dumps(cells | _exercises(checked) | keys)


def _script(kind: str, id: str, data: object) -> str:
    text = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return f'\n<script type="{kind}" id="{id}">{text}</script>'


def _embed(
    app: Sphinx, page: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or "live_plan" not in doctree:
        return
    static = f"./{context['content_root']}_static"
    imports = {name: f"{static}/{path}" for name, path in runtime.imports().items()}
    scripts = [*WEB.glob("*.js"), *numbers.WEB.glob("*.js")]
    for script in sorted(scripts):  # or a browser may mix them with an older edition's
        plain = f"{static}/live/{script.name}"
        imports[plain] = f"{plain}?v={zlib.crc32(script.read_bytes()):08x}"
    plan = json.loads(doctree["live_plan"])
    plan |= {"page": short_name(app.env, page), "module": qualified("", page)[0]}
    plan["runtime"] = runtime.address()
    context["metatags"] += _script("importmap", "live-imports", {"imports": imports})
    context["metatags"] += _script("application/json", "live-plan", plan)
    context["body"] += MARK


def setup(app: Sphinx) -> None:
    """Make the plan when a page is read, and embed it when the page is written."""
    inputs = cache(lambda: Inputs(Path(app.srcdir)))
    app.connect("doctree-read", partial(_plan, inputs=inputs))
    app.connect("html-page-context", _embed)
