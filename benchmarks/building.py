"""Cold builds by both commands, rebuilds, `serve` and `check`, on a copy of the book."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from proofbook.publish.book import chapter_module

from .books import COMMANDS, PROOFBOOK, copy_book, differences, site
from .measure import REPEATS, Row, Run, peak_megabytes, ratio, run, typical
from .serving import served, until_reload

OURS, STOCK = COMMANDS["proofbook"], COMMANDS["jupyter-book"]
PARAGRAPH = "\nOne more paragraph.\n"
THEOREM = """
import proofbook as pb
_U = pb.random_variables("U")
pb.theorem(pb.Var(_U) >= 0, pb.moments(2, _U), proof=pb.calc(pb.Var(_U)).ge(0, by=pb.monotonicity))
"""


def _cold(command: list[str], book: Path) -> Run:
    shutil.rmtree(book / "_build")
    return run(command, book)


def _after_adding(text: str, path: Path, book: Path) -> Run:
    with path.open("a", encoding="utf-8") as file:
        file.write(text)
    return run(OURS, book)


def _ran(build: Run) -> list[str]:
    return sorted(re.findall(r"^Ran chapters/(\S+)", build.printed, re.MULTILINE))


def _spread(work: str, seconds: list[float], cold: float, most: float) -> Iterator[Row]:
    for which, pick in (("median", median), ("slowest", max)):
        yield ratio(f"{work}, {which} chapter", pick(seconds), "our cold build", cold, most)


def rows(scratch: Path) -> Iterator[Row]:
    """The two cold builds take turns, so that a busy spell falls on both."""
    book = copy_book(scratch)
    memory = peak_megabytes([*PROOFBOOK, "build"], book)  # this also fills the download cache
    yield Row("Memory of a full build", "", f"{memory:.0f} MB", "< 1200 MB", memory < 1200)

    stock_runs, our_runs = [], []
    for _ in range(REPEATS):
        stock_runs.append(_cold(STOCK, book))
        stock_site = site(book)
        our_runs.append(_cold(OURS, book))
    stock, ours = (median(each.seconds for each in runs) for runs in (stock_runs, our_runs))
    yield ratio("Cold `proofbook build --html`", ours, "cold `jupyter-book build .`", stock, 1 / 3)
    unlike = differences(stock_site, site(book))
    yield Row(
        "Files that differ", "the stock site", ", ".join(unlike) or "none", "none", not unlike
    )

    chapters = [book / "chapters" / f"{name}.md" for name in _ran(our_runs[-1])]
    rebuilds = [_after_adding(PARAGRAPH, chapter, book) for chapter in chapters]
    seconds = [each.seconds for each in rebuilds]
    yield from _spread("Rebuild after editing a paragraph", seconds, ours, 1 / 10)
    again = sum(len(_ran(each)) for each in rebuilds)
    yield Row("Chapters run again in those rebuilds", "", str(again), "0", not again)

    ran = _ran(_after_adding("# An edit.\n", book / "proofs" / "no_free_lunch.py", book))
    texts = {chapter.stem: chapter.read_text("utf-8") for chapter in chapters}
    users = sorted(name for name, text in texts.items() if "proofs.no_free_lunch" in text)
    work = "Chapters run again after editing `proofs/no_free_lunch.py`"
    yield Row(work, "those that import it", ", ".join(ran), ", ".join(users), ran == users)

    with served(book) as (page, address):
        pages = {each: f"{address}/chapters/{each.stem}.html" for each in chapters[::3]}
        prose = [until_reload(page, shown, each, PARAGRAPH) for each, shown in pages.items()]
        proofs = [
            until_reload(page, shown, book / "proofs" / f"{chapter_module(each.stem)}.py", THEOREM)
            for each, shown in pages.items()
        ]
    yield from _spread("Under `serve`, saving a paragraph", prose, ours, 1 / 20)
    yield from _spread("Under `serve`, saving a proof", proofs, ours, 1 / 5)

    checking = typical([*PROOFBOOK, "check"], book)
    yield ratio("`proofbook check`", checking, "the stock cold build", stock, 1 / 10)
