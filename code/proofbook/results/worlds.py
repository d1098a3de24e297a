"""The value of a checked formula as a sympy expression."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import sympy

from ..kernel.theorems import Theorem
from ..syntax import terms as t
from ..syntax.analysis import Exp, Log, Slope
from ..syntax.binders import BigProduct, BigSum, Listing
from ..syntax.definitions import unfold
from ..syntax.errors import NotationError, Undefined, expect
from ..syntax.families import Member, is_position
from ..syntax.nodes import walk
from ..syntax.statistics import Expectation
from ..syntax.substitution import replace
from .families.functions import JUMPS
from .families.rounding import misjudged
from .families.setting import as_sympy
from .interpreter import Interpreter, World, loose_indices
from .numbered import Part
from .special import Example, Family, with_sound_totals


def _right_slope(f: Callable[[Any], Any], x: Any) -> Any:
    """sympy would take a point that is a letter to lie in one piece of the function."""
    step = sympy.Dummy("h", positive=True)
    rise = sympy.sympify(f(x + step) - f(x))
    corners = rise.atoms(*JUMPS, sympy.Abs, sympy.Min, sympy.Max, sympy.Heaviside)
    if any(each.has(step) and each.free_symbols != {step} for each in corners):
        raise NotationError("The slope of a function in pieces needs a number for its point.")
    return sympy.limit(rise / step, step, 0)


class _Sympy(Interpreter):
    def __init__(self, world: World, mean: Callable[[Any], Any] | None) -> None:
        super().__init__(world)
        self.mean = mean
        for term, value in list(self.world.items()):
            if isinstance(term, Listing) and isinstance(value, tuple | list):
                size = term.variable.over
                if self.world.setdefault(size, len(value)) != len(value):
                    raise NotationError(f"Give each family as many members as {size}.")

    def __call__(self, term: t.Term) -> Any:
        value = super().__call__(term)
        listed = term.sort in ("vector", "matrix") and isinstance(value, tuple)
        return sympy.Matrix(value) if listed else value

    def _compute(self, term: t.Term) -> Any:
        divides = isinstance(term, t.Quotient) and term not in self.world
        if divides and self(term.parts[1]).is_zero:
            raise Undefined(f"{term} has no value here, since {term.parts[1]} is 0.")
        if term not in self.world and (value := self._for_every_member(term)) is not None:
            return self.convert(value)
        if term in self.world or not isinstance(term, BigSum | BigProduct):
            return super()._compute(term)
        size = self(term.variable.over)
        if size.is_number:
            return super()._compute(term)
        index = sympy.Dummy("i", integer=True, positive=True)
        body = _Sympy(self.world | {term.variable: index}, self.mean)(term.body)
        whole = sympy.Sum if isinstance(term, BigSum) else sympy.Product
        if body.is_Matrix:
            return body.applyfunc(lambda entry: whole(entry, (index, 1, size)))
        return whole(body, (index, 1, size))

    def _for_every_member(self, term: t.Term) -> Any:
        """The value of a term such as E[X₂], if the world gives one to E[Xᵢ] and none to i."""
        for key, value in self.world.items():
            for index in loose_indices(key, self.world) if type(key) is type(term) else ():
                places = (x.position for x in walk(term) if isinstance(x, Member))
                fitting = (place for place in places if is_position(place, index.over))
                if any(unfold(replace(key, {index: place})) is term for place in fitting):
                    return value
        return None

    def _member(self, family: t.Term, position: Any) -> Any:
        given = self.world[unfold(family)]
        if isinstance(given, sympy.IndexedBase):
            return given[position]
        if isinstance(given, tuple | list):
            if not position.is_Integer or not 1 <= position <= len(given):
                raise NotationError(f"The list for {family} has no member {position}.")
            return self.convert(given[position - 1])
        if not callable(given) or isinstance(given, sympy.Symbol):
            raise NotationError(f"Give {family} a list, an IndexedBase or a function of the index.")
        return self.convert(given(position))

    def convert(self, value: Any) -> Any:
        return tuple(map(as_sympy, value)) if isinstance(value, list) else as_sympy(value)

    def other(self, term: t.Term) -> Any:
        match term:
            case t.Sqrt(body) | Log(body) if self(body).is_negative:
                raise Undefined(f"{term} has no value here, since {body} is negative.")
            case Log(body) if self(body).is_zero:
                raise Undefined(f"{term} has no value here, since {body} is 0.")
            case t.Product(factors):
                return reduce(operator.mul, map(self, factors))
            case t.Sqrt(body):
                return sympy.sqrt(self(body))
            case t.Sign(body):
                return sympy.sign(self(body))
            case Exp(body):
                return sympy.exp(self(body))
            case Log(body):
                if misjudged(value := sympy.log(self(body))):
                    raise NotationError(f"{term} is too near 0 here for sympy to know its sign.")
                return value
            case Slope(function, point) if function in self.world:
                return _right_slope(self.world[function], self(point))
            case Member(family, position) if unfold(family) in self.world:
                return self._member(family, self(position))
            case Listing():
                return tuple(map(self, self.members(term)))
            case t.Indicator(t.Comparison(left, relation, right)):
                event = sympy.Rel(self(left), self(right), "==" if relation == "=" else relation)
                return sympy.Piecewise((1, event), (0, True))
            case t.Dot(left, right):
                return self(left).dot(self(right))
            case t.Outer(left, right):
                return self(left) * self(right).T
            case t.Image(matrix, vector):
                return self(matrix) * self(vector)
            case t.Inverse(matrix):
                return self(matrix).inv()
            case Expectation(_, body) if self.mean and not term.variables:
                event = sympy.Mul(*(self(t.Indicator(event)) for event in term.events))
                return self.mean(self(body) * event) / (self.mean(event) if term.events else 1)
        return None


def in_sympy(
    formula: Part | t.Term, world: World | None = None, mean: Callable[[Any], Any] | None = None
) -> Any:
    """A term, or the right side of a checked claim, as a sympy expression in a world.

    `mean` takes the expectation of a sympy expression, for the means that the world leaves out.
    """
    expect(formula, Part | t.Term, "in_sympy takes a term or a checked claim")
    expect(world, Mapping | None, "A world is a dict, as in {X: x}")
    if mean is not None and not callable(mean):
        raise NotationError("`mean` is a function that takes the mean of a sympy expression.")
    if isinstance(formula, Family):
        return with_sound_totals(formula.at(formula.claim.right, world or {})).doit()
    if isinstance(formula, Example):
        return sympy.sympify(formula.table.value(formula.claim.right))
    term = formula.claim.right if isinstance(formula, Theorem) else formula
    return _Sympy(world or {}, mean)(term)
