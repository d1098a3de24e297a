"""The map of results: for each part of the book, an arc diagram of what rests on what."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from textwrap import wrap

from docutils import nodes

from ...charts.svg import drawing, element, text
from ...display import Drawing
from ...palette import DATA, INK, TRUTH
from ..tree.elements import Content, block, fold, joined, link, row, table
from ..tree.kinds import Block
from .contents import parts
from .records import Book, ResultEntry

ROW, LINE = 21, 16  # pixels
# For a page and for a phone: the widths of a diagram, of the room for its arcs, and of a letter.
SIZES = {"wide": (480, 92, 7), "narrow web-only": (330, 50, 8.6)}
TALLEST = 28  # rows, which fill a printed page

Grounds = dict[str, dict[str, bool]]  # for each id, those it rests on, and whether by its proof


def grounds(book: Book) -> Grounds:
    """What each result rests on directly."""
    known = {result.id for result in book.results}
    return {
        result.id: dict.fromkeys((id for id in result.builds_on if id in known), False)
        | dict.fromkeys((used.id for used in book.uses(result)), True)
        for result in book.results
    }


def _beyond(resting: Grounds, id: str, by_proofs: bool) -> set[str]:
    """What a result rests on through two links or more, which may all have to be proofs."""

    def below(ids: Iterable[str]) -> set[str]:
        return {k for each in ids for k, cited in resting[each].items() if cited or not by_proofs}

    found = below(below([id]))
    while further := below(found) - found:
        found |= further
    return found


def transitive_reduction(resting: Grounds) -> Grounds:
    """The same, less each link that a longer path makes. Only proofs can stand for a proof."""
    return {
        id: {k: cited for k, cited in near.items() if k not in _beyond(resting, id, cited)}
        for id, near in resting.items()
    }


def _arc(spine: int, top: float, bottom: float, cited: bool) -> str:
    bow = spine * (1 - min(1.28, 0.07 + 0.061 * abs(bottom - top) ** 0.55))
    path = f"M{spine} {top}C{bow:.0f} {top} {bow:.0f} {bottom} {spine} {bottom}"
    style = {"stroke": TRUTH} if cited else {"stroke": DATA, "stroke_dasharray": "4 3"}
    return element("path", d=path, fill="none", stroke_width=1.3, **style)


def _diagram(book: Book, results: Sequence[ResultEntry], resting: Grounds, size: str) -> Drawing:
    """An arc joins two of the results. Any other that one rests on is named at the right."""
    width, spine, letter = SIZES[size]
    heights, labels, y = {}, [], -ROW
    ours, room = {result.id for result in results}, int((width - spine - 50) / letter)
    for _, chapter in groupby(results, lambda result: result.page):
        y += ROW // 2
        for result in chapter:
            heights[result.id] = y = y + ROW
            headline, others = result.kind == "Theorem", resting[result.id].keys() - ours
            outside = ", ".join(r.number for r in book.results if r.id in others)
            lines = wrap(result.title, room) or [""]
            lines += [""] * bool(outside and len(lines[-1] + outside) + 2 > room)
            style = {"font_size": 14, "font_weight": "bold" if headline else "normal"}
            labels += [
                element("circle", cx=spine, cy=y, r=4.2 if headline else 2.8, fill=INK),
                text(result.number, spine + 10, y, **style),
                *(text(line, spine + 50, y + LINE * at, **style) for at, line in enumerate(lines)),
            ]
            y += LINE * (len(lines) - 1)
            pointer = outside and f"← {outside}"
            labels.append(text(pointer, width, y, font_size=14, fill=TRUTH, text_anchor="end"))
    arcs = [
        _arc(spine, heights[id], heights[result.id], cited)
        for result in results
        for id, cited in resting[result.id].items()
        if id in ours
    ]
    alt = f"What results {results[0].number} to {results[-1].number} rest on, drawn as arcs."
    return drawing([*arcs, *labels], width, y + ROW // 2, alt)


def _parts(book: Book) -> list[list[ResultEntry]]:
    """The results of each part of `_toc.yml`, in runs that fit a page."""
    grouped = ([r for r in book.results if r.page in pages] for _, pages in parts(book.env))
    return [part[at : at + TALLEST] for part in grouped for at in range(0, len(part), TALLEST)]


def _numbers(results: Iterable[ResultEntry]) -> list[Content]:
    return joined((link("result", result.id, result.number) for result in results), ", ")


def result_map(book: Book) -> Block:
    """The diagrams and, on the site, every link in a table."""
    resting, made = grounds(book), block("div.result-map")
    reduced = transitive_reduction(resting)
    for part, size in product(_parts(book), SIZES):
        drawn = _diagram(book, part, reduced, size)
        address = f"data:image/svg+xml;base64,{b64encode(drawn.svg.encode()).decode()}"
        image = nodes.image(uri=address, candidates={"?": address}, alt=drawn.alt, drawn=True)
        made += nodes.figure("", image, classes=size.split())
    rows = (
        row(
            [link("result", result.id), f" {result.title}"],
            _numbers(r for r in book.results if r.id in resting[result.id]),
            _numbers(r for r in book.results if result.id in resting[r.id]),
        )
        for result in book.results
    )
    grid = table(["result", "rests on", "leads to"], block("tbody", *rows))
    made += fold("dropdown.web-only", "As a table, with links", grid)
    return made
