"""A chapter's code, as a job to run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import BuildError
from .inputs import Inputs

Output = dict[str, Any]


class Cell(NamedTuple):
    """A code cell, and the line of the chapter on which its code starts."""

    source: str
    line: int


@dataclass(frozen=True)
class Chapter:
    """The cells of one document, the files that they use, and the key of their outputs."""

    name: str
    path: Path
    root: Path
    cells: tuple[Cell, ...]
    uses: frozenset[Path]
    key: str


def read_chapter(inputs: Inputs, name: str, path: Path, text: str, notebook: Any) -> Chapter:
    """The job for a notebook that was parsed from this text."""
    lines = text.splitlines()
    cells = []
    for cell, fence in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        if cell.cell_type != "code":
            continue
        if excuses := {"skip-execution", "raises-exception"} & {*cell.metadata.get("tags", ())}:
            raise BuildError(f"{path}:{fence}: every cell must run; remove {excuses.pop()}.")
        first = next((line for line in cell.source.splitlines() if line.strip()), None)
        found = (number for number, line in enumerate(lines[fence:], fence + 1) if line == first)
        cells.append(Cell(cell.source, next(found, fence)))
    if any(option.startswith("execution_") for option in notebook.metadata.get("mystnb", {})):
        raise BuildError(f"{path}:1: every cell must run; remove the execution options.")
    sources = [cell.source for cell in cells]
    uses = frozenset(inputs.used_by(sources, path.parent))
    return Chapter(name, path, inputs.root, tuple(cells), uses, inputs.key(uses, *sources))
