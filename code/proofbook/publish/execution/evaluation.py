"""MyST-NB's {eval}, with no kernel: a hidden cell shows each variable before the words that ask."""

import re
from typing import Any

from myst_nb.core.execute.base import NotebookClientBase
from myst_nb.sphinx_ import SphinxNbRenderer
from nbformat.v4 import new_code_cell

_ASKED = re.compile(r"(?<!`` )\{eval(?::figure)?\}[` ](\w+)")


def add_evaluations(notebook: Any) -> None:
    """Insert those cells."""
    lines = notebook.metadata.source_map
    for at, cell in reversed(list(enumerate(notebook.cells))):
        for name in sorted({*_ASKED.findall(cell.source)}) if cell.cell_type == "markdown" else ():
            hidden = new_code_cell(
                name, id=f"eval-{len(lines)}", metadata={"tags": ["remove-cell"]}
            )
            notebook.cells.insert(at, hidden)
            lines.insert(at, lines[at])


class Client(NotebookClientBase):
    """Gives a variable as it was just before the cell that is being rendered."""

    at = 0

    def eval_variable(self, name: str) -> Any:
        cells = reversed(self.notebook.cells[: self.at])
        return next((cell.get("outputs") for cell in cells if cell.source == name), [])


class Renderer(SphinxNbRenderer):
    def render_nb_cell_markdown(self, token: Any) -> None:
        self.md_options["nb_client"].at = token.meta["index"]
        super().render_nb_cell_markdown(token)
