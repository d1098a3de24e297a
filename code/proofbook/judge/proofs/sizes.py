"""How big a step may be, going by the steps of the book's own solution."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise
from typing import TypeAlias

from ...syntax import statistics as s
from ...syntax import terms as t
from ...syntax.models import Outcome
from ...syntax.nodes import walk
from .conclusion import across
from .likeness import atoms, gap, restates, same_shape, spelled_out, value
from .moves import CONDITIONING, DEFINITION, EARLIER, LINEARITY, REGROUPING, Idea, weight

Taken: TypeAlias = tuple[t.Comparison, Sequence[Idea]]  # a step of the solution, with its ideas
_REWRITING = {LINEARITY.idea, DEFINITION}
_SMALL, _INNER, _LARGE = 3, 5, 6  # weights: see `Sizes.limit`
_NOTATION = (
    *(t.Named, Outcome, t.Minimum, t.Maximum),
    *(s.Probability, s.Variance, s.Deviation, s.Covariance, s.Correlation),
)


def with_definitions(claim: t.Comparison, ideas: Iterable[Idea]) -> list[Idea]:
    """The kernel writes out notation unasked, but a reader must if only one side has it.

    A lemma or an earlier line may well account for that.
    """
    left, right = map(_notation, (claim.left, claim.right))
    others = [idea for idea in dict.fromkeys(ideas) if idea != DEFINITION]
    return others + [DEFINITION] * (left != right and not any(idea.proved for idea in others))


def _notation(term: t.Term) -> set[object]:
    """The defined names and operators in a term, and each way that it conditions on an event."""
    nodes = walk(term, skip=t.Named)
    defined = (x for x in nodes if isinstance(x, _NOTATION))
    given = (x.given for x in nodes if isinstance(x, s.Statistic) and x.events)
    return {
        *(id(x.original if isinstance(x, t.Named) else type(x)) for x in defined),
        *(frozenset(map(value, each)) for each in given),
    }


def _substance(ideas: Iterable[Idea]) -> int:
    """The weight of all but rewriting."""
    return weight(idea for idea in ideas if idea not in _REWRITING)


def _stretches(steps: Sequence[Taken]) -> Iterator[Taken]:
    """Each run of three or more steps that cites a result, as one. A reason used again adds 1."""
    for first, last in combinations(range(len(steps)), 2):
        claims, ideas = zip(*steps[first : last + 1], strict=True)
        uses = Counter(x for each in ideas for x in set(each) if x.weight and x not in _REWRITING)
        again = [Idea(f"{x.words} again", n - 1) for x, n in uses.items() if n > 1]
        cites = any(idea.is_result for idea in uses)
        joined = all(one.right is other.left for one, other in pairwise(claims))
        if joined and last - first > 1 and cites and (ends := across(claims)) is not None:
            yield ends, with_definitions(ends, [*chain(*ideas), *again])


def _regroups(raw: t.Term, grouped: t.Term) -> bool:
    """Whether several variances come from means that show neither X - E[X] nor the square."""
    if any(isinstance(node, s.Variance | s.Covariance) for node in walk(raw)):
        return False
    shown = {value(node) for node in walk(raw) if isinstance(node, t.Term)}
    pairs = (x.parts[1:] for x in atoms(grouped) if isinstance(x, s.Variance | s.Covariance))
    hidden = [
        pair
        for pair in pairs
        if value(pair[0] * pair[-1]) not in shown
        if not any(
            isinstance(node, t.Sum)
            and {value(x), value(-s.Expectation((), x))} <= {*map(value, node.terms)}
            for x in pair
            for node in walk(raw)
        )
    ]
    return len(hidden) > 1


class Sizes:
    """The standard that a solution's steps set, each given with its ideas."""

    def __init__(self, goal: t.Comparison, steps: Sequence[Taken]) -> None:
        self.goal, self.steps = goal, steps
        taken = [with_definitions(*step) for step in steps]
        self.largest = max(map(weight, taken), default=0)
        self.whole = weight(chain(*taken))
        self._only_linearity = set(chain(*taken)) <= _REWRITING
        self._substance = _substance(chain(*taken))
        self._stretches = [(spelled_out(claim), ideas) for claim, ideas in _stretches(steps)]
        self._at_once = [claim for claim, _ in steps if restates(claim, goal)]
        self._only_renames = any(self._renames(claim) for claim, _ in steps)

    def _is_outer(self, claim: t.Comparison) -> bool:
        """Whether the step starts or ends at a side of the goal."""
        sides = {value(side) for side in (self.goal.left, self.goal.right) if side.children}
        return not sides.isdisjoint(map(value, (claim.left, claim.right)))

    def _renames(self, claim: t.Comparison) -> bool:
        return self._is_outer(claim) and same_shape(spelled_out(claim), spelled_out(self.goal))

    def is_the_goal(self, claim: t.Comparison) -> bool:
        """Whether a step is the whole exercise, rearranged or with a name written out."""
        return restates(claim, self.goal) or (self._renames(claim) and not self._only_renames)

    def takes_at_once(self, claim: t.Comparison) -> bool:
        """Whether the solution has a step that is the goal, and no further from it than this."""
        bare = same_shape(claim, self.goal)
        return any(not bare or same_shape(each, self.goal) for each in self._at_once)

    def supplied(self, claim: t.Comparison, used: Iterable[Idea]) -> list[Idea]:
        """All that a reader must supply. Where linearity is everything, it counts finely."""
        found = with_definitions(claim, used)
        left, _, right = claim.parts
        finely = self._only_linearity and LINEARITY.idea in found and EARLIER not in found
        return found + [REGROUPING] * (
            finely and (_regroups(left, right) or _regroups(right, left))
        )

    def ideas(self, claim: t.Comparison, used: Iterable[Idea]) -> list[Idea]:
        """Those, or else the solution's own for the steps that this one stands for, if heavier.

        The kernel can often prove a result afresh from a rule or two, in more lines than a reader
        would. So a step is charged for the results that it passes over, whatever else gives it.
        """
        found, plain = self.supplied(claim, used), spelled_out(claim)
        measured = EARLIER not in found and bool(gap(plain))
        passed = (
            list(ideas) for ends, ideas in self._stretches if measured and restates(plain, ends)
        )
        return max([found, *passed], key=weight)

    def size(self, claim: t.Comparison, used: Iterable[Idea]) -> int:
        """Between two lines of the student's own, the three rules of conditioning weigh 3."""
        ideas = set(self.ideas(claim, used))
        if ideas >= CONDITIONING and not self._is_outer(claim):
            return 3 + weight(ideas - CONDITIONING - {LINEARITY.idea})
        return weight(ideas)

    def limit(self, claim: t.Comparison) -> int:
        """The book's largest step, or one idea and a routine one; or else less than the whole.

        A step between two lines that the student had to find may always have two ideas.
        """
        least = _SMALL if self._is_outer(claim) else _INNER
        return max(self.largest, least, min(self.whole - 1, _LARGE))

    def allows(self, claim: t.Comparison, used: Iterable[Idea]) -> bool:
        """Whether a step with these ideas is within its limit."""
        return self.size(claim, used) <= self.limit(claim)

    def has_all_the_substance(self, claim: t.Comparison, used: Sequence[Idea]) -> bool:
        """Whether a step is larger than the solution's, and rewriting apart is as much as all."""
        large = self.size(claim, used) > max(self.largest, _SMALL)
        return large and _substance(self.ideas(claim, used)) >= self._substance
