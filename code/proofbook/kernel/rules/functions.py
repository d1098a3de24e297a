"""The exponential and the logarithm, and convex and increasing functions."""

from collections.abc import Sequence

from ...syntax import reasons
from ...syntax.analysis import Convex, Exp, Increasing, Log, Slope
from ...syntax.binders import BigProduct, BigSum
from ...syntax.families import Index
from ...syntax.terms import Comparison, Indicator, Relation, Term
from ..inference import Statement, equation, primitive, require_form
from ..polynomials import product, total


def _power(base: Term, exponent: int) -> Term:
    return (base if exponent > 0 else 1 / base) ** abs(exponent)


@primitive("logarithms")
def exp_of_sum(form: Comparison, parts: Sequence[tuple[int, Term]]) -> Statement:
    """The exponential of a sum is the product of the exponentials."""
    require_form(form, form.left, total(count * part for count, part in parts))
    value = product(_power(Exp(part), count) for count, part in parts)
    conclusion = equation(Exp(form.left), value)
    return Statement(conclusion, [form], exists_if=[part for _, part in parts])


@primitive("logarithms")
def log_of_product(form: Comparison, factors: Sequence[tuple[Term, int]]) -> Statement:
    """The logarithm of a product of positive factors is the sum of their logarithms."""
    require_form(form, form.left, product(_power(*pair) for pair in factors))
    value = total(count * Log(factor) for factor, count in factors)
    return Statement(equation(Log(form.left), value), [form])


@primitive("logarithms")
def inverse_functions(term: Term, exp_first: bool) -> Statement:
    """The exponential and the logarithm undo each other."""
    return Statement(equation(Exp(Log(term)) if exp_first else Log(Exp(term)), term))


@primitive("logarithms")
def product_of_exponentials(index: Index, term: Term) -> Statement:
    """A product of exponentials over an index is the exponential of the sum."""
    return Statement(equation(BigProduct(index, Exp(term)), Exp(BigSum(index, term))))


@primitive("logarithms")
def sum_of_logarithms(index: Index, term: Term) -> Statement:
    """The logarithm of a product of positive factors over an index is the sum of their
    logarithms."""
    return Statement(equation(Log(BigProduct(index, term)), BigSum(index, Log(term))))


@primitive("convexity")
def exp_tangent(point: Term, touch: Term, strict: bool) -> Statement:
    """The exponential lies above each of its tangents, and meets it only where they touch."""
    line, tie = Exp(touch) * (1 + point - touch), Indicator(equation(point, touch))
    conclusion = Exp(point) + tie > line if strict else Exp(point) >= line
    return Statement(conclusion, because=[reasons.convexity])


@primitive("convexity")
def log_tangent(point: Term, touch: Term, strict: bool) -> Statement:
    """The logarithm lies below its tangent at any positive point, and meets it only there."""
    line, tie = Log(touch) + (point - touch) * (1 / touch), Indicator(equation(point, touch))
    conclusion = Log(point) - tie < line if strict else Log(point) <= line
    return Statement(conclusion, because=[reasons.convexity])


@primitive("convexity", "williams1991")
def tangent(convex: Convex, point: Term, touch: Term) -> Statement:
    """A convex function lies above its tangent from the right at any point."""
    f = convex.function
    return Statement(f(point) >= f(touch) + Slope(f, touch) * (point - touch), [convex])


@primitive("monotonicity")
def order_preserving(shape: Increasing | type[Exp] | type[Log], fact: Comparison) -> Statement:
    """The exponential, the logarithm and a strictly increasing function keep any comparison. A
    function that never falls keeps ≤ and ≥."""
    left, relation, right = fact.parts
    if not isinstance(shape, Increasing):
        conclusion = Comparison(shape(left), relation, shape(right))
        return Statement(conclusion, [fact], because=[reasons.monotonicity], within="any")
    weak: dict[Relation, Relation] = {"<": "<=", ">": ">=", "<=": "<=", ">=": ">=", "=": "="}
    f, kept = shape.function, relation if shape.strictly else weak[relation]
    return Statement(Comparison(f(left), kept, f(right)), [fact, shape], within="any")
