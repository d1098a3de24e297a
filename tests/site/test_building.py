import re
import subprocess

import pytest
from bs4 import BeautifulSoup

from proofbook.publish.downloads import node_modules
from proofbook.publish.mathematics import html, katex
from proofbook.publish.site import offer_downloads
from proofbook.publish.site.plain import typed


def sources(page, selector):
    return [note.text for note in page.select(f"{selector} annotation")]


def test_formulas_keep_their_latex_wherever_they_stand(sampler_site):
    page = BeautifulSoup((sampler_site / "chapters/sample.html").read_bytes(), "html.parser")
    mean = r"\mathbb{E}[Y \mid X]"
    assert sources(page, "h1") == [r"\beta"]
    assert sources(page, "h2") == [mean]
    assert sources(page, "caption") == [r"\gamma^2"]
    assert sources(page, ".book-contents") == [r"\beta", mean]
    assert page.title.text == "Sampler with β · Sampler"
    assert page.select_one("#equation-split .eqno").text == "(1.1)"


def test_cached_formulas_need_no_node(tmp_path, monkeypatch):
    katex.keep_in(tmp_path)
    first = [html("α + 1"), html("α + 1", True)]
    katex.keep_in(tmp_path)
    monkeypatch.delattr(katex, "_node")
    assert [html("α + 1"), html("α + 1", True)] == first
    assert ["katex-display" in each for each in first] == [False, True]


def test_an_edit_rewrites_other_pages_only_if_it_changes_the_contents(sampler):
    other = sampler.build().site / "chapters/sample.html"
    written = other.stat().st_mtime_ns
    sampler.edit("chapters/terms.md", "each strip", "each zebra")
    assert "zebra" in sampler.build().html("_static/search-text.js")
    assert "ROC" in sampler.html("_static/search-text.js")
    assert other.stat().st_mtime_ns == written
    sampler.edit("chapters/terms.md", "# Terms", "# Vocabulary")
    assert "Vocabulary" in sampler.build().html("chapters/sample.html")


def test_downloads_are_offered_only_while_they_exist(sampler):
    def offered(name):
        offer_downloads(sampler.site)
        return re.findall(r'href="([^"]+)" download', sampler.html(name))

    sampler.build()
    assert offered("chapters/sample.html") == []
    (sampler.site / "book.pdf").touch()
    assert offered("chapters/sample.html") == ["../book.pdf"]
    assert offered("index.html") == ["./book.pdf"]
    (sampler.site / "book.pdf").unlink()
    assert offered("index.html") == []


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\mathbb{E}[Y \mid X]^{2}", "E[Y | X]²"),
        (r"\operatorname{do}(T = t)", "do(T = t)"),
        (r"p \ge \tfrac12", "p ≥ 1/2"),
        (r"\frac{a + b}{\pi}", "(a + b)/π"),
        (r"\mathbf{1}\{x\}", "1{x}"),
    ],
)
def test_excerpts_show_formulas_as_typed(latex, text):
    assert typed(latex) == text


@pytest.mark.parametrize(
    "latex",
    [
        r"\mathbb{E}[(Y - m(X))\,(m(X) - f(X))] \ge 0, \qquad x \in [0, 1)",
        r"\displaystyle \mathbb{E}\left[\frac{a}{b} - \left(c + d\right)^2 \left| e \right|\right]",
        r"\begin{aligned} a &= b \\ &= c \end{aligned}",
        r"-x \not= y \text{ if } z \tag{1}",
        "",
    ],
)
def test_regrouping_for_line_breaks_keeps_every_symbol_in_order(latex):
    command = [
        "node",
        "-p",
        "require('katex').renderToString(process.argv[1], {displayMode: true})",
    ]
    stock = subprocess.check_output([*command, "--", latex], cwd=node_modules().parent)
    pages = (stock.decode().strip(), html(latex, True))
    theirs, ours = (BeautifulSoup(page, "html.parser") for page in pages)
    assert ours.text == theirs.text
    assert len(ours.select(".mspace")) == len(theirs.select(".mspace"))


def test_a_formula_keeps_its_accents_and_dots_as_text():
    latex = r"\frac{\bar X}{2}, \dots, \hat{\beta}^2"
    assert typed(latex) == "X\u0304/2, …, β\u0302²"
