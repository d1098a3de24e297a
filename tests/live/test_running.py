"""Running code in the real book, in a browser. Python is slow to start, so each test does a lot."""

from pathlib import Path

from playwright.sync_api import expect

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
    proof.status.evaluate(WATCH)
    assert proof.type(original.replace("R(m) + E(gap)", "R(m) - E(gap)")).run() == "error"
    assert any(" MB" in said for said in page.evaluate("said"))
    expect(proof.output).to_contain_text("This step is false")
    assert "= R(m) - " in proof.output.locator("annotation").first.text_content()
    expect(proof.output.locator("table")).to_contain_text("chance")
    expect(proof.box.locator(".faulty")).to_contain_text("R(m) - E(gap)")

    formula = page.place("#constant-bias form")
    expect(formula.box).to_contain_text("Symbols: a.")
    assert formula.type("2a").run("Check") == "error"
    expect(formula.output).to_contain_text("but")
    attempt = page.place("#covariance-with-the-mean .attempt")
    attempt.type(attempt.text.replace("by=[]", "by=covariance_with_mean")).run("Check")
    expect(attempt.output).to_contain_text("ready-made")
    attempt.box.get_by_text("Names you can use").click()
    expect(attempt.box.locator("dl")).to_contain_text("uncorrelated")
    expect(attempt.box.locator("dl")).not_to_contain_text("covariance_with_mean")
    rule = attempt.box.get_by_role("link", name="take_out_known").get_attribute("href")
    assert f'id="{rule.partition("#")[2]}"' in page.request.get(rule).text()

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


def test_earlier_cells_endless_loops_and_markup_in_output(read):
    page = read("try")
    first, second, third = (page.place(CELL, n) for n in range(3))
    assert second.run() == "done"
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
    assert (second.wait(), third.wait()) == ("error", "done")
    expect(third.output).to_contain_text("Refuted")
    second.button("Reset").click()
    expect(second.box.locator(".cell_output")).to_be_visible()
    assert page.errors == []


def test_a_failed_download_is_reported_and_can_be_tried_again(read):
    page = read("try")
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    cell = page.place(CELL)
    assert cell.run() == "error"
    expect(cell.output).to_contain_text("could not be loaded")
    page.context.unroute("**/*.wasm")
    assert cell.run() == "done"


def test_a_cell_that_needs_scikit_learn_keeps_its_output_and_points_to_the_notebook(read):
    cell = read("threshold").locator(".cell", has_text="from sklearn").first
    expect(cell.get_by_role("button")).to_have_count(0)
    expect(cell.locator(".cell_output")).to_be_visible()
    expect(cell).to_contain_text("Needs scikit-learn")
    assert (
        cell.get_by_role("link").get_attribute("href").endswith("/book/notebooks/threshold.ipynb")
    )
