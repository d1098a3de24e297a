"""Each proof exercise of the book takes its own solution and other honest routes, and no leap."""

import json
from pathlib import Path

import pytest

from proofbook.judge import judge
from proofbook.judge.exercises import examiner_of
from proofbook.results.printed import printed
from tests.books import sampled
from tests.judge.book import EXERCISES, printed_solution

_, *BLOCKS = Path(__file__).with_name("routes.txt").read_text("utf-8").split("\n## ")
EVERYTHING = "by linearity, tower property, taking out what is known, independence and cases"


@pytest.mark.parametrize("id", sampled(EXERCISES, *list(EXERCISES)[::5]))
def test_the_printed_solution_passes_and_the_goal_restated_does_not(id):
    exercise = EXERCISES[id]
    judged = judge(exercise, printed_solution(exercise))
    assert judged.right and not any(mark.wrong_reason for mark in judged.marks), judged
    [itself] = examiner_of(exercise).shelf.itself
    for reason in ("", "(as we know)", EVERYTHING, f"by {itself.label}"):
        assert judge(exercise, f"{printed(exercise.part).claim}  {reason}").right is False


def route(number, block):
    heading, text = block.split("\n", 1)
    labels, _, failure = heading.partition("; ")
    id, wanted = labels.split(" ", 1)
    quick = (
        id in ("variance-of-a-sum", "rebuild-adjustment", "cornfield-difference")
        or number % 16 == 0
    )
    marks = [] if quick and not failure else [pytest.mark.soak]
    marks += [pytest.mark.xfail(reason=failure, strict=True)] if failure else []
    return pytest.param(id, wanted, text, id=f"{id}-{number}", marks=marks)


@pytest.mark.parametrize(("id", "wanted", "text"), [route(*each) for each in enumerate(BLOCKS)])
def test_a_route_gets_its_verdict(id, wanted, text):
    judged = judge(EXERCISES[id], text)
    faults = [f"{m.line} {m.status}" for m in judged.marks if m.status not in ("follows", "remark")]
    found = [*faults, "right" if judged.right else "unfinished"][0]
    assert not judged.right if wanted == "wrong" else found == wanted, judged
    assert not (judged.right and any(mark.wrong_reason for mark in judged.marks)), judged
    json.dumps(judged.as_data())
