"""One variant of a question, of each kind. Only `text` and what is stated reach the students."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ..display import Block
from ..judge.numbers import form_of
from ..refute import Table
from ..results.numbered import Part
from ..syntax.terms import Claim, Comparison


@dataclass(frozen=True, eq=False)
class Task:
    """`text` and `solution` are Markdown."""

    kind: ClassVar[str]
    text: str
    solution: str


@dataclass(frozen=True, eq=False)
class Worked(Task):
    """A task whose scheme prints the lines of a checked part."""

    part: Part


@dataclass(frozen=True, eq=False)
class Number(Worked):
    """`answer` is a fraction, or a decimal of so many `places`."""

    kind = "number"
    answer: str
    places: int | None
    unit: str
    given: Mapping[Any, Any]

    @property
    def form(self) -> str:
        """What else the question's words let an answer be written as."""
        return form_of(self.text)


@dataclass(frozen=True, eq=False)
class Formula(Worked):
    """`typed` is the answer as a student would type it, if the part's own LaTeX will not do."""

    kind = "formula"
    typed: str


@dataclass(frozen=True, eq=False)
class Proof(Worked):
    """`typed` is as for a formula."""

    kind = "proof"
    typed: str


@dataclass(frozen=True, eq=False)
class Option:
    """A claim, the Markdown that offers it, and what settles it."""

    text: str
    claim: Comparison
    holds: bool
    evidence: list[Block]
    worded: bool = False  # the claim itself is not shown


@dataclass(frozen=True, eq=False)
class Choice(Task):
    """Option number `answer` is to be picked. `hypotheses` and `table` are printed with them."""

    kind = "choice"
    options: list[Option]
    hypotheses: tuple[Claim, ...]
    table: Table | None
    answer: int
