"""A class list, and the variants that each student gets."""

import csv
import io
import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..downloads import program
from ..errors import BuildError
from ..keys import digest
from .loading import Paper

WEB = Path(__file__).parent / "web"
MAX_BYTES, MAX_ID = 5_000_000, 100
# Headings, in small letters and without spaces. The first that a list has is used.
IDS = (
    *("studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "id"),
    *("username", "email", "emailaddress"),
)
NAMES = (
    *(["firstname", "lastname"], ["firstname", "surname"], ["givenname", "familyname"]),
    *(["forename", "surname"], ["forenames", "surname"]),
    *(["name"], ["fullname"], ["studentname"], ["student"]),
)
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f]")
Record = tuple[int, dict[str, str]]


class Student(NamedTuple):
    """`key` is the id however it is typed, and `variants` has one number for each question."""

    id: str
    name: str
    key: str
    variants: list[int]


def identified(paper: Paper, people: Sequence[tuple[str, str]]) -> list[Student]:
    """The student of each id and name. The page's own script draws the variants."""
    counts = {question.id: len(question.variants) for question in paper.sheet.questions}
    asked = json.dumps([paper.name, counts, [id for id, _ in people]]).encode()
    command = [program("node"), str(WEB.with_name("draw.mjs"))]
    drawn = json.loads(subprocess.run(command, input=asked, capture_output=True, check=True).stdout)
    return [Student(*person, *own) for person, own in zip(people, drawn, strict=True)]


def file_stem(id: str) -> str:
    """A name that is safe on any disk, and that no other student's id gives."""
    safe = re.sub(r"[^\w@.-]|^\.", "_", id, flags=re.ASCII)[:60]
    return safe if safe == id else f"{safe}-{digest(ascii(id))[:6]}"


def _text(file: Path) -> str:
    if file.stat().st_size > MAX_BYTES:
        raise BuildError(f"{file} is over {MAX_BYTES // 10**6} MB, too large for a class list.")
    content = file.read_bytes()
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise BuildError(f"{file} is not UTF-8 text. Save it as “CSV UTF-8”.") from None


def _headings(row: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()) for cell in row]


def _under(file: Path, headings: list[str], rows: Any) -> Iterator[Record]:
    for row in rows:
        cells = [" ".join(_CONTROLS.sub(" ", cell).split()) for cell in row]
        if any(cells[len(headings) :]):
            raise BuildError(f"{file}:{rows.line_num}: this row has more cells than the heading.")
        # A row without a letter or a digit is blank, a rule or a fence.
        if any(_headings(row)) and _headings(row) != headings:
            yield rows.line_num, dict(zip(headings, cells, strict=False))


def _records(file: Path) -> list[Record]:
    """The rows under the heading, which may follow a title, each with its line."""
    text = _text(file)
    for wanted in (IDS, ("name", "fullname", "studentname", "student")):
        for delimiter in ",;\t|":
            lines = io.StringIO(text, newline=None)
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            for row in rows:
                headings = _headings(row)
                if not set(wanted).isdisjoint(headings):
                    return list(_under(file, headings, rows))
    raise BuildError(f"{file} has no column headed id, student id, username, email or name.")


def class_list(paper: Paper, file: Path) -> list[Student]:
    """The students of a CSV file. One with no column of ids is known by name."""
    try:
        records = _records(file)
    except csv.Error as error:
        raise BuildError(f"{file} is not a CSV file: {error}.") from None
    if not records:
        raise BuildError(f"{file} lists no students.")
    headings = {heading for _, record in records for heading in record}
    naming = next((each for each in NAMES if headings >= set(each)), [])
    known = [each for each in IDS if each in headings]
    column = next((each for each in known if any(r.get(each) for _, r in records)), None)
    people = []
    for line, record in records:
        name = " ".join(filter(None, map(record.get, naming)))
        id = record.get(column, "") if column else name
        if not id or len(id) > MAX_ID:
            raise BuildError(f"{file}:{line}: this row needs an id of 1 to {MAX_ID} characters.")
        if re.fullmatch(r"(?i)\d[.,]\d+e\+?\d+|\d+[.,]0+|\d{1,3}([, ']\d{3})+|=.*", id):
            raise BuildError(f"{file}:{line}: the id {id} has been reformatted. Save it as text.")
        people.append((id, name * bool(column)))
    students, lines = identified(paper, people), dict[str, int]()
    for (line, _), student in zip(records, students, strict=True):
        if lines.setdefault(student.key, line) != line:
            raise BuildError(f"{file}:{line}: {student.id} is also on line {lines[student.key]}.")
    return students
