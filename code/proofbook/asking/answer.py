"""What `ask` answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..deciding import Verdict
from ..display import Grid, Words
from ..syntax.terms import Claim, Term
from .plain import in_unicode


@dataclass(frozen=True, eq=False, repr=False)
class Answer(Verdict):
    """A verdict on a typed question. `lines` has one for each claim or relation in it."""

    said: tuple[Words | Grid, ...] = ()
    provided: tuple[Claim, ...] = ()  # what it takes for the terms to exist
    value: Term | None = None  # if a value was asked for, and the hypotheses fix it
    lines: tuple["Answer", ...] = ()

    def blocks(self) -> list[Words | Grid]:
        return list(map(in_unicode, self.said))

    def record(self) -> dict[str, Any]:
        return {"status": self.status, "lines": [line.status for line in self.lines]}


def worst_of(answers: Sequence[Answer]) -> Answer:
    """The first that is refuted, or else the first that is open, or else the first."""
    return min(answers, key=lambda answer: ("refuted", "open", "proved").index(answer.status))


def all_provided(answers: Sequence[Answer]) -> tuple[Claim, ...]:
    """What it takes for the terms of all of them to exist."""
    return tuple(dict.fromkeys(x for each in answers for x in each.provided))
