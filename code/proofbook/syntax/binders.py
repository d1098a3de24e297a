"""What binds a variable: sums, products, families, quantifiers and derivatives."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from typing import Any, Literal

from .errors import NotationError, TooLarge
from .families import Index, Size
from .nodes import Node, remembered
from .terms import (
    Citable,
    Claim,
    Comparison,
    Sort,
    Symbol,
    Term,
    TermLike,
    as_term,
    happening,
    require,
    require_event,
)

MAX_NESTING = 4


class Dummy(Symbol):
    """A bound constant of the checker's own, which no user can write."""

    level: int


class Binder(Node):
    """A node in whose `body`, and nowhere else, `variable` is bound."""

    variable: Symbol
    body: Node


def _require_index(variable: object) -> None:
    if not isinstance(variable, Index):
        raise NotationError(f'{variable} is not an index; make one with indices("i", over=n).')


class Indexed(Binder, Term):
    """A term made from the values of its body as an index runs from 1 to n."""

    variable: Index
    body: Term

    def _sort(self) -> Sort:
        _require_index(self.variable)
        if self.body.sort == "family":
            raise NotationError(f"{self.body} is a whole family; take a member, as in X[i].")
        return self.body.sort


class BigSum(Indexed):
    """The sum of scalars, vectors or matrices."""


class BigProduct(Indexed):
    """The product of scalars."""

    def _sort(self) -> Sort:
        require("scalar", self.body)
        return super()._sort()


class Listing(Indexed):
    """The family whose members are the values of the body."""

    def _sort(self) -> Sort:
        super()._sort()
        return "family"


class Quantifier(Binder, Term):
    """1 where an event happens for all values of an index, or for some, and 0 elsewhere."""

    variable: Index
    word: Literal["all", "some"]

    def _random(self) -> bool:
        _require_index(self.variable)
        require_event(self.body)
        return any(side.random for side in self.body.children if isinstance(side, Term))


def _require_constant(variable: object) -> None:
    if type(variable) not in (Symbol, Dummy) or getattr(variable, "random", True):
        raise NotationError(f"{variable} cannot vary here; use a name from constants(...).")


class Derivative(Binder, Term):
    """The derivative of a formula in one constant, at a point."""

    body: Term
    point: Term

    def _sort(self) -> Sort:
        _require_constant(self.variable)
        return super()._sort()


class ForAll(Binder, Claim):
    """The claim holds for each value of an index or a constant, almost surely for each."""

    body: Claim

    def _validate(self) -> None:
        if not isinstance(self.variable, Index):
            _require_constant(self.variable)

    @property
    def event(self) -> Comparison:
        """The event that a comparison holds for all values of the index."""
        return happening(Quantifier(self.parts[0], self.body.event, "all"))

    def peeled(self) -> tuple[tuple[Symbol, ...], Claim]:
        """The variables of the leading quantifiers, and what follows them."""
        variables, body = [self.variable], self.body
        while isinstance(body, ForAll):
            variables, body = [*variables, body.variable], body.body
        return tuple(variables), body

    def at(self, values: Mapping[Symbol, TermLike]) -> Particular:
        """Cite the claim at chosen values, where the checker does not find them by itself."""
        variables = self.peeled()[0]
        if not isinstance(values, Mapping) or not set(values) <= set(variables):
            raise NotationError(f"Give values in a dict, as in at({{{self.variable}: 1}}).")
        return Particular(
            self, tuple(as_term(values[v]) if v in values else None for v in variables)
        )


class Particular(Node, Citable):
    """A claim for all values, cited at some. None leaves a variable general."""

    claim: ForAll
    values: tuple[Term | None, ...]

    def __repr__(self) -> str:
        return f"{self.claim} at {self.values}"


@remembered
def free(node: Node) -> frozenset[Symbol]:
    """The symbols that a node depends on."""
    if isinstance(node, Binder):
        outside = (*node.variable.children, *node.children[2:])
        return (free(node.body) - {node.variable}).union(*map(free, outside))
    own = frozenset([node] if isinstance(node, Symbol) else [])
    return own.union(*map(free, node.children))


def free_indices(node: Node) -> list[Index]:
    """The indices that a node depends on, in alphabetical order."""
    return sorted((each for each in free(node) if isinstance(each, Index)), key=lambda i: i.name)


@remembered
def nesting(node: Node) -> int:
    """How deep the binders in a node go."""
    return isinstance(node, Binder) + max(map(nesting, node.children), default=0)


def require_shallow(node: Node) -> None:
    """Refuse sums within sums past the limit."""
    if nesting(node) > MAX_NESTING:
        raise TooLarge(f"Sums, products and for_all may nest at most {MAX_NESTING} deep.")


def dummy(like: Symbol, level: int) -> Any:
    """A variable of the checker's own, with the range of another."""
    if isinstance(like, Index):
        return Index(f"i{level}", "scalar", False, like.over, level)
    return Dummy(f"x{level}", like.shape, False, level)


def fresh(like: Symbol, *avoiding: Node, start: int = 1) -> Any:
    """The first dummy from a level upwards whose name is free in none of the nodes."""
    taken = {symbol.name for node in avoiding for symbol in free(node)}
    return next(each for level in count(start) if (each := dummy(like, level)).name not in taken)


def index_over(size: Size, *avoiding: Node) -> Index:
    """An index of the checker's own, on which none of the nodes depends."""
    found: Index = fresh(Index("i", "scalar", False, size, 0), *avoiding)
    return found


@remembered
def bound(node: Node) -> frozenset[Symbol]:
    """The variables that are bound anywhere in a node."""
    own = frozenset([node.variable] if isinstance(node, Binder) else [])
    return own.union(*map(bound, node.children))
