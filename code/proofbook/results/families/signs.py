"""Showing the sign of a sympy expression, wherever some conditions hold."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import sympy

from .functions import CALCULUS
from .rounding import misjudged
from .unknowns import unknowns

_BOUNDED = {sympy.sin: ">=", sympy.cos: ">=", sympy.erf: ">", sympy.tanh: ">"}
_ASKS = {"=": "is_zero", "!=": "is_nonzero", ">": "is_positive", ">=": "is_nonnegative"}


def _counted_from_zero(gap: Any) -> Any:
    """sympy forgets that a positive whole number is at least 1."""
    counts = (symbol for symbol in gap.free_symbols if symbol.is_integer and symbol.is_positive)
    return gap.subs({n: 1 + sympy.Dummy(integer=True, nonnegative=True) for n in counts})


def simplified(gap: Any) -> Any:
    """sympy drops a case that holds only at isolated points, so it is given none."""
    with suppress(TypeError):  # on a product that it has factored over the complex numbers
        return gap if gap.has(sympy.Piecewise) else sympy.simplify(gap)
    return gap


_WAYS: tuple[Callable[[Any], Any], ...] = (
    lambda e: e,
    sympy.expand,
    sympy.factor,
    lambda e: sympy.factor(_counted_from_zero(e)),
    lambda e: simplified(e.as_dummy()),
    lambda e: simplified(sympy.expand(e)),
    lambda e: sympy.cancel(e.rewrite([sympy.sinh, sympy.cosh, sympy.tanh], sympy.exp)),
)


class Fact(NamedTuple):
    """How `gap` compares with 0: by =, !=, > or >=."""

    gap: Any
    relation: str

    @classmethod
    def comparing(cls, left: Any, relation: str, right: Any) -> "Fact":
        """The fact that left stands in the relation to right."""
        gap = right - left if "<" in relation else left - right
        return cls(gap, relation.replace("<", ">").replace("==", "="))

    def at(self, symbol: Any, value: Any) -> "Fact":
        """The same with a value for one symbol."""
        return Fact(self.gap.subs(symbol, value), self.relation)


def _is_plain(gap: Any, relation: str) -> bool:
    return bool(getattr(gap, _ASKS[relation])) and not misjudged(gap)


def _ranges(fact: Fact, wanted: Any) -> tuple[Any, list[Any]] | None:
    """A symbol that the fact bounds, and formulas that between them take every value it may."""
    top, bottom = sympy.fraction(sympy.together(fact.gap))
    if fact.relation not in (">", ">=") or not bottom.is_positive:
        return None
    symbols = sorted(top.free_symbols, key=str)
    symbols.sort(key=lambda s: (not s.is_Dummy, not wanted.has(s), bool(s.is_integer)))
    for symbol in symbols:
        line = top.as_poly(symbol)
        if line is None or line.degree() != 1:
            continue
        slope, end = line.nth(1), -line.nth(0) / line.nth(1)
        t = sympy.Dummy(positive=True)
        ends = [end] if fact.relation == ">=" else []
        if slope.is_positive:
            return symbol, [end + t, *ends]
        if slope.is_negative and symbol.is_nonnegative:
            return symbol, [end * t / (1 + t), *ends, *([] if symbol.is_positive else [0])]
        if slope.is_negative:
            return symbol, [end - t, *ends]
    return None


def _cases(goal: Fact, facts: Sequence[Fact]) -> Iterator[Fact]:
    """The goal with bounds turned into signs, which sympy can use: 0 < p < 1 as p = t/(1 + t)."""
    if not facts or _is_plain(*goal):
        yield goal
        return
    first, *rest = facts
    found = None if _is_plain(*first) else _ranges(first, goal.gap)
    if found is None:
        yield from _cases(goal, rest)
        return
    symbol, values = found
    for value in values:
        yield from _cases(goal.at(symbol, value), [fact.at(symbol, value) for fact in rest])


def _relevant(goal: Fact, facts: Sequence[Fact]) -> list[Fact]:
    symbols = unknowns(goal.gap)
    for fact in [*facts] * len(facts):
        if symbols & unknowns(fact.gap):
            symbols |= unknowns(fact.gap)
    return [fact for fact in facts if symbols & unknowns(fact.gap)]


def _restates(goal: Fact, fact: Fact) -> bool:
    """Whether the goal is the fact again, scaled or weakened."""
    if fact.relation != goal.relation and (fact.relation != ">" or goal.relation == "="):
        return False
    ratio = sympy.cancel(goal.gap / fact.gap)
    return _is_plain(ratio, "!=" if goal.relation == "!=" else ">")


def _by_parts(goal: Fact, facts: Sequence[Fact]) -> bool:
    gap, relation = goal
    if relation == "=":
        return False
    if isinstance(gap, sympy.log):
        return shows(Fact(gap.args[0] - 1, relation), facts)
    if isinstance(gap, sympy.Abs):
        return shows(Fact(gap.args[0], "!="), facts)
    if gap.is_Pow:
        return shows(Fact(gap.base, "!=" if relation == "!=" else ">"), facts)
    return gap.is_Mul and all(shows(Fact(factor, relation), facts) for factor in gap.args)


def _by_bounds(goal: Fact, facts: Sequence[Fact]) -> bool:
    """Treat a sine, or the like, as any number between -1 and 1."""
    gap = goal.gap.replace(sympy.erfc, lambda x: 1 - sympy.erf(x))
    calls = gap.atoms(*_BOUNDED) if goal.relation != "=" and not gap.has(*CALCULUS) else ()
    letters = {call: sympy.Dummy(real=True) for call in sorted(calls, key=str)}
    bounds = [
        Fact(1 + side * unknown, _BOUNDED[call.func])
        for call, unknown in letters.items()
        for side in (1, -1)
    ]
    return bool(calls) and shows(Fact(gap.xreplace(letters), goal.relation), [*facts, *bounds])


def _by_cases(goal: Fact, facts: Sequence[Fact]) -> bool:
    """Take a minimum, a maximum or an absolute value to be each thing that it can be."""
    call = min(goal.gap.atoms(sympy.Abs, sympy.Min, sympy.Max), key=str, default=None)
    if call is None:
        return False
    values = (call.args[0], -call.args[0]) if isinstance(call, sympy.Abs) else call.args
    order = "<=" if isinstance(call, sympy.Min) else ">="
    return all(
        shows(
            Fact(goal.gap.xreplace({call: value}), goal.relation),
            [*facts, *(Fact.comparing(value, order, other) for other in values if other != value)],
        )
        for value in values
    )


def _by_pieces(goal: Fact, facts: Sequence[Fact]) -> bool:
    """Take the first condition of a Piecewise to hold, and then to fail, unless it is known."""
    parts = sympy.preorder_traversal(goal.gap)
    first = next(part for part in parts if isinstance(part, sympy.Piecewise)).args[0].cond
    test = min(first.atoms(sympy.Rel), key=str)
    sides = {
        truth: Fact.comparing(case.lhs, case.rel_op, case.rhs)
        for truth, case in ((sympy.true, test), (sympy.false, test.negated))
    }
    known = [truth for truth, fact in sides.items() if shows(fact, facts)]
    return all(
        shows(Fact(goal.gap.xreplace({test: truth}), goal.relation), [*facts, sides[truth]])
        for truth in known or sides
    )


def _by_tangent(goal: Fact, facts: Sequence[Fact]) -> bool:
    """Use 1 + u ≤ exp(u) or log(u) ≤ u - 1."""
    calls = goal.gap.atoms(sympy.exp, sympy.log)
    if len(calls) != 1 or goal.relation not in (">", ">="):
        return False
    [call], slack = calls, sympy.Dummy(nonnegative=True)
    tangent = call.args[0] + (1 + slack if isinstance(call, sympy.exp) else -1 - slack)
    return shows(Fact(goal.gap.xreplace({call: tangent}), goal.relation), facts)


def shows(goal: Fact, facts: Sequence[Fact] = ()) -> bool:
    """Whether sympy can show the goal, whose terms exist, wherever the facts hold."""
    if _is_plain(*goal):
        return True
    facts = _relevant(goal, facts)
    if any(_restates(goal, fact) for fact in facts) or _by_parts(goal, facts):
        return True
    if _by_bounds(goal, facts):
        return True

    def is_clear(case: Fact) -> bool:
        return any(_is_plain(way(case.gap), case.relation) for way in _WAYS)

    whole, split = [goal], _cases(goal, facts)
    ways = ([whole, split] if goal.relation == "=" else [split, whole]) if facts else [whole]
    if any(all(map(is_clear, cases)) for cases in ways):
        return True
    if goal.gap.has(*CALCULUS):  # their parts need not exist outside them
        return False
    if goal.gap.has(sympy.Piecewise):
        return _by_pieces(goal, facts)
    return _by_cases(goal, facts) or _by_tangent(goal, facts)
