"""`proofbook syllabus`, and the catalogue behind it, against what a real build found."""

import re
import shutil
import subprocess

import nbformat
import pypandoc
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.books import ROOT
from proofbook.publish.catalogue import Catalogue
from proofbook.publish.catalogue.outlines import Outline
from proofbook.publish.teaching.page_numbers import sources_key
from proofbook.publish.teaching.prerequisites import Prerequisites
from proofbook.publish.teaching.schedules import find_schedule
from tests.books import with_chapters


def sections(text):
    """The ids in the reading list, and those named as prerequisites."""
    listed, _, rest = text.partition("Prerequisites")
    return [re.findall(r"r/([a-z-]+)/", part) for part in (listed, rest)]


def test_the_sources_give_the_numbers_titles_and_uses_that_the_build_does(ledger):
    catalogue = Catalogue(ROOT)
    chapters = [{**e, "id": f"chapter-{e['id']}", "kind": "Chapter"} for e in ledger["chapters"]]
    built = *chapters, *ledger["results"], *ledger["exercises"]
    assert {e.id: (e.kind, e.number, e.title) for e in catalogue.entries.values()} == {
        e["id"]: (e["kind"], e["number"], e["title"]) for e in built
    }
    rests_on = Prerequisites(catalogue)
    for result in ledger["results"]:
        needs = {each.id for each in rests_on.needs(catalogue.find(result["id"]))}
        assert needs >= set(result["uses"]), result["id"]


@pytest.mark.parametrize(
    ("id", "names"),
    [
        ("optimal-model", ["optimal-model", "2.2", "Theorem 2.2", "Optimal_Model"]),
        ("chapter-optimal-model", ["chapter-optimal-model", "2", "chapter 2", "chapter-2"]),
        ("chapter-roc", ["roc", "7"]),
        ("constant-bias", ["constant-bias", "exercise-2.2", "Exercise 2.2"]),
    ],
)
def test_the_ways_to_name_a_reading(id, names):
    assert {Catalogue(ROOT).find(name).id for name in names} == {id}


def test_prerequisites_reach_through_proofs_and_back_through_the_text(clone):
    listed, missing = sections(clone.says("syllabus", "excess-cost", "6.2"))
    assert listed == ["excess-cost"]
    assert {"optimal-threshold", "binary-mean", "chapter-bayes-classifier"} <= {*missing}
    assert "reject-option" not in missing

    _, missing = sections(clone.says("syllabus", "5", "excess-cost"))
    assert "optimal-threshold" in missing
    assert not {"binary-mean", "chapter-bayes-classifier"} & {*missing}

    assert "adjustment" in sections(clone.says("syllabus", "adjustment-failures"))[1]


def test_the_whole_book_leaves_nothing_out_and_a_wrong_order_is_named(clone):
    assert (
        clone.says("syllabus", *map(str, [*range(1, 9), 13, *range(9, 13), *range(14, 18)])).count(
            "## "
        )
        == 1
    )
    said = clone.says("syllabus", "optimal-model", "orthogonality")
    assert re.search(r"Theorem 2.2 uses \w+ 2.1, which comes later", said)


def test_every_unknown_id_gets_its_nearest_matches(clone):
    complaint = clone.refuses("syllabus", "optimal-modle", "2", "lunch")
    assert "  optimal-model  " in complaint and "  no-free-lunch  " in complaint
    assert "(Lemma 2.1: " in clone.refuses("cite", "Theorem 2.1").splitlines()[1]
    assert "at most" in clone.refuses("cite", "a" * 10_000)


def test_numbers_follow_the_sources_with_no_build(clone):
    clone.edit("_toc.yml", "      - file: chapters/expectation\n", "")
    assert "Theorem 1.2: Optimal model theorem" in clone.says("syllabus", "optimal-model")


@pytest.mark.parametrize(("format", "reader"), [("markdown", "gfm"), ("latex", "latex")])
def test_a_title_stays_text(clone, format, reader):
    title = r"50% & *more* <b>x_1</b> [a](b) $y$ #2 ~ ^ {c} \input{d} | &amp;"
    clone.edit("proofs/optimal_model.py", '"Optimal model theorem"', repr(title))
    address = {"PROOFBOOK_ADDRESS": "https://example.org/~a_b"}
    text = clone.says("syllabus", "optimal-model", "--format", format, **address)
    text = text.replace(r"\textbar{}", "|")  # standard LaTeX that pandoc does not read
    printed = pypandoc.convert_text(text, "plain", reader, extra_args=["--wrap=none"])
    assert f"{title} (https://example.org/~a_b/r/optimal-model/)" in printed


def test_code_and_comments_hold_no_results(tmp_path):
    text = "```{code-cell}\n# Not a title\n```\n\n# Title\n\n````md\n:::{result} a\n:::\n````\n"
    text += "<!--\n:::{result} b\n:::\n-->\n% :::{result} c\n\n:::{result} d\n:::\n"
    (tmp_path / "one.md").write_text(text)
    outline = Outline(tmp_path / "one.md", tmp_path, "one")
    assert (outline.title, list(outline.passages)) == ("Title", ["d"])


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("proofs/roc.py", "import *", "import (", "roc.py:"),
        ("proofs/roc.py", '"accuracy-identity"', '"accuracy" + "-identity"', "as plain strings"),
        ("_toc.yml", "parts:", "parts: [", "not valid YAML"),
        ("_toc.yml", "- file: chapters/roc", "- chapters/roc", "_toc.yml: entry not a mapping"),
    ],
)
def test_a_broken_source_is_named(clone, name, old, new, complaint):
    clone.edit(name, old, new)
    assert complaint in clone.refuses("syllabus", "1")


def test_each_page_number_leads_to_its_reading(built_book, project):
    pdf = PdfReader(built_book / "book.pdf")
    said = project.says("syllabus", "optimal-model", "adjustment", "umbrella", "7")
    found = re.findall(r"- \w+ [\d.]+: (.*) \(PDF p\. (\d+)", said)
    assert len(found) >= 4
    for title, folio in found:
        printed = pdf.pages[pdf.page_labels.index(folio)].extract_text()
        assert "".join(title.split()) in "".join(printed.split())


def test_a_schedule_is_copied_from_the_site_as_the_command_prints_it(visit, built_book, project):
    address = (built_book / "html/chapters/instructors.html").as_uri()
    page = visit(address, permissions=["clipboard-read", "clipboard-write"])
    for format in ("markdown", "latex"):
        fold = page.locator("#five-weeks .to-paste", has_text=f"As {format}")
        fold.locator("summary").click()
        fold.get_by_role("button", name="Copy").click()
        expect(fold.get_by_role("status")).to_have_text("Copied.")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.count("PDF p. ") == len(re.findall(r"\br/", copied)) > 30
        assert copied in project.says("syllabus", "--schedule", "Five weeks", "--format", format)


def test_a_schedule_may_be_a_file(clone):
    clone.write("term.txt", "Costs | 6.1 | umbrella\n\nRevision | |\n")
    said = clone.says("syllabus", "--schedule", "term.txt")
    assert re.findall("## (.*)", said) == [
        *("Week 1. Costs", "Week 2. Revision", "Prerequisites not in this list")
    ]
    assert "\n  whole-book" in clone.refuses("syllabus", "--schedule", "trem.txt")


def test_a_schedule_is_found_inside_a_dropdown(tmp_path):
    text = "# One\n\n## The short course\n\n:::{dropdown}\n```{schedule} Day\nAll | 1 |\n```\n:::\n"
    book = with_chapters(tmp_path, {"one.md": text})
    assert find_schedule(book.root, "short") == ("Day", ["All | 1 |"])


def test_a_schedule_may_be_written_as_the_book_prints_one(clone):
    clone.write("printed.txt", "Best | Chapter 1, Lemma 2.1, 2.2 | 2.1, Exercise 2.2\n")
    by_id = "chapter-expectation orthogonality optimal-model | residual-by-hand constant-bias"
    clone.write("ids.txt", f"Best | {by_id}\n")
    said = clone.says("syllabus", "--schedule", "printed.txt")
    assert said == clone.says("syllabus", "--schedule", "ids.txt")


def test_a_bad_line_of_a_schedule_is_quoted(clone):
    clone.write("term.txt", "Costs | 6.1 |\nReading week\n")
    assert "'Reading week' needs two bars" in clone.refuses("syllabus", "--schedule", "term.txt")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_latex_sets_a_schedule_within_the_margins(clone):
    address = {"PROOFBOOK_ADDRESS": "https://statistics.example.org/predict-decide/editions/2.0.0"}
    text = clone.says("syllabus", "--schedule", "whole-book", "--format", "latex", **address)
    preamble = r"\documentclass[12pt]{article}\usepackage{url}\begin{document}"
    clone.write("term.tex", f"{preamble}\n{text}\\end{{document}}")
    log = subprocess.check_output(["pdflatex", "-halt-on-error", "term"], cwd=clone.root)
    assert b"Output written" in log and b"Overfull" not in log


def test_a_notebook_is_outlined_with_what_it_includes(tmp_path):
    (tmp_path / "more.md").write_text(":::{exercise} b\n:::\n\n```{include} more.md\n```\n")
    sources = [
        "## The *mean*",
        ":::{exercise} A title\n:label: a_1\n:::",
        "```{include} more.md\n```",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_markdown_cell, sources)))
    nbformat.write(notebook, tmp_path / "one.ipynb")
    outline = Outline(tmp_path / "one.ipynb", tmp_path, "one")
    assert outline.title == "The mean"
    assert {id: each.title for id, each in outline.passages.items()} == {"a-1": "A title", "b": ""}


def test_an_edit_to_notes_in_any_folder_outdates_the_page_numbers(tmp_path):
    book = with_chapters(tmp_path, {"lectures/one.md": "# One"})
    before = sources_key(book.root)
    book.edit("lectures/one.md", "One", "Two")
    assert sources_key(book.root) != before
