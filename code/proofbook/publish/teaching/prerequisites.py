"""What each reading rests on, and what a list of readings leaves out."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ..catalogue import Catalogue, Entry
from ..catalogue.modules import Name
from ..catalogue.outlines import Passage, references


def covers(readings: Iterable[Entry], entry: Entry) -> bool:
    """Whether the readings hold an entry, or its whole chapter."""
    return any(r == entry or (r.role == "chapter" and r.stem == entry.stem) for r in readings)


class Prerequisites:
    """A reading *needs* the results that its proofs use. Its text *recalls* earlier chapters."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.entries = catalogue, catalogue.entries
        self.place = {entry: place for place, entry in enumerate(self.entries.values())}

    def _passage(self, entry: Entry) -> Passage:
        return self.catalogue.outlines[entry.stem].passages[entry.id]

    def _printed_by(self, entry: Entry) -> list[Name]:
        return [self.catalogue.qualified(name, entry) for name in self._passage(entry).steps]

    @cached_property
    def _owners(self) -> dict[Name, Entry]:
        """The result that states each checked part, or else the first whose proof prints it."""
        results = [entry for entry in reversed(self.entries.values()) if entry.role == "result"]
        owners = {name: entry for entry in results for name in self._printed_by(entry)}
        for entry in results:
            name, _ = self.catalogue.qualified(self._passage(entry).name, entry)
            module = self.catalogue.modules[name]
            owners |= dict.fromkeys(module.names_in(module.results[entry.id].parts), entry)
        return owners

    def _results_in(self, chapter: Entry) -> list[Entry]:
        return [e for e in self.entries.values() if e.stem == chapter.stem and e.role == "result"]

    def _earlier(self, entries: Iterable[Entry], than: Entry) -> set[Entry]:
        return {entry for entry in entries if self.place[entry] < self.place[than]}

    def _named(self, paragraphs: list[str]) -> list[Entry]:
        return [self.entries[id] for id in references(paragraphs) if id in self.entries]

    def needs(self, entry: Entry) -> set[Entry]:
        """The results that a proof or a solution uses directly. For a chapter, those outside it."""
        if entry.role == "chapter":
            used = (each for result in self._results_in(entry) for each in self.needs(result))
            return {each for each in used if each.stem != entry.stem}
        cited = self._named(self._passage(entry).argument)
        found = {each for each in cited if each.role == "result"}
        pending = self._printed_by(entry)
        for name in pending:
            owner = self._owners.get(name, entry)
            if owner != entry:
                found.add(owner)
            if owner == entry or (entry.role == "result" and name in self._printed_by(entry)):
                pending += {*self.catalogue.modules.mentioned_by(name)} - {*pending}
        return found - {entry} if entry.role == "result" else self._earlier(found, entry)

    def recalls(self, entry: Entry) -> set[Entry]:
        """The earlier chapters that the text leading up to an entry's end refers to.

        A result also takes its chapter's earlier theorems as read, and an exercise its chapter.
        """
        chapter = self.catalogue.chapter_of(entry)
        if entry.role == "exercise":
            return {chapter}
        text = self.catalogue.outlines[entry.stem]
        end = self._passage(entry).end if entry.role == "result" else None
        chapters = map(self.catalogue.chapter_of, self._named(text.paragraphs[:end]))
        theorems = (each for each in self._results_in(chapter) if each.kind == "Theorem")
        return self._earlier(chapters, chapter) | self._earlier(theorems, entry)

    def missing_results(self, readings: Sequence[Entry]) -> list[Entry]:
        """The results that the readings need, at any remove, and do not hold."""
        reached = list(readings)
        for entry in reached:
            reached += self.needs(entry) - {*reached}
        return sorted((e for e in reached if not covers(readings, e)), key=self.place.__getitem__)

    def missing_background(self, readings: Sequence[Entry]) -> list[Entry]:
        """What the readings recall and do not hold, apart from the results that they need."""
        recalled = {each for entry in readings for each in self.recalls(entry)}
        held = [*readings, *self.missing_results(readings)]
        missing = (e for e in recalled if not covers([*held, *recalled - {e}], e))
        return sorted(missing, key=self.place.__getitem__)

    def unread(self, readings: Sequence[Entry]) -> list[tuple[Entry, Entry]]:
        """Each reading with each result that it needs, and that no earlier one holds."""
        return [
            (entry, needed)
            for count, entry in enumerate(readings, 1)
            for needed in sorted(self.needs(entry), key=self.place.__getitem__)
            if not covers(readings[:count], needed)
        ]
