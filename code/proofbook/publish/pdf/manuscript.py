"""The whole book as one Typst source: the pages in order, with hints and solutions at the back."""

import re
from pathlib import Path

import pypandoc
from selectolax.lexbor import LexborNode as Node

from ...edition import EDITION
from ..catalogue.publication import SUBTITLE
from ..errors import BuildError
from . import boxes, text  # noqa: F401 (importing them registers their printers)
from .calls import Content, call
from .outline import Outline
from .page import Book, Page, words


def _make_preface(front: Node) -> None:
    """The site's front page follows the title page in print, and does not repeat it."""
    for paragraph in front.css("h1 + p"):
        if words(paragraph).rstrip(".") == SUBTITLE:
            paragraph.decompose()
    for heading in front.css("h1"):
        heading.inner_html = "Preface"
    for heading in front.css("h2"):
        if words(heading) == "Preface" and (section := heading.parent):
            heading.decompose()
            promoted = re.sub(
                r"(</?h)([3-6])", lambda tag: f"{tag[1]}{int(tag[2]) - 1}", section.inner_html or ""
            )
            section.inner_html = promoted


def _page(book: Book, name: str, title: str) -> str:
    try:
        page = Page(book, name)
        heading = page.main.css_first("h1")
        if heading is None:
            raise BuildError("the page has no title")
        if words(heading) == title:
            _make_preface(page.main)
        return page.children(page.main) + page.placed("")
    except BuildError as error:
        raise BuildError(f"{name}: {error}.") from None


def _helps(book: Book) -> str:
    """Hints stand apart from solutions, so that looking one up gives nothing else away."""
    solutions = "".join(
        (call("rubric", f"Chapter {number}") if number else "") + "".join(written)
        for number, written in book.solutions.items()
        if written
    )
    chapters = {"Hints": "".join(book.hints), "Solutions": solutions}
    return "".join(call("chapter", name) + body for name, body in chapters.items() if body)


def gather(html_dir: Path) -> tuple[str, set[Path]]:
    """The book as HTML for pandoc, and the images that it shows."""
    outline = Outline.load(html_dir)
    book = Book(html_dir, {name for division in outline.divisions for name in division.pages})
    front, *rest = (
        (division, "".join(_page(book, name, outline.title) for name in division.pages))
        for division in outline.divisions
    )
    for key, source in book.links.items():
        if key not in book.anchors:
            raise BuildError(f"{source}: a link leads to {key}, which is not in print.")
    main = [
        call("part", division.label, division.title, Content(body)) if division.label else body
        for division, body in rest
    ]
    in_parts = [at for at, (division, _) in enumerate(rest, 1) if division.label]
    main.insert(max(in_parts, default=len(main)), _helps(book))
    edition = f"{EDITION} (partial build)" if outline.partial else EDITION
    details = {"title": outline.title, "subtitle": SUBTITLE, "author": outline.author}
    matter = Content(front[1]), Content("".join(main))
    return call("book", *matter, edition=edition, **details), book.images


def to_typst(gathered: str) -> str:
    """One run of pandoc, for the whole book."""
    body: str = pypandoc.convert_text(
        gathered,
        "typst-smart",
        format="html",
        filters=[str(Path(__file__).with_name("raw.lua"))],
        extra_args=["--wrap=none"],
        verify_format=False,
    )
    return '#import "templates/book.typ": *\n' + body
