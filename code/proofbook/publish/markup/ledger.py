"""`results.json`, and the permanent address of each result, exercise and chapter."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Template
from sphinx.application import Sphinx
from sphinx.util.osutil import FileAvoidWrite

from ...edition import EDITION
from .contents import short_name
from .records import Book, Numbered


def _described(book: Book, entry: Numbered) -> dict[str, Any]:
    return {
        "id": entry.id,
        "number": entry.number,
        "title": entry.title,
        "url": f"{entry.page}.html#{entry.id}",
        "chapter": short_name(book.env, entry.page),
        "kind": entry.kind,
    }


def ledger(book: Book) -> dict[str, Any]:
    """The contents of `results.json`."""
    only = book.env.config.proofbook_only
    results = [
        {
            **_described(book, result),
            "standing": book.standing(result),
            "steps": book.step_counts(result.id),
            "simulations": book.simulations(result),
            "counterexamples": len(book.counterexamples_to(result)),
            "uses": [used.id for used in book.uses(result)],
            "builds_on": result.builds_on,
        }
        for result in book.results
    ]
    chapters = [
        {
            "id": short_name(book.env, page),
            "number": str(number),
            "title": book.env.titles[page].astext(),
            "url": f"{page}.html",
        }
        for page, number in book.chapters.items()
        if page in book.env.titles
    ]
    return {
        "edition": EDITION,
        **({"partial": only} if only else {}),
        "results": results,
        "chapters": chapters,
        "exercises": [_described(book, exercise) for exercise in book.exercises],
    }


def _write_permalinks(folder: Path, contents: dict[str, Any]) -> None:
    targets = {entry["id"]: entry for entry in (*contents["results"], *contents["exercises"])}
    targets |= {f"chapter-{e['id']}": {**e, "kind": "Chapter"} for e in contents["chapters"]}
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
        contents = ledger(Book(app.env))
        _write_permalinks(app.outdir / "r", contents)
        text = json.dumps(contents, indent=1, ensure_ascii=False)
        (app.outdir / "results.json").write_text(text + "\n", encoding="utf-8")


def _withdraw(app: Sphinx) -> None:
    (app.outdir / "results.json").unlink(missing_ok=True)


def setup(app: Sphinx) -> None:
    """Write the ledger only once the build is known to be clean."""
    app.connect("builder-inited", _withdraw, priority=100)
    app.connect("build-finished", _write, priority=950)
