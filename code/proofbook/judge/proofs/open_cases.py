"""Catches a proof that treats one case, and goes on as if it were the only one."""

import re
from collections.abc import Iterable, Sequence

from ...syntax.statistics import Expectation
from ...syntax.terms import Comparison, Term
from .likeness import spelled_out, spread, value
from .working import Entry

_THE_REST = re.compile(
    r"(?i)other|else|if not|similar|same|symmetr|likewise|analog|trivial|obvious|clear"
    r"|always|never|negative|generality|wlog|contradict|impossible|cannot"
)


def _means(*terms: Term) -> frozenset[int]:
    means = (Expectation((), term) if term.random else term for term in terms)
    return frozenset(value(spread(spelled_out(mean))) for mean in means)


def speaks_of_the_rest(entries: Iterable[Entry]) -> bool:
    """Whether some words, such as "The other case is alike", stand for a case."""
    return any(_THE_REST.search(entry.typed) for entry in entries)


def leaves_open(entries: Sequence[Entry], inside: Sequence[Entry]) -> bool:
    """Whether nothing is said of the other cases, though the lines `inside` the one call for it.

    They do if they are headed "Case", or if what they show is later said of every outcome.
    """
    cases = {x.claim for x in entries if x.kind == "case"} | {c for x in inside for c in x.case}
    if len(cases) != 1 or not inside or speaks_of_the_rest(entries):
        return False
    shown, start = set(), inside[0].claim.left
    for entry in inside:
        start = start if entry.continues else entry.claim.left
        shown.add(_means(start, entry.claim.right))
    outside: list[Comparison] = [x.claim for x in entries if x.kind == "step" and x not in inside]
    repeats = [_means(claim.left, claim.right) in shown for claim in outside]
    for claim, repeated in zip(outside, repeats, strict=True):
        if claim.relation != "=" and claim.gap.random and not repeated:
            return False  # This bound may be what settles the rest.
    return any(repeats) or any(re.match(r"(?i)case\b", x.typed) for x in entries)
