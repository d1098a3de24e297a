"""Which moments a term has.

A term's weight is 1/p if its p-th absolute moment is finite: 0 if it is bounded, and infinite if
nothing is known. By Hölder's inequality, weights add under multiplication.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from ...syntax import terms as t
from ...syntax.analysis import Exp
from ...syntax.binders import BigProduct, BigSum
from ...syntax.claims import Independent, Moments
from ...syntax.information import is_known
from ...syntax.statistics import Average, Expectation
from ...syntax.terms import Comparison, Term
from ..inference import Statement, equation, primitive, require
from ..polynomials import product

Weight = Fraction | float | int
UNKNOWN = math.inf


def finite(term: Term, weight: Weight) -> Moments:
    """That the term has this weight at most."""
    order = 1 / Fraction(weight) if weight else math.inf
    return Moments(int(order) if weight and order % 1 == 0 else order, (term,))


def weight_of(claim: Moments) -> Weight:
    """The weight that a claim gives its terms."""
    require(claim.order > 0, "the order is positive")
    return 1 / Fraction(claim.order) if claim.order < math.inf else 0


def weight_by_shape(term: Term, weight: Callable[[Term], Weight]) -> Weight:
    """A weight of a defined random term, from those of its parts."""
    match term:
        case t.Indicator() | t.Sign():
            return 0
        case t.Sum(terms):
            return max(map(weight, terms))
        case t.Negation(body) | t.Abs(body) | BigSum(_, body):
            return weight(body)
        case t.Sqrt(body):
            return weight(body) * Fraction(1, 2)
        case t.Product(factors):
            return sum(map(weight, factors))
        case t.Power(base, exponent):
            return exponent and exponent * weight(base)
        case t.Dot(left, right) | t.Outer(left, right) | t.Image(left, right):
            return weight(left) + weight(right)
        case Expectation(_, body) | Average(body) if not getattr(term, "events", ()):
            return min(weight(body), 1)  # Jensen's inequality, as the mean exists
        case Exp(body) | BigProduct(_, body) | Expectation(_, body):
            return UNKNOWN if weight(body) else 0
    return UNKNOWN


@primitive("moments", "williams1991")
def holder(claim: Moments, facts: Sequence[Moments]) -> Statement:
    """Say that $U$ has $p$ moments if the mean of $|U|^p$ is finite. If each term of a sum has $p$
    moments, so has the sum, and if $U$ has, so has a conditional mean of $U$ given variables. If
    $U$ has $p$ moments and $V$ has $q$, then $UV$ has $r$, where $1/r = 1/p + 1/q$. Indicators are
    bounded, and so is the exponential of a bounded term."""
    known: dict[Term, Weight] = {}
    for fact in facts:
        for term in fact.terms:
            known[term] = min(known.get(term, UNKNOWN), weight_of(fact))

    def weight(term: Term) -> Weight:
        return min(weight_by_shape(term, weight), known.get(term, UNKNOWN)) if term.random else 0

    require(all(weight(term) <= weight_of(claim) for term in claim.terms), "the moments add up")
    return Statement(claim, facts)


@primitive("moments")
def root_moments(power: t.Power | t.Abs, weight: Weight) -> Statement:
    """If $U^k$ or $|U|^k$ has $p$ moments, then $U$ has $kp$."""
    exponent = power.exponent if isinstance(power, t.Power) else 1
    return Statement(finite(power.parts[0], Fraction(weight) / exponent), [finite(power, weight)])


@primitive("moments")
def sandwich(low: Term, term: Term, high: Term, weight: Weight) -> Statement:
    """A term that lies between two others has $p$ moments if both of those have."""
    order = [Comparison(low, "<=", term), Comparison(term, "<=", high)]  # Python would flip X <= n
    return Statement(finite(term, weight), [*order, finite(low, weight), finite(high, weight)])


@primitive("moments", "williams1991")
def tonelli(known: Term, mean: Expectation) -> Statement:
    """If $V$ is nonnegative, and its mean given $X$ times $f(X)$ is integrable, then $V$ times
    $f(X)$ is integrable."""
    require(not mean.events and is_known(known, mean.variables), "the factor is known")
    premises = [finite(product([known, mean]), 1), mean.body >= 0]
    return Statement(finite(product([known, mean.body]), 1), premises)


@primitive("moments")
def finitely_many(value: t.Application) -> Statement:
    """A function is bounded if each of its random arguments is 0 or 1."""
    bits: list[Comparison] = [equation(a**2, a) for a in value.arguments if a.random]
    return Statement(finite(value, 0), bits)


@primitive("moments", "williams1991")
def independent_moments(factors: Sequence[Term], weight: Weight) -> Statement:
    """A product of independent factors has $p$ moments if each factor has."""
    apart = Independent(tuple((factor,) for factor in factors), (), ())
    premises = [apart, *(finite(factor, weight) for factor in factors)]
    return Statement(finite(product(factors), weight), premises)
