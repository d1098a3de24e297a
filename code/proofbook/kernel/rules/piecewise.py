"""Signs, indicators, absolute values, roots, and terms that are 0 or 1."""

from collections.abc import Sequence
from fractions import Fraction

from ...syntax import terms as t
from ...syntax.analysis import Exp
from ...syntax.claims import Binary
from ...syntax.nodes import rebuilt
from ...syntax.terms import ONE, ZERO, Comparison, Indicator, Sign, Term, as_term
from ..inference import Statement, equation, primitive, require, require_form
from ..polynomials import at, product
from .algebra import ANY, NONZERO, SIGNS, Signs, excess, sign_of

_HALF = as_term(Fraction(1, 2))


def _signs(term: Term, facts: Sequence[Comparison]) -> Signs:
    """The signs that some comparisons with 0 leave for a term."""
    require(all(excess(fact) is term for fact in facts), "the facts are about the term")
    return ANY.intersection(*(SIGNS[fact.relation] for fact in facts))


@primitive("piecewise")
def indicator_by_sign(event: Comparison) -> Statement:
    """Let $s$ be the sign of $U - V$, which is $-1$, 0 or 1. The indicator of $U > V$ is $(s^2 +
    s)/2$, that of $U = V$ is $1 - s^2$, and that of $U < V$ is $(s^2 - s)/2$. For ≥, ≤ and ≠, add
    two of these."""
    s = Sign(excess(event))
    pieces = {-1: _HALF * (s**2 - s), 0: 1 - s**2, 1: _HALF * (s**2 + s)}
    happens = t.Sum(tuple(pieces[sign] for sign in sorted(SIGNS[event.relation])))
    return Statement(equation(Indicator(event), happens))


@primitive("piecewise")
def sign_by_indicators(term: Term, facts: Sequence[Comparison]) -> Statement:
    """The sign of $U$ is the indicator of $U > 0$ minus that of $U < 0$. A case that known facts
    rule out may be left out."""
    signs = _signs(term, facts)
    tie = Indicator(equation(term, ZERO)) if 0 in signs else ZERO
    value = 2 * Indicator(term > 0) + tie - 1 if signs >= NONZERO else sum(signs) * (1 - tie)
    return Statement(equation(Sign(term), value), facts, within="any")


@primitive("piecewise")
def one_sided(term: Term, fact: Comparison) -> Statement:
    """The sign of a nonnegative term equals the square of that sign. The sign of a nonpositive term
    equals minus that square."""
    signs = _signs(term, [fact])
    require(not signs >= NONZERO, "the term keeps to one side of 0")
    return Statement(equation(Sign(term), sum(signs) * Sign(term) ** 2), [fact])


@primitive("piecewise")
def sign_of_product(
    form: Comparison, number: Fraction, factors: Sequence[tuple[Term, int]]
) -> Statement:
    """The sign of a product is the product of the signs. A reciprocal keeps the sign."""
    require_form(form, form.left, product([as_term(number), *(t.Power(*f) for f in factors)]))
    signs = (Sign(f.denominator if isinstance(f, t.Quotient) else f) ** k for f, k in factors)
    conclusion = equation(Sign(form.left), product([as_term(sign_of(number)), *signs]))
    return Statement(conclusion, [form], exists_if=[factor for factor, _ in factors])


@primitive("piecewise")
def indicator_value(event: Comparison, fact: Comparison) -> Statement:
    """An indicator is 1 if a known fact implies its event, and 0 if a known fact rules the event
    out."""
    signs, happens = _signs(excess(event), [fact]), SIGNS[event.relation]
    require(signs <= happens or not signs & happens, "the fact settles the event")
    value = ONE if signs <= happens else ZERO
    return Statement(equation(Indicator(event), value), [fact], within="any")


@primitive("piecewise")
def absolute_value(term: Term, facts: Sequence[Comparison]) -> Statement:
    """An absolute value is the term times its sign."""
    signs = _signs(term, facts)
    sign = Sign(term) if signs >= NONZERO else sum(signs)
    return Statement(equation(t.Abs(term), term * sign), facts)


@primitive("piecewise")
def square_root(root: t.Sqrt, value: Term) -> Statement:
    """If $V$ is nonnegative and $V^2 = U$, then $V$ is the square root of $U$."""
    premises = [value >= 0, equation(value**2, root.body)]
    return Statement(equation(t.Sqrt(root.body), value), premises)


@primitive("binary")
def binary_square(claim: Binary, number: int) -> Statement:
    """A term that is 0 or 1 is its own square."""
    return Statement(equation(claim.terms[number] ** 2, claim.terms[number]), [claim])


@primitive("binary")
def own_square(terms: tuple[Term, ...]) -> Statement:
    """A term that is its own square is 0 or 1."""
    return Statement(Binary(terms), [equation(term**2, term) for term in terms])


@primitive("binary")
def two_values(value: t.Application | Sign | Exp, bit: Term) -> Statement:
    """A function of a term that is 0 or 1 is a mixture of its two values."""
    high, low = (
        rebuilt(value, lambda part, v=v: at(part, {bit: v}) if isinstance(part, Term) else part)  # type: ignore[misc]
        for v in (ONE, ZERO)
    )
    return Statement(equation(value, bit * high + (1 - bit) * low), [equation(bit**2, bit)])
