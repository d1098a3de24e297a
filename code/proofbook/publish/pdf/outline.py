"""Which pages are printed, in what order and in which parts. The site's build writes this down."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from sphinx import addnodes
from sphinx.application import Sphinx

from ..errors import BuildError

WEB_ONLY_PAGES = {"try"}
_PART = re.compile(r"(Part \w+)[.:] (.+)")


@dataclass(frozen=True)
class Division:
    """Pages that follow one another. Only a division with a label, "Part I", has a part page."""

    pages: list[str]
    label: str = ""
    title: str = ""


@dataclass(frozen=True)
class Outline:
    """The book's title, its author and its pages."""

    title: str
    author: str
    divisions: list[Division]
    partial: bool = False  # whether the build was asked for only some chapters

    def save(self, html_dir: Path) -> None:
        """Put the outline where `load` finds it."""
        workshop(html_dir).mkdir(parents=True, exist_ok=True)
        (workshop(html_dir) / "outline.json").write_text(json.dumps(asdict(self)), "utf-8")

    @classmethod
    def load(cls, html_dir: Path) -> "Outline":
        """The outline of the site in this folder."""
        path = workshop(html_dir) / "outline.json"
        if not path.is_file():
            raise BuildError(f"There is no built site in {html_dir}; the PDF is made from one.")
        saved = json.loads(path.read_text("utf-8"))
        return cls(**saved | {"divisions": [Division(**each) for each in saved["divisions"]]})


def workshop(html_dir: Path) -> Path:
    """The folder for the files between the site and the PDF."""
    return html_dir.parent / "print"


def write_outline(app: Sphinx, failure: Exception | None) -> None:
    """Record the table of contents of a site that has just been built."""
    if failure or app.builder.format != "html":
        return

    def with_children(names: list[str]) -> list[str]:
        return [
            page
            for name in names
            if name in app.env.all_docs and name.rpartition("/")[2] not in WEB_ONLY_PAGES
            for page in (name, *with_children(app.env.toctree_includes.get(name, [])))
        ]

    root = app.config.root_doc
    divisions = [Division([root])]
    for toctree in app.env.tocs[root].findall(addnodes.toctree):
        part = _PART.fullmatch(toctree.get("caption") or "")
        if pages := with_children(toctree["includefiles"]):
            divisions.append(Division(pages, *(part.groups() if part else ())))
    partial = bool(app.config.proofbook_only)
    Outline(app.config.project, app.config.author, divisions, partial).save(Path(app.outdir))
