"""Steps checked for one named family of distributions, or on one exact table. Never general."""

from __future__ import annotations

import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import sympy
from sympy.core.function import AppliedUndef
from sympy.core.parameters import global_parameters

from ..display import Words, words
from ..refute import Table
from ..refute.reading import claims
from ..syntax.chains import Chain, Place, caller, overall
from ..syntax.errors import NotationError, ProofbookError, ProofError, expect
from ..syntax.legend import with_models
from ..syntax.meanings import require_one_meaning
from ..syntax.terms import Claim, Comparison, Relation
from ..syntax.ties import require_untied
from .families.functions import TOTALS
from .families.lettering import require_distinct_letters
from .families.reading import Reader
from .families.setting import SIGNS, Setting, as_sympy, line_of, setting_of
from .families.step import faults
from .families.typesetting import latex


class Formula(NamedTuple):
    """A comparison of two sympy expressions."""

    left: Any
    relation: Relation
    right: Any


_checked: weakref.WeakSet[Family] = weakref.WeakSet()


@contextmanager
def _at(place: Place) -> Iterator[None]:
    """Say where a fault was written. Checking needs sympy to evaluate, whatever the author set."""
    try:
        with nullcontext() if global_parameters.evaluate else sympy.evaluate(True):
            yield
    except (NotationError, ProofError) as fault:
        raise type(fault)(f"{place}: {fault}") from None


@dataclass(frozen=True, eq=False)
class Family:
    """A chain of sympy expressions. Each step is checked by sympy, and again by numbers."""

    family: str
    setting: Setting
    start: Any
    place: Place
    steps: tuple[tuple[Formula, str], ...] = ()

    @property
    def where(self) -> Mapping[Any, Any]:
        """The abbreviations."""
        return self.setting.where

    @property
    def lines(self) -> list[Any]:
        """The first line, and each that follows."""
        return [self.start, *(formula.right for formula, _ in self.steps)]

    @property
    def claim(self) -> Formula:
        """How the first line compares with the last."""
        self._require_checked()
        relation = overall([formula.relation for formula, _ in self.steps], self.place)
        return Formula(self.start, relation, self.lines[-1])

    def written_out(self, expression: Any) -> Any:
        """The expression with the abbreviations replaced."""
        return Reader(self.where)(expression)

    def at(self, expression: Any, values: Mapping[Any, Any]) -> Any:
        """The expression written out, with values put for its symbols and undefined functions."""
        found, functions = self.written_out(expression), {}
        for call in found.atoms(AppliedUndef):
            if (given := values.get(call.func)) is not None:
                if not callable(given) or isinstance(given, sympy.Symbol):
                    raise NotationError(f"Give {call.func} a function, such as a sympy Lambda.")
                inputs = tuple(sympy.Dummy(real=True) for _ in call.args)
                functions[call.func] = sympy.Lambda(inputs, as_sympy(given(*inputs)))
        if functions:
            slopes = sympy.Derivative | sympy.Subs  # and no total, until it has its numbers
            found = Reader(functions)(found).replace(
                lambda part: isinstance(part, slopes), lambda part: part.doit(deep=False)
            )
        others = {key: value for key, value in values.items() if not isinstance(key, type)}
        return found.subs(others, simultaneous=True)

    def unmet_by(self, values: Mapping[Any, Any]) -> Words | None:
        """A condition, or what a symbol was declared to be, that the values plainly break."""
        for symbol, given in values.items():
            if isinstance(symbol, sympy.Symbol):
                value = as_sympy(given)
                value = sympy.Rational(value) if value.is_Float else value
                for fact in ("real", "integer", *SIGNS):
                    if symbol.assumptions0.get(fact) and getattr(value, f"is_{fact}") is False:
                        return words(f"{symbol} is {fact}: it is {given}")
        for condition in self.setting.assuming:
            if self.at(condition, values) is sympy.false:
                return words(condition)
        return None

    def _require_checked(self) -> None:
        if self not in _checked:
            raise ProofError("This calculation was never checked; begin it with for_family(...).")

    def _require_printable(self) -> None:
        setting = self.setting
        sides = [side for condition in setting.assuming for side in condition.args]
        bodies = [m.expr if isinstance(m, sympy.Lambda) else m for m in self.where.values()]
        require_distinct_letters(self.where, setting.with_lines(*self.lines))
        setting.require_clear(*self.lines)
        for expression in (*self.lines, *sides, *bodies):
            latex(expression)

    def _then(self, relation: Relation, line: object, reason: str) -> Family:
        self._require_checked()
        place = caller(2)
        with _at(place):
            expect(reason, str, "A step's reason is a few words in a string")
            left, right = self.lines[-1], line_of(line)
            longer = replace(self, steps=(*self.steps, (Formula(left, relation, right), reason)))
            longer._require_printable()
            fault, numbers = faults(self.setting, left, relation, right)
        if fault or numbers:
            said = "\n  ".join(filter(None, [f"Cited: {reason}", fault, numbers]))
            who = "sympy" if fault else "numbers"
            raise ProofError(
                f"{place}: {who} cannot confirm this step.\n"
                f"     {left}\n  {relation:>2} {right}\n  {said}"
            )
        _checked.add(longer)
        return longer

    def eq(self, line: object, reason: str) -> Family:
        """... = line."""
        return self._then("=", line, reason)

    def ge(self, line: object, reason: str) -> Family:
        """... ≥ line."""
        return self._then(">=", line, reason)

    def gt(self, line: object, reason: str) -> Family:
        """... > line."""
        return self._then(">", line, reason)

    def le(self, line: object, reason: str) -> Family:
        """... ≤ line."""
        return self._then("<=", line, reason)

    def lt(self, line: object, reason: str) -> Family:
        """... < line."""
        return self._then("<", line, reason)


def for_family(
    family: str, start: object, where: Mapping[Any, Any] | None = None, assuming: object = ()
) -> Family:
    """Begin a calculation that holds for every real value of its symbols that meets the conditions.

    `family` completes "Checked for ...". `where` maps a Symbol to an expression, or an undefined
    Function to a Lambda. `assuming` lists inequalities such as p < 1. The page prints all three,
    and each symbol's own assumptions.
    """
    place = caller()
    with _at(place):
        expect(family, str, "for_family takes a few words first, which name the family")
        setting = setting_of({} if where is None else where, assuming)
        begun = Family(family, setting, line_of(start), place)
        begun._require_printable()
    _checked.add(begun)
    return begun


def with_sound_totals(expression: Any) -> Any:
    """The same, unless sympy may give a wrong value to an integral, sum or limit in it."""
    for part in expression.atoms(*TOTALS, sympy.Limit):
        free, members = part.free_symbols, sympy.ordered(part.atoms(sympy.Indexed))
        fixed = {
            x: sympy.Symbol(f"member{at}", real=True)
            for at, x in enumerate(members)
            if x.free_symbols <= free
        }
        decimals = {x: sympy.Rational(str(x)) for x in part.atoms(sympy.Float)}
        exact = part.xreplace(fixed | decimals)
        if free <= expression.free_symbols and not exact.has(sympy.Indexed):
            try:
                if (done := exact.doit()) != exact:
                    for_family("", exact).eq(done, "sympy's value")
            except (ProofbookError, NotImplementedError):
                raise NotationError(
                    f"sympy's value for {part} may be wrong. Give its conditions to for_family."
                ) from None
    return expression


@dataclass(frozen=True, eq=False)
class Example:
    """A chain of terms, each step of which is true in one exact table."""

    table: Table
    proof: Chain
    hypotheses: tuple[Claim, ...]
    place: Place

    def __post_init__(self) -> None:
        lines = [step.claim for step in self.proof.steps]
        require_one_meaning(self.claim, *self.hypotheses, *lines, *self.table.mentions)
        require_untied(self.hypotheses, *lines)
        for hypothesis in self.hypotheses:
            if not self.table.satisfies(hypothesis):
                raise ProofError(f"{self.place}: the table does not meet {hypothesis}.")
        for step in self.proof.steps:
            if step.reasons or not step.note:
                raise NotationError(f"{step.place}: on a table, give the reason in note='...'.")
            if not self.table.satisfies(step.claim):
                left, right = map(self.table.value, (step.claim.left, step.claim.right))
                raise ProofError(
                    f"{step.place}: {step.claim} is false in the table: "
                    f"the left side is {left} and the right side is {right}."
                )

    @property
    def claim(self) -> Comparison:
        """How the first line compares with the last."""
        return Comparison(self.proof.start, self.proof.relation(self.place), self.proof.end)


def on_table(table: Table, proof: Chain, assuming: Claim | Sequence[Claim] = ()) -> Example:
    """Check each step of a chain, and each hypothesis, by exact arithmetic in one table."""
    expect(table, Table, "on_table takes a table first, as in Table([X], {0: half, 1: half})")
    expect(proof, Chain, "A proof is a chain, as in calc(left).eq(right, note='...')")
    hypotheses = with_models(claims(assuming), *(step.claim for step in proof.steps))
    return Example(table, proof, hypotheses, caller())
