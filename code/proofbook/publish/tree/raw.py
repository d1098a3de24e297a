"""Raw HTML, typed by an author or output by a cell, parsed into nodes."""

import re
from collections.abc import Callable
from html import escape
from itertools import cycle
from typing import Any
from urllib.parse import quote

from docutils import nodes
from selectolax.lexbor import LexborHTMLParser, LexborNode
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from ...display import split_math
from ..mathematics.delimiters import formulas_in
from .kinds import Block
from .tags import element, in_paragraphs

_CHILD = re.compile(r"<!--child (\d+)-->")
_UNSHOWN = re.compile("display *: *none")
_PIECES: dict[bool | None, Callable[[str], nodes.Node]] = {
    None: nodes.Text,
    False: lambda latex: nodes.math(latex, latex),
    True: lambda latex: nodes.math_block(latex, latex),
}


def _is_html(node: nodes.Node) -> bool:
    return isinstance(node, nodes.raw) and "web-only" not in node["classes"]


def _apply_styler_rules(page: LexborHTMLParser) -> None:
    """Move the colours of a pandas Styler onto its cells, where every writer can see them."""
    for sheet in page.css("style"):
        for selector, rules in re.findall(r"(#T_[^{}]+)\{([^{}]*)\}", sheet.text()):
            for cell in page.css(selector):
                cell.attrs["style"] = " ".join([cell.attrs.get("style") or "", *rules.split()])


class _Parser:
    """Parses a node's children together, since one piece of HTML may close another's tags.

    A comment marks the place of each child, so that those which are not HTML can be put back.
    """

    def __init__(self, children: list[Any]) -> None:
        self.children = children
        self.raw = next(filter(_is_html, children))

    def parse(self) -> list[nodes.Node]:
        pieces = (
            f"<!--child {at}-->" + (each.astext() if _is_html(each) else "")
            for at, each in enumerate(self.children)
        )
        page = LexborHTMLParser("<body>" + "".join(pieces))
        _apply_styler_rules(page)
        assert page.body
        return self._inside(page.body)

    def _inside(self, html: LexborNode) -> list[nodes.Node]:
        return [node for child in html.iter(include_text=True) for node in self._nodes(child)]

    def _nodes(self, html: LexborNode) -> list[nodes.Node]:
        if html.is_text_node:
            return self._words(html)
        if not html.is_comment_node:
            return [self._element(html, html.tag or "", self.raw)]
        if held := _CHILD.fullmatch(html.html or ""):
            if not _is_html(child := self.children[int(held[1])]):
                return [child]
            self.raw = child
        return []

    def _words(self, html: LexborNode) -> list[nodes.Node]:
        """Text and its formulas. In a table of data, dollars are read more warily."""
        pieces = formulas_in(html.text())
        if "output" in self.raw["classes"] and html.parent and html.parent.tag in ("td", "th"):
            pieces = zip(split_math(html.text()), cycle([None, False]))
        made = [_PIECES[displayed](text) for text, displayed in pieces if text]
        for node in made:
            node.source, node.line = self.raw.source, self.raw.line
        return made

    def _element(self, html: LexborNode, tag: str, raw: nodes.raw) -> nodes.Element:
        attrs = {name: value or "" for name, value in html.attributes.items()}
        id = attrs.pop("id", attrs.get("name") if tag == "a" else "")
        classes = attrs.pop("class", "").split()
        hidden = {"hidden", "aria-hidden"} & {*attrs} or _UNSHOWN.search(attrs.get("style", ""))
        unseen = hidden or tag in ("script", "style", "colgroup")
        made: nodes.Element
        if unseen or tag == "math":
            made = nodes.raw("", self._source(html), format="html")
            classes = ["web-only"] * bool(unseen)
        elif tag == "svg":
            html.attrs["xmlns"] = "http://www.w3.org/2000/svg"
            made = nodes.image(uri=f"data:image/svg+xml,{quote(self._source(html))}")
        else:
            made = element(tag, attrs, self._inside(html), raw)
        made["ids"] += [id] if id else []
        made["classes"] += classes
        made["support_smartquotes"] = "output" not in raw["classes"]  # data stay as they are
        made.source, made.line = raw.source, raw.line
        return made

    def _source(self, html: LexborNode) -> str:
        words = ["" if _is_html(each) else escape(each.astext()) for each in self.children]
        return _CHILD.sub(lambda held: words[int(held[1])], html.html or "")


class ParseHtml(SphinxTransform):
    """Runs before formulas are read, and before Sphinx collects a page's images and titles."""

    default_priority = 195

    def apply(self, **_: Any) -> None:
        for rule in list(self.document.findall(nodes.transition)):  # docutils limits their places
            rule.replace_self(Block.of(selector="hr"))
        found = list(self.document.findall(nodes.raw))
        for other in (each for each in found if "html" not in each["format"].split()):
            other.parent.remove(other)
        for parent in dict.fromkeys(each.parent for each in found):
            sections = [each for each in parent.children if isinstance(each, nodes.section)]
            own = [each for each in parent.children if not isinstance(each, nodes.section)]
            if any(map(_is_html, own)):
                content, is_text = _Parser(own).parse(), isinstance(parent, nodes.TextElement)
                parent[:] = [*(content if is_text else in_paragraphs(content)), *sections]


def setup(app: Sphinx) -> None:
    """Register the transform."""
    app.add_transform(ParseHtml)
