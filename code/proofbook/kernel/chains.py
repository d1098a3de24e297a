"""A proof as it is written: one line, one relation, one reason. Nothing here is checked yet."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .notation import several
from .rules import Definition, Nonnegative, Rule, Vanishes
from .terms import Claim, Comparison, Relation, Term, TermLike, as_term

if TYPE_CHECKING:
    from .theorems import Instance, Theorem

Reason: TypeAlias = "Rule | Claim | Theorem | Instance | Definition | Nonnegative | Vanishes"
Reasons: TypeAlias = "Reason | Sequence[Reason]"


class Place(NamedTuple):
    """Where something was written."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def caller(depth: int = 1) -> Place:
    """The line that called the function that calls this, or one that many calls further out."""
    frame = inspect.currentframe()
    for _ in range(depth + 1):
        frame = frame and frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno) if frame else Place("<input>", 0)


@dataclass(frozen=True, eq=False)
class Step:
    """One line: how it compares with the line before, why, and any remark for the reader."""

    claim: Comparison
    reasons: tuple[Reason, ...]
    note: str
    place: Place


@dataclass(frozen=True, eq=False)
class Chain:
    """A first term and the steps from it. Each method adds a step, citing the reasons in `by`."""

    start: Term
    steps: tuple[Step, ...] = ()

    @property
    def end(self) -> Term:
        """The last line."""
        return self.steps[-1].claim.right if self.steps else self.start

    def _then(self, relation: Relation, term: TermLike, by: Reasons, note: str) -> Chain:
        step = Step(Comparison(self.end, relation, as_term(term)), several(by), note, caller(2))
        return Chain(self.start, (*self.steps, step))

    def eq(self, term: TermLike, by: Reasons = (), note: str = "") -> Chain:
        """... = term."""
        return self._then("=", term, by, note)

    def ne(self, term: TermLike, by: Reasons = (), note: str = "") -> Chain:
        """... ≠ term."""
        return self._then("!=", term, by, note)

    def ge(self, term: TermLike, by: Reasons = (), note: str = "") -> Chain:
        """... ≥ term."""
        return self._then(">=", term, by, note)

    def gt(self, term: TermLike, by: Reasons = (), note: str = "") -> Chain:
        """... > term."""
        return self._then(">", term, by, note)

    def le(self, term: TermLike, by: Reasons = (), note: str = "") -> Chain:
        """... ≤ term."""
        return self._then("<=", term, by, note)

    def lt(self, term: TermLike, by: Reasons = (), note: str = "") -> Chain:
        """... < term."""
        return self._then("<", term, by, note)


def calc(start: TermLike) -> Chain:
    """Begin a proof at one side of its claim."""
    return Chain(as_term(start))


def overall(relations: Sequence[Relation]) -> Relation | None:
    """How a chain's first line compares with its last, or None if its steps do not combine."""
    used = [relation for relation in relations if relation != "="]
    if len(used) < 2:
        return used[0] if used else "="
    if set(used) <= {">", ">="}:
        return ">" if ">" in used else ">="
    if set(used) <= {"<", "<="}:
        return "<" if "<" in used else "<="
    return None
