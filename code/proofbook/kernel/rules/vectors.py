"""Dot products and matrices, for vectors of any one length."""

from ...syntax import reasons
from ...syntax.binders import BigSum, free
from ...syntax.statistics import Expectation
from ...syntax.terms import Comparison, Dot, Image, Inverse, Outer, Term
from ..inference import Statement, equation, primitive, require, require_form
from ..polynomials import factors_of, product, rank, summands, total


def _components(vector: Term, form: Comparison) -> list[tuple[Term, Term]]:
    """A vector as a sum of scalars times vectors."""
    require_form(form, vector, form.right)
    rows = [sorted(factors_of(part), key=lambda f: f.sort) for part in summands(form.right)]
    return [(product(row[:-1]), row[-1]) for row in rows]


@primitive("vectors")
def bilinearity(dot: Dot, left: Comparison, right: Comparison) -> Statement:
    """A dot product is symmetric, and linear in each vector."""
    pairs = ((a, b) for a in _components(dot.left, left) for b in _components(dot.right, right))
    value = total(product([s, t, Dot(*sorted((u, v), key=rank))]) for (s, u), (t, v) in pairs)
    return Statement(equation(Dot(dot.left, dot.right), value), [left, right])


@primitive("vectors")
def linear_map(image: Image, form: Comparison) -> Statement:
    """A matrix times a linear combination of vectors is the same combination of the matrix times
    each vector."""
    value = total(product([s, Image(image.matrix, v)]) for s, v in _components(image.vector, form))
    return Statement(equation(image, value), [form])


@primitive("vectors")
def outer_product(left: Term, right: Term, vector: Term) -> Statement:
    """An outer product takes a vector to a multiple of its first factor."""
    return Statement(equation(Image(Outer(left, right), vector), left * Dot(right, vector)))


def _moved_in(node: Dot | Image, side: int) -> Term:
    parts = list(node.parts)
    parts[side] = parts[side].body
    return type(node)(*parts)


@primitive("linearity", "williams1991")
def through_mean(node: Dot | Image, side: int) -> Statement:
    """Multiplication by a constant vector or matrix may be moved inside a mean."""
    mean, other = node.parts[side], node.parts[1 - side]
    require(isinstance(mean, Expectation) and not other.random, "the other factor is constant")
    conclusion = equation(node, Expectation(mean.given, _moved_in(node, side)))
    return Statement(conclusion, because=[reasons.linearity], exists_if=[node])


@primitive("vectors")
def through_sum(node: Dot | Image, side: int) -> Statement:
    """Multiplication by a vector or matrix that does not depend on the index may be moved inside a
    sum."""
    whole, other = node.parts[side], node.parts[1 - side]
    require(isinstance(whole, BigSum) and whole.variable not in free(other), "it has no index")
    return Statement(equation(node, BigSum(whole.variable, _moved_in(node, side))))


@primitive("inverse-cancels")
def cancellation(matrix: Term, vector: Term, inverse_first: bool) -> Statement:
    """An invertible matrix and its inverse undo each other, in either order."""
    outer, inner = (Inverse(matrix), matrix) if inverse_first else (matrix, Inverse(matrix))
    conclusion = equation(Image(outer, Image(inner, vector)), vector)
    return Statement(conclusion, because=[reasons.inverse_cancels])
