"""The `proofbook` command. Each subcommand imports what it needs only when it runs."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from .publish.errors import BuildError
from .publish.process import set_up_process


def build(html: bool, stand_by: bool) -> None:
    """Build the site and the PDF into _build/."""
    _require_book_extra()
    from .publish.build import build_book

    if stand_by:
        from .publish.standby import wait_for_save

        build_book(Path.cwd(), pdf=False, first=wait_for_save(Path.cwd()))
    else:
        build_book(Path.cwd(), pdf=not html)


def check(files: list[Path]) -> None:
    """Check every proof in proofs/, or in your own files."""
    from .publish.checking import check_files

    print(check_files(Path.cwd(), files))


def ask(text: list[str]) -> None:
    """Prove or refute a claim, typed as on paper, or work out a value."""
    from . import asking
    from .syntax.errors import ProofbookError

    try:
        print(asking.ask(" ".join(text) if text != ["-"] else sys.stdin.read()))
    except ProofbookError as error:
        raise BuildError(str(error)) from None


def serve(port: int) -> None:
    """Serve the site on this computer, and rebuild it on each save."""
    _require_book_extra()
    from .publish.serve import serve_book

    serve_book(Path.cwd(), port)


def cite(ids: list[str], format: str) -> None:
    """Print a citation of the book, or of its chapters, results or exercises."""
    _require_book_extra()
    from .publish.citing.formats import citation

    print(citation(Path.cwd(), ids, format))


def syllabus(ids: list[str], format: str, schedule: str | None) -> None:
    """Print a reading list or a schedule, with the prerequisites that it leaves out."""
    _require_book_extra()
    from .publish.teaching.syllabus import reading_list

    text, notes = reading_list(Path.cwd(), ids, format, schedule)
    print(text)
    for note in notes:
        print(note, file=sys.stderr)


def export(ids: list[str]) -> None:
    """Write a statement and its proof as LaTeX, or a figure as a file."""
    _require_book_extra()
    from .publish.slides.export import export_files

    print(*export_files(Path.cwd(), ids), sep="\n")


def sheet(file: Path, students: Path | None) -> None:
    """Write a problem sheet's PDF, web page and marking scheme into _build/sheets/."""
    _require_book_extra()
    from .publish.sheets.setting import set_sheet

    print(set_sheet(file, students, Path.cwd()))


def mark(file: Path, folder: Path, students: Path | None) -> None:
    """Mark the files that students handed in. Print the marks as CSV, and write feedback."""
    _require_book_extra()
    from .publish.sheets.marking import mark_folder

    marks, summary = mark_folder(file, folder, students, Path.cwd())
    print(marks, end="")
    print(summary, file=sys.stderr)


def _require_book_extra() -> None:
    if not find_spec("jupyter_book"):
        raise BuildError(
            'This needs the book\'s tools: in a clone of the project, run pip install ".[book]"'
        )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="proofbook", description="Check and build the book Predict, Decide, Intervene."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[..., None]) -> argparse.ArgumentParser:
        """A subcommand with the function's name and docstring. Its options are the parameters."""
        made = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        made.set_defaults(run=run)
        return made

    building = command(build)
    building.add_argument("--html", action="store_true", help="leave out the PDF")
    building.add_argument("--stand-by", action="store_true", help=argparse.SUPPRESS)  # for serve
    command(check).add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a Python file of proofs"
    )
    command(ask).add_argument(
        "text", nargs="+", metavar="TEXT", help='such as "Var(X) >= 0"; or - for standard input'
    )
    command(serve).add_argument("--port", type=int, default=8000, help="default: %(default)s")
    command(export).add_argument(
        "ids", nargs="+", metavar="ID", help="such as optimal-model, constant-bias or fig-strips"
    )
    setting, marking = command(sheet), command(mark)
    for made, said in (
        (setting, "a class list, to give each student their own numbers"),
        (marking, "the class list; default: the one that the sheet was last set with"),
    ):
        made.add_argument("file", type=Path, metavar="FILE", help="the sheet's Python file")
        made.add_argument("--students", type=Path, metavar="CSV", help=said)
    marking.add_argument("folder", type=Path, metavar="FOLDER", help="the files handed in")
    an_id = "an id or number, such as optimal-model, 2.2, chapter-roc, 7 or exercise-2.1"
    citing, listing = command(cite), command(syllabus)
    for made, formats in (
        (citing, ["bibtex", "csl-json", "ris", "apa", "cff"]),
        (listing, ["markdown", "latex"]),
    ):
        made.add_argument("ids", nargs="*", metavar="ID", help=an_id)
        made.add_argument(
            "--format", choices=formats, default=formats[0], help="default: %(default)s"
        )
    listing.add_argument(
        "--schedule",
        metavar="NAME",
        help="one of the book's, such as ten-weeks, or a file: topic | readings | exercises",
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one subcommand, and return the exit status."""
    set_up_process()
    options = vars(_parser().parse_args(arguments))
    try:
        options.pop("run")(**options)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return 0
