"""Theorems as authors make them: proved by the kernel, and shown not to be vacuous."""

import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..display import Grid, Shown, Words, words
from ..kernel.theorems import Theorem
from ..refute import Counterexample, Table, find_counterexample
from ..syntax.chains import Chain, caller
from ..syntax.errors import ProofError, expect
from ..syntax.reasons import linearity
from ..syntax.terms import Claim, Comparison
from ..tactics.cache import CERTIFICATES
from ..tactics.proving import StepError, prove
from ..tactics.steps import Unproved
from .witnesses import offer_witness, witness_of

_nicknames: weakref.WeakKeyDictionary[Theorem, str] = weakref.WeakKeyDictionary()
_recordings: list[list[Theorem]] = []


class FalseStep(ProofError, Shown):
    """A step that does not check, with a table in which it is false."""

    def __init__(self, error: StepError, counterexample: Counterexample) -> None:
        self.error, self.counterexample = error, counterexample
        super().__init__(f"{error}\nThe step is false:\n{counterexample!r}")

    def blocks(self) -> list[Words | Grid]:
        return [words("This step is false: ", self.error.step.claim), *self.counterexample.blocks()]


def _advised(error: StepError) -> StepError:
    """The error of a step that no table refutes, with what to try if its reasons fell short."""
    if not isinstance(error.__cause__, Unproved):
        return error
    example = "" if any(each is linearity for each in error.step.reasons) else ", such as linearity"
    advice = f"No counterexample was found. Split the step, or cite another reason{example}."
    return StepError(error.step, error.hypotheses, f"{error.problem}\n  {advice}")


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
        raise (FalseStep(error, found) if found else _advised(error)) from None
    if witness is not None:
        offer_witness(proved, witness)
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


def nickname(proved: Theorem) -> str:
    """What the author called the theorem, if anything."""
    return _nicknames.get(proved, "")
