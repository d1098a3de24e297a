"""`ask` and `proofbook ask`."""

import itertools
import random
from contextlib import suppress
from fractions import Fraction

import mpmath
import pytest

import proofbook as pb
from proofbook import ask
from proofbook.asking.plain import unicode
from proofbook.asking.question import setting_of
from proofbook.cli import main
from proofbook.syntax.parsing import read, read_term
from proofbook.syntax.printing import latex

STATUSES = ("Proved", "Refuted", "Open")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Var(X+Y) = Var(X) + Var(Y) if X and Y are independent", "proved"),
        ("P(A or B) = P(A) + P(B)", "refuted"),
        (r"\mathbb{E}[\mathbb{E}[Y \mid X]] = \mathbb{E}[Y]", "proved"),
        ("Var(1/n sum_i X_i) = Var(X_1)/n if X_1, ..., X_n are iid", "proved"),
        ("P(X is even) = 1/2 if X is a fair die", "proved"),
        ("ρ(X, Y) = ρ(2X, Y)", "proved"),
        ("Var(X) = 3/2 if X is the number of heads in 3 tosses", "refuted"),
    ],
)
def test_the_documented_questions(text, status):
    assert ask(text).status == status


def test_a_chain_has_a_verdict_for_each_relation():
    chain = ask("E[(X+1)^2] \n = E[X^2] + 2E[X] + 1 \n = E[X]^2 + 2E[X] + 1")
    assert [line.status for line in chain.lines] == ["proved", "refuted"]
    assert chain.status == "refuted" and "line 2 is false" in str(chain)


def test_conditions_for_existence_are_supplied_and_stated():
    answer = ask("Var(X) >= 0")
    assert answer.provided == answer.theorem.hypotheses == (pb.moments(2, read_term("X")),)
    assert "provided that E[X²] < ∞" in str(answer)
    assert "P(Bᶜ) > 0" in str(ask("P(A|not B) <= 1"))
    assert ask("E[X^2] < ∞ if E|X| < ∞").status == "open"


def verdict(text):
    try:
        answer = ask(text)
    except pb.NotationError:
        return "unsure"
    if answer.value is not None:
        return f"= {getattr(answer.value, 'value', answer.value)}".replace(" / ", "/")
    return answer.status.replace("open", "unsure")


def test_a_sample_of_first_course_questions(questions):
    for label, text in questions[::9]:
        assert verdict(text) == label, text


def test_what_could_be_misread_gets_no_verdict(harder):
    for text in (text for label, text in harder if label == "unsure"):
        assert verdict(text) == "unsure", text


@pytest.mark.soak
def test_nine_in_ten_are_right_and_none_is_wrong(questions, harder):
    found = [(label, verdict(text), text) for label, text in questions + harder]
    assert [each for each in found if each[1] not in (each[0], "unsure")] == []
    assert sum(label == given for label, given, _ in found) >= 0.9 * len(found)


@pytest.mark.soak
def test_a_damaged_question_is_answered_or_refused(questions):
    rng = random.Random(0)
    for _, text in rng.choices(questions, k=600):
        at = rng.randrange(len(text))
        with suppress(pb.ProofbookError):
            assert str(ask(text[:at] + text[at + rng.randint(1, 4) :])).startswith(STATUSES)


def test_values_under_finite_laws_agree_with_counting():
    rng = random.Random(0)
    for _ in range(8):
        values, (a, b) = sorted(rng.sample(range(-3, 6), 3)), rng.sample(range(1, 5), 2)
        outcomes = [(x, a * x * y - y) for x, y in itertools.product(range(1, 7), values) if x > b]
        mean = Fraction(sum(z for _, z in outcomes), len(outcomes))
        spread = sum((z - mean) ** 2 for _, z in outcomes) / len(outcomes)
        given = f"if X is a fair die, Y is uniform on {set(values)}, and X, Y are independent"
        assert ask(f"Var({a}XY - Y | X > {b}) = ? {given}").value.value == spread
        assert ask(f"E[{a}XY - Y | X > {b}] = {mean + 1} {given}").status == "refuted"


def test_a_counterexample_respects_what_was_said_in_words():
    table = ask("E[XY] = E[X^2] if X and Y are iid").counterexample.table
    X, Y = pb.random_variables("X Y")
    assert table.satisfies(pb.independent(X, Y))
    assert all(table.value(pb.E(X**k)) == table.value(pb.E(Y**k)) for k in range(1, 6))


def test_what_is_missing_is_said():
    assert "It is proved if X and Y are independent" in str(ask("E[XY] = 49/4 if X, Y are dice"))
    assert "if you also assume μ = E[X]" in str(ask("Var(X) = E[X^2] - mu^2"))


@pytest.mark.parametrize(
    ("law", "weight", "support"),
    [
        ("N(1, 4)", lambda x: mpmath.npdf(x, 1, 2), [-mpmath.inf, 1, mpmath.inf]),
        ("Exp(2)", lambda x: 2 * mpmath.exp(-2 * x), [0, mpmath.inf]),
        ("Uniform(1, 4)", lambda x: 1 / 3, [1, 4]),
        ("Poisson(3)", lambda k: 3**k / mpmath.exp(3) / mpmath.factorial(k), range(60)),
        ("Geometric(1/3)", lambda k: (2 / 3) ** (k - 1) / 3, range(1, 200)),
    ],
)
def test_the_moments_of_a_law_are_those_of_its_density(law, weight, support):
    def moment(power):
        if isinstance(support, range):
            return sum(k**power * weight(k) for k in support)
        return mpmath.quad(lambda x: x**power * weight(x), support)

    [known] = setting_of(read(f"Assume X ~ {law}")).laws
    mean, variance, third, fourth = (x.right.value for x in (*known.moments[:2], *known.higher))
    expected = [float(moment(power)) for power in range(1, 5)]
    assert [mean, variance + mean**2, third, fourth] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("X ~ N(0,1), E[X^2] = 0", "refuted"),
        ("X ~ Poisson(lambda) then Var(X) = lambda^2", "refuted"),
        ("X ~ N(0,1), P(X = 0) = 0", "unsure"),  # true, though a table with its moments breaks it
        ("X ~ N(0,4), SD(X) = 4", "unsure"),
        ("does cov(X,Y)=0 mean X and Y are independent?", "refuted"),
        ("variance can never be negative", "proved"),
        ("A subset of B implies P(A) <= P(B), right?", "proved"),
        ("Var(X) = pi if X ~ Bernoulli(pi)", "refuted"),
    ],
)
def test_questions_in_words_and_laws_with_no_table(text, label):
    assert verdict(text) == label


def test_a_proof_has_lines():
    shown = " ".join(str(ask("Cov(X,Y) = 0 if X and Y are independent")).split())
    assert "= E[X Y] − E[X] E[Y] the definition of Cov and linearity = 0 independence" in shown


@pytest.mark.parametrize(
    "text", ["(X+Y)/(2a) - 1/2 E[|X| | Y]^2", "sum_i X_i^2/n", "sqrt(theta_hat + 1) P(A^c or B)"]
)
def test_the_plain_form_can_be_typed_back_in(text):
    term = read_term(text)
    assert latex(read_term(unicode(latex(term)))) == latex(term)


def test_the_command_prints_the_answer_or_the_fault(capsys):
    assert main(["ask", "mean of a fair die"]) == 0
    assert capsys.readouterr().out == f"{ask('mean of a fair die')}\n"
    assert main(["ask", "E[X] = 1/2x"]) == 1
    assert "“1/2x” can be read in two ways" in capsys.readouterr().err


def test_text_is_never_run(tmp_path):
    with pytest.raises(pb.NotationError):
        ask(f"open({str(tmp_path / 'made')!r}, 'w')")
    assert not list(tmp_path.iterdir())


def test_a_definition_that_is_never_used_still_has_a_value():
    answer = ask("X > 0 if Y = log(X)")
    assert answer.status == "proved" and "Assuming that X > 0" in str(answer)
    assert ask("X > 1 if Y = log(X)").status == "refuted"
