"""The whole book as one Typst source: the pages in order, with hints and solutions at the back."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from docutils import nodes

from ...edition import EDITION
from ..catalogue.publication import SUBTITLE
from ..errors import BuildError
from ..keys import digest
from ..tree.saved import load_tree
from .boxes import Printer
from .calls import call, content
from .compiling import discard_stale, write_sources
from .links import Gathered, characters
from .outline import Outline


def _make_preface(front: Any) -> None:
    """The site's front page follows the title page in print, and does not repeat it."""
    front[0][:] = [nodes.Text("Preface")]
    for part in front[1:]:
        if isinstance(part, nodes.section) and part[0].astext() == "Preface":
            front.replace(part, [nodes.target(ids=part["ids"]), *part[1:]])
        elif part.astext().rstrip(".") == SUBTITLE:
            front.remove(part)


def _page(book: Gathered, name: str, tree: nodes.Element, title: str) -> str:
    if (whole := tree.next_node(nodes.section)) is None:
        raise BuildError(f"{name} has no title. Begin it with a line such as `# Week three`.")
    if whole[0].astext() == title:
        _make_preface(whole)
    printer = Printer(book, name, tree)
    return printer.inside(tree) + printer.placed("")


def _helps(book: Gathered) -> str:
    """Hints stand apart from solutions, so that looking one up gives nothing else away."""
    printed = ""
    for name, chapters in (("Hints", book.hints), ("Solutions", book.solutions)):
        printed += call("chapter", name) if chapters else ""
        for number, written in chapters.items():
            heading = call("section", f"{name} for Chapter {number}") if number else ""
            printed += heading + "".join(written)
    return printed


def _attachments(book: Gathered, site: Path) -> list[dict[str, str]]:
    """The package and the notebooks go inside the PDF, for a reader who has nothing else."""
    attached = []
    for path in [*site.glob("proofbook-*.whl"), *sorted(site.glob("notebooks/*.ipynb"))]:
        stored = f"attached/{digest(data := path.read_bytes())}"
        book.files[stored] = data
        attached.append({"name": path.name, "path": f"/{stored}"})
    return attached


def _source(
    book: Gathered, outline: Outline, trees: Mapping[str, nodes.Element], site: Path
) -> str:
    front, *rest = (
        (part, "".join(_page(book, name, trees[name], outline.title) for name in part.pages))
        for part in outline.divisions
    )
    for key, source in book.links.items():
        if key not in book.anchors:
            raise BuildError(f"{source}: a link leads to {key}, which is only on the site.")
    main = [
        call("part", part.label or None, part.title, content(body)) if part.title else body
        for part, body in rest
    ]
    in_parts = [at for at, (part, _) in enumerate(rest, 1) if part.title]
    main.insert(max(in_parts, default=len(main)), _helps(book))
    edition = f"{EDITION} (partial build)" if outline.partial else EDITION
    about = {"title": outline.title, "subtitle": SUBTITLE, "author": outline.author}
    about |= {"edition": edition, "address": outline.address}
    whole = call("book", about, _attachments(book, site), content(front[1]), content("".join(main)))
    return f'#import "templates/book.typ": *\n{whole}'


def write_manuscript(output: Path) -> None:
    """Write all that Typst reads into `print/` of a `_build` folder, from the saved trees."""
    outline, folder = Outline.load(output), output / "print"
    trees = {page: load_tree(output, page) for page in outline.pages}
    book = Gathered({page: outline.names.get(page, page) for page in trees})
    for earlier in (folder / "book.typ", *folder.glob("attached/*")):
        earlier.unlink(missing_ok=True)
    try:
        book.files["characters.json"] = json.dumps(characters(*trees.values())).encode()
        book.files["book.typ"] = _source(book, outline, trees, output / "html").encode()
        write_sources(folder, book.files)
    finally:
        discard_stale(output)
