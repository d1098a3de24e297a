"""Families, sums, logarithms and their hypotheses, on draws and in sympy."""

from itertools import product

import numpy as np
import pytest
import sympy

from proofbook import *
from proofbook.simulate import SimulationError
from proofbook.simulate.draws import OnDraws
from proofbook.simulate.hypotheses import require_hypotheses
from proofbook.simulate.inputs import numeric_world
from proofbook.simulate.members import by_member
from tests.refute import sample_claims as book
from tests.refute.sample_claims import U, V, X, Y, Z, a, c, f, i, j, mean, mu, n, sigma, squares, x

RANDOM = np.random.default_rng(0)
XS, YS = RANDOM.exponential(2, (2, 20_000, 5))
FEATURES = np.array([[1, 0], [1, 1], [1, 3], [1, 4], [1, 9]])
STANDARD = {X: XS, mu: 2, sigma: 2}


def on(world, exact=False):
    return OnDraws(numeric_world(by_member(world)), exact)


def assumed(claim, *others):
    """A theorem whose claim is true in some worlds and false in others."""
    exist = [moments(4, X), Ge(n, 2)]
    return theorem(
        claim, [*exist, *others, claim], proof=calc(claim.left).eq(claim.right, by=claim)
    )


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (mean, XS.mean(axis=1)),
        (squares / (n - 1), XS.var(axis=1, ddof=1)),
        (Product(X[i], i), XS.prod(axis=1)),
        (X[i] - X[n] + X[1], XS[:, 1] - XS[:, 4] + XS[:, 0]),
        (
            Sum(X[i] * Y[j] * indicator(i < j), i, j),
            np.triu(XS[:, :, None] * YS[:, None], 1).sum((1, 2)),
        ),
        (P(for_some(i, X[i] > 6)), (XS.max(axis=1) > 6).mean()),
        (P(~for_some(i, X[i] <= 1) | ~(Y[1] < 3)), ((XS.min(axis=1) > 1) | (YS[:, 0] >= 3)).mean()),
        (f(family(c[i] * X[i], i)), np.median(XS * np.arange(5), axis=1)),
        (E(log(X[1]) * sign(Y[1] - 1)), (np.log(XS[:, 0]) * np.sign(YS[:, 0] - 1)).mean()),
        (derivative(exp(a**2), a), 2 * np.e),
        (inverse(book.gram) @ Sum(Y[i] * x[i], i), np.linalg.lstsq(FEATURES, YS.T)[0].T),
        (2**n, 32),
    ],
    ids=lambda value: str(value)[:30],
)
def test_terms_on_samples_agree_with_numpy(term, expected):
    world = {X: XS, Y: YS, c: range(5), x: FEATURES, i: 2, a: 1, f: lambda v: np.median(v, axis=1)}
    np.testing.assert_allclose(on(world)(term), expected, atol=1e-9)


def test_the_variance_of_a_mean_is_confirmed_and_a_wrong_one_is_not():
    part = assumed(Eq(Var(mean), sigma**2 / n), *book.standard)
    [row] = confirm(part, STANDARD, foil=sigma**2).rows
    assert (row.theory, row.estimate) == pytest.approx((4 / 5, XS.mean(axis=1).var()))
    assert confirm(part, {n: 5, sigma: 2}, estimate=statistic(np.var, XS.mean(axis=1)), foil=4)
    with pytest.raises(SimulationError, match="contradicts"):
        confirm(assumed(Eq(E(squares / n), sigma**2)), STANDARD, foil=0)


def test_a_value_for_a_typical_member_holds_for_each():
    part = assumed(Eq(Var(Sum(X[i], i)), Sum(Var(X[i]), i)))
    assert confirm(part, {X: XS, Var(X[i]): 4}, foil=4).rows[0].theory == 20
    with pytest.raises(SimulationError, match="contradicts the value"):
        confirm(part, {X: XS, Var(X[i]): 9}, foil=4)


def test_a_whole_population_of_samples_is_exact():
    world = {X: list(product((0, 1, 5), repeat=3)), mu: 2, sigma: np.sqrt(14 / 3)}
    part = assumed(Eq(E(squares / (n - 1)), sigma**2), *book.standard)
    assert confirm(part, world, foil=0, exact=True).rows[0].error == 0


COINS = RANDOM.integers(0, 2, (20_000, 3))
WITHIN = {Z: COINS[:, 0], U: COINS[:, 1], V: np.where(COINS[:, 0], COINS[:, 2], COINS[:, 1])}
NOISE = {book.eps: XS - 2, sigma: 2}
UNBIASED = {book.eps: XS - 2, x: FEATURES, c: [1, 0, 0, 0, 0]}


@pytest.mark.parametrize(
    ("hypothesis", "good", "bad"),
    [
        (iid(X), {X: XS}, {X: XS * [1, 1, 1, 2, 1]}),
        (independent(X), {X: XS * [1, 1, 1, 2, 1]}, {X: XS + YS[:, :1]}),
        (iid((X, Y)), {X: XS, Y: XS + YS}, {X: XS, Y: XS[:, ::-1]}),
        (independent(X, Y), {X: XS, Y: YS}, {X: XS, Y: XS[:, ::-1]}),
        (independent(U, V, given=Z > 0), WITHIN, WITHIN | {Z: 1 - COINS[:, 0]}),
        (binary(X), {X: COINS}, {X: COINS * [1, 1, 2]}),
        (book.same_mean, STANDARD, STANDARD | {X: XS + np.eye(5)[3]}),
        (book.positive, {X: XS}, {X: np.where(XS.max() == XS, -1, XS)}),
        (book.spherical, NOISE, NOISE | {book.eps: (XS - 2)[:, [0, 0, 1, 2, 3]]}),
        (book.unbiased, UNBIASED | {book.u: [1, 0]}, UNBIASED | {book.u: [0, 1]}),
        (book.lipschitz, {book.m: np.sin, book.L: 1}, {book.m: np.square, book.L: 1}),
        (convex(f), {f: np.abs}, {f: np.sin}),
        (increasing(f), {f: np.sign}, {f: np.abs}),
        (increasing(f, strictly=True), {f: np.tanh}, {f: np.sign}),
        (invertible(book.gram), {x: FEATURES}, {x: FEATURES[1:2]}),
        ((U > 0) | (V < 1), {U: COINS[:, 0], V: COINS[:, 0]}, WITHIN),
        (Ge(n, 2), {X: XS}, {X: XS[:, :1]}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_world_that_breaks_a_hypothesis_is_refused(hypothesis, good, bad):
    require_hypotheses(on(good), (hypothesis,))
    require_hypotheses(on({}), (hypothesis,))
    with pytest.raises(SimulationError, match="contradicts the hypothesis"):
        require_hypotheses(on(bad), (hypothesis,))


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({X: XS[:, 0]}, "a column for each member"),
        ({X: XS, n: 4}, "has 5 members"),
        ({X: XS, Y: YS[:, :3]}, "has 3 members"),
        ({X: XS, Y: YS[:99]}, "differ in length"),
        ({X: XS, i: 6}, "past n"),
        ({n: 2.5}, "whole number"),
        ({X[i]: XS[:, 0], n: 5}, "whole family"),
        ({X: np.ones((2, 1001))}, "at most 1,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_family_is_refused_with_the_cause(world, message):
    with pytest.raises(ProofbookError, match=message):
        on(world)


def test_sums_in_sympy_for_a_given_size_and_for_any():
    p, q, s = sympy.symbols("p q s", real=True)
    size_, base = sympy.Symbol("N", integer=True, positive=True), sympy.IndexedBase("x")
    assert sympy.expand(in_sympy(squares, {X: [p, q]}) - (p - q) ** 2 / 2) == 0
    assert in_sympy(Sum(c[i] * c[j], i, j), {c: lambda k: k, n: size_}).doit().factor() == (
        size_**2 * (size_ + 1) ** 2 / 4
    )
    assert in_sympy(mean, {X: base, n: size_}).subs(size_, 2).doit() == (base[1] + base[2]) / 2
    assert in_sympy(Sum(Var(X[i]), i) + Var(X[1]), {Var(X[i]): s, n: size_}).doit() == size_ * s + s
    assert in_sympy(2**n, {n: size_}).doit() == 2**size_
    assert in_sympy(f(X), {X: [p, q], f: lambda both: both[1]}) == q
    assert in_sympy(exp(a) * log(a) * sign(a), {a: p}) == sympy.exp(p) * sympy.log(p) * sympy.sign(
        p
    )
    assert in_sympy(right_derivative(f, 0), {f: abs}) == 1
    with pytest.raises(NotationError, match="no member 3"):
        in_sympy(X[3], {X: [p, q]})
