"""What a cell or an edited proof shows, and what it says when it fails."""

import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from proofbook.browser.output import CUT, MAX_CHARACTERS


@pytest.mark.parametrize(
    ("text", "shown"), [("7", "7"), ("7; # no", ""), ("7 # yes;", "7"), ("", "")]
)
def test_the_last_value_is_shown_unless_a_semicolon_follows(worker, text, shown):
    assert worker.cell(text)["text"] == shown


@pytest.mark.parametrize(
    ("text", "said", "line"),
    [
        ("x = 1\nassert x == 2", "Line 2: AssertionError", 2),
        ("\n\nx = (", "Line 3: SyntaxError", 3),
        ("raise SystemExit", "Line 1: SystemExit", 1),
        ("def f(): f()\nf()", "RecursionError", 1),
        ("import absent_package", "but not absent_package", 1),
        ("import proofs.absent", "No module named 'proofs.absent'", 1),
        ("from proofs.sample import absent", "cannot import name 'absent'", 1),
        ("from proofs.sample import X\nX ^ 2", "Line 2: `^` is not a power", 2),
        ("from proofs.sample import X, Y, E\nE(Y | X)", "write E(Y, given=X)", 2),
        ("from proofbook import E\nE[1]", "round brackets", 2),
        ("from proofs.sample import X\nX(1 - X)", "needs its *", 2),
        ("2X", "needs its *", 1),
        ("from proofbook import *\nlinearty", "Did you mean linearity?", 2),
    ],
)
def test_an_error_gives_its_line_and_cause(worker, text, said, line):
    reply = worker.cell(text)
    assert (reply["ok"], reply["line"]) == (False, line) and said in reply["text"]


@pytest.mark.parametrize(
    "text",
    [
        "for k in range(10**5): print(k)",
        "'x' * 10**6",
        "import sympy\nfor k in range(10**4): display(sympy.Integer(k))",
    ],
)
def test_huge_output_is_cut_and_a_later_error_still_shows(worker, text):
    reply = worker.cell(text)
    assert reply["text"].count(CUT) == 1 and len(reply["text"]) < MAX_CHARACTERS + 100
    assert "ZeroDivisionError" in worker.cell(text + "\n1 / 0")["text"]


def test_long_tables_are_cut(worker):
    reply = worker.cell("from proofbook import show\nshow(['k'], *[[k] for k in range(250)])")
    assert len(reply["blocks"][0]["rows"]) == 100 and "150 more rows" in reply["text"]


def source(worker, name, first, old="", new=""):
    text = Path(__file__).with_name("proofs").joinpath("sample.py").read_text("utf-8")
    before, _, rest = text.partition(first)
    typed = (first + rest).partition("\n\n")[0].replace(old, new)
    line = before.count("\n") + 1
    worker = type(worker)()
    worker.ask("advance", module="proofs.sample", line=line)
    return worker.ask("source", module="proofs.sample", name=name, text=typed)


def test_a_false_step_shows_its_line_and_a_counterexample(worker):
    reply = source(worker, "tripling", "tripling =", "2 * E(X) + E(X)", "2 * E(X) - E(X)")
    assert (reply["ok"], reply["line"]) == (False, 5)
    assert "is false" in reply["text"] and any("rows" in block for block in reply["blocks"])


def test_a_true_step_with_the_wrong_reason_is_not_called_false(worker):
    reply = source(worker, "tripling", "tripling =", "by=doubling", "by=tower")
    assert not reply["ok"] and "does not check" in reply["text"] and "false" not in reply["text"]


def test_a_proof_sees_the_names_before_it_and_not_those_after(worker):
    assert source(worker, "mirrored", "mirrored =", "linearity", "doubling")["ok"]
    assert "NameError" in source(worker, "mirrored", "mirrored =", "linearity", "shifted")["text"]


def test_a_function_that_makes_a_proof_is_called(worker):
    assert "Every step checks" in source(worker, "fivefold", "def scaled")["text"]
    assert not source(worker, "fivefold", "def scaled", "k * E(Y)", "E(Y)")["ok"]


def test_a_proof_has_the_edits_above_it_and_those_of_the_modules_that_it_imports(
    worker, tmp_path, monkeypatch
):
    (package := tmp_path / "lemmas").mkdir()
    for name, text in {
        "__init__": "",
        "first": "a = 1\nb = 10 * a",
        "second": "from .first import b",
        "third": "from . import second\nc = 100\nd = 0",
    }.items():
        (package / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])
    with patch.dict(sys.modules):
        worker.ask("lemmas", module="lemmas.third")
        worker.ask("edit", module="lemmas.first", line=1, text="a = 2")
        worker.ask("advance", module="lemmas.third", line=2)
        worker.ask("edit", module="lemmas.third", line=2, text="c = 300")
        worker.ask("advance", module="lemmas.third", line=3)
        reply = worker.ask("source", module="lemmas.third", name="d", text="c + second.b")
    assert reply["text"] == "320"


def test_nothing_is_drawn_for_a_cell_whose_output_is_not_seen(worker):
    text = "class Slow:\n    def __repr__(self): print('drawn'); return ''\nSlow()"
    assert [worker.cell(text, unseen=each)["text"] for each in (True, False)] == ["", "drawn"]


def test_a_scratch_cell_takes_no_name_from_the_chapter(worker):
    worker.cell("line = lambda: 7\nsp = 2\ndef twice(): return sp * line()")
    worker.ask("scratch")
    assert worker.cell("twice() + int(np.sqrt(4))")["text"] == "16"
    assert "image" in worker.cell("charts.line([1, 2], [3, 4])")["blocks"][0]


def test_a_check_that_disagrees_fails_its_cell(worker):
    reply = worker.cell(
        "from proofs.sample import E, X\nimport proofbook as p\np.matches(E(X), 1, {E(X): 2})"
    )
    assert (reply["ok"], reply["disagrees"]) == (False, True)
