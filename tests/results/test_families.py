"""A special step is true as it is printed: its terms exist, and numbers bear it out."""

from random import Random

import pytest
import sympy as sp
from sympy import Derivative, Integral, Lambda, Limit, Rational, Sum, exp, log, oo, pi, sin, sqrt

from proofbook import NotationError, ProofbookError, ProofError, Undefined, confirm, for_family
from proofbook.results.families import step as checks
from proofbook.results.families.typesetting import latex
from proofbook.results.printed import printed

x, z, a, c, p, v_1, v_2 = sp.symbols("x z a c p v_1 v_2", real=True)
s, b, sigma = sp.symbols("s b sigma", positive=True)
j = sp.Symbol("j", integer=True)
k, n = sp.symbols("k n", integer=True, positive=True)
f, g = sp.Function("f"), sp.Function("g")
half = Rational(1, 2)
CHANCE = {"assuming": [p > 0, p < 1]}


def as_written(operation, *arguments):
    return operation(*arguments, evaluate=False)


def rule(body):
    return {"where": {f: Lambda(z, body)}}


# A start, its setting, its value by hand, and a value that is wrong.
VALUES = [
    (f(x), rule(Integral(x * z, (x, 0, 1))), x / 2, Rational(1, 3)),
    (f(j), rule(Sum(j * z, (j, 1, 2))), 3 * j, 5),
    (f(x), rule(Limit(x + z, x, 0)), x, 0),
    (f(2), rule(Derivative(z**3, z)), 12, 0),
    (Derivative(c, x), {"where": {c: x**2}}, 2 * x, 0),
    (Derivative(g(x) ** 2, x), {}, 2 * g(x) * g(x).diff(x), 2 * g(x)),
    (Integral(f(j), (j, 0, 1)), rule(sin(pi * z)), 2 / pi, 0),
    (Sum(f(k), (k, 0, 2)), rule(sp.sign(z)), 2, 3),
    (Limit(f(s), s, -oo), rule(sp.sign(z)), -1, 1),
    (Limit(sin(x) / x, x, 0, "+-"), {}, 1, 0),
    (Integral(as_written(sp.Abs, s), (s, -1, 1)), {}, 1, 0),
    (f(a), {"where": {f: Lambda(s, as_written(sp.Abs, s))}}, abs(a), a),
    (Integral(x * exp(-x / s) / s, (x, 0, oo)), {}, s, 1 / s),
    (Integral(exp(-((x - 100) ** 2)), (x, -oo, oo)), {}, sqrt(pi), 0),
    (Integral(1 / sqrt(x), (x, 0, s)), {}, 2 * sqrt(s), sqrt(s)),
    (Integral(x * z, (x, 0, z), (z, 0, 1)), {}, Rational(1, 8), Rational(1, 4)),
    (Integral(abs(x), (x, -1, 2)), {}, Rational(5, 2), Rational(3, 2)),
    (Sum(p**j, (j, 0, oo)), CHANCE, 1 / (1 - p), p / (1 - p)),
    (Sum(j, (j, 1, n)), {}, n * (n + 1) / 2, n**2 / 2),
    (Sum(s**j / sp.factorial(j), (j, 0, oo)), {}, exp(s), exp(s) - 1),
    (c * (2 + sin(x)), {"where": {c: 1 / (2 + sin(x))}}, 1, 2),
    (c * sp.erfc(x), {"where": {c: 1 / sp.erfc(x)}}, 1, 2),
    (Limit((1 + a / s) ** s, s, oo), {}, exp(a), 1),
    (Limit(((x + z) ** 2 - x**2) / z, z, 0), {}, 2 * x, x),
    (sqrt(p**2), CHANCE, p, -p),
    ((x**2 - 1) / (x - 1), {"assuming": sp.Ne(x, 1)}, x + 1, x - 1),
    (f(s), rule(sp.Piecewise((log(z), z > 0), (0, True))), log(s), 0),
    (c - sp.UnevaluatedExpr(a + b), {}, c - a - b, c - a + b),
]
each_value = pytest.mark.parametrize(("start", "setting", "right", "wrong"), VALUES)


@each_value
def test_the_right_value_is_accepted_and_a_wrong_one_is_not(start, setting, right, wrong):
    begun = for_family("any", start, **setting)
    assert begun.eq(right, "by hand").claim.right == right
    with pytest.raises(ProofError, match="sympy cannot confirm"):
        begun.eq(wrong, "a slip")


@pytest.fixture
def credulous(monkeypatch):
    """sympy accepts every step."""
    monkeypatch.setattr(checks, "unproved_gap", lambda *_: None)


@each_value
@pytest.mark.usefixtures("credulous")
def test_numbers_alone_refuse_a_wrong_value(start, setting, right, wrong):
    with pytest.raises(ProofError, match="numbers cannot confirm"):
        for_family("any", start, **setting).eq(wrong, "a slip")


NOT_THERE = [
    (Integral(1 / x**2, (x, -s, s)), {}),
    (Integral(1 / x, (x, 0, 1)), {}),
    (Integral(x / (1 + x**2), (x, -oo, oo)), {}),
    (Integral(x**a, (x, 0, 1)), {}),
    (Integral(log(x), (x, -1, 1)), {}),
    (Sum(1 / k, (k, 1, oo)), {}),
    (Sum((-1) ** k, (k, 1, oo)), {}),
    (Sum(s**k, (k, 1, oo)), {}),
    (Sum(1 / k, (k, 0, 3)), {}),
    (Limit(sin(1 / x), x, 0), {}),
    (Limit(abs(x) / x, x, 0, "+-"), {}),
    (Limit(1 / (a * x), x, oo), {}),
    (Derivative(abs(x), x), {}),
    (c / v_1, {"where": {c: x, v_1: x}}),
    (c**2, {"where": {c: sqrt(x)}}),
    (exp(c), {"where": {c: log(x)}}),
    (f(x) - f(c), {"where": {f: Lambda(z, 1 / z), c: x}}),
    (f(1 / x), rule(sp.S.One)),
    (as_written(sp.Mul, 0, 1 / x), {}),
    (log(1 - p), {"assuming": [p > 0, p <= 1]}),
]


@pytest.mark.parametrize(("line", "setting"), NOT_THERE)
def test_a_term_must_be_shown_to_exist(line, setting):
    with pytest.raises(Undefined, match="may not exist"):
        for_family("any", line, **setting).eq(line, "itself")


@pytest.mark.parametrize(("line", "setting"), NOT_THERE)
@pytest.mark.usefixtures("credulous")
def test_numbers_alone_refuse_a_term_that_does_not_exist(line, setting):
    with pytest.raises(ProofError, match="numbers cannot confirm"):
        for_family("any", line, **setting).eq(line, "itself")


@pytest.mark.parametrize(
    ("limit", "typical"),
    [
        (Limit(x / (x + (a - 11) ** 2), x, 0), 0),
        (Limit(x / (x + a**2), x, 0), 0),
        (Limit(sp.sign(x - 11), x, a), sp.sign(a - 11)),
        (Limit(sp.floor(x / 11), x, s, "-"), sp.floor(s / 11)),
    ],
)
def test_a_limit_that_differs_at_one_value_of_a_parameter_is_refused(limit, typical):
    with pytest.raises(Undefined):
        for_family("any", limit).eq(typical, "almost always")


def test_a_condition_is_printed_though_its_symbol_cancels():
    where = {c: b * sigma**2, v_1: sigma**2, v_2: b**2 * sigma**2}
    shown = printed(for_family("lines", c / sqrt(v_1 * v_2), where).eq(1, "cancel"))
    assert shown.hypotheses == ("$b > 0$", r"$\sigma > 0$")


def test_every_letter_and_condition_is_stated():
    line = Integral(g(x), (x, 0, 1)) + a * j * n * p
    shown = printed(for_family("any", line, **CHANCE).eq(line, "itself"))
    assert shown.letters == "Let $a$ be a real number."
    assert shown.hypotheses == (
        "$g$ is a smooth function",
        "$j$ is an integer",
        "$n > 0$ is a whole number",
        "$0 < p < 1$",
    )


def test_conditions_are_used_and_must_be_possible():
    assert for_family("coins", p * (1 - p), **CHANCE).gt(0, "two chances").claim.relation == ">"
    with pytest.raises(ProofError, match="cannot confirm"):
        for_family("coins", p * (1 - p), assuming=[p >= 0, p < 1]).gt(0, "two chances")
    area = Integral(a, (x, 0, 1))
    assert for_family("boxes", a, assuming=area > 0).gt(0, "a height").claim.right == 0
    with pytest.raises(ProofError, match="contradict"):
        for_family("none", p, assuming=[p > 1, p < 0]).gt(0, "assumed")


@pytest.mark.parametrize(
    ("line", "where", "message"),
    [
        (Integral(c, (x, 0, 1)), {c: x**2}, "is bound in"),
        (Sum(f(1), (j, 0, 1)), {f: Lambda(z, j * z)}, "is bound in"),
        (Integral(c, (c, 0, 1)), {c: 2}, "is bound in"),
        (Derivative(x, c), {c: x}, "along an abbreviation"),
        (x, {x: x + 1}, "in terms of itself"),
        (x, {x**2: 1}, "cannot stand for"),
        (f(x, x), {f: Lambda(z, z)}, "takes 1 argument"),
        (Integral(x, x), {}, "both of its ends"),
        (sp.I * x, {}, "not a real formula"),
        (sp.Symbol("x + 1"), {}, "not a name"),
        (sp.Symbol("2"), {}, "not a name"),
        (sp.Symbol("x^2"), {}, "not a name"),
        (sp.Function("log")(x), {}, "already has a meaning"),
        (sp.Symbol("e") + exp(x), {}, "share a name"),
        (sp.Function("Gamma")(s) + sp.gamma(s), {}, "share a name"),
        (sp.Function("x")(1) + x, {}, "share a name"),
        (f(x) - sp.Function("f", real=True)(x), {}, "share a name"),
    ],
)
def test_what_could_be_misread_is_refused(line, where, message):
    with pytest.raises(NotationError, match=message):
        for_family("any", line, where)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (c - sp.UnevaluatedExpr(a + b), "c - (a + b)"),
        (as_written(sp.Mul, Derivative(x, x), x), r"(\frac{\partial}{\partial x} x) x"),
        (as_written(sp.Mul, Sum(j, (j, 1, n)), j), r"(\sum_{j=1}^{n} j) j"),
        (as_written(sp.Add, Sum(1, (j, 1, n)), 1), r"(\sum_{j=1}^{n} 1) + 1"),
        (as_written(sp.Mul, 2, 3), r"2 \cdot 3"),
        (as_written(sp.Pow, exp(x), 2), "(e^{x})^{2}"),
        (as_written(sp.Pow, -2, 2), "(-2)^{2}"),
        (sp.factorial(n**2), "(n^{2})!"),
        (sp.Symbol("ab") - a * b, r"\mathrm{ab} - a b"),
    ],
)
def test_brackets(line, shown):
    assert latex(line).replace(r"\left", "").replace(r"\right", "") == shown


def _unevaluated(random, depth):
    if depth == 0:
        return sp.S(random.choice([a, b, 1, -1, 2, -3, half, Rational(-2, 3)]))
    u, v = (_unevaluated(random, random.randrange(depth)) for _ in range(2))
    operation, *arguments = random.choice(
        [(sp.Add, u, v), (sp.Mul, u, v), (sp.Mul, -1, u), *((sp.Pow, u, e) for e in (2, -1, -2))]
    )
    made = as_written(operation, *arguments)
    return sp.UnevaluatedExpr(made) if random.random() < 0.2 else made


def test_unevaluated_arithmetic_reads_back_with_the_same_value():
    random, point = Random(0), {"a": sp.S(5), "b": sp.S(7)}
    for line in (_unevaluated(random, 5) for _ in range(300)):
        typed = latex(line).replace(" + ", "+").replace(" - ", "-").replace(r" \cdot ", " ")
        for written, meant in zip(
            (r"\left", r"\right", r"\frac", "}{", "{", "}", " "),
            ("", "", "Q", ",", "(", ")", "*"),
            strict=True,
        ):
            typed = typed.replace(written, meant)
        value = line.subs({a: 5, b: 7}).doit()
        if not value.has(sp.zoo, sp.nan):
            assert sp.sympify(typed, {"Q": lambda u, v: u / v, **point}) == value, latex(line)


def test_a_simulation_must_meet_the_conditions():
    odds = for_family("coins", p / (1 - p), **CHANCE).eq(1 / (1 - p) - 1, "algebra")
    assert confirm(odds, {p: half}, estimate=[0, 2], foil=0, exact=True)
    with pytest.raises(ProofbookError, match="hypothesis that p < 1"):
        confirm(odds, {p: 2}, estimate=[-1, -3], foil=0, exact=True)


def test_an_exponent_takes_a_slash_only_where_no_bracket_could_be_missed():
    u, v = sp.symbols("u v", positive=True)
    assert latex(sp.exp(-(u**2) / (2 * v))) == "e^{-u^{2}/(2 v)}"
    assert latex(u ** (1 / v)) == "u^{1/v}"
    assert latex(sp.exp((u + 1) / v)) == r"e^{\frac{1 + u}{v}}"
