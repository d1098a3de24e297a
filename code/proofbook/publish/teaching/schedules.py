"""A course's meetings, each written as a line: topic | readings | exercises."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..catalogue import Catalogue, Entry
from ..catalogue.entries import page_files
from ..catalogue.files import read_text
from ..catalogue.outlines import Outline, slug
from ..errors import BuildError
from .lists import ListWriter


@dataclass(frozen=True)
class Meeting:
    """A line of a schedule. Its name is such as "Week 3"."""

    name: str
    topic: str
    readings: list[Entry]
    exercises: list[Entry]


def _names(catalogue: Catalogue, cell: str) -> list[str]:
    """What a cell lists. Commas and spaces part names, except within a label such as Lemma 2.1."""
    kinds = "|".join({entry.kind for entry in catalogue.entries.values()})
    return re.findall(rf"(?i)(?:{kinds})\s+\d[\d.]*|[^\s,;]+", cell)


def _meeting(catalogue: Catalogue, name: str, line: str) -> Meeting:
    if line.count("|") != 2:
        raise BuildError(
            f"The schedule's line {line.strip()!r} needs two bars, for topic | readings | "
            "exercises, as in 'Costs | Chapter 5, Theorem 6.1 | 6.1, 6.2' or 'Revision | |'."
        )
    topic, readings, exercises = line.split("|")
    # Results and exercises are numbered apart, so the column says which a bare number is.
    labelled = (re.sub(r"^(?=[\d.]+$)", "Exercise ", each) for each in _names(catalogue, exercises))
    return Meeting(
        name,
        topic.strip(),
        list(map(catalogue.find, _names(catalogue, readings))),
        list(map(catalogue.find, labelled)),
    )


def meetings_of(catalogue: Catalogue, unit: str, lines: Sequence[str]) -> list[Meeting]:
    """The meetings that these lines describe."""
    if not (rows := [line for line in lines if line.strip()]):
        raise BuildError("A schedule needs a line for each meeting: topic | readings | exercises.")
    return [_meeting(catalogue, f"{unit} {number}", row) for number, row in enumerate(rows, 1)]


def assigned(meetings: Sequence[Meeting]) -> list[Entry]:
    """Each reading and exercise, in order."""
    return [entry for each in meetings for entry in (*each.readings, *each.exercises)]


def paragraphs(write: ListWriter, meetings: Sequence[Meeting]) -> Iterator[str]:
    """The schedule as text for a syllabus."""
    yield write.source()
    for meeting in meetings:
        yield write.heading(f"{meeting.name}. {meeting.topic}")
        if entries := assigned([meeting]):
            yield write.readings(entries)


def find_schedule(root: Path, name: str) -> tuple[str, list[str]]:
    """The unit and lines of a file, or of the {schedule} whose heading begins with this name."""
    if Path(name).is_file():
        return "Week", read_text(Path(name)).splitlines()
    known = {
        slug(heading).removeprefix("the-"): schedule
        for page, path in page_files(root).items()
        for heading, schedule in Outline(path, root, page).schedules.items()
    }
    found = [each for each in known if each.startswith(slug(name).removeprefix("the-"))]
    if len(found) != 1:
        choices = "".join(f"\n  {each}" for each in known)
        raise BuildError(f"{name!r} should name a file, or one of the book's schedules:{choices}")
    return known[found[0]]
