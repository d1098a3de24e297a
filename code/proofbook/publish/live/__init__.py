"""Cells and proofs that run in the page, and exercises that check themselves.

Other programs rely on these attributes:

- `data-run-state`, on a cell, a source fold or an answer's form, is "running", "done" or "error". A
  stopped run is an error.
- `data-verdict`, on an exercise's box, is "right" or "wrong".
- `data-answer`, on the form that a `{container} questions` gets, is "proved", "refuted", "open" or
  "unread".

Pyodide, CodeMirror and KaTeX come from `package-lock.json`, and the wheels from `wheels.txt`, so
numpy's version in the page is not the build's. They are published at `_static/runtime/HASH/`. Every
build writes `_static/runtime/book.zip`, with the library, `proofs/`, the certificates that spare
the page their search, and a list of results. It lists a key for the library and for each module. A
page's plan has the keys of those that it uses, and if one differs the page asks to be reloaded.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from ...judge import numbers
from ..site import add_assets
from . import plans, runtime


def setup(app: Sphinx) -> ExtensionMetadata:
    """Give each page its plan and scripts, and the site its Python."""
    add_assets(app, plans.WEB, "live", when=plans.MARK)
    add_assets(app, numbers.WEB, "live", when=plans.MARK)
    plans.setup(app)
    runtime.setup(app)
    return {"parallel_read_safe": True}
