"""What a stock Jupyter Book shows is shown alike in the site, the PDF and the notebook."""

import json
import re
from base64 import b64encode

import nbformat
import pypdfium2
import pytest
import yaml
from markdown_it import MarkdownIt
from PIL import Image
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from benchmarks.books import ROOT
from proofbook.display import MIME_TYPE
from tests.books import with_chapters

PROSE = [
    *("Mist at dawn", "cloud --> rain", "Try number 2.1, or not."),
    *("Figure 1.1", "A brass gauge.", "Rain is 雨", "☔", "Whatever the area of the funnel."),
    *("Warning", "Snow must be melted", "and spread", "Tip", "Read at nine", "funnel level"),
    *("Why nine?", "at breakfast", "Nobody reads", "Trace", "a twentieth", "Dew does not"),
    *("Metric", "Use millimetres", "Imperial", "hundredths", "Upland", "Wetter in summer"),
    *("Station four", "Coast", "Fog is common", "Since 1931", "Figure 1.2", "The catchment."),
    *("Table 1.1 Monthly totals", "Two stations", "autumn 340", "An old reading", "five inches"),
    *(
        "Fair and still",
        "A proverb",
        "Listing 1.1 The same in R",
        "mean(rain)",
        "A funnel over a bottle",
    ),
    *(
        "Definition 1.1 Wet day A day",
        "Theorem 1.1 Totals add (not checked)",
        "Lemma (not checked)",
    ),
    *(
        "Proof (not checked).",
        "By Theorem 1.1 and Definition 1.1, do Exercise 1.1 and Exercise 2.1",
    ),
    *(
        "Counting wet days",
        "Exercise 1.2",
        "Look out of",
        "Exercise 1.3",
        "1.2 A second title",
        "by (1.1).",
        "Quoted words.",
        "each.depth for each",
    ),
    *("Frost Bring it indoors.", "depth(day) -> float", "at night, shepherd", "# Not a heading"),
]
OUTPUTS = [
    *("moor June 72.25 72.25", "gauge_17", "700035.125", "Wettest marked", "72.250"),
    *("The mean is", "Roughly", "overflow", "leaking", "Solution to Exercise 2.1 Like so."),
    *("It was 40,", "and is 41."),
]


def squeezed(text):
    return "".join(text.split())


def site(notes, page):
    html = (notes.root / f"_build/html/chapters/{page}.html").read_text("utf-8")
    return LexborHTMLParser(html).css_first("article")


def notebook(notes, page):
    return nbformat.read(notes.root / f"_build/html/notebooks/{page}.ipynb", nbformat.NO_CONVERT)


def rendered(notes, page):
    """The notebook as Jupyter shows it."""
    markdown, html = MarkdownIt().enable("table"), ""
    for cell in notebook(notes, page).cells:
        html += markdown.render(cell.source) if cell.cell_type == "markdown" else ""
        for output in cell.get("outputs", []):
            forms = output.get("data", {})
            text = forms.get("text/markdown") or forms.get("text/latex") or output.get("text", "")
            html += forms.get("text/html") or markdown.render(text)
    return LexborHTMLParser(html).body


@pytest.fixture(scope="module")
def pdf(notes):
    return pypdfium2.PdfDocument((notes.root / "_build/book.pdf").read_bytes())


@pytest.fixture(scope="module")
def printed(pdf):
    return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf)


@pytest.mark.parametrize(("page", "phrases"), [("rainfall", PROSE), ("gauges", OUTPUTS)])
def test_each_output_shows_everything(notes, printed, page, phrases):
    article = site(notes, page)
    for control in article.css(".headerlink"):
        control.decompose()
    texts = {"site": article.text(), "notebook": rendered(notes, page).text(), "print": printed}
    for name, text in texts.items():
        assert [each for each in phrases if squeezed(each) not in squeezed(text)] == [], name
        assert not re.search(r"unsaid|\*\*five|<sup|<td", text), name
    assert "rerun this cell" not in printed and "\x1b" not in texts["site"]


@pytest.mark.parametrize("read", [site, rendered])
def test_structure_survives_in_html_and_in_markdown(notes, read):
    page = read(notes, "rainfall")
    assert [page.css_first(tag).text() for tag in ("sup", "sub")] == ["2", "2"]
    assert page.css_first("ol").attrs["start"] == "5"
    assert page.css_first("td[rowspan='2']").text().strip() == "Moor"
    folded = {fold.css_first("summary").text() for fold in page.css("details:not([open])")}
    assert folded == {"Tip", "Why nine?", "Show", "Imperial", "An old reading"}
    first, _, from_pdf, drawn = page.css("img")
    assert (
        "svg" in drawn.attrs["src"] and page.css_first("ol[start='3']").text().strip() == "cumulus"
    )
    assert "20%" in first.html
    assert re.search(r"\.png$|^data:image/png", from_pdf.attrs["src"])


def test_formulas_in_raw_html_are_typeset(notes, printed):
    assert [each.tag for each in site(notes, "rainfall").css(".admonition .math")[-2:]] == [
        "span",
        "div",
    ]
    assert "𝛽agree:𝛾=1intheend" in squeezed(printed)
    assert r"$\beta$ agree:" in "".join(cell.source for cell in notebook(notes, "rainfall").cells)


def test_a_notebook_leaves_the_signs_among_words_and_chemicals_as_they_are(notes):
    text = "".join(cell.source for cell in notebook(notes, "rainfall").cells)
    assert r"\ce{2H2 + O2 -> 2H2O}" in text and r"\vert d\vert \gt 0 \text{ if d > 0}" in text


def test_words_beside_a_listing_in_a_table_leave_it_room(pdf):
    [text] = (t for page in pdf if "drizzle" in (t := page.get_textpage()).get_text_bounded())
    code, words = (text.search(each).get_next()[0] for each in ("drizzle = 3", "Words, which"))
    assert text.get_charbox(code + 10)[2] < text.get_charbox(words)[0]


def test_print_keeps_numbers_widths_and_colours_and_the_title_first(pdf, printed):
    assert "5. fifth day 6. sixth day" in printed and "c. cumulus" in printed
    assert "Start with the first week (p. 3)." in printed and printed.count("(1.1)") == 2
    assert "Playground" not in printed and "out of sight" not in printed
    assert "Ridge(alpha=0.5) print" in printed and "https://example.org/radar" in printed
    assert re.search("Contents .*part i field notes 1 Rainfall", printed, re.IGNORECASE)
    [opening] = (page for page in pdf if "A brass gauge" in page.get_textpage().get_text_bounded())
    [picture] = opening.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    left, _, right, top = picture.get_bounds()
    text = opening.get_textpage()
    assert right - left == pytest.approx(0.2 * 5.25 * 72, abs=1)
    assert top < text.get_charbox(text.search("Rainfall").get_next()[0])[1]
    [styled] = (page for page in pdf if "72.250" in page.get_textpage().get_text_bounded())
    assert (255, 255, 0) in {rgb for _, rgb in styled.render().to_pil().getcolors(10**6)}


def test_a_file_that_raw_html_links_to_is_published(notes):
    address = site(notes, "rainfall").css_first("a[download]").attrs["href"]
    published = notes.root / "_build/html/chapters" / address
    assert published.read_bytes() == (notes.root / "chapters/map.pdf").read_bytes()


def test_tags_hide_and_remove(notes):
    page = site(notes, "gauges")
    assert "groupby" in page.css_first("details:not([open]) > .cell_input").text()
    assert "leaking" in page.css_first("details:not([open]) > .cell_output").text()
    assert "Add one to this" in page.css_first("#plotting > details:not([open])").text()
    assert "secret = 40" not in page.text()
    cells = [cell for cell in notebook(notes, "gauges").cells if cell.cell_type == "code"]
    assert [at for at, cell in enumerate(cells) if cell.metadata.jupyter.source_hidden] == [
        0,
        *range(7, 13),
    ]


def test_the_commands_number_exercises_as_the_pages_do(notes):
    ledger = json.loads((notes.root / "_build/html/results.json").read_bytes())
    numbers = {
        "wet-days": "1.1",
        "rainfall-exercise-1": "1.2",
        "included": "1.3",
        "plotting": "2.1",
    }
    assert {each["id"]: each["number"] for each in ledger["exercises"]} == numbers
    assert ledger["results"] == []
    said = notes.proofbook("syllabus", *numbers)
    assert re.findall(r"Exercise ([\d.]+\d)", said) == list(numbers.values())
    summaries = [each.text() for each in site(notes, "quiz").css("summary")]
    assert summaries == ["Solution to Exercise", "Solution to Exercise 1.1"]


@pytest.mark.parametrize("width", [375, 1280])
def test_tabs_switch_and_nothing_leaves_the_screen(notes, visit, width):
    page = visit((notes.root / "_build/html/chapters/rainfall.html").as_uri(), width, offline=True)
    expect(page.get_by_text("Use hundredths")).to_be_hidden()
    page.locator("summary", has_text="Imperial").press("Enter")
    expect(page.get_by_text("Use hundredths")).to_be_visible()
    expect(page.get_by_text("Use millimetres")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.get_by_role("link", name="on", exact=True).click()
    page.wait_for_url("**/*#a-second-title")
    page.get_by_role("link", name="the readings").click()
    page.wait_for_url("**/*gauges.html#readings")


LONG_CALL = "x = rain" + ".clip(0).fillna('dry').sum(1)" * 5
DEAD_LINKS = [
    '<a href="gone.html">words 0</a>',
    '<a href="../index.html#gone">words 1</a>',
    "[words *2*](gone.md)",
    "[words 3](../index.md#gone)",
    "[words 4](#gone)",
    "{doc}`words 5 <gone>`",
    "{ref}`words 6 <gone>`",
    "{numref}`words 7 <gone>`",
    "[](gone.ipynb)",
    "{prf:ref}`gone-lemma`",
]


def test_dead_links_stop_this_books_own_page_and_a_broken_image_is_named(tmp_path):
    text = "\n\n".join(["# One", "![c](../_toc.yml) ![d](lost.png)", *DEAD_LINKS[:-1]])
    said = with_chapters(tmp_path, {"chapters/roc.md": text}).build(succeeds=False)
    assert re.search("roc.md:3: .*not an image", said), said
    assert re.search("roc.md:3: .*lost.png does not exist", said) and said.count("lost.png") == 1
    assert "Only its text" not in said
    for at in range(len(DEAD_LINKS) - 1):
        assert re.search(f"roc.md:{5 + 2 * at}: .*gone", said), said


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    """Three chapters with one file name, of which the first has links that lead nowhere."""
    exercise = "\n\n(problems)=\n## Problems\n\n:::{exercise}\nWhy?\n:::\n"
    live = "{chapter}`week2-intro` [on](../week2/intro.md#more) [back](../intro.html)"
    chapters = {
        "chapters/week1/intro.md": "\n\n".join(["# First", *DEAD_LINKS, live]) + exercise,
        "chapters/week2/intro.md": f"# Second\n\n## More{exercise}",
        "chapters/intro.md": f"# Third\n\n```python\n{LONG_CALL}\n```{exercise}",
    }
    book = with_chapters(tmp_path_factory.mktemp("weeks"), chapters)
    book.said = book.proofbook("build")
    return book


def test_dead_links_in_notes_are_warned_of_and_keep_their_text(weeks):
    for at in range(len(DEAD_LINKS)):
        assert re.search(f"week1/intro.md:{3 + 2 * at}: WARNING: .*gone", weeks.said), weeks.said
    page, pdf = site(weeks, "week1/intro"), pypdfium2.PdfDocument(weeks.root / "_build/book.pdf")
    printed = "".join(each.get_textpage().get_text_bounded() for each in pdf)
    expected = "".join(f"words{at}" for at in range(8)) + "gone.ipynbgone-lemmaChapter2onback"
    for text in (page.text(), rendered(weeks, "week1-intro").text(), printed):
        assert expected in squeezed(text)
    addresses = [each.attrs["href"] for each in page.css("section > p > a")]
    assert addresses == ["../week2/intro.html", "../week2/intro.html#more", "../intro.html"]


def test_a_line_of_code_with_no_spaces_runs_on_in_print(weeks):
    pdf = pypdfium2.PdfDocument(weeks.root / "_build/book.pdf")
    printed = "".join(each.get_textpage().get_text_bounded() for each in pdf)
    assert squeezed(LONG_CALL) in squeezed(printed).replace("\u200b", "")


def test_a_label_that_notes_repeat_is_warned_of(weeks):
    assert re.search(
        "week2/intro.md:6: .*duplicate label problems, .*chapters/week1/intro", weeks.said
    )


def test_chapters_with_one_file_name_each_have_their_own_addresses(weeks):
    pdf = pypdfium2.PdfDocument(weeks.root / "_build/book.pdf")
    pages = {pdf.get_page_label(at): page.get_textpage() for at, page in enumerate(pdf)}
    titles = {"week1/intro": "First", "week2/intro": "Second", "intro": "Third"}
    for number, (page, title) in enumerate(titles.items(), 1):
        name = page.replace("/", "-")
        assert f"chapters/{page}.html" in weeks.read(f"_build/html/r/chapter-{name}/index.html")
        assert f'notebooks/{name}.ipynb" download' in weeks.page(page)
        assert title in notebook(weeks, name).cells[0].source
        said = weeks.proofbook("syllabus", name, f"{name}-exercise-1")
        assert f"Exercise {number}.1 (PDF" in said
        [label] = re.findall(rf"Chapter {number}: {title} \(PDF p\. (\d+)", said)
        assert title in pages[label].get_text_bounded()


def test_the_sections_of_a_chapter_show_pasted_images_and_files_with_accents(tmp_path):
    book = with_chapters(tmp_path, {"chapters/one.rst": "One\n===\n", "chapters/two.md": "# Two"})
    book.edit("_toc.yml", "chapters/one}", "chapters/one, sections: [{file: chapters/part}]}")
    Image.new("RGB", (30, 10)).save(file := tmp_path / "chapters/un été.png")
    pasted = {"a b.png": {"image/png": b64encode(file.read_bytes()).decode()}}
    text = "# Part\n\n![](attachment:a%20b.png) ![](<un été.png>)"
    cell = nbformat.v4.new_markdown_cell(text, attachments=pasted)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "chapters/part.ipynb")
    book.build()
    for page in (site(book, "part"), rendered(book, "part")):
        assert [each.attrs["width"] for each in page.css("img")] == ["30", "30"]
    assert 'rel="next" href="part.html"' in book.page("one")
    assert 'rel="next" href="two.html"' in book.page("part")


def test_a_notebook_that_is_not_run_shows_its_saved_outputs_but_no_verdict(tmp_path):
    verdict = {MIME_TYPE: {"blocks": [{"text": "Proved"}]}, "text/plain": "Proved"}
    saved = [nbformat.v4.new_output("display_data", e) for e in ({"text/plain": "kept"}, verdict)]
    cells = [
        nbformat.v4.new_markdown_cell("# One"),
        nbformat.v4.new_code_cell("1/0", outputs=saved),
    ]
    off = nbformat.v4.new_notebook(cells=cells, metadata={"mystnb": {"execution_mode": "off"}})
    book = with_chapters(tmp_path, {"chapters/one.ipynb": nbformat.writes(off)})
    book.build()
    assert site(book, "one").css_first(".cell_output").text().strip() == "kept"


def test_a_warning_in_a_notebook_quotes_its_line_of_python(tmp_path):
    code = nbformat.v4.new_code_cell("import warnings\nwarnings.warn('wet')")
    cells = [nbformat.v4.new_markdown_cell("---\nnumbering: false\n---\n# One"), code]
    text = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    (book := with_chapters(tmp_path, {"chapters/one.ipynb": text})).build()
    assert site(book, "one").css_first(".stderr").text().split()[-1] == "warnings.warn('wet')"
    assert "numbering" not in site(book, "one").text()


def test_notes_may_not_take_a_label_from_this_books_own_page(tmp_path):
    text = "(shared)=\n# A title\n"
    book = with_chapters(tmp_path, {"chapters/roc.md": text, "chapters/week.md": text})
    assert "duplicate label shared" in book.build(succeeds=False)


def test_what_cannot_be_printed_stops_only_the_pdf_until_its_remedy_is_followed(tmp_path):
    canvas = "<canvas>Drag me</canvas>\n"
    book = with_chapters(tmp_path, {"chapters/one.md": f"# One\n\nWords.\n\n{canvas}"})
    said = book.proofbook("build", succeeds=False)
    assert re.search("one.md:5: Print has no form for <canvas>.*web-only", said)
    assert "<canvas>" in book.page("one")
    book.edit("chapters/one.md", canvas, f"```{{div}} web-only\n{canvas}```\n")
    book.proofbook("build")


def test_every_page_of_this_book_is_held_to_its_rules():
    config, contents = (
        yaml.safe_load((ROOT / n).read_bytes()) for n in ("_config.yml", "_toc.yml")
    )
    pages = [each["file"] for part in contents["parts"] for each in part["chapters"]]
    assert {"index", *pages} <= {*config["sphinx"]["config"]["proofbook_house_rules"]}
