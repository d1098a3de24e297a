"""What is said of single lines, and the limits on a proof."""

import pytest

from proofbook.judge import Exercise, Reference, judge
from proofbook.judge.numbers import form_of
from tests.judge.book import EXERCISES
from tests.live.conftest import sample_proofs  # noqa: F401

[THROUGH_MEAN] = (each for each in EXERCISES.values() if each.name == "covariance_through_mean")
TOWER = "E[Y] = E[E[Y|X]]"


@pytest.mark.parametrize(
    ("line", "rules", "wrong"),
    [
        (TOWER, ["the tower property"], False),
        (f"{TOWER} by the law of total expectation", ["the tower property"], False),
        (f"{TOWER} by independence", ["the tower property"], True),
        (f"{TOWER} (linearity)", ["the tower property"], True),
        ("By the tower property, E[2X] = 2E[X]", ["linearity"], True),
        ("(X + 1)^2 = X^2 + 2X + 1 by expanding", ["algebra"], False),
    ],
)
def test_the_rule_is_found_and_a_wrong_reason_is_pointed_out(line, rules, wrong):
    [mark] = judge(THROUGH_MEAN, line).as_data()["marks"]
    assert (mark["status"], mark["rules"], mark["wrong_reason"]) == ("follows", rules, wrong)


def test_a_false_line_has_a_small_table_and_spoils_no_later_line():
    marks = judge(THROUGH_MEAN, "\ufeffE[XY]\r\n= E[X]E[Y]\r\n\r\n= E[X]E[E[Y|X]]").as_data()[
        "marks"
    ]
    assert [(m["line"], m["status"]) for m in marks[1:]] == [(2, "false"), (4, "follows")]
    assert [len(block["rows"]) for block in marks[1]["feedback"] if "rows" in block] == [2]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no step"),
        ("It is obvious.", "no step"),
        ("X = X\n" * 61, "at most 60 steps"),
        ("X" * 6001, "at most 6,000 characters"),
        ("Cov(X, Y) = __import__('os').getpid()", "could not be read"),
        ("Cov(X, Y) = Q", "not one of the symbols"),
        ("Let X = 2Y", "already has a meaning"),
        ("E[X^4] >= 0", "may not exist"),
    ],
)
def test_what_cannot_be_judged_is_not_called_wrong(text, said):
    judged = judge(THROUGH_MEAN, text)
    assert judged.right is None and said in repr(judged)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("The covariance of any two variables is zero.", "The covariance"),
        (f"Every mean is positive. So {TOWER}", "Every mean is positive"),
        (f"{TOWER}, since X is symmetric", "X is symmetric"),
        (f"{TOWER} (X has no spread)", "X has no spread"),
        (f"Since 2Q = 1, {TOWER}", "2Q = 1"),
        (f"X is nonnegative, so {TOWER}", "X"),
        (f"It is not true that {TOWER}", "Y"),
        ("It does not follow that E[XY] = E[X]E[Y]", "Y"),
        ("We claim that Var(X) = 0", "Var"),
    ],
)
def test_a_false_remark_is_set_apart_and_said_to_be_unchecked(line, remark):
    judged = judge(THROUGH_MEAN, line)
    [mark] = (each for each in judged.marks if each.status != "follows")
    assert mark.status == "remark" and remark in mark.read.plain, judged
    assert "not checked" in mark.feedback[0].plain and not judged.right
    assert all(each.rules == ("the tower property",) for each in judged.marks if each is not mark)


@pytest.mark.parametrize(
    "words",
    [
        "Clearly Y is a function of X, and so equals its conditional mean.",
        "We use linearity, the tower property, independence and Jensen's inequality.",
        "It is not true that E[XY] = E[X E[Y|X]].",
    ],
)
def test_a_remark_carries_no_proof(words):
    leap = "E[XY] - E[X]E[Y] = Cov(X, E[Y|X])"
    assert not judge(THROUGH_MEAN, f"Cov(X,Y) = E[XY] - E[X]E[Y]\n{words}\n{leap}").right


def test_a_tick_in_a_case_says_which_case():
    *_, mark = judge(THROUGH_MEAN, "If X > 0, then |X| = X").marks
    assert mark.status == "follows" and "In the case" in mark.feedback[0].plain


@pytest.mark.soak
def test_a_title_loads_no_chapter_for_a_line_that_does_not_need_it(monkeypatch):
    exercise = EXERCISES["ensemble-beats-members"]
    judge(exercise, "= 0")
    loaded = set()
    monkeypatch.setattr(Reference, "theorems", lambda it: loaded.add(it.module) or [])
    line = "(Y - Fbar)^2 = (1/B sum_s (Y - F_s))^2, ready for Jensen's inequality"
    assert judge(exercise, line).marks[-1].status == "follows"
    assert "proofs.likelihood" not in loaded


def test_the_question_says_how_a_number_may_be_written():
    def right(question, text):
        return judge(Exercise("number", "5/9", form=form_of(question)), text).right

    questions = "Above what chance should you act?", "What are the odds?", "What is the chance?"
    verdicts = [[right(each, text) for text in (">5/9", "5:9")] for each in questions]
    assert verdicts == [[True, None], [None, True], [None, None]]


def test_an_announced_goal_cannot_be_used_to_prove_itself():
    goal = "Cov(X,Y) = Cov(X,E[Y|X])"
    circle = f"{goal}\nCov(X,Y) = E[XY] - E[X]E[Y] = Cov(X,E[Y|X])"
    honest = f"{goal}\nCov(X,Y) = E[XY] - E[X]E[Y] = E[X E[Y|X]] - E[X]E[Y] = Cov(X,E[Y|X])"
    assert [judge(THROUGH_MEAN, text).right for text in (circle, honest)] == [False, True]


@pytest.mark.usefixtures("sample_proofs")
@pytest.mark.parametrize(
    ("name", "text", "right"),
    [
        ("doubling", "E[2X] = 2E[X] by linearity", True),  # as the book does it, in one step
        ("doubling", "E[2X] = 2E[X]", False),
        ("doubling", "E[2X] = 2E[X] by the tower property", False),
        ("spread", "Var(X) = E[X^2] - E[X]^2 = 1/2 - 1/4", True),
        ("spread", "Var(X) = E[X^2] = 1/4", False),
        ("spread", "Var(X) <= 1/4", False),
        ("waiting", "= λ/λ^2\n= 1/λ", True),
        ("waiting", "LHS = λ = 1/λ", False),
        ("waiting", "1/λ = λ/λ^2", False),
    ],
)
def test_one_step_solutions_tables_and_families(name, text, right):
    judged = judge(Exercise("proof", module="proofs.sample", name=name), text)
    assert judged.right is right, judged


def test_an_option_is_judged_by_its_number():
    verdicts = [judge(Exercise("line", "2"), text).right for text in ("2", " Line 2.", "3", "two?")]
    assert verdicts == [True, True, False, None]
