"""`proofbook sheet`: all that is handed out, and the scheme."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ...sheets.judging import model_answer
from ...sheets.questions import Question
from ...sheets.scoring import scored
from ..checking import shorten_paths
from ..errors import BuildError
from .judges import tracked
from .loading import Paper
from .page import write_assets, write_page
from .printing import questions_pdf, scheme_pdf
from .students import class_list, file_stem

CLASS_LIST = "class-list.csv"
SPECIMEN = "Specimen: your own copy may have other numbers"


def require_full_marks(paper: Paper, variants: Iterable[tuple[Question, int]]) -> None:
    """Mark the scheme's own answers, typed as a student would type them."""
    for question, variant in variants:
        task = paper.task(question, variant)
        with paper.explained(paper.place(question, variant)):
            text = model_answer(task, paper.syllabus)
            score, judged = scored(task, question.marks, text, paper.syllabus)
            if score.earned < question.marks:
                raise BuildError(
                    f"{paper.file}: the scheme's own answer does not earn full marks.\n{text}\n\n"
                    f"{judged!r}\nTake smaller steps, or give a student's wording in typed=."
                )


def set_sheet(file: Path, listed: Path | None, folder: Path) -> str:
    """Write the sheet's folder, and say what is in it. A failure leaves the old one whole."""
    paper = Paper(file, folder)
    students, questions = class_list(paper, listed) if listed else [], paper.sheet.questions
    variants = [
        (each, at) for each in questions for at in range(len(each.variants) if listed else 1)
    ]
    require_full_marks(paper, tracked(variants, "Checking"))
    paper.output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=paper.output.parent) as scratch:
        new = Path(scratch)
        common = questions_pdf(paper, SPECIMEN * bool(listed), [0] * len(questions))
        (new / "questions.pdf").write_bytes(common)
        (new / "scheme.pdf").write_bytes(scheme_pdf(paper, students))
        write_page(paper, new / "site", personal=bool(listed))
        write_assets(new / "site" / "_static")
        if listed:
            shutil.copyfile(listed, new / CLASS_LIST)
            (new / "students").mkdir()
            for each in tracked(students, "Printing"):
                whose = f"{each.name} ({each.id})" if each.name else each.id
                copy = questions_pdf(paper, whose, each.variants)
                (new / "students" / f"{file_stem(each.id)}.pdf").write_bytes(copy)
        for name in ("site", "students"):
            shutil.rmtree(paper.output / name, ignore_errors=True)
        (paper.output / CLASS_LIST).unlink(missing_ok=True)
        for made in new.iterdir():
            made.replace(paper.output / made.name)
    copies = "each student's own copy from students/" if students else "questions.pdf"
    where = shorten_paths(str(paper.output), folder)
    return f"Wrote {where}. Hand out site/ and {copies}. Keep the rest to yourself."
