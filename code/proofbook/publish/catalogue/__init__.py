"""The book's chapters, results and exercises, read from its sources without running any of them.

So `cite`, `syllabus` and `sheet` answer at once, before any build, and have no cache that could go
stale. A partial build also learns here of the chapters that it leaves out. The document tree cannot
serve them, since a chapter has one only once its proofs are checked and its cells have run.

A `result(...)` must therefore stand at the top level of its module, with its id, title and kind as
plain strings. The build takes its numbers from here.
"""

from .entries import Catalogue, Entry
from .publication import Publication

__all__ = ["Catalogue", "Entry", "Publication"]
