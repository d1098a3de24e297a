"""A tiny site to print, and a way to read a PDF."""

import re
from pathlib import Path

import pypdfium2
import pytest

from proofbook.publish.pdf import write_pdf
from proofbook.publish.pdf.outline import Division, Outline

DISC = '<svg xmlns="http://www.w3.org/2000/svg" width="360pt" height="90pt"><circle cx="240" cy="60" r="50"/></svg>'  # noqa: E501
INDEX = """<h1>Index</h1>
<div class="book-index"><p class="index-letter">R</p><p class="index-entry">
<span class="index-term">risk</span>, <a class="locator" href="chapter.html">§7</a>,
<a class="locator" href="chapter.html">§7.1</a></p></div>"""


def with_math(body):
    """Dollars become what the printer reads of KaTeX's output."""
    formula = r'class="math"><math><annotation>\1</annotation></math>'
    body = re.sub(r"\$\$(.+?)\$\$", f"<div {formula}</div>", body)
    return re.sub(r"\$(.+?)\$", f"<span {formula}</span>", body)


def pages_of(path):
    """The text of each page, by its printed number."""
    document = pypdfium2.PdfDocument(path.read_bytes())
    return {
        document.get_page_label(at): " ".join(page.get_textpage().get_text_bounded().split())
        for at, page in enumerate(document)
    }


def print_site(build, chapter):
    site = build / "html"
    site.mkdir(parents=True, exist_ok=True)
    pages = {"index": "<h1>A Book</h1><p>Welcome.</p>", "chapter": chapter, "terms": INDEX}
    for name, body in pages.items():
        page = f"<nav>Menu</nav><main>{with_math(body)}</main>"
        (site / f"{name}.html").write_text(page, "utf-8")
    (site / "disc.svg").write_text(DISC, "utf-8")
    parts = [Division(["index"]), Division(["chapter"], "Part I", "Guess"), Division(["terms"])]
    Outline("A Book", "The project", parts).save(site)
    write_pdf(site, build / "book.pdf")
    return build / "book.pdf"


@pytest.fixture(scope="session")
def read():
    return pages_of


@pytest.fixture(scope="session")
def specimen(tmp_path_factory):
    """The PDF of a chapter with one of everything."""
    chapter = Path(__file__).with_name("specimen.html").read_text("utf-8")
    return print_site(tmp_path_factory.mktemp("specimen") / "mon livre é", chapter)


@pytest.fixture
def printed(tmp_path):
    """Print a chapter with this body, and give the text of each page."""
    title = '<h1><span class="section-number">1. </span>Title</h1>'
    return lambda body: pages_of(print_site(tmp_path, title + body))
