"""Every kind of term goes through every interpreter, and they agree on its value."""

from functools import partial

import numpy as np
import pytest
import sympy

import proofbook as pb
from proofbook import E, Eq, Fraction, Gt, P, Table
from proofbook.simulate.draws import OnDraws
from proofbook.simulate.inputs import numeric_world
from proofbook.simulate.members import by_member
from proofbook.syntax import terms as t
from proofbook.syntax.analysis import Slope
from proofbook.syntax.definitions import unfold
from proofbook.syntax.nodes import walk
from proofbook.syntax.printing import latex
from proofbook.syntax.python_text import text
from proofbook.syntax.statistics import Average
from proofbook.tactics.context import Context

from . import vocabulary
from .kinds import KINDS
from .moves import normal_form
from .vocabulary import M, U, X, Y, Z, a, f, i, n, u, v, whole

model = pb.structural_model({Z: X + Y})
m = pb.define("m", 2 * X + 1)

# One term for each kind that is not in another. Each is a number, so that it has one value.
TERMS = [
    E(-X + 3 * a / (1 + Y**2)),
    E(abs(Y) + pb.sqrt(X) + pb.sign(Y)),
    E(pb.minimum(X, Y) + pb.maximum(X, a) * m),
    E(pb.indicator(~(Gt(X, 1) & Gt(Y, 0)) | Eq(Y, 3))),
    P(Gt(X, 1), given=Gt(Y, 0)),
    pb.Var(X) + pb.SD(X) + pb.Cov(X, X + Y) + pb.Cor(X, X + Y),
    E(f(X)) + pb.right_derivative(f, a),
    E(pb.exp(pb.sign(Y))) + pb.log(a),
    pb.derivative(a**3, a) + a**n,
    u @ (pb.inverse(M) @ v) + u @ (pb.outer(u, v) @ u),
    E(pb.Sum(i * U[i], i) + pb.Product(U[i], i)),
    P(pb.for_some(i, Gt(U[i], 1))) + P(pb.for_all(i, Gt(U[i], 1))),
    E(whole(U) + whole(pb.family(2 * U[i], i))),
    E(model.do(X, a)(Z)),
    E(pb.average(X * Y, over=Y)),
]

_X, _Y = (1, 4), (-1, 3)
_ROWS = [(x, y, x + y, (x, y)) for x in _X for y in _Y]
_CONSTANTS = {a: 2, u: (1, 2), v: (3, -1), M: ((1, 2), (0, 1))}
_FUNCTIONS = {f: lambda x: x**2, whole: lambda xs: xs[0] - xs[1]}
TABLE = Table([X, Y, Z, U], dict.fromkeys(_ROWS, Fraction(1, 4)), _CONSTANTS, _FUNCTIONS)
ASSUMED = [model, pb.convex(f), pb.independent(X, Y), pb.independent(U), pb.invertible(M)]
ASSUMED += [pb.moments(8, X, Y, U, f(X), whole(U), whole(pb.family(2 * U[i], i)))]
ASSUMED += [Gt(a, 0), Gt(X, 0), Gt(P(Gt(Y, 0)), 0), Gt(pb.Var(X), 0), Gt(pb.Var(X + Y), 0)]
each_term = pytest.mark.parametrize("term", TERMS, ids=str)


def exactly(term):
    return sympy.sympify(TABLE.value(term))


def assert_agrees(interpret, world, term, unknown):
    """An interpreter cannot work out the `unknown` kinds, so it must ask for their values."""
    for node in (node for node in walk(term) if isinstance(node, unknown)):
        with pytest.raises(pb.NotationError, match="gives no value to"):
            interpret(term, world)
        world = world | {node: {Average: world[X], Slope: 4}[type(node)]}
    assert float(interpret(term, world)) == pytest.approx(float(exactly(term)), rel=1e-12)


def test_every_kind_of_term_is_here():
    assert KINDS - {type(node) for node in walk(*TERMS)} == set()


@each_term
def test_the_text_rebuilds_the_term(term):
    names = {name: getattr(pb, name) for name in pb.__all__} | vars(vocabulary)
    assert eval(text(term), names | {"w": whole, "m": m, "model": model}) is term


@each_term
def test_each_part_has_latex_of_its_own(term):
    parts = [node for node in walk(term) if isinstance(node, t.Term)]
    assert len(set(map(latex, parts))) == len({(latex(part), unfold(part)) for part in parts})
    assert latex(term).count("{") == latex(term).count("}")


@each_term
def test_writing_out_and_the_normal_form_keep_the_exact_value(term):
    assert TABLE.satisfies(Eq(term, unfold(term)))
    assert TABLE.satisfies(Eq(term, normal_form(Context(ASSUMED), term, [])))


@each_term
def test_sympy_gives_the_exact_value(term):
    x, y = sympy.symbols("x y", real=True)
    world = {name: sympy.Matrix(value) for name, value in _CONSTANTS.items() if name is not a}
    world |= _FUNCTIONS | {a: 2, X: x, Y: y, Z: x + y, U: [x, y]}

    def mean(formula):
        return sum(formula.subs({x: row[0], y: row[1]}) for row in _ROWS) / len(_ROWS)

    assert_agrees(partial(pb.in_sympy, mean=mean), world, term, Average)


@each_term
def test_draws_that_are_the_whole_population_give_the_exact_value(term):
    world = {
        name: np.array(column)
        for name, column in zip((X, Y, Z, U), zip(*_ROWS, strict=True), strict=True)
    }
    world |= _CONSTANTS | {f: np.square, whole: lambda xs: xs[:, 0] - xs[:, 1]}

    def on_draws(term, world):
        return OnDraws(numeric_world(by_member(world)), exact=True)(term)

    assert_agrees(on_draws, world, term, Average | Slope)
