import pytest
import sympy

import proofbook as pb
from proofbook import (
    E,
    Eq,
    Fraction,
    Ge,
    ProofbookError,
    Table,
    Var,
    calc,
    for_family,
    linearity,
    moments,
    on_table,
    random_variables,
    theorem,
)
from proofbook.sheets import choice, false_line, formula, number, proof
from proofbook.sheets.judging import Syllabus, model_answer
from proofbook.sheets.scoring import scored

X = random_variables("X")
coin = Table([X], {0: Fraction(7, 8), 1: Fraction(1, 8)})
mean = on_table(coin, calc(E(X)).eq(E(X**2), note="0 or 1").eq(Fraction(1, 8), note="the table"))
p = sympy.Symbol("p", positive=True)
odds = for_family("odds", 1 / (1 / p - 1) + 1, assuming=[p < 1])
odds = odds.eq(p / (1 - p) + 1, "multiply by p").eq(1 / (1 - p), "add")


def test_numbers_are_worked_out_and_halves_round_up():
    assert number("", mean).answer == "1/8"
    assert number("", mean, places=2).answer == "0.13"
    assert number("", odds, given={p: Fraction(1, 2)}, places=2).answer == "2.00"


def test_slots_are_filled_from_the_askers_names():
    share = Fraction(1, 3)  # noqa: F841
    text = number(r"{{ share }}, $2 \cdot {{ share }}$ and {{ 1 + share.denominator }}", mean).text
    assert text == r"$\tfrac{1}{3}$, $2 \cdot \tfrac{1}{3}$ and 4"


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: number("", odds), "not a number"),
        (lambda: number("", odds, given={p: 2}), "break the hypothesis"),
        (lambda: number("", odds, given={p: -1}), "break the hypothesis"),
        (lambda: number("", 3), "comes from a theorem"),
        (lambda: choice("", [Ge(E(X), 0), Ge(Var(X), 0)], table=coin), r"these do: \[1, 2\]"),
        (lambda: choice("", [Ge(E(X), 0), Eq(E(X), 0)], assuming=moments(1, X)), r"do: \[\]"),
        (lambda: false_line("", mean.proof, table=coin), "Every step"),
    ],
)
def test_a_question_without_one_checked_answer_is_refused(ask, message):
    with pytest.raises(ProofbookError, match=message):
        ask()


@pytest.mark.parametrize("ask", [formula, proof])
@pytest.mark.parametrize("part", [mean, odds])
def test_special_parts_can_be_asked(ask, part):
    task, anything = ask("", part), Syllabus("", ())
    assert scored(task, 2, model_answer(task, anything), anything)[0] == (2, 0, "")
    assert scored(task, 2, "= 5" if ask is proof else "5", anything)[0] == (0, 0, "")


@pytest.mark.parametrize(
    ("text", "earned", "open"),
    [
        ("9 Var(X) + 9", 0, 0),
        ("Var(X) * 3^2", 2, 0),
        ("Var(3X + 1)", 0, 0),
        ("9 (E[X^2] - E[X]^2)", 0, 2),
        ("E[(3X + 1)^2] - E[3X + 1]^2", 0, 2),
    ],
)
def test_a_formula_must_be_in_the_terms_asked_for(text, earned, open):
    steps = calc(Var(3 * X + 1)).eq(9 * Var(X), by=linearity)
    task = formula("", theorem(Eq(steps.start, steps.end), moments(2, X), proof=steps))
    assert scored(task, 2, text, Syllabus("", ()))[0][:2] == (earned, open)


def test_a_formula_that_was_to_be_simplified_must_be():
    task = formula("", odds)
    scores = [scored(task, 2, text, Syllabus("", ()))[0] for text in ("1/(1-p)", "p/(1-p) + 1")]
    assert [score[:2] for score in scores] == [(2, 0), (0, 2)]


Y, U = random_variables("Y U")
a, b = pb.constants("a b")
i, j = pb.indices("i j", over=(n := pb.size("n")))
A = random_variables("A", over=n)


def test_a_number_is_refused_at_values_that_break_independence():
    claim = Eq(Var(X + Y), Var(X) + Var(Y))
    adds = pb.decide(claim, [pb.independent(X, Y), moments(2, X, Y)]).theorem
    assert number("", adds, given={Var(X): 1, Var(Y): 1, pb.Cov(X, Y): 0}).answer == "2"
    for wrong in ({pb.Cov(X, Y): 1}, {Var(X + Y): 4}):
        with pytest.raises(ProofbookError, match=r"break the hypothesis|disagree"):
            number("", adds, given={Var(X): 1, Var(Y): 1} | wrong)


def test_a_number_may_be_given_a_function():
    f = sympy.Function("f")
    rule = for_family("any", sympy.Derivative(p * f(p), p))
    rule = rule.eq(f(p) + p * sympy.Derivative(f(p), p), "the product rule")
    assert number("", rule, given={p: 2, f: sympy.Lambda(p, p**2)}).answer == "12"  # 3p²


def test_options_are_read_together_and_under_the_hypotheses():
    slope = pb.decide(Eq(pb.derivative(a * b, b), a)).theorem
    for options, assuming, message in [
        ([slope, a > 2 * b], [Eq(a, b)], "derivative|fixed|tie"),
        ([Eq(pb.define("m", a), a), Eq(pb.define("m", b), a)], [], "two meanings"),
        ([Ge(pb.Sum(A[j], j), A[i]), Ge(A[i] ** 3, 0)], [Ge(A[i], 0)], "no counterexample"),
    ]:
        with pytest.raises(ProofbookError, match=message):
            choice("", options, assuming=assuming)


def test_a_choice_supposes_the_model_of_its_interventions():
    model = pb.structural_model({X: U, Y: U})
    table = Table([U], {0: Fraction(1, 2), 1: Fraction(1, 2)}).extended(model)
    options = [Eq(2 * E(Y, given=model.do(X, 1)), value) for value in (1, 2)]
    assert choice("", options, table=table).hypotheses[0] is model
