"""Sums and products over an index."""

from collections.abc import Sequence

from ...syntax import reasons
from ...syntax.binders import BigProduct, BigSum, free
from ...syntax.families import Index
from ...syntax.statistics import Condition, Expectation
from ...syntax.substitution import opened
from ...syntax.terms import ONE, Comparison, Indicator, Quotient, Term
from ..definedness import integrable
from ..inference import Statement, equation, primitive, require, require_form
from ..polynomials import product, total
from .logic import require_value


@primitive("sums")
def index_range(index: Index, upper: bool) -> Statement:
    """An index that runs over $n$ terms is at least 1 and at most $n$."""
    return Statement(index <= index.over if upper else index >= 1)


@primitive("sums")
def distribution(whole: BigSum, form: Comparison, rows: Sequence[tuple[Term, Term]]) -> Statement:
    """A sum over an index may be split term by term. A factor that does not depend on the index
    comes out, and the sum of $n$ ones is $n$."""
    index, body = whole.variable, whole.body
    require_form(form, body, total(map(product, rows)))
    require(not any(index in free(outer) for outer, _ in rows), "what comes out has no index")
    parts = (product([c, index.over if a is ONE else BigSum(index, a)]) for c, a in rows)
    return Statement(equation(BigSum(index, body), total(parts)), [form])


@primitive("sums")
def equal_indices(index: Index, position: Term, term: Term) -> Statement:
    """In a term that is multiplied by the indicator of $i = j$, we may write $j$ for the index $i$,
    even inside a mean."""
    same, moved = Indicator(equation(index, position)), opened(BigSum(index, term), position)
    conclusion = equation(product([same, term]), product([same, moved]))
    return Statement(conclusion, provided=require_value(index, position))


@primitive("sums")
def single_term(index: Index, position: Term, term: Term) -> Statement:
    """If each term of a sum over $j$ is multiplied by the indicator of $j = i$, only the term at
    $i$ is left."""
    require(index not in free(position), "the position does not move with the index")
    whole = BigSum(index, product([Indicator(equation(index, position)), term]))
    conclusion = equation(whole, opened(BigSum(index, term), position))
    return Statement(conclusion, provided=require_value(index, position), exists_if=[whole])


@primitive("sums")
def exchange(first: Index, second: Index, term: Term) -> Statement:
    """Two sums may be taken in either order."""
    one, other = BigSum(first, BigSum(second, term)), BigSum(second, BigSum(first, term))
    return Statement(equation(one, other))


@primitive("linearity", "williams1991")
def mean_of_sum(given: tuple[Condition, ...], whole: BigSum) -> Statement:
    """The mean of a sum over an index is the sum of the means, if each term is integrable."""
    index, body = whole.variable, whole.body
    require(not any(index in free(term) for term in given), "the conditions have no index")
    mean = Expectation(given, BigSum(index, body))
    conclusion = equation(mean, BigSum(index, Expectation(given, body)))
    return Statement(conclusion, (), integrable(body), [reasons.linearity], exists_if=[mean])


@primitive("sums")
def product_of_products(whole: BigProduct, form: Comparison, factors: Sequence[Term]) -> Statement:
    """A product over an index may be split factor by factor, and a product of reciprocals is the
    reciprocal of the product."""
    index, body = whole.variable, whole.body
    require_form(form, body, product(factors))
    parts = (
        1 / BigProduct(index, f.denominator) if isinstance(f, Quotient) else BigProduct(index, f)
        for f in factors
    )
    conclusion = equation(BigProduct(index, body), product(parts))
    return Statement(conclusion, [form], exists_if=[whole, *factors])


@primitive("sums")
def de_morgan(index: Index, event: Comparison) -> Statement:
    """The indicator that at least one of $n$ events happens is 1 minus the product of the
    indicators that each fails."""
    some = Indicator(BigSum(index, Indicator(event)) >= 1)
    return Statement(equation(some, 1 - BigProduct(index, Indicator(event.opposite))))


@primitive("monotonicity")
def factorwise(index: Index, low: Term, high: Term) -> Statement:
    """Of two products of nonnegative factors, the one with the larger factors is the larger."""
    conclusion = BigProduct(index, low) <= BigProduct(index, high)
    return Statement(conclusion, [Comparison(low, "<=", high)], [low >= 0], [reasons.monotonicity])
