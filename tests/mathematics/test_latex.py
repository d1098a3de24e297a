"""What is mathematics in a page, what its macros stand for, and how a display is laid out."""

import pypdfium2
import pytest
from markdown_it import MarkdownIt

from benchmarks.formulas import formulas, print_page
from proofbook.publish.errors import BuildError
from proofbook.publish.mathematics import html
from proofbook.publish.mathematics.delimiters import read_mathematics
from proofbook.publish.mathematics.equations import Mark, display
from proofbook.publish.mathematics.macros import Macros


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It costs $5 and $12.", []),
        ("From $5-$10, or US$1,000.50 and US$3", []),
        ("Either 5$ or 12$.", []),
        ("Pay $5 for $x$, $2 x$ or $ y $.", ["x", "2 x", " y "]),
        (r"2$\times$3 and $1$, $2$ and \$4", [r"\times", "1", "2"]),
        (r"\(x^2\), \(a\) and `\(b\)`", ["x^2", "a"]),
        (r"$\text{if $x$ is} y$", [r"\text{if $x$ is} y"]),
        (r"\\(x^2\\), \\[a \\ b\\] and \[c \\[1em] d\]", ["x^2", r"[a \\ b]", r"[c \\[1em] d]"]),
        (r"As in \[1\] \(see above\).", []),
        (r"So \[ a = b \] and $$c$$.", ["[a = b]", "[c]"]),
        ("The mean is\n$$\na\n+ b\n$$\nas before.", ["[a\n+ b]"]),
        ("It is $$\na\n$$\nand then\n$$\nb\n$$", ["[a]", "[b]"]),
        ("> - So\n>   \\[\n>   a\n>   =\n>   b\n>   \\]", ["[a\n=\nb]"]),
        ("So $\n\\begin{matrix} a \\end{matrix}\n$.", ["\n\\begin{matrix} a \\end{matrix}\n"]),
        (r"$\begin{align} a \end{align}$", [r"[\begin{align} a \end{align}]"]),
        ("    $$a$$\n\n```\n$$b$$\n```", []),
    ],
)
def test_what_is_mathematics(text, found):
    assert [f"[{f.strip()}]" if shown else f for f, shown in formulas(text)] == found


def test_dollars_that_are_money_stay_in_the_text():
    assert MarkdownIt().use(read_mathematics).renderInline("$5 and $12") == "$5 and $12"


@pytest.mark.parametrize(
    ("definition", "use", "meaning"),
    [
        (r"\newcommand{\EE}{\mathbb{E}}", r"\EE[X] \EEE", r"\mathbb{E}[X] \EEE"),
        (r"\newcommand\n[1]{\lVert#1\rVert}", r"\n{\n x}y", r"\lVert\lVert x\rVert\rVert y"),
        (r"\newcommand{\p}[2][n]{#2_#1}", r"\p{a} \p[k]{b}", "a_n b_k"),
        (r"\def\pair#1#2{(#1, #2)}", r"\pair a{bc}", "(a, bc)"),
        (r"\DeclareMathOperator*{\am}{am}", r"\am_x", r"\operatorname*{am}_x"),
        (r"\let\e=\varepsilon \renewcommand{\R}{R}", r"\e\R", r"\varepsilon R"),
        ("", "a % note\n\\mbox{5% a_b} \\%", r"a \text{5\% a\_b} \%"),
        ("", r"x_\max^\infty", r"x_{\max}^\infty"),
        (
            "",
            r"e^\sqrt x \hat\bm\beta x_\bar{a}b",
            r"e^{\sqrt x} \hat{\boldsymbol\beta} x_{\bar{a}}b",
        ),
        ("", r"\pmatrix{a \cr b} \unicode{x3b1}", r"\begin{pmatrix}a \\ b\end{pmatrix} α"),
        ("", r"\begin{array}{@{}*{2}{r}|p{2cm}@{\,}}", r"\begin{array}{rr|l}"),
        ("", r"\root 3\of x \buildrel d\over =", r"\sqrt[ 3] x \stackrel{ d} ="),
        ("", r"\begin{array}\\ a", r"\begin{array}{c} a"),
        ("", r"\begin{aligned}[t] a", r"\begin{aligned} a"),
        ("", "\\bar\N{NO-BREAK SPACE}x", r"\bar x"),
        ("", r"\set{x} \one", r"\{x\} 1"),
    ],
)
def test_macros(definition, use, meaning):
    macros = Macros({"set": [r"\{#1\}", 1], "one": "1"})
    assert macros.expand(definition) == ""
    assert macros.expand(use) == meaning


@pytest.mark.parametrize("latex", [r"\def\a{\a}\a", r"\def\a#1{\a{#1#1}}\a x", r"\def\a{"])
def test_a_macro_that_cannot_be_expanded_is_refused(latex):
    with pytest.raises(BuildError, match=r"without end|} is missing"):
        Macros({}).expand(latex)


@pytest.mark.parametrize(
    ("latex", "form", "body", "mark"),
    [
        ("a = b\n\nc = d", "gathered", r"a = b \\ c = d", Mark()),
        (r"a &= b \\[2pt] &= c \\", "aligned", r"a &= b \\ &= c", Mark()),
        (r"\begin{multline*} a \\ + b \end{multline*}", "gathered", r"a \\ + b", Mark()),
        (r"\begin{eqnarray} a &=& b \nonumber \end{eqnarray}", "aligned", "a &= b", Mark()),
        (r"\begin{alignat}{2} a &= b \end{alignat}", "aligned", "a &= b", Mark()),
        (r"\begin{split} a &= b \\ &= c \end{split}", "aligned", r"a &= b \\ &= c", Mark()),
        (
            r"\begin{align} a &= b \end{align} \begin{equation*} c \end{equation*}",
            "gathered",
            r"\begin{aligned} a &= b \end{aligned} \\ \begin{gathered} c \end{gathered}",
            Mark(),
        ),
        (r"\begin{equation} a \label{x} \tag*{A} \end{equation}", "", "a", Mark("x", "A")),
        (
            r"\begin{align} a &= b \tag{1} \\ c \\ d \label{y} \end{align}",
            "aligned",
            r"a &= b&&\quad (1) \\ c \\ d&&&\quad y",
            Mark(),
        ),
    ],
)
def test_displays(latex, form, body, mark):
    expected = rf"\begin{{{form}}} {body} \end{{{form}}}" if form else body
    assert display(latex, lambda row: row.tag or row.label) == (expected, mark)


def test_a_column_separator_that_holds_a_symbol_is_refused_and_not_dropped():
    with pytest.raises(BuildError, match="Unknown column alignment: @"):
        html(Macros({}).expand(r"\begin{array}{r@{=}l} a & b \end{array}"))


@pytest.mark.parametrize("latex", [r"\href{javascript:x}{y}", r"\includegraphics{a}", "a^b^c"])
def test_katex_never_shows_an_error_in_place_of_a_formula(latex):
    with pytest.raises(BuildError, match="does not render"):
        html(latex)


def places(latex, folder):
    """The centre of each character of a printed display, in points."""
    pdf = pypdfium2.PdfDocument(print_page([(latex, True)], Macros({}), folder))
    text = pdf[0].get_textpage()
    boxes = [text.get_charbox(at) for at in range(text.count_chars())]
    centres = [((left + right) / 2, (low + high) / 2) for left, low, right, high in boxes]
    return {text.get_text_range(at, 1): centre for at, centre in enumerate(centres)}


def test_the_columns_and_rows_of_a_printed_display_stand_apart(tmp_path):
    at = places(r"1 &= 2 & 3 &= 4 \\ 5 &= 6 & 7 &= 8", tmp_path)
    assert at["3"][0] - at["2"][0] > 12 and at["1"][1] - at["5"][1] > 12
    assert at["3"][0] == pytest.approx(at["7"][0], abs=1)


def test_a_matrix_wider_than_the_page_is_set_smaller(tmp_path):
    at = places(rf"\begin{{pmatrix}} 1 & {'0.00 & ' * 16} 2 \end{{pmatrix}}", tmp_path)
    assert 300 < at["2"][0] - at["1"][0] < 5.25 * 72


def test_a_derivation_taller_than_the_page_is_set_smaller(tmp_path):
    at = places(r"1 &= 0 \\" + r"&= \frac00 \\" * 30 + "&= 2", tmp_path)
    assert 400 < at["1"][1] - at["2"][1] < 8.1 * 72


def test_every_kind_of_mathml_that_katex_writes_is_printed(tmp_path):
    at = places(
        r"\boxed{1} \cancel{2} \textcolor{teal}{3} \colorbox{#ff0}{4} \mathllap{5} \phantom{0}"
        r"\raisebox{-1pt}{6} {\tiny 7} \binom{8}{9} \rule{1pt}{1pt} \not\perp \not\!\perp"
        r'\text{\#read("x")}',
        tmp_path,
    )
    assert set("123456789#") <= set(at) and "0" not in at
