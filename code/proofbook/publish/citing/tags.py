"""What a reference manager reads from a page: Highwire tags, Dublin Core's type, and COinS."""

from html import escape
from urllib.parse import urlencode

from ...edition import YEAR
from .records import Record


def meta_tags(source: Record) -> str:
    """The tags for a page's head."""
    tags = {
        "citation_title": source["title"],
        "citation_book_title": source.get("container-title"),
        "citation_inbook_title": source.get("container-title"),
        "citation_author": source["author"][0]["literal"],
        "citation_publication_date": str(YEAR),
        "citation_public_url": source.get("URL"),
        "DC.type": "bookSection" if "container-title" in source else "book",
    }
    return "".join(
        f'\n  <meta name="{name}" content="{escape(value)}">'
        for name, value in tags.items()
        if value
    )


def coins(source: Record) -> str:
    """An empty span that says the same. Unlike the tags, it can say that the author is a group."""
    part = "container-title" in source
    fields = {
        "ctx_ver": "Z39.88-2004",
        "rft_val_fmt": "info:ofi/fmt:kev:mtx:book",
        "rft.genre": "bookitem" if part else "book",
        "rft.atitle": source["title"] if part else None,
        "rft.btitle": source["container-title" if part else "title"],
        "rft.aucorp": source["author"][0]["literal"],
        "rft.edition": source["edition"],
        "rft.date": YEAR,
        "rft_id": source.get("URL"),
    }
    query = urlencode({name: value for name, value in fields.items() if value})
    return f'<span class="Z3988" title="{escape(query)}" hidden></span>'
