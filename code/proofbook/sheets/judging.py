"""A task as the judge takes it: the letters of an answer, the scheme's own, and the verdict."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from ..judge import Exercise, Judgement, Reference, families, judge
from ..judge.exercises import judge_right_side
from ..judge.proofs import Examiner, examiner
from ..judge.proofs.vocabulary import letters_for
from ..judge.quantities import quantities
from ..judge.references import Shelf
from ..kernel.theorems import Theorem
from ..results.numbered import Part, mentioned, resting_on
from ..results.special import Family
from ..syntax.errors import ProofbookError
from ..syntax.nodes import Node, rebuilt
from ..syntax.parsing import Letters, read_term
from ..syntax.printing import RELATIONS, latex
from ..syntax.terms import Named, Symbol, Term
from .tasks import Choice, Formula, Number, Proof, Task

HERE = "this sheet"


class Syllabus(NamedTuple):
    """The chapter's module, if any, and the book's results, with `HERE` after the last one met."""

    module: str
    references: tuple[Reference, ...]


def own_parts(part: Part) -> list[Any]:
    """The part, after the lemmas that the sheet itself proves for it."""
    own = (each for each in resting_on(part) if each.place.file == part.place.file)
    return sorted(own, key=lambda each: len(resting_on(each)))


class _Shelf(Shelf):
    @cached_property
    def solution(self) -> list[Theorem]:
        """The sheet's own lemmas are not in the book, so a student must prove them too."""
        return own_parts(self.goal)[::-1]


@lru_cache(maxsize=64)
def examiner_for(task: Proof, syllabus: Syllabus) -> Examiner:
    """It knows only the letters of the statement and the chapter, since the page is given them."""
    module = import_module(syllabus.module) if syllabus.module else ModuleType(HERE)
    made = examiner(task.part, _Shelf(module, task.part, HERE, syllabus.references))
    if not isinstance(task.part, Family):
        made.letters = letters_for(mentioned(task.part), [], module)
    return made


def letters_of(task: Formula) -> tuple[Letters, list[Term]]:
    """The letters that the judge reads a formula with, and the quantities that it may use."""
    part, right = task.part, task.part.claim.right
    if isinstance(part, Family):
        world = families.world_of(part, right)
        own = families.vocabulary(part, right).values()
        symbols = [ours for ours, its in world.items() if its in own and isinstance(ours, Term)]
        return Letters.of(*world, closed=True), symbols
    # The question's other symbols are read too, so that an answer in them can be called true.
    letters = Letters.of(right, closed=True, hidden=False)
    stated = Letters.of(part.claim.left, *part.hypotheses, hidden=False).meanings
    others = {name: each for name, each in stated.items() if isinstance(each, Symbol)}
    return replace(letters, meanings={**others, **letters.meanings}), quantities(right)


def keyed(term: Term, letters: Letters) -> str:
    """A term in plain keys, such as P(Y = 1 | X), if that is read back as it; or else in LaTeX."""
    text = re.sub(r"Eq\(([^(),]+), ([^(),]+)\)", r"\1 = \2", str(term))
    text = re.sub(r", given=", " | ", text).replace("**", "^").replace(" * ", " ")
    for each in (text.replace("_star", "*"), text):
        with suppress(ProofbookError):
            if read_term(each, letters) is term:
                return each
    return latex(term)


def _chain(start: str, steps: Sequence[tuple[str, str]]) -> str:
    return "\n".join([start, *(f"{RELATIONS[relation]} {line}" for relation, line in steps)])


def _typed_proof(part: Part, letters: Letters) -> str:
    if isinstance(part, Family):
        *steps, (last, _) = [(each.relation, str(each.right)) for each, _ in part.steps]
        return _chain("LHS", [*steps, (last, "RHS")])
    known = set(letters.meanings.values())

    def plain(node: Any) -> Any:
        if isinstance(node, Named):
            return node if node.original in known else plain(node.body)
        return rebuilt(node, plain) if isinstance(node, Node) else node

    return "\n".join(
        _chain(
            latex(plain(each.proof.start)),
            [(step.claim.relation, latex(plain(step.claim.right))) for step in each.proof.steps],
        )
        for each in own_parts(part)
    )


def _typed(part: Part, side: Any) -> str:
    return str(side) if isinstance(part, Family) else latex(side)


def _length(node: Node) -> int:
    return 1 + sum(map(_length, node.children))


def unfinished(task: Formula, text: str) -> str:
    """Why a formula that equals the answer may be no more than the question, or half worked."""
    part, (letters, allowed) = task.part, letters_of(task)
    answer, claim = read_term(text, letters), part.claim
    if not isinstance(part, Family) and quantities(answer, besides=allowed):
        return "it is true, but not in the terms that were asked for"
    with suppress(ProofbookError):  # the left side has other letters
        left = read_term(_typed(part, claim.left), letters)
        model = read_term(task.typed or _typed(part, claim.right), letters)
        only_algebra = isinstance(part, Family) or not quantities(left, besides=allowed)
        if only_algebra and _length(answer) > _length(model):
            return "it is true, but may not be simplified"
    return ""


def model_answer(task: Task, syllabus: Syllabus) -> str:
    """The scheme's answer, as a student would type it."""
    if isinstance(task, Number | Choice):
        return str(task.answer)
    if isinstance(task, Proof):
        return task.typed or _typed_proof(task.part, examiner_for(task, syllabus).letters)
    assert isinstance(task, Formula)
    return task.typed or _typed(task.part, task.part.claim.right)


def verdict(task: Task, text: str, syllabus: Syllabus) -> Judgement:
    """What the book's judge makes of a typed answer."""
    if isinstance(task, Choice):
        return judge(Exercise("choice", str(task.answer)), text)
    if isinstance(task, Number):
        rounded = task.places is not None
        return judge(Exercise("number", task.answer, rounded, task.unit, form=task.form), text)
    if isinstance(task, Proof):
        return examiner_for(task, syllabus).judge(text)
    assert isinstance(task, Formula)
    return judge_right_side(task.part, text, letters_of(task)[0])
