"""Citations on the site: each page's tags, the Cite control's data, and {citation-of}."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from ..catalogue import Publication
from ..errors import BuildError
from ..keys import digest
from ..markup.deferred import deferred
from ..markup.ledger import entries
from ..markup.records import Book
from ..site import add_assets
from ..site.fragments import write_data
from .formats import FORMATS
from .records import record
from .tags import coins, meta_tags

HERE = Path(__file__).parent


def citation_of(book: Book, format: str, name: str = "") -> nodes.Element:
    """{citation-of} FORMAT [ID] prints what `proofbook cite` would."""
    if format not in FORMATS:
        raise BuildError(f"The format of a citation is one of {', '.join(FORMATS)}.")
    entry = book.catalogue.find(name) if name else None
    [text] = FORMATS[format]([record(book.env.config.proofbook_publication, entry)])
    if format == "apa":
        return nodes.block_quote("", nodes.paragraph(text, text))
    return nodes.literal_block(text, text, language="text")


def _read_settings(app: Sphinx, config: Config) -> None:
    config.proofbook_publication = Publication.of(app.srcdir)


def _tag(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    chapter = next((e for e, url in entries(Book(app.env)).items() if url == f"{page}.html"), None)
    source = record(app.config.proofbook_publication, chapter)
    context["metatags"] = context.get("metatags", "") + meta_tags(source)
    if chapter:
        context["metatags"] += f'\n  <meta name="proofbook-id" content="{chapter.id}">'
    context["body"] += coins(source)


def _write_citations(app: Sphinx, error: Exception | None) -> None:
    if error or app.statuscode or app.builder.format != "html":
        return
    cited = [entry for entry in entries(Book(app.env)) if entry.role != "exercise"]
    records = [record(app.config.proofbook_publication, entry) for entry in cited]
    data, stamp = app.outdir / "_static" / "citations.js", app.doctreedir / "citations"
    key = digest(repr(records), *(path.read_bytes() for path in sorted(HERE.glob("*.*"))))
    if cited and not (data.is_file() and stamp.is_file() and stamp.read_text("utf-8") == key):
        stamp.unlink(missing_ok=True)
        rows = zip(cited, *(write(records) for write in FORMATS.values()), strict=True)
        write_data(data, {e.id: dict(zip(FORMATS, texts, strict=True)) for e, *texts in rows})
        stamp.write_text(key, "utf-8")


def setup(app: Sphinx) -> None:
    """Write the citations after a clean build. A new address makes every page out of date."""
    app.add_config_value("proofbook_publication", None, "env")
    app.add_directive("citation-of", deferred(citation_of, most=2))
    add_assets(app, HERE / "static", "citing", when="rft.genre=bookitem")
    app.connect("config-inited", _read_settings)
    app.connect("html-page-context", _tag)
    app.connect("build-finished", _write_citations, priority=950)
