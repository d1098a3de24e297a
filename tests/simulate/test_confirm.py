"""The standard-error test passes true claims, fails false ones, and errs as rarely as it says."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

import proofbook as pb
from proofbook import E, Eq, Ge, Var, calc, confirm, generator, statistic, theorem
from proofbook.simulate import SEED_VARIABLE, TOLERANCE, SimulationError, judging
from proofbook.simulate.draws import OnDraws
from proofbook.simulate.quantities import BATCHES
from proofbook.simulate.running import picture

X, Y = pb.random_variables("X Y")
a = pb.constants("a")


def assumed(claim):
    """A theorem whose claim is true in some worlds and false in others."""
    step = calc(claim.left).eq if claim.relation == "=" else calc(claim.left).ge
    return theorem(claim, [pb.moments(2, X, Y), claim], proof=step(claim.right, by=claim))


MEAN, SPREAD, BOUND = map(assumed, [Eq(E(X), a), Eq(Var(X), a), Ge(E(X), a)])
DRAWS = np.random.default_rng(0).exponential(2, 40_000)


def test_a_true_claim_passes_with_the_textbook_standard_error():
    [row] = confirm(MEAN, {X: DRAWS, a: 2}, foil=2 * np.log(2)).rows
    assert (row.theory, row.estimate) == (2, pytest.approx(DRAWS.mean()))
    assert row.error == pytest.approx(2 / np.sqrt(len(DRAWS)), rel=0.25)
    assert confirm(SPREAD, {a: 4}, estimate=statistic(np.var, DRAWS), foil=a / 2)
    assert confirm(BOUND, {X: DRAWS, a: 1}, foil=3)


@pytest.mark.parametrize(
    ("part", "world", "options", "message"),
    [
        (MEAN, {X: DRAWS, a: 2.1}, {"foil": 0}, "contradicts"),
        (MEAN, {X: DRAWS, a: 1.9}, {"foil": 0}, "contradicts"),
        (BOUND, {X: DRAWS, a: 2.1}, {"foil": 3}, "contradicts"),
        (MEAN, {X: DRAWS, a: 2}, {"foil": 0, "exact": True}, "contradicts"),
        (MEAN, {X: DRAWS, a: 2}, {"foil": 2.01}, "too weak"),
        (BOUND, {X: DRAWS, a: 1}, {"foil": 0}, "too weak"),
        (MEAN, {X: DRAWS[:999], a: 2}, {"foil": 0}, "1,000 draws"),
        (MEAN, {X: np.append(DRAWS, np.nan), a: 2}, {"foil": 0}, "not finite"),
        (MEAN, {X: DRAWS, a: 2}, {"foil": np.nan}, "not finite"),
    ],
)
def test_a_false_claim_or_a_weak_test_fails(part, world, options, message):
    with pytest.raises(SimulationError, match=message):
        confirm(part, world, **options)


def test_a_whole_population_is_exact():
    assert repr(confirm(MEAN, {X: [1, 2, 6], a: 3}, foil=2, exact=True)).endswith("3.000   3.000")


def test_terms_on_draws_agree_with_numpy():
    x, y, w = np.arange(len(DRAWS)) % 3, DRAWS, DRAWS.reshape(-1, 2)
    value, W = OnDraws({X: x, Y: y}), pb.random_vectors("W")
    assert value(pb.Cor(X, Y)) == pytest.approx(np.corrcoef(x, y)[0, 1])
    assert value(Var(Y, given=X))[:3] == pytest.approx([y[x == k].var() for k in range(3)])
    assert value(E(Y, given=X > 0)) == pytest.approx(y[x > 0].mean())
    assert OnDraws({W: w})(E(pb.outer(W, W))) == pytest.approx(w.T @ w / len(w))
    with pytest.raises(pb.NotationError, match="not discrete"):
        value(E(X, given=Y))


def test_the_tolerance_lets_400_comparisons_fail_once_in_a_thousand_builds():
    assert 400 * 2 * stats.t.sf(TOLERANCE, BATCHES - 1) < 1 / 1000


@pytest.mark.parametrize("runs", [400, pytest.param(10_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize(("law", "mean"), [("normal", 0), ("exponential", 1)])
def test_false_alarms_come_at_the_rate_of_the_t_distribution(monkeypatch, law, mean, runs):
    """Alarms at five standard errors are too rare to count, so count them at two."""
    monkeypatch.setattr(judging, "TOLERANCE", 2)
    draw, alarms = getattr(np.random.default_rng(1), law), 0
    for _ in range(runs):
        try:
            confirm(MEAN, {a: mean}, estimate=draw(size=10_000), foil=9)
        except SimulationError:
            alarms += 1
    print(f"{alarms} alarms in {runs}")
    assert stats.binomtest(alarms, runs, 2 * stats.t.sf(2, BATCHES - 1)).pvalue > 0.001


def test_streams_repeat_differ_by_name_and_follow_the_seed(monkeypatch):
    monkeypatch.delenv(SEED_VARIABLE, raising=False)
    first = generator("one").random()
    assert first == generator("one").random() != generator("two").random()
    monkeypatch.setenv(SEED_VARIABLE, "7")
    assert generator("one").random() != first


def test_the_picture_follows_running_means_of_draws_in_any_order():
    report = confirm(MEAN, {a: 2}, estimate=np.sort(DRAWS), foil=1)
    counts, found, theory = report.rows[0].running()
    assert (counts[-1], found[-1]) == (len(DRAWS), pytest.approx(DRAWS.mean()))
    assert (theory == 2).all() and (abs(found - 2) < 4 * 2 / np.sqrt(counts)).all()
    assert len(set(found)) == len(found)
    summary, drawing = report.blocks()
    assert float(summary.plain.split()[2][:-1]) == pytest.approx(DRAWS.mean(), abs=1e-3)
    assert "foil" not in repr(report)
    assert "inside" in drawing.alt and len(drawing.svg) < 6000


def test_a_statistic_with_no_value_at_some_stages_is_still_drawn():
    rare = statistic(lambda x: np.nan if 500 < len(x) < 900 else x.mean(), DRAWS)
    assert "nan" not in confirm(BOUND, {a: 0}, estimate=rare, foil=9).blocks()[1].svg


@pytest.mark.parametrize("relation", ["=", ">=", "<="])
@pytest.mark.parametrize("start", [-1, 1])
def test_no_curve_runs_through_a_note(relation, start):
    counts = np.geomspace(1e3, 1e5, 60)
    stages = np.array([counts, start * 1e3 / counts, 0 * counts])
    root = ElementTree.fromstring(picture(stages.copy, relation, 0.003, ("one", "other")).svg)
    curves = " ".join(mark.get("d") for mark in root.findall("{*}g/{*}path[@stroke]"))
    x, y = np.array(re.findall(r"(-?[\d.]+) (-?[\d.]+)", curves), float).T
    notes = [(float(e.get("x")), float(e.get("y"))) for e in root.findall("{*}text[@font-style]")]
    assert notes
    for right, baseline in notes:
        assert not any((x > right - 190) & (baseline - 11 < y) & (y < baseline + 3))


def test_two_simulated_sides_are_each_given_as_a_number():
    ordered = assumed(Ge(E(X), E(Y)))
    report = confirm(ordered, {X: DRAWS, Y: DRAWS / 2}, foil=3)
    assert f"right side {DRAWS.mean() / 2:.4f}" in repr(report)


def test_only_an_exact_value_is_called_theory():
    same, other = assumed(Eq(E(X), E(Y))), np.random.default_rng(1).normal(2, 1, len(DRAWS))
    exact = confirm(same, {X: DRAWS, E(Y): 2}, foil=1)
    drawn = confirm(same, {X: DRAWS, Y: other}, foil=1)
    assert "theory 2.00" in repr(exact) and f"right side {other.mean():.3f}" in repr(drawn)
    for report in (drawn, pb.together(exact, drawn, exact)):
        assert "theory" not in repr(report)


@pytest.mark.parametrize(
    ("world", "foil", "why"),
    [
        ({a: 3}, 1, "standard errors apart"),
        ({a: 2}, 2, "foil"),
        ({X: DRAWS, a: 3}, 1, "hypothesis"),
    ],
)
def test_a_disagreement_comes_with_the_result(world, foil, why):
    with pytest.raises(SimulationError, match=f"(?s)estimate {DRAWS.mean():.4f}.*{why}") as caught:
        confirm(MEAN, world, estimate=DRAWS, foil=foil)
    assert caught.value.blocks[1].svg
