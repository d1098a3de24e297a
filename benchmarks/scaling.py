"""Ten times the steps, and ten times the theorems: the cost should grow no faster."""

import multiprocessing
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from proofbook import E, Eq, calc, linearity, moments, random_variables, theorem

from .measure import REPEATS, Row, ratio

X, Y = random_variables("X Y")
USUAL_STEPS, USUAL_THEOREMS = 8, 100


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


def rows(scratch: Path) -> Iterator[Row]:
    """Time and memory, for both kinds of growth."""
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
