"""The students' site. It is written from what each question states, and never sees a solution."""

import json
import pickle
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

from docutils import frontend, nodes
from docutils.utils import new_document
from docutils.writers.html5_polyglot import HTMLTranslator, Writer
from jinja2 import Environment, FileSystemLoader

from ...judge import numbers
from ...results.special import Family
from ...sheets.judging import examiner_for, keyed, letters_of
from ...sheets.questions import Question
from ...sheets.scoring import RULE
from ...sheets.tasks import Formula, Number, Proof
from ..keys import digest
from ..live import plans, runtime
from ..site import formulas
from ..site.assets import STATIC, copy_assets
from ..tree import kinds
from ..tree.elements import inline, paragraph
from .documents import parsed, question_box
from .loading import Paper
from .students import MAX_ID, WEB

FORMAT, VERSION = "proofbook-answers", 1
templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
_STYLES = ("base", "prose", "boxes", "code", "math", "proofs")


class _Translator(HTMLTranslator):
    def dispatch_visit(self, node: Any) -> None:
        if isinstance(node, nodes.math | nodes.math_block):
            formulas.write(self, node)  # type: ignore[arg-type]
        elif isinstance(node, kinds.Built):
            kinds.open_tag(self, node)  # type: ignore[arg-type]
        else:
            super().dispatch_visit(node)

    def dispatch_departure(self, node: Any) -> None:
        if isinstance(node, kinds.Built):
            kinds.close_tag(self, node)  # type: ignore[arg-type]
        else:
            super().dispatch_departure(node)


@cache
def _settings() -> Any:
    return frontend.get_default_settings(Writer)


def _html(*body: nodes.Node) -> str:
    (document := new_document("", _settings())).extend(body)
    translator = _Translator(document)
    for node in body:
        node.walkabout(translator)
    return "".join(translator.body)


@cache
def fingerprint(paper: Paper, question: Question, variant: int) -> str:
    """A digest of what a variant asks, by which the marker sees if a student was shown another."""
    return digest(*question_box(paper, question, variant).astext().split())[:12]


def _reader(paper: Paper, task: Formula | Proof) -> tuple[object, object]:
    """The letters to read an answer with, and what was stated: the quantities, or the goal."""
    if isinstance(task, Proof):
        examiner = examiner_for(task, paper.syllabus)
        return examiner.letters, examiner.goal
    letters, allowed = letters_of(task)
    return letters, None if isinstance(task.part, Family) else allowed


def _variant(paper: Paper, question: Question, variant: int) -> dict[str, Any]:
    """All that the page learns of one variant."""
    task, made = paper.task(question, variant), question_box(paper, question, variant)
    head: Any = made[0]
    head += inline("span.worth", made["marks"])
    told: dict[str, Any] = {
        "kind": task.kind,
        "asked": fingerprint(paper, question, variant),
        "html": _html(made),
    }
    if isinstance(task, Formula | Proof):
        told["letters"] = b64encode(pickle.dumps(_reader(paper, task))).decode()
    if isinstance(task, Formula):
        letters, allowed = letters_of(task)
        told["symbols"] = [keyed(each, letters) for each in allowed]
    return told | ({"unit": task.unit, "form": task.form} if isinstance(task, Number) else {})


def write_page(paper: Paper, site: Path, personal: bool) -> None:
    """The page, and a file for each variant that a student may be given."""
    sheet = paper.sheet
    counts = {each.id: len(each.variants) if personal else 1 for each in sheet.questions}
    (site / "questions").mkdir(parents=True)
    common = []
    for question in sheet.questions:
        for variant in range(counts[question.id]):
            told = _variant(paper, question, variant)
            file = site / "questions" / f"{question.number}-{variant}.json"
            file.write_text(json.dumps(told), "utf-8")
            common += [told["html"]] * (not personal)
    plan = {"sheet": paper.name, "counts": counts, "personal": personal}
    page = templates.get_template("page.html").render(
        sheet=sheet,
        opening=_html(*parsed(paper, sheet.preamble), paragraph(RULE, style="fine-print")),
        common="".join(common),
        plan=plan
        | {
            "format": FORMAT,
            "version": VERSION,
            "runtime": runtime.address(),
            "keys": runtime.library_key(),
        },
        imports={name: f"./_static/{path}" for name, path in runtime.imports().items()},
        styles=_STYLES,
        longest=MAX_ID,
    )
    (site / "index.html").write_text(page, "utf-8")


def write_assets(static: Path) -> None:
    """The book's styles and scripts, and its Python without any of its proofs."""
    copy_assets(static, [(STATIC, ""), (plans.WEB, "live"), (numbers.WEB, "live"), (WEB, "sheet")])
    runtime.publish(static)
    runtime.write_library(static / "runtime" / "book.zip")
