"""What each page contributes to the book. Plain data, kept between builds.

Whatever spans pages is worked out from these, so that no other chapter's proofs need be loaded.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sphinx.environment import BuildEnvironment

from ..catalogue import Catalogue
from ..tree.elements import MARKS, Support
from .figure_numbers import Figure


@dataclass(kw_only=True)
class Anchor:
    """Something on a page that can be linked to."""

    page: str
    id: str
    line: int = field(repr=False)  # moves with every edit, and no other page depends on it


@dataclass(kw_only=True)
class Numbered(Anchor):
    """A box with a number: a result, an exercise or a counterexample."""

    kind: str
    number: str
    title: str

    @property
    def label(self) -> str:
        """As in "Theorem 2.2"."""
        return f"{self.kind} {self.number}"


@dataclass(kw_only=True)
class ResultEntry(Numbered):
    """A result, with the keys by which simulations and counterexamples name it."""

    simulation_keys: list[str]
    counterexample_keys: list[str]
    builds_on: list[str]  # ids of results that it follows on from, though no step cites them
    kinds: list[str]  # general or special, for each part
    proved: bool = False
    mentions: list[str] = field(default_factory=list)  # ids of the results that its proof names


@dataclass(kw_only=True)
class CounterexampleEntry(Numbered):
    """A counterexample, with all that the gallery needs to print it again."""

    key: str
    blocks: list[dict[str, Any]]


@dataclass(kw_only=True)
class StepsEntry(Anchor):
    """The lines of one checked part, or one step in prose."""

    kind: str
    count: int
    owner: str  # the id of the result or exercise that shows it, if any
    key: str = ""
    is_part: bool = False  # whether its owner states it, as opposed to using it
    tag: str = ""  # "(a)" for a part, "(i)" for a helper
    lemmas: list[str] = field(default_factory=list)  # keys of the theorems that it cites
    mentions: list[str] = field(default_factory=list)  # ids of the results that its prose cites


@dataclass(kw_only=True)
class TermEntry(Anchor):
    """The place where a term is defined or mentioned."""

    term: str
    section: str = ""


@dataclass
class Page:
    """One page's entries, in reading order."""

    results: list[ResultEntry] = field(default_factory=list)
    exercises: list[Numbered] = field(default_factory=list)
    counterexamples: list[CounterexampleEntry] = field(default_factory=list)
    steps: list[StepsEntry] = field(default_factory=list)
    terms: list[TermEntry] = field(default_factory=list)
    mentions: list[TermEntry] = field(default_factory=list)  # {index} entries, and cited authors
    simulations: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list, repr=False)  # others need only the numbers
    broken: bool = False  # a directive failed, so the entries are incomplete


def pages(env: BuildEnvironment) -> dict[str, Page]:
    """Each page's record, by document name."""
    stored: dict[str, Page] = vars(env).setdefault("proofbook_pages", {})
    return stored


def this_page(env: BuildEnvironment) -> Page:
    """The record of the page that is being read."""
    return pages(env).setdefault(env.docname, Page())


class Book:
    """All the pages together: the chapters in order, and then the rest."""

    def __init__(self, env: BuildEnvironment) -> None:
        self.env = env
        self.chapters: dict[str, int] = env.config.proofbook_chapters
        last = len(self.chapters) + 1
        order = sorted(pages(env), key=lambda name: (self.chapters.get(name, last), name))
        self.pages = [pages(env)[name] for name in order]
        self.results = [entry for page in self.pages for entry in page.results]
        self.exercises = [entry for page in self.pages for entry in page.exercises]
        self.counterexamples = [entry for page in self.pages for entry in page.counterexamples]
        self.steps = [entry for page in self.pages for entry in page.steps]
        self.terms = [entry for page in self.pages for entry in page.terms]
        self.mentions = [entry for page in self.pages for entry in page.mentions]
        self.broken = any(page.broken for page in self.pages)

    @cached_property
    def catalogue(self) -> Catalogue:
        """The whole book's entries, even if this build leaves some chapters out."""
        return Catalogue(self.env.srcdir)

    @cached_property
    def by_id(self) -> dict[str, Numbered]:
        """The results and exercises, which share one set of permanent ids."""
        return {entry.id: entry for entry in (*self.exercises, *self.results)}

    def lines_of(self, key: str, near: str = "") -> StepsEntry | None:
        """Where a theorem's lines are: in the proof `near`, or where the book states it."""

        def remoteness(entry: StepsEntry) -> tuple[bool, ...]:
            in_result = isinstance(self.by_id.get(entry.owner), ResultEntry)
            return not (near and entry.owner == near), not in_result, not entry.is_part

        return min((e for e in self.steps if e.key == key), key=remoteness, default=None)

    def step_counts(self, *owners: str) -> dict[str, int]:
        """How many steps of each kind these results or exercises show."""
        counts = dict.fromkeys(MARKS, 0)
        for entry in self.steps:
            counts[entry.kind] += entry.count if entry.owner in owners else 0
        return counts

    def supports(self, result: ResultEntry) -> list[Support]:
        """The kinds of step, strongest first, that it or any result cited in words rests on."""
        owners = [result.id]
        for owner in owners:
            cited = {id for entry in self.steps if entry.owner == owner for id in entry.mentions}
            owners += cited - {*owners}
        counts = self.step_counts(*owners)
        found = [mark for kind, mark in MARKS.items() if counts[kind] or kind in result.kinds]
        return found or [MARKS["prose"]]

    def standing(self, result: ResultEntry) -> str:
        """The weakest support of anything that it asserts."""
        return self.supports(result)[-1].standing

    def simulations(self, result: ResultEntry) -> int:
        """How many comparisons on the pages confirm one of the result's parts."""
        return sum(key in result.simulation_keys for p in self.pages for key in p.simulations)

    def counterexamples_to(self, result: ResultEntry) -> list[CounterexampleEntry]:
        """Those of the result's counterexamples that the book prints."""
        return [e for e in self.counterexamples if e.key in result.counterexample_keys]

    def uses(self, result: ResultEntry) -> list[ResultEntry]:
        """The results that its proof cites, directly or through lines that belong to no result."""
        pending = [entry for entry in self.steps if entry.owner == result.id]
        used = set(result.mentions)
        for entry in pending:
            used.update(entry.mentions)
            for lemma in filter(None, (self.lines_of(key, result.id) for key in entry.lemmas)):
                if isinstance(self.by_id.get(lemma.owner), ResultEntry):
                    used.add(lemma.owner)
                elif lemma not in pending:
                    pending.append(lemma)
        return [other for other in self.results if other.id in used and other is not result]
