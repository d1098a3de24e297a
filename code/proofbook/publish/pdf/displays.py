"""Printing code, figures and tables."""

import re
from itertools import zip_longest
from typing import Any

from docutils import nodes

from ..keys import digest
from ..tree.kinds import Box, Caption, Cell, Fold, Inline, Picture, Shown, Table
from ..tree.writer import ancestors
from .calls import Code, call, content
from .prose import ProsePrinter, colour_of
from .sizes import LINE, WHOLE, lines_of, symbols

_FILLS_A_LINE = nodes.literal_block | nodes.math_block | nodes.figure | Box | Fold | Table
_LONG = 600  # characters, past which a cell may be split between pages
_PHRASE = 16  # symbols
_SHORT_LISTING = 8  # lines, up to which a listing stays on one page


def _is_wide(cell: Cell) -> bool:
    block = cell.next_node(lambda each: isinstance(each, _FILLS_A_LINE))
    return len(cell.astext()) > _LONG or block is not None


def _is_narrow(table: Any) -> bool:
    """Whether a table of plain cells would fit, even in a box and in wide letters."""
    rows = [row.children for part in ("thead", "tbody", "tfoot") for row in table.rows(part)]
    if table.next_node(lambda each: isinstance(each, _FILLS_A_LINE | Picture)):
        return False
    columns = zip_longest(*rows, fillvalue=nodes.Text(""))
    return sum(max(map(symbols, column)) + 2 for column in columns) <= 0.6 * LINE


def following(node: nodes.Node) -> Any:
    """The node's next sibling, if it has one."""
    return node.next_node(descend=False, siblings=True)


def _stanzas(code: str) -> list[str]:
    """The parts between which a page may end: a long listing's paragraphs, at the outer level."""
    whole = code.count("\n") < _SHORT_LISTING or '"""' in code or "'''" in code
    return [code] if whole else re.split(r"(?<=\S)\n\n(?=\S)", code)


def _has_output(listing: nodes.Element) -> bool:
    """Whether more of its cell follows this code or printed text. A picture would leave a hole."""
    below = following(listing.parent if "cell_input" in listing.parent["classes"] else listing)
    if below is None or below.next_node(Picture, include_self=True) is not None:
        return False
    return any("cell_output" in each["classes"] for each in (below, *ancestors(below)))


class DisplayPrinter(ProsePrinter):
    def visit_literal_block(self, node: nodes.Element) -> str:
        output = any("cell_output" in each["classes"] for each in ancestors(node))
        language = re.sub("^(ipython3?|default)$", "python", node.get("language") or "default")
        lang = None if output else language
        code = node.astext().rstrip().expandtabs(4)
        details = {"output": output, "sticky": _has_output(node), "keys": self.anchors()}
        return call("listing", *_stanzas(code), lang=lang, **details)

    visit_doctest_block = visit_literal_block

    def visit_Picture(self, node: nodes.Element) -> str:
        path = f"images/{digest(node['content'])}.{node['mime'][6:].removesuffix('+xml')}"
        self.book.files[path] = node["content"]
        width = Code(node.get("width", "").replace("px", " * 0.75pt") or "auto")
        if isinstance(node.parent, Shown) and not node.get("width"):  # a chart lettered for a phone
            width = Code(f"{node['html']['width']} * 0.52pt")
        alt, in_line = node["html"]["alt"] or "A picture", "in-line" in node["classes"]
        return self.placed(call("picture", f"/{path}", alt=alt, wanted=width, in_line=in_line))

    def visit_Inline(self, node: nodes.Element) -> str:
        """An explorer's settings are set out as a table."""
        if "values" in node:
            return call("drawn-for", *node["values"])
        return super().visit_Inline(node)

    def visit_figure(self, node: Any) -> str:
        keys, words = self.anchors(), nodes.caption | nodes.legend
        body = self.each(each for each in node.children if not isinstance(each, words))
        if still := node.next_node(lambda each: isinstance(each, Inline) and "values" in each):
            body += self.write(still)
            still.parent.remove(still)
        said = [each for each in node.children if isinstance(each, words)]
        caption = self.words(*(child for each in said for child in each.children)) if said else None
        details = {"number": node.get("label"), "caption": caption}
        return call("illustration", content(body), keys=keys, **details)

    def _in_ledger(self, cell: Cell, body: Code) -> Code:
        """A result's number stands apart from its title, and a count of 0 recedes."""
        if len(cell) == 2 and isinstance(cell[0], nodes.reference):
            return content(call("ledger-entry", self.words(cell[0]), self.words(cell[1])))
        return content(call("faint", body)) if cell.astext() == "0" else body

    def _cell(self, cell: Cell, longest: float) -> dict[str, object]:
        wide = symbols(cell) > longest or _is_wide(cell)
        colour, body = colour_of(cell, "color"), self.words(*cell.children)
        if any("checked" in each["classes"] for each in ancestors(cell)):
            body = self._in_ledger(cell, body)
        self.waiting += map(self.key, cell["ids"])
        return {
            "body": content(call("text", colour, body)) if colour else body,
            "span": int(cell["html"].get("colspan") or 1),
            "rows": int(cell["html"].get("rowspan") or 1),
            "side": cell.side,
            "wraps": " " in cell.astext().strip() and "numeric" not in cell["classes"],
            "wide": wide,
            "stub": cell["element"] == "th",
            "fill": colour_of(cell, "background(?:-color)?"),
        }

    def visit_Table(self, node: Any) -> str:
        details: dict[str, object] = {"keys": self.anchors(), "number": node.get("label")}
        for caption in (each for each in node.children if isinstance(each, Caption)):
            details["caption"] = self.words(*caption[bool(details["number"]) :])
        # Wide columns share the room that the others leave, so none of those may take it all.
        shared = any(map(_is_wide, node.findall(Cell)))
        longest = _PHRASE if shared else _LONG
        for section in ("thead", "tbody", "tfoot"):
            details[section] = [[self._cell(e, longest) for e in row] for row in node.rows(section)]
        tall = any("frac" in each.astext() for each in node.findall(nodes.math))
        details |= {"splits": lines_of(node) > WHOLE, "narrow": _is_narrow(node)}
        linked = any(row.next_node(nodes.Referential) for row in node.rows("thead"))
        return call("book-table", tall=tall, repeats=not linked, **details)
