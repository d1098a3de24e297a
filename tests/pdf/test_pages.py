"""What a reader finds on the printed pages of a small book."""

import json
import re
from itertools import groupby, pairwise

import pypdf
import pypdfium2
import pytest
from docutils import nodes

from proofbook.publish.errors import BuildError
from proofbook.publish.pdf.compiling import write_pdf
from proofbook.publish.pdf.manuscript import write_manuscript
from proofbook.publish.tree import kinds
from proofbook.publish.tree.elements import (
    block,
    box,
    fold,
    formula,
    inline,
    mark,
    paragraph,
    rich,
    row,
    table,
)

DISC = '<svg xmlns="http://www.w3.org/2000/svg" width="360pt" height="90pt"><circle cx="240" cy="60" r="{}"/></svg>'  # noqa: E501


def disc(radius=50):
    picture = kinds.Picture.of(alt="A black disc")
    picture["content"], picture["mime"] = DISC.format(radius).encode(), "image/svg+xml"
    return nodes.figure("", picture, nodes.caption("", "A disc."), label="Figure 7.9")


def section(title, *body, number=""):
    return nodes.section("", nodes.title("", "", title), *body, number=number)


def chain(start, *steps):
    lines = (
        block("div", inline("span", "$=$"), formula(latex), inline("span", why), mark("general"))
        for latex, why in steps
    )
    return kinds.Chain.of(block("div", formula(start)), *lines)


def display(latex):
    return nodes.math_block(latex, latex)


@pytest.fixture(scope="module")
def specimen(tmp_path_factory, print_in):
    """The PDF of a chapter with one of everything."""
    answer = fold("answer", "Answer", paragraph("The label is one."))
    claim = kinds.Claim.of(inline("span", "(a)"), paragraph(formula(r"R(f) \ge R(m)")))
    steps = kinds.Steps.of(
        chain("R(f)", (r"\mathbb{E}[(Y - m(X))^{2}]", "linearity")),
        fold("source.web-only", "Source", paragraph("secret")),
    )
    helps = (
        fold("hint", "Hint", paragraph("Try the floor.")),
        fold("solution", "Solution", paragraph("It rises by a square.")),
    )
    return print_in(
        tmp_path_factory.mktemp("specimen") / "mon livre é",
        box("question", "Question", [], paragraph(r"Which label, if $\hat p = 0.3$?"), answer),
        section(
            inline("span", *rich("The floor under $R(f)$")),
            box("result", "Theorem 7.4", ["A floor"], claim, id="floor"),
            kinds.Proof.of(paragraph("Expand the square."), steps, paragraph("∎")),
            block("div.web-only", paragraph("Edit and run")),
            disc(),
            fold("dropdown", "More", paragraph("A folded remark.")),
            box("exercise", "Exercise 7.3", [], paragraph("Find the risk."), *helps, id="shifted"),
            number="7.1",
        ),
    )


def page_with(pages, text):
    (found,) = (number for number, page in pages.items() if text in page)
    return found


def links(pdf):
    """Each link, as the printed numbers of the page that it is on and the page that it opens."""
    reader = pypdf.PdfReader(pdf)
    found = set()
    for number, page in zip(reader.page_labels, reader.pages, strict=True):
        for annotation in page.get("/Annots", []):
            if "/Dest" in annotation:
                place = annotation["/Dest"]
                at = reader.get_page_number(place[0].get_object())
                found.add((number, reader.page_labels[at]))
    return found


def test_numbers_are_the_sites_and_not_counted_again(specimen, read):
    text = " ".join(read(specimen).values())
    for label in ("Theorem 7.4 A floor", "Figure 7.9 A disc", "Exercise 7.3", "7.1 The floor"):
        assert label in text


def test_web_controls_are_left_out_and_folds_stand_open(specimen, read):
    text = " ".join(read(specimen).values())
    for control in ("Source", "secret", "Edit and run", "Checked in general"):
        assert control not in text
    assert "A folded remark." in text


def test_the_answer_is_at_the_foot_of_the_questions_page(specimen, read):
    pages = read(specimen)
    page = pages[page_with(pages, "Which label")]
    assert page.index("Which label") < page.index("Expand the square") < page.index("label is one")


def test_hints_and_solutions_are_at_the_back_and_linked_both_ways(specimen, read):
    pages = read(specimen)
    asked, hint, solution = (
        page_with(pages, text) for text in ("Find the risk", "Try the floor", "rises by a square")
    )
    assert int(asked) < int(hint) < int(solution)
    assert f"Hint, p. {hint} Solution, p. {solution}" in pages[asked]
    assert f"p. {asked}" in pages[hint] and f"p. {asked}" in pages[solution]
    assert {(asked, hint), (hint, asked), (asked, solution), (solution, asked)} <= links(specimen)


@pytest.mark.parametrize(("reason", "linked"), [("Lemma 7.1", True), ("linearity", False)])
def test_a_reason_is_a_link_only_if_it_cites_a_numbered_result(print_in, tmp_path, reason, linked):
    lines = chain("a", ("b", nodes.reference("", reason, refuri="terms.html")))
    assert any(source == "3" for source, _ in links(print_in(tmp_path, lines))) == linked


def test_the_index_and_the_page_list_give_printed_pages(specimen, read):
    pages = read(specimen)
    opening = page_with(pages, "Which label")
    assert re.search(rf"risk, {opening}(?!,)", list(pages.values())[-1])
    assert json.loads(specimen.with_name("pages.json").read_text("utf-8")) == {
        "chapters": {"chapter": int(opening), "terms": int(list(pages)[-1])},
        "results": {"floor": int(page_with(pages, "Theorem 7.4 A floor"))},
        "exercises": {"shifted": int(page_with(pages, "Find the risk"))},
    }


def test_bookmarks_nest_sections_in_chapters_in_parts(specimen):
    def titles(items):
        return [titles(item) if isinstance(item, list) else item.title for item in items]

    assert titles(pypdf.PdfReader(specimen).outline) == [
        *("Contents", "Preface", "Part I Guess"),
        ["7 A specimen", ["7.1 The floor under R(f)"]],
        *("Hints", ["Hints for Chapter 7"], "Solutions", ["Solutions for Chapter 7"], "Index"),
    ]


def test_an_unchanged_site_is_not_set_again_but_a_changed_figure_is(printed, tmp_path):
    printed(disc())
    site, pdf = tmp_path / "html", tmp_path / "book.pdf"
    before, written = pdf.read_bytes(), pdf.stat().st_mtime_ns
    (site / "book.pdf").unlink()
    write_manuscript(tmp_path)
    write_pdf(tmp_path)
    assert pdf.stat().st_mtime_ns == written
    assert (site / "book.pdf").read_bytes() == before

    pdf.write_bytes(before[:100])  # an interrupted build
    write_manuscript(tmp_path)
    write_pdf(tmp_path)
    assert pdf.read_bytes() == before

    printed(disc(20))
    assert before != pdf.read_bytes() == (site / "book.pdf").read_bytes()


TYPST_SYNTAX = [
    '#panic("run")',
    "] #panic() [",
    "= Heading",
    "- item",
    "+ item",
    "1. item",
    "/ term: x",
    "a // b /* c",
    "*b* _i_ `r`",
    "<label> @ref",
    "back\\ slash\\",
    "a~b --- c -? ...",
    "\"q\" 'r'",
    "(x).y; z",
    "cost $5",
]


@pytest.mark.parametrize(
    "made",
    [
        paragraph,
        lambda text: paragraph(nodes.emphasis("", "a"), text),
        lambda text: paragraph(nodes.literal("", "a"), text),
        section,
        lambda text: table(["a"], block("tbody", row(text))),
        lambda text: paragraph(nodes.literal("", text)),
        lambda text: nodes.literal_block("", text),
    ],
)
def test_text_stays_text(printed, made):
    pages = printed(*(made(nodes.Text(text)) for text in TYPST_SYNTAX))
    text = " ".join(page for number, page in pages.items() if number.isdigit())
    assert [syntax for syntax in TYPST_SYNTAX if syntax not in text] == []


def test_long_formulas_words_and_code_break_and_lose_nothing(printed):
    terms = [rf"\frac{{{1000 + n}}}{{x}}" for n in range(30)]
    names = [f"name{n}" for n in range(60)]
    pages = printed(
        display(rf"y = \mathbb{{E}}\left[{' + '.join(terms)}\right]^2"),
        nodes.literal_block("", f"{', '.join(names)}\n{'z' * 300}"),
        paragraph("q" * 200, " ", nodes.literal("", "j" * 200)),
    )
    page = pages[page_with(pages, "name59")]
    assert re.findall(r"10\d\d", page) == [str(1000 + n) for n in range(30)]
    assert re.findall(r"name\d+", page) == names
    assert [page.count(letter) for letter in "zqj"] == [300, 200, 200]


def test_no_line_ends_at_the_sign_before_infinity(print_in, tmp_path):
    finite = r"$E[Y^2] < \infty$, $E[(Y - m(X))^2 (a + b + c)] < \infty$, "
    pdf = print_in(tmp_path, *(paragraph("i " * at + finite * 4) for at in range(40)))
    text = "".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf))
    assert len(re.findall(r"\] ?< ?∞", text)) == 320


def test_no_line_ends_inside_brackets(print_in, tmp_path):
    rate = r"$F(h) = P(h(X) = 1 \mid Y = 0, Z = 2)$, "
    pdf = print_in(tmp_path, *(paragraph("i " * at + rate * 4) for at in range(40)))
    text = "\n".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf))
    lines = text.splitlines()
    assert text.count("𝑍") == 160 and all(line.count("(") == line.count(")") for line in lines)


def test_a_listing_breaks_between_functions_and_its_end_stays_with_its_output(printed):
    def cell(at):
        functions = (
            f"def f{at}x{n}():\n" + "    y = 1\n" * 4 + f"    g{at}x{n}()" for n in range(3)
        )
        code, output = "\n\n".join(functions), f"o{at}o"
        halves = {"cell_input": code, "cell_output": output}.items()
        parts = (nodes.container("", nodes.literal_block(t, t), classes=[c]) for c, t in halves)
        before = (paragraph("So.") for _ in range(at % 7))
        return nodes.container("", *before, *parts)

    pages = printed(*map(cell, range(30)))
    starts, ends = (
        [[page_with(pages, f"{name}{at}x{n}(") for n in range(3)] for at in range(30)]
        for name in "fg"
    )
    assert starts == ends and any(len(set(each)) > 1 for each in starts)
    assert [page_with(pages, f"o{at}o") for at in range(30)] == [each[-1] for each in ends]


def test_a_figure_follows_its_question_and_never_parts_a_listing(printed):
    def explorer(at):
        figure = disc()
        figure["label"] = f"d{at}d"
        code = "\n\n".join(f"s{at}x{n}()" + "\ny = 1" * 4 for n in range(3))
        asked = box("question", "Explore", [], paragraph(f"q{at}q"))
        words = (paragraph(f"w{at}x{n}w") for n in range(1 + at % 7))
        return block("div.explorer", asked, figure), *words, nodes.literal_block(code, code)

    pages = printed(*(part for at in range(24) for part in explorer(at)))
    text = " ".join(pages.values())
    for at in range(24):
        assert text.index(f"q{at}q") < text.index(f"d{at}d") < text.index(f"s{at}x0(")
    assert any(page_with(pages, f"w{at}x0w") != page_with(pages, f"d{at}d") for at in range(24))
    assert any(text.index(f"w{at}x0w") < text.index(f"d{at}d") for at in range(24))


def test_the_end_mark_shares_the_last_line_of_a_calculation(print_in, tmp_path):
    steps = kinds.Steps.of(chain("a", ("b", "first"), ("c", "last")))
    proof = kinds.Proof.of(paragraph("So."), steps, paragraph("∎"))
    page = pypdfium2.PdfDocument(print_in(tmp_path, proof))[8]
    text = page.get_textpage()
    baseline = text.get_charbox(text.get_text_range().index("last"))[1]
    shapes = (each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))
    [bottom] = (low for left, low, right, _ in shapes if right - left < 6)
    assert bottom == pytest.approx(baseline, abs=1)


def test_bars_hug_a_name_and_grow_with_their_brackets(print_in, tmp_path):
    body = paragraph(r"$|\log x|$"), display(r"\left[\frac{\sum_i a}{\sum_i b} \mid Z\right]")
    page = pypdfium2.PdfDocument(print_in(tmp_path, *body))[8]
    text = page.get_textpage()
    signs = text.get_text_range()
    bar, letter = (text.get_charbox(signs.index("log") + at) for at in (-1, 0))
    assert signs[signs.index("log") - 1] == "|" and letter[0] - bar[2] < 2.5  # points
    ink = page.render(4, grayscale=True).to_numpy().reshape(2880, -1) < 128
    tall = [any(on and len(list(run)) > 4 * 20 for on, run in groupby(x)) for x in ink.T[::2]]
    assert sum(on for on, _ in groupby(tall)) == 3  # two brackets and a bar, each over 20 points


def test_a_box_keeps_its_opening_words_with_their_table(printed):
    def example(at):
        grid = table(["x"], block("tbody", *(row(f"t{at}t") for _ in range(6))))
        evidence = kinds.Shown.of(
            paragraph(f"Claim c{at}c can fail."), block("div.table-scroll", grid)
        )
        moral = (paragraph("So.") for _ in range(4 + at % 7))
        return kinds.Box.of(evidence, *moral)

    boxes = list(map(example, range(20)))
    for each in boxes:
        each["kind"] = "counterexample"
    pages = printed(*boxes)
    assert all(page_with(pages, f"c{at}c") == page_with(pages, f"t{at}t") for at in range(20))


@pytest.mark.parametrize("fraction", [r"$\frac{x_{g_j}^2}{y_{g_j}^2}$", r"$\frac{1}{2}$"])
def test_fractions_on_neighbouring_lines_do_not_touch(print_in, tmp_path, fraction):
    lines = [part for _ in range(9) for part in (fraction, inline("br"))]
    page = pypdfium2.PdfDocument(print_in(tmp_path, paragraph(*lines)))[8]
    ink = page.render(4, grayscale=True).to_numpy()[:, :400].reshape(2880, -1).min(1) < 200
    blanks = [len(list(rows)) for inked, rows in groupby(ink) if not inked]
    assert sum(4 * 2.5 < blank < 4 * 10 for blank in blanks) >= 8  # gaps of 2.5 to 10 points


def test_the_package_and_the_notebooks_can_be_saved_from_the_pdf(print_in, tmp_path, read):
    files = {"proofbook-9-py3-none-any.whl": b"PK\x00\xff", "notebooks/été.ipynb": b"{}"}
    (tmp_path / "html/notebooks").mkdir(parents=True)
    for name, data in files.items():
        (tmp_path / "html" / name).write_bytes(data)
    pdf = print_in(tmp_path, paragraph("Words."))
    saved = {each.alternative_name: each.content for each in pypdf.PdfReader(pdf).attachment_list}
    assert saved == {name.rpartition("/")[2]: data for name, data in files.items()}
    assert 'pip install "./proofbook-9-py3-none-any.whl[notebook]"' in read(pdf)["ii"]


def test_a_wide_table_is_printed_in_parts_that_each_name_the_rows(printed):
    numbers = [str(123456700 + n) for n in range(30)]
    pages = printed(table(["row", *"c" * 30], block("tbody", row("first", *numbers))))
    page = pages[page_with(pages, numbers[0])]
    assert re.findall(r"1234567\d\d", page) == numbers
    assert page.count("first") == page.count("row") > 2


def test_a_cell_may_span_more_rows_than_a_page_holds(printed):
    rows = [row(f"r{at}r") for at in range(120)]
    rows[0].insert(0, kinds.Cell.of("group", rowspan=120))
    text = " ".join(printed(table(["a", "b"], block("tbody", *rows))).values())
    assert re.findall(r"r(\d+)r", text) == list(map(str, range(120)))


def test_links_may_stand_in_a_heading_in_a_tables_head_and_at_their_own_anchor(printed):
    def link(words):
        return nodes.reference("", words, refid="here")

    grid = table(["a"], block("tbody", *(row("x") for _ in range(80))))
    grid.rows("thead")[0][0] += link("head")
    pages = printed(
        nodes.paragraph("", "", link("itself"), ids=["here"]),
        section(link("Title"), grid, number="7.1"),
    )
    assert "itself 7.1 Title ahead" in pages["3"] and "Title" in pages["5"]


def test_a_page_that_ends_inside_a_result_says_so(printed):
    def result(at):
        lines = (paragraph(f"r{at}r") for _ in range(15 + at))
        return box("result", f"Theorem 7.{at}", [], *lines, id=f"result-{at}")

    pages = [*printed(*map(result, range(8))).values()]
    said = [re.findall(r"Theorem\s7\.(\d)\scontinues", page) for page in pages]
    shown = [set(re.findall(r"r(\d)r", page)) for page in pages]
    split = [sorted(here & overleaf) for here, overleaf in pairwise([*shown, set()])]
    assert said == split and any(split)


def test_a_long_proof_never_leaves_one_line_alone_on_a_page(printed):
    def part(at):
        lines = chain("a + b + c + d + e + f + g", *[("x", f"c{at}c")] * 5)
        filler = (paragraph(".") for _ in range(at % 5))
        return section(nodes.Text(f"Heading {at}h"), lines, *filler)

    pages = printed(*map(part, range(40))).values()
    counts = [[page.count(f"c{at}c") for page in pages if f"c{at}c" in page] for at in range(40)]
    assert all(sum(split) == 5 and min(split) >= 2 for split in counts)
    assert any(len(split) == 2 for split in counts)
    for at in range(40):
        assert f"Heading {at}h" in next(page for page in pages if f"c{at}c" in page)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (display(rf"\sqrt{{{'x + ' * 60} y}}"), r"chapter.md:1: the formula \$\\sqrt.* is wider"),
        (paragraph(r"$\nosuch{x}$"), r"chapter.md:1: the formula \$\\nosuch"),
        (paragraph(rf"$\sqrt{{{'x + ' * 60} y}}$"), "chapter: .*even at half its size, is wider"),
        (paragraph("x" + "\u2060," * 200), "chapter, on page 3, has a line outside"),
        (
            table(
                ["a"], block("tbody", row([inline("br") if at % 2 else "x" for at in range(200)]))
            ),
            "has a line outside",
        ),
        (block("canvas"), "chapter.md:1: Print has no form for <canvas>.* web-only"),
        (nodes.option_list(), "chapter.md:1: Print has no form for <option_list>"),
        (
            paragraph(nodes.reference("", "there", refid="gone")),
            "md:1: a link leads to chapter#gone",
        ),
        (paragraph("ᚠ"), "chapter.md:1: no font of the PDF has the character 'ᚠ'"),
    ],
)
def test_what_cannot_be_printed_is_named_and_leaves_no_pdf(printed, tmp_path, body, message):
    (tmp_path / "book.pdf").write_text("an older book")
    with pytest.raises(BuildError, match=message):
        printed(body)
    assert not (tmp_path / "book.pdf").exists()
