"""Showing that a hypothesis earns its place: by a counterexample, or by a term that needs it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..kernel.theorems import Theorem
from ..refute import Counterexample, Table, find_counterexample
from ..refute.reading import claims
from ..syntax.binders import ForAll, free_indices
from ..syntax.chains import Place, caller
from ..syntax.claims import as_claim
from ..syntax.errors import ProofError, Undefined, expect
from ..syntax.families import Index, Size
from ..syntax.legend import with_models
from ..syntax.meanings import require_one_meaning
from ..syntax.nodes import walk
from ..syntax.terms import Claim, Comparison, Function, Symbol
from ..syntax.ties import require_untied
from ..tactics.context import Context


@dataclass(frozen=True, eq=False)
class Refutation:
    """A false claim with its table. If it is a theorem less a hypothesis, `dropped` is that one."""

    title: str
    claim: Comparison
    assuming: tuple[Claim, ...]
    evidence: Counterexample
    place: Place
    dropped: Claim | None = None
    source: Theorem | None = None  # the theorem that it was dropped from

    def __post_init__(self) -> None:
        if self.evidence.claim is not self.claim or self.evidence.assuming != self.assuming:
            raise ProofError(f"{self.place}: the table was checked against another claim.")


def for_every_index(hypothesis: Claim) -> Claim:
    """A reader takes "suppose that Xᵢ > 0" to be about every i, but not "suppose that i ≠ j"."""
    letters = (node for node in walk(hypothesis) if isinstance(node, Symbol | Function))
    if all(isinstance(letter, Index | Size) for letter in letters):
        return hypothesis
    for index in free_indices(hypothesis):
        hypothesis = ForAll(index, hypothesis)
    return hypothesis


def _evidence(
    claim: Comparison, assuming: tuple[Claim, ...], table: Table | None, place: Place
) -> Counterexample:
    """The table must meet the hypotheses whether a free index is read as one value or as all."""
    require_one_meaning(claim, *assuming)
    require_untied(assuming, claim)
    as_read = tuple(map(for_every_index, assuming))
    try:
        given = None if table is None else Counterexample(claim, as_read, table)
    except ProofError as fault:
        raise ProofError(f"{place}: {fault}") from None
    found = given or find_counterexample(claim, as_read)
    if found is None:
        raise ProofError(f"{place}: no counterexample to {claim} was found; give a table.")
    return Counterexample(claim, assuming, found.table)


def counterexample(
    title: str,
    claim: Comparison,
    assuming: Claim | Sequence[Claim] = (),
    table: Table | None = None,
) -> Refutation:
    """Refute a claim with an exact table: the one given, or else the smallest found."""
    expect(title, str, "A counterexample takes its title first")
    place, hypotheses = caller(), with_models(claims(assuming), as_claim(claim))
    return Refutation(title, claim, hypotheses, _evidence(claim, hypotheses, table, place), place)


def without(
    title: str,
    proved: Theorem,
    dropped: Claim,
    table: Table | None = None,
    instead: Claim | Sequence[Claim] = (),
) -> Refutation:
    """Refute a theorem with one hypothesis dropped, or weakened to those in `instead`."""
    place = caller()
    expect(title, str, "A counterexample takes its title first")
    expect(proved, Theorem, "A hypothesis is dropped from a value of theorem(...)")
    if as_claim(dropped) not in proved.hypotheses:
        raise ProofError(f"{place}: {dropped} is not a hypothesis of {proved}.")
    kept = (*(h for h in proved.hypotheses if h is not dropped), *claims(instead))
    evidence = _evidence(proved.claim, kept, table, place)
    return Refutation(title, proved.claim, kept, evidence, place, dropped, proved)


def term_that_needs(proved: Theorem, hypothesis: Claim) -> object:
    """The part of the statement that is not known to exist without the hypothesis, or None."""
    others = [other for other in proved.hypotheses if other is not hypothesis]
    context = Context(())
    for _ in others:
        for other in others:
            context.admit(other)
    try:
        for claim in (proved.claim, *others):
            context.require_defined(claim)
    except Undefined as fault:
        return fault.culprit
    return None
