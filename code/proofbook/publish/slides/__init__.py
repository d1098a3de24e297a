"""Each file of `slides/` as a deck, made of the book's saved trees. See `docs/instructor.md`."""

import json
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from ..book import PACKAGE
from ..errors import BuildError
from ..keys import digest
from ..markup.contents import short_name
from ..markup.updates import SHARED
from ..site import add_assets
from ..tree.saved import save_tree, tree_file
from .library import Library
from .page import deck_page
from .printing import DECKS, print_decks
from .reading import read_deck

__all__ = ["print_decks", "setup"]


def _decks(app: Sphinx) -> dict[str, Path]:
    """The sources by name. A partial build takes those that it names, as it does chapters."""
    return {
        path.stem: path
        for path in sorted(app.srcdir.glob("slides/[!.]*.md"))
        if path.stem != "README" and f"slides/{path.stem}" not in app.env.found_docs
        if any(fnmatchcase(path.stem, each) for each in app.config.proofbook_only or "*")
    }


def _offer(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    if page in app.config.proofbook_chapters and (name := short_name(app.env, page)) in _decks(app):
        context["slides"] = f"slides/{name}.html"


def _key(library: Library, code: str, files: list[str]) -> str:
    contents = (Path(file).read_bytes() if Path(file).is_file() else b"" for file in files)
    return digest(code, library.key, *contents)


def _write(app: Sphinx, library: Library, source: Path, code: str) -> None:
    """Write a deck's page and save its tree, unless nothing that it read has changed."""
    page = app.outdir / "slides" / f"{source.stem}.html"
    record = tree_file(app.outdir.parent, f"{DECKS}/{source.stem}").with_suffix(".json")
    key = partial(_key, library, code)
    if page.is_file() and record.is_file():
        files, known = json.loads(record.read_bytes())
        if key(files) == known:
            return
    page.unlink(missing_ok=True)
    library.read = {source}
    deck = read_deck(source, library)
    save_tree(app.outdir.parent, f"{DECKS}/{source.stem}", [deck])
    page.parent.mkdir(exist_ok=True)
    page.write_text(deck_page(app, deck), "utf-8")
    files = sorted(map(str, library.read))
    record.write_text(json.dumps([files, key(files)]), "utf-8")


def _write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.statuscode or app.config.proofbook_first or app.builder.format != "html":
        return
    decks, faults = _decks(app), []
    for kept in tree_file(app.outdir.parent, DECKS).with_suffix("").glob("*"):
        if kept.stem not in decks:
            for retired in (
                kept,
                *(app.outdir / f"slides/{kept.stem}.{e}" for e in ("html", "pdf")),
            ):
                retired.unlink(missing_ok=True)
    ours = (path for path in PACKAGE.glob("publish/**/*.*") if path.suffix != ".pyc")
    library, code = Library(app), digest(*map(Path.read_bytes, sorted(ours)))
    for source in decks.values():
        try:
            _write(app, library, source, code)
        except BuildError as fault:
            faults.append(str(fault))
    if faults:
        raise BuildError("\n".join(faults))


def setup(app: Sphinx) -> None:
    """Write the decks once the pages are written and checked. Their PDFs come after Sphinx."""
    add_assets(app, Path(__file__).parent / "web", "slides", when='class="reveal"')
    app.connect(SHARED, lambda app: list(_decks(app)))
    # Sphinx readies its HTML writer only if it has a page to write, and a deck may change alone.
    app.connect("env-get-updated", lambda app, _: [app.config.root_doc] * bool(_decks(app)))
    app.connect("html-page-context", _offer)
    app.connect("build-finished", _write_decks, priority=995)
