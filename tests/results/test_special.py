"""Steps that sympy checks for a family, steps checked on one table, and formulas in a world."""

from dataclasses import replace

import pytest
import sympy as sp

import proofbook as pb
from proofbook import E, Eq, Fraction, NotationError, ProofError, Var, calc, for_family, in_sympy
from proofbook.results.printed import printed

x, y = sp.symbols("x y", real=True)
p = sp.Symbol("p", positive=True)
X, Y = pb.random_variables("X Y")
a, f = pb.constants("a"), pb.function("f")
COIN = pb.Table([X], {0: Fraction(3, 4), 1: Fraction(1, 4)})


def test_a_family_prints_its_assumptions_and_is_never_called_general():
    mean = sp.Integral(x * sp.exp(-x / p) / p, (x, 0, sp.oo))
    shown = printed(for_family("exponential laws", mean).eq(p, "by parts").gt(0, "a scale"))
    assert (shown.kind, shown.hypotheses) == ("special", ("$p > 0$",))
    assert shown.claim.endswith("> 0")
    low = sp.Symbol("n", nonpositive=True)
    assert printed(for_family("any", low).le(0, "assumed")).hypotheses == (r"$n \le 0$",)


@pytest.mark.parametrize(
    "write",
    [
        lambda: for_family("any", (x + y) ** 2).eq(x**2 + y**2, "expand"),
        lambda: for_family("any", sp.sqrt(x**2)).eq(x, "cancel"),
        lambda: for_family("any", x**2).gt(0, "a square"),
        lambda: for_family("any", p).le(0, "assumed"),
        lambda: for_family("any", p, where={p: x}).gt(0, "assumed"),
        lambda: for_family("any", p).gt(0, "assumed").lt(1, "numbers").claim,
        lambda: replace(for_family("any", x).eq(x, "itself"), start=x + 1).claim,
        lambda: replace(for_family("any", x).eq(x, "itself"), start=x + 1).eq(x, "again"),
    ],
)
def test_a_false_or_altered_calculation_is_refused(write):
    with pytest.raises(ProofError):
        write()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (0.1 * x, "float"),
        (sp.Symbol("f0") - sp.Symbol("f_0"), "share a name"),
        (sp.Symbol("pi") - sp.pi, "share a name"),
        (sp.Symbol("x") - x, "share a name"),
        (sp.Pow(-1, sp.Symbol("n", even=True), evaluate=False), "cannot print"),
        (sp.Function("F", positive=True)(x), "cannot print"),
    ],
)
def test_sympy_may_use_nothing_that_the_page_does_not_show(line, message):
    with pytest.raises(NotationError, match=message):
        for_family("any", line).eq(line, "itself")


def test_a_chain_on_a_table_is_checked_there_and_is_special():
    proof = calc(Var(X)).eq(E(X) * (1 - E(X)), note="a coin").eq(Fraction(3, 16), note="numbers")
    example = pb.on_table(COIN, proof, pb.binary(X))
    assert printed(example).kind == "special"
    assert in_sympy(example) == sp.Rational(3, 16)


@pytest.mark.parametrize(
    ("proof", "assuming", "message"),
    [
        (calc(E(X)).eq(1, note="wrong"), (), "left side is 1/4"),
        (calc(X).eq(X, note="itself"), Eq(E(X), 0), "does not meet"),
        (calc(X).eq(X, by=pb.tower), (), "note="),
        (calc(1 / X).eq(1 / X, note="itself"), (), "divides by zero"),
        (replace(calc(X).eq(X, note="itself"), start=X + 1), (), "do not join up"),
    ],
)
def test_a_bad_chain_on_a_table_is_refused(proof, assuming, message):
    with pytest.raises(pb.ProofbookError, match=message):
        pb.on_table(COIN, proof, assuming)


def test_in_sympy_takes_means_in_the_given_world():
    def uniform(value):
        return sp.integrate(value, (x, 0, 1))

    assert in_sympy(Var(a * X), {X: x, a: y}, uniform).expand() == y**2 / 12
    assert in_sympy(E(f(X)), {X: x, f: sp.exp}, uniform) == sp.E - 1
    assert in_sympy(E(X, given=Fraction(1, 2) < X), {X: x}, uniform) == sp.Rational(3, 4)
    assert in_sympy(E(E(Y, given=X)), {E(Y, given=X): x**2}, uniform) == sp.Rational(1, 3)
    with pytest.raises(NotationError, match="gives no value"):
        in_sympy(E(Y, given=X), {X: x, Y: y}, uniform)


def test_in_sympy_handles_vectors_and_substitutes_all_at_once():
    u, M = pb.vectors("u"), pb.matrices("M")
    world = {u: sp.Matrix([1, 2]), M: sp.diag(2, 4)}
    assert in_sympy(u @ (pb.inverse(M) @ u), world) == sp.Rational(3, 2)
    assert in_sympy(for_family("any", x - y).eq(x - y, "itself"), {x: y, y: x}) == y - x


def test_an_output_is_labelled_with_the_checked_term():
    R = pb.define("R", E(f(X)), of=f(X))
    best = pb.define("f_star", 2 * X, of=X)
    shown = pb.labelled(R - R(best), sp.Rational(1, 3).evalf(2))
    assert shown._repr_latex_() == r"$\displaystyle R(f) - R(f^{*}) \approx 0.33$"
    mean = pb.on_table(COIN, calc(E(X)).eq(Fraction(1, 4), note="one row"))
    assert repr(pb.labelled(mean, in_sympy(mean))) == "E(X) = 1/4"


@pytest.mark.parametrize("logs", [0, 1])
def test_an_integral_of_a_power_needs_the_power_to_be_above_minus_one(logs):
    x, s = sp.Symbol("x", real=True), sp.Symbol("s", positive=True)
    area, value = sp.Integral(x**-s * (-sp.log(x)) ** logs, (x, 0, 1)), 1 / (1 - s) ** (1 + logs)
    assert pb.for_family("a power", area, assuming=s < 1).eq(value, "integrate").claim
    with pytest.raises(ProofError, match="nothing shows that 1 - s > 0"):
        pb.for_family("a power", area, assuming=[sp.Ne(s, 1), 8 * s < 9]).eq(value, "integrate")
