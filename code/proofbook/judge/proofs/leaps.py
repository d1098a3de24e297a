"""Whether a step is the whole exercise in disguise, and whether earlier lines lead up to it."""

from collections.abc import Sequence, Set
from functools import cached_property

from ...kernel.theorems import Theorem
from ...syntax import statistics as s
from ...syntax.claims import Binary
from ...syntax.nodes import walk
from ...syntax.terms import Claim, Comparison, Named, Number, Symbol, Term
from .likeness import atoms, gap, shape, value, variables
from .moves import ARGUMENT, CLASSICAL, EARLIER, HYPOTHESIS, LINEARITY, Move, weight
from .search import Found, Search
from .sizes import Sizes, with_definitions


def _atoms(*terms: Term) -> set[int]:
    return set(map(value, atoms(*terms)))


def _conditions(claim: Comparison) -> Set[object]:
    """What is conditioned on, in the claim as it is written."""
    return {node.given for node in walk(claim, skip=Named) if isinstance(node, s.Statistic)} - {()}


class Leaps:
    """Measures steps against one goal."""

    def __init__(self, hypotheses: Sequence[Claim], sizes: Sizes) -> None:
        self.goal, self.hypotheses, self.sizes = sizes.goal, hypotheses, sizes
        facts = [Move(HYPOTHESIS, each) for each in hypotheses]
        self._binary = [move for move in facts if isinstance(move.reason, Binary)]
        self._signs = [
            move
            for move in facts
            if isinstance(move.reason, Comparison) and move.reason.relation == ">"
            if isinstance(move.reason.right, Number)
        ]
        self._alone = Search(self.goal, hypotheses)

    def _gives_goal(self, step: Comparison, moves: Sequence[Move]) -> bool:
        search = Search.of(self.goal, [*self.hypotheses, step])
        return search is not None and search.follows([Move(HYPOTHESIS, step), *self._signs, *moves])

    def _rescales(self, step: Comparison) -> bool:
        """Whether a step is the goal, multiplied or divided through by some of its own terms."""
        same = _atoms(step.left, step.right) == _atoms(self.goal.left, self.goal.right)
        return same and bool(gap(step)) and self._gives_goal(step, [])

    def is_the_goal(self, step: Comparison) -> bool:
        """Whether a step is the whole exercise, rearranged or rescaled."""
        return self.sizes.is_the_goal(step) or self._rescales(step)

    def _is_written_out(self, step: Comparison) -> bool:
        """Whether a step shows some work, having more parts than the goal or twice its length."""
        more = len(_atoms(step.left, step.right)) > len(_atoms(self.goal.left, self.goal.right))
        return more or len(str(step)) > 2 * len(str(self.goal))

    def _keeps_the_core(self, step: Comparison) -> bool:
        """Whether a step has just the goal's parts that tie all its variables together."""
        own, wanted = (
            {
                value(x)
                for x in atoms(claim.left, claim.right)
                if variables(x) == variables(self.goal)
            }
            for claim in (step, self.goal)
        )
        return len(wanted) > 1 and own == wanted

    def _disguises(self, step: Comparison, earlier: Sequence[Theorem] = ()) -> bool:
        """Whether only routine is left after a step, which itself shows no conditioning."""
        if any(given not in _conditions(self.goal) for given in _conditions(step)):
            return False
        own = _atoms(step.left, step.right)
        spans = all(own & _atoms(side) for side in (self.goal.left, self.goal.right))
        renames = spans and not self._is_written_out(step)
        known = [Move(EARLIER, each) for each in earlier if renames]
        for routine in (known, [LINEARITY], [LINEARITY, *self._binary]):
            if self._alone.follows([*self._signs, *routine]):
                return renames and routine is not known and self._keeps_the_core(step)
            if self._gives_goal(step, routine):
                return True
        return False

    @cached_property
    def _boldest(self) -> int:
        """The weight of the solution's largest step that leaves only routine, or of one idea."""
        bold = (step for step in self.sizes.steps if self._disguises(step[0]))
        return max([2, *(weight(with_definitions(*step)) for step in bold)])

    def is_a_leap(self, search: Search, found: Found) -> bool:
        """Whether a step does all the work, and more of it at once than the solution does."""
        step, ideas = search.claim, found.ideas
        sides = set(map(value, self.goal.children))
        if not sides.isdisjoint(map(value, step.children)) and (
            ARGUMENT in ideas or self.sizes.has_all_the_substance(step, ideas)
        ):
            return True
        if EARLIER in ideas:
            return False
        hides_both = HYPOTHESIS in ideas and any(idea.proved for idea in ideas)
        if self._is_written_out(step) and not hides_both:
            return False
        size = self.sizes.size(step, ideas)
        heavy = CLASSICAL in ideas or (size > 2 and size > self._boldest)
        return heavy and self._disguises(step, search.earlier)

    def is_earned(self, search: Search, found: Found | None, backwards: bool) -> bool:
        """Whether the goal comes from the earlier lines or the case, and is not merely said."""
        if found is None or EARLIER in found.ideas:
            return found is not None
        if supposed := search.hypotheses[len(self.hypotheses) :]:
            return not search.follows([move for move in found.moves if move.reason not in supposed])
        in_cases = [each for each in search.earlier if len(each.hypotheses) > len(self.hypotheses)]
        several = len({frozenset(each.hypotheses) for each in in_cases}) > 1
        if several and self._is_prepared_pointwise(in_cases):
            return True
        plain = [each for each in search.earlier if each not in in_cases]
        if not found.ideas and self._rewrites_a_side(plain):
            return True
        unwound = backwards and sum(bool(gap(x.claim)) for x in plain[-3:]) > 1
        return weight(found.ideas) < 2 and (unwound or self._is_prepared(plain))

    def _rewrites_a_side(self, earlier: Sequence[Theorem]) -> bool:
        """Whether an earlier line says something of a whole side of the goal."""
        sides = {value(side) for side in (self.goal.left, self.goal.right) if side.children}
        return any(value(x) in sides for y in earlier if gap(y.claim) for x in y.claim.parts[::2])

    def _is_prepared(self, earlier: Sequence[Theorem]) -> bool:
        """Whether earlier lines speak of each part of the goal, or of what a side averages."""
        spoken = _atoms(*(side for x in earlier if gap(x.claim) for side in x.claim.parts[::2]))
        parts = [x for x in atoms(self.goal.left, self.goal.right) if not isinstance(x, Symbol)]
        return bool(parts and _atoms(*parts) <= spoken) or self._is_prepared_pointwise(earlier)

    def _is_prepared_pointwise(self, earlier: Sequence[Theorem]) -> bool:
        """Whether an earlier line rewrites or bounds what some part of the goal averages."""
        lines = (x.claim for x in earlier if shape(x.claim.left) != shape(x.claim.right))
        apt = (line for line in lines if line.relation == "=" or self.goal.relation != "=")
        sides = (side for line in apt for side in (line.left, line.right))
        return any(self._averages_to_a_part(x) for x in sides if x.random and x.children)

    def _averages_to_a_part(self, term: Term) -> bool:
        meant = term if self.goal.gap.random else s.Expectation((), term)
        sides = [side for side in (self.goal.left, self.goal.right) if side.children]
        claims = (
            Comparison(meant, "=", x) for x in [*sides, *atoms(*sides)] if x.sort == meant.sort
        )
        return any(Search(claim, self.hypotheses).follows([LINEARITY]) for claim in claims)
