"""The second check: a step by numbers, at points that meet the printed conditions and no others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice, pairwise
from random import Random
from typing import Any

import sympy
from mpmath import mp
from sympy.core.function import AppliedUndef

from .comparing import fault_at
from .exceptional import critical, zeros
from .functions import CALCULUS, TOTALS
from .numerical import COMPARE, Imprecise, NoValue, Point
from .reading import Answer, Reader
from .setting import Setting, sign_of

# Each is exact in binary, so that a point on a boundary is seen to be on it.
_SIZES = (0, 1, 0.5, 2, 0.3125, 3, 0.75, 1.375, 0.125, 2.5625, 7, 4)
_TRIES = 2000
_LADDER = [3 * 2.0**power for power in range(-14, 5)]  # for a region that no written number marks
_REGION_TRIES = 200
_FARTHEST = 1000
_COUNTED = 30  # a sum is tried at each whole number up to the largest written, or this
_SUGGESTED = 6  # how many of the numbers written are tried as values
_LARGEST = 10**6  # exceptional value that is tried
_STARTS = 3  # the typical points from which an exceptional one is sought
_DOUBLES = 12  # the points that are exceptional in two ways


def _candidates(symbol: Any, setting: Setting) -> list[Any]:
    """Values that the symbol may take, with some at and between the numbers in the conditions."""
    numbers = sympy.Tuple(*setting.assuming).atoms(sympy.Rational)
    marks = sorted({mp.zero, *(mp.mpf(n.p) / n.q for n in numbers)})
    between = (a + (b - a) * share for a, b in pairwise(marks) for share in (0.3125, 0.5, 0.875))
    around = (mark + side * size for size in _SIZES for mark in marks for side in (1, -1))
    return _allowed(symbol, [*around, *between])


def _allowed(symbol: Any, values: Sequence[Any]) -> list[Any]:
    sign = sign_of(symbol)
    return [
        x
        for x in dict.fromkeys(values)
        if (sign is None or COMPARE[sign](x, 0)) and (not symbol.is_integer or mp.isint(x))
    ]


def _some_function(random: Random) -> Callable[..., Any]:
    """A smooth function of any number of arguments, with no symmetry."""
    a, b, c = (random.uniform(-2, 2) for _ in range(3))
    return lambda *xs: a + mp.fsum(b * x / n + mp.sin(n * x + c) for n, x in enumerate(xs, 1))


def _meets(point: Point, setting: Setting) -> bool:
    try:
        return all(map(point, setting.assuming))
    except (NoValue, Imprecise):
        return False


def _points(setting: Setting, lines: Sequence[Any]) -> Iterator[Point]:
    """Distinct points that meet the conditions, the same in every run."""
    random, seen, names = Random(0), set(), setting.parameters(*lines)
    options = {n: _candidates(n, setting) for n in names if isinstance(n, sympy.Symbol)}
    functions = [name for name in names if name not in options]
    written = (abs(n.p) // n.q for n in setting.with_lines(*lines).atoms(sympy.Rational))
    beyond = mp.mpf(1 + max((n for n in written if n <= _FARTHEST), default=0))
    limited = sympy.Tuple(*setting.assuming).free_symbols
    far = {n: beyond for n in options if n not in limited and not n.is_nonpositive}
    for attempt in range(_TRIES):
        # The plainest values come first, since that is where a denominator vanishes.
        values = {n: xs[attempt] if attempt < 3 else random.choice(xs) for n, xs in options.items()}
        values |= far if attempt == 3 else {}  # a case may begin past the largest number written
        if functions or tuple(values.values()) not in seen:
            seen.add(tuple(values.values()))
            values |= {name: _some_function(random) for name in functions}
            point = Point(setting.where, values, {})
            if _meets(point, setting):
                yield point


def _regions(point: Point, cases: Sequence[Any]) -> set[tuple[Any, ...]]:
    """The signs of each two parameters, which is the larger in size, and which cases apply."""
    pairs = combinations([("one", 1), *point.numbers().items()], 2)
    found: set[tuple[Any, ...]] = {
        (a, b, x > 0, y > 0, abs(x) > abs(y)) for (a, x), (b, y) in pairs if x and y
    }
    for case in cases:
        with suppress(KeyError, NoValue, Imprecise):  # it may be about a bound variable
            found.add((case, point(case)))
    return found


def _elsewhere(tried: Sequence[Point], setting: Setting, lines: Sequence[Any]) -> Iterator[Point]:
    """A point in each region that the conditions allow and that no point so far is in."""
    random, start = Random(0), tried[0]
    cases = [x for x in setting.with_lines(*lines).atoms(sympy.Rel) if not x.has(*CALCULUS)]
    past = sorted(2 * start(n) for n in sympy.Tuple(*cases).atoms(sympy.Rational))
    sizes = {n: [*_candidates(n, setting), *map(mp.mpf, _LADDER), *past] for n in start.numbers()}
    options = {n: _allowed(n, [*xs, *(-x for x in xs)]) for n, xs in sizes.items()}
    covered = set().union(*(_regions(point, cases) for point in tried))
    for _ in range(_REGION_TRIES if options else 0):
        values = {n: random.choice(xs) for n, xs in options.items()}
        point = Point(setting.where, {**start.values, **values}, {})
        if not (regions := _regions(point, cases)) <= covered and _meets(point, setting):
            covered |= regions
            yield point


def _notable(setting: Setting, lines: Sequence[Any], name: Any) -> list[Any]:
    """The plainest values, and the whole numbers that are written in the terms."""
    whole = setting.with_lines(*lines)
    written = {abs(n) for n in whole.atoms(sympy.Integer) if 2 < abs(n) <= _FARTHEST}
    marks = sorted(map(int, written))[-_SUGGESTED:]
    counts = range(min(max(marks, default=0), _COUNTED)) if whole.has(sympy.Sum) else ()
    sizes = [0, 1, 2, sympy.S.Half, 3, *marks, *(counts if name.is_integer else ())]
    return [sympy.S(side * size) for size in sizes for side in (1, -1)]


def _moved(point: Point, name: Any, value: Any, setting: Setting) -> Point | None:
    """The point with an exact value for one parameter, if the conditions allow that."""
    moved = replace(point, values={**point.values, name: value}, exceptional=True)
    try:
        x = moved(name)
    except (KeyError, NoValue, Imprecise):  # a root in terms that a line could not hold
        return None
    return moved if abs(x) <= _LARGEST and _allowed(name, [x]) and _meets(moved, setting) else None


def _exact(point: Point) -> dict[Any, Any]:
    values = {name: point.values[name] for name in point.numbers()}
    return {
        n: x if isinstance(x, sympy.Basic) else sympy.Rational(float(x)) for n, x in values.items()
    }


def _exceptional(
    typical: Sequence[Point], setting: Setting, lines: Sequence[Any], answers: Sequence[Answer]
) -> Iterator[Point]:
    """Points at which one thing is exceptional, and then some at which two are.

    A parameter is notable, or equals another, or is a zero of a part of the lines, the conditions
    or sympy's answers. Each starts from the first typical point at which the conditions allow it.
    """
    names = list(typical[0].numbers())
    written = list(map(Reader(setting.where), (*lines, *setting.assuming)))
    formulas = [
        *critical([*(value for _, value in answers), *written], names),
        *(gap for a, b in combinations(names, 2) for gap in (a - b, a + b)),
    ]
    notable = [name - x for name in names for x in _notable(setting, lines, name)]

    def roots(point: Point, formula: Any) -> Iterator[Point]:
        for name in (name for name in names if formula.has(name)):
            moves = (_moved(point, name, x, setting) for x in zeros(formula, name, _exact(point)))
            if found := list(filter(None, moves)):
                yield from found
                return

    single: dict[Any, list[Point]] = {}
    for formula in dict.fromkeys([*formulas, *notable]):
        starts = typical[:_STARTS] if len(names) > 1 else typical[:1]
        single[formula] = next(filter(None, (list(roots(p, formula)) for p in starts)), [])
        yield from single[formula]
    met = [formula for formula in formulas if single[formula]]
    double = (q for a, b in combinations(met, 2) for p in single[a] for q in roots(p, b))
    yield from islice(double, _DOUBLES if len(names) > 1 else 0)


def _located(point: Point, fault: str) -> str:
    at = ", ".join(f"{name} = {mp.nstr(x, 10)}" for name, x in point.numbers().items())
    return f"At {at}, {fault}." if at else f"By numbers, {fault}."


def _straight_lines(setting: Setting, lines: Sequence[Any]) -> dict[Any, Any]:
    """Each undefined function as a line, whose height and slope can then be made exceptional."""
    rules = {}
    for call in sympy.ordered(setting.with_lines(*lines).atoms(AppliedUndef)):
        if call.func not in setting.where:
            xs = [sympy.Dummy() for _ in call.args]
            height = sympy.Symbol(str(call.func(*[0] * len(xs))), real=True)
            slope = sympy.Symbol(f"the slope of {call.func}", real=True)
            rise = slope * sum(n * x for n, x in enumerate(xs, 1))
            rules[call.func] = sympy.Lambda(tuple(xs), height + rise)
    return rules


def _untested(setting: Setting, lines: Sequence[Any], alive: set[Any]) -> str | None:
    """A total or limit for which only sympy vouches, since it was 0 or unused at every point."""
    printed = sympy.Tuple(*lines)
    for _ in setting.where:
        used = (meaning for name, meaning in setting.where.items() if printed.has(name))
        printed = sympy.Tuple(*lines, *used)
    for part in sympy.ordered(printed.atoms(*TOTALS, sympy.Limit) - alive):
        return f"No values were found at which {part} counts; give that case a step of its own."
    return None


def objection(
    setting: Setting, left: Any, relation: str, right: Any, answers: Sequence[Answer] = ()
) -> str | None:
    """Why numbers do not bear the step out, or None. sympy's `answers` suggest where to look."""
    fault = _search(setting, left, relation, right, answers, needed=True)
    if fault or not (rules := _straight_lines(setting, (left, right))):
        return fault
    straight = replace(setting, where={**setting.where, **rules})
    return _search(straight, left, relation, right, (), needed=False)


def _search(
    setting: Setting, left: Any, relation: str, right: Any, answers: Sequence[Answer], needed: bool
) -> str | None:
    """A fault at a typical or an exceptional point. If points are `needed`, having none is one."""
    rough = setting.with_lines(left, right).has(*CALCULUS)
    wanted, confirmed, alive = 5 if rough else 24, [], set[Any]()
    reason = "No values were found that meet the conditions, which may contradict each other."
    with mp.workdps(15 if rough else 100):
        for point in islice(_points(setting, (left, right)), 2 * wanted):
            try:
                fault = fault_at(replace(point, alive=alive), left, relation, right, answers, rough)
            except Imprecise:
                reason = "Its sides could not be worked out precisely by numbers."
                continue
            if fault is not None:
                return _located(point, fault)
            confirmed.append(point)
            if len(confirmed) == wanted:
                break
        if not confirmed:
            return reason if needed else None
        seen = set()
        exceptional = list(_exceptional(confirmed[::-1], setting, (left, right), answers))
        for point in chain(
            exceptional, _elsewhere([*confirmed, *exceptional], setting, (left, right))
        ):
            if (place := tuple(point.numbers().values())) in seen:
                continue
            seen.add(place)
            with suppress(Imprecise):
                if fault := fault_at(
                    replace(point, alive=alive), left, relation, right, answers, rough
                ):
                    return _located(point, fault)
    return _untested(setting, (left, right), alive) if needed else None
