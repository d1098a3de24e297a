"""Input that is malformed, or too large."""

from functools import reduce

import pytest

import proofbook as pb
from benchmarks.claims import NAMES
from proofbook import (
    E,
    Eq,
    Ge,
    NotationError,
    P,
    TooLarge,
    Var,
    decide,
    moments,
    random_variables,
)
from proofbook.syntax.nodes import MAX_DEPTH

X, Y, Z, f = (NAMES[name] for name in "XYZf")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("decide(Eq(E(0.1*X), E(X)/10))", "Fraction(1, 10)"),
        ("decide(E(X) == 0)", "Eq(left, right)"),
        ("decide(Eq(X, X), [E(X) != 0])", "Ne(left, right)"),
        ("decide(Gt(X, 0) and Gt(Y, 0))", "commas"),
        ("decide(Gt(X, 0), 0 < X < 1)", "commas"),
        ("decide(Ge(Var(random_vectors('R')), 0))", "dot product"),
        ("decide(Eq(inverse(outer(R := random_vectors('R'), R)) @ R, R))", "is random"),
        ("decide(Eq(X, X), structural_model({X: Y, Y: X}))", "cycle"),
        ("decide(Eq(X, constants('X')))", "two meanings"),
        ("decide(Eq(X, define('X', Y)))", "two meanings"),
        ("decide(E(X))", "not a claim"),
        ("decide('E(X) = 0')", "not a claim"),
        ("decide(Eq(X, X), [Var(X)])", "not a claim"),
        ("decide(Eq(X, X), X)", "not a claim"),
        ("decide(Eq(X, X), [None])", "not a claim"),
        ("decide(Eq(X, X), 'X > 0')", "'X > 0' is not a claim"),
        ("decide(Eq(X, X), [model, structural_model({X: Y})])", "one structural model"),
        ("decide(model)", "can only be assumed"),
        ("bool(decide(Eq(X, Y)))", "status"),
    ],
)
def test_bad_input_gets_one_sentence_of_advice(typed, advice):
    with pytest.raises(NotationError) as refusal:
        eval(typed, dict(NAMES))
    assert advice in str(refusal.value)
    assert ". " not in str(refusal.value).replace("...", "")


def nested(wrap, times, core=X):
    return reduce(lambda term, _: wrap(term), range(times), core)


def many(count):
    return random_variables(" ".join(f"X{index}" for index in range(count)))


@pytest.mark.parametrize(
    "build",
    [
        lambda: nested(E, 10_000),
        lambda: sum(many(5000)),
        lambda: nested(lambda term: term**9, 50),
        lambda: X ** (10**9),
    ],
)
def test_a_term_past_the_limits_cannot_be_built(build):
    with pytest.raises(TooLarge):
        build()


@pytest.mark.parametrize(
    "question",
    [
        lambda: (Eq((X + Y + Z) ** 200, (Z + Y + X) ** 200), []),
        lambda: (Eq(nested(Var, 90), 0), [moments(2, X)]),
        lambda: (Ge(nested(lambda term: (term + 1) ** 9, 4), X), [X >= 0]),
        lambda: (Ge(P(many(2)[0] >= 0), P(*(x >= 0 for x in many(40)))), []),
        lambda: (Eq(E(sum(many(500))), sum(map(E, many(500)))), [moments(1, *many(500))]),
    ],
)
def test_a_true_claim_that_is_too_much_work_is_left_open(question):
    verdict = decide(*question())
    assert verdict.status == "open"
    assert repr(verdict).startswith("Open")


@pytest.mark.parametrize(
    ("wrap", "value"), [(E, E(X)), (abs, abs(X)), (lambda term: E(term, given=Y), E(X, given=Y))]
)
def test_claims_at_the_depth_limit_are_settled(wrap, value):
    deep = nested(wrap, MAX_DEPTH - 2)
    claim = Eq(deep, value)
    assert claim.depth == MAX_DEPTH
    assert repr(decide(claim, moments(1, X))).startswith("Proved")
    assert repr(decide(Eq(deep, 0), moments(1, X))).startswith("Refuted")


def test_a_mean_under_an_intervention_is_not_a_function_of_a_mediator():
    T, M, Y, U = pb.random_variables("T M Y U")
    do = pb.structural_model({M: T + U, Y: M + U}).do(T, 1)
    assert pb.E(Y, given=(do, U)).random and not pb.E(Y, given=(do, pb.Eq(M, 1))).random
    for changed in (T, M, Y + U, pb.define("W", 2 * M)):
        with pytest.raises(pb.NotationError, match="The intervention changes"):
            pb.E(Y, given=(do, changed))


def test_a_hypothesis_about_any_member_is_not_refuted_by_meeting_it_at_one():
    n = pb.size("n")
    i, X = pb.indices("i", over=n), pb.random_variables("X", over=n)
    given = [pb.Eq(pb.E(X[i]), 1), pb.moments(1, X)]
    assert pb.decide(pb.Eq(pb.E(pb.Sum(X[i], i)), n), given).status != "refuted"
    assert pb.decide(pb.Eq(pb.E(pb.Sum(X[i], i)), 1), given).status == "refuted"
