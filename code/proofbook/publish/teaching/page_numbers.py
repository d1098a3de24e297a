"""The PDF's page numbers, for as long as it shows the book as it now stands."""

import json
import os
from pathlib import Path

from ...figures.explorers import sources
from ..catalogue.entries import page_files
from ..catalogue.files import read_settings
from ..catalogue.publication import ADDRESS_VARIABLE
from ..execution.inputs import Inputs
from ..keys import digest


def sources_key(root: Path) -> str:
    """A key for all that can move a line of the PDF."""
    inputs = Inputs(root)
    files = [*inputs.modules.values(), *root.glob("_*.yml"), *page_files(root).values()]
    files += root.glob("chapters/**/*.md")  # which a page may include
    files += sources(root).values()  # the explorers, which are printed as stills
    bibliographies = read_settings(root / "_config.yml").get("bibtex_bibfiles") or []
    files += (root / name for name in bibliographies)
    settings = (os.environ.get(name, "") for name in ("PROOFBOOK_ONLY", ADDRESS_VARIABLE))
    return inputs.key(files, inputs.publisher, *settings)


def _stamp(output: Path, key: str) -> str:
    return digest(key, (output / "pages.json").read_bytes())


def record_printing(output: Path, key: str) -> None:
    """Note that the PDF in this `_build` folder was made from the sources with this key."""
    (output / ".printed").write_text(_stamp(output, key), "utf-8")


def page_notes(output: Path) -> dict[str, str]:
    """For each permanent id, the words that give its page in the PDF of this `_build` folder."""
    pages = json.loads((output / "pages.json").read_bytes())
    chapters = {f"chapter-{stem}": page for stem, page in pages["chapters"].items()}
    numbers = chapters | pages["results"] | pages["exercises"]
    return {id: f"PDF p. {page}, " for id, page in numbers.items()}


def is_printed(root: Path, output: Path) -> bool:
    """Whether there is a PDF, made from the sources as they now stand."""
    if not all((output / name).is_file() for name in ("book.pdf", "pages.json", ".printed")):
        return False
    return (output / ".printed").read_text("utf-8") == _stamp(output, sources_key(root))
