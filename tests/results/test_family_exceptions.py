"""A step that sympy finds true for typical values is refused if it fails at any allowed value."""

from contextlib import suppress

import pytest
import sympy as sp
from sympy import Integral, Limit, Piecewise, Rational, Sum, Symbol, binomial, cos, exp, oo, pi, sin

from proofbook import NotationError, ProofError, Undefined, for_family
from proofbook.results.families import step as checks

x, a = sp.symbols("x a", real=True)
p = Symbol("p", positive=True)
k = Symbol("k", integer=True)
n = Symbol("n", integer=True, positive=True)
tiny = Rational(1, 10**12)
step = Piecewise((1, x >= 0), (0, True))


def alternating(m):
    """0, except that it is ±1 at n = m."""
    return Sum((-1) ** k * binomial(n, k) * binomial(k, m), (k, 0, n))


@pytest.mark.parametrize(
    "body",
    [
        abs(sin(x)),
        abs(cos(x)),
        sp.Max(sin(x), 0),
        Piecewise((1, sin(x) > 0), (0, True)),
        sp.sign(sin(x)),
    ],
)
def test_periodic_cases_are_not_integrated(body):
    with pytest.raises(ProofError, match="periodic cases"):
        for_family("any", Integral(body, (x, 0, p))).le(4, "one period")


@pytest.mark.parametrize(
    ("line", "typical"),
    [
        (Sum((p / 100) ** k * (1 - p / 100), (k, 0, oo)), 1),
        (Sum((p / 5000) ** k - (p / 5000) ** (k + 1), (k, 0, oo)), 1),
        (Sum((5000 / p) ** k * (1 - p / 5000), (k, -oo, 0)), 1),
        (alternating(9), 0),
        (alternating(40), 0),
        (Limit(1 / (1 + (p * x - 5 * x) ** 2), x, oo), 0),
        (Limit(x / (x + (a * exp(x) - 5) ** 2), x, 0), 0),
        (Limit(x**3 / (x**3 + (a * exp(x) - a - 5 * x) ** 2), x, 0), 0),
        (Limit(tiny * step, x, 0, "-"), tiny),
        (Limit(step, x, 0, "+-"), 1),
    ],
)
def test_sympy_alone_refuses_a_step_with_an_exception(line, typical, monkeypatch):
    monkeypatch.setattr(checks, "objection", lambda *_: None)
    with pytest.raises((ProofError, Undefined)):
        for_family("any", line).eq(typical, "almost always")


@pytest.mark.parametrize(
    ("line", "wrong"), [(alternating(9), 0), (Limit(tiny * step, x, 0, "-"), tiny)], ids=str
)
def test_numbers_alone_refuse_a_rare_or_small_fault(line, wrong, monkeypatch):
    monkeypatch.setattr(checks, "unproved_gap", lambda *_: None)
    with pytest.raises(ProofError, match="numbers cannot confirm"):
        for_family("any", line).eq(wrong, "nearly")


b = Symbol("b", real=True)


def except_at(gap):
    """1, except that it is 0 where the gap is."""
    return Limit(gap**2 * x / (1 + gap**2 * x), x, oo)


@pytest.mark.parametrize(
    ("line", "typical", "assuming", "place"),
    [
        (except_at(a), 1, [a > -5], "a = 0.0"),
        (except_at(49 * a - 1), 1, [], "a = 0.0204"),
        (except_at(a - b), 1, [a > 10, b < 20], "At a"),
        (except_at(a - 3 * b - 11), 1, [], "At a"),
        (except_at(a**2 - 2), 1, [a > 0], "a = 1.414"),
        (except_at(a - pi), 1, [], "a = 3.14"),
        (except_at(exp(a) - 5), 1, [], "a = 1.609"),
        (except_at(n - 12345), 1, [], "n = 12345"),
        (except_at(abs(a - 9) + abs(b - 17)), 1, [], "a = 9.0, b = 17.0"),
        (Limit(1 / (1 + (7 * a * x - 5 * x) ** 2), x, oo), 0, [], "a = 0.714"),
        (Integral(cos(n * x) * cos(11 * x), (x, 0, pi)), 0, [], "n = 11"),
        (Integral(cos(2 * n * x) * cos(18 * x), (x, 0, pi)), 0, [], "n = 9"),
        (
            Piecewise((0, 3 * p <= 1), (1, True)),
            sp.Piecewise((0, 3 * p < 1), (1, True)),
            [],
            "0.333",
        ),
        (Limit(sp.Max(0, 1 - (a - 9) ** 2 * x) * x, x, oo), 0, [], "is infinite"),
    ],
    ids=str,
)
def test_numbers_alone_go_to_the_exceptional_point(line, typical, assuming, place, monkeypatch):
    monkeypatch.setattr(checks, "unproved_gap", lambda *_: None)
    with pytest.raises(ProofError, match=place):
        for_family("any", line, assuming=assuming).eq(typical, "almost always")


def test_numbers_go_to_no_point_that_the_conditions_rule_out(monkeypatch):
    monkeypatch.setattr(checks, "unproved_gap", lambda *_: None)
    for gap in (49 * a - 1, a**2 - 2, a - b, exp(a) - 5):
        for condition in (sp.Ne(gap, 0), gap > 0):
            assert for_family("any", except_at(gap), assuming=[condition]).eq(1, "always").steps
    area = for_family("any", Integral((7 * a - 2) ** 2 * x, (x, 0, 1)))
    assert area.ge(0, "a square").steps
    with pytest.raises(ProofError, match=r"a = 0\.2857"):
        area.gt(0, "a square")


@pytest.mark.parametrize(
    ("line", "assuming", "value"),
    [
        (Integral(sin(x), (x, 0, pi)), [], 2),
        (Sum(p**k * (1 - p), (k, 0, oo)), [p < 1], 1),
        (Sum(k * p**k * (1 - p), (k, 0, oo)), [p < 1], p / (1 - p)),
        (Sum(k * exp(-p) * p**k / sp.factorial(k), (k, 0, oo)), [], p),
        (Sum(p**k, (k, 0, n)), [p < 1], (1 - p ** (n + 1)) / (1 - p)),
        (Limit(1 / (1 + (p * x - 5 * x) ** 2), x, oo), [p > 5], 0),
        (Limit(tiny * step, x, 0, "-"), [], 0),
        (Limit(tiny * step, x, 0, "+"), [], tiny),
        (Limit(step, x, 3, "-"), [], 1),
        (Sum(Symbol("x_min"), (k, 1, n)), [], n * Symbol("x_min")),
    ],
)
def test_the_true_neighbours_are_accepted(line, assuming, value):
    assert for_family("any", line, assuming=assuming).eq(value, "by hand").claim.right == value


@pytest.mark.parametrize(
    ("name", "variable"),
    [
        ("p_lamda", "lamda"),
        ("p_lambda", "lamda"),
        ("p_theta", r"\theta"),
        ("p_theta", "θ"),
        ("p_eps", "epsilon"),
        ("p_x1", "x_1"),
        ("x_ijk", "k"),
        ("x_ijkl", "j"),
    ],
)
def test_a_subscript_is_compared_as_it_is_printed(name, variable):
    fixed, moving = Symbol(name), Symbol(variable)
    for line in (sp.Derivative(fixed, moving), Sum(fixed, (moving, 1, n))):
        with pytest.raises(NotationError, match="would seem to vary"):
            for_family("any", line)


@pytest.mark.parametrize(
    "condition",
    [abs(7 * x - 3) <= 0, (x**2 - 2) ** 2 <= 0, (x - pi) ** 2 <= 0, sin(x) >= 1, cos(p) <= -1],
)
def test_a_case_that_holds_at_isolated_points_is_not_dropped(condition):
    line = Piecewise((1, condition), (0, True))
    for_family("any", line).le(1, "each case")
    with pytest.raises(ProofError):
        for_family("any", line).eq(0, "almost everywhere")
    with pytest.raises(ProofError):
        for_family("any", line).lt(1, "almost everywhere")


def test_cases_that_complement_each_other_add_up():
    for_family("any", step + Piecewise((1, x < 0), (0, True))).eq(1, "one case holds")


@pytest.mark.parametrize(
    ("line", "value"),
    [
        (sp.floor(sp.erf(x)), 20),
        (sp.floor(sp.tanh(x)), 1000),
        (sp.floor(cos(x)), Rational(1, 10**200)),
        (sp.ceiling(exp(x)), Rational(1, 10**200)),
    ],
    ids=lambda part: str(part)[:20],
)
def test_a_number_very_near_one_is_not_rounded_as_one(line, value):
    with pytest.raises(ProofError):
        for_family("any", line, where={x: value}).eq(1, "nearly")


def test_a_number_that_is_plainly_between_two_is_rounded():
    for_family("any", sp.floor(exp(x)), where={x: 2}).eq(7, "it is 7.389")


kernel = Integral((a**2 + x**2) ** Rational(-3, 2), (x, 0, 1))


@pytest.mark.parametrize("blind", ["objection", "unproved_gap"])
@pytest.mark.parametrize(
    "conditions", [[abs(a) > 4], [abs(a) > 100], [1 + 50 * a > 0], [a > b, b > -1]], ids=str
)
def test_each_check_alone_sees_a_negative_parameter(blind, conditions, monkeypatch):
    monkeypatch.setattr(checks, blind, lambda *_: None)
    start = for_family("any", kernel, assuming=[sp.Ne(a, 0), *conditions])
    with pytest.raises(ProofError):
        start.eq(1 / (a * abs(a) * sp.sqrt(a**2 + 1)), "right only if a > 0")


def test_the_root_of_a_square_is_its_size():
    start = for_family("any", kernel, assuming=[sp.Ne(a, 0)])
    assert start.eq(1 / (a**2 * sp.sqrt(a**2 + 1)), "put x = |a| tan t").claim


def test_a_product_with_complex_factors_is_refused_in_a_sentence():
    with pytest.raises(ProofError):
        for_family("any", sp.Product(1 + p / k**2, (k, 1, n))).lt(1, "false")


bump = Integral(exp(-(x**4)), (x, -1, 1))  # sympy makes it 0, though its height is over 1/e


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (Integral(exp(-(x**4) - 100), (x, -1, 1)), 0),
        (bump * exp(-200 - n), 0),
        (bump + 10**40, 10**40),
        (bump * sp.Max(0, a - 10**7), 0),
        (Piecewise((bump, a > 10**7), (0, True)), 0),
    ],
    ids=str,
)
def test_a_wrong_integral_is_not_hidden_by_what_is_round_it(left, right):
    with pytest.raises(ProofError):
        for_family("any", left).eq(right, "false")


def test_the_numbers_alone_see_a_gap_of_any_size(monkeypatch):
    monkeypatch.setattr(checks, "unproved_gap", lambda *_: None)
    for left in (exp(-200 - n), Integral(exp(-60 - x**2), (x, 0, 1))):
        with pytest.raises(ProofError, match="differ by"):
            for_family("any", left).eq(0, "false")


def test_a_far_tail_is_still_worked_out():
    tail = Integral(x * exp(-(x**2) / 2), (x, p + 30, oo))
    assert for_family("any", tail).eq(exp(-((p + 30) ** 2) / 2), "substitute").claim


@pytest.mark.parametrize("near_one", [sp.tanh(200), sp.erf(13), 1 - exp(-20)], ids=str)
def test_the_logarithm_of_a_number_just_below_one_is_not_zero(near_one):
    with pytest.raises(ProofError):
        for_family("any", exp(400) * sp.log(near_one)).ge(0, "false")


@pytest.mark.parametrize("rising", [sp.erf(x), sp.tanh(x), 1 - exp(-exp(x))], ids=str)
def test_a_limit_does_not_reach_a_jump_that_it_only_nears(rising):
    with pytest.raises((ProofError, Undefined)):
        for_family("any", Limit(sp.floor(rising), x, oo)).eq(1, "false")


@pytest.mark.parametrize(
    "c", [cos(a) ** 2, (a - 10**7) ** 2, (a**3 - 2 * a - 5) ** 2, sp.floor(10**7 / n)], ids=str
)
@pytest.mark.parametrize(
    "density",
    [lambda c: c / (x + c) ** 2, lambda c: c / (1 + c * x) ** 2, lambda c: c * exp(-c * x)],
    ids=["near 0", "far out", "exponential"],
)
def test_an_area_that_escapes_at_an_end_is_seen_by_sympy_alone(density, c, monkeypatch):
    """Each is 0 everywhere when c is, and otherwise has area 1."""
    monkeypatch.setattr(checks, "objection", lambda *_: None)
    with pytest.raises((ProofError, Undefined)):
        for_family("any", Integral(density(c), (x, 0, oo))).eq(1, "false at c = 0")
    assert for_family("any", Integral(density(p), (x, 0, oo))).eq(1, "true").claim


def test_a_power_of_a_cosine_is_no_trouble_to_the_search():
    total = Sum(cos(a) ** k, (k, 0, n)) * (1 - cos(a))
    with suppress(ProofError):
        for_family("any", total).eq(1 - cos(a) ** (n + 1), "it telescopes")
    with pytest.raises(ProofError):
        for_family("any", total).eq(1 - cos(a) ** n, "false")


@pytest.mark.parametrize(
    "left",
    [
        Piecewise((bump, (a > 100) & (a < 101)), (0, True)),
        Piecewise((bump, sp.Eq(n, 10**7)), (0, True)),
        Integral(sp.Max(0, (a - 100) * (101 - a)) * exp(-(x**4)), (x, -1, 1)),
        Integral(1 + sp.Max(0, a - 10**7) / (x**4 + sp.sqrt(2)), (x, 0, 1)) - 1,
        Sum(bump, (k, 1, sp.floor(n / 10**7))),
    ],
    ids=str,
)
def test_a_total_that_the_numbers_never_meet_is_not_left_to_sympy(left):
    with pytest.raises(ProofError):
        for_family("any", left).eq(0, "false")
