"""`confirm` judges in any units and case by case, and refuses worlds that cannot be right."""

import tracemalloc
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import proofbook as pb
from proofbook import E, Eq, Ge, Gt, P, Var, confirm, statistic
from proofbook.simulate import SimulationError

X, Y, Z, T = pb.random_variables("X Y Z T")
W, a, f = pb.random_vectors("W"), pb.constants("a"), pb.function("f")
V = pb.random_variables("V", over=pb.size("n"))
N = 20_000
rng = np.random.default_rng(0)
noise, other, coin, die = *rng.normal(size=(2, N)), rng.integers(0, 2, N), rng.integers(0, 6, N)
UNITS = [1e-30, 1e-5, 1, 1e5, 1e30]


def unproved(claim, *hypotheses):
    """A theorem with any claim and hypotheses, as an unsound kernel might make."""
    return SimpleNamespace(claim=claim, hypotheses=hypotheses)


@pytest.fixture(autouse=True)
def take_unproved_theorems(monkeypatch):
    monkeypatch.setattr("proofbook.simulate.judging.Theorem", SimpleNamespace)
    monkeypatch.setattr("proofbook.simulate.judging.Part", object)
    monkeypatch.setattr("proofbook.simulate.judging.key_of", lambda part: "")


def refused(message, *arguments, **options):
    with pytest.raises(SimulationError, match=message):
        confirm(*arguments, **options)


TOTAL = unproved(Eq(Var(Y), Var(E(Y, given=X)) + E(Var(Y, given=X))))
FLAT = unproved(Eq(E(Y, given=X), E(Y)))
MEAN = unproved(Eq(E(X), a))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("unit", UNITS)
def test_the_verdict_does_not_depend_on_the_units(unit, exact):
    world = {X: die, Y: unit * (10 + die + noise)}
    [row] = confirm(TOTAL, world, foil=E(Var(Y, given=X)), exact=exact).rows
    assert (row.error, row.theory / unit**2) == (0, pytest.approx(np.var(die + noise)))
    refused("contradicts", unproved(Eq(Var(Y), 2 * Var(Y))), world, foil=0, exact=exact)
    zero = unproved(Eq(E((Y - E(Y, given=X)) * X), 0))
    assert confirm(zero, world, foil=E(Y), exact=exact)
    centred = statistic(lambda y: np.mean(y - y.mean()), world[Y])
    assert confirm(zero, estimate=centred, foil=unit, exact=exact)
    spread, wrong = unproved(Eq(Var(Y), a)), {a: 2 * np.var(world[Y])}
    refused("contradicts", spread, wrong, estimate=statistic(np.var, world[Y]), foil=1, exact=exact)


def test_the_verdict_does_not_depend_on_the_origin():
    assert confirm(unproved(Eq(Var(Y), E(Y**2) - E(Y) ** 2)), {Y: 1e6 + noise}, foil=0)
    assert confirm(TOTAL, {X: die, Y: 1e9 + die + noise}, foil=E(Var(Y, given=X)))
    refused("contradicts", MEAN, {X: 1e9 + noise, a: 1e9 + 0.1}, foil=0)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("unit", UNITS)
def test_the_table_shows_significant_digits(unit, exact):
    draws = unit * (3.21 + noise - noise.mean())
    report = confirm(MEAN, {X: draws, a: 3.21 * unit}, foil=-2 * unit, exact=exact)
    estimate, theory, error = (
        x.replace("−", "-").replace(",", "") for x in report.rows[0].numerals()
    )
    assert [float(x) / unit for x in (theory, estimate)] == pytest.approx([3.21, 3.21])
    assert error == "exact" if exact else float(error) / unit == pytest.approx(N**-0.5, rel=0.25)
    assert len(theory) <= 10


def test_a_strict_inequality_must_be_strict():
    positive = unproved(Gt(E(X**2), 0))
    assert confirm(positive, {X: noise}, foil=2)
    assert confirm(positive, {X: noise}, foil=E(X**2))
    for exact in (False, True):
        refused("contradicts", positive, {X: 0 * noise}, foil=2, exact=exact)
    refused("contradicts", unproved(Gt(Var(X), 0)), {X: np.full(N, 0.1)}, foil=2)
    refused("strictly", unproved(Gt(E(X), 0)), {X: noise}, foil=2)
    refused("contradicts", unproved(Gt(X, 0)), {X: die}, foil=9)


@pytest.mark.parametrize("unit", UNITS)
def test_random_sides_are_compared_case_by_case(unit):
    y = unit * (5 * coin + noise)
    refused("contradicts", FLAT, {X: coin, Y: y}, foil=0)
    refused("contradicts", FLAT, {X: coin[:1000], Y: y[:1000]}, foil=0)
    refused("contradicts", FLAT, {X: other, Y: unit * (other**2 + noise)}, foil=0)
    refused("contradicts", FLAT, {X: coin, E(Y): 2.5 * unit}, estimate=y, foil=0)
    refused("contradicts", unproved(Eq(X, Y)), {X: y, Y: y[::-1]}, foil=0)
    refused("contradicts", unproved(Eq(X, Y)), {Y: y[::-1]}, estimate=y, foil=0)
    refused("contradicts", unproved(Ge(Y, 0)), {Y: y}, foil=9 * unit)
    same_spread = unproved(Eq(Var(Y, given=X), Var(Y)))
    refused("in one case", same_spread, {X: coin, Y: unit * noise * (1 + coin)}, foil=0)


def test_a_foil_with_the_right_mean_is_rejected_case_by_case():
    line = unproved(Eq(E(Y, given=X), 5 * X))
    assert confirm(line, {X: coin, Y: 5 * coin + noise}, foil=E(Y))


LAWS = {
    "normal": lambda rng, n: rng.normal(size=n),
    "lognormal": lambda rng, n: rng.lognormal(size=n),
    "rare": lambda rng, n: rng.random(n) < 0.02,
}


@pytest.mark.parametrize("runs", [3, pytest.param(300, marks=pytest.mark.soak)])
@pytest.mark.parametrize("law", LAWS)
def test_sampling_error_in_strata_raises_no_false_alarm(law, runs):
    """Y is independent of the rest, and the strata run from thousands of draws down to one."""
    hypotheses = [pb.independent(X, Y, Z), pb.independent(Y, Z, given=X)]
    hypotheses += [Eq(Var(Y, given=X), Var(Y)), Eq(E(Y, given=Z), E(Y)), Eq(pb.Cov(X, Y), 0)]
    part = unproved(FLAT.claim, *hypotheses)
    for rng in map(np.random.default_rng, range(runs)):
        for n in (1000, 10_000):
            world = {X: rng.geometric(0.3, n), Y: LAWS[law](rng, n), Z: rng.normal(size=n)}
            assert confirm(part, world, foil=9)


def test_strata_too_thin_for_a_batch_or_for_any_verdict():
    adjusted = unproved(Eq(E(E(Y, given=(Eq(T, 1), Z))), a))
    world = {T: coin[:2000], Z: die[:2000] + 6 * (other[:2000] > 1), Y: noise[:2000], a: 0}
    [row] = confirm(adjusted, world, foil=1).rows
    assert row.error == pytest.approx(1000**-0.5, rel=0.25)
    refused("contradicts", adjusted, world | {a: 0.3}, foil=1)


def test_memory_follows_the_draws():
    given = pb.random_variables("A B C D F G")
    world = {Y: noise, a: 1, **dict(zip(given, rng.integers(0, 50, (6, N)), strict=True))}
    tracemalloc.start()
    assert confirm(unproved(Eq(E(E(Y, given=given)), E(Y))), world, foil=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * noise.nbytes
    refused("20,000 strata", unproved(Eq(E(Var(Y, given=given)), a)), world, foil=9)
    refused("20,000 strata", unproved(Eq(E(Y, given=given), E(Y))), world, foil=9)


pair = np.column_stack([noise, other])
third, fourth, wild = *rng.normal(size=(2, N)), rng.standard_cauchy(N)
HYPOTHESES = [  # with a world that meets it, and what then breaks it
    (Gt(a, 0), {a: 1e-30}, {a: 0}),
    (pb.Ne(a, 0), {a: -1e-30}, {a: 0}),
    (Ge(Y, 0), {Y: die}, {Y: np.append(die[1:], -1e-6)}),
    (Eq(E(Y), 0), {Y: noise}, {Y: noise + 0.1}),
    (Gt(Var(Y), 0), {Y: 1e-20 * noise}, {Y: np.full(N, 0.1)}),
    (Eq(Y, X / 3 + Z), {Y: (noise + 3 * other) / 3, X: noise, Z: other}, {Z: 1.001 * other}),
    (Eq(Y, (X - 1) ** 2), {Y: noise**2 - 2 * noise + 1, X: noise}, {X: noise + 1e-6}),
    (Eq(Y, X / 3), {Y: np.float32(noise) / 3, X: np.float32(noise)}, {X: other}),
    (Eq(E(Y, given=X), 0), {X: other, Y: noise * other}, {Y: other**2 - 1}),
    (Eq(E(Y, given=W), 0), {W: pair, Y: coin - 0.5}, {Y: noise * other}),
    (Eq(E(W * Y), 0), {W: pair, Y: die}, {Y: other}),
    (Gt(P(Eq(T, 1), given=Z), 0), {T: coin, Z: die}, {T: coin * (die > 0)}),
    (pb.binary(Y), {Y: coin > 0}, {Y: 2 * coin - 1}),
    (pb.binary(f(X)), {X: noise, f: lambda x: x > 0}, {f: abs}),
    (pb.structural_model({Y: f(X) + Z}), {X: die, f: np.exp, Z: 1, Y: np.exp(die) + 1}, {Z: 0}),
    (pb.independent(X, Y), {X: noise, Y: other}, {Y: other + noise / 5}),
    (pb.independent(X, Y), {X: noise, Y: other}, {Y: other * noise}),
    (pb.independent(X, Y, Z), {X: coin, Y: die % 2, Z: noise > 0}, {Z: (coin + die) % 2}),
    (pb.independent(W, Y), {W: pair, Y: die}, {Y: noise * other > 0}),
    (pb.independent(X, Y, given=Z), {X: die + noise, Y: die + other, Z: die}, {Z: coin}),
    (pb.independent(X, Y, given=Z), {X: other + noise, Y: other + die, Z: other}, {Z: coin}),
    (pb.independent(X, Y, given=Z), {X: 9 * other + noise, Y: other**2, Z: other}, {Y: noise}),
    (pb.independent(X, Y, given=Z), {X: noise, Y: third, Z: other}, {Z: noise + third}),
    (pb.independent(X, Y, given=Z), {X: noise, Y: third, Z: other}, {Y: noise * np.sign(other)}),
    (pb.independent(X, Y, given=Z), {X: noise, Y: third, Z: other}, {Y: noise * third}),
    (pb.independent(T, Y, given=Z), {T: other > noise, Y: other, Z: other}, {Y: other + noise}),
    (
        pb.independent(X, Y, given=(W, T)),
        {X: noise + third, Y: noise * other + fourth, W: pair, T: coin},
        {Y: third + fourth},
    ),
    (pb.independent(X, Y), {pb.Cov(X, Y): 0, Var(X): 1}, {pb.Cov(X, Y): 1}),
    (pb.independent(X, Y), {pb.Cor(X**2, Y + 1): 0}, {pb.Cor(X**2, Y + 1): 0.1}),
    (pb.independent(X, Y), {E(X * Y): 6, E(X): 2, E(Y): 3, pb.Cov(X, Z): 1}, {E(Y): 2}),
    (pb.independent(X, Y), {P(X > 0, given=Y > 0): 0.5, P(X > 0): 0.5}, {P(X > 0): 0.4}),
    (pb.independent(X, Y), {Var(Y, given=X): 2, Var(Y): 2}, {Var(Y): 3}),
    (pb.independent(X, Y, given=Z), {pb.Cov(X, Y): 1}, {pb.Cov(X, Y, given=Z): 1}),
    (pb.iid(V), {pb.Cov(V[1], V[2]): 0, pb.Cov(V[1], V[1]): 1}, {pb.Cov(V[1], V[2]): 1}),
    (pb.iid(V), {E(V[2]): 1, E(V[3]): 1, E(V[2] * Z): 1, E(V[3] * Z): 2}, {E(V[3]): 2}),
    (pb.moments(2, X), {X: rng.standard_t(3, N)}, {X: wild}),
    (pb.moments(2, X), {X: rng.lognormal(size=N)}, {X: 1e6 + 1e-3 * wild}),
    (pb.moments(2, X), {X: noise + 1e4 * (other > 2.5)}, {X: np.round(wild)}),
    (pb.moments(2, f(X)), {X: wild, f: np.arctan}, {f: abs}),
    (pb.moments(2, W), {W: pair}, {W: np.column_stack([noise, wild * coin])}),
    (pb.moments(1, X), {X: abs(wild) ** 0.5}, {X: wild**2}),
    (pb.invertible(E(pb.outer(W, W))), {W: pair * [1e-9, 1e9]}, {W: np.outer(noise, [1, 0.3])}),
]


@pytest.mark.parametrize(("hypothesis", "world", "change"), HYPOTHESES)
def test_a_world_that_plainly_breaks_a_hypothesis_is_refused(hypothesis, world, change):
    part, options = unproved(Eq(E(pb.random_variables("U")), 0), hypothesis), {"foil": 1}
    assert confirm(part, world, estimate=noise, **options)
    refused("contradicts the hypothesis", part, world | change, estimate=noise, **options)


@pytest.mark.parametrize("sigma", [2, 3])
def test_a_lognormal_has_a_variance_however_long_its_tail(sigma):
    part = unproved(Eq(E(Y), 0), pb.moments(2, X))
    for rng in map(np.random.default_rng, range(5)):
        assert confirm(part, {X: rng.lognormal(0, sigma, N)}, estimate=noise, foil=1)


def test_with_many_draws_a_cauchy_variable_is_seen_to_have_no_mean():
    draws = np.random.default_rng(0).standard_cauchy(200_000)
    part = unproved(MEAN.claim, pb.moments(1, X))
    refused(r"falls only as 1/x\^1\.0", part, {X: draws, a: 0}, foil=1e9)


@pytest.mark.parametrize("runs", [2, pytest.param(200, marks=pytest.mark.soak)])
def test_long_tails_and_strong_confounding_raise_no_false_alarm(runs):
    hypotheses = (
        pb.moments(2, X, Y, T),
        pb.independent(X, Y, given=Z),
        pb.independent(Z, T, given=W),
    )
    part = unproved(Eq(E(pb.random_variables("U")), 0), *hypotheses)
    for rng in map(np.random.default_rng, range(runs)):
        for n, spread in ((1000, 1), (10_000, 1e-3), (10_000, 0)):
            u, v, *errors = rng.normal(size=(5, n))
            z = u + v + errors[0] * spread
            world = {W: np.column_stack([u, v]), Z: z, T: np.exp(u) + spread * rng.standard_t(3, n)}
            world |= {X: z**2 + spread * errors[1], Y: np.sin(5 * z) + z + spread * errors[2]}
            assert confirm(part, world, estimate=errors[0], foil=1)


def test_a_population_must_meet_the_hypotheses_exactly():
    part = unproved(Eq(E(X), a), pb.independent(X, Y))
    world = {X: [0, 0, 0, 1, 1, 1], Y: [1, 2, 2, 2, 1, 2], a: 0.5}
    assert confirm(part, world, foil=0, exact=True)
    refused("Y depends on X", part, world | {Y: [1, 2, 2, 2, 1, 1]}, foil=0, exact=True)


def test_the_symbols_of_a_family_keep_their_signs():
    s = sp.Symbol("s", positive=True)
    part = pb.for_family("any s", s * s).eq(s**2, "algebra")
    assert confirm(part, {s: 1.0}, estimate=noise**2, foil=2)
    refused("s is positive", part, {s: -1.0}, estimate=noise**2, foil=2)
    refused("no symbol without", part, estimate=noise**2, foil=2)


@pytest.mark.parametrize("x", [die, other])
def test_a_given_conditional_mean_must_be_one(x):
    m, y = E(Y, given=X), np.sin(9 * x) + x + noise
    tower, world = unproved(Eq(E(m), E(Y))), {X: x, Y: y}
    assert confirm(tower, world | {m: np.sin(9 * x) + x}, foil=9)
    for wrong in (y.mean(), y, 2 * x - x.mean(), y[::-1]):
        refused("value it gives", tower, world | {m: wrong}, foil=9)
    refused("value it gives", tower, {Y: y, m: 2 * x - x.mean()}, foil=9)
    refused("value it gives", tower, world | {Var(Y): 20}, foil=9)


def test_vectors_and_pandas_objects_work():
    tower = unproved(Eq(Var(Y), Var(E(Y, given=W)) + E(Var(Y, given=W))))
    frame = pd.DataFrame({"c": coin, "d": die, "y": coin * die + noise}, index=other)
    world = {W: frame[["c", "d"]].astype("Int64"), Y: frame.y}
    between = frame.groupby(["c", "d"]).y.transform("mean").var(ddof=0)
    assert confirm(unproved(Eq(Var(E(Y, given=W)), a)), world | {a: between}, foil=0, exact=True)
    assert confirm(tower, world, foil=0)
    assert confirm(unproved(Eq(E(W, given=X), E(W))), {W: pair + 1, X: die}, foil=0)
    for estimate in (frame.c, frame.c.astype("boolean"), frame[["c"]], tuple(coin)):
        [row] = confirm(MEAN, {a: 0.5}, estimate=estimate, foil=0).rows
        assert row.estimate == pytest.approx(coin.mean())


@pytest.mark.parametrize(
    ("world", "options", "message"),
    [
        ({X: noise, Y: noise[1:]}, {}, "X has 20000, Y has 19999"),
        ({X: pd.Series(noise), Y: pd.Series(noise)[::-1]}, {}, "indexes"),
        ({X: pair}, {}, "one scalar for each draw"),
        ({X: noise, a: noise}, {}, "as it is constant"),
        ({X: pd.Series(["a"] * N)}, {}, "real numbers"),
        ({X: pd.Series([1, None] * N, dtype="Int64")}, {}, "missing"),
        ({X: []}, {}, "no draws"),
        ({X: noise, f: 3}, {}, "Python function"),
        ({X: 2**62 + die}, {}, "too large"),
        ({X: noise, f: lambda x: x[:5]}, {"foil": E(f(X))}, "one number for each draw"),
        ({X: noise}, {"foil": noise + 1}, "statistic"),
        ({}, {"estimate": statistic(np.dot, noise, noise[1:])}, "differ in length"),
    ],
)
def test_bad_draws_are_named(world, options, message):
    refused(message, MEAN, {a: 0} | world, **{"foil": 1} | options)


def test_the_order_of_the_draws_does_not_matter():
    adds = unproved(Eq(Var(X + Y), Var(X) + Var(Y)))
    [row] = confirm(adds, {X: np.sort(coin), Y: noise}, foil=Var(X)).rows
    assert row.error == pytest.approx(2 * coin.std() * noise.std() / N**0.5, rel=0.25)
    refused("contradicts", MEAN, {a: 1}, estimate=np.sort(3 + 10 * noise), foil=-100)


@pytest.mark.parametrize("draws", [1e8 + noise, np.float32(3000 + noise)])
@pytest.mark.parametrize("estimate", [None, 1.5])
def test_rounding_may_not_hide_the_quantity(draws, estimate):
    shortcut = unproved(Eq(Var(Y), E(Y**2) - E(Y) ** 2))
    refused("rounding", shortcut, {Y: draws}, estimate=estimate, foil=-1e9)


def test_sides_that_are_called_exact_print_alike():
    shortcut = unproved(Eq(Var(Y), E(Y**2) - E(Y) ** 2))
    estimate, theory, error = confirm(shortcut, {Y: 1e6 + noise}, foil=0).rows[0].numerals()
    assert (error, float(theory)) == ("exact", pytest.approx(noise.var(), abs=0.01))
    assert float(theory) == pytest.approx(float(estimate), abs=0.002)


def test_a_huge_foil_forgives_nothing():
    refused("contradicts", unproved(Eq(E(Y - E(Y)), 0)), {Y: noise}, estimate=500, foil=1e15)


@pytest.mark.parametrize("rule", [lambda x: x - x.mean(), np.cumsum, np.max, rng.permutation])
def test_a_function_sees_one_case_at_a_time(rule):
    refused("one case", unproved(Eq(E(f(X)), E(f(X)))), {X: noise, f: rule}, foil=99)


def test_the_estimate_for_a_bound_must_be_of_its_left_side():
    jensen = unproved(Ge(E(X**2), E(X) ** 2))
    assert confirm(jensen, {X: noise}, estimate=other**2, foil=200)
    refused("is not of", jensen, {X: noise}, estimate=noise**4, foil=200)
