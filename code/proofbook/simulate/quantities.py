"""The estimate, the target and the foil: each has a value on any part of the draws."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from ..syntax.terms import Term
from .draws import OnDraws, mean
from .inputs import Array, SimulationError, as_floats, is_drawn, require_aligned
from .margins import PRECISION, UNSEEN_STEPS, Rounding, rounding_of

BATCHES = 100
MIN_DRAWS = 1000

Pick = Callable[[Array], Array]  # takes a part of some draws


class statistic:
    """An estimate that is a function of the draws: statistic(np.var, y)."""

    def __init__(self, function: Callable[..., Any], *draws: Any) -> None:
        self.function, self.draws = function, draws


class Quantity(NamedTuple):
    """A value on all the draws, the same on a part of them, and its rounding error."""

    whole: Array
    on: Callable[[Pick], Any]
    rounding: Array
    draws: int  # how many it is computed from, which is none for an exact value


@lru_cache(maxsize=4)
def shuffled(rows: int) -> Array:
    """The rows in a fixed random order, since a cell may have sorted its draws."""
    return np.random.default_rng(0).permutation(rows)


@lru_cache(maxsize=4)
def _batches(rows: int) -> list[Array]:
    return list(map(np.sort, np.array_split(shuffled(rows), BATCHES)))


def _rows(index: int, draws: Array) -> Array:
    if len(draws) < MIN_DRAWS:
        raise SimulationError(
            f"A standard error needs {MIN_DRAWS:,} draws or more, and there are {len(draws)}; "
            "if they are the whole population, pass exact=True."
        )
    return _batches(len(draws))[index]


def batch(index: int, draws: Array) -> Array:
    """One of the batches of some draws."""
    return draws.take(_rows(index, draws), axis=0)


def all_but_batch(index: int, draws: Array) -> Array:
    """The draws outside one batch."""
    return np.delete(draws, _rows(index, draws), axis=0)


def _of_term(term: Term, draws: OnDraws) -> Quantity:
    """A term's value in the world, or its mean over the draws if it is random."""

    def overall(value: Array) -> Array:
        return mean(value) if is_drawn(term, value) else value

    def part(pick: Pick) -> OnDraws:
        return OnDraws(draws.world | {key: pick(draws.world[key]) for key in draws.drawn})

    whole = overall(draws(term))
    # Only the order of magnitude of the rounding matters, and one batch mostly shows it.
    rounding = overall(Rounding(draws if draws.exact else part(partial(batch, 0)))(term))
    if not np.isfinite(rounding).all():
        rounding = overall(Rounding(draws)(term))
    rounding = np.fmax(rounding, rounding_of(np.asarray(whole)))
    fixed = OnDraws({key: value for key, value in draws.world.items() if not is_drawn(key, value)})
    rows = 0 if fixed.knows(term) else draws.rows
    return Quantity(whole, lambda pick: overall(part(pick)(term)), rounding, rows)


def _rounding(given: Array) -> Array:
    bound: Array = rounding_of(given) + UNSEEN_STEPS * PRECISION * np.abs(given, dtype=float)
    return bound


def of_draws(values: Array) -> Quantity:
    """The mean of an array."""
    return Quantity(
        mean(values), lambda pick: mean(pick(values)), mean(_rounding(values)), len(values)
    )


def _of_statistic(name: str, given: statistic) -> Quantity:
    require_aligned(given.draws)
    arrays = [np.asarray(each) for each in given.draws]
    try:
        whole = as_floats(name, given.function(*arrays))
    except (ValueError, IndexError) as fault:
        if len(lengths := {len(each) for each in arrays if each.ndim}) < 2:
            raise
        raise SimulationError(f"{name} has draws that differ in length: {lengths}.") from fault
    return Quantity(
        whole,
        lambda pick: given.function(*(pick(each) if each.ndim else each for each in arrays)),
        _rounding(whole),
        max((len(each) for each in arrays if each.ndim), default=0),
    )


def quantity(name: str, given: object, draws: OnDraws) -> Quantity:
    """A term, a statistic, or a number that the cell supplies."""
    if isinstance(given, Term):
        return _of_term(given, draws)
    return _of_statistic(name, given if isinstance(given, statistic) else statistic(lambda: given))
