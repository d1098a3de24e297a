"""The book's results as a proof exercise sees them: which it may cite, and which it may not."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import PurePath
from types import ModuleType

from ..kernel.theorems import Theorem
from ..results.general import nickname
from ..results.numbered import Part, Result, resting_on
from ..syntax.definitions import unfold
from ..syntax.terms import FLIPPED, Comparison

_NUMBER = re.compile(r"(?i)(?:\b(ex)|\b(?:th|prop|lem|cor|res))[a-z]*\.? ?(\d+\.\d+)|^(\d+\.\d+)")
_ITSELF = re.compile(
    r"(?i)(?:^|\b(?:by|from|using) )(?:this|the) "
    r"(?:exercise|solution|goal|claim|result itself)\b(?! ?\d)"
    r"|\b(?:by|from|using|since|because) [a-z ]*"
    r"(?:\bwe (?:want|need|have|are asked|are trying) to (?:prove|show)|\bto be (?:proved|shown))"
)
_FOUNDATIONS = 2
_FILLER = {"a", "an", "the", "of", "law", "inequality", "theorem", "lemma", "formula", "s"}


@dataclass(frozen=True)
class Reference:
    """A numbered result or exercise. `steps` are the parts that it prints, as `module.name`."""

    id: str
    label: str  # as in "Theorem 2.2"
    title: str
    module: str
    steps: tuple[str, ...] = ()

    def theorems(self) -> list[Theorem]:
        """What it states or proves in general. This checks its module, which takes a moment."""
        places = (name.rpartition(".") for name in self.steps)
        parts = [getattr(import_module(module), name) for module, _, name in places]
        for value in vars(import_module(self.module)).values():
            parts += value.parts if isinstance(value, Result) and value.id == self.id else ()
        return [part for part in parts if isinstance(part, Theorem)]


def same_claim(first: Comparison, second: Comparison) -> bool:
    """Whether two claims are one, once definitions are written out and sides exchanged."""

    def forms(claim: Comparison) -> set[tuple[int, str, int]]:
        left, right = id(unfold(claim.left)), id(unfold(claim.right))
        return {(left, claim.relation, right), (right, FLIPPED[claim.relation], left)}

    return forms(first) == forms(second)


def _keywords(text: str) -> set[str]:
    plain = re.sub(r"\$.*?\$", " ", text).lower().replace("schwartz", "schwarz")
    return {word.removesuffix("s") for word in set(re.findall(r"[^\W\d_]+", plain)) - _FILLER}


def names(reason: str, title: str) -> bool:
    """Whether a reason has each word of a title that matters."""
    return bool(wanted := _keywords(title)) and wanted <= _keywords(reason)


class Shelf:
    """Lemmas from the exercise's chapter, and from those that it builds on, need not be named.

    Any other earlier result must be, since its module is checked only then.
    """

    def __init__(
        self, module: ModuleType, goal: Part, id: str, references: tuple[Reference, ...]
    ) -> None:
        self.module, self.goal = module, goal
        at = next((at for at, each in enumerate(references) if each.id == id), len(references))
        self.earlier, self.itself = references[:at], references[at : at + 1]
        self.later = references[at + 1 :]

    @cached_property
    def solution(self) -> list[Theorem]:
        """The theorems that the book's solution proves, which the student must therefore prove."""
        printed = [theorem for each in self.itself for theorem in each.theorems()]
        return [each for each in resting_on(self.goal) if each is self.goal or each in printed]

    def _lemmas(self, references: list[Reference]) -> dict[Theorem, str]:
        goal = self.goal.claim
        return {
            theorem: reference.label
            for reference in references[::-1]
            for theorem in reference.theorems()
            if isinstance(goal, Comparison)
            if not any(same_claim(each.claim, goal) for each in resting_on(theorem))
        }

    @cached_property
    def _near(self) -> list[Reference]:
        values = list(vars(self.module).values())
        used = [lemma for each in values if isinstance(each, Theorem) for lemma in resting_on(each)]
        stems = {PurePath(each.place.file).stem for each in used}
        return [each for each in self.earlier if each.module.rpartition(".")[2] in stems]

    @cached_property
    def at_hand(self) -> dict[Theorem, str]:
        """The lemmas that need not be named, each with what to call it."""
        cited = (each for each in resting_on(self.goal) if each not in self.solution)
        called = {each: nickname(each) or "an earlier result" for each in cited}
        return called | self._lemmas(self._near)

    @cached_property
    def foundations(self) -> dict[Theorem, str]:
        """The lemmas of the book's first modules, which may be described and not named."""
        first = list(dict.fromkeys(each.module for each in self.earlier))[:_FOUNDATIONS]
        return self._lemmas([each for each in self.earlier if each.module in first])

    def _numbered(self, reason: str, among: tuple[Reference, ...]) -> list[Reference]:
        numbers = {(bool(ex), number or bare) for ex, number, bare in _NUMBER.findall(reason)}
        return [e for e in among if (e.label.startswith("Exercise"), e.label.split()[1]) in numbers]

    def numbered(self, reason: str) -> dict[Theorem, str]:
        """The earlier lemmas that a reason cites by number."""
        return self._lemmas(self._numbered(reason, self.earlier))

    def named(self, reason: str, anywhere: bool = True) -> dict[Theorem, str]:
        """The earlier lemmas that a reason cites, by number, title or nickname.

        Unless `anywhere`, no module is checked for the sake of a title.
        """
        among = self.earlier if anywhere else self._near
        titled = [each for each in among if names(reason, each.title)]
        called = {k: v for k, v in self.at_hand.items() if names(reason, nickname(k))}
        return called | self._lemmas(titled) | self.numbered(reason)

    def barred(self, reason: str) -> str:
        """Why a reason may not be given, if it may not."""
        if _ITSELF.search(reason) or self._numbered(reason, self.itself):
            return "That cites what you are asked to prove."
        titled = [e for e in self.later if _keywords(e.title) == _keywords(reason) != set()]
        distinct = [e for e in titled if len(_keywords(e.title)) > 1 and not self.named(reason)]
        for each in [*self._numbered(reason, self.later), *distinct]:
            return f"{each.label} comes later in the book, so it cannot be used here."
        return ""
