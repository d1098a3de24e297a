"""Numbers, and a reader's saved work. None of this loads Python."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

SAVED = json.loads(Path(__file__).with_name("work-v1.json").read_text("utf-8"))
CELL = ".cell:has(.live-code)"
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
FULL = """
for (let size = 2 ** 22, n = 0; size >= 1; n++) {
  try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }
}"""


def store(page, items):
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    page.wait_for_selector(".controls", state="attached")


def stored(page):
    return page.evaluate("({...localStorage})")


NUMBERS = {
    "1/8": {
        "": ["1/8", " 2 / 16 ", "0.125", ".125", "12.5%", "12.5 %", "⅛", "1.25e-1", "-1/-8"],
        "exact value": ["0.13", "0.12", "13%"],
        "sign": ["−1/8"],
        "factor of 100": ["12.5", "0.125%"],
        "one minus": ["7/8"],
        "too high": ["1/7", "0.2"],
        "Type one number": ["", "1/0", "0,125", "1 8", "1½", "a", "1e999", ".", "1" * 99],
    },
    "-0.26": {"": ["−0.26", "-0.2551", "-26%", "-9/35"], "more digits": ["-0.3"], "low": ["-.266"]},
    "83%": {"": ["83%", "0.83", "0.834", "5/6"], "too high": ["0.836"], "factor of 100": ["83"]},
    "1200": {"": ["1,200", "1200.0"], "whole number": ["1200.4"]},
}


def test_numbers_are_right_exactly_or_to_the_digits_printed(read):
    cases = [(a, why, t) for a, by in NUMBERS.items() for why, ts in by.items() for t in ts]
    verdicts = read("try").evaluate(
        """async cases => {
          const { judgeNumber } = await import(new URL("_static/live/numbers.js", proofbook.root));
          return cases.map(([answer, , typed]) => judgeNumber(typed, answer));
        }""",
        cases,
    )
    for (answer, why, typed), verdict in zip(cases, verdicts, strict=True):
        assert verdict["ok"] == (not why) and why in verdict["reason"], (answer, typed, verdict)


def test_answers_and_edits_survive_a_reload_and_load_nothing_heavy(read):
    page = read("optimal-model")
    form = page.place("#residual-by-hand form").type("1")
    page.keyboard.press("Enter")
    expect(form.output).to_contain_text("too low")
    form.type("121/2").button("Check").click()
    expect(form.status).to_contain_text("Right")
    assert not [url for url in page.requests_made if "/runtime/" in url]

    places = [CELL, "[data-name=floor]", "#averaging-predictors .attempt"]
    originals = [page.place(each).text for each in places]
    for each in places:
        page.place(each).type(f"# <b>{each}</b>")
    page.requests_made.clear()
    store(page, {})
    expect(form.box.get_by_role("textbox")).to_have_value("121/2")
    expect(page.locator(f"{places[2]} .live-code")).to_be_visible()
    expect(form.status).to_contain_text("Right")
    assert [page.place(each).text for each in places] == [f"# <b>{each}</b>" for each in places]
    assert not [url for url in page.requests_made if "/runtime/" in url]

    for each in places:
        page.place(each).button("Reset").click()
    assert [page.place(each).text for each in places] == originals
    assert list(stored(page)) == ["proofbook:work:exercise:residual-by-hand"]
    assert page.errors == []


def test_work_saved_in_version_1_is_read_even_where_a_cell_has_moved_and_changed(read):
    items = {key: json.dumps(record) for key, record in SAVED.items()}
    page = read("optimal-model")
    store(page, items)
    expect(page.locator("#constant-bias input")).to_have_value("a^2")
    expect(page.locator("#binned-predictor input")).to_have_value("0.5")
    expect(page.locator("[data-verdict=right]")).to_have_id("constant-bias")
    assert page.place("#covariance-with-the-mean .attempt").text == "# my proof"
    assert page.place("[data-name=floor]").text == "# my floor"

    page.goto(page.url.replace("optimal-model", "try"))
    mine = page.place(f"{CELL}:has-text('# my')")
    assert mine.text == "# my claim" and "orphan" not in page.inner_text("main")
    assert "once a third is known" in mine.box.evaluate("c => c.previousElementSibling.innerText")
    mine.button("Reset").click()
    page.place(CELL, 1).type("# new")
    edits = json.loads(stored(page)["proofbook:work:cells:try"])["edits"]
    assert [edit["text"] for edit in edits] == ["# an orphan", "# new"]


def test_work_of_an_unknown_version_is_left_alone(read):
    page = read("optimal-model")
    items = {
        "proofbook:work:exercise:residual-by-hand": '{"version": 2, "text": "7"}',
        "proofbook:work:cells:optimal-model": "not JSON",
    }
    store(page, items)
    expect(page.locator("#residual-by-hand input")).to_have_value("")
    form = page.place("#residual-by-hand form").type("60.5")
    expect(form.status).to_contain_text("cannot save")
    form.button("Check").click()
    page.place(CELL).type("1").button("Reset").click()
    assert stored(page) == items and page.errors == []


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
def test_the_page_works_without_storage(read, storage):
    page = read("optimal-model", before=storage)
    expect(page.place(CELL).type("1").status).to_contain_text("cannot save")
    form = page.place("#residual-by-hand form").type("60.5")
    form.button("Check").click()
    expect(form.status).to_contain_text("Right")
    assert page.errors == []


def test_the_keyboard_can_enter_the_editor_and_leave_it(read):
    page = read("try")
    cell = page.place(CELL)
    cell.button("Edit").focus()
    page.keyboard.press("Enter")
    expect(cell.box.get_by_role("textbox")).to_be_focused()
    page.keyboard.type("# 1/2\n")
    assert cell.text.startswith("# 1/2\nfrom proofbook")
    page.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()


def test_a_tap_on_code_opens_an_editor_that_fits_a_phone(read):
    page = read("try", width=375, has_touch=True, is_mobile=True)
    page.locator(f"{CELL} pre").first.tap()
    editor = page.locator(".cm-content")
    expect(editor).to_be_focused()
    expect(editor).to_have_css("font-size", "16px")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
