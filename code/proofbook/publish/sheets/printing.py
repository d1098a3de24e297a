"""A sheet on paper: the questions, each student's copy of them, and the marking scheme."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import typst
from docutils import nodes

from ...sheets.questions import Question
from ...sheets.scoring import RULE
from ...sheets.texts import markdown
from ...syntax.nodes import Node
from ..errors import BuildError
from ..pdf.boxes import Printer
from ..pdf.calls import call, content
from ..pdf.compiling import TEMPLATES, explained
from ..pdf.fonts import font_folders
from ..pdf.links import Gathered
from ..pdf.sizes import lines_of
from ..tree.elements import block, paragraph, row, table
from ..tree.kinds import Box
from .documents import answer_of, parsed, question_box
from .loading import Paper
from .students import Student

_WHOLE = 16  # lines, up to which a question stays on one page


class _Printer(Printer):
    def visit_Box(self, node: Box) -> str:
        label, title, body = node.parts
        parts = self.words(*label), self.words(*title), node["marks"], self.words(*body)
        return call("question", *parts, splits=lines_of(node) > _WHOLE)

    def anchors(self) -> list[str]:
        return []


def _written(paper: Paper, *body: nodes.Node) -> str:
    tree = nodes.container("", *body)
    return _Printer(Gathered({}), paper.name, tree).inside(tree)


@cache
def _question(paper: Paper, question: Question, variant: int) -> str:
    return _written(paper, question_box(paper, question, variant))


@cache
def _opening(paper: Paper) -> str:
    return _written(paper, *parsed(paper, paper.sheet.preamble), paragraph(RULE))


@cache
def _compiler(*fonts: Path) -> typst.Compiler:
    return typst.Compiler(root=TEMPLATES, font_paths=list(fonts), ignore_system_fonts=True)


def _compiled(paper: Paper, whose: str, body: Iterable[str]) -> bytes:
    sheet = paper.sheet
    whole = call("sheet", sheet.title, whose, f"{sheet.marks} marks", content("".join(body)))
    source = f'#import "/sheet.typ": *\n{whole}'
    try:
        printed = _compiler(*font_folders(source)).compile(source.encode(), format="pdf")
    except typst.TypstError as error:
        raise BuildError(f"{paper.file}: {explained(error, {})}") from None
    assert isinstance(printed, bytes)
    return printed


def questions_pdf(paper: Paper, whose: str, variants: Sequence[int]) -> bytes:
    """One copy, with `whose` under the title."""
    asked = zip(paper.sheet.questions, variants, strict=True)
    return _compiled(paper, whose, [_opening(paper), *(_question(paper, *e) for e in asked)])


def _parameter(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(_parameter, value))
    return markdown(value) if isinstance(value, Fraction | Node) else str(value)


def _answers(paper: Paper, question: Question, students: Sequence[Student]) -> list[Any]:
    """Each variant that some student has, with its answer."""
    having: dict[int, list[str]] = {}
    for student in students:
        having.setdefault(student.variants[question.number - 1], []).append(student.id)
    if len(question.variants) == 1 or not having:
        return []
    rows = (
        row(
            *map(_parameter, question.variants[variant].values()),
            answer_of(paper.task(question, variant)),
            nodes.Text(", ".join(ids)),
        )
        for variant, ids in sorted(having.items())
    )
    grid = table([*question.variants[0], "answer", "students"], block("tbody", *rows))
    return [nodes.rubric("", f"Variants of question {question.number}"), grid]


def scheme_pdf(paper: Paper, students: Sequence[Student]) -> bytes:
    """The common variant solved, and then the answer to each student's."""
    solved = (question_box(paper, each, 0, solved=True) for each in paper.sheet.questions)
    tables = (node for each in paper.sheet.questions for node in _answers(paper, each, students))
    key = paragraph(f"{RULE} A step marked ✓ is checked in general, and ◇ for a special case.")
    return _compiled(
        paper, "Marking scheme: not for students", [_written(paper, key, *solved, *tables)]
    )
