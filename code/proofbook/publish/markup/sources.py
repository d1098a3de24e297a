"""The Python behind each proof: one statement in a fold, and each module as a page."""

import ast
from functools import lru_cache
from html import escape
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.application import Sphinx

from ...syntax.chains import Place
from ..tree.elements import fold, link, paragraph
from ..tree.kinds import Block, Fold


@lru_cache(maxsize=4)
def _statements(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


def source_fold(place: Place, name: str) -> Block:
    """The whole statement in which a part was made, exactly as it was typed."""
    path = Path(place.file)
    text = decode_source(path.read_bytes())
    statement = [each for each in _statements(text) if each.lineno <= place.line][-1]
    code = ast.get_source_segment(text, statement) or ""
    whole = link("module", path.stem, f"proofs/{path.name}", anchor=f"line-{statement.lineno}")
    return fold(
        "source.web-only",
        "Source",
        nodes.literal_block(code, code, language="python"),
        paragraph(whole, style="source-link"),
        data_module=f"proofs.{path.stem}",
        data_name=name,
        data_line=statement.lineno,
    )


def _module_page(path: Path) -> dict[str, Any]:
    title, text = escape(f"proofs/{path.name}"), decode_source(path.read_bytes())
    code = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(linespans="line"))
    return {"title": title, "body": f'<h1>{title}</h1>\n<div class="module-source">{code}</div>'}


def setup(app: Sphinx) -> None:
    """Write a module's page whenever a page that links to it is written."""
    linked: set[str] = set()

    def note(_: Sphinx, doctree: nodes.document, __: str) -> None:
        folds = (node for node in doctree.findall(Fold) if node["kind"] == "source")
        linked.update(node["html"]["data-module"].replace(".", "/") for node in folds)

    def collect(_: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
        return [(name, _module_page(app.srcdir / f"{name}.py"), "page.html") for name in linked]

    app.connect("doctree-resolved", note)
    app.connect("html-collect-pages", collect)
