"""Marks a calculation for one table, or for one family of distributions.

Such a step is checked by evaluating it, so no rule is found, and the only step that is too big
is the whole exercise.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...display import words
from ...refute import Counterexample
from ...results.families.sampling import objection
from ...results.special import Example, Family, for_family
from ...results.worlds import in_sympy
from ...syntax.errors import ProofbookError, ProofError
from ...syntax.parsing import Letters
from ...syntax.terms import Comparison, Symbol
from ..families import world_of
from ..references import Shelf
from ..verdicts import Judgement
from . import wording
from .conclusion import Link, across, flipped
from .examiner import UNCHECKED, Examiner, Finding, Marked
from .likeness import restates, value
from .vocabulary import letters_for
from .working import Entry

METHODS = {"=": "eq", ">=": "ge", ">": "gt", "<=": "le", "<": "lt"}
_GIVES = {"=": ("=", "<=", ">="), "<": ("<", "<=", "!="), ">": (">", ">=", "!=")}


class _Special(Examiner):
    length: int  # of the book's solution

    def evaluate(self, claim: Comparison) -> Finding:
        """Whether a step is true."""
        raise NotImplementedError

    def examine(self, entry: Entry, before: Sequence[Marked]) -> Finding:
        if entry.kind == "claim":
            return UNCHECKED
        if entry.kind != "step" or entry.case:
            return Finding("not allowed", [words("Give only a calculation, with no cases.")])
        try:
            found = self.evaluate(entry.claim)
        except ProofbookError as fault:
            return Finding("undecided", [words(str(fault))])
        if found.status == "follows" and self.length > 1 and restates(entry.claim, self.goal):
            return Finding("too big", [wording.RESTATED])
        return found

    def concludes(self, path: Sequence[Link], steps: Sequence[Marked]) -> bool:
        ends = across([link.claim for link in path])
        assert ends is not None
        if value(ends.left) == value(self.goal.right):
            ends = flipped(ends)
        gives = self.goal.relation in _GIVES.get(ends.relation, [ends.relation])
        return gives and (ends.relation == "=" or value(ends.left) == value(self.goal.left))


class OnTable(_Special):
    """A step follows if it is true in the table."""

    def __init__(self, part: Example, shelf: Shelf) -> None:
        self.table, self.length = part.table, len(part.proof.steps)
        stated = [part.claim, *part.hypotheses, *part.table.mentions]
        lines = [step.claim for step in part.proof.steps]
        super().__init__(part.claim, letters_for(stated, lines, shelf.module), shelf)

    def evaluate(self, claim: Comparison) -> Finding:
        if self.table.satisfies(claim):
            return Finding("follows", [words("True in the table.")], ("the table",))
        return Finding("false", Counterexample(claim, (), self.table).findings())


class ForFamily(_Special):
    """A step follows if `for_family` accepts it. LHS and RHS stand for the two sides."""

    def __init__(self, part: Family, shelf: Shelf) -> None:
        self.part, self.length = part, len(part.steps)
        self.world = world_of(part, *part.lines)
        letters = Letters.of(*self.world, closed=True)
        left, right = (Symbol(name, "scalar", False) for name in ("LHS", "RHS"))
        self.world |= {left: part.claim.left, right: part.claim.right}
        self.sides = {part.claim.left: left, part.claim.right: right}
        super().__init__(Comparison(left, part.claim.relation, right), letters, shelf)

    def assess(self, entries: Sequence[Entry]) -> Judgement:
        """A line that is one of the goal's sides is known as that side."""

        def named(entry: Entry) -> Entry:
            with suppress(ProofbookError):
                if entry.kind == "step":
                    left, relation, right = entry.claim.parts
                    left, right = (
                        self.sides.get(in_sympy(x, self.world), x) for x in (left, right)
                    )
                    return replace(entry, claim=Comparison(left, relation, right))
            return entry

        return super().assess(list(map(named, entries)))

    def evaluate(self, claim: Comparison) -> Finding:
        left, right = (in_sympy(side, self.world) for side in (claim.left, claim.right))
        begun = for_family(self.part.family, left, self.part.where, self.part.setting.assuming)
        with suppress(ProofError, KeyError):
            getattr(begun, METHODS[claim.relation])(right, "")
            return Finding("follows", [words("By calculation.")], ("calculation",))
        said = objection(self.part.setting, left, claim.relation, right) or ""
        if said.startswith(("At ", "By numbers")):  # and not that they were too rough to tell
            return Finding("false", [words(said)])
        return Finding("undecided", [words("This could not be confirmed. Try a smaller step.")])
