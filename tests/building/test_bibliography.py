"""`.bib` files in the manner of Zotero, Mendeley, Google Scholar and doi.org. All are made up."""

from unicodedata import normalize

import pytest
from bs4 import BeautifulSoup

from tests.books import with_chapters

BIB = r"""% Encoding: UTF-8
@article{norms, author={N{\H{o}}body, {\'A}. and Çınöne, E.}, journal={None}, year={1959},
  title={The $L_1$ norm is \emph{easy for {\"O}rjan} and {\it Bayes} \& co: 95\% or 5% of \$3}}
@misc{tools, author={{A Team \& Co}}, title={A tool}, year=2020, month=June,
  howpublished={\url{https://example.org/a_b~c%20d}}, keywords={a}, keywords={b}}
@online{web, author={Writer, Zo\"{e} É.}, title={{{R}}\textsuperscript{2} \textendash{} a page},
  date={2021-03-04}, url={https://example.org/{~}a{\_}b}, file={C\:\\Users\\x.pdf}}
@article{new, author={Later, A.}, title={Dated}, journaltitle={Some Journal}, date={2022-01},
  doi={https://doi.org/10.0000/a\_b}}
@book{bare, title={No publisher \\& no year}, author={Scholar, G.}}
@article{one, author={Many, A. and others}, title={Rain in Spain}, journal={None}, year={1980}}
@article{two, author={Many, A. and More, B. and others}, title={Hail}, journal={None}, year={1980}}
@article{solo, author={Many, A.}, title={Snow}, journal={None}, year={1980}}
@inbook{part, editor={Chief, E.}, title={\TeX{} and {\sc Caps} on <i>E. coli</i>}, journal={\apj}}
@article{early, author={Many, Ann}, title={Sleet}, journal={None}, year={1979}}
@book{edited, editor={Édith, Jean-Paul}, title={Collected}, publisher={A Press}, year={1990}}
@misc{unsigned, title={Unsigned}, year={1999}}
@Comment{jabref-meta: databaseType:bibtex;}
"""
PAGE = "# Cited\n\n{cite:t}`norms,tools,web,new,bare,one,two,solo,part`\n\n"
PAGE += "```{bibliography}\n:all:\n```\n"


@pytest.fixture
def book(tmp_path):
    return with_chapters(tmp_path, {"chapters/cited.md": PAGE})


def test_entries_read_as_their_authors_meant(book):
    (book.root / "references.bib").write_text(normalize("NFD", BIB), "utf-8-sig", newline="\r\n")
    book.proofbook("build")
    assert "\ue000" not in book.page("cited")
    page = BeautifulSoup(book.page("cited"), "html.parser")
    assert page.select_one(".citation annotation").text == "L_1"
    assert {"easy for Örjan", "Bayes"} <= {em.text for em in page.select(".citation em")}
    assert page.select_one(".citation sup").text == "2"
    assert {a["href"] for a in page.select(".citation p a")} == {
        "https://example.org/a_b~c%20d",
        "https://example.org/~a_b",
        "https://doi.org/10.0000/a_b",
    }
    text = " ".join(page.text.split())
    for words in (
        *("Nőbody and Çınöne (1959)", "A Team & Co (2020)", "Writer (2021)", "Scholar (n.d.)"),
        *("& co: 95% or 5% of $3", "No publisher & no year"),
        *("Many et al. (1980a)", "Many et al. (1980b)", "Many (1980)"),
    ):
        assert words in text
    entries = [" ".join(each.text.split()) for each in page.select(".citation p")]
    openings = [
        "A Team & Co (2020, June). A tool. https",
        "Chief, E. (n.d.). TeX and Caps on E. coli. apj.",
        "Édith, J.-P., editor (1990). Collected. A Press.",
        "Later, A. (2022). Dated. Some Journal. doi",
        "Many, A. (1979). Sleet. None.",
        "Many, A. (1980). Snow. None.",
        "Many, A., More, B. et al. (1980b). Hail. None.",
        "Many, A. et al. (1980a). Rain in Spain. None.",
        "Nőbody, Á. and Çınöne, E. (1959). The",
        "Scholar, G. (n.d.). No publisher",
        "Unsigned. 1999.",
        "Writer, Z. É. (2021). R2 – a page",
    ]
    assert [each[: len(start)] for each, start in zip(entries, openings, strict=True)] == openings


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("@misc{a, title={Café}}".encode("cp1252"), "references.bib is not UTF-8"),
        (b"@misc{a, title={A}\n year={1}}", "references.bib: syntax error in line 2"),
        (b"@misc{a, title={A}} @misc{a, title={B}}", "references.bib: repeated"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(book, saved, cause):
    (book.root / "references.bib").write_bytes(saved)
    printed = book.build(succeeds=False)
    assert cause in printed and "Traceback" not in printed
