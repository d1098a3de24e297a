"""From the built site to the PDF, its copy for download, and the list of printed page numbers."""

import hashlib
import json
import shutil
from importlib.metadata import version
from pathlib import Path

import typst

from ..errors import BuildError
from .manuscript import gather, to_typst
from .margins import check_margins
from .outline import workshop

_HERE = Path(__file__).parent


def write_pdf(html_dir: Path, pdf_path: Path) -> None:
    """Print the site in `html_dir`, unless the PDF already shows exactly that."""
    html_dir = html_dir.resolve()
    pages_path, download = html_dir.parent / "pages.json", html_dir / "book.pdf"
    try:
        _update(html_dir, pdf_path, pages_path)
    except BuildError:
        for stale in (pdf_path, download, pages_path):  # they show an earlier book than the site
            stale.unlink(missing_ok=True)
        raise
    shutil.copyfile(pdf_path, download)


def _update(html_dir: Path, pdf_path: Path, pages_path: Path) -> None:
    gathered, images = gather(html_dir)
    stamp = workshop(html_dir) / "stamp"
    inputs = [*sorted(images), *sorted(_HERE.glob("*.*")), *sorted(_HERE.glob("templates/*"))]
    tools = version("typst") + version("pypandoc-binary")

    def state() -> str:
        digest = hashlib.sha256((tools + gathered).encode())
        for path in (*inputs, pdf_path, pages_path):
            digest.update(path.read_bytes() if path.is_file() else b"")
        return digest.hexdigest()

    if not (stamp.is_file() and stamp.read_text("utf-8") == state()):
        pdf, pages = _typeset(workshop(html_dir), to_typst(gathered))
        pdf_path.write_bytes(pdf)
        pages_path.write_text(json.dumps(pages, indent=1), "utf-8")
        stamp.write_text(state(), "utf-8")


def _typeset(folder: Path, source: str) -> tuple[bytes, dict[str, dict[str, int]]]:
    """The PDF, and the printed page of each chapter, result and exercise. A warning is an error."""
    shutil.copytree(
        _HERE / "templates", folder / "templates", dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    (folder / "book.typ").write_text(source, "utf-8")
    compiler = typst.Compiler(folder / "book.typ", root=folder.parent, ignore_system_fonts=True)
    try:
        pdf, warnings = compiler.compile_with_warnings(format="pdf", pdf_standards=["ua-1"])
    except typst.TypstError as error:
        raise BuildError(_explained(error)) from None
    if warnings:
        raise BuildError(_explained(warnings[0]))
    assert isinstance(pdf, bytes)
    layout = json.loads(compiler.query("<layout>", field="value", one=True))
    check_margins(pdf, layout["inner"], layout["outer"], folder / "overfull.pdf")
    return pdf, layout["pages"]


def _explained(problem: typst.TypstError | typst.TypstWarning) -> str:
    """A template's refusal stands alone; Typst's own comes with the start of its trace."""
    _, refused, reason = problem.message.partition("panicked with: ")
    if refused:
        return reason.partition("\n")[0]
    lines = (line[:200] for line in problem.diagnostic.splitlines()[:8])
    return "Typst could not set the book:\n" + "\n".join(lines)
