"""Terms: what a formula is made of. Nothing here simplifies, so a line prints as written.

Each term has a sort (scalar, vector, matrix or family) and knows whether it is random. All the
vectors in one claim have the same length, which is never named.
"""

from __future__ import annotations

import numbers
from dataclasses import field
from fractions import Fraction
from functools import lru_cache, singledispatch
from typing import Any, Literal, NoReturn, TypeAlias

from .errors import NotationError, TooLarge
from .names import typeset
from .nodes import Node

Sort: TypeAlias = Literal["scalar", "vector", "matrix", "family"]
Relation: TypeAlias = Literal["=", "!=", ">", ">=", "<", "<="]
TermLike: TypeAlias = "Term | int | Fraction"

_OPPOSITE: dict[Relation, Relation] = {"=": "!=", ">": "<=", ">=": "<"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
# The relation that says the same once the sides are exchanged.
FLIPPED: dict[Relation, Relation] = {"=": "=", "!=": "!=", ">": "<", ">=": "<="}
FLIPPED |= {second: first for first, second in FLIPPED.items()}

MAX_DIGITS = 1000
LARGEST = 10**MAX_DIGITS
USE_EQ = "`==` and `!=` do not make claims; write Eq(left, right) or Ne(left, right)."


@lru_cache(maxsize=1024)
def _number(numerator: int, denominator: int) -> Term:
    return Number(Fraction(numerator, denominator))


def as_term(value: object) -> Term:
    """A term, from a term or an exact number."""
    if isinstance(value, Term):
        return value
    if isinstance(value, int | Fraction | numbers.Rational) and not isinstance(value, bool):
        return _number(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        raise NotationError(
            f"{value} is a float, and proofs need exact numbers; "
            "write a fraction such as Fraction(1, 10), or divide a term, as in X / 10."
        )
    if isinstance(value, Comparison):
        raise NotationError(f"{value} is an event, not a number; write indicator(...) round it.")
    if isinstance(value, Function):
        raise NotationError(f"{value} is a function; apply it, as in {value}(X).")
    raise NotationError(
        f"A {type(value).__name__} is not a term; use an integer, a Fraction, "
        "or a name made by random_variables(...) or constants(...)."
    )


def require(sort: Sort, *terms: Term) -> None:
    """Refuse a term of any other sort."""
    for term in terms:
        if as_term(term).sort != sort:
            advice = "take a dot product, as in u @ W" if sort == "scalar" else f"use a {sort}"
            advice = "take a member, as in X[i]" if term.sort == "family" else advice
            raise NotationError(f"{term} is a {term.sort} where a {sort} belongs; {advice}.")


class Term(Node):
    """A number, vector or matrix that may depend on chance."""

    sort: Sort = field(init=False)
    random: bool = field(init=False)
    __array_ufunc__ = None
    __hash__ = Node.__hash__

    def _validate(self) -> None:
        vars(self).update(sort=self._sort(), random=self._random())

    def _sort(self) -> Sort:
        require("scalar", *(child for child in self.children if isinstance(child, Term)))
        return "scalar"

    def _random(self) -> bool:
        return any(isinstance(child, Term) and child.random for child in self.children)

    def __add__(self, other: TermLike) -> Term:
        return Sum((*(self.terms if isinstance(self, Sum) else [self]), as_term(other)))

    def __radd__(self, other: TermLike) -> Term:
        return as_term(other) + self

    def __sub__(self, other: TermLike) -> Term:
        return self + Negation(as_term(other))

    def __rsub__(self, other: TermLike) -> Term:
        return as_term(other) - self

    def __neg__(self) -> Term:
        return Negation(self)

    def __pos__(self) -> Term:
        return self

    def __mul__(self, other: TermLike) -> Term:
        return Product((*(self.factors if isinstance(self, Product) else [self]), as_term(other)))

    def __rmul__(self, other: TermLike) -> Term:
        return as_term(other) * self

    def __truediv__(self, other: TermLike) -> Term:
        return Quotient(self, as_term(other))

    def __rtruediv__(self, other: TermLike) -> Term:
        return as_term(other) / self

    def __pow__(self, exponent: int | Term) -> Term:
        if isinstance(exponent, Term):
            return exponent.__rpow__(self)
        if not isinstance(exponent, numbers.Integral):
            raise NotationError("A power must be a whole number; for a square root write sqrt(X).")
        return Power(self, int(exponent)) if exponent >= 0 else 1 / Power(self, -int(exponent))

    def __rpow__(self, base: TermLike) -> Term:
        raise NotationError("A power must be a whole number; otherwise write exp(X * log(a)).")

    def __xor__(self, other: object) -> NoReturn:
        raise NotationError("`^` is not a power in Python; write X**2.")

    def __abs__(self) -> Term:
        return Abs(self)

    def __matmul__(self, other: Term) -> Term:
        return (Image if self.sort == "matrix" else Dot)(self, as_term(other))

    def __gt__(self, other: TermLike) -> Comparison:
        return Comparison(self, ">", as_term(other))

    def __ge__(self, other: TermLike) -> Comparison:
        return Comparison(self, ">=", as_term(other))

    def __lt__(self, other: TermLike) -> Comparison:
        return Comparison(self, "<", as_term(other))

    def __le__(self, other: TermLike) -> Comparison:
        return Comparison(self, "<=", as_term(other))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Term | numbers.Number):
            raise NotationError(USE_EQ)
        return NotImplemented

    __iter__ = None  # or Python would run through X[0], X[1], ...

    def __getitem__(self, position: TermLike) -> Term:
        raise NotationError(f"{self} is not a family; make one with over=n, where n = size('n').")

    def __bool__(self) -> NoReturn:
        raise NotationError(
            "A term is not true or false, so `and`, `or` and `if` do not apply; "
            "list terms with commas, as in given=(X, Z)."
        )


class Citable:
    """A reason for a step that is not itself a claim."""

    __slots__ = ()


class Claim(Node):
    """Something that can be assumed or proved."""

    @property
    def event(self) -> Any:
        """The claim as an event, if it can be one."""
        return self

    def __and__(self, other: Claim) -> Comparison:
        return happening(Connective("and", (self.event, as_event(other))))

    def __or__(self, other: Claim) -> Comparison:
        return happening(Connective("or", (self.event, as_event(other))))

    def __invert__(self) -> Comparison:
        return happening(Connective("not", (self.event,)))

    def __bool__(self) -> NoReturn:
        raise NotationError(
            "`and`, `or`, `not`, `if`, min, max and chained comparisons do not apply to claims; "
            "list claims with commas, join events as A & B, A | B or ~A, and write minimum(X, Y)."
        )


class Comparison(Claim):
    """As a claim, this holds almost surely. Inside P, indicator or `given`, it is an event."""

    left: Term
    relation: Relation
    right: Term

    def _validate(self) -> None:
        if self.relation not in ("=", "!=", ">", ">=", "<", "<="):
            raise NotationError(f"{self.relation!r} is not a relation; use Eq, Ne, Gt or Ge.")
        if self.relation == "=" and as_term(self.left).sort in ("vector", "family"):
            zero = self.right is ZERO and self.left.sort == "vector"
            require(self.left.sort, *([] if zero else [self.right]))
        else:
            require("scalar", self.left, self.right)

    @property
    def opposite(self) -> Comparison:
        """The event that happens at exactly those outcomes where this one does not."""
        return Comparison(self.left, _OPPOSITE[self.relation], self.right)

    @property
    def gap(self) -> Term:
        """The side claimed to be larger, less the other."""
        if self.right is ZERO:
            return -self.left if self.relation in ("<", "<=") else self.left
        return self.right - self.left if self.relation in ("<", "<=") else self.left - self.right


class Number(Term):
    """An exact rational number."""

    value: Fraction

    def __post_init__(self) -> None:
        if not isinstance(self.value, Fraction):
            raise NotationError("A number must be exact; write Fraction(1, 10).")
        if max(abs(self.value.numerator), self.value.denominator) >= LARGEST:
            raise TooLarge(f"A number may have at most {MAX_DIGITS} digits; use a constant.")
        super().__post_init__()


class Symbol(Term):
    """A random variable or vector, or a constant scalar, vector or matrix."""

    name: str
    shape: Sort
    varies: bool

    def _sort(self) -> Sort:
        typeset(self.name)
        return self.shape

    def _random(self) -> bool:
        return self.varies


class Event(Symbol):
    """A letter for any event, which is that this variable is 1."""


class Function(Node):
    """Any measurable real function."""

    name: str

    def _validate(self) -> None:
        typeset(self.name)

    def __call__(self, *arguments: TermLike) -> Term:
        return Application(self, tuple(map(as_term, arguments)))


class Application(Term):
    """f(X, Z). An argument may be a vector."""

    function: Function
    arguments: tuple[Term, ...]

    def _sort(self) -> Sort:
        if not self.arguments or any(term.sort == "matrix" for term in self.arguments):
            raise NotationError(f"Apply {self.function} to scalars or vectors, as in f(X).")
        return "scalar"


class Sum(Term):
    """a + b + ..., where a subtracted term is a Negation."""

    terms: tuple[Term, ...]

    def _sort(self) -> Sort:
        sort: Sort = "vector" if self.terms[0].sort == "vector" else "scalar"
        require(sort, *self.terms)
        return sort


class Product(Term):
    """a b ..., where at most one factor is a vector."""

    factors: tuple[Term, ...]

    def _sort(self) -> Sort:
        others = [factor for factor in self.factors if factor.sort != "scalar"]
        if len(others) == 1 and others[0].sort == "vector":
            return "vector"
        return super()._sort()


class Negation(Term):
    """-a."""

    body: Term

    def _sort(self) -> Sort:
        return "vector" if self.body.sort == "vector" else super()._sort()


class Quotient(Term):
    """a / b, defined where b is almost surely not zero."""

    numerator: Term
    denominator: Term

    def _sort(self) -> Sort:
        require("scalar", self.denominator)
        return "vector" if self.numerator.sort == "vector" else super()._sort()


class Power(Term):
    """a to a whole power, with a to the power 0 equal to 1."""

    base: Term
    exponent: int

    def _copies(self) -> int:
        if not isinstance(self.exponent, int) or self.exponent < 0:
            raise NotationError("A power must be a whole number; write 1 / X for a reciprocal.")
        return max(self.exponent, 1)


class Abs(Term):
    """|a|."""

    body: Term


class Sqrt(Term):
    """The nonnegative root, defined where the body is almost surely nonnegative."""

    body: Term


class Sign(Term):
    """-1, 0 or 1."""

    body: Term


class Minimum(Term):
    """The smaller of two."""

    left: Term
    right: Term


class Maximum(Term):
    """The larger of two."""

    left: Term
    right: Term


def as_event(item: Any) -> Any:
    """Where an event belongs, for_all(i, A) is the event that A happens for all i."""
    return item.event if isinstance(item, Claim) else item


def require_event(event: object) -> None:
    """Refuse anything but a comparison of scalars."""
    if not isinstance(event, Comparison):
        raise NotationError(f"{event!r} is not an event; write one such as Gt(X, a) or Eq(T, 1).")
    require("scalar", event.left)


class Indicator(Term):
    """1 where the event happens, and 0 elsewhere."""

    event: Comparison

    def _random(self) -> bool:
        require_event(self.event)
        return self.event.left.random or self.event.right.random


class Connective(Term):
    """1 where all of the events happen, or any, or the one does not; and 0 elsewhere."""

    word: Literal["and", "or", "not"]
    events: tuple[Comparison, ...]

    def _random(self) -> bool:
        return Sum(tuple(map(Indicator, self.events))).random


def happening(truth: Term) -> Comparison:
    """The event that a connective or a quantifier stands for."""
    return Comparison(truth, "=", ONE)


class Dot(Term):
    """uᵀv."""

    left: Term
    right: Term

    def _sort(self) -> Sort:
        require("vector", self.left, self.right)
        return "scalar"


class Outer(Term):
    """u vᵀ."""

    left: Term
    right: Term

    def _sort(self) -> Sort:
        require("vector", self.left, self.right)
        return "matrix"


class Image(Term):
    """M v."""

    matrix: Term
    vector: Term

    def _sort(self) -> Sort:
        require("matrix", self.matrix)
        require("vector", self.vector)
        return "vector"


class Inverse(Term):
    """The inverse of a constant matrix, defined where the matrix is assumed invertible."""

    matrix: Term

    def _sort(self) -> Sort:
        require("matrix", self.matrix)
        if self.matrix.random:
            raise NotationError(f"{self.matrix} is random; invert a constant matrix or a mean.")
        return "matrix"


class Named(Term):
    """An abbreviation for `body`, printed as name(arguments).

    If it is a case of a more general definition, as R(m) is of R(f), then `generic` is that one.
    """

    name: str
    arguments: tuple[Term, ...]
    body: Term
    generic: Named | None

    def _sort(self) -> Sort:
        typeset(self.name)
        return self.body.sort

    def _random(self) -> bool:
        return self.body.random

    @property
    def original(self) -> Named:
        """The definition as it was first made."""
        return self if self.generic is None else self.generic

    def __call__(self, *arguments: TermLike) -> Term:
        return applied(self, tuple(map(as_term, arguments)))

    def __getitem__(self, position: TermLike) -> Term:
        return self(position)


@singledispatch
def applied(named: object, arguments: tuple[Term, ...]) -> Term:
    """A definition at other arguments. `labels` registers how."""
    raise NotImplementedError


ZERO = Number(Fraction(0))
ONE = Number(Fraction(1))
