"""Small exact models, built from three coins, in which a rule's premises are often true.

A heavy-tailed model is a pair of tables. In the second, each rare outcome has the square of its
chance in the first, and each spike the square of its height. A moment is finite if it does not
grow from one to the other: mixing ever more such tables gives a true model with just those moments.
"""

import math
from functools import cache
from itertools import product
from random import Random

import proofbook as pb
from proofbook import Fraction, TooLarge, Undefined
from proofbook.refute.arithmetic.linear import entries
from proofbook.refute.functions import checked_functions
from proofbook.refute.ground_terms import Universal, conjuncts, slot
from proofbook.refute.grounding import ground
from proofbook.refute.world import World
from proofbook.syntax.analysis import Exp, Log
from proofbook.syntax.binders import ForAll, free
from proofbook.syntax.claims import Independent, Moments
from proofbook.syntax.families import Index
from proofbook.syntax.nodes import walk
from proofbook.syntax.statistics import Average, Expectation
from proofbook.syntax.terms import Application, Claim, Comparison, Term

from .vocabulary import B, M, U, V, W, X, Y, Z, a, b, c, f, g, k, n, u, v, whole

m = pb.size("m")
d, other_index = pb.constants("d", over=m), pb.indices("l", over=m)
x = pb.constants("x")
BLANK = pb.random_variables("Case0")  # a name that `same_law` has a use for
FIXED = (a, b, k, u, v, M)  # these have a value, where `x` and the other indices run through all

_COINS = list(product((0, 1), repeat=3))
_SHAPES = [a**2, abs(a), a**3, -(a**2), pb.indicator(a > 0), 2 * a + 1, a**4]
_BITS = 96


class Model:
    """Says whether a core node exists and a claim holds, for all values of what is not fixed."""

    def __init__(self, setting, *tables):
        self.setting, self.tables = setting, tables
        self.exists, self.holds = cache(self._exists), cache(self._holds)

    def _grounded(self, node, *cases):
        if isinstance(node, Claim) and x in free(node):
            node = ForAll(x, node)
        symbols = frozenset().union(*map(free, (node, *cases)))
        loose = [s for s in symbols if isinstance(s, Index) and s not in self.setting]
        for positions in product(*(range(1, self.setting[s.over] + 1) for s in loose)):
            setting = self.setting | dict(zip(loose, positions, strict=True))
            yield [ground(each, setting) for each in (node, *cases)]

    def _finite(self, term, order):
        if order <= 0:  # No hypothesis can say this, so no model grants it.
            return False
        if len(self.tables) == 1:
            return True
        p, q = (1, 0) if order == math.inf else Fraction(order).as_integer_ratio()
        first, second = (
            max(
                Fraction(weight, sum(table.weights)) ** q * abs(entry) ** p
                for weight, value in zip(table.weights, table.rows(term), strict=True)
                for entry in entries(value)
            )
            for table in self.tables
        )
        return 5 * second <= 6 * first

    def _evaluate(self, node):
        """Raise Undefined if a ground node has no value, and TooLarge if these tables can't say."""
        heavy = len(self.tables) > 1
        applied = node.arguments if isinstance(node, Application) and node.function is f else [a]
        if [argument.sort for argument in applied] != ["scalar"]:
            raise TooLarge("The tables have f as a function of one number.")
        if heavy and isinstance(node, Universal):
            raise TooLarge("Moments are not followed over all values of a constant.")
        if heavy and isinstance(node, Exp | Log):
            sizes = [abs(value) for value in self.tables[-1].column(node.body)]
            long = bool(node.body.children) if isinstance(node, Log) else max(sizes) > 1000
            if long or len(set(sizes)) > 3:
                raise TooLarge("This is too long for exact arithmetic.")
        for table in self.tables:
            if isinstance(node, Term):
                table.column(node)
            elif isinstance(node, Universal):
                table.holds(node)
        if isinstance(node, Expectation | Average) and not self._finite(node.body, 1):
            raise Undefined(f"{node} is infinite.")
        if isinstance(node, Term) and not node.random and not self._finite(node, math.inf):
            raise TooLarge("A constant must not grow from one table to the next.")

    def _exists(self, node):
        if isinstance(node, Term) and x in free(node):
            node = Moments(1, (node,))
        try:
            for [grounded] in self._grounded(node):
                for part in walk(grounded, skip=Universal):
                    self._evaluate(part)
        except Undefined:
            return False
        return True

    def _holds_in(self, table, claim, cases):
        rows = [all(row) for row in zip(table.weights, *map(table.happens, cases), strict=True)]
        if isinstance(claim, Comparison):
            return all(true for true, row in zip(table.happens(claim), rows, strict=True) if row)
        if not any(rows):
            return True
        if isinstance(claim, Moments):
            return all(self._finite(term, claim.order) for term in claim.terms)
        try:
            return table.holds(claim)
        except Undefined:  # The kernel takes independence within a null event to say nothing.
            assert isinstance(claim, Independent)
            return True

    def _holds(self, claim, cases=frozenset()):
        return all(map(self.exists, (claim, *cases))) and all(
            self._holds_in(table, part, within)
            for grounded, *within in self._grounded(claim, *cases)
            for part in conjuncts([grounded])
            for table in self.tables
        )

    def __repr__(self):
        return f"{self.setting}, weights {self.tables[0].weights}, {self.tables[0].symbols}"


def _model(random, size, *laws):
    """A model from each table's odds for a coin, and its columns."""
    values = (-1, 0, 1, 1, 2)
    setting = {n: size, m: random.choice((2, 3)), k: random.randint(1, size)}
    fixed = {name: random.choice(values) for name in (a, b)}
    fixed |= {slot(family, p): random.choice(values) for family in (c, d) for p in (1, 2, 3)}
    fixed |= {u: (1, random.choice(values)), v: (random.choice(values), 0)}
    fixed[M] = ((1, 2), (random.choice(values), 2))
    functions = {
        f(a): random.choice(_SHAPES),
        g: lambda *xs: sum(entries(xs)) ** 2 - next(iter(entries(xs))),
    }
    functions = checked_functions(functions | {whole: lambda xs: xs[0] + 2 * xs[-1] ** 2})
    constants = {name: [value] for name, value in fixed.items()}
    tables = (
        World([odds ** row.count(0) for row in _COINS], columns | constants, functions)
        for odds, columns in laws
    )
    return Model(setting, *tables)


def _light(random):
    def of(*coins, values=None):
        """A function of some of the coins."""
        values = values or random.choice([(-1, 0, 1, 2), (-1, 0, 1, 2), (0, 1), (1, 2, 3), (0,)])
        rule = {row: random.choice(values) for row in product((0, 1), repeat=len(coins))}
        return [rule[tuple(row[coin] for coin in coins)] for row in _COINS]

    def coin(number, sides):
        return [sides[row[number]] for row in _COINS]

    def sides():
        return random.sample((-1, 0, 1, 2), 2)

    first, second = coin(2, sides()), coin(1, sides())
    parity = [(row[1] + row[2]) % 2 for row in _COINS]
    columns = random.choice(
        [
            (first, second, coin(0, sides())),
            (first, second, parity),
            (of(0, 2), of(0, 1), coin(0, (0, 1))),
            (of(0, 1, 2), of(0, 1, 2), of(0, 1)),
            (first, [p + q for p, q in zip(first, of(0, 1, values=(0, 0, 1)), strict=True)], of(2)),
        ]
    )
    columns = dict(zip((X, Y, Z), columns, strict=True))
    columns |= {B: of(0, 1, values=(0, 1)), W: list(zip(of(0, 2), of(1), strict=True))}
    columns[BLANK] = columns[Y]
    shared, alike = (sides(), sides()), random.random() < 0.6
    for family, its_sides in zip((U, V), shared, strict=True):
        coins = random.choice([(0, 1, 2)] * (4 if family is U else 2) + [(0, 0, 0), (0, 2, 1)])
        for position, number in enumerate(coins, 1):
            columns[slot(family, position)] = coin(number, its_sides if alike else sides())
    return _model(random, random.choice((1, 2, 2, 3)), (random.choice((1, 1, 2)), columns))


def _heavy(random):
    orders = {name: random.choice((0.5, 1, 2, 2, 4)) for name in (X, Y, W, U, V)}
    apart, signed = random.random() < 0.5, random.choice((1, -1))

    def law(scale):
        def spike(name, coin, usual=1):
            height = 2 ** int(scale * _BITS / orders[name])
            return [height if row[coin] else usual for row in _COINS]

        columns = {X: spike(X, 2), Y: [signed * y for y in spike(Y, 1 if apart else 2, 2)]}
        columns[Z] = [100 * scale if row[0] else 1 for row in _COINS]  # all moments, but no bound
        columns[BLANK] = columns[Y]
        columns[B] = [1 - row[2] for row in _COINS]
        columns[W] = [(w, 1) for w in spike(W, 2)]
        for coin in range(3):
            columns |= {slot(U, coin + 1): spike(U, coin), slot(V, coin + 1): spike(V, 0)}
        return 2 ** (scale * _BITS) - 1, columns

    return _model(random, random.choice((2, 3)), law(1), law(2))


@cache
def models(seed):
    """Light-tailed models, and heavy-tailed ones."""
    random = Random(seed)
    return [_light(random) for _ in range(60)], [_heavy(random) for _ in range(20)]
