"""Check the proofs and run the cells, so that no cache can let a false one through.

This module imports nothing heavy, since every worker and kernel imports it.

Keys come from contents, never from times. Code that uses `importlib`, `exec` or an IPython magic
counts as using every proof. Each chapter runs in a new process, in its own folder, and outputs that
were saved in a notebook are never shown.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    """Guard a Sphinx build, whichever command started it."""
    from .guard import Guard

    app.setup_extension("myst_nb")
    app.setup_extension("proofbook.publish.markup.updates")
    app.add_config_value("proofbook_kernels", True, "", bool)
    app.add_config_value("proofbook_house_rules", [], "env")
    Guard(app).connect()
    return {"parallel_read_safe": False}
