"""A question and its solution as the book's own nodes, for both the page and the printer."""

from functools import cache
from typing import Any

from docutils import nodes
from docutils.core import publish_doctree
from myst_parser.parsers.docutils_ import Parser

from ...display import as_json
from ...results.special import Example, Family
from ...sheets.judging import letters_of, own_parts
from ...sheets.questions import Question
from ...sheets.tasks import Choice, Formula, Number, Proof, Task, Worked
from ...sheets.texts import markdown
from ...syntax.errors import NotationError
from ...syntax.nodes import walk
from ...syntax.printing import series
from ...syntax.terms import Application
from ..errors import BuildError
from ..legends import letters_in
from ..markup.base import identity
from ..markup.chains import chain
from ..markup.statements import Scope, definitions_of, preamble, statement
from ..markup.wording import hypotheses_of, separately
from ..readback import definitions_in
from ..tree.elements import Link, block, box, formula, paragraph, rich, shown
from ..tree.kinds import Box, Displayed, Setting, Steps
from ..tree.lowering import lowered_table
from .loading import Paper

_MYST = {
    "myst_enable_extensions": ["deflist", "dollarmath"],
    "warning_stream": False,
    "report_level": 2,
    "_disable_config": True,
}


def parsed(paper: Paper, text: str) -> list[Any]:
    """The nodes of some Markdown."""
    if not text:
        return []
    tree = publish_doctree(paper.cited(text), paper.name, parser=Parser(), settings_overrides=_MYST)
    for fault in tree.findall(nodes.system_message):
        raise BuildError(f"{paper.file}: {fault[0].astext()}")
    for node in list(tree.findall(nodes.table)):
        node.parent.replace(node, block("div.table-scroll", lowered_table(node)))
    return list(tree.children)


@cache
def opening(paper: Paper, text: str) -> str:
    """The first paragraph of some Markdown, as plain words with $inline math$."""
    leaves = (leaf for node in parsed(paper, text)[:1] for leaf in node.findall(nodes.Text))
    return "".join(f"${e}$" if isinstance(e.parent, nodes.math) else e.astext() for e in leaves)


def _setting(*sentences: str) -> list[Any]:
    text = " ".join(filter(None, sentences))
    return [Setting.of(*rich(text))] if text else []


def _sought(task: Formula, scope: Scope) -> list[Any]:
    """What is given, and the left side."""
    part, (_, allowed) = task.part, letters_of(task)
    given = scope.introduce(part, hypotheses := hypotheses_of(part), definitions_of(part))
    scope.parts = [part]
    scope.hypotheses = hypotheses
    table = scope.table(part.table, []) if isinstance(part, Example) else []
    scope.stated()
    left, _, right = part.claim if isinstance(part, Family) else part.claim.parts
    if str(right) in map(str, allowed):
        raise BuildError("“In terms of” would give this answer away; ask for a proof.")
    means = f" in terms of {series(map(markdown, allowed))}." * bool(allowed)
    find = paragraph("Find", Displayed.of(formula(markdown(left, in_math=True))), means)
    return [*_setting(letters_in(part), given), *table, find]


def _options(paper: Paper, task: Choice) -> list[Any]:
    about = [option.claim for option in task.options if not option.worded]
    defined = definitions_in(*task.hypotheses, *about)
    given = Scope().suppose("Suppose that", separately(task.hypotheses), defined)
    # What can be worked out from the table's own columns is the student's to work out.
    calls = [each for each in walk(*about) if isinstance(each, Application)]
    table = shown(map(as_json, task.table.layout(calls))) if task.table else []
    items = (nodes.list_item("", *parsed(paper, option.text)) for option in task.options)
    listed = nodes.enumerated_list("", *items, classes=["choices"], enumtype="arabic")
    return [*_setting(letters_in(*task.hypotheses, *about), given), *table, listed]


def _form(task: Number) -> str:
    unit = f", in {task.unit}" * bool(task.unit)
    if task.places is None:
        return f"Give the exact value{unit}, as a fraction or a decimal."
    if task.places == 0:
        return f"Give the nearest whole number{unit}."
    return f"Give {task.places} decimal place{'s' * (task.places > 1)}{unit}."


def _asked(paper: Paper, task: Task, scope: Scope) -> list[Any]:
    text = parsed(paper, task.text)
    if isinstance(task, Number):
        return [*text, paragraph(nodes.emphasis("", _form(task)))]
    if isinstance(task, Formula):
        return [*text, *_sought(task, scope)]
    if isinstance(task, Proof):
        scope.parts = [task.part]
        return [*text, statement(scope)]
    assert isinstance(task, Choice)
    return [*text, *_options(paper, task)]


def answer_of(task: Task) -> str:
    """The answer in a few words, with $inline math$."""
    if isinstance(task, Number):
        return f"${task.answer}$ {task.unit}".strip()
    if isinstance(task, Choice):
        return f"number {task.answer}"
    assert isinstance(task, Worked)
    claim = task.part.claim
    return f"{'a proof that ends at ' * isinstance(task, Proof)}{markdown(claim.right)}"


def _working(paper: Paper, task: Worked, scope: Scope) -> list[Any]:
    parts = own_parts(task.part)
    tags = {identity(part): f"({at})" for at, part in enumerate(parts[:-1], 1)}
    labels, made = paper.lemma_labels() | tags, []
    for part in parts:
        made.append(Steps.of(*preamble(scope, part), chain(part, tags.get(identity(part), ""), "")))
        for link in (each for each in made[-1].findall(Link) if each["kind"] == "lemma"):
            label = labels.get(link["target"], "" if link.children else "a lemma of the book")
            link += nodes.Text(", " * bool(link.children and label) + label)
    return made


def _evaluated(task: Number) -> list[Any]:
    """The last line of the working, at the question's own values."""
    if not task.given:
        return []
    try:
        values = series(
            f"${markdown(k, True)} = {markdown(v, True)}$" for k, v in task.given.items()
        )
    except NotationError:  # a list or a function
        values = "the question's values"
    right, sign = markdown(task.part.claim.right, True), "=" if task.places is None else r"\approx"
    return [paragraph(f"With {values},", Displayed.of(formula(f"{right} {sign} {task.answer}.")))]


def _solution(paper: Paper, task: Task, scope: Scope) -> list[Any]:
    answer = "" if isinstance(task, Proof) else f" The answer is {answer_of(task)}."
    made = [paragraph(nodes.strong("", "Solution."), answer), *parsed(paper, task.solution)]
    if isinstance(task, Worked):
        if isinstance(task.part, Example) and "\n| " in task.text:  # the text has a table already
            scope.table(task.part.table, [task.part])
        made += _working(paper, task, scope)
        return [*made, *_evaluated(task)] if isinstance(task, Number) else made
    assert isinstance(task, Choice)
    for at, option in enumerate(task.options, 1):
        if option.evidence:
            said = f"Number {at} is {'true' if option.holds else 'false'}."
            made += [paragraph(nodes.emphasis("", said)), *shown(map(as_json, option.evidence))]
    return made


def question_box(paper: Paper, question: Question, variant: int, solved: bool = False) -> Box:
    """One variant as the students see it, or else with its solution."""
    task, scope = paper.task(question, variant), Scope(question.id)
    with paper.explained(paper.place(question, variant)):
        body = _asked(paper, task, scope)
        body += _solution(paper, task, scope) if solved else []
    made = box("exercise", f"Question {question.number}", [question.title], *body, id=question.id)
    made["marks"] = f"{question.marks} mark{'s' * (question.marks > 1)}"
    return made
