"""The value of a checked formula in one particular world, so that cells never retype it.

A world maps terms to values, and function symbols to Python functions. Any term may be given a
value, from a single variable up to a whole conditional mean.
"""

import operator
from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import Any

from ..syntax import terms as t
from ..syntax.binders import BigProduct, BigSum, Binder, Indexed, free_indices
from ..syntax.definitions import unfold
from ..syntax.errors import NotationError, TooLarge
from ..syntax.families import Index, Size
from ..syntax.nodes import Node
from ..syntax.substitution import opened

World = Mapping[Any, Any]

MAX_MEMBERS = 1000


def whole_number(name: t.Term, value: Any, most: int = MAX_MEMBERS) -> int:
    """The value of a size or an index, checked."""
    if getattr(value, "free_symbols", None) or value != int(value) or value < 1:
        raise NotationError(f"{name} is {value}; give it a whole number from 1.")
    if value > most:
        raise TooLarge(f"{name} is {int(value)}, but can be at most {most:,} here.")
    return int(value)


def loose_indices(key: Node, world: World) -> list[Index]:
    """The indices that a term depends on and that the world gives no value to."""
    return [index for index in free_indices(key) if index not in world]


@lru_cache(256)
def _opened(binder: Binder, size: int) -> list[Any]:
    return [unfold(opened(binder, t.as_term(k + 1))) for k in range(size)]


class Interpreter:
    """Arithmetic that sympy and numpy share. A subclass gives meaning to the other nodes."""

    def __init__(self, world: World) -> None:
        self.world = {unfold(key): value for key, value in world.items() if isinstance(key, Node)}
        self._values: dict[Node, Any] = {}

    def __call__(self, term: t.Term) -> Any:
        term = unfold(term)
        if term not in self._values:
            self._values[term] = self._compute(term)
        return self._values[term]

    def size(self, size: Size) -> int:
        """How many members the families over a size have."""
        return whole_number(size, self(size))

    def members(self, term: Indexed) -> list[t.Term]:
        """The body of a sum, product or family, at each value of its index."""
        return _opened(term, self.size(term.variable.over))

    def _compute(self, term: t.Term) -> Any:
        if term in self.world:
            return self.convert(self.world[term])
        match term:
            case t.Number(value):
                return self.convert(value)
            case t.Sum(terms):
                return reduce(operator.add, map(self, terms))
            case BigSum():
                return reduce(operator.add, map(self, self.members(term)))
            case BigProduct():
                return reduce(operator.mul, map(self, self.members(term)))
            case t.Negation(body):
                return -self(body)
            case t.Power(base, exponent):
                return self(base) ** exponent
            case t.Quotient(_, denominator):
                return 1 / self(denominator)
            case t.Abs(body):
                return abs(self(body))
            case t.Application(function, arguments) if function in self.world:
                return self.convert(self.world[function](*map(self, arguments)))
        value = self.other(term)
        if value is None:
            raise NotationError(f"The world gives no value to {term}; add one for it.")
        return value

    def convert(self, value: Any) -> Any:
        """A value of the world, in this interpreter's own numbers."""
        raise NotImplementedError

    def other(self, term: t.Term) -> Any:
        """The value of any other core node, or None if it has none."""
        raise NotImplementedError
