"""Particular cases of a hypothesis about all members or all numbers, for testing it by."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product
from typing import Any, TypeVar

import numpy as np

from ..syntax.analysis import Convex, Increasing
from ..syntax.binders import ForAll, fresh
from ..syntax.families import Index
from ..syntax.substitution import opened
from ..syntax.terms import Claim, Symbol, Term, as_term
from .draws import OnDraws
from .inputs import AXES

T = TypeVar("T")
Case = tuple[OnDraws, Claim, str]  # where to test it, what it says, and which case it is

_POINTS = [0, 1, -1, Fraction(1, 2), 3]
_GRID = [Fraction(k, 4) for k in range(-12, 13)]
_NESTED = 4


def first_and_last(items: Sequence[T], count: int) -> list[T]:
    """At most so many of the items: the first few and the last."""
    return [*items[:-1][: count - 1], *items[-1:]]


def _values(draws: OnDraws, variable: Symbol, nested: bool) -> Sequence[Any]:
    if isinstance(variable, Index):
        positions = range(1, draws.size(variable.over) + 1) if variable.over in draws.world else ()
        return first_and_last(positions, _NESTED) if nested else positions
    if variable.sort == "scalar":
        return _POINTS
    arrays = (x for key, x in draws.world.items() if isinstance(key, Term) and AXES.get(key.sort))
    shapes = [(array.shape[-1],) * AXES[variable.sort] for array in arrays][:1]
    return [x for shape in shapes for x in np.random.default_rng(0).integers(-3, 4, (3, *shape))]


def _instances(draws: OnDraws, claim: ForAll) -> Iterator[Case]:
    variables = claim.peeled()[0]
    for values in product(*(_values(draws, name, len(variables) > 1) for name in variables)):
        case: Any = claim
        arrays: dict[Term, Any] = {}
        for value in values:
            if isinstance(value, np.ndarray):
                term: Term = fresh(case.variable, case, *arrays, *draws.world)
                arrays[term] = value.astype(float)
            else:
                term = as_term(value)
            case = opened(case, term)
        where = OnDraws(draws.world | arrays, draws.exact) if arrays else draws
        said = (f"{name} = {value}" for name, value in zip(variables, values, strict=True))
        yield where, case, f"at {' and '.join(said)}"


def cases_of(draws: OnDraws, claim: ForAll | Convex | Increasing) -> Iterator[Case]:
    """Each member, or a few of them where indices nest, and a few numbers near zero."""
    if isinstance(claim, ForAll):
        yield from _instances(draws, claim)
        return
    f = claim.function
    for a, b in [*pairwise(_GRID), *pairwise(_GRID[1::2])]:
        if isinstance(claim, Convex):
            case = f((a + b) / 2) <= (f(a) + f(b)) / 2
        else:
            case = f(a) < f(b) if claim.strictly else f(a) <= f(b)
        yield draws, case, f"between {a} and {b}"
