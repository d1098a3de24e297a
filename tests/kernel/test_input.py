"""Bad input gets one clear sentence, and a failed step says where it is and what is left."""

import inspect

import pytest

import proofbook as pb
from proofbook import E, Eq, Gt, calc

from .steps import LIGHT, M, W, X, Y, Z, a, f, step, u


@pytest.mark.parametrize(
    ("write", "advice"),
    [
        (lambda: 0.1 * X, r"Fraction\(1, 10\)"),
        (lambda: X**0.5, r"sqrt\(X\)"),
        (lambda: 2**X, "whole number"),
        (lambda: X ^ 2, r"X\*\*2"),
        (lambda: X == Y, r"Eq\(left, right\)"),
        (lambda: X != 0, r"Ne\(left, right\)"),
        (lambda: Gt(X, 0) and Gt(Y, 0), "commas"),
        (lambda: 0 < X < 1, "commas"),
        (lambda: max(X, Y), "minimum"),
        (lambda: E(Y, given=X and Z), r"given=\(X, Z\)"),
        (lambda: X * Gt(X, 0), "indicator"),
        (lambda: pb.P(X), "not an event"),
        (lambda: E(f), "apply it"),
        (lambda: X + "Y", "not a term"),
        (lambda: W + X, "where a vector belongs"),
        (lambda: pb.Var(W), "dot product"),
        (lambda: u * W, "dot product"),
        (lambda: u @ 2, "where a vector belongs"),
        (lambda: M + M, "is a matrix"),
        (lambda: pb.inverse(pb.outer(W, W)), "is random"),
        (lambda: pb.structural_model({X: Y, Y: X}), "cycle"),
        (lambda: pb.structural_model({X: X + 1}), "cycle"),
        (lambda: pb.structural_model({Y: E(X)}), "plain formula"),
        (lambda: pb.structural_model({Y: X}).do(X, Z), "to a number"),
        (lambda: E(E(Y), given=pb.structural_model({Y: X}).do(X, a)), "plain formula"),
        (lambda: pb.random_variables("X X"), "twice"),
        (lambda: a[1], "not a family"),
        (lambda: pb.constants("a+b"), "not a name"),
        (lambda: pb.function("E"), "already has a meaning"),
        (lambda: pb.moments(X, Y), "order"),
        (lambda: pb.independent(X), "two or more"),
        (lambda: pb.definition([X]), "Cite the definition"),
        (lambda: step(Eq(X, X), by="linearity"), "not a reason"),
        (lambda: step(Eq(X, X), assuming=X), "not a claim"),
        (lambda: step(Eq(X, X)).at([X]), "in a dict"),
        (lambda: pb.theorem(Eq(X, X), proof=[X, X]), "is a chain"),
        (lambda: pb.theorem(pb.binary(X), proof=calc(X).eq(X)), "only be assumed"),
    ],
)
def test_bad_input_says_what_to_write(write, advice):
    with pytest.raises(pb.NotationError, match=advice) as error:
        write()
    assert "\n" not in str(error.value)


def _nested(times):
    term = Y
    for _ in range(times):
        term = E(term, given=X)
    return term


@pytest.mark.parametrize(
    ("write", "limit"),
    [
        (lambda: _nested(10_000), "nest at most"),
        (lambda: X**10**9, "symbols"),
        (lambda: X + 10**2000, "digits"),
        (lambda: step(Eq((X + Y + Z) ** 200, 0)), "monomials"),
        (lambda: step(Eq((a + 10**900) ** 400, 0)), "digits"),
    ],
)
def test_input_past_a_limit_is_refused(write, limit):
    with pytest.raises(pb.ProofbookError, match=limit):
        write()


def test_a_failed_step_gives_its_place_its_citations_and_what_is_left_over():
    proof = calc(E(X * (Y + 1))).eq(E(X * Y + X))
    line = inspect.currentframe().f_lineno + 1
    proof = proof.eq(E(X * Y) - E(X), by=pb.linearity)
    claim = Eq(proof.start, proof.end)
    with pytest.raises(pb.ProofError) as error:
        pb.theorem(claim, LIGHT, proof=proof)
    message = str(error.value)
    assert message.startswith(f"{__file__}:{line}: ")
    assert "E(X * Y + X)\n   = E(X * Y) - E(X)\n  Cited: linearity" in message
    assert "Left over, and not shown to be = 0: 2 * E(X)" in message
    assert not error.value.counterexample.table.satisfies(claim)


def test_a_true_step_with_the_wrong_reason_is_not_called_false():
    with pytest.raises(pb.ProofError, match="Cited: linearity") as error:
        pb.theorem(Eq(E(E(Y, X)), E(Y)), LIGHT, proof=calc(E(E(Y, X))).eq(E(Y), by=pb.linearity))
    assert "false" not in str(error.value)
