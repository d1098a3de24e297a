"""The first check: sympy works a line out, and each part is shown to exist before it can cancel."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from ...syntax.errors import ProofError, Undefined
from .functions import FUNCTIONS, JUMPS, NO_VALUE, TOTALS
from .limits import critical_factors, has_race, lands_on_a_jump, leading_factors
from .reading import Answer, Reader
from .rounding import misjudged
from .setting import Setting, peeled
from .signs import Fact, shows, simplified
from .totals import (
    convergence,
    fixed_switches,
    has_periodic_cases,
    integrability,
    telescoping_divisors,
    with_unsigned_squares,
)
from .unknowns import decides_limit, decides_total, has_moving_call, unknowns


def _done(value: Any) -> Any:
    """sympy's answer, or nan where it gives up, as when a limit's two sides differ."""
    try:
        return value.doit()
    except (ValueError, TypeError, NotImplementedError, RecursionError):
        return sympy.nan


def _real(expression: Any) -> Any:
    """The same with real symbols and functions, whether or not they were declared so."""
    loose = (symbol for symbol in expression.free_symbols if not symbol.is_real)
    return expression.xreplace({s: sympy.Symbol(s.name, real=True) for s in loose}).replace(
        lambda part: isinstance(part, AppliedUndef) and not part.is_real,
        lambda call: sympy.Function(call.name, real=True)(*call.args),
    )


def _well_judged(value: Any) -> Any:
    for number in misjudged(value):
        raise ProofError(f"sympy cannot work out {number} precisely enough to be sure of its sign.")
    return value


def _may_diverge(part: Any) -> Undefined:
    return Undefined(f"{part} may not exist: nothing shows that it converges.")


def _no_dominant_term(part: Any) -> ProofError:
    return ProofError(f"a parameter may decide which term of {part} dominates; simplify it.")


def _for_some_functions(part: Any) -> ProofError:
    return ProofError(
        f"sympy cannot be trusted with {part} for every function; "
        "define the function in where={...}, or write a symbol for its value."
    )


@dataclass(frozen=True)
class Checker(Reader):
    """A reader that works each part out, and raises Undefined unless the facts show it to exist."""

    facts: tuple[Fact, ...] = ()
    smooth: bool = False  # whether this is inside a derivative
    approaching: tuple[Any, ...] = ()  # the variable, end and side of a limit that this is inside
    answers: list[Answer] = field(default_factory=list)

    def __call__(self, part: Any) -> Any:
        value = super().__call__(part)
        if isinstance(part, (*TOTALS, sympy.Limit)) and not (self.bound or self.smooth):
            self.answers.append(Answer(part, value))
        return value

    def given(self, *facts: Fact) -> Checker:
        """The same, knowing more."""
        return replace(self, facts=(*self.facts, *facts))

    def fact(self, condition: Any) -> Fact:
        """A comparison as it was written."""
        return Fact.comparing(self(condition.lhs), condition.rel_op, self(condition.rhs))

    def shows(self, gap: Any, relation: str) -> bool:
        """Whether the gap is known to compare so with 0."""
        return shows(Fact(gap, relation), self.facts)

    def _is_so_in_the_end(self, gap: Any, relation: str) -> bool:
        if gap.has(sympy.Piecewise) or decides_limit(gap, *self.approaching[:2]):
            return False
        last = _done(sympy.Limit(gap, *self.approaching))
        strict = ">" if relation == ">=" else relation
        return last is sympy.oo or (not last.has(*NO_VALUE) and self.shows(last, strict))

    def _need(self, part: Any, gap: Any, relation: str) -> None:
        if self.approaching and self._is_so_in_the_end(gap, relation):
            return
        if not self.shows(gap, relation):
            named = gap.xreplace({d: sympy.Symbol(d.name) for d in gap.atoms(sympy.Dummy)})
            raise Undefined(
                f"{part} may not exist: nothing shows that {named} {relation} 0; "
                "put the conditions that it needs in assuming=[...]."
            )

    def _worked_out(self, part: Any, value: Any, names: dict[Any, Any] | None = None) -> Any:
        """sympy's answer, with `names` spelled out, less the cases that the facts rule out."""
        value = _well_judged(_done(value).xreplace(names or {}))
        self.answers.append(Answer(None, value))
        if value.has(sympy.Piecewise):
            sides = {c: (c.lhs, c.rel_op, c.rhs) for c in value.atoms(sympy.Rel)}
            known = [case for case in sides if self.shows(*Fact.comparing(*sides[case]))]
            value = value.xreplace(dict.fromkeys(known, sympy.true))
        if value.has(*NO_VALUE):
            raise _may_diverge(part)
        if any(cases.has(*TOTALS) for cases in value.atoms(sympy.Piecewise)):
            raise ProofError(f"sympy can work out {part} for only some values of its parameters.")
        return value

    def _between(self, variable: Any, low: Any, high: Any, relation: str) -> Checker:
        gaps = (variable - low, high - variable)
        return self.given(*(Fact(gap, relation) for gap in gaps if not gap.has(*NO_VALUE)))

    def inside(self, total: Any, body: Any, variable: Any, limit: tuple[Any, Any, Any]) -> Any:
        fresh, low, high = limit
        within = self.binding(variable, fresh)
        endless = low is -sympy.oo or high is sympy.oo
        if not isinstance(total, sympy.Integral):
            if not all(end.is_integer or end.is_infinite for end in (low, high)):
                raise Undefined(f"{total} may not exist: its ends must be whole numbers.")
            if not endless:
                self._need(total, high - low + 1, ">=")
            return within._between(fresh, low, high, ">=")(body)
        if endless or self.shows(high - low, ">="):
            within = within._between(fresh, low, high, ">")
        return within(body)

    def _require_convergence(self, part: Any, term: Any, index: Any, *ends: Any) -> None:
        for side in (sympy.sign(end) for end in ends if end.is_infinite):
            needs = convergence(term.subs(index, side * index), index)
            if needs is None:
                raise _may_diverge(part)
            for fact in needs:
                self._need(part, *fact)

    def _require_integrable(self, part: Any, body: Any, variable: Any, *ends: Any) -> None:
        for end, side in zip(ends, (1, -1), strict=True):
            needs = integrability(body, variable, end, side)
            if needs is None:
                raise _may_diverge(part)
            for fact in needs:
                self._need(part, *fact)

    def _series(self, part: Any, read: Any) -> Any:
        body, index, *ends = peeled(read)
        if isinstance(read, sympy.Product):
            self._require_convergence(part, body - 1, index, *ends)
            return self._worked_out(part, read)
        self._require_convergence(part, body, index, *ends)
        fixed, term = body.as_independent(index, as_Add=False)
        value = fixed * self._worked_out(part, sympy.Sum(term, (index, *ends)))
        length = ends[1] - ends[0]
        if unknowns(length) and not value.has(sympy.Sum, sympy.Piecewise):
            for divisor in telescoping_divisors(term, index):
                if not self.shows(divisor, "!="):
                    raise ProofError(
                        f"sympy's value for {part} may be wrong where {divisor} = 0; "
                        "rule that out in assuming=[...]."
                    )
        return value

    def total(self, part: Any) -> Any:
        read = super().total(part)
        if has_periodic_cases(read.function, read.variables[-1]):
            raise ProofError(
                f"sympy cannot follow the periodic cases of {part}; "
                "split it where they change, and write each piece without cases."
            )
        if decides_total(read):
            raise _for_some_functions(part)
        if isinstance(read, sympy.Integral):
            for switch in fixed_switches(read.function, read.variables[-1]):
                raise ProofError(f"take {switch} outside {part}, or write a symbol for its value.")
            self._require_integrable(part, *peeled(read))
            unsigned, sizes = with_unsigned_squares(read)
            value = self._worked_out(part, unsigned, sizes)
        else:
            value = self._series(part, read)
        unknown = has_moving_call(read.function, read.variables[-1])
        if isinstance(part, sympy.Integral) and (unknown or value.has(sympy.Integral)):
            # With no closed form, only continuity up to both ends shows that it converges.
            body, variable, *ends = peeled(part)
            fresh = sympy.Dummy(variable.name, real=True)
            low, high = map(self, ends)
            within = self.binding(variable, fresh)
            if self.shows(high - low, ">="):
                within = within._between(fresh, low, high, ">=")
            if within(body).has(*JUMPS):
                raise _may_diverge(part)
        return value

    def limit(self, part: Any) -> Any:
        body, variable, written, side = part.args
        fresh, end = sympy.Dummy(variable.name, real=True), self(written)
        gap = sympy.sign(end) * fresh if end.is_infinite else fresh - end
        behind = str(side) == "-" and not end.is_infinite
        fact = Fact(-gap if behind else gap, "!=" if str(side) == "+-" else ">")
        near = replace(self.given(fact), approaching=(fresh, end, side))
        inside = near._last_cases(part, near.binding(variable, fresh)(body))
        return self._limit_everywhere(part, inside, fresh, end, side)

    def _holds_near_the_end(self, condition: Any) -> bool:
        gap, relation = Fact.comparing(condition.lhs, condition.rel_op, condition.rhs)
        plain = relation != "=" and unknowns(gap) == {self.approaching[0]}
        return self.shows(gap, relation) or (plain and self._is_so_in_the_end(gap, relation))

    def _last_cases(self, part: Any, body: Any) -> Any:
        """The body with the cases that apply near the end. sympy takes those at the end itself."""
        truths = {}
        for case in body.atoms(sympy.Rel):
            if case.has(self.approaching[0]):
                holds = self._holds_near_the_end(case)
                if not (holds or self._holds_near_the_end(case.negated)):
                    raise Undefined(
                        f"{part} may not exist: nothing shows which case applies near the end; "
                        "take one side at a time, or write that case alone."
                    )
                truths[case] = sympy.true if holds else sympy.false
        return body.xreplace(truths)

    def _limit_everywhere(self, part: Any, body: Any, variable: Any, end: Any, side: Any) -> Any:
        """The limit, which must be the same formula at every value of the parameters."""
        if decides_limit(body, variable, end):
            raise _for_some_functions(part)
        if has_race(body, variable, end):
            raise _no_dominant_term(part)
        if lands_on_a_jump(body, variable, end, side):
            raise _may_diverge(part)
        value = self._worked_out(part, sympy.Limit(body, variable, end, side))
        if value.has(sympy.Limit):
            raise _may_diverge(part)
        leading = leading_factors(body, variable, end, side)
        if leading is None:
            raise _no_dominant_term(part)
        for factor in sorted(critical_factors(body, variable, end) | leading, key=str):
            if factor.is_Symbol and not self.shows(factor, "!="):
                zeroed = body.subs(factor, 0), variable, end.subs(factor, 0), side
                if self.shows(self._limit_everywhere(part, *zeroed) - value.subs(factor, 0), "="):
                    continue
            self._need(part, factor, "!=")
        return value

    def derivative(self, part: Any) -> Any:
        replace(self, smooth=True)(part.expr)
        return _real(super().derivative(part)).doit()

    def _piecewise(self, part: Any) -> Any:
        if part.args[-1].cond is not sympy.true:
            raise Undefined(f"{part} may not exist: end it with a case for True.")
        pieces, rest = [], self
        for value, condition in part.args:
            clauses = [c for c in sympy.And.make_args(condition) if c.is_Relational]
            pieces.append((rest.given(*map(rest.fact, clauses))(value), rest(condition)))
            if condition.is_Relational:
                rest = rest.given(rest.fact(condition.negated))
        return sympy.Piecewise(*pieces)

    def _domain(self, part: Any, arguments: list[Any]) -> list[tuple[Any, str]]:
        if part.is_Pow:
            base, power = arguments
            if power.is_integer:
                return [] if self.shows(power, ">=") else [(base, "!=")]
            return [(base, ">=" if not self.smooth and self.shows(power, ">") else ">")]
        needs = FUNCTIONS[part.func].domain(*arguments) if part.func in FUNCTIONS else []
        if not self.smooth:
            return needs
        if isinstance(part, sympy.Abs | sympy.sign):
            return [(arguments[0], "!=")]
        if isinstance(part, sympy.Min | sympy.Max):
            return [(a - b, "!=") for a, b in combinations(arguments, 2)]
        return [(gap, ">" if relation == ">=" else relation) for gap, relation in needs]

    def _require_rounded(self, part: Any, argument: Any, value: Any) -> None:
        """sympy takes a number that is very near a whole number to be that number."""
        excess = argument - value if isinstance(part, sympy.floor) else value - argument
        if not (self.shows(excess, ">=") and self.shows(1 - excess, ">")):
            raise ProofError(f"sympy cannot tell which whole number {part} is.")

    def other(self, part: Any) -> Any:
        if isinstance(part, sympy.Symbol):
            return _real(part)
        if self.smooth and isinstance(part, JUMPS) and not isinstance(part, sympy.sign):
            raise Undefined(f"{part} may have no derivative.")
        if isinstance(part, sympy.Piecewise):
            return self._piecewise(part)
        arguments = list(map(self, part.args))
        for gap, relation in self._domain(part, arguments):
            self._need(part, gap, relation)
        value = _well_judged(part.func(*arguments) if arguments else part)
        if isinstance(part, sympy.floor | sympy.ceiling) and not value.has(part.func):
            self._require_rounded(part, arguments[0], value)
        return _real(value) if isinstance(part, AppliedUndef) else value


def unproved_gap(
    setting: Setting, left: Any, relation: str, right: Any, answers: list[Answer]
) -> str | None:
    """What sympy could not show of a step, if anything. A condition may rest on earlier ones.

    What it works out on the way is added to `answers`.
    """
    checker = Checker(setting.where, answers=answers)
    for condition in setting.assuming:
        checker = checker.given(checker.fact(condition))
    goal = Fact.comparing(checker(left), relation, checker(right))
    return None if checker.shows(*goal) else f"Left over: {simplified(goal.gap)}"
