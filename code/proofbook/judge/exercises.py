"""An exercise as plain data, and the one way in to each kind of judging."""

import re
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from typing import Any, Literal

from ..results.numbered import Part
from ..results.special import Family
from ..syntax.errors import ProofbookError
from ..syntax.parsing import Letters
from .families import judge_family
from .formulas import judge_formula
from .numbers import judge_number
from .proofs import Examiner, examiner
from .references import Reference, Shelf
from .verdicts import Judgement, saying


@dataclass(frozen=True)
class Exercise:
    """What an exercise's box says in its `data-` attributes."""

    check: Literal["number", "formula", "proof", "choice", "line"]
    answer: str = ""  # a number, or an option's
    rounded: bool = False
    unit: str = ""
    module: str = ""  # with `name`, the checked part that answers a formula or a proof
    name: str = ""
    id: str = ""
    references: tuple[Reference, ...] = ()  # the book's, in order; those before `id` may be cited
    form: str = ""  # of a number, from `numbers.form_of`

    @property
    def part(self) -> Any:
        """The checked part."""
        return getattr(import_module(self.module), self.name)


@lru_cache(maxsize=16)
def examiner_of(exercise: Exercise) -> Examiner:
    """What marks a proof exercise. It remembers each line, so that a new one costs only itself."""
    module = import_module(exercise.module)
    return examiner(exercise.part, Shelf(module, exercise.part, exercise.id, exercise.references))


def _picked(answer: str, text: str) -> Judgement:
    picked = re.fullmatch(r"(?i)\s*(?:line|option)?\s*\(?(\d{1,3})[.)]?\s*", text)
    if not picked:
        return saying(None, "Give the number of one option.")
    return Judgement(int(picked[1]) == int(answer))


def judge_right_side(part: Part, text: str, letters: Letters | None = None) -> Judgement:
    """The verdict on a formula for the right side of an equation."""
    try:
        if isinstance(part, Family):
            return judge_family(part, text)
        return judge_formula(part, text, letters)
    except ProofbookError as fault:
        return saying(None, str(fault))


def judge(exercise: Exercise, text: str) -> Judgement:
    """The verdict on a typed answer."""
    if exercise.check in ("choice", "line"):
        return _picked(exercise.answer, text)
    if exercise.check == "number":
        return judge_number(text, exercise.answer, exercise.rounded, exercise.unit, exercise.form)
    if exercise.check == "proof":
        return examiner_of(exercise).judge(text)
    return judge_right_side(exercise.part, text)
