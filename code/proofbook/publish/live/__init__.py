"""Cells and proofs that run in the page, and exercises that check themselves."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from ..site import add_assets
from . import plans, runtime


def setup(app: Sphinx) -> ExtensionMetadata:
    """Give each page its plan and scripts, and the site its Python."""
    add_assets(app, Path(__file__).parent / "web", "live", when=plans.MARK)
    plans.setup(app)
    runtime.setup(app)
    return {"parallel_read_safe": True}
