"""A cached certificate spares the search, and cannot stand in for a proof."""

import pytest
import sympy as sp

from proofbook import (
    E,
    Eq,
    ProofError,
    calc,
    for_family,
    linearity,
    moments,
    random_variables,
    theorem,
)
from proofbook.results import witnesses
from proofbook.results.families import step
from proofbook.tactics import cache, proving
from proofbook.tactics.cache import CERTIFICATES

X, Y = random_variables("X Y")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(CERTIFICATES, str(tmp_path))
    return tmp_path


def mean_of_sum(right=E(X) + E(Y), by=linearity, more=()):  # noqa: B008
    proof = calc(E(X + Y)).eq(right, by=by)
    return theorem(Eq(E(X + Y), right), [moments(1, X, Y), *more], proof=proof)


def test_a_proof_that_cites_a_theorem_is_replayed_without_a_search(monkeypatch):
    mean_of_sum(E(Y) + E(X), mean_of_sum().at({X: Y, Y: X}))
    monkeypatch.setattr(proving, "find_certificate", lambda *_: pytest.fail("searched"))
    monkeypatch.setattr(witnesses, "find_witness", lambda *_, **__: pytest.fail("searched"))
    proved = mean_of_sum(E(Y) + E(X), mean_of_sum().at({X: Y, Y: X}))
    assert proved.claim is Eq(E(X + Y), E(Y) + E(X))


def test_the_certificate_of_a_true_claim_does_not_prove_a_false_one(monkeypatch):
    monkeypatch.setattr(cache, "name_for", lambda _: "one name for all")
    mean_of_sum()
    with pytest.raises(ProofError, match="The step is false"):
        mean_of_sum(E(X) - E(Y))


def test_a_damaged_file_is_replaced(folder):
    mean_of_sum()
    for file in folder.iterdir():
        file.write_bytes(file.read_bytes()[:50])
    mean_of_sum()
    assert [len(file.read_bytes()) > 50 for file in folder.iterdir()] == [True, True]


def test_contradictory_hypotheses_are_refused_every_time():
    for _ in range(2):
        with pytest.raises(ProofError, match="may contradict"):
            mean_of_sum(more=[E(X) > 0, E(X) < 0])


def test_the_model_of_other_hypotheses_does_not_excuse_contradictory_ones(monkeypatch):
    monkeypatch.setattr(witnesses, "name_for", lambda _: "one name for all")
    mean_of_sum()
    with pytest.raises(ProofError, match="may contradict"):
        mean_of_sum(more=[E(X) > 0, E(X) < 0])


def test_a_step_for_a_family_is_checked_once_and_excuses_no_other(monkeypatch):
    x, positive, a = sp.Symbol("x", real=True), sp.Symbol("x", positive=True), sp.Symbol("a")
    true_and_false = [
        [lambda x=each: for_family("", abs(x) + x).gt(0, "r") for each in (positive, x)],
        [lambda c=each: for_family("", x, assuming=[x > c]).gt(1, "r") for each in (1, 0)],
        [lambda c=each: for_family("", a, {a: x + c}).gt(x, "r") for each in (1, -1)],
        [lambda r=each: getattr(for_family("", x**2), r)(0, "r") for each in ("ge", "gt")],
    ]
    for true, false in true_and_false:
        true()
        for _ in range(2):
            with pytest.raises(ProofError):
                false()
    monkeypatch.setattr(step, "unproved_gap", lambda *_: pytest.fail("checked again"))
    for true, _ in true_and_false:
        true()
