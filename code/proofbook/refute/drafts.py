"""Candidate models: drawn at random to a plan, and then altered a few values at a time."""

from __future__ import annotations

import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from operator import mul
from random import Random

from ..kernel.terms import Function, Symbol
from .linear import Value, entries
from .plans import Plan
from .problem import Owner
from .surds import Real, Surd, divide
from .world import Column, Point, World

MAX_ROWS = 64
_HALF, _QUARTER = Fraction(1, 2), Fraction(1, 4)
_PALETTES: list[list[Real]] = [
    [0, 1],
    [0, 1],
    [0, 1, 2],
    [0, 1, -1],
    [0, 1, -1, 2, -2],
    [1, 2, 3],
    [0, 1, _HALF, _QUARTER, 3 * _QUARTER],
    [0, 1, -1, 2, -2, 3, -3, 4, _HALF, -_HALF],
    [0, 1, -1, 10, -10, 100, Fraction(1, 10)],
]
_STEPS: list[Real] = [0, 0, 1, -1, _HALF]
_WEIGHTS = [[1], [1], [1, 1, 2, 3], [1, 2, 3, 4], [1, 9], [1, 1, 5, 99]]


@dataclass(frozen=True)
class Arbitrary:
    """A function with no pattern, or with the pattern of a sum, that takes the given values."""

    values: list[Real]
    salt: int | None

    def __call__(self, *arguments: Value) -> Real:
        marks = [hash(x) if isinstance(x, Surd) else x for x in entries(arguments)]
        if self.salt is None:
            return self.values[math.floor(sum(marks)) % len(self.values)]
        digits = [(x.numerator % 9973, x.denominator % 9973) for x in marks]
        return Random(zlib.crc32(f"{self.salt}{digits}".encode())).choice(self.values)


@dataclass(frozen=True)
class Draft:
    """Values for a plan's free symbols. A function follows its rule, except at `points`."""

    plan: Plan
    weights: list[int]
    symbols: Mapping[Symbol, Column]
    rules: Mapping[Function, Arbitrary]
    points: Mapping[Point, Real] = field(default_factory=dict)

    def apply(self, point: Point) -> Real:
        """A function's value."""
        return self.points[point] if point in self.points else self.rules[point[0]](*point[1])

    @cached_property
    def world(self) -> World:
        """The model, with the defined symbols computed. Raises Undefined if one cannot be."""
        self.plan.problem.charge(len(self.weights))
        world = World(self.weights, self.symbols, self.apply)
        for name, formula in self.plan.definitions:
            world.assign(name, formula)
        return world

    def with_column(self, name: Symbol, column: Column) -> Draft:
        """The same, but for one symbol's values."""
        return replace(self, symbols={**self.symbols, name: column})

    def with_weights(self, weights: list[Real] | list[int]) -> Draft:
        """New chances, in these proportions. Rows of weight zero go, and equal rows merge."""
        variables = self.plan.variables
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


class Drawing:
    """The random choices for one draft. `breadth` is how often a variable takes a second value."""

    def __init__(self, plan: Plan, random: Random, breadth: float, variety: float) -> None:
        self.plan, self.random, self.breadth = plan, random, breadth
        self._palettes = _PALETTES[: 1 + int(variety * (len(_PALETTES) - 1))]
        self._shared = random.choice(self._palettes) if random.random() < 0.5 else None
        self._weights = random.choice(_WEIGHTS[: 1 + int(variety * (len(_WEIGHTS) - 1))])
        self._special = random.random() < variety / 3
        self._widest = random.choice([2, 2, 3, 3, 4]) if variety > 0.2 else 2
        self._length = random.choice([1, 2, 2, 2, 3]) if variety else 2
        self._sums = random.random() > variety + 0.2

    def draft(self) -> Draft:
        """A draft in which the plan's independences hold, or are likely to."""
        plan, random = self.plan, self.random
        constants = {name: [self._value(name, self._palette(name))] for name in plan.constants}
        rules = {
            name: Arbitrary(self._palette(name), None if self._sums else random.getrandbits(30))
            for name in plan.problem.functions
        }
        designed = plan.independences and not self._sums and random.random() < 0.3
        rows, weights = self._design() if designed else self._network()
        columns = {name: [row[name] for row in rows] for name in plan.variables}
        return Draft(plan, [], constants | columns, rules).with_weights(weights)

    def _palette(self, name: Owner) -> list[Real]:
        """The values that a name may take in this draft."""
        problem, random = self.plan.problem, self.random
        values = self._shared or random.choice(self._palettes)
        if self._special and problem.numbers:
            numbers = random.sample(problem.numbers, min(3, len(problem.numbers)))
            step = random.choice(_STEPS)
            values = [*values[:2], *numbers, *(divide(x + step, 1) for x in numbers)]
            values += [-x for x in numbers if random.random() < 0.3]
        allowed = [x for x in dict.fromkeys(values) if problem.allows(name, x)]
        if len(allowed) < 2:
            allowed += [x for x in problem.landmarks(name) if problem.allows(name, x)]
        return list(dict.fromkeys(allowed)) or values

    def _value(self, name: Symbol, palette: list[Real]) -> Value:
        def vector() -> Value:
            return tuple(self.random.choices(palette, k=self._length))

        if name.sort == "matrix":
            return tuple(vector() for _ in range(self._length))
        return vector() if name.sort == "vector" else self.random.choice(palette)

    def _values(self, name: Symbol, palette: list[Real], count: int) -> list[Value]:
        if name.sort == "scalar":
            return self.random.sample(palette, min(count, len(palette)))
        return [self._value(name, palette) for _ in range(count + (count > 1))]

    def _network(self) -> tuple[list[dict[Symbol, Value]], list[Real]]:
        """Draw each variable's law afresh for each value of its parents."""
        random = self.random
        rows: list[tuple[dict[Symbol, Value], int, int]] = [({}, 1, 1)]
        for name in self.plan.variables:
            palette, parents = self._palette(name), self.plan.graph[name]
            breadth = self.breadth if parents else 0.6 + self.breadth
            if len(rows) * 2 > MAX_ROWS:
                breadth = 0 if parents or len(rows) * 2 > MAX_ROWS**2 * self.breadth**4 else breadth
            laws: dict[Value, dict[Value, int]] = {}
            grown = []
            for row, top, bottom in rows:
                key = tuple(value for parent, value in row.items() if parent in set(parents))
                if key not in laws:
                    count = random.randint(2, self._widest) if random.random() < breadth else 1
                    values = self._values(name, palette, count)
                    laws[key] = {value: random.choice(self._weights) for value in values}
                total = bottom * sum(laws[key].values())
                grown += [({**row, name: x}, top * w, total) for x, w in laws[key].items()]
            rows = grown
            self.plan.problem.spent += 15 + 5 * len(rows)
        scale = math.lcm(*(bottom for _, _, bottom in rows))
        return [row for row, _, _ in rows], [top * scale // bottom for _, top, bottom in rows]

    def _design(self) -> tuple[list[dict[Symbol, Value]], list[Real]]:
        """Sums of fair dice, modulo their size: independent in pairs, and often no further."""
        random, variables = self.random, self.plan.variables
        size, dice = random.choice([(2, 2), (2, 2), (2, 3), (2, 3), (3, 2), (2, 4)])
        throws = list(product(range(size), repeat=dice))
        forms = [form for form in throws if next(filter(None, form), 0) == 1]
        chosen = random.sample(forms * math.ceil(len(variables) / len(forms)), len(variables))
        rows: list[dict[Symbol, Value]] = [{} for _ in throws]
        for name, form in zip(variables, chosen, strict=True):
            values = self._values(name, self._palette(name), size)
            for row, throw in zip(rows, throws, strict=True):
                row[name] = values[sum(map(mul, form, throw)) % size % len(values)]
        return rows, [1] * len(rows)
