"""The stages of a build, other than Typst's. Sphinx gets Jupyter Book's own configuration."""

import gc
import sys
from pathlib import Path
from typing import Any

from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError, SphinxError
from sphinx.util.console import color_terminal, nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils
from yaml import YAMLError

from .book import locate
from .catalogue.files import read_settings
from .checking import shorten_paths
from .errors import BuildError
from .mathematics.katex import keep_in
from .pdf.manuscript import write_manuscript
from .site import offer_downloads
from .slides import print_decks
from .teaching.page_numbers import record_printing, sources_key


def write_site(folder: Path, first: str = "") -> None:
    """Check the book, run its cells in parallel, and write its site, or only the `first` page."""
    try:
        _run_sphinx(*locate(folder), first)
    except (BuildError, SphinxError) as error:
        said = str(_cause(error)).replace("[etoc]", "_toc.yml:")
        raise BuildError(shorten_paths(said, folder)) from None


def before_typesetting(folder: Path) -> str:
    """Write the site and the manuscript. Gives the key of the sources that they were made from."""
    root, output = locate(folder)
    sources = sources_key(root)
    write_site(folder)
    try:
        write_manuscript(output)
    finally:
        offer_downloads(output / "html")
    return sources


def after_typesetting(output: Path, sources: str) -> None:
    """Put the PDF on the site, and print the slides."""
    record_printing(output, sources)
    offer_downloads(output / "html")
    keep_in(output / ".doctrees")
    print_decks(output)


def _cause(error: Exception) -> Exception:
    """Sphinx wraps what an event handler raises. A bug of ours keeps its traceback."""
    if isinstance(error, ExtensionError) and error.orig_exc:
        if not isinstance(error.orig_exc, BuildError | SphinxError | OSError | YAMLError):
            raise error
        return error.orig_exc
    return error


def _configuration(root: Path) -> Any:
    """What `jupyter-book build` would pass to Sphinx, except that no kernel is to start."""
    ours = {
        "external_toc_path": (root / "_toc.yml").as_posix(),
        "latex_individualpages": False,
        "proofbook_kernels": False,
    }
    for name in ("_config.yml", "_toc.yml"):  # their own readers would not say which is at fault
        if (root / name).exists():
            read_settings(root / name)
    return get_final_config(user_yaml=root / "_config.yml", cli_config=ours, sourcedir=root)[0]


def _run_sphinx(root: Path, output: Path, first: str) -> None:
    if not color_terminal():
        nocolor()
    gc.freeze()  # sphinx-external-toc searches all the objects that are not frozen
    with patch_docutils(), docutils_namespace():
        app = Sphinx(
            srcdir=root,
            confdir=None,
            outdir=output / "html",
            doctreedir=output / ".doctrees",
            buildername="html",
            confoverrides=_configuration(root) | {"proofbook_first": first},
            status=None,
            warning=sys.stderr,
        )
        app.connect("source-read", lambda _, name, text: print(f"Reading {name}"))
        app.connect("write-started", lambda *_: print("Writing the pages"))
        try:
            app.build()
        except KeyboardInterrupt as interrupt:  # Sphinx announces every other ending
            app.emit("build-finished", interrupt)
            raise
    if app.statuscode:
        raise BuildError("The build failed: each warning above counts as an error.")
