"""Everything that has a permanent id, with its number."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from sphinx_external_toc.api import SiteMap
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

from ..book import docname, page_file, qualified, short_names
from ..errors import BuildError
from .files import read_settings
from .modules import Modules, Name
from .outlines import Outline, Passage

LONGEST_NAME = 200


@dataclass(frozen=True)
class Entry:
    """A chapter, result or exercise. A chapter's id is `chapter-STEM`."""

    id: str
    kind: str
    number: str
    title: str
    stem: str  # the short name of the chapter that it is, or is in

    @property
    def label(self) -> str:
        """As in "Theorem 2.2"."""
        return f"{self.kind} {self.number}"

    @property
    def heading(self) -> str:
        """As in "Theorem 2.2: Optimal model theorem"."""
        return f"{self.label}: {self.title}" if self.title else self.label

    @property
    def permalink(self) -> str:
        """Its address, from the top of the site."""
        return f"r/{self.id}/"

    @property
    def role(self) -> str:
        """The role that links to it: chapter, exercise or result."""
        return self.kind.lower() if self.kind in ("Chapter", "Exercise") else "result"

    @property
    def target(self) -> str:
        """What that role calls it in a chapter's text."""
        return self.stem if self.role == "chapter" else self.id


def _site_map(root: Path) -> SiteMap:
    try:
        return parse_toc_data(read_settings(root / "_toc.yml"))
    except MalformedError as error:
        raise BuildError(f"{root / '_toc.yml'}: {error}") from None


def page_files(root: Path) -> dict[str, Path]:
    """The source of each page in `_toc.yml` that has been written, by document name."""
    return {docname(name): file for name in _site_map(root) if (file := page_file(root, name))}


def chapter_numbers(site_map: SiteMap) -> dict[str, int]:
    """The number of each chapter in `_toc.yml`, by document name. They run on through the parts."""
    chapters = (name for part in site_map.root.subtrees if part.numbered for name in part.files())
    return {docname(name): number for number, name in enumerate(chapters, 1)}


class Catalogue:
    """The entries of the book in a folder, by id, in reading order."""

    def __init__(self, root: Path) -> None:
        self.modules = Modules(root)
        self.entries: dict[str, Entry] = {}
        self.outlines: dict[str, Outline] = {}
        chapters, files = chapter_numbers(_site_map(root)), page_files(root)
        names = short_names(chapters)
        for page, number in chapters.items():
            if page in files:  # a partial build allows unwritten chapters
                self._add(number, Outline(files[page], root, names[page]))

    def _add(self, number: int, text: Outline) -> None:
        stem = text.name
        chapter = Entry(f"chapter-{stem}", "Chapter", str(number), text.title, stem)
        self.entries[chapter.id], self.outlines[stem] = chapter, text
        for id, passage in text.passages.items():
            kind, title = self._described(chapter, passage)
            self.entries[id] = Entry(id, kind, f"{number}.{passage.ordinal}", title, stem)

    def _described(self, chapter: Entry, passage: Passage) -> tuple[str, str]:
        if passage.directive == "exercise":
            return "Exercise", passage.title
        module, id = self.qualified(passage.name, chapter)
        if id not in self.modules[module].results:
            raise BuildError(
                f"{chapter.label} states {id}, so proofs/{module}.py needs a top-level "
                f'result("{id}", "Its title", ...), with the id, title and kind as plain strings.'
            )
        stated = self.modules[module].results[id]
        return stated.kind, stated.title

    def qualified(self, name: str, entry: Entry) -> Name:
        """The module and the variable that a name stands for in an entry's chapter."""
        return qualified(name, self.outlines[entry.stem].path.stem)

    def chapter_of(self, entry: Entry) -> Entry:
        """The chapter that an entry is, or is in."""
        return self.entries[f"chapter-{entry.stem}"]

    def find(self, name: str) -> Entry:
        """The entry with this id, number or label. A result comes before its chapter's stem."""
        if len(name) > LONGEST_NAME:
            raise BuildError(f"An id has at most {LONGEST_NAME} characters.")
        entries = self.entries.values()
        known = {e.target: e for e in entries if e.role == "chapter"} | self.entries
        numbered = {e.number: e for e in entries if e.role != "exercise"}
        numbered |= {_plain(e.label): e for e in entries}
        wanted = _plain(name)
        if entry := (numbered | known).get(wanted):
            return entry
        names = {_plain(e.title): e for e in entries} | numbered | known
        containing = [each for each in names if len(wanted) > 2 and wanted in each]
        close = [*get_close_matches(wanted, names, 5, 0.75), *containing]
        close[:0] = [each for each in numbered if wanted.endswith(f"-{each}")]  # the wrong kind
        nearest = dict.fromkeys(names[n] for n in close or get_close_matches(wanted, names, 3, 0))
        lines = "".join(f"\n  {each.id}  ({each.heading})" for each in list(nearest)[:5])
        raise BuildError(f"The book has no {name!r}. The nearest are:{lines}")


def _plain(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.strip().lower())
