"""What must hold of each page's ids, and of the book as a whole."""

from collections.abc import Iterable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from .contents import stem
from .elements import Block
from .records import Book, Entry, pages

logger = logging.getLogger(__name__)


class ClaimIds(SphinxTransform):
    """Gives the boxes their permanent ids. A heading that would have the same one gives way."""

    default_priority = 205

    def apply(self, **_: Any) -> None:
        taken = self.document.ids
        for node in self.document.findall(Block):
            for id in node["ids"]:
                other = taken.get(id)
                if isinstance(other, nodes.section):
                    other["ids"][other["ids"].index(id)] = moved = f"section-{id}"
                    taken[moved] = other
                    names = self.document.nameids
                    names.update({name: moved for name, old in names.items() if old == id})
                elif other is not None and not isinstance(other, Block):
                    logger.error(f"The id {id} is also a label on this page.", location=node)
                elif other is not None and "proof" in node["classes"]:
                    logger.error("This result already has a proof.", location=node)
                taken[id] = node


def _report(entry: Entry, message: str) -> None:
    logger.error(message, location=(entry.page, entry.line))


def _require_unique(named: Iterable[tuple[str, Entry]], message: str) -> None:
    first: dict[str, Entry] = {}
    for name, entry in named:
        other = first.setdefault(name, entry)
        if other is not entry:
            _report(entry, f"{message.format(name)} at {other.page}.md:{other.line}.")


def _check_book(_: Sphinx, env: BuildEnvironment) -> None:
    book = Book(env)
    chapters = [Entry(page=page, id=f"chapter-{stem(page)}", line=1) for page in book.chapters]
    permanent = (*chapters, *book.results, *book.exercises)
    _require_unique(((entry.id, entry) for entry in permanent), "The id {} is already used")
    tables = ((entry.key, entry) for entry in book.counterexamples)
    _require_unique(tables, "This counterexample is already printed")
    for result in (result for result in book.results if not pages(env)[result.page].broken):
        if not result.proved:
            _report(result, f"{result.id} has no {{proof}}.")
        if not book.simulations(result):
            _report(result, f"{result.id} has no simulation: no cell shows a confirm(...) of it.")


def setup(app: Sphinx) -> None:
    """Check on every build, whichever pages were read."""
    app.add_transform(ClaimIds)
    app.connect("env-updated", _check_book)
