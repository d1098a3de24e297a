"""`proofbook syllabus`: a reading list or a schedule, and the prerequisites that it leaves out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..book import locate
from ..catalogue import Catalogue, Entry, Publication
from ..errors import BuildError
from .lists import SYNTAXES, ListWriter
from .page_numbers import is_printed, page_notes
from .prerequisites import Prerequisites, covers
from .schedules import assigned, find_schedule, meetings_of, paragraphs


def _found(catalogue: Catalogue, names: Sequence[str]) -> list[Entry]:
    """Each entry once, in the order given. One error reports every unknown name."""
    entries, unknown = [], []
    for name in dict.fromkeys(names):
        try:
            entries.append(catalogue.find(name))
        except BuildError as error:
            unknown.append(str(error))
    if unknown:
        raise BuildError("\n".join(unknown))
    return list(dict.fromkeys(entries))


def _gaps(write: ListWriter, readings: list[Entry], rests_on: Prerequisites) -> Iterator[str]:
    results, background = rests_on.missing_results(readings), rests_on.missing_background(readings)
    if results or background:
        yield write.heading("Prerequisites not in this list")
    if results:
        yield from ("The proofs use these results:", write.readings(results))
    if background:
        yield from ("The text takes these as background:", write.readings(background))
    if early := [(a, b) for a, b in rests_on.unread(readings) if covers(readings, b)]:
        yield write.heading("Out of order")
        yield write.bullets(f"{a.label} uses {b.label}, which comes later." for a, b in early)


def reading_list(
    folder: Path, names: Sequence[str], format: str, schedule: str | None
) -> tuple[str, list[str]]:
    """The list for the book in this folder, and a note for each thing that it cannot give."""
    if bool(names) == (schedule is not None):
        raise BuildError("Give either the ids of some readings, or --schedule.")
    root, output = locate(folder)
    catalogue, pages = Catalogue(root), page_notes(output) if is_printed(root, output) else {}
    write = ListWriter(SYNTAXES[format], Publication.of(root), pages)
    if schedule is None:
        readings = _found(catalogue, names)
        listed = [write.heading("Reading"), write.source(), write.readings(readings)]
    else:
        meetings = meetings_of(catalogue, *find_schedule(root, schedule))
        readings, listed = assigned(meetings), list(paragraphs(write, meetings))
    notes = {
        "Permalinks are relative until html.baseurl is set in _config.yml.": write.book.address,
        "For PDF pages, run `proofbook build` first.": write.pages,
    }
    text = "\n\n".join([*listed, *_gaps(write, readings, Prerequisites(catalogue))])
    return text, [note for note, given in notes.items() if not given]
