"""Run a chapter in a Jupyter kernel, as `jupyter-book build` is expected to."""

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from ..errors import BuildError
from .jobs import Chapter, Output


def run_in_kernel(chapter: Chapter, timeout: int | None) -> list[list[Output]]:
    """Each cell's outputs."""
    cells = [
        new_code_cell(cell.source, metadata={"tags": ["raises-exception"] * cell.may_raise})
        for cell in chapter.cells
    ]
    client = NotebookClient(
        new_notebook(cells=[*cells, new_code_cell()]),
        timeout=timeout,
        kernel_name="python3",
        coalesce_streams=True,
    )
    module = f"__import__('{__package__}.environment', fromlist=['enter'])"  # leaves no name behind
    entering = f"{module}.enter({str(chapter.root)!r}, get_ipython())"
    with client.setup_kernel(cwd=str(chapter.path.parent)):
        client.execute_cell(new_code_cell(entering), len(cells), store_history=False)
        for at, (cell, job) in enumerate(zip(cells, chapter.cells, strict=True)):
            try:
                client.execute_cell(cell, at)
            except CellExecutionError as error:
                raise BuildError(
                    f"{chapter.path}:{job.line}: {error.ename}: {error.evalue}"
                ) from None
            except (CellTimeoutError, DeadKernelError) as error:
                raise BuildError(f"{chapter.path}:{job.line}: {error}") from None
    return [cell.outputs for cell in cells]
