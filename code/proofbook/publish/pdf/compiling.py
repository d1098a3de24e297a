"""From the manuscript to the PDF, its copy for download, and the list of printed page numbers."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import typst

from ..errors import BuildError
from ..keys import digest
from .fonts import font_folders
from .margins import check_margins

TEMPLATES = Path(__file__).parent / "templates"


def _state(output: Path) -> str:
    """The manuscript names each picture and attachment by its contents, and so stands for them."""
    files = [output / name for name in ("print/book.typ", "book.pdf", "pages.json")]
    files += sorted(TEMPLATES.iterdir())
    return digest(version("typst"), *(path.read_bytes() for path in files if path.is_file()))


def discard_stale(output: Path) -> None:
    """Remove a PDF that was not set from the manuscript now in this `_build` folder."""
    stamp = output / "print" / "stamp"
    if not (stamp.is_file() and stamp.read_text("utf-8") == _state(output)):
        for name in ("book.pdf", "html/book.pdf", "pages.json"):
            (output / name).unlink(missing_ok=True)


def write_pdf(output: Path) -> None:
    """Set the manuscript in this `_build` folder, unless that has been done."""
    if not (output / "book.pdf").is_file():
        pdf, pages = _compile(output / "print")
        (output / "book.pdf").write_bytes(pdf)
        (output / "pages.json").write_text(json.dumps(pages, indent=1), "utf-8")
        (output / "print" / "stamp").write_text(_state(output), "utf-8")
    shutil.copyfile(output / "book.pdf", output / "html" / "book.pdf")


def write_sources(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write what Typst is to read, and the templates beside it."""
    templates = {f"templates/{each.name}": each.read_bytes() for each in TEMPLATES.iterdir()}
    for name, data in {**templates, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def compiler_for(file: Path, **inputs: str) -> typst.Compiler:
    """With the fonts that the file needs, and none of this machine's."""
    fonts = font_folders(file.read_text("utf-8"))
    return typst.Compiler(file, font_paths=fonts, ignore_system_fonts=True, sys_inputs=inputs)


def _compile(folder: Path) -> tuple[bytes, dict[str, dict[str, int]]]:
    """The PDF, and the printed page of each chapter, result and exercise. A warning is an error."""
    os.environ.setdefault("RAYON_NUM_THREADS", "1")  # each of Typst's threads has its own heap
    compiler = compiler_for(folder / "book.typ")
    try:
        pdf, warnings = compiler.compile_with_warnings(format="pdf", pdf_standards=["ua-1"])
    except typst.TypstError as error:
        places = json.loads((folder / "characters.json").read_bytes())
        raise BuildError(explained(error, places)) from None
    if warnings:
        raise BuildError(explained(warnings[0], {}))
    assert isinstance(pdf, bytes)
    layout = json.loads(compiler.query("<layout>", field="value", one=True))
    check_margins(pdf, layout, folder / "overfull.pdf")
    return pdf, layout["pages"]


def explained(problem: typst.TypstError | typst.TypstWarning, places: Mapping[str, str]) -> str:
    """Why Typst stopped. `places` says where each unusual character is first used."""
    if refused := re.search("panicked with: (.*)", problem.message):
        return refused[1]
    if lacking := re.search(r'text `?"(.+?)"`? could not be displayed', problem.message):
        sign = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), lacking[1])
        if where := places.get(sign[-1]):
            remedy = "Write it as a formula, or choose another."
            return f"{where}: no font of the PDF has the character {sign!r}. {remedy}"
    lines = (line[:200] for line in problem.diagnostic.splitlines()[:8])
    return "Typst could not set the book:\n" + "\n".join(lines)
