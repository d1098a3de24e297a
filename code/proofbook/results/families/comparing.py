"""Whether a step holds at one point, by numbers, and whether sympy's answers on the way do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sympy
from mpmath import mp

from .functions import CALCULUS
from .numerical import COMPARE, Imprecise, NoValue, Point
from .reading import Answer


def _tolerances(left: Any, right: Any, point: Point, rough: bool) -> tuple[Any, Any]:
    """Relative and absolute. A small number in the step must not hide a fault beneath them."""
    relative = mp.mpf(1e-9 if rough else 1e-70)
    written = sympy.Tuple(left, right, *point.where.values()).atoms(sympy.Rational)
    return relative, relative * min([1, *(abs(point(n)) for n in written if n)])


def _is_rounding(point: Point, left: Any, right: Any, x: Any, y: Any) -> bool:
    """Whether a small gap is only rounding. A real one is the same with more digits."""
    if mp.almosteq(x, y, 1000 * mp.eps, 0):
        return True
    if not point.careful:
        raise Imprecise
    with mp.extradps(10):
        again = replace(point, worked={})
        return not mp.almosteq(x - y, again(left) - again(right), 1e-3, 0)


def _fault(point: Point, left: Any, relation: str, right: Any, rough: bool) -> str | None:
    try:
        x, y = point(left), point(right)
    except NoValue as fault:
        return str(fault)
    if mp.isinf(x) or mp.isinf(y):
        return "a side is infinite"
    if relation != "=" and COMPARE[relation](x, y):
        return None
    vanishes = point.exceptional and x == y == 0
    may_tie = (rough and not vanishes) or "=" in relation
    close = may_tie and mp.almosteq(x, y, *_tolerances(left, right, point, rough))
    if close and _is_rounding(point, left, right, x, y):
        return None
    gap = f", which differ by {mp.nstr(abs(x - y), 3)}" * close
    return f"the left side is {mp.nstr(x, 10)} and the right side is {mp.nstr(y, 10)}{gap}"


def _misworked(point: Point, answers: Sequence[Answer]) -> str | None:
    """A total or limit that sympy got wrong, even if the rest of the step hides that here."""
    own = {name.name: name for name in point.numbers()}  # the first check makes them real
    for part, value in answers:
        if part in point.worked and not value.has(*CALCULUS):
            twins = {each: own.get(each.name, each) for each in value.free_symbols}
            with suppress(KeyError, NoValue):  # sympy may answer with a function of its own
                x, y = point.worked[part], point(value := value.xreplace(twins))
                close = mp.almosteq(x, y, 1e-9, 1e-9)
                if not (close and _is_rounding(point, part, value, x, y)):
                    return f"{part} is {mp.nstr(x, 10)}, though sympy makes it {value}"
    return None


def fault_at(
    point: Point, left: Any, relation: str, right: Any, answers: Sequence[Answer], rough: bool
) -> str | None:
    """What is wrong with the step at one point. A fault counts only if a slower look finds it."""

    def look(careful: bool) -> str | None:
        fresh = replace(point, careful=careful, worked={})
        typical = () if point.exceptional else answers
        return _fault(fresh, left, relation, right, rough) or _misworked(fresh, typical)

    with suppress(Imprecise):
        if look(careful=False) is None:
            return None
    with mp.workdps(2 * mp.dps):
        return look(careful=True)
