"""The printed book. As a Sphinx extension it checks formulas and records the order of the pages."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from .checks import check_formulas
from .outline import write_outline
from .press import write_pdf

__all__ = ["setup", "write_pdf"]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Refuse what cannot be printed in every build, so that an author hears of it early."""
    app.connect("doctree-resolved", check_formulas, priority=100)
    app.connect("build-finished", write_outline)
    return {"parallel_read_safe": True}
