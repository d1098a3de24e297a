"""A page's tree as the Markdown that Jupyter renders."""

import re
from collections.abc import Callable
from html import escape
from textwrap import indent
from typing import Any
from urllib.parse import urljoin, urlsplit

from docutils import nodes

from .. import escaping
from ..catalogue import Publication
from ..tree.kinds import VOID, Block
from ..tree.tags import NUMERALS
from ..tree.writer import Writer, ancestors

_NAMED = {r"\|": r"\Vert ", "|": r"\vert ", "<": r"\lt ", ">": r"\gt "}
_WORDS = r"\\(?:text(?!color|style)\w*|ce)\{(?:[^{}]|\{[^{}]*\})*\}"  # where a name would show


def latex(node: nodes.Node) -> str:
    """On one line, and with no bar or tag, so that it can stand in a quotation or a table."""
    text = re.sub(r"(?<!\\)%.*", "", node.astext())
    if not re.search(r"\\begin\{(array|CD)", text):
        text = re.sub(rf"{_WORDS}|\\.|[|<>]", lambda sign: _NAMED.get(sign[0], sign[0]), text)
    return " ".join(re.sub(r"<(?=[A-Za-z/!])", "< ", text).split())


def apart(text: str) -> str:
    """A block of Markdown."""
    return f"\n\n{text}\n\n"


def tidy(text: str) -> str:
    """Blocks, with one blank line between them. Those within code stay."""
    return re.sub(r"(?ms)^(````+).*?^\1$|\n{3,}", lambda e: e[0] if e[1] else "\n\n", text.strip())


def tagged(tag: str) -> Callable[[Writer, nodes.Element], str]:
    """A method that puts a node's content in an HTML element."""
    return lambda self, node: f"<{tag}>{self.inside(node)}</{tag}>"


class ProseWriter(Writer):
    """Writes what any page holds, and gathers the works that it cites."""

    medium = "A notebook"

    def __init__(self, book: Publication, page: str) -> None:
        self.book, self.page = book, page
        self.works: list[str] = []

    visit_emphasis = visit_title_reference = tagged("i")
    visit_strong, visit_subscript = tagged("b"), tagged("sub")
    visit_superscript = visit_footnote_reference = visit_label = tagged("sup")
    visit_abbreviation = visit_target = visit_download_reference = Writer.inside
    visit_definition_list_item = visit_field = visit_figure = Writer.inside

    def text(self, text: str) -> str:
        # MathJax pairs any two dollars that no tag separates.
        return escaping.markdown(text).replace(r"\$", r"<span>\$</span>")

    def line(self, node: nodes.Element) -> str:
        """What a node holds, without the space round it."""
        return tidy(self.inside(node))

    def linked(self, text: str, address: str) -> str:
        """A link into the site is kept only if the site has a public address."""
        if not urlsplit(address).scheme:
            address = self.book.url(urljoin(f"/{self.page}.html", address)[1:])
        return f"[{text}](<{address}>)" if address else text

    def visit_reference(self, node: nodes.Element) -> str:
        address = node.get("refuri") or f"#{node.get('refid', '')}"
        if "reftitle" in node and node.get("internal") and not node.next_node(nodes.literal):
            self.works.append(node["reftitle"])
        return self.linked(self.inside(node), address)

    def visit_Inline(self, node: nodes.Element) -> str:
        """Raw HTML goes back as it came."""
        element, html = node["element"], node["html"].items()
        attrs = "".join(f' {k}="{escape(v)}"' for k, v in html if not re.match("data-|aria-", k))
        text = apart(self.inside(node)) if isinstance(node, Block) else self.inside(node)
        if element in ("span", "div") and not re.search("style|align", attrs):
            return text
        return f"<{element}{attrs}>" if element in VOID else f"<{element}{attrs}>{text}</{element}>"

    def visit_Block(self, node: nodes.Element) -> str:
        return apart(self.visit_Inline(node))

    def visit_raw(self, node: nodes.Element) -> str:
        return node.astext()

    def visit_paragraph(self, node: nodes.Element) -> str:
        return apart(re.sub(r"^(\d*)([#+.)-])(?= )", r"\1\\\2", self.line(node)))

    visit_attribution = visit_paragraph

    def visit_title(self, node: nodes.Element) -> str:
        depth = min(6, sum(isinstance(each, nodes.section) for each in ancestors(node)))
        return apart(" ".join(filter(None, ["#" * depth, node.parent["number"], self.line(node)])))

    def visit_rubric(self, node: nodes.Element) -> str:
        return apart(f"<b>{self.line(node)}</b>")

    visit_term = visit_field_name = visit_classifier = visit_rubric

    def visit_caption(self, node: nodes.Element) -> str:
        label = node.parent.get("label")
        return apart(f"<b>{label}</b> {self.line(node)}" if label else self.line(node))

    def visit_footnote(self, node: Any) -> str:
        return apart(f"{self.write(node[0])} {tidy(self.each(node[1:]))}")

    def visit_citation(self, node: Any) -> str:
        return self.each(node[1:])

    def visit_block_quote(self, node: nodes.Element) -> str:
        return apart(re.sub("(?m)^", "> ", self.line(node)))

    def visit_bullet_list(self, node: Any) -> str:
        for sign in (sign for sign, name in NUMERALS.items() if name == node.get("enumtype")):
            lettered = "".join(f"<li>{apart(self.line(item))}</li>" for item in node.children)
            return apart(f'<ol type="{sign}" start="{node.get("start", 1)}">{lettered}</ol>')
        items = []
        for number, item in enumerate(node.children, node.get("start", 1)):
            bullet = "- " if isinstance(node, nodes.bullet_list) else f"{number}. "
            items.append(bullet + indent(self.line(item), " " * len(bullet)).lstrip())
        follows = type(node.previous_sibling()) is type(node)  # and would run on, in Markdown
        return apart("<!-- -->\n\n" * follows + "\n".join(items))

    visit_enumerated_list = visit_bullet_list

    def visit_math(self, node: nodes.Element) -> str:
        return f"${latex(node)}$"

    def visit_math_block(self, node: nodes.Element) -> str:
        tag = rf" \tag*{{{node['tag']}}}" if node.get("tag") else ""
        return apart(f"$${latex(node)}{tag}$$")

    def visit_literal(self, node: nodes.Element) -> str:
        text = " ".join(node.astext().split())
        return f"<code>{self.text(text)}</code>" if re.search("[`|]", text) else f"`{text}`"
