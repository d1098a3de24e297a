"""A deck of an instructor's own, in a small book, through the real commands."""

import re
import shutil
import subprocess

import pypdfium2
import pytest
from selectolax.lexbor import LexborHTMLParser

from benchmarks.books import ROOT
from tests.books import with_chapters

SMALL = ROOT / "tests" / "markup" / "book"
STATEMENT = """Let {define}`mu`. Then {claim}`spread`.

If {assume}`centred`, then {claim}`when_centred`.
"""
FOLDED = """
:::::{exercise} two-folds
Expand it.

::::{hint}
:::{steps} helper
:::
::::

::::{solution}
:::{steps} spread
:::
::::
:::::
"""
DECK = """# Week é & <b>

## Ask

:::{question}
How low?
:::

:::{answer}
Exactly {number}`means.low`, by {result}`shortcut`.
:::

:::{notes}
A secret.
:::

## One part

:::{result} shortcut
:parts: b
:::

## One step

:::{steps} means.spread
:lines: 2
:::

## A picture

:::{figure} fig-dot
:::

## A cell

:::{output} means.symbol
:::

| name | value |
|---|---|
| kept | $x$ |

## Spread out

:::{result} shortcut
:slides: 2
:::

Here {define}`means.mu`, and {assume}`means.centred`.

## A long caption

:::{figure} fig-tall
:::

## My own picture

![A square](my%20square.svg)
"""
SLIDES = "_build/html/slides"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    chapter = (SMALL / "chapters" / "means.md").read_text("utf-8")
    rules = ["algebra", "definitions", "hypotheses", "linearity", "nonnegative"]
    chapter = chapter.replace("Words come first.\n", STATEMENT)
    chapter, named = re.subn(r"(?<=ipython3\n)(?=[^`]*sp.Symbol\(.x)", ":name: symbol\n", chapter)
    assert named == 1
    chapter += (
        f"\n```{{figure}} ../slides/tall.svg\n:name: fig-tall\n{'A long caption. ' * 30}\n```\n"
    )
    chapter += FOLDED + "".join(f"\n(rule-{name})=\n## {name}\n" for name in rules)
    made = with_chapters(tmp_path_factory.mktemp("decks"), {"chapters/means.md": chapter})
    made.write("proofs/means.py", (SMALL / "proofs" / "means.py").read_text("utf-8"))
    made.write("slides/means.md", "# Means\n\n## Proof\n\n:::{steps} spread\n:::\n")
    made.write("slides/whole.md", "# Whole\n\n## Proof\n\n:::{proof} shortcut\n:::\n")
    square = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    made.write("slides/my square.svg", square)
    made.write("slides/tall.svg", square)
    (made.root / "slides/week 1.md").write_text(DECK, "utf-8-sig", newline="\r\n")
    made.proofbook("build")
    return made


def slides_of(book):
    return LexborHTMLParser(book.read(f"{SLIDES}/week 1.html")).css("section")


def formulas(node):
    return [each.text() for each in node.css("annotation")]


def test_a_chapter_links_to_its_deck_and_the_deck_to_its_pdf(book):
    assert 'href="../slides/means.html"' in book.page("means")
    assert 'href="week%201.pdf"' in book.read(f"{SLIDES}/week 1.html")
    assert slides_of(book)[0].css_first("h1").text().strip() == "Week é & <b>"
    for picture in (each for slide in slides_of(book) for each in slide.css("img")):
        assert (book.root / SLIDES / picture.attributes["src"]).is_file()


def test_print_turns_the_page_for_an_answer_and_has_no_notes(book):
    document = pypdfium2.PdfDocument((book.root / SLIDES / "week 1.pdf").read_bytes())
    pages = [page.get_textpage().get_text_bounded() for page in document]
    assert len(pages) == len(slides_of(book)) + 1
    assert "How low?" in pages[1] and "Exactly" not in pages[1]
    assert "Exactly −0.25" in pages[2]
    assert "secret" not in "".join(pages)


def test_a_part_keeps_its_hypotheses_and_a_definition_from_a_part_left_out(book):
    whole = LexborHTMLParser(book.page("means")).css_first("#shortcut")
    definition, first_claim = formulas(whole.css_first("#shortcut-a"))
    shown = formulas(slides_of(book)[2])
    assert definition in shown
    assert {*shown} == {*formulas(whole)} - {first_claim}


def test_a_whole_proof_has_its_label_its_setting_and_every_line(book):
    page = LexborHTMLParser(book.page("means")).css("#proof-shortcut .line > .formula")
    slide = LexborHTMLParser(book.read(f"{SLIDES}/whole.html")).css("section")[1]
    assert page and list(map(formulas, slide.css(".line > .formula"))) == list(map(formulas, page))
    assert "In the setting of Lemma 1.1" in slide.text() and slide.text().count("Proof.") == 1


def test_a_statement_on_two_slides_loses_nothing_and_says_so(book):
    whole = LexborHTMLParser(book.page("means")).css_first("#shortcut")
    first, second = (slide.css_first(".result") for slide in slides_of(book)[6:8])
    assert formulas(first) and formulas(first) + formulas(second) == formulas(whole)
    assert "(1 of 2)" in first.text() and "(2 of 2)" in second.text()
    assert "Checked" in second.text() and "Checked" not in first.text()


def test_a_definition_and_a_hypothesis_are_the_books_own(book):
    whole = LexborHTMLParser(book.page("means")).css_first("#shortcut")
    said = formulas(slides_of(book)[7].css_first(".words > p"))
    assert len(said) == 2 and {*said} <= {*formulas(whole)}


def test_each_fold_of_an_exercise_has_its_own_premises(book):
    hint, solution = LexborHTMLParser(book.page("means")).css("#two-folds .steps")
    for premise in (r"\mu = \mathbb{E}[Y]", r"\mathbb{E}[Y^{2}] < \infty"):
        assert premise in formulas(hint) and premise in formulas(solution)


def test_lines_on_a_slide_bring_a_definition_that_an_earlier_helper_gave(book):
    page = LexborHTMLParser(book.page("means"))
    named = r"d = Y - \mu"
    assert named in formulas(page.css_first("#steps-means-helper"))
    assert named not in formulas(page.css_first("#steps-means-spread"))
    assert named in formulas(LexborHTMLParser(book.read(f"{SLIDES}/means.html")).body)


def test_some_steps_start_from_the_formula_before_them(book):
    whole = LexborHTMLParser(book.page("means")).css("#steps-means-spread .line > .formula")
    shown = slides_of(book)[3].css(".line > .formula")
    assert list(map(formulas, shown)) == list(map(formulas, whole[1:]))


def test_a_deck_can_be_edited_alone(book):
    book.build()
    book.write(
        "slides/week 1.md", book.read("slides/week 1.md") + "\n## Later\n\nAn afterthought.\n"
    )
    book.build()
    assert "An afterthought." in book.read(f"{SLIDES}/week 1.html")


def test_editing_a_paragraph_prints_no_deck_again(book):
    before = (book.root / SLIDES / "means.pdf").stat().st_mtime_ns
    book.edit("chapters/means.md", "## Shortcut\n", "## Shortcut\n\nOne more paragraph.\n")
    book.edit("chapters/means.md", 'low="-0.25"', 'low="-0.75"')
    book.write("slides/tall.md", "# Tall\n\n## Fits\n\nYes.\n\n## Not\n" + "\nA line.\n" * 40)
    book.write("slides/wide.md", "# Wide\n\n## Not\n\nSee " + "W" * 35 + "\n")
    printed = book.proofbook("build", succeeds=False)
    assert (book.root / SLIDES / "means.pdf").stat().st_mtime_ns == before
    assert "−0.75" in book.read(f"{SLIDES}/week 1.html")
    assert "slides/tall.md:7: Slide 3 is too tall" in printed and "tall.md:3" not in printed
    assert "slides/wide.md:3: Slide 2 is too wide" in printed
    assert not (book.root / SLIDES / "tall.pdf").exists()


def test_each_fault_is_named_with_its_line(book):
    faults = {
        "$$1 = 2$$": "A typed formula is displayed here",
        "$1 = 3$": "A typed formula is displayed here",
        ":::{result} shortcat\n:::": "The book has no result shortcat. Did you mean shortcut?",
        ":::{result} shortcut\n:parts: c\n:::": "The parts of this result are: a b.",
        ":::{steps} means.spread\n:lines: 2-3\n:::": ":lines: takes a run",
        ":::{math}\n1 = 2\n:::": "A deck has no directive {math}.",
        "It is {number}`low`.": "This deck is not a chapter's",
        ":::{result} shortcut\n:slides: 9\n:::": "This statement is too short for 9 slides.",
        ":::{cell} means.symbl\n:::": "The book has no cell named symbl. Did you mean symbol?",
        "Let {define}`means.centred`.": "means.centred is not a definition.",
        "So $\\nonsense$.": "the formula $",
    }
    faults["With {define}`means.rival`."] = "$Y = a$ would be read into the claim"
    book.write("proofs/means.py", book.read("proofs/means.py") + '\nrival = define("Y", a)\n')
    nested = ":::{answer}\nFine.\n\n$$2 = 5$$\n:::"
    *others, rival = faults
    shown = [*others, ":::{steps} means.spread\n:::", rival]
    beside = {
        "So {assume}`means.centred`.": ("{counterexample} means.off_centre", "The table at"),
        "Put {define}`means.rival`.": ("{exercise} a-square", "$Y = a$ would be read into"),
        "Say {define}`means.rival`.": ("{solution} two-folds", "$Y = a$ would be read into"),
    }
    more = [f"## Beside\n\n:::{call}\n:::\n\n{role}" for role, (call, _) in beside.items()]
    faults |= {role: said for role, (_, said) in beside.items()}
    book.write("slides/bad.md", "\n\n".join(["# Bad", *shown, nested, *more]))
    (book.root / "slides/tall.md").unlink(missing_ok=True)
    printed = book.build(succeeds=False)
    for source, said in (faults | {"$$2 = 5$$": "A typed formula"}).items():
        assert f"slides/bad.md:{book.line_of('slides/bad.md', source)}: {said}" in printed
    assert not (book.root / SLIDES / "tall.html").exists()


@pytest.fixture(scope="module")
def exported(book):
    book.proofbook("export", "shortcut", "a-slip", "counterexample-means-off-centre", "fig-dot")
    return book.root / "_build" / "exports"


def test_an_export_has_every_formula_of_the_page(book, exported):
    page = LexborHTMLParser(book.page("means"))
    for formula in (
        e for box in page.css("#shortcut, .line > .formula")[:7] for e in formulas(box)
    ):
        assert formula in (exported / "shortcut.tex").read_text("utf-8")
    assert b"<circle" in (exported / "fig-dot.svg").read_bytes()
    assert pypdfium2.PdfDocument((exported / "fig-dot.pdf").read_bytes())[0].get_size() == (360, 90)
    assert "Did you mean fig-dot?" in book.proofbook("export", "fig-dots", succeeds=False)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_exported_latex_compiles(exported):
    for file in exported.glob("*.tex"):
        subprocess.run(["pdflatex", "-halt-on-error", file.name], cwd=exported, check=True)
        assert file.with_suffix(".pdf").is_file()
