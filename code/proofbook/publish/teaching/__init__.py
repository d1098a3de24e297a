"""Reading lists and schedules. `proofbook syllabus` uses this package without Sphinx."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    """Register the {schedule} directive."""
    from . import schedules

    schedules.setup(app)
