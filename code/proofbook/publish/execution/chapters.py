"""A chapter, in Markdown or in Jupyter's own format, as a notebook and as a job."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from myst_nb.core import read
from myst_nb.core.config import NbParserConfig
from myst_parser.config.main import MdParserConfig

from ...display import MIME_TYPE
from ..errors import BuildError
from .evaluation import add_evaluations
from .inputs import Inputs
from .jobs import Cell, Chapter, Output

EXCUSES = {"skip-execution", "raises-exception"}
_SOURCE = re.compile(r' *"source":')
_SETTINGS = re.compile(r"\A---\n[a-z_]+:(?:.+\n|\n)+?---$", re.MULTILINE)
_UNREADABLE = ValueError, AttributeError, nbformat.ValidationError, read.MystMetadataParsingError
_BLOCKS = MdParserConfig(enable_extensions={"colon_fence"})  # enough to find the cells


def read_notebook(path: Path, text: str) -> Any:
    """The page as a notebook with each cell's line in `source_map`, or None if it has none."""
    if path.suffix != ".ipynb" and not read.is_myst_markdown_notebook(text):
        return None
    try:
        if path.suffix == ".ipynb":
            notebook = nbformat.reads(text, as_version=4)
            starts = (at for at, line in enumerate(text.split("\n"), 1) if _SOURCE.match(line))
            notebook.metadata.source_map = [next(starts, 1) for _ in notebook.cells]
        else:
            notebook = read.read_myst_markdown_notebook(
                text, _BLOCKS, add_source_map=True, path=path
            )
    except _UNREADABLE as error:
        raise BuildError(f"{path} cannot be read as a notebook: {error}") from None
    language = notebook.metadata.get("kernelspec", {}).get("language") or "python"
    if not language.lower().startswith("python"):
        raise BuildError(f"{path}:1: its kernel is for {language}, and only Python can be run.")
    for cell in notebook.cells:  # an image that was pasted into a cell
        for name, forms in cell.pop("attachments", {}).items():
            address = "data:{};base64,{}".format(*forms.popitem()).replace("\n", "")
            for spelling in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{spelling}", address)
    for cell in notebook.cells[:1]:  # Jupyter Book 2 keeps a page's settings there
        cell.source = _SETTINGS.sub(lambda found: "\n" * found[0].count("\n"), cell.source)
    add_evaluations(notebook)
    # What a kernel would record about itself.
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    return notebook


def _excuses(path: Path, settings: dict[str, Any]) -> list[str]:
    """The tags that these settings amount to, for every cell."""
    excluded = any(map(path.match, settings["execution_excludepatterns"]))
    skipped = excluded or settings["execution_mode"] in ("off", False)
    return ["skip-execution"] * skipped + ["raises-exception"] * settings["execution_allow_errors"]


def read_chapter(
    inputs: Inputs, name: str, path: Path, text: str, notebook: Any, book: NbParserConfig | None
) -> Chapter:
    """The job for a notebook that was parsed from this text.

    It may excuse cells as `book`'s settings or its own say. With no `book`, it excuses none.
    """
    lines = text.splitlines()
    cells, options = [], notebook.metadata.get("mystnb", {})
    if not book and any(option.startswith("execution_") for option in options):
        raise BuildError(f"{path}:1: every cell must run; remove the execution options.")
    tags = _excuses(path, book.as_dict() | options) if book else []
    for cell, fence in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        if cell.cell_type != "code":
            continue
        if tags:
            cell.metadata["tags"] = sorted({*cell.metadata.get("tags", ()), *tags})
        excuses = EXCUSES & {*cell.metadata.get("tags", ())}
        if excuses and not book:
            raise BuildError(f"{path}:{fence}: every cell must run; remove {excuses.pop()}.")
        first = next((line for line in cell.source.splitlines() if line.strip()), None)
        found = (number for number, line in enumerate(lines[fence:], fence + 1) if line == first)
        source = "" if "skip-execution" in excuses else cell.source
        cells.append(Cell(source, next(found, fence + 1), "raises-exception" in excuses))
    uses = frozenset(inputs.used_by((cell.source for cell in cells), path.parent))
    key = inputs.key(uses, *(f"{cell.may_raise} {cell.source}" for cell in cells))
    return Chapter(name, path, inputs.root, tuple(cells), uses, key)


def fill_in(notebook: Any, outputs: list[list[Output]]) -> None:
    """Put these outputs in place of any saved ones. A skipped cell keeps all but its verdicts."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, (cell, shown) in enumerate(zip(cells, outputs, strict=True), 1):
        if "skip-execution" in cell.metadata.get("tags", ()):
            shown = [each for each in cell.outputs if MIME_TYPE not in each.get("data", ())]
        cell.execution_count, cell.outputs = count, nbformat.from_dict(shown)
