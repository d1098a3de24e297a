"""Judges each distinct answer once, on every core. No answer can hold up or stop the rest."""

import os
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console
from rich.progress import track

from ...judge.verdicts import saying
from ...sheets.scoring import Score, scored
from .loading import Paper

PATIENCE = 30  # seconds of processor time for one answer
_BATCH = 20  # answers; fewer are not worth a process
tracked = partial(track, console=Console(stderr=True))  # the marks go to standard output


class Answer(NamedTuple):
    """A typed text, for the question at some place in the sheet."""

    place: int
    variant: int
    text: str


class Marked(NamedTuple):
    """`verdict` is the judge's, as data."""

    score: Score
    verdict: dict[str, Any]


class _TooLong(BaseException):
    """Not an Exception, which sympy might catch."""


@contextmanager
def _limited() -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _TooLong

    if not hasattr(signal, "setitimer"):  # on Windows, only the judge's own counts bound its work
        yield
        return
    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _marked(paper: Paper, answer: Answer) -> Marked:
    question, syllabus = paper.sheet.questions[answer.place], paper.syllabus
    task = paper.task(question, answer.variant)
    if not answer.text.strip():
        return Marked(Score(0), saying(False, "Not answered.").as_data())
    try:
        with _limited():
            score, judged = scored(task, question.marks, answer.text, syllabus)
    except (Exception, _TooLong) as error:
        doubt = "took too long" if isinstance(error, _TooLong) else f"met {type(error).__name__}"
        score, judged = Score(0, question.marks, f"the marker {doubt}"), saying(None, "Not judged.")
    return Marked(score, judged.as_data())


_paper = cache(Paper)


def _in_worker(file: Path, folder: Path, answer: Answer) -> Marked:
    return _marked(_paper(file, folder), answer)


def mark_all(paper: Paper, answers: Iterable[Answer]) -> dict[Answer, Marked]:
    """They are sorted, so that the judge meets a variant's lines while it still remembers them."""
    distinct = sorted(set(answers))
    workers = min(os.cpu_count() or 1, 8, len(distinct) // (4 * _BATCH))
    with ProcessPoolExecutor(max(workers, 1), get_context("spawn")) as pool:
        if workers > 1:
            work = partial(_in_worker, paper.file, paper.folder)
            marked = pool.map(work, distinct, chunksize=_BATCH)
        else:
            marked = map(partial(_marked, paper), distinct)
        return dict(zip(distinct, list(tracked(marked, "Marking", len(distinct))), strict=True))
