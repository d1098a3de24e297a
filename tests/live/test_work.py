"""A reader's saved work. None of this loads Python."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

SAVED = json.loads(Path(__file__).with_name("work-v1.json").read_text("utf-8"))
# What the page of commit 5d890b7 stored, after each kind of work was typed into it.
TYPED = json.loads(Path(__file__).with_name("work-v1-typed.json").read_text("utf-8"))
PROOF = "#averaging-predictors .attempt"
CELL = ".cell:has(.live-code)"
SAVING_DATA = "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
DRAFTS = "Object.entries(sessionStorage).filter(([key]) => key.startsWith('proofbook:work'))"
FULL = """
for (let size = 2 ** 22, n = 0; size >= 1; n++) {
  try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }
}"""


@pytest.fixture
def read(read):
    """As a reader who is saving data, for whom typing does not start Python."""

    def open_chapter(name, before="", **options):
        page = read(name, before=f"{SAVING_DATA}; {before}", **options)
        page.context.add_init_script(SAVING_DATA)
        return page

    return open_chapter


def store(page, items):
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    page.wait_for_selector(".controls", state="attached")


def stored(page):
    return page.evaluate("({...localStorage})")


def test_answers_and_edits_survive_a_reload_and_load_nothing_heavy(read):
    page = read("optimal-model")
    form = page.place("#residual-by-hand form").type("1")
    page.keyboard.press("Enter")
    expect(form.output).to_contain_text("too low")
    form.type("121/2").button("Check").click()
    expect(form.status).to_contain_text("Right")
    assert not [url for url in page.requests_made if "/runtime/" in url]

    places = [CELL, "[data-name=floor]"]
    originals = [page.place(each).text for each in places]
    for each in (*places, PROOF):
        page.place(each).type(f"# <b>{each}</b>")
    page.requests_made.clear()
    store(page, {})
    expect(form.box.get_by_role("textbox")).to_have_value("121/2")
    assert page.place(PROOF).text == f"# <b>{PROOF}</b>"
    expect(form.status).to_contain_text("Right")
    assert [page.place(each).text for each in places] == [f"# <b>{each}</b>" for each in places]
    assert not [url for url in page.requests_made if "/runtime/" in url]

    for each in places:
        page.place(each).button("Reset").click()
    assert [page.place(each).text for each in places] == originals
    store(page, {})
    assert [page.place(each).text for each in places] == originals
    for each in places:
        page.place(each).button("Undo reset").click()
    store(page, {})
    assert [page.place(each).text for each in places] == [f"# <b>{each}</b>" for each in places]
    assert page.errors == []


def test_work_saved_in_version_1_is_read_even_where_a_cell_has_moved_and_changed(read):
    items = {key: json.dumps(record) for key, record in SAVED.items()}
    page = read("optimal-model")
    store(page, items)
    expect(page.locator("#constant-bias input")).to_have_value("a^2")
    expect(page.locator("#binned-predictor input")).to_have_value("0.5")
    expect(page.place("#constant-bias form").status).to_contain_text("Saved as right")
    assert page.place("#covariance-with-the-mean .attempt").text == "# my proof"
    assert page.place("[data-name=floor]").text == "# my floor"

    page.goto(page.url.replace("optimal-model", "try"))
    expect(page.locator(".own-cells .live-code pre")).to_have_text(["# my claim", "# an orphan"])
    assert items.items() <= stored(page).items()


@pytest.mark.parametrize("name", ["optimal-model", "what-to-adjust", "try"])
def test_all_that_was_typed_into_the_first_edition_opens_whole(read, name):
    page = read(name)
    store(page, TYPED)
    records = map(json.loads, TYPED.values())
    texts = [each["text"] for record in records for each in record.get("edits", [record])]
    mine = sorted(text for text in texts if text.startswith(f"# {name} "))
    shown = page.locator(":is(.live-code, .unplaced) pre", has_text="σ²").all_text_contents()
    shown += [text for box in page.locator("textarea").all() if "σ²" in (text := box.input_value())]
    assert mine and sorted(shown) == mine and page.errors == []
    if name == "optimal-model":  # both were called right, but 60.45 is not 60.5
        expect(page.locator("#residual-by-hand input")).to_have_value("60.45")
        expect(page.locator("[data-verdict=right]")).to_have_id("binned-predictor")


def another_tab(page, before=""):
    tab = page.context.new_page()
    tab.add_init_script(before)
    tab.goto(page.url)
    tab.wait_for_selector(".controls", state="attached")
    return lambda selector, n=0: type(page.place(CELL))(tab.locator(selector).nth(n))


def versions(place):
    return place.box.locator(".versions pre").all_text_contents()


@pytest.mark.parametrize("where", [PROOF, CELL])
def test_a_part_that_is_typed_over_or_rubbed_out_can_be_had_back(read, where):
    page = read("optimal-model")
    text = "\n".join(f"# line {k} of it" for k in range(9))
    page.place(where).type(text)
    for key in ("Control+End", "Shift+ArrowUp", "x", "y", "Backspace", "z"):
        page.keyboard.press(key)
    shorter = page.place(where).text
    for _ in range(25):
        page.keyboard.press("Backspace")
    store(page, {})
    assert page.place(where).text == shorter[:-25].strip()
    assert versions(page.place(where)) == [shorter, text]


def test_small_deletions_add_up(read):
    page = read("optimal-model")
    text = "Var(X+Y) = E[(X+Y)^2] - E[X+Y]^2"
    page.place(PROOF).type(text)
    for key in [*["Backspace"] * 5, "="] * 3:
        page.keyboard.press(key)
    store(page, {})
    assert text in versions(page.place(PROOF))


def test_a_paste_that_is_rubbed_out_after_a_longer_text_is_kept(read):
    page = read("cells")
    cell = page.place(CELL).type("# " + "long " * 8)
    for key in [*["Backspace"] * 30, "Shift+ArrowLeft"]:
        page.keyboard.press(key)
    page.keyboard.insert_text("PASTED TEXT")
    for _ in "PASTED TEXT":
        page.keyboard.press("Backspace")
    assert any("PASTED TEXT" in text for text in versions(cell))


def test_a_verdict_counts_only_for_the_exercise_that_gave_it(read):
    page = read("optimal-model")
    stamp = page.evaluate("""async () => {
      const { stampOf } = await import(new URL("_static/live/verdicts.js", proofbook.root));
      return stampOf(document.getElementById("constant-bias"));
    }""")
    plan = json.loads(page.locator("#live-plan").text_content())
    assert {"proofbook", "proofs/optimal_model.py"} <= {*plan["keys"]}
    edition = plan["edition"]
    form = page.place("#constant-bias form")
    for right, said in [(stamp, "✓ Right"), (stamp.replace(edition, "old"), "Saved as right")]:
        item = {"version": 2, "text": "a^2", "right": right, "earlier": []}
        store(page, {"proofbook:work@/book/ exercise:constant-bias": json.dumps(item)})
        expect(form.status).to_contain_text(said)
        form.type("a").type("a^2")
        expect(form.status).to_contain_text(said)
    assert page.locator("[data-verdict]").count() == 0


def test_a_tab_follows_the_others(read):
    page = read("optimal-model")
    older = another_tab(page)
    for each in (PROOF, CELL):
        page.place(each).type("# hard won")
    expect(older(PROOF).box.get_by_role("textbox")).to_have_value("# hard won")
    expect(older(CELL).box.locator(".live-code")).to_have_text("# hard won")
    older(PROOF).type(" ")
    older(CELL).button("Reset").click()
    expect(page.place(CELL).button("Undo reset")).to_be_visible()
    store(page, {})
    assert versions(page.place(PROOF)) == versions(page.place(CELL)) == ["# hard won"]


def test_a_tab_that_heard_nothing_overwrites_nothing(read):
    page = read("optimal-model")
    deaf = """for (const event of ["storage", "focus"])
      addEventListener(event, (heard) => heard.stopImmediatePropagation())"""
    older = another_tab(page, deaf)
    for each in (PROOF, CELL):
        page.place(each).type("# hard won")
    page.place(CELL, 1).type("# elsewhere")
    older(PROOF).type("# late")
    older(CELL).type("# late").button("Reset").click()
    store(page, {})
    assert page.place(CELL, 1).text == "# elsewhere"
    assert sorted(versions(page.place(CELL))) == ["# hard won", "# late"]
    proof = page.place(PROOF)
    proof.box.get_by_text("Earlier versions").click()
    proof.button("Restore").click()
    assert (proof.text, versions(proof)) == ("# hard won", ["# late"])


def test_a_slip_of_the_keys_can_be_undone_after_a_reload(read):
    page = read("optimal-model")
    proof = page.place(PROOF).type("# an hour's work on this proof")
    page.keyboard.press("Control+a")
    page.keyboard.type("xy")
    store(page, {})
    proof.type("z")
    assert versions(proof) == ["xy", "# an hour's work on this proof"]


def test_two_tabs_that_save_at_the_same_moment_keep_both_texts(read):
    page = read("cells")
    cell = page.place(CELL).type("# mine")
    ((key, mine),) = stored(page).items()
    page.evaluate("items => Object.assign(localStorage, items)", {key: mine.replace("mine", "too")})
    page.evaluate("dispatchEvent(new Event('storage'))")
    store(page, {})
    assert (cell.text, versions(cell)) == ("# too", ["# mine"])


def test_work_on_an_exercise_that_has_gone_is_still_shown(read):
    page = read("optimal-model")
    page.place(PROOF).type("# mine")

    def renamed(route):
        html = route.fetch().text().replace("averaging-predictors", "averaging")
        route.fulfill(body=html, content_type="text/html; charset=utf-8")

    page.route(page.url, renamed)
    store(page, {})
    expect(page.locator(".unplaced pre")).to_have_text("# mine")


def test_two_books_on_one_origin_keep_their_work_apart(read):
    page = read("optimal-model")
    page.place(CELL).type("# first")
    page.place("#residual-by-hand form").type("60.5")
    first = page.url

    def same_files(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/book/2/", "/book/")))

    page.route("**/book/2/**", same_files)
    page.goto(first.replace("/book/", "/book/2/"))
    expect(page.locator("#residual-by-hand input")).to_have_value("")
    assert page.place(CELL).text != "# first"
    page.place(CELL).type("# second")
    page.goto(first)
    expect(page.locator("#residual-by-hand input")).to_have_value("60.5")
    assert page.place(CELL).text == "# first"


def test_work_of_an_unknown_version_is_left_alone(read):
    page = read("optimal-model")
    page.place(CELL).type("1")
    form = page.place("#residual-by-hand form").type("1")
    items = dict(zip(stored(page), ['{"version": 3, "text": "7"}', "not JSON"], strict=True))
    store(page, items)
    expect(page.locator("#residual-by-hand input")).to_have_value("")
    expect(form.type("60.5").box.get_by_role("alert")).to_contain_text("cannot save")
    form.button("Check").click()
    page.place(CELL).type("1").button("Reset").click()
    assert stored(page) == items and page.errors == []


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_work_lasts_as_long_as_the_tab_and_can_be_downloaded(read, storage):
    page = read("optimal-model", before=storage)
    cell = page.place(CELL).type("# mine")
    form = page.place("#residual-by-hand form").type("60.5")
    form.button("Check").click()
    expect(form.status).to_contain_text("Right")
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    expect(cell.box.get_by_role("alert")).to_contain_text("cannot save")
    assert cell.text == "# mine" and warnings == ["beforeunload"]
    with page.expect_download() as download:
        cell.button("Download it").click()
    other = read("optimal-model", before=BLOCKED.replace("local", "session") + f";{storage}")
    other.locator("input[type=file]").set_input_files(download.value.path())
    expect(other.locator("#residual-by-hand input")).to_have_value("60.5")
    assert other.place(CELL).text == "# mine" and page.errors == other.errors == []


def test_work_is_saved_once_there_is_room(read):
    page = read("optimal-model")
    page.evaluate(FULL)
    cell = page.place(CELL).type("# mine")
    expect(cell.box.get_by_role("alert")).to_be_visible()
    page.evaluate("localStorage.clear(); dispatchEvent(new Event('focus'))")
    expect(cell.box.get_by_role("alert")).to_have_count(0)
    assert another_tab(page)(CELL).text == "# mine"


@pytest.mark.parametrize("answer", ["Var(Y)+(mu-a)^2", "a"])
def test_a_short_answer_wiped_at_a_stroke_is_kept(read, answer):
    page = read("optimal-model")
    form = page.place("#constant-bias form").type(answer)
    page.keyboard.press("Control+a")
    page.keyboard.type("xy")
    for _ in "xy":
        page.keyboard.press("Backspace")
    store(page, {})
    assert versions(form) == [answer]


def accept_prompts(page):
    prompts = []
    page.on("dialog", lambda dialog: (prompts.append(dialog.type), dialog.accept()))
    return prompts


@pytest.mark.parametrize("other", ["roc", "glossary"], ids=["with controls", "without"])
def test_another_page_guards_a_draft_and_saves_it_once_there_is_room(read, other):
    page = read("optimal-model")
    first, prompts = page.url, accept_prompts(page)
    page.place("#residual-by-hand form").type("1")
    store(page, {})
    page.evaluate(FULL)
    page.place("#residual-by-hand form").type("12345")
    page.goto(first.replace("optimal-model", other))
    warning = page.get_by_role("alert").filter(has_text="on other pages")
    with page.expect_download() as download:
        warning.get_by_role("button").click()
    [piece] = json.loads(download.value.path().read_bytes())["work"].values()
    assert (piece["text"], piece["earlier"]) == ("12345", [{"text": "1"}])
    page.reload()
    expect(warning).to_have_css("color", "rgb(171, 42, 38)")
    assert prompts == ["beforeunload"] * 2

    page.evaluate("for (let n = 0; n < 99; n++) localStorage.removeItem(n)")
    page.reload()
    assert len(prompts) == 2 and page.evaluate(DRAFTS) == []
    expect(warning).to_have_count(0)
    tab = page.context.new_page()
    tab.goto(first)
    expect(tab.locator("#residual-by-hand input")).to_have_value("12345")
    assert page.errors == []


def test_a_page_that_is_gone_back_to_does_not_overwrite_a_later_draft(read):
    page = read("cells")
    page.evaluate(FULL)
    cell = page.place(CELL).type("# mine")
    ((key, mine),) = page.evaluate(DRAFTS)
    page.evaluate("item => sessionStorage.setItem(...item)", [key, mine.replace("mine", "later")])
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    assert (cell.text, versions(cell)) == ("# later", ["# mine"])


@pytest.mark.parametrize("room", [False, True], ids=["still full", "room again"])
def test_a_reset_while_storage_is_full_is_undone_to_the_last_edit(read, room):
    page = read("optimal-model")
    first, _ = page.url, accept_prompts(page)
    cell = page.place(CELL).type("# mine")
    page.evaluate(FULL)
    page.keyboard.type(" # more and more")
    cell.button("Reset").click()
    if room:
        page.goto(first.replace("optimal-model", "roc"))
        page.evaluate("for (let n = 0; n < 99; n++) localStorage.removeItem(n)")
        page.reload()
    page.goto(first)
    cell.button("Undo reset").click()
    assert cell.text == "# mine # more and more"


def test_the_keyboard_can_enter_the_editor_and_leave_it(read):
    page = read("cells")
    cell = page.place(CELL)
    cell.button("Edit").focus()
    page.keyboard.press("Enter")
    expect(cell.box.get_by_role("textbox")).to_be_focused()
    page.keyboard.type("# 1/2\n")
    assert cell.text.startswith("# 1/2\nfrom proofbook")
    page.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()


def test_a_tap_on_code_opens_an_editor_that_fits_a_phone(read):
    page = read("cells", width=375, has_touch=True, is_mobile=True)
    page.locator(f"{CELL} pre").first.tap()
    editor = page.locator(".cm-content")
    expect(editor).to_be_focused()
    expect(editor).to_have_css("font-size", "16px")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
