"""{schedule}: a course's meetings as a table, and as text to paste into a syllabus."""

from collections.abc import Sequence

from docutils import nodes
from sphinx.application import Sphinx

from ..errors import BuildError
from ..markup.deferred import deferred
from ..markup.records import Book
from ..tree.elements import block, fold, inline, joined, link, row, table
from ..tree.kinds import Block, Inline
from .lists import SYNTAXES, ListWriter
from .prerequisites import Prerequisites
from .schedules import Meeting, assigned, meetings_of, paragraphs


def _table(meetings: Sequence[Meeting], unit: str) -> Block:
    rows = (
        row(
            str(number),
            meeting.topic,
            joined((link(e.role, e.target) for e in meeting.readings), ", ") or "–",
            joined((link(e.role, e.target, e.number) for e in meeting.exercises), ", ") or "–",
        )
        for number, meeting in enumerate(meetings, 1)
    )
    return table([unit.lower(), "topic", "reading", "exercises"], block("tbody", *rows))


def _listing(text: str) -> Block:
    """An id between two nulls becomes a slot, where `offer_downloads` puts its page of the PDF."""
    pieces = (
        inline("span", data_page=piece) if is_id % 2 else nodes.Text(piece)
        for is_id, piece in enumerate(text.split("\0"))
    )
    return block("div.highlight", Inline.of(*pieces, selector="pre"))


def schedule(book: Book, unit: str, lines: list[str]) -> Block:
    """`unit` names a meeting, as in "Week"."""
    catalogue, publication = book.catalogue, book.env.config.proofbook_publication
    meetings = meetings_of(catalogue, unit, lines)
    if unread := Prerequisites(catalogue).unread(assigned(meetings)):
        said = "This schedule sets {0.id} without first setting {1.id}, which it uses."
        raise BuildError(" ".join(said.format(*pair) for pair in unread))
    made = block("div.schedule", _table(meetings, unit))
    slots = {id: f"\0{id}\0" for id in catalogue.entries}
    for name in ("Markdown", "LaTeX"):
        write = ListWriter(SYNTAXES[name.lower()], publication, slots)
        listing = _listing("\n\n".join(paragraphs(write, meetings)))
        made += fold("to-paste.web-only", f"As {name}, to paste", listing)
    return made


def setup(app: Sphinx) -> None:
    """Register the directive."""
    app.add_directive("schedule", deferred(schedule, most=1, lines=True))
