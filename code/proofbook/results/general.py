"""Theorems as authors make them: proved by the kernel, and shown not to be vacuous."""

import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..display import Grid, Shown, Words, words
from ..kernel.theorems import Theorem
from ..refute import Counterexample, Table, find_counterexample, find_witness
from ..syntax.chains import Chain, caller
from ..syntax.errors import ProofError, expect
from ..syntax.terms import Claim, Comparison
from ..tactics.cache import CERTIFICATES
from ..tactics.proving import StepError, prove

_witnesses: weakref.WeakKeyDictionary[Theorem, Table] = weakref.WeakKeyDictionary()
_nicknames: weakref.WeakKeyDictionary[Theorem, str] = weakref.WeakKeyDictionary()
_recordings: list[list[Theorem]] = []


class FalseStep(ProofError, Shown):
    """A step that does not check, with a table in which it is false."""

    def __init__(self, error: StepError, counterexample: Counterexample) -> None:
        self.error, self.counterexample = error, counterexample
        super().__init__(f"{error}\nThe step is false:\n{counterexample!r}")

    def blocks(self) -> list[Words | Grid]:
        return [words("This step is false: ", self.error.step.claim), *self.counterexample.blocks()]


def theorem(
    claim: Comparison,
    assuming: Claim | Sequence[Claim] = (),
    *,
    proof: Chain,
    called: str = "",
    witness: Table | None = None,
) -> Theorem:
    """Check a proof of the claim, and that some exact model meets its hypotheses.

    `called` is how a step that cites the theorem refers to it, such as "orthogonality".
    Give a `witness` only if the search cannot find one.
    """
    expect(called, str, "A theorem is called by a few words in a string")
    expect(witness, Table | None, "A witness is a table, as in Table([X], {0: half, 1: half})")
    place = caller()
    try:
        proved = prove(claim, assuming, proof, place, cache=os.environ.get(CERTIFICATES))
    except StepError as error:
        found = find_counterexample(error.step.claim, error.hypotheses)
        raise (FalseStep(error, found) if found else error) from None
    if witness is not None:
        for hypothesis in proved.hypotheses:
            if not witness.satisfies(hypothesis):
                raise ProofError(f"{place}: the witness does not meet {hypothesis}.")
        _witnesses[proved] = witness
    witness_of(proved)
    _nicknames[proved] = called
    for recorded in _recordings:
        recorded.append(proved)
    return proved


@contextmanager
def recording() -> Iterator[list[Theorem]]:
    """A list of the theorems that are proved inside the block, named or not."""
    _recordings.append([])
    try:
        yield _recordings[-1]
    finally:
        _recordings.pop()


def witness_of(proved: Theorem) -> Table:
    """An exact model of the theorem's hypotheses. Contradictory ones would prove anything."""
    if proved not in _witnesses:
        found = find_witness(proved.hypotheses, mentioning=[proved.claim])
        # The claim holds in every model, and an equation such as q(X) = p(X) shows where to look.
        found = found or find_witness([*proved.hypotheses, proved.claim])
        if found is None:
            raise ProofError(
                f"{proved.place}: no model of the hypotheses was found, so they may contradict "
                "each other. If they do not, give one with witness=Table(...)."
            )
        _witnesses[proved] = found
    return _witnesses[proved]


def nickname(proved: Theorem) -> str:
    """What the author called the theorem, if anything."""
    return _nicknames.get(proved, "")
