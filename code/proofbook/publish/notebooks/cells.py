"""A chapter's prose and its executed cells, put together in notebook format 4.5."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes

from ...display import MIME_TYPE
from ...edition import EDITION
from .. import escaping
from ..catalogue import Publication
from ..markup.elements import MARKS
from .pictures import embedded
from .prose import Piece, Prose

Cell = dict[str, Any]

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def _introduction(book: Publication, page: str) -> str:
    """Where the chapter is from, how to run it, and what the marks mean."""
    title = f"<i>{escaping.markdown(book.title)}</i>"
    source = f"[{title}](<{book.url(f'{page}.html')}>)" if book.address else title
    places = {
        "a clone of the book": '"/path/to/clone[book]"',
        "its wheel": f'"/path/to/proofbook-{EDITION}-py3-none-any.whl[book]"',
    }
    if book.repository:
        places = {"its repository": f'"proofbook[book] @ git+{book.repository}@v{EDITION}"'}
    commands = ", or ".join(f"from {name} with `%pip install {to}`" for name, to in places.items())
    marks = ", ".join(f"{sign} {meaning.lower()}" for sign, meaning in MARKS.values())
    return (
        f"From {source}, edition {EDITION}, by {escaping.markdown(book.author)}. "
        "Text under CC BY 4.0, code under the MIT licence.\n\n"
        "<b>To run this notebook</b> you need Python 3.11 to 3.13 and the book’s package, which is "
        f"not on PyPI. In a new cell, install it {commands}. Then restart the kernel.\n\n"
        f"Each step of a proof has a mark: {marks}. "
        "The code of figures and solutions is collapsed: click it to open it."
    )


def _output(output: Cell, alt: str) -> Cell:
    """An output without what only the build reads, and with its figure as an <img>."""
    if "data" not in output:
        return output
    data = {kind: value for kind, value in output["data"].items() if kind != MIME_TYPE}
    if svg := data.get("image/svg+xml"):
        image = embedded("".join(svg).encode(), "image/svg+xml", alt)
        data = {"text/html": image, "text/plain": alt}
    return {**output, "data": data}


def _code(cell: Cell, alt: str = "", folded: bool = False, silent: bool = False) -> Cell:
    """A cell with its outputs. A silent one is there only for what it defines."""
    tags = set(cell["metadata"].get("tags", []))
    hidden = {
        "source_hidden": folded or silent or bool(tags & {"remove-input", "hide-input"}),
        "outputs_hidden": folded or silent or bool(tags & {"remove-output", "hide-output"}),
    }
    return {
        "cell_type": "code",
        "execution_count": cell["execution_count"],
        "metadata": {"collapsed": hidden["outputs_hidden"], "jupyter": hidden},
        "source": "".join(cell["source"]),
        "outputs": [] if silent else [_output(each, alt) for each in cell["outputs"]],
    }


def _markdown(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _cells(pieces: list[Piece], executed: list[Cell], prose: Prose) -> Iterator[Cell]:
    """A heading starts a cell, and a picture has its own.

    A cell that the page leaves out is kept if a shown one follows, which may need it.
    """
    blocks: list[str] = []
    done = 0
    for piece in pieces:
        if blocks and (
            isinstance(piece, int)
            or piece.startswith(("#", "<img"))
            or blocks[0].startswith("<img")
        ):
            yield _markdown("\n\n".join(blocks))
            blocks = []
        if isinstance(piece, str):
            blocks += filter(None, [piece])
            continue
        for skipped in executed[done:piece]:
            if skipped["cell_type"] == "code":
                yield _code(skipped, silent=True)
        yield _code(executed[piece], prose.alt_texts.get(piece, ""), piece in prose.folded)
        done = piece + 1
    if blocks:
        yield _markdown("\n\n".join(blocks))


def notebook(env: Any, page: str, doctree: nodes.document) -> dict[str, Any]:
    """The notebook of a chapter, whose cells MyST-NB saved when it read them."""
    prose = Prose(env, page)
    pieces = prose.inside(doctree)
    pieces.insert(1, _introduction(env.config.proofbook_publication, page))
    if prose.works:
        pieces += ["## References", *map(escaping.markdown, dict.fromkeys(prose.works))]
    saved = Path(env.mystnb_config.output_folder, f"{page}.ipynb")
    has_cells = any(isinstance(piece, int) for piece in pieces)
    executed = json.loads(saved.read_bytes())["cells"] if has_cells else []
    cells = [
        {**cell, "id": f"cell-{number}", "source": cell["source"].splitlines(keepends=True)}
        for number, cell in enumerate(_cells(pieces, executed, prose), 1)
    ]
    return {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
