"""Partial averaging: two functions of K are equal if their means agree on every event about K.

The tactics cannot substitute into what a mean is given. This is how the judge checks a line that
does so, as V E[F | K] = V E[F] does if K says nothing of F where V = 1.
"""

from typing import Any, NamedTuple

from ...kernel.theorems import Theorem
from ...syntax import reasons as rules
from ...syntax import terms as t
from ...syntax.nodes import walk
from ...syntax.notation import E, Eq
from ...syntax.statistics import Expectation, Probability, Statistic
from ...syntax.substitution import replace
from .likeness import spelled_out
from .search import checked

_CONDITIONING = (rules.tower, rules.take_out_known, rules.linearity)


def _mean_on(score: t.Term, term: t.Term) -> t.Term:
    """The mean of a term over the event that a score is positive."""
    return E(t.Indicator(score > 0) * term)


class PartialAverages(NamedTuple):
    """An equation between conditional means, and one between plain means that gives it."""

    claim: t.Comparison
    score: t.Term  # any function of the conditions
    plain: t.Comparison

    @staticmethod
    def of(claim: t.Comparison) -> "PartialAverages | None":
        """None unless the claim is an equation whose means are all given the same variables."""
        parts = walk(claim, skip=Statistic)
        means: list[Any] = [x for x in parts if isinstance(x, Statistic) and x.random]
        apt = all(isinstance(x, Expectation | Probability) and not x.events for x in means)
        if claim.relation != "=" or not apt or len({x.given for x in means}) != 1:
            return None
        score = t.Function("g_any")(*means[0].given)
        bodies = {x: spelled_out(x).body if isinstance(x, Probability) else x.body for x in means}
        left, _, right = replace(claim, bodies).parts
        return PartialAverages(claim, score, Eq(_mean_on(score, left), _mean_on(score, right)))

    def theorem(self, plain: Theorem) -> Theorem | None:
        """The claim, from the plain equation on the events where either side is the larger."""
        (left, _, right), hypotheses = self.claim.parts, plain.hypotheses
        on_left, on_right = (_mean_on(self.score, side) for side in (left, right))
        agree = checked(
            Eq(on_left, on_right),
            hypotheses,
            (Eq(on_left, self.plain.left), _CONDITIONING),
            (self.plain, [plain]),
            (Eq(self.plain.right, on_right), _CONDITIONING),
        )
        if agree is None:
            return None
        over, under = left - right, right - left
        excess = _mean_on(over, left) - _mean_on(over, right)
        distance = excess + _mean_on(under, right) - _mean_on(under, left)
        none = checked(
            Eq(E(abs(over)), 0),
            hypotheses,
            (Eq(E(abs(over)), distance), [rules.cases, rules.linearity]),
            (Eq(distance, 0), [agree.at({self.score: each}) for each in (over, under)]),
        )
        last = self.claim, [rules.vanishes(abs(over)), *filter(None, [none])]
        return checked(self.claim, hypotheses, last)
