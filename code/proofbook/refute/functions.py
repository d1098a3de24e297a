"""The two ways to give a table a function: as a formula, or in Python."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..syntax.errors import NotationError
from ..syntax.terms import Application, Function, Symbol, Term, as_term
from .arithmetic.linear import Value, entries, entrywise
from .arithmetic.reals import Real, Symbolic, Undecided, divide, root, sign, varies
from .reading import parts
from .values import exact, fractions, shown
from .world import World


@dataclass(frozen=True, eq=False)
class Formula:
    """A function that can be printed, as in f(a) = a²."""

    head: Application
    body: Term

    def __post_init__(self) -> None:
        names = self.head.arguments
        plain = all(type(name) is Symbol and not name.random for name in names)
        inside = {x for x in parts(self.body) if isinstance(x, Symbol | Function)}
        if not plain or len(set(names)) < len(names) or not inside <= set(names):
            raise NotationError(
                f"Write {self.head.function} at constants of its own, and in them alone, "
                "as in functions={f(a): a**2}."
            )
        if self.body.sort != "scalar":
            raise NotationError(f"{self.head} must be a number, and not a {self.body.sort}.")

    def __call__(self, *arguments: Value) -> Real:
        names: tuple[Any, ...] = self.head.arguments
        sorts = ["vector" if isinstance(x, tuple) else "scalar" for x in arguments]
        if sorts != [name.sort for name in names]:
            raise NotationError(f"The table has {self.head}; apply it to arguments like those.")
        values = {name: [x] for name, x in zip(names, arguments, strict=True)}
        answer: Real = World([1], values, {}).column(self.body)[0]
        return answer


class _Disguised(Symbolic):
    """One number, which a Python function cannot tell from an unknown."""

    def __init__(self, value: Real) -> None:
        self.value = value

    def __add__(self, other: Real) -> Real:
        return _Disguised(self.value + _undisguised(other))

    def __mul__(self, other: Real) -> Real:
        return _Disguised(self.value * _undisguised(other))

    def sign(self) -> int:
        return sign(self.value)

    def reciprocal(self) -> Real:
        return _Disguised(divide(1, self.value))

    def root(self) -> Real:
        return _Disguised(root(self.value))


def _undisguised(x: Real) -> Real:
    return x.value if isinstance(x, _Disguised) else x


@dataclass(frozen=True, eq=False)
class Program:
    """A Python function, which receives Fractions and must return an exact number.

    It is asked once for each value, so that the value printed is the value that was checked.
    A claim about all numbers runs it on unknowns, and it must then treat those as it does numbers.
    """

    name: Function
    rule: Callable[..., Any]
    answers: dict[tuple[Value, ...], Real] = field(default_factory=dict, repr=False)
    unknown_at: set[int] = field(default_factory=set, repr=False)  # the arguments that have varied

    def __call__(self, *arguments: Value) -> Real:
        if varying := {at for at, x in enumerate(arguments) if any(map(varies, entries(x)))}:
            for place in varying - self.unknown_at:
                for known, answer in self.answers.items():
                    self._require_alike(known, answer, place)
                self.unknown_at.add(place)
            return self._asked(arguments)
        if arguments not in self.answers:
            answer = self._asked(arguments)
            for place in self.unknown_at:
                self._require_alike(arguments, answer, place)
            self.answers[arguments] = answer
        return self.answers[arguments]

    def _require_alike(self, arguments: tuple[Value, ...], answer: Real, place: int) -> None:
        hidden = (entrywise(_Disguised, x) if at == place else x for at, x in enumerate(arguments))
        try:
            same = _undisguised(self._asked(tuple(hidden))) == answer
        except Undecided:  # so nothing is concluded from an unknown there either
            return
        if not same:
            raise NotationError(
                f"{_Call(self.name, arguments)} changes when a table follows {self.name} over the "
                "whole line; give it as a formula, as in functions={f(a): a**2}."
            )

    def _asked(self, arguments: tuple[Value, ...]) -> Real:
        call = _Call(self.name, arguments)
        try:
            answer = self.rule(*fractions(arguments))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            if any(map(varies, entries(arguments))):
                raise Undecided(
                    f"A table cannot follow {self.name} over the whole line; "
                    "give it as a formula, as in functions={f(a): a**2}."
                ) from error
            raise NotationError(f"{call} raised {error!r}; define {self.name} there.") from error
        value: Real = exact(answer, call)
        return value


@dataclass(frozen=True)
class _Call:
    """Put into words only if there is an error to report."""

    name: Function
    arguments: tuple[Value, ...]

    def __str__(self) -> str:
        if any(map(varies, entries(self.arguments))):
            return f"A value of {self.name}"
        return f"{self.name}({', '.join(shown(x).plain for x in self.arguments)})"


def checked_functions(given: Mapping[Any, Any]) -> dict[Function, Formula | Program]:
    """What a reader wrote in functions={...}."""
    found: dict[Function, Formula | Program] = {}
    for key, value in given.items():
        written = isinstance(key, Application)
        name, rule = (key.function, Formula(key, as_term(value))) if written else (key, value)
        if not isinstance(name, Function) or not callable(rule) or name in found:
            raise NotationError(
                "Pair each name from function(...) with a Python function, "
                "as in functions={f: lambda x: x + 1}, or give a formula, as in {f(a): a + 1}."
            )
        found[name] = rule if isinstance(rule, Formula | Program) else Program(name, rule)
    return found
