"""What a reader can do on a page, in a browser."""

import pytest
from playwright.sync_api import expect

from proofbook.publish.site import add_assets

PAGE = "chapters/sample.html"
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


@pytest.fixture
def address(serve, sampler_site):
    return serve(sampler_site) + PAGE


@pytest.fixture(params=["served", "from disk"])
def anywhere(request, address, sampler_site):
    return address if request.param == "served" else (sampler_site / PAGE).as_uri()


def is_dark(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return int(colour.removeprefix("rgb(").split(",")[0]) < 128


def test_a_reference_previews_on_hover_and_on_focus(visit, anywhere):
    page = visit(anywhere)
    preview = page.get_by_role("tooltip")
    page.get_by_role("link", name="risk").hover()
    expect(preview).to_contain_text("The mean loss")
    expect(preview.locator("math")).to_have_count(1)
    page.mouse.move(0, 0)
    expect(preview).to_be_hidden()
    page.get_by_role("link", name="risk").focus()
    page.keyboard.press("Tab")
    expect(preview).to_contain_text("Average within each strip")
    assert preview.get_by_role("link").get_attribute("href").endswith("/terms.html#term-risk")
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    assert page.errors == []


def test_search_loads_on_use_and_leads_to_the_section(visit, anywhere):
    page = visit(anywhere)
    assert not [url for url in page.requests_made if "search-text" in url or "minisearch" in url]
    page.keyboard.press("/")
    for query, title in [("cafe", "The do operator"), ("ROC", "The mean"), ("towr", "The tower")]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".search li strong").first).to_contain_text(title)
    page.keyboard.press("Enter")
    page.wait_for_url("**/terms.html#the-tower-property")
    assert page.errors == []


def test_a_query_and_an_excerpt_stay_text(visit, address):
    page = visit(address)
    page.get_by_role("button", name="Search").click()
    markup = "<img src=x onerror=alert(1)>"
    page.get_by_role("searchbox").fill(markup)
    expect(page.get_by_role("status")).to_contain_text(markup)
    expect(page.locator(".search li")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_search_says_when_it_cannot_load_and_then_recovers(visit, address):
    page = visit("about:blank")
    page.route("**/search-text.js", lambda route: route.abort())
    page.goto(address)
    page.keyboard.press("/")
    expect(page.get_by_role("status")).to_contain_text("could not be loaded")
    page.unroute("**/search-text.js")
    page.get_by_role("searchbox").fill("tower")
    expect(page.locator(".search li").first).to_be_visible()


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_theme_follows_the_system_until_it_is_switched(visit, address, system):
    page = visit(address, color_scheme=system)
    assert is_dark(page) == (system == "dark")
    page.get_by_role("switch", name="Dark mode").click()
    page.reload()
    assert is_dark(page) == (system == "light")
    expect(page.get_by_role("switch", name="Dark mode")).to_be_checked(checked=system == "light")


@pytest.mark.parametrize("storage", [BLOCKED, FULL], ids=["blocked", "full"])
def test_the_switches_work_without_storage(visit, address, storage):
    page = visit(address, before=storage)
    page.get_by_role("switch", name="Dark mode").click()
    page.get_by_role("switch", name="Code").click()
    assert is_dark(page)
    expect(page.get_by_role("switch", name="Code")).not_to_be_checked()
    assert page.errors == []


def test_without_scripts_a_phone_still_has_formulas_and_contents(visit, address):
    page = visit(address, width=375, java_script_enabled=False)
    expect(page.locator("h2 .katex-html")).to_be_visible()
    expect(page.get_by_role("switch")).to_have_count(0)
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Terms").click()
    expect(page.locator("h1")).to_contain_text("Terms")


def test_on_a_phone_a_sum_wraps_and_a_fraction_scrolls_by_keyboard(visit, address):
    page = visit(address, width=375)
    wrapped, fraction = page.locator(".katex-display").all()
    expect(fraction).to_have_attribute("tabindex", "0")
    expect(page.locator("p .katex.long")).to_have_attribute("tabindex", "0")
    assert wrapped.evaluate("box => box.scrollWidth === box.clientWidth")
    assert fraction.locator(".mfrac").bounding_box()["x"] >= fraction.bounding_box()["x"]
    fraction.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_full_stop_stays_with_its_formula(visit, address):
    page = visit(address)
    paragraph = page.locator("p", has_text="It ends with")
    assert paragraph.text_content().endswith(".")
    assert paragraph.locator(".stop").bounding_box()["width"] == 0
    drawn = "all => all.map(piece => getComputedStyle(piece, '::after').content)"
    *others, last = paragraph.locator(".katex-base").evaluate_all(drawn)
    assert ({*others}, last) == ({"none"}, '"."')


def test_added_assets_reach_only_the_pages_that_need_them(sampler, serve, visit, tmp_path):
    folder = tmp_path / "widget"
    folder.mkdir()
    (folder / "look.css").write_text("h1 { opacity: 0.5 }")
    (folder / "word.js").write_text("export default 'ran'")
    (folder / "main.js").write_text("import word from './word.js'; document.title = word")
    sampler.build().build(lambda app: add_assets(app, folder, "widget", when="ROC"))
    page = visit(serve(sampler.site) + PAGE)
    expect(page).to_have_title("ran")
    expect(page.locator("h1")).to_have_css("opacity", "0.5")
    assert "widget" not in sampler.html("chapters/terms.html")
    assert visit((sampler.site / PAGE).as_uri()).errors == []


@pytest.mark.parametrize("touch", [True, False])
def test_a_step_in_words_says_so_where_nothing_can_hover(visit, address, touch):
    page = visit(address, 375, has_touch=touch, is_mobile=touch)
    step = '<div class="prose-step"><p>So.</p><span class="mark" title="In words">¶</span></div>'
    page.locator(".text").evaluate("(text, step) => { text.innerHTML = step }", step)
    shown = page.locator(".mark").evaluate("mark => getComputedStyle(mark, '::after').content")
    assert ("In words" in shown) == touch
