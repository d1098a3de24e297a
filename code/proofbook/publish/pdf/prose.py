"""Printing what any page holds: headings, text, lists and formulas."""

import re
from collections.abc import Callable
from typing import Any

from docutils import nodes
from PIL import ImageColor

from ..errors import BuildError
from ..mathematics import typst
from ..tree.tags import NUMERALS
from ..tree.writer import ancestors, place
from .calls import Code, call, content
from .flow import FlowPrinter
from .links import LinkPrinter

_STYLES = {"u": "underline", "ins": "underline", "s": "strike", "del": "strike"}
_STYLES |= {"strike": "strike", "mark": "highlight", "center": "centred"}
_EMPTY = {"br": "linebreak", "hr": "transition"}
_INTERACTIVE = {"button", "canvas", "form", "iframe", "input", "object", "select", "textarea"}


def styled(function: str) -> Callable[[LinkPrinter, nodes.Element], str]:
    """A method that passes a node's content to a Typst function."""
    return lambda self, node: call(function, content(self.inside(node)))


def colour_of(node: nodes.Element, name: str) -> Code | None:
    """A colour that raw HTML or a pandas Styler gave a node."""
    html: dict[str, str] = node.get("html", {})
    given = f"color: {html.get('color', '')}; {html.get('style', '')}"
    found = re.findall(rf"(?<!-){name}: *(#[0-9a-fA-F]{{6}}|#[0-9a-fA-F]{{3}}|[a-z]+)\b", given)
    known = [each for each in found if each[0] == "#" or each in ImageColor.colormap]
    return Code(f"rgb{ImageColor.getrgb(known[-1])}") if known else None


class ProsePrinter(FlowPrinter):
    chapter = ""  # its number, once its title has been printed

    visit_emphasis = visit_title_reference = styled("emph")
    visit_strong, visit_rubric = styled("strong"), styled("rubric")
    visit_superscript, visit_subscript = styled("super"), styled("sub")
    visit_block_quote, visit_attribution = styled("quotation"), styled("attribution")
    visit_abbreviation = LinkPrinter.inside

    def visit_Inline(self, node: nodes.Element) -> str:
        element = node["element"]
        if element in _INTERACTIVE:
            raise self.unknown(node, element)
        text = call(_EMPTY[element]) if element in _EMPTY else self.inside(node)
        if colour := colour_of(node, "color"):
            text = call("text", colour, content(text))
        return call(_STYLES[element], content(text)) if element in _STYLES else text

    def visit_raw(self, node: nodes.Element) -> str:
        raise self.unknown(node, "".join(re.findall(r"\w+", node.astext())[:1]))

    def visit_Block(self, node: nodes.Element) -> str:
        html, text = node["html"], self.visit_Inline(node)
        centred = html.get("align") == "center" or re.search(
            "align: *center", html.get("style", "")
        )
        return call("centred", content(text)) if centred else text

    def visit_title(self, node: nodes.Element) -> str:
        depth = sum(isinstance(each, nodes.section) for each in ancestors(node))
        details = {"number": node.parent.get("number") or None, "keys": self.anchors()}
        notes = [each for each in node.children if isinstance(each, nodes.footnote_reference)]
        for link in list(node.findall(nodes.reference)):  # the contents and running heads repeat it
            link.replace_self(link.children)
        title = self.words(*(each for each in node.children if each not in notes))
        details["notes"] = content(self.each(notes))
        if depth > 1:
            return call("section", title, depth=depth, **details)
        self.chapter = node.parent.get("number", "")
        return call("chapter", title, source=self.book.printed.get(self.page), **details)

    def visit_caption(self, node: nodes.Element) -> str:
        """That of a listing."""
        label = call("strong", node.parent.get("label", ""))
        return call("lead-in", content(f"{label} {self.inside(node)}"))

    def visit_bullet_list(self, node: Any) -> str:
        return call("list", *(self.words(item) for item in node.children), tight=False)

    def visit_enumerated_list(self, node: Any) -> str:
        first = next((sign for sign, name in NUMERALS.items() if name == node.get("enumtype")), 1)
        count = {"start": node.get("start", 1), "numbering": f"{first}."}
        return call("enum", *(self.words(item) for item in node.children), tight=False, **count)

    def visit_definition_list(self, node: Any) -> str:
        def entry(*names: nodes.Node, meaning: nodes.Node) -> tuple[Code, Code]:
            return content(", ".join(map(self.write, names))), self.words(meaning)

        return call("definitions", [entry(*item[:-1], meaning=item[-1]) for item in node.children])

    visit_field_list = visit_definition_list
    visit_list_item = visit_term = visit_field_name = visit_classifier = LinkPrinter.inside

    def formula(self, node: nodes.Node, display: bool = True) -> Code:
        """A formula, for the templates to set on as many lines as it needs."""
        try:
            return Code(typst(node.astext().strip(), display))
        except BuildError as error:
            raise BuildError(f"{place(node)}: {error}") from None

    def visit_math(self, node: nodes.Element) -> str:
        return self.placed(call("inline", self.formula(node, display=False)))

    def visit_math_block(self, node: nodes.Element) -> str:
        shown = call("displayed", self.formula(node), number=node.get("tag"), keys=self.anchors())
        return call("source-page.update", place(node)) + shown

    def visit_literal(self, node: nodes.Element) -> str:
        return self.placed(call("code", " ".join(node.astext().split())))
