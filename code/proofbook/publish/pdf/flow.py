"""Printing a page's sections, with each figure where it was written or else atop the next page.

Typst sends a float to the top of the block that holds it, or of that block's next page. So a figure
opens a block, which takes in what may fill its place. That stops short of anything that the figure
could cut in two.
"""

from collections.abc import Iterator
from typing import Any

from docutils import nodes

from ..tree.kinds import Block, Box, Fold, Proof
from ..tree.writer import WEB_ONLY
from .calls import call, content
from .links import LinkPrinter
from .sizes import lines_of, splits

_SMALL_CELL = 7  # lines, of code and output, which no page break parts


def _is_opened(node: nodes.Node) -> bool:
    explorer = isinstance(node, Block) and "explorer" in node["classes"]
    return explorer or isinstance(node, nodes.section)


def _blocks(node: nodes.Node) -> Iterator[Any]:
    """The headings, paragraphs and displays in order. A section comes before what it holds."""
    for child in node.children:
        if isinstance(child, nodes.Element) and not WEB_ONLY.isdisjoint(child["classes"]):
            continue
        yield child
        if _is_opened(child):
            yield from _blocks(child)


def _floats(node: nodes.Node) -> bool:
    return isinstance(node, nodes.figure) and node.next_node(nodes.caption) is not None


def _is_fragile(node: nodes.Node) -> bool:
    """Whether a page may end inside this box, proof or cell."""
    if isinstance(node, Box):
        return splits(node)
    listed = node.next_node(nodes.literal_block, include_self=True) is not None
    return isinstance(node, Proof) or (listed and lines_of(node) > _SMALL_CELL)


def _ends(run: list[Any], block: nodes.Node) -> bool:
    """Whether a figure's run of blocks ends before this one. A heading never ends it."""
    figure, *filling = (each for each in run if not _is_opened(each))
    if _floats(block):
        return True
    if _is_opened(run[-1]) or isinstance(run[-1], nodes.title | nodes.rubric):
        return False
    full = lines_of(*filling) > lines_of(figure) + 2
    starts = isinstance(block, nodes.paragraph | nodes.section | Box | Fold)
    return (full and starts) or (not _is_opened(block) and _is_fragile(block))


def _runs(section: nodes.Node) -> Iterator[list[Any]]:
    """Each figure with the blocks that may go before it, and each other block alone."""
    run: list[Any] = []
    for block in _blocks(section):
        if run and (not _floats(run[0]) or _ends(run, block)):
            yield run
            run = []
        run.append(block)
    yield run


def _edge(blocks: list[Any]) -> str:
    """What the first of these is, since a block swallows the space at its edges."""
    first = next((each for each in blocks if lines_of(each)), None)
    if isinstance(first, nodes.section):
        return "section"
    return "text" if isinstance(first, nodes.paragraph | None) else "display"


class FlowPrinter(LinkPrinter):
    def _block(self, node: Any) -> str:
        if not _is_opened(node):
            return self.write(node)
        self.waiting += map(self.key, node["ids"])
        return ""

    def visit_section(self, node: nodes.Element) -> str:
        printed = ""
        for first, *filling in _runs(node):
            text = self._block(first)
            if filling:
                edges = {"first": _edge(filling), "last": _edge(filling[::-1])}
                rest = "".join(map(self._block, filling))
                text = call("floated", content(text), content(rest), **edges)
            printed += text
        return printed

    def visit_paragraph(self, node: nodes.Element) -> str:
        """Typst would not indent one that follows another across the edge of a block."""
        before: Any = node.previous_sibling()
        while before is not None and _floats(before):
            before = before.previous_sibling()
        text = f"\n\n{self.inside(node)}\n\n"
        resumes = isinstance(node.parent, nodes.section) and type(before) is nodes.paragraph
        return call("indented", content(text)) if resumes else text
