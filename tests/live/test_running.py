"""Running code in the real book, in a browser. Python is slow to start, so each test does a lot."""

import io
import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect

from proofbook.publish.live.runtime import KEYS
from tests.live.test_exercises import restore, work_file

CELL = ".cell:has(.live-code)"
MEASURE = (Path(__file__).parents[1] / "site" / "measure.js").read_text("utf-8")
WATCH = """status => {
  window.said = [];
  new MutationObserver(() => said.push(status.textContent)).observe(status, { childList: true });
}"""


def test_a_changed_sign_and_wrong_answers_get_counterexamples(read, web_tools):
    page = read("optimal-model", width=375, before=MEASURE)
    assert not [url for url in page.requests_made if "/runtime/" in url]
    proof = page.place("details.source[data-name=decomposition]")
    original = proof.text
    assert proof.type(original.replace("R(m) + E(gap)", "R(m) - E(gap)")).run() == "error"
    expect(proof.output).to_contain_text("This step is false")
    assert "= R(m) - " in proof.output.locator("annotation").first.text_content()
    expect(proof.output.locator("table")).to_contain_text("chance")
    expect(proof.box.locator(".faulty")).to_contain_text("R(m) - E(gap)")

    formula = page.place("#constant-bias form")
    expect(formula.box).to_contain_text("Symbols: a.")
    assert formula.type("2a").run("Check") == "error"
    expect(formula.output).to_contain_text("but")
    attempt = page.place("#covariance-with-the-mean .attempt")
    attempt.type("Cov(Y, m) = E[Ym] - E[Y]E[m]\n= E[Y^2] - E[Y]^2\n= Var(m)").run("Check")
    expect(attempt.output).to_have_text("Line 2 is false.")
    attempt.type("Cov(Y, m) = Cov(m + eps, m)\n= Var(m) + Cov(eps, m)\n= Var(m)")
    expect(attempt.status).to_contain_text("Right", timeout=60_000)  # with no press of Check
    attempt.type("theorem(Eq(Cov(Y, m), Var(m)), proof=calc(Cov(Y, m)).eq(Var(m)))").run("Check")
    expect(attempt.status).to_contain_text("Not yet")
    attempt.type("E[Y] = E[m] by independence\nE[Y^2] = E[m^2]").run("Check")
    expect(attempt.box).to_contain_text("does not use independence")
    expect(attempt.box.locator("[data-status=false] table").first).to_contain_text("chance")

    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.add_script_tag(path=web_tools / "axe-core" / "axe.min.js")
    assert page.evaluate("measure.violations(null)") == []
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("measure.violations(['color-contrast'])") == []

    formula.type("(a+1)^2 - 2a - 1").run("Check")
    expect(formula.status).to_contain_text("Right")
    proof.button("Reset").click()
    assert proof.text == original and proof.run() == "done"
    assert proof.output.locator(".table-scroll").evaluate("e => e.scrollWidth <= e.clientWidth")
    site = page.url.partition("chapters/")[0]
    assert all(url.startswith(site) for url in page.requests_made) and page.errors == []


def test_restored_verdicts_are_checked_and_a_proof_runs_after_the_edits_above_it(read):
    page = read("optimal-model")
    claimed = {
        "constant-bias": "2a",
        "covariance-with-the-mean": "Cov(Y, m) = Cov(m + eps, m)\n= Var(m) + Cov(eps, m)\n= Var(m)",
        "averaging-predictors": "1 = 2",
    }
    restore(
        page, work_file({f"exercise:{k}": {"text": v, "right": True} for k, v in claimed.items()})
    )
    expect(page.locator("[data-verdict]")).to_have_count(3, timeout=120_000)
    expect(page.locator("[data-verdict=right]")).to_have_id("covariance-with-the-mean")

    lemma, proof = (page.place(f"[data-name={name}]") for name in ("floor", "decomposition"))
    original = lemma.text
    lemma.type(original + "\nmine = floor")
    assert proof.type(proof.text.replace("by=floor", "by=mine")).run() == "done"
    lemma.type("\n1 / 0")
    expect(proof.output).to_be_empty()
    assert proof.run() == "error"
    expect(proof.output).to_contain_text("Line 2: ZeroDivisionError")
    proof.button("Go to your edit").click()
    expect(lemma.button("Run")).to_be_focused()
    assert page.errors == []


def test_earlier_cells_endless_loops_and_markup_in_output(read):
    page = read("cells")
    first, second, third = (page.place(CELL, n) for n in range(3))
    second.status.evaluate(WATCH)
    assert second.run() == "done"
    assert any(" MB" in said for said in page.evaluate("said"))
    expect(second.output).to_contain_text("Proved")
    expect(second.box.locator(".cell_output")).to_be_hidden()

    first.type(first.text + "\nmine = '<img src=x onerror=alert(1)>'")
    link = r"$\href{https:x}{y} \htmlId{z}{y} \oops$"
    second.type(f"print(mine)\nshow([mine], [r'{link}'], [r'$\\text{{' + mine + '}}$'])")
    page.keyboard.press("Shift+Enter")
    assert second.wait() == "done"
    expect(second.output.locator("pre")).to_have_text("<img src=x onerror=alert(1)>")
    expect(second.output.locator("th")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(second.output.locator("img, a, #z")).to_have_count(0)
    assert second.type("input()").run() == "error"

    second.type("while True:\n    print('on')").button("Run").click()
    third.button("Run").click()
    expect(second.box).to_have_attribute("data-run-state", "running")
    expect(third.status).to_contain_text("Waiting")
    second.button("Stop").click()
    expect(second.status).to_have_text("Stopped.")
    assert second.wait() == "error"
    third.button("Stop").click()  # it too must get past the loop
    second.button("Reset").click()
    expect(second.box.locator(".cell_output")).to_be_visible()
    assert third.run() == "done"
    expect(third.output).to_contain_text("Refuted")
    assert page.errors == []


# Four cells each. The first three are changed in place by the fourth, which prints what it sees.
PAGES = [
    ["xs = [1, 2, 3]; last = xs.pop()", "ys = xs", "def grow(): ys.append(0)", "grow(); print(xs)"],
    ["import numpy as np", "a = np.zeros(2); v = a[:1]", "v += 1", "v += 1; print(a)"],
    ["import math, sys", "", "", "math.tau += 1; print(math.tau, hasattr(sys, 'a')); sys.a = 1"],
    ["import numpy as np", "np.random.seed(1)", "np.random.rand()", "print(np.random.rand())"],
    ["g = (k for k in range(9))", "next(g)", "", "print(next(g), 'xs' in dir())"],
    ["from proofs import roc", "", "", "roc.n = getattr(roc, 'n', 0) + 1; print(roc.n)"],
    ["", "", "log = open('log', 'a')", "log.write('a'); log.close(); print(open('log').read())"],
]


def in_python(cells, folder):
    command = [sys.executable, "-c", "\n".join(cells)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_a_cell_gives_what_python_gives_from_the_top_whatever_ran_before(read, tmp_path):
    page = read("cells")
    cells = [page.place(CELL, n) for n in range(4)]
    for texts in PAGES:
        for cell, text in zip(cells, texts, strict=True):
            cell.type(text or "pass")
        expected = in_python(texts, tmp_path).strip()
        for n in (3, 3) if "log" in texts[2] else (3, 3, 1, 2, 3):
            assert cells[n].run() == "done", cells[n].output.inner_text()
            assert n != 3 or cells[n].output.inner_text() == expected
    assert page.errors == []


ARITHMETIC = """
a, b, n = np.arange(100_000), np.ones(100_000, bool), np.arange(9)[8]
for _ in range(12): n *= 8
c = d = np.arange(3); c += 1; c[1:] *= 2
print((a**2).sum(), np.array([50_000]) ** 2, b.sum() * b.sum(), a.sum(), a @ a, n, d)
print(np.prod(range(1, 20)), np.square(a)[-1], np.power(10, 12), np.bincount(c * 2), a.dot(a))
from numpy import prod as total
big, tally = np.array([50_000]), 0; big *= big; tally += b; tally *= 50_000
print(big, sum(a), total([70_000] * 2), eval("a * a")[-1], math.prod(a[1:20]), (tally * tally)[0])
print(functools.reduce(np.multiply, range(1, 20)), pow(a, 2)[-1], np.array([3e9]).astype(int))
print(np.unique(b, return_counts=True)[1] ** 2, np.r_[1:3] << 40, [1] * n.clip(0, 2), (b << 40)[0])
print([c, a[1], np.repeat(c, c), np.zeros(1, int)], c.dtype == int, np.int_(9) ** 12)
print(np.array([50_000], np.int32) ** 2, [c.astype("i4")], sum([b]) << 33)
print(int == c.dtype, c.dtype in (int, float), c.dtype != int, c.dtype in ["int32"])
print(np.random.default_rng(0).binomial(c, 0.5), np.random.default_rng(0).multinomial(9, [0.5] * 2))
print(np.select([b[:1]], [3 * 10**9], 0), np.where(b[:2], 3 * 10**9, -1), np.where(b[:2], 1, 0.5))
print(np.apply_along_axis(lambda r: int(r[0]) ** 3, 1, [[1], [5000]]))
print(np.vectorize(lambda k: int(k) ** 3)([1, 5000]), np.vectorize(math.factorial)([3, 12]))
T, seeded = 10**10, np.random.RandomState(1)
print(b[:2] * T, T - b[:1], b[:1] | T, np.add([1], T), np.maximum(1, T), np.clip([1], T, None))
print([seeded.randint(T), seeded.randint(-T, T, 2)], np.full_like([1], T), np.array([T], np.uint))
print(np.piecewise([1], [[True]], [T]), np.vectorize(lambda k: k * T)([2]), np.max([1], initial=T))
print(np.apply_along_axis(np.prod, 1, [[10**5] * 2]), max([[50_000] * 2, [1, 2]], key=np.prod))
print(np.poly1d([1, 0, 0])([10**5]), (np.poly1d((10**5, 1)) ** 2).c, np.trapezoid([2 * 10**9] * 2))
print(np.prod(a=range(1, 15)), np.linalg.vecdot([10**5], [10**5]), np.outer(a=10**5, b=10**5))
print(eval("np.prod([10**5] * 2)"), functools.partial(np.prod)([10**5] * 2))
print(np.matrix([[T // 9]]) * 9, np.take([3], [0]), np.ix_([1]))
xs, grid = [3, 1, 2], np.zeros([2, 3]); seeded.shuffle(xs)
print(xs, grid.sum((0, 1)), grid.transpose([1, 0]).shape, np.repeat([1, 2], [2, 1]))
print(np.concatenate([[1, 2], [3]]), np.block([[1, 2], [np.ones((1, 2))]]), np.bincount([0, 2]))
print(np.array([T, 2], object) ** 3, np.pad([1], ((1, 2),)), np.split(np.arange(3), [1]))
print(np.unravel_index([4], (2, 3)), np.ravel_multi_index(([1], [2]), (2, 3)), np.choose([1], xs))
print(np.random.default_rng(0).multivariate_hypergeometric([3, 4], 2), np.tile(xs, (1, 2)))
print(np.insert(xs, [0], [7]), np.delete(xs, [0]), np.roll(xs, (1,)), list(np.ndindex((1, 2))))
print(np.add.reduceat(xs, [0, 1]), np.partition(xs, [0, 1]), np.einsum(xs, [0], []), np.sum([True]))
logging.warning("%s", pickle.loads(pickle.dumps(Point())).x)
"""


def test_integers_streams_and_open_files_behave_as_on_a_desktop(read, tmp_path):
    page = read("cells")
    first, second = (page.place(CELL, n) for n in range(2))
    start = "import functools, logging, math, os, pickle, sys, numpy as np\nclass Point: x = 7\n"
    start += "logging.basicConfig(stream=sys.stdout)\n"
    first.type(start)
    assert second.type(ARITHMETIC).run() == "done", second.output.inner_text()
    assert second.output.inner_text().strip() == in_python([start, ARITHMETIC], tmp_path).strip()
    foreign = "import sympy as sp\nx = sp.Symbol('x')\nv = sp.lambdify(x, sp.Matrix([x]))(10**5)\n"
    second.type(f"{foreign}print((v @ v).item(), np.square(v).item())").run()
    assert second.output.inner_text().strip() == f"{10**10} {10**10}"
    for trap in ("np.errstate(all='raise')", "import warnings; warnings.simplefilter('error')"):
        assert second.type(trap).run() == "error" and "np.isfinite" in second.output.inner_text()
    assert second.type("np.seterr(**np.seterr(all='ignore'))").run() == "done"

    first.type("import proofbook.data\nfile = open(proofbook.data.__file__, 'rb', 0)")
    second.type("file.read(3)")
    assert [second.run() and second.output.inner_text() for _ in range(2)] == [repr(b'"""')] * 2


def test_the_output_shown_belongs_to_the_code_shown(read):
    page = read("cells")
    first, second, third = (page.place(CELL, n) for n in range(3))
    stored = [each.box.locator(".cell_output") for each in (first, second, third)]
    with page.expect_worker():  # Python starts while the reader types
        first.type("import numpy as np\nx = 1")
    expect(stored[0]).to_be_hidden()
    expect(stored[2]).to_contain_text("without your edits")
    assert second.type("x").run() == "done" and second.output.inner_text() == "1"
    first.type("import numpy as np\nx = 2")
    expect(second.output).to_be_empty()
    expect(stored[1]).to_be_hidden()
    assert second.run() == "done" and second.output.inner_text() == "2"

    second.type("np.random.rand()")
    assert len({second.run() and second.output.inner_text() for _ in range(3)}) == 3

    second.type("import time; time.sleep(2); x").button("Run").click()
    second.type("-x")
    assert second.wait() is None and second.output.inner_text() == ""

    first.type("\n1 / 0")
    assert second.run() == "error"
    expect(second.output).to_contain_text("Line 2: ZeroDivisionError")
    second.button("Go to that cell").click()
    expect(first.button("Run")).to_be_focused()

    page.reload()
    expect(second.status).to_have_text("Your version.")
    expect(stored[1]).to_be_hidden()
    for cell in (first, second):
        cell.button("Reset").click()
    expect(stored[1]).to_be_visible()
    expect(stored[2]).not_to_contain_text("without your edits")


def test_a_page_runs_only_the_python_that_was_published_with_it(read, small_book):
    def republished(route):
        with ZipFile(small_book / "html/_static/runtime/book.zip") as old:
            files = {name: old.read(name) for name in old.namelist()}
        files[KEYS] = json.dumps(json.loads(files[KEYS]) | {"proofbook": "another"})
        with ZipFile(archive := io.BytesIO(), "w") as new:
            for name, contents in files.items():
                new.writestr(name, contents)
        route.fulfill(body=archive.getvalue())

    page = read("cells")
    page.context.route("**/book.zip", republished)
    cell = page.place(CELL)
    assert cell.run() == "error"
    expect(cell.output).to_contain_text("has been updated since this page was opened. Reload")


def test_a_failure_to_load_names_its_cause_and_is_not_a_wrong_answer(read):
    page = read("optimal-model")
    page.context.set_offline(True)
    form = page.place("#constant-bias form").type("a^2")
    form.run("Check")
    expect(form.output).to_contain_text("Check the connection")
    page.context.set_offline(False)
    for pattern, answer, cause in [
        ("**/worker.js", {"status": 503}, "answered 503 for worker.js"),
        ("**/*.wasm", {"status": 404}, "answered 404 for pyodide.asm.wasm"),
        ("**/*.wasm", {"body": "a login page"}, "WebAssembly"),
        ("**/pyodide.js", {"body": "", "content_type": "text/plain"}, "pyodide.js as text/plain"),
    ]:
        page.context.route(pattern, lambda route, _, answer=answer: route.fulfill(**answer))
        assert form.run("Check") == "error"
        expect(form.output).to_contain_text(cause)
        expect(form.status).to_have_text("Not checked.")
        page.context.unroute(pattern)
    assert page.locator("[data-verdict]").count() == 0
    assert "right" not in page.evaluate("Object.values(localStorage).join()")

    def untyped(route):
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    page.context.route("**/*.{mjs,wasm}", untyped)  # as nginx has served them
    assert form.run("Check") == "done"
    expect(form.status).to_contain_text("Right")


def test_a_cell_that_needs_scikit_learn_keeps_its_output_and_points_to_the_notebook(read):
    cell = read("threshold").locator(".cell", has_text="from sklearn").first
    expect(cell.get_by_role("button")).to_have_count(0)
    expect(cell.locator(".cell_output")).to_be_visible()
    expect(cell).to_contain_text("Needs scikit-learn")
    assert (
        cell.get_by_role("link").get_attribute("href").endswith("/book/notebooks/threshold.ipynb")
    )


SIMULATION = """import numpy as np
from proofbook import *
X, Y = random_variables("X Y")
given = [moments(2, X, Y), independent(X, Y)]
product = decide(Eq(E(X * Y), E(X) * E(Y)), given).theorem
x, y = np.random.default_rng(1).normal(2, 1, (2, 10_000))
confirm(product, {X: x, Y: y, E(X): 2, E(Y): 2}, estimate=x * y, foil=0)"""


def test_a_picture_is_redrawn_and_a_disagreement_shown_with_it(read):
    page = read("cells", width=375)
    first, second = (page.place(CELL, n) for n in range(2))
    picture, seen = first.output.get_by_role("img"), set()
    for old, new, state, said in [
        ("", "", "done", "theory 4.000"),
        ("x * y,", "x * y + 1,", "error", "standard errors apart"),
        ("foil=0", "foil=4", "error", "also fits the foil"),
        ("Y: y", "Y: x", "error", "contradicts the hypothesis"),
    ]:
        assert first.type(SIMULATION.replace(old, new)).run() == state
        expect(first.output).to_contain_text(said)
        expect(first.status).to_contain_text("Done" if state == "done" else "does not confirm")
        expect(picture).to_have_js_property("naturalWidth", 430)
        seen.add(picture.get_attribute("src"))
    assert len(seen) == 2 and page.evaluate("document.documentElement.scrollWidth") <= 375

    assert second.type("1").run() == "error"
    expect(second.output).to_contain_text("a cell above it fails")
    first.type(SIMULATION)
    assert second.type("matches(E(X), Fraction(1, 3), {E(X): 2})").run() == "error"
    expect(second.output).to_contain_text("The two disagree")
    assert second.output.locator("annotation").all_text_contents()[::2] == [r"\frac{1}{3}", "2"]
    assert second.type("from proofbook.charts import histogram\nhistogram(x)").run() == "done"
    expect(second.output.get_by_role("img", name="histogram of 10,000 values")).to_be_visible()
    assert page.errors == []
