"""The text that search reads: a record for each section, numbered box and glossary term."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from .fragments import write_data
from .navigation import number, parts
from .plain import plain

UNSEARCHED = {
    *("cell", "chain", "source", "qed", "mark", "table-scroll", "partial-build", "web-only"),
    *("answer", "hint", "solution"),  # an excerpt must not give an answer away
    *("gallery", "book-index"),  # these repeat other pages
}


def _stands_alone(node: nodes.Element) -> bool:
    box = "box" in node["classes"] and bool(node["ids"])
    return box or isinstance(node, nodes.section | nodes.definition_list_item)


def _walk(node: nodes.Element) -> Iterator[nodes.Element]:
    """The paragraphs of a node, and the nodes in it that have records of their own."""
    for child in node.children:
        if isinstance(child, nodes.Element) and not UNSEARCHED.intersection(child["classes"]):
            if _stands_alone(child) or isinstance(child, nodes.TextElement):
                yield child
            else:
                yield from _walk(child)


def _records(app: Sphinx, page: str, node: nodes.Element) -> Iterator[dict[str, str]]:
    inside = list(_walk(node))
    own = [part for part in inside if not _stands_alone(part)]
    if own and (ids := node["ids"] or own[0]["ids"]):
        anchor = "" if node.parent is node.document else f"#{ids[0]}"
        chapter = number(app.env, page)
        yield {
            "url": app.builder.get_target_uri(page) + anchor,
            "page": f"{chapter} {plain(app.env.titles[page])}".strip(),
            "number": number(app.env, page, anchor),
            "title": plain(own[0]),
            "text": " ".join(map(plain, own[1:])),
        }
    for part in filter(_stands_alone, inside):
        yield from _records(app, page, part)


def _store(app: Sphinx, page: str) -> Path:
    return app.doctreedir / f"{page}.search.json"


def _extract(app: Sphinx, page: str, _: str, __: Any, tree: nodes.document | None) -> None:
    if tree:
        _store(app, page).write_text(json.dumps(list(_records(app, page, tree))), encoding="utf-8")


def _gather(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        pages = [app.config.root_doc, *(name for _, names in parts(app.env) for name in names)]
        records = [item for page in pages for item in json.loads(_store(app, page).read_bytes())]
        write_data(app.outdir / "_static" / "search-text.js", records)


def _replace_stock_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def setup(app: Sphinx) -> None:
    """Extract each page's text as it is written, and gather it all at the end."""
    app.connect("builder-inited", _replace_stock_search)
    app.connect("html-page-context", _extract)
    app.connect("build-finished", _gather)
