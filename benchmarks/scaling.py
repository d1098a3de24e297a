"""Ten times the steps, the theorems or the chapters: the cost should grow no faster."""

import multiprocessing
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from proofbook import E, Eq, calc, linearity, moments, random_variables, theorem

from .books import PROOFBOOK, ROOT
from .measure import REPEATS, Row, peak_megabytes, ratio

X, Y = random_variables("X Y")
USUAL_STEPS, USUAL_THEOREMS, USUAL_CHAPTERS = 8, 100, 10


def _prove(steps: int, salt: int = 0) -> object:
    """A chain in which no two steps, nor two salts, share a line."""
    start = E((X + salt * Y) ** 2)
    chain = calc(start)
    for k in range(1, steps + 1):
        U = X + salt * Y
        chain = chain.eq(E((U - k) ** 2) + 2 * k * E(U) - k**2, by=linearity)
    return theorem(Eq(start, chain.end), assuming=moments(2, X, Y), proof=chain)


def _long_proof(times: int) -> object:
    return _prove(USUAL_STEPS * times, salt=1)


def _many_theorems(times: int) -> object:
    return [_prove(3, salt) for salt in range(1, USUAL_THEOREMS * times + 1)]


def _seconds(work: Callable[[int], object], times: int) -> float:
    _prove(1)  # imports and first-use set-up are not part of the work
    started = time.process_time()
    work(times)
    return time.process_time() - started


def _megabytes(work: Callable[[int], object], times: int) -> float:
    _prove(1)
    tracemalloc.start()
    work(times)
    return tracemalloc.get_traced_memory()[1] / 1e6


def _fresh(measure: Callable[..., float], *arguments: Any) -> float:
    """In a new process, where the kernel remembers nothing."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(measure, arguments)


def _built(chapters: int, root: Path) -> tuple[float, float]:
    """The seconds and megabytes of a full build of that many copies of the manual's chapter."""
    manual = (ROOT / "docs" / "author.md").read_text("utf-8")
    proof = manual.split("```python\n")[1].split("```")[0]
    text = manual.split("````md\n")[1].split("````")[0]
    listed = ", ".join(f"{{file: chapters/draws-{k}}}" for k in range(chapters))
    part = f"{{caption: Part I. Only, numbered: 2, chapters: [{listed}]}}"
    files = {
        "_config.yml": (ROOT / "_config.yml").read_text("utf-8"),
        "_toc.yml": f"format: jb-book\nroot: index\nparts: [{part}]\n",
        "index.md": "# Front\n(rule-linearity)=\n## One rule\n(rule-independence)=\n## Another\n",
        "references.bib": "",
    }
    for k in range(chapters):
        for name, source in ((f"proofs/draws_{k}.py", proof), (f"chapters/draws-{k}.md", text)):
            files[name] = source.replace("mean-of-two", f"mean-{k}").replace(
                "two_draws", f"draws_{k}"
            )
    for name, source in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(source, "utf-8")
    started = time.perf_counter()
    megabytes = peak_megabytes([*PROOFBOOK, "build"], root)
    return time.perf_counter() - started, megabytes


def rows(scratch: Path) -> Iterator[Row]:
    """Time and memory, for each kind of growth."""
    few, many = (_built(USUAL_CHAPTERS * times, scratch / str(times)) for times in (1, 10))
    for what, units, small, large in zip(("Time", "Memory"), ("s", "MB"), few, many, strict=True):
        name = f"{what} for {10 * USUAL_CHAPTERS} chapters"
        yield ratio(name, large, f"{USUAL_CHAPTERS} chapters", small, 10, units)
    for work, usual, unit in (
        (_long_proof, USUAL_STEPS, "steps in a proof"),
        (_many_theorems, USUAL_THEOREMS, "theorems"),
    ):
        for measure, what, units, repeats in (
            (_seconds, "Time", "s", REPEATS),
            (_megabytes, "Memory", "MB", 1),
        ):
            small, large = (
                median(_fresh(measure, work, times) for _ in range(repeats)) for times in (1, 10)
            )
            name = f"{what} for {10 * usual} {unit}"
            yield ratio(name, large, f"{usual} {unit}", small, 10, units)
