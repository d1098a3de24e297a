"""Options, scratch cells, progress and the file of work, in a chapter of their own."""

import json

import pytest
from playwright.sync_api import expect

from tests.books import with_chapters
from tests.live.conftest import Place
from tests.live.test_work import BLOCKED, TYPED, store, stored, versions

QUIZ = """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {name: python3, display_name: Python 3, language: python}
---

# Quiz

```{code-cell} ipython3
heights = [3, 5, 10]
```

```{code-cell} ipython3
:tags: [remove-cell]
from proofbook import quote
quote(mean=6)
```

::::{exercise} slip
:line: 2

Which is the first false line?

:::{choices}
1. $(a + b)^2 = (a + b)(a + b)$.

   That is what a square is.
2. So it is $a^2 + b^2$.

   It drops $2ab$.
3. So $4 = 2$.

   False, but not the first.
:::

:::{solution}
Multiply out.
:::
::::

::::{exercise} mean
:number: mean
:scratch:

Find the mean height.
::::

```{code-cell} ipython3
heights = None
```
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    book = with_chapters(tmp_path_factory.mktemp("quiz"), {"quiz.md": QUIZ})
    book.proofbook("build", "--html")
    return serve(book.root / "_build" / "html")


@pytest.fixture
def quiz(visit, site):
    def open_page(**options):
        page = visit(f"{site}quiz.html", **options)
        page.wait_for_selector(".your-work")
        page.place = lambda selector: Place(page.locator(selector).first)
        return page

    return open_page


def test_a_line_is_picked_by_keyboard_explained_and_remembered_without_python(quiz):
    page = quiz()
    form = page.place("#slip form")
    page.get_by_role("radio").first.focus()
    page.keyboard.press("Space")
    expect(form.output).to_be_empty()
    page.keyboard.press("Enter")
    expect(form.output).to_have_text("That is what a square is.")
    expect(form.status).to_contain_text("Not yet")
    page.keyboard.press("ArrowDown")
    expect(form.status).to_be_empty()
    page.keyboard.press("Enter")
    store(page, {})
    expect(page.get_by_role("radio", name="So it is")).to_be_checked()
    expect(form.output).to_contain_text("It drops")
    expect(page.locator("[data-verdict=right]")).to_have_id("slip")
    expect(page.locator(".your-work")).to_contain_text("1 of 2")
    assert versions(form) == [] and page.errors == []
    assert not [url for url in page.requests_made if "/runtime/" in url]


def test_a_scratch_cell_has_the_variables_above_it_and_draws(quiz):
    page = quiz()
    text = "line([1, 2, 3], heights)\nscatter(heights, heights)\nhistogram(heights)\n"
    scratch = page.place("#mean .scratch").type(f"{text}sp.Rational(int(np.sum(heights)), 3)")
    assert scratch.run() == "done"
    expect(scratch.output.locator("svg[role=img], img")).to_have_count(3)
    expect(scratch.output.locator("annotation")).to_contain_text("6")
    page.place(".cell:has(.live-code)").type("heights = [0]")
    expect(scratch.output).to_be_empty()
    store(page, {})
    assert scratch.text.startswith(text) and page.errors == []


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save all my work").click()
    return download.value.path().read_bytes()


def restore(page, content):
    file = {"name": "my-work.json", "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    status = page.locator(".your-work").get_by_role("status")
    expect(status).not_to_be_empty()
    return status.text_content()


@pytest.mark.parametrize("storage", [None, BLOCKED], ids=["saving", "blocked"])
def test_work_goes_to_another_browser_and_takes_nothing_away(quiz, storage):
    home, away = quiz(before=storage), quiz()
    home.place("#mean form").type("7")
    home.place("#mean .scratch").type("# σ at home")
    home.place(".cell").type("heights = []")
    away.place("#mean form").type("6").button("Check").click()
    away.place("#mean .scratch").type("# away")
    assert restore(away, b"\xef\xbb\xbf" + saved(home)) == "Restored 3 pieces of work."
    for _ in ("at once", "after a reload"):
        form, scratch = away.place("#mean form"), away.place("#mean .scratch")
        expect(form.box.get_by_role("textbox")).to_have_value("6")
        expect(away.locator("[data-verdict=right]")).to_have_id("mean")
        assert (versions(form), versions(scratch)) == (["7"], ["# away"])
        assert (scratch.text, away.place(".cell").text) == ("# σ at home", "heights = []")
        store(away, {})


def test_the_file_holds_what_the_first_edition_saved_on_any_page(quiz):
    page = quiz()
    store(page, TYPED)
    records = map(json.loads, TYPED.values())
    texts = [each["text"] for record in records for each in record.get("edits", [record])]
    assert sorted(e["text"] for e in json.loads(saved(page))["work"].values()) == sorted(texts)


def test_a_file_of_version_1_is_read_and_any_other_changes_nothing(quiz):
    page = quiz()
    page.place("#mean form").type("5")
    good = {"exercise:slip": {"text": "2", "right": True, "earlier": [], "page": "quiz"}}
    file, before = {"format": "proofbook-work", "version": 1, "work": good}, stored(page)
    for content, said in [
        ("my notes", "not a file of saved work"),
        (file | {"version": 2}, "later edition"),
        (file | {"work": good | {"exercise:mean": {"text": 6}}}, "damaged"),
        (file | {"work": None}, "damaged"),
    ]:
        store(page, {})
        assert said in restore(page, json.dumps(content).encode())
        assert stored(page) == before
    store(page, {})
    restore(page, json.dumps(file).encode())
    expect(page.locator("[data-verdict=right]")).to_have_id("slip")


def work_file(work):
    pieces = {key: {"earlier": []} | piece for key, piece in work.items()}
    return json.dumps({"format": "proofbook-work", "version": 1, "work": pieces}).encode()


def test_a_pick_that_a_file_replaces_can_be_had_back(quiz):
    page = quiz()
    form, mine = page.place("#slip form"), page.get_by_role("radio", name="So it is")
    mine.check()
    restore(page, work_file({"exercise:slip": {"text": "1", "right": True}}))
    expect(form.status).to_contain_text("Not yet")
    store(page, {})
    form.box.get_by_text("Earlier versions (1)").click()
    expect(form.box.locator(".versions")).to_contain_text("So it is")
    form.button("Restore").click()
    expect(mine).to_be_checked()
    assert page.errors == []


def test_a_file_cannot_call_a_wrong_answer_right(quiz):
    page = quiz()
    form = page.place("#mean form").type("6")
    form.button("Check").click()
    piece = {"text": "7", "right": True, "earlier": [{"text": "8", "right": True}]}
    restore(page, work_file({"exercise:mean": piece}))
    expect(form.box.get_by_role("textbox")).to_have_value("6")
    assert versions(form) == ["7", "8"]
    assert form.box.locator(".versions button").all_text_contents() == ["Restore"] * 2
