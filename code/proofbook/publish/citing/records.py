"""The one source of every citation: a CSL-JSON record."""

import re
from typing import Any

from ...edition import EDITION, YEAR
from ..catalogue import Entry, Publication

Record = dict[str, Any]


def record(book: Publication, entry: Entry | None = None) -> Record:
    """The book, or one of its chapters, results or exercises."""
    key = "".join(word[0] for word in re.findall(r"[a-z0-9]+", book.title.lower())) + str(YEAR)
    made: Record = {
        "id": key,
        "type": "book",
        "title": book.full_title,
        "author": [{"literal": book.author}],
        "publisher": book.author,
        "edition": EDITION,
        "issued": {"date-parts": [[YEAR]]},
        "URL": book.url(),
    }
    if entry:
        made |= {
            "id": f"{key}-{entry.id}",
            "type": "chapter",
            "title": entry.heading,
            "container-title": book.full_title,
            "URL": book.url(entry.permalink),
        }
    return {name: value for name, value in made.items() if value}
