"""`matches` shows a value that agrees with a checked formula, and refuses any other."""

from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import proofbook as pb
from proofbook import E, Table, Var, calc, matches
from proofbook.display import Disagreement

X = pb.random_variables("X")
u, M = pb.vectors("u"), pb.matrices("M")
x, p = sp.symbols("x p", positive=True)
COIN = Table([X], {0: Fraction(3, 4), 1: Fraction(1, 4)})
MEAN = pb.on_table(COIN, calc(E(X)).eq(Fraction(1, 4), note="one row"))
BOUND = pb.on_table(COIN, calc(E(X)).le(Fraction(1, 2), note="one row"))
SQUARE = pb.for_family("any", (x + 1) ** 2).eq(x**2 + 2 * x + 1, "expanding")
JENSEN = pb.decide(E(X**2) >= E(X) ** 2, [pb.moments(2, X)]).theorem
LINEAR = {u: sp.Matrix([1, 2]), M: sp.diag(2, 4)}


def tossed(value):
    return p * value.subs(x, 1) + (1 - p) * value.subs(x, 0)


@pytest.mark.parametrize(
    ("subject", "right", "wrong", "rest"),
    [
        (MEAN, Fraction(1, 4), Fraction(1, 4) + Fraction(1, 10**30), ()),
        (MEAN, np.float64(0.35) - 0.1, 0.250001, ()),
        (E(X) - E(X), 0.1 + 0.2 - 0.3, 1e-9, (COIN,)),
        (BOUND, Fraction(1, 4), 1, ()),
        (BOUND, Fraction(1, 4), Fraction(1, 8), ()),
        (JENSEN, Fraction(1, 4), 100, (COIN,)),
        (JENSEN, x**2 + 1 / (x + 1), x**2 - 1, ({E(X): x},)),
        (SQUARE, 9, 4, ({x: 2},)),
        (Var(X), Fraction(3, 16), Fraction(1, 4), (COIN,)),
        (Var(X), p - p**2, p, ({X: x}, tossed)),
        (X, [0, 1], [1, 0], (COIN,)),
        (M @ u, np.array([2, 8]), np.array([2, 9]), (LINEAR,)),
        (M @ u, sp.Matrix([2, 8]), 2, (LINEAR,)),
        (pb.inverse(M), np.diag([0.5, 0.25]), np.eye(2), (LINEAR,)),
    ],
)
def test_the_right_value_is_shown_and_a_wrong_one_refused(subject, right, wrong, rest):
    assert matches(subject, right, *rest)._repr_latex_()
    with pytest.raises(Disagreement):
        matches(subject, wrong, *rest)


def test_a_bound_is_not_shown_as_an_equation():
    assert repr(matches(MEAN, Fraction(1, 4))) == "E(X) = 1/4"
    assert repr(matches(BOUND, Fraction(1, 4))) == "E(X) = 1/4 <= 1/2"


def test_a_disagreement_shows_both_values():
    with pytest.raises(Disagreement, match=r"gives 1/3 for E\(X\).\nThe formula gives 1/4"):
        matches(MEAN, Fraction(1, 3))


def test_a_vector_may_be_a_list():
    u, v = pb.vectors("u v")
    assert pb.in_sympy(u @ v, {u: [1, 2], v: [3, 4]}) == 11


def test_a_formula_is_not_applied_outside_its_hypotheses():
    a, Y = pb.constants("a"), pb.random_variables("Y")
    root = pb.decide(pb.Eq(pb.sqrt(a**2), a), [a >= 0]).theorem
    product = pb.decide(pb.Eq(E(X * Y), E(X) * E(Y)), [pb.moments(2, X, Y), pb.independent(X, Y)])
    twins = Table([X, Y], {(0, 0): Fraction(1, 2), (1, 1): Fraction(1, 2)})
    for subject, value, world in [
        (root, -1, {a: -1}),
        (product.theorem, Fraction(1, 4), twins),
        (SQUARE, 0, {x: -1}),
    ]:
        with pytest.raises(Disagreement, match="break the hypothesis"):
            matches(subject, value, world)
    with pytest.raises(Disagreement, match="break the hypothesis"):
        matches(product.theorem, p**2, {X: x, Y: x}, tossed)


def test_a_value_that_does_not_exist_is_not_shown():
    c, x, N = pb.constants("c"), sp.Symbol("x", real=True), sp.Symbol("N", integer=True)
    s, k = sp.Symbol("s", positive=True), sp.Symbol("k", integer=True)
    assert matches(c, sp.Integral(x**2, (x, -s, s)), {c: 2 * s**3 / 3})
    for value, theory in (
        (sp.Integral(1 / x**2, (x, -s, s)), -2 / s),  # it diverges
        (sp.Sum(sp.binomial(N**2, k) * (-1) ** k, (k, 0, N**2)), 0),  # it is 1 at N = 0
    ):
        with pytest.raises((pb.NotationError, Disagreement)):
            matches(c, value, {c: theory})
    with pytest.raises(pb.Undefined, match="negative"):
        matches(pb.exp(pb.log(c)), -1, {c: -1})


Y, A = pb.random_variables("Y"), pb.random_variables("A", over=(n := pb.size("n")))
APART = pb.independent(X, Y)


def uniform(value):
    return sp.integrate(value, (x, 0, 1), (p, 0, 1))


def supposing(hypothesis):
    """A claim whose value is 2 in any world, so that only the hypothesis can be at fault."""
    return pb.theorem(pb.Eq(pb.E(2), 2), [hypothesis], proof=calc(pb.E(2)).eq(2))


@pytest.mark.parametrize(
    ("hypothesis", "meets", "breaks", "mean"),
    [
        (APART, {pb.Cov(X, Y): 0}, {pb.Cov(X, Y): 1}, None),
        (APART, {E(X): 2, E(Y): 3, E(X * Y): 6}, {E(X): 2, E(Y): 3, E(X * Y): 5}, None),
        (APART, {X: x, Y: p}, {X: x, Y: x}, uniform),
        (APART, {X: x, Y: p**2}, {X: 2 * x - 1, Y: (2 * x - 1) ** 2}, uniform),  # uncorrelated
        (pb.binary(X), {E(X): p}, {E(X): 30}, None),
        (pb.binary(X), {Var(X): Fraction(1, 4)}, {Var(X): 1}, None),
        (pb.binary(X), {X: 1}, {X: x}, uniform),
        (pb.binary(A), {A: [0, 1]}, {A: [0, 2]}, None),
        (X > 0, {E(X): 1}, {E(X): -1}, None),
    ],
)
def test_a_world_is_held_to_what_follows_from_a_hypothesis(hypothesis, meets, breaks, mean):
    claim = supposing(hypothesis)
    assert matches(claim, 2, meets, mean).value == 2
    with pytest.raises(Disagreement, match="break the hypothesis"):
        matches(claim, 2, breaks, mean)


def test_an_undefined_function_takes_a_value():
    f, z = sp.Function("f"), sp.Symbol("z", real=True)
    area = pb.for_family("any", sp.Integral(f(x) ** 2, (x, 0, 1)))
    area = area.eq(sp.Integral(f(z) ** 2, (z, 0, 1)), "rename")
    for given in (sp.Lambda(z, z), lambda z: z):
        assert matches(area, Fraction(1, 3), {f: given}).value == sp.Rational(1, 3)


def test_a_value_that_sympy_would_get_wrong_is_refused():
    a, f = pb.constants("a"), pb.function("f")
    slope, positive = pb.right_derivative(f, a), pb.indicator(pb.log(1 + pb.exp(a)) > 0)

    def hinge(r):
        return sp.Piecewise((r, r > 0), (0, True))

    for term, at in [(slope, sp.Symbol("r", real=True)), (positive, -50), (1 / (1 / a), 0)]:
        with pytest.raises(pb.ProofbookError):
            matches(term, 0, {a: at, f: hinge})
    assert matches(slope, 1, {a: 0, f: hinge}) and matches(positive, 1, {a: -2})


def test_a_name_may_not_hide_the_letter_that_a_claim_is_for_all_of():
    a, f = pb.constants("a"), pb.function("f")
    with pytest.raises(pb.NotationError, match="same for all a"):
        pb.for_all(a, pb.Eq(f(a), pb.define("k", a)))
    assert pb.for_all(a, pb.Eq(f(a), pb.define("k", a, of=a))).variable is a


def test_a_function_from_the_world_gets_no_unchecked_total():
    f, a, k = sp.Function("f"), sp.Symbol("a", real=True), sp.Symbol("k", integer=True)
    n = sp.Symbol("n", integer=True, positive=True)

    def doubled(total, *limits):
        return pb.for_family("any", total(2 * f(limits[0]), limits)).eq(
            2 * total(f(limits[0]), limits), "linearity"
        )

    area, added = doubled(sp.Integral, x, 0, p), doubled(sp.Sum, k, 1, n)
    kernel = {f: lambda x: (x**2 + a**2) ** sp.Rational(-3, 2), p: 1, a: -1}
    one_term = {f: lambda k: (-1) ** k * k * sp.binomial(n, k), n: 1}
    waves = {f: lambda x: abs(sp.sin(x)), p: 4 * sp.pi}
    assert matches(area, sp.sqrt(2), kernel) and matches(added, -2, one_term)
    for part, wrong, world in [(area, -sp.sqrt(2), kernel), (added, 0, one_term), (area, 8, waves)]:
        with pytest.raises(pb.ProofbookError):
            matches(part, wrong, world)


@pytest.mark.parametrize(
    ("defined", "other"), [("D", "D1"), ("D", "D_n"), ("D_hat", "D1_hat"), ("W_hat", "W_hat_2")]
)
def test_no_name_prints_as_a_member_of_a_family_or_of_a_definition(defined, other):
    n = pb.size("n")
    i, W = pb.indices("i", over=n), pb.random_variables("W_hat", over=n)
    member = W[i] if defined == "W_hat" else pb.define(defined, W[i] - 1, of=i)
    with pytest.raises(pb.NotationError, match="two meanings"):
        pb.counterexample("False", pb.Sum(member**2, i) >= pb.random_variables(other) ** 2)


@pytest.mark.parametrize(
    ("bound", "world", "left"),
    [(BOUND, {}, 1 / 4), (pb.for_family("any", 2 * p).le(p**2 + 1, "a square"), {p: 3}, 6)],
)
def test_the_estimate_of_an_exact_bound_must_be_of_its_left_side(bound, world, left):
    noise = np.random.default_rng(0).normal(size=10_000)
    assert pb.confirm(bound, world, estimate=left + noise, foil=-2000)
    with pytest.raises(pb.ProofbookError, match="is not of"):
        pb.confirm(bound, world, estimate=noise - 1000, foil=-2000)


def test_a_member_of_a_family_does_not_excuse_a_wrong_integral():
    c, r = pb.constants("c", over=pb.size("n")), sp.Symbol("r", real=True)
    world = {X: r, c: sp.IndexedBase("c")}
    with pytest.raises(pb.NotationError, match="may be wrong"):
        matches(E(c[1] / (X**4 + pb.sqrt(2))), 0, world, lambda e: sp.Integral(e, (r, 0, 1)))


def test_a_family_has_its_own_left_side_where_its_conditions_fail_unseen():
    a, b = sp.symbols("a b", real=True)
    size = pb.for_family("any", abs(a + b), assuming=[a > 0, b > 0]).eq(a + b, "positive")
    with pytest.raises(Disagreement):
        matches(size, -2, {a: b, b: -2 - b})
