"""Whether two formulas are the same at a glance: by arithmetic alone, with E[...] left shut.

Each is evaluated modulo a prime, with a hash for every part that is not arithmetic. This only
guides the search and measures steps; it never shows that anything is true.
"""

from functools import lru_cache
from hashlib import blake2b
from math import prod
from typing import Any

from ...syntax import statistics as s
from ...syntax import terms as t
from ...syntax.binders import Binder, fresh, nesting
from ...syntax.nodes import Node, rebuilt, remembered, walk
from ...syntax.substitution import renamed

PRIME = 2**61 - 1
_ARITHMETIC = (t.Sum, t.Product, t.Negation, t.Quotient, t.Power, t.Number)
_SYMMETRIC = (s.Covariance, s.Correlation, t.Minimum, t.Maximum, t.Dot)


def _hashed(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=7).digest())


def _over(top: int, bottom: int) -> int:
    return top * pow(bottom, PRIME - 2, PRIME)


def _part(part: object, seed: int) -> object:
    if isinstance(part, tuple):
        return [_part(each, seed) for each in part]
    return value(part, seed) if isinstance(part, Node) else part


def _value(node: Node, seed: int) -> int:
    match node:
        case t.Number(number):
            return _over(number.numerator, number.denominator)
        case t.Sum(terms):
            return sum(value(term, seed) for term in terms)
        case t.Product(factors):
            return prod(value(factor, seed) for factor in factors)
        case t.Negation(body):
            return -value(body, seed)
        case t.Quotient(top, bottom):
            return _over(value(top, seed), value(bottom, seed))
        case t.Power(base, exponent):
            return pow(value(base, seed), exponent, PRIME)
        case s.Expectation((), body) if not body.random:
            return value(body, seed)
        case t.Abs(body):
            return _hashed("abs", value(body, seed) ** 2 % PRIME)
        case t.Comparison(_, relation, _) if node.left.sort == "scalar":
            power = 2 if relation in ("=", "!=") else 1
            return _hashed(relation.replace("<", ">"), value(node.gap, seed) ** power % PRIME)
        case Binder(variable):
            node = renamed(node, fresh(variable, node, start=nesting(node)))
    parts: list[Any] = [_part(part, seed) for part in node.parts]
    if isinstance(node, s.Statistic):
        parts[0].sort()
    if isinstance(node, _SYMMETRIC):
        parts[-2:] = sorted(parts[-2:])
    return _hashed(seed, type(node).__name__, parts)


@lru_cache(maxsize=20_000)
def value(node: Node, seed: int = 0) -> int:
    """A number that two nodes share if they differ only by arithmetic."""
    return _value(node, seed) % PRIME


@remembered
def spelled_out(node: Any) -> Any:
    """With each defined name replaced by its meaning, and P(A) as a mean. Var and Cov stay."""
    match node:
        case t.Named(_, _, body):
            return spelled_out(body)
        case s.Probability(given, (event,)):
            return spelled_out(s.Expectation(given, t.Indicator(event)))
    return rebuilt(node, spelled_out)


def spread(term: t.Term) -> t.Term:
    """With each mean taken term by term, and nothing multiplied out."""
    match term:
        case s.Expectation((), body) if not body.random:
            return body
        case s.Expectation((), t.Sum() | t.Negation() as body):
            return rebuilt(body, lambda part: spread(s.Expectation((), part)))
        case s.Expectation((), t.Product() | t.Quotient() as body) if _is_a_multiple(body):
            return rebuilt(body, lambda part: spread(s.Expectation((), part)))
        case t.Sum() | t.Negation() | t.Product() | t.Quotient():
            return rebuilt(term, spread)
    return term


def _is_a_multiple(term: t.Product | t.Quotient) -> bool:
    """Whether it is one random factor, times or over constants."""
    if isinstance(term, t.Quotient):
        return not term.parts[1].random
    return sum(factor.random for factor in term.factors) == 1


def gap(claim: t.Comparison, seed: int = 0) -> int:
    """The value of one side less the other."""
    return (value(claim.left, seed) - value(claim.right, seed)) % PRIME


def restates(claim: t.Comparison, goal: t.Comparison) -> bool:
    """Whether the claim is the goal with its terms moved about, or multiplied by a number."""
    scaled = (gap(claim) * gap(goal, 1) - gap(claim, 1) * gap(goal)) % PRIME == 0
    return (
        scaled
        and bool(gap(claim)) == bool(gap(goal))
        and bool(gap(goal) or same_shape(claim, goal))
    )


def same_shape(claim: t.Comparison, goal: t.Comparison) -> bool:
    """Whether two claims have the same sides, but for the order of terms and factors."""
    return {shape(claim.left), shape(claim.right)} == {shape(goal.left), shape(goal.right)}


def shape(node: Node) -> object:
    """What is left of a formula when the order of terms and factors is forgotten."""
    shapes = list(map(str, map(shape, node.children)))
    if isinstance(node, t.Sum | t.Product):
        shapes.sort()
    return (type(node).__name__, *shapes) if shapes else node.fingerprint


def atoms(*terms: t.Term) -> list[Any]:
    """The largest parts that are not arithmetic."""
    found: list[Any] = []
    for term in terms:
        found += atoms(*term.children) if isinstance(term, _ARITHMETIC) else [term]  # type: ignore[arg-type]
    return list(dict.fromkeys(found))


def variables(node: Node) -> set[int]:
    """The random variables that a formula speaks of, even through a defined name."""
    return {value(x) for x in walk(spelled_out(node)) if isinstance(x, t.Symbol) and x.random}
