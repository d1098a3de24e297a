"""Tables in which a line of a proof is false."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from ...deciding.workbench import within
from ...display import words
from ...refute import find_counterexample
from ...syntax.claims import Independent
from ...syntax.nodes import walk
from ...syntax.notation import Cov, Eq
from ...syntax.statistics import Statistic
from ...syntax.terms import Claim, Comparison
from .examiner import Finding

GLANCE, LOOK = 0.01, 0.3  # efforts to refute a step: after the likely reasons, and after some more
_EFFORT = 3_000_000


def refuted(claim: Comparison, hypotheses: Sequence[Claim], effort: float) -> Finding | None:
    """That a step is false, with the table."""
    found = find_counterexample(claim, hypotheses, effort)
    return None if found is None else Finding("false", found.findings())


def _uncorrelated(claim: Claim) -> Iterator[Comparison]:
    """Some consequences of plain independence, which are quicker to refute than it is."""
    if isinstance(claim, Independent) and not any(claim.parts[1:]):
        for one, other in product(*claim.blocks[:2]):
            if one.sort == other.sort == "scalar":
                yield from (Eq(Cov(u, v), 0) for u, v in [(one, other), (one**2, other)])


def refuted_in_words(claim: Claim, hypotheses: Sequence[Claim]) -> Finding | None:
    """That a claim such as "X and Y are independent" is false, with what it would give."""
    for needed in _uncorrelated(claim):
        if false := within(_EFFORT, partial(refuted, needed, hypotheses, LOOK / 6)):
            return replace(false, feedback=[words("It would give ", needed, "."), *false.feedback])
    return None


def averages_a_case(claim: Comparison, hypotheses: Sequence[Claim], case: Sequence[Claim]) -> bool:
    """Whether a line about means is true only if its case holds at every outcome."""
    events = [x for x in case if isinstance(x, Comparison) and x.gap.random]
    if not events or claim.gap.random or not any(isinstance(x, Statistic) for x in walk(claim)):
        return False
    return bool(refuted(claim, [x for x in (*hypotheses, *case) if x not in events], GLANCE))
