"""Candidate models: drawn at random to a plan, and then altered a few values at a time."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from random import Random

from ...syntax.errors import TooLarge, Undefined
from ...syntax.terms import Function, Symbol
from ..arithmetic.conversions import rational
from ..arithmetic.linear import Value, entries
from ..arithmetic.reals import Real, Undecided, is_fraction, varies
from ..functions import Formula
from ..world import Column, Point, World
from .plans import Plan
from .problem import NO_VALUE
from .samples import changed_alike, weighed_alike

_MAX_CHANCE_BITS = 256


def _mark(x: Real) -> int | Fraction:
    """A fraction that depends on the number alone, and not on how it is written."""
    if varies(x):
        raise Undecided("A function with no formula is known only point by point.")
    return x if is_fraction(x) else rational(x) or 0


@dataclass(frozen=True)
class Arbitrary:
    """A function with no pattern, or with the pattern of a sum, that takes the given values."""

    values: list[Real]
    salt: int | None

    def __call__(self, *arguments: Value) -> Real:
        marks = list(map(_mark, entries(arguments)))
        if self.salt is None:
            return self.values[math.floor(sum(marks)) % len(self.values)]
        digits = [(x.numerator % 9973, x.denominator % 9973) for x in marks]
        return Random(zlib.crc32(f"{self.salt}{digits}".encode())).choice(self.values)


def _apply(name: Function, rule: Arbitrary, points: Mapping[Point, Real], *at: Value) -> Real:
    return points[name, at] if (name, at) in points else rule(*at)


@dataclass(frozen=True)
class Draft:
    """Values for a plan's free symbols. A function follows its rule, except at `points`."""

    plan: Plan
    weights: list[int]
    symbols: Mapping[Symbol, Column]
    rules: Mapping[Function, Arbitrary | Formula]
    points: Mapping[Point, Real] = field(default_factory=dict)

    @property
    def functions(self) -> dict[Function, Callable[..., Real]]:
        """Each function, as a table takes it. A formula has no exceptions."""
        return {
            name: rule if isinstance(rule, Formula) else partial(_apply, name, rule, self.points)
            for name, rule in self.rules.items()
        }

    def meets_hypotheses(self) -> bool:
        """Whether this is a model, as far as `Problem.met_by` tells."""
        try:
            return self.plan.problem.met_by(self.world)
        except NO_VALUE:
            return False

    @cached_property
    def world(self) -> World:
        """The model, with the defined symbols computed. Raises Undefined if one cannot be."""
        self.plan.problem.charge(len(self.weights))
        if not self.weights:
            raise Undefined("No row is left with any chance.")
        if sum(self.weights).bit_length() > _MAX_CHANCE_BITS:
            raise TooLarge("These chances are too intricate to be worth trying.")
        world = World(self.weights, self.symbols, self.functions)
        for name, formula in self.plan.definitions:
            world.assign(name, formula)
        return world

    def with_column(self, name: Symbol, column: Column) -> Draft:
        """The same, but for one symbol's values, and those of its copies."""
        cases = self.plan.sample_of.get(name)
        new = changed_alike(cases, self.symbols, name, column) if cases else {name: column}
        return replace(self, symbols={**self.symbols, **new})

    def with_weights(self, weights: list[Real] | list[int]) -> Draft:
        """New chances, in these proportions. Rows of weight zero go, and equal rows merge."""
        variables = self.plan.variables
        for cases in self.plan.samples:
            weights = weighed_alike(cases, self.symbols, weights)
            self.plan.problem.spent += 2 * len(weights) * len(cases)
        merged: dict[Value, Value] = {}
        for i, weight in enumerate(weights):
            if weight:
                row = tuple(self.symbols[name][i] for name in variables)
                merged[row] = merged.get(row, 0) + weight
        scale = math.lcm(*(weight.denominator for weight in merged.values()))
        whole = [int(weight * scale) for weight in merged.values()]
        common = math.gcd(*whole)
        columns = {name: [row[i] for row in merged] for i, name in enumerate(variables)}
        return replace(
            self, weights=[w // common for w in whole], symbols={**self.symbols, **columns}
        )
