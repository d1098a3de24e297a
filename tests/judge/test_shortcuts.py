"""A model proof with all its middle lines left out but one passes only if that line shows the way.

Which shortcuts are fair is model-labelled.
"""

from functools import cache

import pytest

from proofbook.judge.exercises import examiner_of
from proofbook.judge.proofs.conclusion import across
from proofbook.judge.proofs.working import Entry
from proofbook.publish.sheets.loading import Paper
from proofbook.sheets.judging import examiner_for
from tests.judge.book import EXERCISES, ROOT

# An exercise, or a sheet and its question; then the lines that are enough, and those that are not.
SHORTCUTS = [
    ("three-rivals", [2, 3], [1]),
    ("guessing-by-another-draw", [3], [1]),
    ("variance-at-most-a-quarter", [2], [1]),
    ("no-assumptions", [1, 2], []),
    ("only-the-feature", [3], [1]),
    ("averaging-predictors", [2], [1]),
    ("bayes-margin", [2], [1]),
    ("clear-cut-problems", [], [1]),
    ("least-squares two_laboratories", [3], [1, 2]),
    ("threshold worst_case", [1, 2], []),  # Each middle line is the weighted average.
    ("adjustment a_covariance", [2], [1]),
    ("averages square_of_the_mean", [2], [1, 3]),
    ("linear-predictor same_again", [3], [1]),
    ("no-free-lunch hedging", [2], []),
    ("samples cost_of_leaving_out", [2], [3]),
    ("what-to-adjust flat_score", [2], [1]),
]
QUICK = ("guessing-by-another-draw", "adjustment a_covariance", "averaging-predictors")


@cache
def examined(name):
    if name in EXERCISES:
        return examiner_of(EXERCISES[name]), EXERCISES[name].part
    sheet, id = name.split()
    paper = Paper(ROOT / f"sheets/{sheet}.py", ROOT)
    [task] = (paper.task(each, 0) for each in paper.sheet.questions if each.id == id)
    return examiner_for(task, paper.syllabus), task.part


@pytest.mark.parametrize(
    ("name", "kept", "fair"),
    [
        pytest.param(name, kept, kept in fair, marks=[pytest.mark.soak] * (name not in QUICK))
        for name, fair, unfair in SHORTCUTS
        for kept in fair + unfair
    ],
)
def test_a_shortcut_through_one_line(name, kept, fair):
    examiner, part = examined(name)
    steps = [step.claim for step in part.proof.steps]
    first, second = across(steps[:kept]), across(steps[kept:])
    judged = examiner.assess([Entry.of(first, 1), Entry.of(second, 2, continues=True)])
    assert judged.right is fair, judged
    assert fair or "too big" in [mark.status for mark in judged.marks], judged
