"""Catches a proof that opens as the solution does, and then goes to the end in one stride.

The sizes of steps count kinds of reason, so they miss algebra, and a second bound of one kind.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from ...syntax import terms as t
from ...syntax.binders import free
from .conclusion import flipped
from .examiner import Finding, Marked
from .likeness import shape, spelled_out, spread, value, variables
from .moves import ALGEBRA, BINARY, DEFINITION, EARLIER, HYPOTHESIS, LINEARITY, MODEL
from .sizes import Taken
from .working import Entry

Opening: TypeAlias = tuple[t.Comparison, Finding]  # a student's step, in the solution's direction
_FREE = {ALGEBRA.words, DEFINITION.words}
_PUTTING_IN = {LINEARITY.idea, HYPOTHESIS, MODEL, BINARY}


def _is_plain(step: t.Comparison) -> bool:
    """Whether a step only collects terms, or only leaves some out."""
    sides = [spread(spelled_out(side)) for side in (step.left, step.right)]
    left, right = ({*map(value, x.terms if isinstance(x, t.Sum) else [x])} for x in sides)
    is_a_sign = step.relation != "=" and not value(step.right)
    return value(sides[0]) == value(sides[1]) or left <= right or right <= left or is_a_sign


def _shows(step: t.Comparison) -> bool:
    """Whether a step does more than write out a name or change the order of terms."""
    return shape(spelled_out(step.left)) != shape(spelled_out(step.right))


def _is_long(steps: Sequence[Taken]) -> bool:
    """Whether there are three steps; or two, with a piece of algebra first or a bound in each."""
    bounds = sum(claim.relation != "=" for claim, _ in steps)
    return len(steps) > 2 or (len(steps) == 2 and (bounds == 2 or not steps[0][1]))


def _invents(step: t.Comparison, found: Finding) -> bool:
    """Whether a step adds and subtracts something, which is an idea of the student's own."""
    by_linearity = set(found.rules) <= {*_FREE, LINEARITY.idea.words}
    return by_linearity and not variables(step.right) <= variables(step.left)


def _meaning(term: t.Term) -> int:
    return value(spelled_out(term))


def _meets(one: t.Term, other: t.Term) -> bool:
    return _meaning(one) == _meaning(other)


def _rest(solution: Sequence[Taken], opening: Sequence[Opening]) -> list[Taken]:
    """What the solution still has to do after such steps, unless it has had an idea by then."""
    rest = [each for each in solution if _shows(each[0])]
    used = {rule for _, found in opening for rule in found.rules} - _FREE
    lines = [_meaning(claim.right) for claim, _ in rest]
    reached = _meaning(opening[-1][0].right)
    taken = sum(_shows(claim) for claim, _ in opening)
    taken = max(taken, lines.index(reached) + 1 if reached in lines else 0)
    while rest and (taken > 0 or used):
        claim, ideas = rest.pop(0)
        if claim.relation != "=" or not all(x in _PUTTING_IN or x.is_result for x in ideas):
            return []
        taken, used = taken - 1, used - {idea.words for idea in ideas}
    return rest


def _either_way(claim: t.Comparison) -> list[t.Comparison]:
    return [claim, flipped(claim)] if claim.left.sort == claim.right.sort else [claim]


def _opening(first: t.Term, last: t.Term, lines: Sequence[Marked]) -> dict[Entry, Opening]:
    """The equations that lead on from one side of the goal, in whatever order or direction."""
    links = [
        (entry, claim, found)
        for entry, found in lines
        for claim in _either_way(entry.claim)
        if claim.relation == "=" and value(claim.right) != value(last)
        if not _invents(claim, found)
    ]
    opening: dict[Entry, Opening] = {}
    reached = first
    while onward := [x for x in links if x[0] not in opening and _meets(x[1].left, reached)]:
        entry, claim, found = onward[0]
        opening[entry], reached = (claim, found), claim.right
    return opening


def _prepares(claim: t.Comparison, found: Finding) -> bool:
    """Whether a line beside the opening does some of the work."""
    return _shows(claim) and bool(free(claim)) and found.rules != (HYPOTHESIS.words,)


def is_a_shortcut(
    solution: Sequence[Taken],
    before: Sequence[Marked],
    step: t.Comparison,
    found: Finding,
    after: Sequence[Marked] = (),
) -> bool:
    """Whether the other lines only put in what is known, and this one does all the rest.

    The solution's first chain is its main one. The opening may come `after` the step, as it does
    in a chain that starts from the other side.
    """
    joins = [one.right is other.left for (one, _), (other, _) in pairwise(solution)]
    length = [*joins, False].index(False) + 1
    main, lemmas = solution[:length], solution[length:]
    first, last = main[0][0].left, main[-1][0].right
    stride = next((each for each in _either_way(step) if _meets(each.right, last)), None)
    if stride is None or (after and _meets(stride.left, first)):
        return False
    opening = _opening(first, last, [*before, *after])
    if not opening or any(_prepares(e.claim, f) for e, f in before if e not in opening):
        return False
    reached = [*opening.values()][-1][0].right
    if not (_meets(stride.left, first) or _meets(stride.left, reached)):
        return False
    only_names = step.relation == "=" and set(found.rules) <= _FREE
    if only_names or _is_plain(t.Comparison(reached, stride.relation, stride.right)):
        return False
    rest = _rest(main, [*opening.values()])
    rest += lemmas if any(EARLIER in ideas for _, ideas in rest) else []
    needed = {x.words for _, ideas in rest for x in ideas if x.weight > 1 or x == HYPOTHESIS}
    return _is_long(rest) and needed <= set(found.rules)
