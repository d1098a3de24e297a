"""A line's value by mpmath, read as it is printed. Nothing here asks sympy to work anything out."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import sympy
from mpmath import mp
from sympy.core.function import AppliedUndef

from .functions import CONSTANTS, FUNCTIONS, TOTALS
from .setting import peeled

MAX_TERMS = 10_000
TINY = 1e-9  # mpmath integrates to an absolute error, so a smaller area has few correct digits
COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
_OPERATIONS: dict[type, Callable[..., Any]] = {
    sympy.Add: lambda *terms: mp.fsum(terms),
    sympy.Mul: lambda *factors: mp.fprod(factors),
    sympy.Pow: operator.pow,
    sympy.UnevaluatedExpr: lambda value: value,
    type(sympy.true): lambda: True,
    sympy.And: lambda *truths: all(truths),
    sympy.Or: lambda *truths: any(truths),
    **{function: known.value for function, known in FUNCTIONS.items()},
}
_ATOMS = {**CONSTANTS, sympy.oo: mp.inf, -sympy.oo: -mp.inf}

Curve = Callable[[Any], Any]


class NoValue(ArithmeticError):
    """A part that does not exist at the point."""


class Imprecise(Exception):
    """A part that may exist at the point, but whose digits did not settle."""


def _approach(end: Any, side: Any, digits: int) -> tuple[Any, Any]:
    """A point very near an end, and how far it is from the end or, at infinity, from 0."""
    distance = mp.mpf(10) ** (digits if mp.isinf(end) else -digits)
    return mp.sign(end) * distance if mp.isinf(end) else end + side * distance, distance


def _require_thin(total: Any, curve: Curve, end: Any, side: Any) -> None:
    """Absolute convergence needs distance times height to vanish at an end."""
    with mp.extradps(65):
        near, nearer = (abs(curve(x)) * d for x, d in (_approach(end, side, n) for n in (30, 60)))
    if 3 * nearer > near:
        raise NoValue(f"{total} does not converge absolutely")


def _settled(*estimates: Any) -> Any:
    if not all(mp.almosteq(each, estimates[0], 1e-12, 1e-12) for each in estimates):
        raise Imprecise
    return estimates[0]


def _area(integral: Any, curve: Curve, low: Any, high: Any) -> Any:
    """The integral over one piece. A node can round to an end, where the curve need not exist."""
    width = min(high - low, 1)
    _require_thin(integral, curve, low, width)
    _require_thin(integral, curve, high, -width)

    def height(x: Any) -> Any:
        return curve(x) if low < x < high else 0

    value, error = mp.quad(height, [low, high], error=True)
    if 0 < abs(value) < TINY and (size := mp.quad(lambda x: abs(height(x)), [low, high])) < TINY:
        return size * _area(integral, lambda x: curve(x) / size, low, high)
    return _settled(value, value + error)


@dataclass(frozen=True)
class Point:
    """Values for the parameters and undefined functions, and for the variables bound so far."""

    where: Mapping[Any, Any]
    values: Mapping[Any, Any]
    bound: Mapping[Any, Any]
    careful: bool = False  # whether to cut each integral at the numbers that occur in it
    exceptional: bool = False  # whether values were chosen to make something vanish
    worked: dict[Any, Any] = field(default_factory=dict)  # each outermost total and limit so far
    alive: set[Any] = field(default_factory=set)  # each limit met, and total with a term not 0

    def __call__(self, part: Any) -> Any:
        operation = _OPERATIONS.get(type(part))
        if operation is None:
            return self._other(part)
        try:
            value = operation(*(arguments := list(map(self, part.args))))
        except (ZeroDivisionError, ValueError):
            value = mp.nan
        if isinstance(value, mp.mpc) or value != value or value == -mp.inf:
            raise NoValue(f"{part} does not exist")
        cancels = isinstance(part, sympy.Add | sympy.sin | sympy.cos | sympy.log)
        return self._snapped(value, *(arguments if cancels else ()))

    def _snapped(self, value: Any, *sources: Any) -> Any:
        """At a = 1/3, 3a - 1 is 0, whatever rounding has made of it."""
        if not (self.exceptional and isinstance(value, mp.mpf) and mp.isfinite(value)):
            return value
        whole, size = mp.nint(value), min(max(map(abs, (value, *sources))), 1000)
        return whole if abs(value - whole) <= 8 * mp.eps * size else value

    def numbers(self) -> dict[Any, Any]:
        """The value of each parameter that is not a function."""
        return {name: self(name) for name in self.values if isinstance(name, sympy.Symbol)}

    def _other(self, part: Any) -> Any:
        if part.is_Rational:
            return mp.mpf(part.p) / part.q
        if part.is_Symbol:
            if part in self.bound:
                return self.bound[part]
            if part in self.where:
                return self._defined(part, {})
            value = self.values[part]  # an exact one is worked out to the digits now in use
            return self(value) if isinstance(value, sympy.Basic) else value
        if isinstance(part, AppliedUndef):
            if part.func not in self.where:
                return self.values[part.func](*map(self, part.args))
            variables = self.where[part.func].variables
            return self._defined(part.func, dict(zip(variables, map(self, part.args), strict=True)))
        if part.is_Relational:
            left, right = self(part.lhs), self(part.rhs)
            tied = self._snapped(left - right, left, right) == 0
            return COMPARE[part.rel_op](left, left if tied else right)
        if isinstance(part, sympy.Piecewise):
            return next(self(value) for value, case in part.args if self(case))
        if isinstance(part, (*TOTALS, sympy.Limit)):
            work = {sympy.Integral: self._integral, sympy.Limit: self._limit}
            self.worked[part] = work.get(type(part), self._series)(part)
            return self.worked[part]
        if isinstance(part, sympy.Derivative):
            return self._derivative(part.expr, part.variables)
        return +_ATOMS[part]

    def _within(self, bound: Mapping[Any, Any]) -> Point:
        worked = {} if bound else self.worked
        modes = self.careful, self.exceptional
        return Point(self.where, self.values, bound, *modes, worked, self.alive)

    def _defined(self, name: Any, arguments: Mapping[Any, Any]) -> Any:
        meaning = self.where[name]
        return self._within(arguments)(meaning.expr if arguments else meaning)

    def _curve(self, whole: Any, body: Any, variable: Any) -> Curve:
        fixed = not whole.free_symbols or isinstance(whole, sympy.Limit)  # so even a 0 tests it

        def height(x: Any) -> Any:
            if (value := self._within({**self.bound, variable: x})(body)) or fixed:
                self.alive.add(whole)
            return value

        return height

    def _landmarks(self, body: Any) -> set[Any]:
        """Where a peak or a kink is likely."""
        written = sympy.Tuple(body, *self.where.values()).atoms(sympy.Rational)
        known = (*self._within({}).numbers().values(), *self.bound.values(), *map(self, written))
        return {0, *(side * x for x in known for side in (1, -1))}

    def _integral(self, part: Any) -> Any:
        body, variable, *ends = peeled(part)
        curve, (start, stop) = self._curve(part, body, variable), map(self, ends)
        if start == stop:
            return mp.zero
        low, high = sorted((start, stop))
        cuts = sorted(x for x in self._landmarks(body) if low < x < high) if self.careful else []
        value = mp.fsum(_area(part, curve, *piece) for piece in pairwise([low, *cuts, high]))
        if abs(value) < TINY and not self.careful:
            raise Imprecise  # a narrow peak may have been missed
        return value if start < stop else -value

    def _series(self, part: Any) -> Any:
        body, variable, *ends = peeled(part)
        curve, (low, high) = self._curve(part, body, variable), map(self, ends)
        adding = isinstance(part, sympy.Sum)
        if endless := [end for end in (low, high) if mp.isinf(end)]:
            for end in endless:
                _require_thin(part, curve if adding else lambda k: curve(k) - 1, end, 0)
            return (mp.nsum if adding else mp.nprod)(curve, [low, high])
        if high - low > MAX_TERMS:
            raise Imprecise
        return (mp.fsum if adding else mp.fprod)(map(curve, mp.arange(low, high + 1)))

    def _limit(self, part: Any) -> Any:
        body, variable, end, sides = part.args
        curve = self._curve(part, body, variable)
        digits = (105 + mp.dps, 45 + mp.dps)  # so that a more precise look comes nearer
        with mp.workdps(600):
            near = (_approach(self(end), int(f"{s}1"), n)[0] for s in str(sides) for n in digits)
            values = list(map(curve, near))
            if abs(values[0]) > max(100, 1.5 * abs(values[1])):
                raise NoValue(f"{part} is infinite")
            return _settled(*values)

    def _derivative(self, body: Any, variables: tuple[Any, ...]) -> Any:
        if not variables:
            return self(body)
        variable, scope = variables[0], "bound" if variables[0] in self.bound else "values"

        def curve(x: Any) -> Any:
            moved: dict[str, Any] = {scope: {**getattr(self, scope), variable: x}}
            return replace(self, worked={}, **moved)._derivative(body, variables[1:])

        right, left = (mp.diff(curve, self(variable), direction=side) for side in (1, -1))
        if not mp.almosteq(left, right, 1e-9, 1e-9):
            raise NoValue(f"{body} has no derivative")
        return right
