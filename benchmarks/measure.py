"""What a row of the table is, and how a command is timed."""

import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

REPEATS = 3


class Row(NamedTuple):
    """One comparison. A module of this package yields them from its `rows(scratch)`."""

    work: str
    against: str
    measured: str
    goal: str
    met: bool


def ratio(work: str, ours: float, against: str, theirs: float, most: float, unit: str = "s") -> Row:
    """A row whose goal is that `ours` be at most this fraction of `theirs`."""
    measured = f"{ours / theirs:.3f} ({ours:.2f} {unit} / {theirs:.2f} {unit})"
    return Row(work, against, measured, f"≤ {most:.3g}", ours <= most * theirs)


class Run(NamedTuple):
    """The wall-clock time of a command, and what it printed."""

    seconds: float
    printed: str


def run(command: list[str], folder: Path) -> Run:
    """Time a command that must succeed."""
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return Run(time.perf_counter() - started, done.stdout)


def typical(command: list[str], folder: Path) -> float:
    """The median time of a command that can be repeated."""
    return median(run(command, folder).seconds for _ in range(REPEATS))


def peak_megabytes(command: list[str], folder: Path) -> float:
    """The largest sum of resident memory over a command's processes, sampled every 20 ms.

    Pages that workers share count once for each, so this errs on the high side.
    """
    peak = 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.02)
    if process.wait():
        raise SystemExit(f"{' '.join(command)} failed.")
    return peak / 1e6
