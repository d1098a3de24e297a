"""A cell gives what it would if the page were run from the top, and runs no more than it needs."""

from pathlib import Path

import pytest

from proofbook.browser.cells import lacking, script_of
from proofbook.browser.output import CUT, MAX_CHARACTERS

FIGURE = "from proofbook.figures.style import figure\nfig, ax = figure()\n"

PAGES = {
    "rebinding": ["x = 1", "y = x + 1", "x = 10", "out = x, y"],
    "late binding": ["f = lambda: k", "k = 1", "k = 2", "out = f()"],
    "rebinding under a function": ["k = 1\ndef f(): return k", "k = 5\nout = f()"],
    "nested functions": ["def f(): return g()", "def g(): return k", "k = 3", "out = f()"],
    "items": ["d = {'a': [1]}", "d['b'] = 2", "d['a'].append(3)", "d['a'] += [4]\nout = d"],
    "sums in place": ["import numpy as np\nv = np.zeros(2)", "v += 1", "v[0] += 1\nout = v"],
    "branches": ["x = 1", "if x > 5:\n    x = 2", "out = x"],
    "loops": ["total = 0", "for k in range(4):\n    total += k", "out = total, k"],
    "iterators": ["pairs = zip('ab', 'cd')", "out = list(pairs)"],
    "star imports": ["e = 1", "from math import *", "out = e"],
    "comprehensions": ["k = [1, 2]\nn = 3", "out = [k * n for k in k]"],
    "defaults": ["k = 1", "f = lambda k=k: k", "k = 2", "out = f()"],
    "classes": ["k = 2", "class A:\n    def f(self): return k", "out = A().f()"],
    "draws": [
        "from proofbook import generator\nrng = generator('a')\ndraw = lambda: rng.random()",
        "unused = rng.random(5)",
        "other = draw()",
        "out = rng.random()",
    ],
}


@pytest.mark.parametrize("cells", PAGES.values(), ids=PAGES)
def test_a_cell_gives_what_running_the_whole_page_gives_every_time(worker, cells):
    scope = {}
    exec("\n".join(cells), scope)
    sources = [*cells[:-1], cells[-1] + "\nprint(out)"]
    for index in (-1, -1, *range(len(cells)), -1):
        reply = worker.cell(sources, index)
    assert reply["text"] == worker.cell(sources)["text"] == str(scope["out"])


def test_earlier_statements_run_once_and_silently_and_only_if_needed(worker, tmp_path):
    log = tmp_path / "log"
    note = f"def note(text):\n    with open({str(log)!r}, 'a') as f: print(text, file=f); print(0)"
    sources = [note, "a = note('needed')\nb = note('idle')\n1 / 0", "print(a)"]
    assert [worker.cell(sources)["text"] for _ in range(2)] == ["None", "None"]
    assert log.read_text() == "needed\n"


def test_edits_of_earlier_cells_count_until_they_are_reset(worker):
    sources = ["x = 1\nz = 5", "y = x + 1", "y"]
    assert worker.cell(sources)["text"] == "2"
    assert worker.cell(sources, edits={0: "x = 41"})["text"] == "42"
    assert "NameError" in worker.cell(sources, edits={0: "z = 0"})["text"]
    assert worker.cell(sources, edits={2: "y + z"})["text"] == "7"
    assert worker.cell(sources)["text"] == "2"


@pytest.mark.parametrize(
    ("edit", "said"), [("\nx = (", "SyntaxError"), ("\nx = 1 / 0", "ZeroDivisionError")]
)
def test_a_broken_earlier_cell_stops_only_the_cells_that_need_it(worker, edit, said):
    sources = ["x = 1", "7", "x"]
    assert worker.cell(sources, 1, {0: edit})["text"] == "7"
    reply = worker.cell(sources, 2, {0: edit})
    assert not reply["ok"] and reply["text"].startswith(f"In an earlier cell, line 2: {said}")


@pytest.mark.parametrize(
    ("cells", "lacks"),
    [
        ([FIGURE + "import numpy as np\ngrid = np.arange(3)\nax.plot(grid)", "grid"], []),
        ([FIGURE + "for k in ax.lines: print(k)", "for k in (1, 2): print(k)"], []),
        (["rng = generator('a')", FIGURE + "ax.plot(rng.random(3))", "rng.random()"], []),
        ([FIGURE + "width = fig.get_figwidth()", "width"], ["matplotlib"]),
        (["from sklearn.svm import SVC\nf = lambda: SVC()", "y = f()", "y"], ["scikit-learn"]),
        (["import scipy\nd = {}", "d[0] = scipy.pi", "d"], ["scipy"]),
        (["def f():\n    import networkx", "f()"], ["networkx"]),
        (["from causaldata import nhefs"], ["causaldata"]),
        (["%timeit 1"], ["IPython"]),
    ],
)
def test_a_cell_lacks_only_the_packages_that_it_truly_needs(cells, lacks):
    assert lacking(script_of(cells, {}), len(cells) - 1) == lacks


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
    reply = worker.cell([text])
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
    reply = worker.cell([text])
    assert reply["text"].count(CUT) == 1 and len(reply["text"]) < MAX_CHARACTERS + 100
    assert "ZeroDivisionError" in worker.cell([text + "\n1 / 0"])["text"]


def test_long_tables_are_cut(worker):
    reply = worker.cell(["from proofbook import show\nshow(['k'], *[[k] for k in range(250)])"])
    assert len(reply["blocks"][0]["rows"]) == 100 and "150 more rows" in reply["text"]


def test_an_import_checks_only_the_proofs_that_it_asks_for(worker):
    assert worker.cell(["from proofs.partly_false import again\nagain"])["ok"]
    assert worker.cell(["from proofs import sample\nimport proofs.sample\nproofs.sample.X"])["ok"]
    assert not worker.cell(["from proofs.partly_false import *"])["ok"]


def source(worker, name, first, old="", new=""):
    text = Path(__file__).with_name("proofs").joinpath("sample.py").read_text("utf-8")
    before, _, rest = text.partition(first)
    typed = (first + rest).partition("\n\n")[0].replace(old, new)
    line = before.count("\n") + 1
    return worker.ask("source", module="proofs.sample", name=name, line=line, text=typed)


def test_a_false_step_shows_its_line_and_a_counterexample_and_spoils_nothing(worker):
    reply = source(worker, "tripling", "tripling =", "2 * E(X) + E(X)", "2 * E(X) - E(X)")
    assert (reply["ok"], reply["line"]) == (False, 5)
    assert "is false" in reply["text"] and any("rows" in block for block in reply["blocks"])
    assert source(worker, "shifted", "shifted =")["ok"]


def test_a_true_step_with_the_wrong_reason_is_not_called_false(worker):
    reply = source(worker, "tripling", "tripling =", "by=doubling", "by=tower")
    assert not reply["ok"] and "does not check" in reply["text"] and "false" not in reply["text"]


def test_a_proof_sees_the_names_before_it_and_not_those_after(worker):
    assert source(worker, "mirrored", "mirrored =", "linearity", "doubling")["ok"]
    assert "NameError" in source(worker, "mirrored", "mirrored =", "linearity", "shifted")["text"]


def test_a_function_that_makes_a_proof_is_called(worker):
    assert "Every step checks" in source(worker, "fivefold", "def scaled")["text"]
    assert not source(worker, "fivefold", "def scaled", "k * E(Y)", "E(Y)")["ok"]
