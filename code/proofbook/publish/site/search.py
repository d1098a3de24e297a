"""What search reads: a record for each section, box, figure and glossary term, and synonyms."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from ..markup.contents import parts
from ..tree.kinds import Box
from .fragments import write_data
from .navigation import number
from .plain import plain

UNSEARCHED = {
    *("cell", "chain", "source", "qed", "mark", "table-scroll", "web-only"),
    *("answer", "hint", "solution"),  # an excerpt must not give an answer away
    *("gallery", "book-index"),  # these repeat other pages
}
RESULT_KINDS = ["theorem", "proposition", "lemma", "corollary", "example"]  # numbered as one
LABELS = [
    ["chapter", "ch", "chap"],
    ["section", "sec"],
    *([kind, *RESULT_KINDS, "thm", "prop"] for kind in RESULT_KINDS),
    ["figure", "fig"],
    ["exercise", "ex", "problem", "question"],
]


def _stands_alone(node: nodes.Element) -> bool:
    numbered = ("box" in node["classes"] or isinstance(node, nodes.figure)) and bool(node["ids"])
    return numbered or isinstance(node, nodes.section | nodes.definition_list_item)


def _walk(node: nodes.Element) -> Iterator[nodes.Element]:
    """The paragraphs of a node, and the nodes in it that have records of their own."""
    for child in node.children:
        if isinstance(child, nodes.Element) and not UNSEARCHED.intersection(child["classes"]):
            if _stands_alone(child) or isinstance(child, nodes.TextElement):
                yield child
            else:
                yield from _walk(child)


def _heading(app: Sphinx, page: str, node: nodes.Element, first: nodes.Element) -> tuple[str, str]:
    """A record's label, such as "Chapter 7" or "Theorem 6.1", and its title."""
    if isinstance(node, Box):
        label, title, _ = (" ".join(map(plain, part)) for part in node.parts)
        return label, title
    if isinstance(node, nodes.figure):
        return node.get("label", ""), ""
    if node.parent is node.document:
        return (count := number(app.env, page)) and f"Chapter {count}", plain(first)
    count = node["ids"] and number(app.env, page, f"#{node['ids'][0]}")
    return f"Section {count}" if count else "", plain(first)


def _records(app: Sphinx, page: str, node: nodes.Element) -> Iterator[dict[str, str]]:
    inside = list(_walk(node))
    own = [part for part in inside if not _stands_alone(part)]
    if own and (ids := node["ids"] or own[0]["ids"]):
        anchor = "" if node.parent is node.document else f"#{ids[0]}"
        label, title = _heading(app, page, node, own[0])
        yield {
            "url": app.builder.get_target_uri(page) + anchor,
            "page": f"{number(app.env, page)} {plain(app.env.titles[page])}".strip(),
            "label": label,
            "title": title,
            "text": " ".join(map(plain, own if isinstance(node, nodes.figure) else own[1:])),
        }
    for part in filter(_stands_alone, inside):
        yield from _records(app, page, part)


def _store(app: Sphinx, page: str) -> Path:
    return app.doctreedir / f"{page}.search.json"


def _extract(app: Sphinx, page: str, _: str, __: Any, tree: nodes.document | None) -> None:
    if tree:
        _store(app, page).write_text(json.dumps(list(_records(app, page, tree))), encoding="utf-8")


def _synonyms(env: BuildEnvironment) -> Iterator[list[str]]:
    """The book's name for a thing, and then others: initials, and those in front matter."""
    yield from LABELS
    for kind, term in sorted(env.domaindata["std"]["objects"]):
        words = re.findall(r"[^\W\d]{2,}", term) if kind == "term" else []
        if len(main := [word for word in words if word not in ("of", "the", "to")]) > 1:
            yield [term, *{"".join(word[0] for word in each): 0 for each in (words, main)}]
    for _, metadata in sorted(env.metadata.items()):
        lines = str(metadata.get("synonyms", "")).splitlines()
        yield from (re.split(r"\s*[=,]\s*", line) for line in lines if "=" in line)


def _gather(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        pages = [app.config.root_doc, *(name for _, names in parts(app.env) for name in names)]
        records = [item for page in pages for item in json.loads(_store(app, page).read_bytes())]
        data = {"records": records, "synonyms": list(_synonyms(app.env))}
        write_data(app.outdir / "_static" / "search-text.js", data)


def _replace_stock_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def setup(app: Sphinx) -> None:
    """Extract each page's text as it is written, and gather it all at the end."""
    app.connect("builder-inited", _replace_stock_search)
    app.connect("html-page-context", _extract)
    app.connect("build-finished", _gather)
