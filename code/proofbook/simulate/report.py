"""How a confirmation is shown: a line and a picture for each of a few, or else a table."""

from dataclasses import dataclass
from math import floor, log10
from typing import Any

from ..charts.axes import numeral
from ..display import Block, Grid, Shown, Words, words
from ..syntax.errors import expect
from ..syntax.terms import Relation
from .running import Running, picture

MAX_PICTURES = 2
_SIGNS = {"=": "", ">": "> ", "<": "< ", ">=": "≥ ", "<=": "≤ "}


@dataclass(frozen=True)
class Row:
    """One comparison of an estimate with a claim's right side."""

    key: str
    label: Words
    relation: Relation
    theory: float
    estimate: float
    error: float  # of the difference; zero if there is only rounding
    rounding: float
    simulated: bool  # whether the right side comes from draws too, and so is no exact theory
    running: Running

    @property
    def names(self) -> tuple[str, str]:
        """What the two values are called."""
        if self.simulated:
            return "left side", "right side"
        return "estimate" if self.error else "computed", "theory"

    @property
    def place(self) -> int:
        """The power of ten of the error's second digit or, if exact, of the value's fourth."""
        if self.error:
            return floor(log10(self.error)) - 1
        place = floor(log10(max(abs(self.theory), abs(self.estimate)) or 1000)) - 3
        gap = abs(self.theory - self.estimate)
        if gap > self.rounding:  # values that differ must look different
            return min(place, floor(log10(gap)))
        return max(place, floor(log10(gap)) + 1) if gap else place  # the other digits are noise

    def numerals(self) -> tuple[str, str, str]:
        """The estimate, the right side with its relation, and the standard error."""
        found, theory, error = (
            numeral(x, self.place) for x in (self.estimate, self.theory, self.error)
        )
        return found, _SIGNS[self.relation] + theory, error if self.error else "exact"

    def summary(self) -> Words:
        """The three numbers in a sentence."""
        (left, right), (found, theory, error) = self.names, self.numerals()
        if self.simulated:  # "right side ≥ 2" would be a claim about the right side
            theory = numeral(self.theory, self.place)
        told = f"{left} {found}, {right} {theory}"
        if self.error:
            told += f", standard error {'of the gap ' * self.simulated}{error}"
        return words(self.label, f": {told}." if self.label.plain else f"{told.capitalize()}.")


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """Each estimate beside the theory, with its standard error."""

    rows: tuple[Row, ...]

    def blocks(self) -> list[Block]:
        if len(self.rows) > MAX_PICTURES or not any(row.error for row in self.rows):
            return [self._table()]
        blocks: list[Block] = []
        for row in self.rows:
            blocks.append(row.summary())
            if row.error:
                blocks.append(picture(row.running, row.relation, row.error, row.names))
        return blocks

    def _table(self) -> Grid:
        noisy = any(row.error for row in self.rows)
        names = ("estimate" if noisy else "computed", "theory")
        names = next((row.names for row in self.rows if row.simulated), names)
        lines: list[tuple[object, ...]] = [("quantity", *names, "standard error")]
        lines += [(r.label if r.label.plain else "estimate", *r.numerals()) for r in self.rows]
        header, *body = (line if noisy else line[:-1] for line in lines)
        return Grid(header, tuple(body))

    def record(self) -> dict[str, Any]:
        return {"simulations": [row.key for row in self.rows]}


def together(*reports: Report) -> Report:
    """Several confirmations as one output."""
    for report in reports:
        expect(report, Report, "together takes values of confirm(...)")
    return Report(tuple(row for report in reports for row in report.rows))
