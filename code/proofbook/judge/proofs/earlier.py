"""What the earlier lines of a proof have shown, as theorems that a later line may use."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...kernel.theorems import Theorem
from ...syntax.analysis import Exp, Log
from ...syntax.chains import Reason
from ...syntax.reasons import monotonicity, tower
from ...syntax.statistics import Expectation, Probability
from ...syntax.terms import Comparison
from .conclusion import across, flipped
from .examiner import Marked
from .search import checked
from .sentences import IN_PASSING


@lru_cache(maxsize=256)
def joined(*path: tuple[Comparison, Theorem]) -> Theorem | None:
    """How the ends of some steps compare. Each is given in its direction, with its theorem."""
    lines: list[tuple[Comparison, Sequence[Reason]]] = []
    for claim, theorem in path:
        if lines and lines[-1][0].right is not claim.left:
            lines.append((Comparison(lines[-1][0].right, "=", claim.left), ()))
        lines.append((claim, [theorem]))
    ends = across([claim for claim, _ in path])
    return None if ends is None else checked(ends, path[0][1].hypotheses, *lines)


@lru_cache(maxsize=256)
def averaged(theorem: Theorem) -> Theorem | None:
    """From U = V, that E[U] = E[V]; and the same from E[U | X] = V, by the tower property."""
    left, relation, right = theorem.claim.parts
    if relation not in ("=", "<=", ">=") or left.sort != right.sort or not theorem.claim.gap.random:
        return None
    whole, outer = (Expectation((), side) for side in (left, right))
    steps: list[tuple[Comparison, Sequence[Reason]]] = []
    steps.append((Comparison(whole, relation, outer), [theorem, monotonicity]))
    if isinstance(left, Expectation | Probability) and not left.events:
        inner, whole = whole, type(left)((), *left.parts[1:])  # type: ignore[assignment]
        steps.insert(0, (Comparison(whole, "=", inner), [tower]))
    return checked(Comparison(whole, relation, outer), theorem.hypotheses, *steps)


@lru_cache(maxsize=256)
def _logged(theorem: Theorem) -> Theorem | None:
    """From exp(a) ≤ b, that a ≤ log(b); and likewise for any relation, either way round."""
    claim = flipped(theorem.claim) if isinstance(theorem.claim.right, Exp) else theorem.claim
    left, relation, right = claim.parts
    if not isinstance(left, Exp):
        return None
    steps: list[tuple[Comparison, Sequence[Reason]]] = [
        (Comparison(left.body, "=", Log(left)), []),
        (Comparison(Log(left), relation, Log(right)), [theorem, monotonicity]),
    ]
    return checked(Comparison(left.body, relation, Log(right)), theorem.hypotheses, *steps)


def established(before: Sequence[Marked], continued: bool) -> Iterator[Theorem]:
    """Each step of each finished chain, and then what the whole chain shows.

    What is said in passing, as after "since", is a chain of its own, and breaks no other.
    """
    current: list[Theorem] = []
    chains = [current]
    for entry, found in (each for each in before if each[0].shown is not None):
        if entry.role in IN_PASSING:
            chains += [[found.theorem]] if found.theorem else []
            continue
        if not (entry.continues and found.theorem):  # a term alone also begins a chain
            chains.append(current := [])
        current += filter(None, [found.theorem])
    for chain in (each for each in chains if each and not (continued and each is current)):
        yield from chain[:-1]
        whole = joined(*((each.claim, each) for each in chain)) if chain[1:] else None
        yield from filter(
            None, [chain[-1], whole, _logged(last := whole or chain[-1]), averaged(last)]
        )
