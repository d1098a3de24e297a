"""What is printed is what was checked: brackets, signs and names."""

from random import Random

import pytest
import sympy

import proofbook as pb
from proofbook import E, Eq, Fraction, NotationError, define
from proofbook.syntax.legend import legend
from proofbook.syntax.printing import latex, sentence
from proofbook.syntax.terms import Named, as_term

from .steps import M, T, U, X, Y, Z, a, b, f, g, i, j, n, step, t, u, v

m = define("m", E(Y, given=X), of=X)
R = define("R", E((Y - f(X)) ** 2), of=f(X))
R_at = define("R", E((Y - f(X)) ** 2), of=(f(X), X))


@pytest.mark.parametrize(
    ("term", "shown"),
    [
        (a - (b - X), "a - (b - X)"),
        (a * -b, r"a\,(-b)"),
        ((-a) ** 2, "(-a)^{2}"),
        (-(a**2), "-a^{2}"),
        ((a**2) ** 3, "(a^{2})^{3}"),
        (pb.constants("c_star") ** 2, "(c^{*})^{2}"),
        (as_term(2) * Fraction(1, 2), r"2 \cdot \tfrac{1}{2}"),
        (as_term(2) * 3, r"2 \cdot 3"),
        ((u @ v) ** 2, r"(u^{\top} v)^{2}"),
        ((M @ u) @ v, r"(M\,u)^{\top} v"),
        (u @ (pb.inverse(M) @ u), r"u^{\top} M^{-1}\,u"),
        (u @ (a * (M @ v)), r"u^{\top} (a\,(M\,v))"),
        (E(Y, given=(Eq(T, t), Z)), r"\mathbb{E}[Y \mid T = t, Z]"),
        (R(m), "R(m)"),
        (R(g(Z)), "R(g(Z))"),
        (R_at(g(Z), Z), "R(g, Z)"),
        (abs(a) * b * abs(t), r"\lvert a \rvert\,b\,\lvert t \rvert"),
        (abs(a * abs(b) * t), r"\lvert a \cdot \lvert b \rvert\,t \rvert"),
    ],
    ids=str,
)
def test_latex(term, shown):
    assert latex(term) == shown


def test_independence_shows_its_blocks():
    assert sentence(pb.independent(X, (Y, Z))) == "$X$ and $(Y, Z)$ are independent"
    assert sentence(pb.independent(X, Y, Z)) == "$X$, $Y$ and $Z$ are mutually independent"


def _arithmetic(random, depth):
    """A term, and its value at a = 5 and b = -7 by Python's own arithmetic."""
    if depth == 0:
        numbers = [(as_term(x), Fraction(x)) for x in (2, -3, Fraction(1, 2), Fraction(-2, 3))]
        return random.choice([(a, Fraction(5)), (b, Fraction(-7)), *numbers])
    (p, x), (q, y) = (_arithmetic(random, random.randrange(depth)) for _ in range(2))
    options = [(p + q, x + y), (p - q, x - y), (p * q, x * y), (-p, -x), (p**2, x**2)]
    return random.choice([*options, (p / q, x / y)] if y else options)


def _read(formula):
    """LaTeX arithmetic, read with the usual rules of precedence."""
    for written, meant in [
        (r"\left", ""),
        (r"\right", ""),
        (r"\,", "*"),
        (r"\cdot", "*"),
        (r"\tfrac", "Q"),
        (r"\frac", "Q"),
        ("}{", ","),
        ("{", "("),
        ("}", ")"),
    ]:
        formula = formula.replace(written, meant)
    return sympy.sympify(formula, {"Q": lambda x, y: x / y, "a": sympy.S(5), "b": sympy.S(-7)})


def test_printed_arithmetic_reads_back_with_the_same_value():
    random = Random(0)
    for term, value in (_arithmetic(random, 5) for _ in range(400)):
        assert _read(latex(term)) == value, latex(term)


@pytest.mark.parametrize(
    "claim",
    [
        Eq(define("X", Y) + 0 * X, Y),
        Eq(pb.constants("X") - X, 0),
        Eq(pb.constants("eps"), pb.constants("epsilon")),
        Eq(pb.constants("c1"), pb.constants("c_1")),
        Eq(pb.constants("f"), f(X)),
        Eq(f(X), f(X, Y)),
        Eq(pb.function("minimum")(X, Y), pb.minimum(X, Y)),
        Eq(define("k", a), define("k", a + 0)),
    ],
    ids=str,
)
def test_a_name_has_one_meaning(claim):
    with pytest.raises(NotationError, match="two meanings"):
        step(claim)


@pytest.mark.parametrize(
    "write",
    [
        lambda: define("k", X + Y, of=X),
        lambda: m(Z),
        lambda: R_at(g(X), Z),
        lambda: R_at(X**2, Z),
        lambda: define("k", a + b, of=(a, a + b))(1, a + b),
        lambda: pb.function("log"),
        lambda: define("S", E(m), of=X)(Z),
        lambda: define("S", E(f(X)) + E(f(Z)), of=f(X))(g(X)),
        lambda: define("k", a, of=2 * a)(6),
        lambda: define("k", a, of=(a, a))(1, 2),
        lambda: define("k", E(a * Y), of=a)(X),
        lambda: define("k", define("p", 2 * X) + 2 * X, of=define("p", 2 * X))(0),
        lambda: step(Eq(Named("R", (g(X),), as_term(0), R), 0)),
    ],
)
def test_a_label_cannot_lie(write):
    with pytest.raises(NotationError):
        write()


def test_a_name_whose_meaning_changes_is_written_out():
    residual = define("e", Y - f(X))
    risk = define("S", E(residual**2), of=f(X))
    assert risk(g(X)).body is E((Y - g(X)) ** 2)


def test_an_index_is_introduced_where_nothing_else_shows_its_range():
    assert "$i$ is a whole number from 1 to $n$" in step(pb.Le(i, n))._repr_latex_()
    assert "$i$ and $j$ are whole numbers from 1 to $n$" in legend(pb.for_some(i, i > j))
    assert "from 1" not in legend(U[i] > 0, pb.Sum(j, j) > 0)


def test_a_constant_of_the_model_cannot_be_bound_round_an_intervention():
    """Or "for all a" would reach into the model, which is printed apart."""
    model = pb.structural_model({Y: a * X})
    with pytest.raises(NotationError, match="The model fixes a"):
        step(Eq(b, b), [model, pb.for_all(a, Eq(model.do(X, 1)(Y), b))])
    assert step(Eq(pb.derivative(model.do(X, b)(Y), b), a), model)


def test_the_slope_of_a_function_with_a_subscript_has_no_double_subscript():
    assert latex(pb.right_derivative(pb.function("f_1"), a)) == "(f_{1})'_{+}(a)"


def test_a_claim_about_each_member_finds_a_letter_for_its_index():
    assert sentence(pb.binary(U, *pb.constants("i j k l r"))).endswith("for all $i_{1}$")
