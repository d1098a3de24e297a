"""Exact values under independent finite laws, found by going through every outcome."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

import sympy

from ..results.worlds import in_sympy
from ..syntax import terms as t
from ..syntax.analysis import Log
from ..syntax.binders import free
from ..syntax.definitions import unfold
from ..syntax.errors import NotationError, TooLarge, Undefined
from ..syntax.nodes import walk
from ..syntax.statistics import Expectation
from .algebra import Atoms
from .laws import Finite

MAX_OUTCOMES = 1300
MAX_WORK = 60_000  # outcomes times the parts of a term


class Outcomes:
    """Every joint value of some independent variables. Constants stay as sympy symbols."""

    def __init__(self, laws: Sequence[Finite]) -> None:
        if prod(len(law.chances) for law in laws) > MAX_OUTCOMES:
            raise TooLarge(f"There may be at most {MAX_OUTCOMES:,} outcomes to go through.")
        self.atoms = Atoms()
        self.provided: dict[t.Claim, None] = {}  # for the terms that were met to exist
        margins = [[tuple(map(self._constant, pair)) for pair in law.chances] for law in laws]
        rows = list(product(*([pair for pair in each if pair[1] != 0] for each in margins)))
        self.chances = [sympy.Mul(*(chance for _, chance in row)) for row in rows]
        self._columns: dict[t.Term, list[Any]] = {
            law.subject: [row[at][0] for row in rows] for at, law in enumerate(laws)
        }

    def _constant(self, term: t.Term) -> Any:
        return in_sympy(term, {name: self.atoms(name) for name in free(term)})

    def column(self, term: t.Term) -> list[Any]:
        """The value at each outcome."""
        core = unfold(term)
        parts = [part for part in walk(core) if isinstance(part, t.Term)]
        if len(parts) * len(self.chances) > MAX_WORK:
            raise TooLarge("There are too many outcomes to go through for so long a formula.")
        for part in parts:
            if part not in self._columns:
                self._columns[part] = self._computed(part)
        return self._columns[core]

    def _computed(self, term: t.Term) -> list[Any]:
        if isinstance(term, Expectation):
            return self._mean(term)
        if isinstance(term, t.Symbol) and not term.random:
            return [self.atoms(term)] * len(self.chances)
        holder = term.event if isinstance(term, t.Indicator) else term
        inputs = [each for each in holder.children if isinstance(each, t.Term)]
        rows = list(zip(*(self._columns[x] for x in inputs), strict=True))
        relation = {t.Quotient: "!=", t.Sqrt: ">=", Log: ">"}.get(type(term))
        values = {}
        for row in dict.fromkeys(rows or [()]):
            if relation:
                self._require(row[-1], relation, term)
            values[row] = in_sympy(term, dict(zip(inputs, row, strict=True)))
        return [values[row] for row in rows or [()] * len(self.chances)]

    def _require(self, value: Any, relation: Any, term: t.Term) -> None:
        truth = sympy.Rel(value := sympy.factor(value), 0, relation)
        if truth is sympy.false:
            raise Undefined("A term in it does not exist.", term)
        if truth is not sympy.true:
            self.provided[t.Comparison(self.atoms.term(value), relation, t.ZERO)] = None

    def _mean(self, term: Expectation) -> list[Any]:
        keys = [
            tuple(sympy.expand(self._columns[x][at]) for x in term.variables)
            for at in range(len(self.chances))
        ]
        if not all(value.is_Rational for key in keys for value in key):
            raise NotationError("A condition's values must be plain numbers.")
        inside = [self.column(t.Indicator(event)) for event in term.events]
        totals, weights = defaultdict(list), defaultdict(list)
        for key, value, *factors in zip(
            keys, self._columns[term.body], self.chances, *inside, strict=True
        ):
            weights[key].append(weight := sympy.Mul(*factors))
            totals[key].append(weight * value)
        means = {}
        for key in totals:
            total, weight = (sympy.expand(sympy.Add(*each[key])) for each in (totals, weights))
            if term.events:
                self._require(weight, "!=", term)
            means[key] = sympy.factor(total / weight)
        return [means[key] for key in keys]

    def value(self, term: t.Term) -> t.Term:
        """A term that is not random, in its constants alone."""
        return self.atoms.term(sympy.factor(self.column(term)[0]))

    def law(self, term: t.Term) -> list[tuple[t.Term, t.Term]]:
        """The values of a term, with their chances."""
        chances = defaultdict(list)
        for value, chance in zip(self.column(term), self.chances, strict=True):
            chances[value].append(chance)
        pairs = ((x, sympy.factor(sympy.Add(*each))) for x, each in chances.items())
        return [(self.atoms.term(x), self.atoms.term(chance)) for x, chance in pairs]

    def truth(self, claim: t.Comparison) -> t.Comparison:
        """A comparison of constants that holds exactly when the claim does, almost surely."""
        if claim.left.random or claim.right.random:
            fails = Expectation((), t.Indicator(claim.opposite))
            gaps = zip(self.column(claim.left), self.column(claim.right), strict=True)
            if claim.relation == "=" and all(sympy.cancel(a - b) == 0 for a, b in gaps):
                return t.Comparison(t.ZERO, "=", t.ZERO)
            return t.Comparison(self.value(fails), "=", t.ZERO)
        return t.Comparison(self.value(claim.left), claim.relation, self.value(claim.right))
