"""What a reference shows on hover: one file for each page, loaded when it is first needed."""

from itertools import takewhile
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..tree.kinds import Box, Steps
from ..tree.writer import ancestors
from .fragments import html_of, write_data

BOXES = {"result", "counterexample", "exercise"}
RULE_BLOCKS = 4  # its name, the words, the formula and its conditions


def _is_text(node: nodes.Node) -> bool:
    return isinstance(node, nodes.paragraph | nodes.math_block)


def _shown(node: nodes.Element) -> list[nodes.Node]:
    """What a link to this node previews, if anything."""
    if "claim" in node["classes"]:  # a part means little without the hypotheses above it
        return [next((each for each in ancestors(node) if isinstance(each, Box)), node)]
    if isinstance(node, Steps):
        return [node.after(node["whole"])]
    if BOXES.intersection(node["classes"]):
        return [node]
    if isinstance(node, nodes.term):
        return list(node.parent.children)
    if any(name.startswith("rule-") for name in node["ids"]):
        if not isinstance(node, nodes.section):
            return [node]
        title, *body = node.children
        name = nodes.strong("", "", *(child.deepcopy() for child in title.children))
        return [nodes.paragraph("", "", name), *takewhile(_is_text, body)][:RULE_BLOCKS]
    return []


def _write(app: Sphinx, page: str, _: str, __: dict[str, Any], tree: nodes.document | None) -> None:
    targets = tree.findall(nodes.Element) if tree else []
    previews = {
        name: html_of(app, *shown)
        for node in targets
        if node["ids"] and (shown := _shown(node))
        for name in node["ids"]
    }
    write_data(app.outdir / "_static" / "previews" / f"{page}.js", previews)


def setup(app: Sphinx) -> None:
    """Write a page's previews with the page."""
    app.connect("html-page-context", _write)
