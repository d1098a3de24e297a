"""Citations of the book and its parts. `proofbook cite` uses this package without Sphinx."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    """Give the site its citation tags and its Cite controls."""
    from . import pages

    pages.setup(app)
