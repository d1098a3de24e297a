"""Meeting equations about means, chances and variances by choosing the chances of the rows.

Once the means are fixed, each such equation says that some quantity has mean zero. That is linear
in the chances, so a linear program finds them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from ..kernel import statistics as s
from ..kernel.terms import Symbol, Term
from .drafts import Draft
from .linear import Value, entries, entrywise, solve_nonnegative
from .reading import parts
from .surds import Real, Surd, divide, root
from .world import Column


@dataclass(frozen=True, eq=False)
class Balance:
    """A quantity, given on some rows and zero elsewhere, that is to have mean zero."""

    source: s.Statistic
    values: dict[int, Real]


class _Targets:
    """What each statistic is to be: as a hypothesis states, or else near what it is now."""

    def __init__(self, draft: Draft, rounding: bool) -> None:
        self.world, self.stated, self.rounding = draft.world, draft.plan.problem.stated, rounding
        self.wanted: dict[s.Statistic, Column] = {}
        for statistic, value in self.stated.items():
            self.wanted[statistic] = self.world.rows(value)
            for inner in parts(value):
                if isinstance(inner, s.Statistic) and inner not in self.stated:
                    self.wanted[inner] = self.world.rows(inner)

    def _centred(self, statistic: s.Statistic, body: Term) -> Column:
        mean = s.Expectation(statistic.given, body)
        values = self.world.setting(statistic).rows(body)
        if mean not in self.wanted:
            now = self.world.rows(mean)
            simple = self.rounding and not any(isinstance(x, Surd) for x in now)
            self.wanted[mean] = [_rounded(x, values) for x in now] if simple else now
        return [x - centre for x, centre in zip(values, self.wanted[mean], strict=True)]

    def _deviation(self, statistic: s.Statistic, body: Term) -> Real:
        """The stated standard deviation, with 1 standing for any that is not stated."""
        if variance := self.wanted.get(s.Variance(statistic.given, body)):
            return root(abs(variance[0])) or 1
        return self.wanted.get(s.Deviation(statistic.given, body), [1])[0] or 1

    def _quantities(self, statistic: s.Statistic) -> list[Value]:
        """At each row, the quantities whose means vanish when the statistic is on target."""
        target = self.wanted[statistic]
        if isinstance(statistic, s.Expectation | s.Probability):
            [values] = self.world.setting(statistic).subjects(statistic)
            return [
                entrywise(lambda x, y: x - y, *pair) for pair in zip(values, target, strict=True)
            ]
        left, right = statistic.parts[1], statistic.parts[-1]
        rows = zip(
            self._centred(statistic, left), self._centred(statistic, right), target, strict=True
        )
        if isinstance(statistic, s.Correlation) and any(target):
            ratio = divide(self._deviation(statistic, right), self._deviation(statistic, left))
            return [(x * y - rho * ratio * x * x, y * y - (ratio * x) ** 2) for x, y, rho in rows]
        power = 2 if isinstance(statistic, s.Deviation) else 1
        return [x * y - value**power for x, y, value in rows]

    def balances(self) -> Iterator[Balance]:
        """All that must have mean zero, including the means that are fixed along the way."""
        done: set[s.Statistic] = set()
        while waiting := [statistic for statistic in self.wanted if statistic not in done]:
            done.update(waiting)
            for statistic in waiting:
                quantities = self._quantities(statistic)
                for _, kept in self.world.setting(statistic).strata(statistic):
                    for values in zip(*(entries(quantities[i]) for i in kept), strict=True):
                        yield Balance(statistic, dict(zip(kept, values, strict=True)))


def _rounded(mean: Fraction, values: Column) -> Real:
    """A simple number near the mean, which some chances on these values can still give."""
    nearby = (divide(round(mean * scale), scale) for scale in (1, 2, 4))
    return next((x for x in nearby if min(values) < x < max(values)), mean)


def _factors(equations: list[list[Real]], floor: list[int]) -> list[Real] | None:
    """Numbers, each at least its floor, that every equation's coefficients weigh to zero."""
    shifted = [
        [*row, -sum(x for x, least in zip(row, floor, strict=True) if least)] for row in equations
    ]
    extra = solve_nonnegative(shifted)
    return None if extra is None else [x + least for x, least in zip(extra, floor, strict=True)]


def _balanced(
    draft: Draft, weights: list[Real], clique: list[Symbol], balances: list[Balance], random: Random
) -> list[Real] | None:
    """New weights, which differ from the old by a function of the clique alone."""
    cells = [cell for cell in draft.world.cells(clique) if any(weights[i] for i in cell)]
    random.shuffle(cells)
    masses = [sum(weights[i] for i in cell) for cell in cells]
    equations = [
        [
            divide(sum(weights[i] * balance.values.get(i, 0) for i in cell), mass)
            for cell, mass in zip(cells, masses, strict=True)
        ]
        for balance in balances
    ]
    if any(isinstance(x, Surd) for x in entries(equations)):
        return None
    equations = [row for row in equations if any(row)] or [[0] * len(cells)]
    draft.plan.problem.spent += (
        3 * len(weights) * len(balances) + 6 * len(cells) * len(equations) ** 2
    )
    needed = {random.choice(list(balance.values)) for balance in balances if balance.source.events}
    sparse = [int(not needed.isdisjoint(cell) if needed else cell is cells[0]) for cell in cells]
    factors = _factors(equations, [1] * len(cells)) or _factors(equations, sparse)
    if not factors or not any(factors):
        return None
    scale = {
        i: divide(f, m) for cell, f, m in zip(cells, factors, masses, strict=True) for i in cell
    }
    return [weight * scale.get(i, 0) for i, weight in enumerate(weights)]


def reweighed(draft: Draft, random: Random) -> Draft:
    """The draft with chances that give the stated statistics, or unchanged if it finds none.

    One clique of the network changes at a time, so the independences survive.
    """
    plan = draft.plan
    if not plan.problem.stated or len(draft.weights) == 1:
        return draft
    balances = list(_Targets(draft, rounding=random.random() < 0.7).balances())
    weights: list[Real] = list(draft.weights)
    cliques = plan.cliques()
    for count, clique in enumerate(cliques, 1):
        later = set().union(*cliques[count:]).difference(*cliques[:count])
        due = [b for b in balances if later.isdisjoint(plan.inputs(b.source))]
        if any(sum(weights[i] * x for i, x in balance.values.items()) for balance in due):
            found = _balanced(draft, weights, clique, due, random)
            if found is None:
                return draft
            weights = found
    return draft.with_weights(weights)
