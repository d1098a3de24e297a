"""Polynomial identities, and the signs that a polynomial's shape shows."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from ...syntax import terms as t
from ...syntax.analysis import Exp
from ...syntax.binders import BigProduct, BigSum
from ...syntax.families import Index, Size
from ...syntax.nodes import remembered
from ...syntax.terms import ZERO, Comparison, Relation, Term
from ..inference import Statement, equation, primitive, require
from ..polynomials import difference, equal, expand, product, total

Signs = frozenset[int]
ANY, NONZERO, NONNEGATIVE = Signs({-1, 0, 1}), Signs({-1, 1}), Signs({0, 1})
POSITIVE, NIL = Signs({1}), Signs({0})

# The signs of left - right that each relation allows.
SIGNS: dict[Relation, Signs] = {
    "=": NIL,
    "!=": NONZERO,
    ">": POSITIVE,
    ">=": NONNEGATIVE,
    "<": Signs({-1}),
    "<=": Signs({-1, 0}),
}


@remembered
def excess(claim: Comparison) -> Term:
    """left - right."""
    return difference(claim.left, claim.right)


def sign_of(number: Fraction | int) -> int:
    """-1, 0 or 1."""
    return (number.numerator > 0) - (number.numerator < 0)


@primitive("algebra")
def expansion(term: Term, values: Sequence[Comparison], zeros: Sequence[Comparison]) -> Statement:
    """A polynomial may be multiplied out. An unknown may be replaced by a term that is known to
    equal it, and any multiple of a term that is known to be 0 may be dropped."""
    require(all(each.relation == "=" for each in (*values, *zeros)), "they are equations")
    meanings = {each.left: each.right for each in values}
    expanded = expand(term, lambda atom: meanings.get(atom, atom), list(map(excess, zeros)))
    return Statement(equation(term, expanded), [*values, *zeros], within="any", exists_if=[term])


@primitive("algebra")
def combination(claim: Comparison, rows: Sequence[tuple[Term, Comparison]]) -> Statement:
    """An equation holds if the difference of its sides is a sum of multiples of such differences
    from known equations, once denominators are cleared."""
    equations = [each for _, each in rows]
    require(all(each.relation == "=" for each in (claim, *equations)), "they are equations")
    combined = total(product([multiplier, excess(each)]) for multiplier, each in rows)
    require(equal(excess(claim), combined), "the equations add up")
    multipliers = [multiplier for multiplier, _ in rows]
    return Statement(claim, equations, within="any", exists_if=[claim, *multipliers])


@cache
def _added(left: Signs, right: Signs) -> Signs:
    if any(a * b < 0 for a in left for b in right):
        return ANY
    return Signs(sign_of(a + b) for a in left for b in right)


def signs_by_shape(term: Term, signs: Callable[[Term], Signs]) -> Signs:
    """The signs that a defined scalar can have at an outcome, from those of its parts there."""
    match term:
        case t.Number(value):
            return Signs({sign_of(value)})
        case t.Negation(body):
            return Signs(-sign for sign in signs(body))
        case t.Sum(terms):
            result = NIL
            for summand in terms:
                result = ANY if result is ANY else _added(result, signs(summand))
            return result
        case t.Product(factors):
            result = POSITIVE
            for factor in dict.fromkeys(factors):
                count = sum(other is factor for other in factors)
                result = Signs(a * b**count for a in result for b in signs(factor))
            return result
        case t.Power(base, exponent):
            return Signs(sign**exponent for sign in signs(base))
        case t.Quotient(_, denominator):
            return signs(denominator) & NONZERO
        case t.Abs(body):
            return Signs(map(abs, signs(body)))
        case t.Sign(body):
            return signs(body)
        case t.Sqrt(body):
            return signs(body) & NONNEGATIVE
        case t.Indicator():
            return NONNEGATIVE
        case t.Dot(left, right) if left is right:
            return NONNEGATIVE
        case Exp() | Size() | Index():
            return POSITIVE
    return ANY


@primitive("nonnegative")
def positivity(claim: Comparison, form: Term, facts: Sequence[Comparison]) -> Statement:
    """A comparison holds if the difference of its sides can be written so that known facts make its
    sign plain. Squares, absolute values, roots and indicators are nonnegative; exponentials,
    indices and sample sizes are positive; and signs add and multiply as usual. From facts that
    conflict, anything follows."""
    known: dict[Term, Signs] = {}
    for fact in facts:
        known[excess(fact)] = known.get(excess(fact), ANY) & SIGNS[fact.relation]

    def signs(term: Term) -> Signs:
        return signs_by_shape(term, signs) & known.get(term, ANY)

    require(claim.left.sort == form.sort == "scalar", "the terms are numbers")
    if (found := signs(form)) and signs(ZERO):
        require(found <= SIGNS[claim.relation], "the sign is plain")
        require(equal(excess(claim), form), "the form is the difference of the sides")
    return Statement(claim, facts, within="any", exists_if=[claim, form])


def gathered(kind: type, signs: Signs) -> Signs:
    """The signs of a mean, sum or product of values with these signs."""
    if kind is BigProduct:
        return signs | Signs(map(abs, signs))
    return ANY if signs >= NONZERO else signs


@primitive("nonnegative")
def termwise(whole: BigSum | BigProduct, fact: Comparison, relation: Relation) -> Statement:
    """A sum over an index has any sign that all its terms share: positive, nonnegative, negative,
    nonpositive or 0. A product over an index is positive, nonnegative, nonzero or 0 if all its
    factors are."""
    require(excess(fact) is whole.body, "it is the term")
    require(gathered(type(whole), SIGNS[fact.relation]) <= SIGNS[relation], "the sign is kept")
    return Statement(Comparison(whole, relation, ZERO), [fact])
