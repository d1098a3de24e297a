"""exp, log, derivatives and claims about all numbers: certain, or else refused."""

from collections import Counter
from contextlib import suppress
from random import Random

import numpy as np
import pytest
import sympy

from proofbook import *
from proofbook.refute import Counterexample
from proofbook.simulate.draws import OnDraws
from proofbook.syntax.substitution import replace
from tests.refute.sample_claims import L, U, V, a, b, beta, f, half, t, u

RULES = [
    lambda x, y, m: x + y,
    lambda x, y, m: x - y / 3,
    lambda x, y, m: x * y,
    lambda x, y, m: x / (1 + y**2),
    lambda x, y, m: m.exp(x / (1 + x**2)),
    lambda x, y, m: m.log(1 + x**2),
    lambda x, y, m: m.sqrt(2 + x**2),
]


class Ours:
    exp, log, sqrt = map(staticmethod, (exp, log, sqrt))


def formula(seed, x, functions, depth=3):
    random = Random(seed)

    def grown(depth):
        if not depth:
            return x + random.randrange(3)
        return random.choice(RULES)(grown(depth - 1), grown(random.randrange(depth)), functions)

    return grown(depth)


def at(**values):
    named = {constants(name): value for name, value in values.items()}
    return Table([U], {0: half, 1: half}, constants=named)


@pytest.mark.parametrize("seed", range(30))
def test_values_and_derivatives_agree_with_sympy_to_forty_digits(seed):
    x, point = sympy.Symbol("x"), Fraction(seed - 11, 7)
    ours, theirs = formula(seed, a, Ours), formula(seed, x, sympy)
    for term, expected in (ours, theirs), (derivative(ours, a), theirs.diff(x)):
        near = Fraction(str(expected.evalf(60, subs={x: sympy.Rational(point)}, chop=1e-55)))
        table, slack = at(a=point), Fraction(1, 10**40)
        assert table.satisfies(Lt(term, near + slack))
        assert table.satisfies(Gt(term, near - slack))
        assert abs(sympy.N(table.value(term), 30) - near) < 1e-20


@pytest.mark.parametrize(
    "claim",
    [
        Eq(log(a * b), log(a) + log(b)),
        Eq(exp(a + b), exp(a) * exp(b)),
        Eq(exp(log(a)), a),
        Eq(log(exp(sqrt(a))), sqrt(a)),
        Eq(exp(log(a) / 3) ** 3, a),
        Eq(sqrt(exp(a)), exp(a / 2)),
        Eq(sqrt((1 - exp(a)) ** 2), exp(a) - 1),
        Eq(log((1 + exp(a)) * (1 + sqrt(b))), log(1 + exp(a)) + log(1 + sqrt(b))),
        Eq(log(exp(a) / (1 + exp(a))), -log(1 + exp(-a))),
        Eq(Var(U, given=exp(U) / (1 + exp(U)) + 1 / (1 + exp(U))), Var(U)),
        Eq(Var(U, given=U * (exp(a) / (1 + exp(a)) + 1 / (1 + exp(a))) + 1 - U), Var(U)),
        Eq(derivative(derivative(a**2 * exp(a), a), a), (a**2 + 4 * a + 2) * exp(a)),
        Eq(derivative(derivative(a**2 * b**3, a), b), 6 * a * b**2),
        Eq(derivative(E(exp(a * U)), a), E(U * exp(a * U))),
    ],
    ids=str,
)
@pytest.mark.parametrize("values", [(2, 3), (Fraction(3, 10), 211 * 223), (223, 211)])
def test_identities_are_exact_ties(claim, values):
    table = at(a=values[0], b=values[1])
    assert table.satisfies(claim)
    assert not table.satisfies(Lt(claim.left, claim.right))


def test_a_tiny_difference_is_seen_and_a_tinier_one_is_never_called_a_tie():
    assert at(a=Fraction(1, 10**100)).satisfies(Gt(exp(a), 1 + a))
    with pytest.raises(TooLarge, match="may not be equal"):
        at(a=Fraction(1, 10**400)).satisfies(Eq(exp(a), 1 + a))


@pytest.mark.parametrize("term", [log(a), log(U), derivative(abs(a), a), derivative(sqrt(a), a)])
def test_what_does_not_exist_at_zero(term):
    with pytest.raises(Undefined):
        at(a=0).value(term)


def test_a_table_takes_and_gives_transcendental_values():
    table = Table([U], {log(2): half, log(8): half})
    assert table.value(E(U)) == 2 * sympy.log(2)
    assert table.value(E(exp(U))) == 5


@pytest.mark.parametrize(
    ("body", "shapes"),
    [
        (a**2, "convex"),
        (a**4 - a, "convex"),
        (abs(a - 1), "convex"),
        (exp(a), "convex increasing strictly"),
        (maximum(a, 0), "convex increasing"),
        (maximum(a, 2 * a), "convex increasing strictly"),
        (a**3, "increasing strictly"),
        (indicator(a > 0), "increasing"),
        (minimum(a, 5000), "increasing"),
        (a - indicator(a > 5000), ""),
        (a + indicator(Eq(a, Fraction(7, 3))), ""),
        (abs(a) - 2 * maximum(a - 10**6, 0), ""),
    ],
    ids=str,
)
def test_a_shape_is_about_the_whole_line(body, shapes):
    table = Table([U], {0: 1}, functions={f(a): body})
    claims = {"convex": convex(f), "increasing": increasing(f), "strictly": increasing(f, True)}
    assert [name for name, claim in claims.items() if table.satisfies(claim)] == shapes.split()


def test_a_python_function_is_followed_over_the_whole_line_or_refused():
    def table(rule):
        return Table([U], {0: half, 1: half}, functions={f: rule})

    hinge = table(lambda x: max(0, 1 - x))
    assert hinge.satisfies(convex(f))
    assert hinge.value(right_derivative(f, U)) == [-1, 0]
    assert not table(lambda x: x * x if x < 777 else 0).satisfies(convex(f))
    with pytest.raises(Undefined):
        table(lambda x: -abs(x)).value(right_derivative(f, 0))
    with pytest.raises(TooLarge):
        table(lambda x: {777: -1}.get(x, x * x)).satisfies(convex(f))


def test_a_function_that_is_convex_only_where_it_is_used_makes_no_counterexample():
    table = Table([U], {0: half, 2: half}, functions={f(a): a**2 - a**4 / 10**9})
    with pytest.raises(ProofbookError):
        Counterexample(Ge(f(E(U)), E(f(U))), [convex(f)], table)


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        (for_all((a, b), Le(abs(f(a) - f(b)), L * abs(a - b))), True),
        (for_all((a, b), Le(abs(f(a) - f(b)), abs(a - b))), False),
        (for_all(a, Le(Var(U), E((U - a) ** 2))), True),
        (for_all(a, Lt(Var(U), E((U - a) ** 2))), False),
        (for_all(a, Le(E(abs(U - t)), E(abs(U - a)))), True),
        (for_all((a, b), Ge(a**2 + b**2, 2 * a * b)), True),
        (for_all(a, Ne(a, Fraction(22, 7))), False),
        (for_all(a, Lt(a, 10**9)), False),
        (for_all(beta, Eq(E(2 * U * (u @ beta)), u @ beta)), True),
        (for_all(beta, Ge(u @ beta, 0)), False),
        (for_all((a, b), Eq(exp(a + b), exp(a) * exp(b))), True),
    ],
    ids=str,
)
def test_a_claim_about_all_numbers(claim, truth):
    fixed = {L: 2, t: Fraction(1, 3), u: (1, 2), a: 0}
    table = Table([U], {0: half, 1: half}, fixed, {f(a): maximum(a, 2 * a - 1)})
    assert table.satisfies(claim) is truth


def test_a_false_claim_that_passes_every_trial_is_not_accepted():
    with pytest.raises(TooLarge, match="cannot tell"):
        at().satisfies(for_all(a, Ne(a**2, 2)))


def test_a_formula_is_printed():
    table = Table([U], {0: half, 2: half}, functions={f(a): a**2})
    found = Counterexample(Ge(f(E(U)), E(f(U))), [convex(f)], table)
    assert "f(a) = a**2" in repr(found)
    assert "$f(a) = a^{2}$" in found._repr_mimebundle_()["text/markdown"]


def random_piecewise(random, names, depth):
    if not depth:
        return random.choice([1, -1, 2]) * random.choice(names) + random.randint(-3, 3)
    p, q = (random_piecewise(random, names, random.randrange(depth)) for _ in range(2))
    return random.choice([p + q, abs(p), maximum(p, q), minimum(p, q), p**2, p - indicator(q > 0)])


def test_what_is_accepted_for_all_numbers_holds_on_a_fine_grid():
    random, grid, accepted = Random(0), np.arange(-96, 97) / 8, Counter()
    plane = OnDraws({U: np.repeat(grid, len(grid)), V: np.tile(grid, len(grid))})
    for _ in range(100):
        body = random_piecewise(random, [a], 3)
        table = Table([U], {0: 1}, functions={f(a): body})
        values = OnDraws({U: grid})(replace(body, {a: U}))
        gap = random_piecewise(random, [a, b], 3)
        for kind, claim, least in [
            ("convex", convex(f), np.diff(values, 2).min()),
            ("increasing", increasing(f), np.diff(values).min()),
            ("for_all", for_all((a, b), gap >= 0), plane(replace(gap, {a: U, b: V})).min()),
        ]:
            with suppress(TooLarge):
                if table.satisfies(claim):
                    accepted[kind] += 1
                    assert least >= 0, (claim, body)
    assert len(accepted) == 3 and min(accepted.values()) >= 10


def test_the_exponential_undoes_a_logarithm_under_a_squared_root():
    table = Table([U], {0: 1}, constants={a: 6})
    assert table.value(exp(-2 * sqrt(log(a) / 2) ** 2)) == Fraction(1, 6)


@pytest.mark.parametrize("value", [sqrt(2), exp(1)], ids=str)
def test_a_python_function_takes_whole_powers_of_an_irrational_number_and_no_others(value):
    def power(exponent):
        return Table([], {(): 1}, {a: value}, {f: lambda x: x**exponent}).value(f(a))

    assert sympy.simplify(power(-2) * power(1) ** 2) == 1
    with pytest.raises(NotationError, match="TypeError"):
        power(half)


@pytest.mark.parametrize("convex_first", [True, False])
def test_a_python_function_may_not_treat_an_unknown_unlike_a_number(convex_first):
    spike = Table([], {(): 1}, {}, {f: lambda x: int(str(x) == "77")})
    claims = [convex(f), f(77) > f(76) + f(78)]
    with pytest.raises(NotationError, match=r"f\(77\) changes"):
        all(map(spike.satisfies, claims if convex_first else claims[::-1]))
