"""`results.json`, and the permanent address of each result, exercise and chapter."""

import json
import shutil
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Template
from sphinx.application import Sphinx
from sphinx.util.osutil import FileAvoidWrite

from ...edition import EDITION
from ..catalogue import Entry
from .contents import short_name
from .records import Book


def entries(book: Book) -> dict[Entry, str]:
    """Each chapter, result and exercise that was built, with its address."""
    found = {}
    for page, number in book.chapters.items():
        if page in book.env.titles:
            name, title = short_name(book.env, page), book.env.titles[page].astext()
            found[Entry(f"chapter-{name}", "Chapter", str(number), title, name)] = f"{page}.html"
    for each in (*book.results, *book.exercises):
        entry = Entry(each.id, each.kind, each.number, each.title, short_name(book.env, each.page))
        found[entry] = f"{each.page}.html#{each.id}"
    return found


def ledger(book: Book) -> dict[str, Any]:
    """The contents of `results.json`."""
    only, listed = book.env.config.proofbook_only, defaultdict(list)
    for entry, url in entries(book).items():
        fields = {"id": entry.target, "number": entry.number, "title": entry.title, "url": url}
        within = {} if entry.role == "chapter" else {"chapter": entry.stem, "kind": entry.kind}
        listed[entry.role].append(fields | within)
    results = [
        {
            **described,
            "standing": book.standing(result),
            "steps": book.step_counts(result.id),
            "simulations": book.simulations(result),
            "counterexamples": len(book.counterexamples_to(result)),
            "uses": [used.id for used in book.uses(result)],
            "builds_on": result.builds_on,
        }
        for described, result in zip(listed["result"], book.results, strict=True)
    ]
    return {
        "edition": EDITION,
        **({"partial": only} if only else {}),
        "results": results,
        "chapters": listed["chapter"],
        "exercises": listed["exercise"],
    }


def _write_permalinks(folder: Path, book: Book) -> None:
    targets = {entry.id: {**vars(entry), "url": url} for entry, url in entries(book).items()}
    for stale in (path for path in folder.glob("*") if path.name not in targets):
        shutil.rmtree(stale)
    source = (files(__package__) / "permalink.html").read_text(encoding="utf-8")
    template = Template(source, autoescape=True)
    for id, entry in targets.items():
        (folder / id).mkdir(parents=True, exist_ok=True)
        with FileAvoidWrite(folder / id / "index.html") as page:
            page.write(template.render(entry))


def _write(app: Sphinx, exception: Exception | None) -> None:
    if app.builder.format == "html" and not (exception or app.statuscode):
        _write_permalinks(app.outdir / "r", book := Book(app.env))
        text = json.dumps(ledger(book), indent=1, ensure_ascii=False)
        (app.outdir / "results.json").write_text(text + "\n", encoding="utf-8")


def _withdraw(app: Sphinx) -> None:
    (app.outdir / "results.json").unlink(missing_ok=True)


def setup(app: Sphinx) -> None:
    """Write the ledger only once the build is known to be clean."""
    app.connect("builder-inited", _withdraw, priority=100)
    app.connect("build-finished", _write, priority=950)
