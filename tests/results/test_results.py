"""Witnesses, counterexamples, and numbered results as the page prints them."""

import pytest

import proofbook as pb
from proofbook import E, Eq, Fraction, Gt, ProofError, Table, calc, theorem
from proofbook.results.printed import printed
from proofbook.results.witnesses import witness_of

X, Y = pb.random_variables("X Y")
FINITE, APART = pb.moments(2, X, Y), pb.independent(X, Y)
mu = pb.define("mu", E(X))
CLAIM = Eq(E(X * Y), mu * E(Y))
PROOF = calc(CLAIM.left).eq(E(X) * E(Y), by=APART).eq(CLAIM.right, by=pb.definition(mu))
PRODUCT = theorem(CLAIM, [FINITE, APART], proof=PROOF)
TWINS = Table([X, Y], {(0, 0): Fraction(1, 2), (1, 1): Fraction(1, 2)})


def test_a_witness_meets_the_hypotheses_with_no_needless_constant():
    witness = witness_of(PRODUCT)
    assert all(map(witness.satisfies, [APART, Gt(pb.Var(X), 0), Gt(pb.Var(Y), 0)]))


def test_a_supplied_witness_is_checked():
    with pytest.raises(ProofError, match="witness does not meet"):
        theorem(CLAIM, [FINITE, APART], proof=PROOF, witness=TWINS)


def test_the_page_prints_the_checked_statement_and_reasons():
    shown = printed(PRODUCT)
    assert (shown.kind, shown.almost_surely) == ("general", False)
    assert shown.claim == r"\mathbb{E}[X\,Y] = \mu\,\mathbb{E}[Y]"
    assert shown.definitions == (r"\mu = \mathbb{E}[X]",)
    assert shown.hypotheses[1] == "$X$ and $Y$ are independent"
    assert [r.words for line in shown.lines for r in line.reasons] == [
        "independence",
        r"definition of $\mu$",
    ]


def test_each_hypothesis_must_earn_its_place():
    with pytest.raises(ProofError, match="needs independent"):
        pb.result("product", "Product", PRODUCT).earned()
    twins = pb.without("Twins", PRODUCT, APART, TWINS)
    earned = dict(pb.result("product", "Product", PRODUCT, counterexamples=[twins]).earned())
    assert earned[APART] == [twins]
    assert earned[FINITE] is E(X * Y)


@pytest.mark.parametrize(
    "write",
    [
        lambda: pb.counterexample("True", Eq(E(X + Y), E(X) + E(Y)), table=TWINS),
        lambda: pb.counterexample("Unmet", CLAIM, APART, TWINS),
        lambda: pb.without("Not assumed", PRODUCT, pb.binary(X)),
        lambda: pb.result("Bad Id", "Title", PRODUCT),
        lambda: pb.result("unproved", "Title", CLAIM),
        lambda: pb.result("forged", "Title", object.__new__(type(PRODUCT))),
    ],
)
def test_evidence_that_shows_nothing_is_refused(write):
    with pytest.raises(pb.ProofbookError):
        write()


def test_a_counterexample_meets_a_hypothesis_at_every_value_of_a_free_index():
    n = pb.size("n")
    i, j = pb.indices("i j", n)
    x = pb.constants("x", n)
    only_second = Table([X], {0: 1}, constants={n: 2, i: 2, x: (-1, 1)})
    with pytest.raises(ProofError, match=r"hypothesis .* fails"):
        pb.counterexample("One i", Gt(x[1], 0), Gt(x[i], 0), only_second)
    found = pb.counterexample("Two", pb.Ge(x[i] * x[j], 2), [Gt(x[i], 0), pb.Ne(i, j)])
    assert found.evidence.table.satisfies(pb.for_all(i, Gt(x[i], 0)))
