"""Catches a proof that opens as the solution does, and then goes to the end in one stride.

The sizes of steps count kinds of reason, so they miss algebra, and a second bound of one kind.
"""

from collections.abc import Sequence
from itertools import pairwise

from ...syntax import terms as t
from .examiner import Finding, Marked
from .likeness import shape, spelled_out, spread, value, variables
from .moves import ALGEBRA, BINARY, DEFINITION, HYPOTHESIS, LINEARITY, MODEL
from .sizes import Taken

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


def _rest(solution: Sequence[Taken], opening: Sequence[Marked]) -> list[Taken]:
    """What the solution still has to do after such steps, unless it has had an idea by then."""
    rest = [each for each in solution if _shows(each[0])]
    used = {rule for _, found in opening for rule in found.rules} - _FREE
    lines = [value(spelled_out(claim.right)) for claim, _ in rest]
    reached = value(spelled_out(opening[-1][0].claim.right))
    taken = sum(_shows(entry.claim) for entry, _ in opening)
    taken = max(taken, lines.index(reached) + 1 if reached in lines else 0)
    while rest and (taken > 0 or used):
        claim, ideas = rest.pop(0)
        if claim.relation != "=" or not all(x in _PUTTING_IN or x.is_result for x in ideas):
            return []
        taken, used = taken - 1, used - {idea.words for idea in ideas}
    return rest


def is_a_shortcut(
    solution: Sequence[Taken], before: Sequence[Marked], step: t.Comparison, found: Finding
) -> bool:
    """Whether all the lines so far only put in what is known, and this one does all the rest."""
    first, last = solution[0][0].left, solution[-1][0].right
    is_one_chain = all(one.right is other.left for (one, _), (other, _) in pairwise(solution))
    if not is_one_chain or value(step.right) != value(last):
        return False
    reached, opening = first, []
    for entry, finding in before:
        claim = entry.claim
        goes_on = claim.relation == "=" and value(claim.left) == value(reached)
        if goes_on and not _invents(claim, finding):
            reached = claim.right
            opening.append((entry, finding))
        elif _shows(claim) and finding.rules != (HYPOTHESIS.words,):
            return False
    if not opening or value(step.left) not in (value(first), value(reached)):
        return False
    only_names = step.relation == "=" and set(found.rules) <= _FREE
    if only_names or _is_plain(t.Comparison(reached, step.relation, step.right)):
        return False
    rest = _rest(solution, opening)
    needed = {x.words for _, ideas in rest for x in ideas if x.weight > 1 or x == HYPOTHESIS}
    return _is_long(rest) and needed <= set(found.rules)
