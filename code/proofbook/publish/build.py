"""`proofbook build`. This module imports little, since it waits while the stages run."""

import time
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from filelock import FileLock

from .book import locate
from .errors import BuildError
from .process import set_up_process


def build_book(folder: Path, pdf: bool = True, first: str = "") -> None:
    """Build the book in this folder, or the packaged copy if it holds none."""
    started = time.perf_counter()
    root, output = locate(folder)
    if root != output.parent:
        print("There is no book in this folder, so this builds the copy in the package.")
    output.mkdir(exist_ok=True)
    with FileLock(output / ".lock"):
        if pdf:
            sources = _in_new_process("stages:before_typesetting", folder)
            print("Typesetting the PDF")
            _in_new_process("pdf.compiling:write_pdf", output)
        from .checking import shorten_paths
        from .stages import after_typesetting, write_site

        if pdf:
            after_typesetting(output, sources)
        else:
            write_site(folder, first)
    written = [output / "html" / "index.html", *[output / "book.pdf"] * pdf]
    names = shorten_paths(" and ".join(map(str, written)), folder)
    print(f"Built {names} in {time.perf_counter() - started:.1f} s.")


def _in_new_process(function: str, path: Path) -> Any:
    """Call a function of this package, and get back all the memory that it used."""
    with ProcessPoolExecutor(1, get_context("spawn"), set_up_process) as pool:
        try:
            return pool.submit(_call, f"{__package__}.{function}", path).result()
        except BrokenProcessPool:
            raise BuildError(
                "Python stopped during the build, perhaps for lack of memory."
            ) from None


def _call(function: str, path: Path) -> Any:
    return resolve_name(function)(path)
