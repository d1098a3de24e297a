"""Estimates of the room that nodes take in print."""

import re
from math import ceil

from docutils import nodes

from ..tree.kinds import Box, Cell, Chain, Displayed, Fold, Formula, Picture, Table
from ..tree.writer import WEB_ONLY

WHOLE = 13  # lines, up to which a table or a framed box stays on one page
_WHOLE_EXERCISE = 8
LINE = 80  # characters


def symbols(node: nodes.Node) -> int:
    return len(re.sub(r"\\[a-zA-Z]+|[{}^_]", "", node.astext()))


def _is_set_off(node: nodes.Node) -> bool:
    return isinstance(node, Displayed) or (isinstance(node, Formula) and node is node.parent[0])


def lines_of(*body: nodes.Node) -> float:
    """Roughly how many lines these nodes take. Measuring them in Typst would set them twice."""

    def lines(node: nodes.Node) -> float:
        match node:
            case nodes.Element() if not WEB_ONLY.isdisjoint(node["classes"]):
                return 0
            case nodes.title():
                return 2.5
            case Picture():
                return 12
            case nodes.literal_block():
                return 1 + 0.7 * len(node.astext().splitlines())
            case nodes.math_block() | Displayed() | Formula():
                return 3 if re.search(r"\\(frac|sum|prod|int)", node.astext()) else 2
            case Chain():
                return 1.5 * len(node)
            case Table():
                rows = (row for part in ("thead", "tbody") for row in node.rows(part))
                return 1 + sum(0.2 + max(map(lines, row), default=0) for row in rows)
            case Cell():
                return max(ceil(symbols(node) * len(node.parent) / 2 / LINE), lines_of(*node), 1)
            case nodes.paragraph() | nodes.caption():
                return ceil(symbols(node) / LINE) + 0.3 + lines_of(*filter(_is_set_off, node))
        return lines_of(*node.children)

    return sum(map(lines, body))


def splits(box: Box) -> bool:
    """Whether a box is long enough to run on to another page. Its folds are printed elsewhere."""
    elsewhere = ("answer", "hint", "solution")
    body = (e for e in box.parts[2] if not (isinstance(e, Fold) and e["kind"] in elsewhere))
    return lines_of(*body) > (_WHOLE_EXERCISE if box["kind"] == "exercise" else WHOLE)
