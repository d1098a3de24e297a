"""Listings, pictures and tables in a notebook."""

import re
from base64 import b64encode
from html import escape
from typing import Any

from docutils import nodes

from ..tree.kinds import Caption, Cell
from .prose import ProseWriter, apart

_RULES = {"left": ":--", "center": ":-:", "right": "--:"}


def embedded(content: bytes, kind: str, alt: str, width: str = "") -> str:
    """An <img> with its data. Jupyter shows an SVG in no other form, until it has run the cell."""
    address = f"data:{kind};base64,{b64encode(content).decode()}"
    size = f' width="{width.removesuffix("px")}"' if width else ""
    return f'<img src="{address}" alt="{escape(alt)}"{size} style="background-color: white">'


def grid(header: list[str], sides: list[str], rows: list[list[str]]) -> str:
    """A table in Markdown."""
    rules = [_RULES[side] for side in sides]
    return apart("\n".join(f"| {' | '.join(cells)} |" for cells in (header, rules, *rows)))


class DisplayWriter(ProseWriter):
    def visit_literal_block(self, node: nodes.Element) -> str:
        code = node.astext().rstrip()
        fence = "`" + max(["```", *re.findall("`+", code)])
        return apart(f"{fence}{node.get('language', '')}\n{code}\n{fence}")

    visit_doctest_block = visit_literal_block

    def visit_Picture(self, node: nodes.Element) -> str:
        image = embedded(node["content"], node["mime"], node["html"]["alt"], node.get("width", ""))
        return image if isinstance(node.parent, nodes.TextElement) else apart(image)

    def visit_Table(self, node: Any) -> str:
        """Markdown has no table without a head, or with a cell that spans or has paragraphs."""
        caption = "".join(apart(self.line(e)) for e in node.children if isinstance(e, Caption))
        rows = [row.children for row in node.rows("thead", "tbody", "tfoot")]
        texts = [list(map(self.line, row)) for row in rows]
        spans = any({"colspan", "rowspan"} & {*cell["html"]} for row in rows for cell in row)
        even = len({*map(len, rows)}) == len(node.rows("thead")) == 1
        if even and not spans and "\n" not in "".join(map("".join, texts)):
            return caption + grid(texts[0], [cell.side for cell in rows[-1]], texts[1:])
        html = "".join(f"<tr>{''.join(map(self._cell, row))}</tr>" for row in rows)
        return caption + apart(f"<table>{html}</table>")

    def _cell(self, cell: Cell) -> str:
        spans = "".join(f' {k}="{escape(v)}"' for k, v in cell["html"].items() if "span" in k)
        return f"<{cell['element']}{spans}>{apart(self.line(cell))}</{cell['element']}>"
