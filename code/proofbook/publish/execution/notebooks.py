"""Tell myst-nb where a chapter's outputs come from: our workers, or Jupyter's kernels."""

import shutil
from pathlib import Path
from typing import Any

from myst_nb.core.execute.base import ExecutionError
from myst_nb.core.read import create_nb_reader
from nbformat import from_dict

from ..errors import BuildError
from .chapters import Chapter, Output

# What a kernel would record about itself.
_LANGUAGE = {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"}
_STRICT = {
    "execution_allow_errors": False,
    "execution_excludepatterns": (),
    "execution_in_temp": False,
    "execution_raise_on_error": True,
    "merge_streams": True,
}


def read_notebook(env: Any, path: Path, text: str) -> Any:
    """The document as a notebook, or None if it is plain Markdown."""
    if path.suffix != ".md":
        raise BuildError(f"{path}: a chapter must be a MyST Markdown file, ending in .md.")
    reader = create_nb_reader(str(path), env.myst_config, env.mystnb_config, text)
    return reader and reader.read(text)


def already_read(text: str, notebook: Any) -> Any:
    """A reader for myst-nb that hands over a finished notebook."""
    return notebook


def with_outputs(notebook: Any, outputs: list[list[Output]]) -> dict[str, Any]:
    """The settings under which myst-nb shows these outputs, and runs nothing."""
    notebook.metadata.language_info = from_dict(_LANGUAGE)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, (cell, shown) in enumerate(zip(cells, outputs, strict=True), 1):
        cell.execution_count, cell.outputs = count, from_dict(shown)
    reader = (f"{__name__}.already_read", {"notebook": notebook}, False)
    return {**_STRICT, "execution_mode": "off", "custom_formats": {".md": reader}}


def with_kernel(chapter: Chapter, caches: Path) -> dict[str, Any]:
    """The settings under which myst-nb runs the chapter itself.

    Jupyter's cache looks only at the cells, so each key gets a cache of its own.
    """
    cache = caches / chapter.name / chapter.key
    for older in {*cache.parent.glob("*")} - {cache}:
        shutil.rmtree(older, ignore_errors=True)
    return {**_STRICT, "execution_mode": "cache", "execution_cache_path": str(cache)}


def kernel_failure(chapter: Chapter, error: ExecutionError) -> str:
    """The line of the cell that failed in a kernel, and its error's message."""
    cause: Any = error.__cause__
    line = next((cell.line for cell in chapter.cells if cell.source in str(cause)), 1)
    message = f"{cause.ename}: {cause.evalue}" if hasattr(cause, "ename") else cause
    return f"{chapter.path}:{line}: {message}"
