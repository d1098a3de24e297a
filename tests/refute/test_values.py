"""The evaluator, against numpy, sympy and tables worked by hand."""

from fractions import Fraction as F
from itertools import product
from random import Random

import numpy as np
import pytest
import sympy

from proofbook.refute import Table
from proofbook.syntax.errors import Undefined
from proofbook.syntax.notation import (
    SD,
    Cor,
    Cov,
    E,
    Eq,
    Ge,
    Gt,
    Le,
    Lt,
    Ne,
    P,
    Var,
    average,
    binary,
    constants,
    function,
    independent,
    indicator,
    inverse,
    invertible,
    matrices,
    maximum,
    minimum,
    moments,
    outer,
    random_variables,
    random_vectors,
    sign,
    sqrt,
    structural_model,
    vectors,
)
from proofbook.syntax.terms import Named, as_term

X, Y, Z, T, U, V = random_variables("X Y Z T U V")
a, f = constants("a"), function("f")
W, u, M = random_vectors("W"), vectors("u"), matrices("M")
coin = {0: F(1, 2), 1: F(1, 2)}


def uniform(columns, rows, **rest):
    return Table(columns, dict.fromkeys(rows, F(1, len(rows))), **rest)


def floats(value):
    return np.array(value, dtype=object).astype(float)


@pytest.fixture(params=range(8))
def sample(request):
    """A table, and its columns and chances as arrays."""
    random = Random(request.param)
    xs, ys = random.sample(range(-5, 9), 3), random.sample(range(-5, 9), 3)
    rows = list(product(xs, ys, [0, 1]))
    weights = [random.randint(1, 9) for _ in rows]
    law = {row: F(w, sum(weights)) for row, w in zip(rows, weights, strict=True)}
    table = Table([X, Y, Z], law, constants={a: F(3, 2)}, functions={f: lambda x, z: x / 2 + z})
    return table, *np.array(rows, dtype=float).T, np.array(weights) / sum(weights)


def test_pointwise_terms_agree_with_numpy(sample):
    table, x, y, z, _ = sample
    for term, expected in [
        ((X - a * Y) ** 3 / (Z + 2), (x - 1.5 * y) ** 3 / (z + 2)),
        (-abs(X) + sign(Y) * X**0, -abs(x) + np.sign(y)),
        (minimum(X, Y) - 2 * maximum(X, a), np.minimum(x, y) - 2 * np.maximum(x, 1.5)),
        (sqrt(X**2 + Z), np.sqrt(x**2 + z)),
        (f(X + 1, Z), (x + 1) / 2 + z),
        (Named("r", (X,), X - Y, None), x - y),
        *(
            (indicator(event(X * Z, 0)), test(x * z, 0))
            for event, test in [
                (Eq, np.equal),
                (Ne, np.not_equal),
                (Gt, np.greater),
                (Ge, np.greater_equal),
                (Lt, np.less),
                (Le, np.less_equal),
            ]
        ),
    ]:
        assert floats(table.value(term)) == pytest.approx(expected.astype(float))


def summaries(x, y, p):
    cov = np.cov(x, y, aweights=p, bias=True)
    return [
        np.average(x * y, weights=p),
        p[(x > y) & (x > 0)].sum() / p.sum(),
        cov[0, 0],
        np.sqrt(cov[1, 1]),
        cov[0, 1],
        cov[0, 1] / np.sqrt(cov[0, 0] * cov[1, 1]),
    ]


def statistics(given):
    return [
        E(X * Y, given),
        P(Gt(X, Y), Gt(X, 0), given=given),
        Var(X, given),
        SD(Y, given),
        Cov(X, Y, given),
        Cor(X, Y, given),
    ]


def test_statistics_agree_with_numpy(sample):
    table, x, y, _, p = sample
    assert floats(list(map(table.value, statistics(())))) == pytest.approx(summaries(x, y, p))


def test_conditioning_on_an_event_restricts_the_law(sample):
    table, x, y, z, p = sample
    found = floats(list(map(table.value, statistics(Eq(Z, 1)))))
    assert found == pytest.approx(summaries(x[z == 1], y[z == 1], p[z == 1]))


def test_an_event_and_a_variable_give_a_function_of_the_variable_alone(sample):
    table, x, y, z, p = sample
    kept = x > x.min()
    expected = [summaries(x[cell], y[cell], p[cell]) for cell in (kept & (z == at) for at in z)]
    found = [table.value(term) for term in statistics((Gt(X, int(x.min())), Z))]
    assert pytest.approx(np.array(expected)) == floats(found).T


def test_least_squares_agrees_with_numpy():
    rows = [((1, 0, 2), 1), ((1, 1, 0), 3), ((1, 2, 5), 2), ((1, 4, 1), 7), ((1, 3, 3), -1)]
    design, outcome = (np.array(part, dtype=float) for part in zip(*rows, strict=True))
    found = uniform([W, Y], rows).value(inverse(E(outer(W, W))) @ E(W * Y))
    assert floats(found) == pytest.approx(np.linalg.lstsq(design, outcome)[0])


def test_vectors_by_hand():
    table = uniform([W], [(1, 2), (3, -2)], constants={u: (1, 5), M: ((0, 1), (2, 3))})
    assert table.value(M @ (2 * W - u) / 2) == [(F(-1, 2), F(-1, 2)), (F(-9, 2), F(-17, 2))]
    assert table.value(u @ W) == [11, -7]
    assert table.value(E(outer(W, u))) == ((2, 10), (0, 0))
    assert table.satisfies(Eq(E(W - E(W)), 0))
    assert not table.satisfies(Eq(E(W), 0))
    assert table.satisfies(invertible(M))
    assert not table.satisfies(invertible(outer(u, u)))


def test_values_are_fractions_or_sympy_numbers():
    table = uniform([X], [0, 1, 2])
    assert type(table.value(E(X))) is F
    assert table.value(SD(X)) == sympy.sqrt(6) / 3
    assert type(table.value(SD(X) ** 2)) is F


def test_roots_are_compared_exactly():
    table, tiny = uniform([X], [2, 3]), F(1, 10**80)
    two, three, large = sqrt(2), sqrt(3), 1009 * 1013
    for left, right in [
        (sqrt(5 + 2 * sqrt(6)), two + three),
        (1 / (three - two), three + two),
        (sqrt(large), sqrt(1009) * sqrt(1013)),
        (1 / (sqrt(large) + sqrt(1009) * sqrt(1013)), sqrt(large) / (2 * large)),
        (E(sqrt(X)) ** 2, (5 + sqrt(24)) / 4),
    ]:
        assert table.satisfies(Eq(left, right))
        assert table.satisfies(Lt(left, right + tiny))
        assert table.satisfies(Gt(left, right - tiny))
    assert table.value(sqrt(3 + 2 * two) - two) == F(1)


def test_conditioning_merges_values_that_are_equal_but_written_differently():
    one = (X - 2) * (sqrt(3 + 2 * sqrt(2)) - sqrt(2)) + (3 - X)
    assert uniform([X], [2, 3]).value(E(X, given=one)) == [F(5, 2), F(5, 2)]


@pytest.mark.parametrize("seed", range(20))
def test_arithmetic_with_roots_agrees_with_floats(seed):
    random = Random(seed)
    pairs = [(sqrt(n), n**0.5) for n in random.sample(range(2, 13), 3)] + [(as_term(2), 2.0)]
    for _ in range(4):
        (s, x), (t, y) = random.sample(pairs, 2)
        options = [(s - t, x - y), (s * t, x * y), (s / (1 + t**2), x / (1 + y**2))]
        pairs.append(random.choice([*options, (sqrt(1 + abs(s)), (1 + abs(x)) ** 0.5)]))
    term, value = pairs[-1]
    table, margin = Table([], {(): 1}), F(1, 10**9)
    assert table.satisfies(Lt(abs(term - F(value)), margin))
    assert not table.satisfies(Lt(term, F(value) - margin))


def test_seeing_and_doing_by_hand():
    model = structural_model({Y: 3 * T + 10 * Z, T: maximum(Z, U)})
    table = Table.independent({Z: coin, U: {0: F(3, 4), 1: F(1, 4)}}).extended(model)
    assert table.value(Y) == [0, 3, 13, 13]
    assert table.value(E(Y, given=Eq(T, 1))) == 11
    assert table.value(E(Y, given=model.do(T, 1))) == 8
    assert table.value(model.do(T, 2)(Y)) == [6, 6, 16, 16]
    assert table.value(model.do(Z, 0)(Y)) == [0, 3, 0, 3]
    assert table.value(model.do(Y, 5)(T)) == table.value(T)
    assert table.value(E(Y, given=(model.do(Z, 0), Eq(T, 1)))) == 3
    assert table.value(E(Y, given=(model.do(Z, 0), U))) == [0, 3, 0, 3]
    assert table.value(Var(Y, given=model.do(T, 1))) == 25


def test_models_with_the_same_law_differ_under_intervention():
    caused, confounded = structural_model({T: Z, Y: T}), structural_model({T: Z, Y: Z})
    table = Table.independent({Z: coin}).extended(caused)
    assert table.satisfies(confounded)
    assert table.value(E(Y, given=caused.do(T, 1))) == 1
    assert table.value(E(Y, given=confounded.do(T, 1))) == F(1, 2)


def test_an_average_holds_the_other_variables_fixed():
    table = Table.independent({Z: coin, U: {-1: F(1, 3), 0: F(2, 3)}})
    assert table.value(average(indicator(Gt(Z, U)), over=U)) == [F(1, 3), F(1, 3), 1, 1]
    assert table.value(average(Z * U, over=(U, Z))) == F(-1, 6)


def test_independence_is_mutual_and_may_be_conditional():
    parity = uniform([X, Y, Z], [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)])
    assert all(parity.satisfies(independent(*pair)) for pair in [(X, Y), (X, Z), (Y, Z)])
    assert not parity.satisfies(independent(X, Y, Z))
    assert not parity.satisfies(independent(X, (Y, Z)))
    assert not parity.satisfies(independent(X, Y, given=Z))
    copies = uniform([X, Y, Z], [(0, 0, 0), (1, 1, 1)])
    assert copies.satisfies(independent(X, Y, given=Z))
    assert not copies.satisfies(independent(X, Y))
    assert Table.independent({X: coin, Y: coin, Z: coin}).satisfies(independent(X, Y, Z))


def test_other_hypotheses():
    table = uniform([X, Y], [(0, 0), (1, 2)])
    assert table.satisfies(binary(X, Y / 2))
    assert not table.satisfies(binary(X, Y))
    assert table.satisfies(moments(4, X))
    assert table.satisfies(structural_model({Y: 2 * X}))
    assert not table.satisfies(structural_model({Y: X}))
    assert not table.satisfies(Gt(X, 0))
    assert not table.satisfies(Ne(X, Y))


@pytest.mark.parametrize(
    "term",
    [
        0 * (1 / X),
        Var(Z) / Var(Z),
        sqrt(X - 1),
        Cor(X, Z),
        Cor(X, Y, given=X),
        E(Y, given=Eq(X, 2)),
        E(Y, given=(Eq(X, 1), Y)),
        E(1 / X, given=Eq(X, 1)),
        P(Gt(Z, 5), Gt(1 / X, 0)),
        (1 / X) ** 0,
        u @ (inverse(outer(u, u)) @ u),
        average(X * Y, over=Y),
        E(Y, given=structural_model({Y: X}).do(X, 1)),
    ],
    ids=str,
)
def test_undefined_terms_have_no_value_and_make_no_claim(term):
    table = uniform([X, Y, Z], [(0, 0, 1), (1, 2, 1)], constants={u: (1, 2)})
    with pytest.raises(Undefined):
        table.value(term)
    for claim in Eq(term, term), moments(1, term), binary(Y, term), independent(X, Y, given=term):
        with pytest.raises(Undefined):
            table.satisfies(claim)


def test_a_row_of_chance_zero_is_no_outcome():
    assert Table([X], {0: 0, 2: 1}).value(E(1 / X)) == F(1, 2)
