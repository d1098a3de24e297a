"""A student's answers on a problem sheet, when the browser cannot keep them."""

from playwright.sync_api import expect

from tests.live.test_work import BLOCKED
from tests.sheets.conftest import course  # noqa: F401


def test_answers_that_cannot_be_saved_are_carried_on_from_a_file(course, serve, visit):  # noqa: F811
    [site] = course.rglob("site")

    def sit(student, answer, **options):
        page = visit(serve(site), **options)
        page.get_by_label("Your student id").fill(student)
        page.get_by_role("button", name="Start").click()
        page.get_by_label("Your answer to question 1").fill(answer)
        return page

    lab = sit("417", "12", before=BLOCKED)
    with lab.expect_download() as download:
        lab.get_by_role("button", name="Download it").click()
    home, other = sit("00417", "5"), sit("plover", "6")
    for page, said, answer in [(home, "Restored 1 answer.", "12"), (other, "id 417", "6")]:
        page.locator("input[type=file]").set_input_files(download.value.path())
        expect(page.locator("#hand-in .status")).to_contain_text(said)
        expect(page.get_by_label("Your answer to question 1")).to_have_value(answer)
    expect(home.locator(".versions pre")).to_have_text("5")
    assert lab.errors == home.errors == other.errors == []
