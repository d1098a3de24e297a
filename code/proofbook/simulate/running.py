"""The estimate and the right side on more and more of the draws, and their picture."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil
from typing import TypeAlias
from warnings import catch_warnings

import numpy as np

from ..charts.axes import Axis
from ..charts.canvas import Canvas
from ..display import Drawing
from ..palette import THIRD, TRUTH
from ..syntax.terms import Relation
from .inputs import Array
from .quantities import BATCHES, Quantity, shuffled
from .standard_errors import entries

BAND = 3  # standard errors to each side
_STAGES = 60

# Gives three rows: numbers of draws, and the estimate and the right side on that many.
Running: TypeAlias = Callable[[], Array]


def _first(share: float, draws: Array) -> Array:
    """A share of the draws, taken at random."""
    return draws.take(np.sort(shuffled(len(draws))[: ceil(share * len(draws))]), axis=0)


def running(sides: list[Quantity], entry: int) -> Array:
    """One entry of the two sides, from a batch's worth of the draws up to all of them."""
    # Stages are closer where they are cheap, so that all cost as much as ten runs on the whole.
    shares = BATCHES ** -(np.linspace(1, 0, _STAGES) ** 0.8)
    values = np.full((_STAGES, 2), np.nan)
    values[-1] = entries([side.whole for side in sides])[:, entry]
    for stage, share in enumerate(shares[:-1]):
        with np.errstate(all="ignore"), catch_warnings(action="ignore"), suppress(Exception):
            # A statistic may have no value on a few draws, and the picture skips that stage.
            values[stage] = entries([side.on(partial(_first, share)) for side in sides])[:, entry]
    return np.vstack([shares * max(side.draws for side in sides), values.T])


def picture(path: Running, relation: Relation, error: float, names: tuple[str, str]) -> Drawing:
    """The estimate in a band round the theory or, for a bound, on its side of the bound."""
    stages = path()
    counts, found, theory = stages[:, np.isfinite(stages).all(axis=0)]
    first, last = stages[0, [0, -1]]
    left, right = names[0], "bound" if relation != "=" and names[1] == "theory" else names[1]
    centre, margin = theory if relation == "=" else found, BAND * error * np.sqrt(last / counts)
    seen = np.array([found, theory, centre - margin, centre + margin])
    whole, late = Axis.around(seen), seen[:, counts >= first**0.7 * last**0.3]
    room = 0.2 * (whole.high - whole.low)  # for a note, which spans the later stages
    heights = Axis(min(whole.low, late.min() - room), max(whole.high, late.max() + room))
    above = relation[0] == ">" or (relation == "=" and found[-1] <= theory[-1])
    canvas = Canvas(Axis(first, last, "number of draws", logarithmic=True), heights, [left, right])
    if relation == "=":
        canvas.band(counts, centre - margin, centre + margin, TRUTH)
        canvas.note(f"shaded: ±{BAND} standard errors", TRUTH, at_top=above)
        inside = abs(found[-1] - theory[-1]) <= margin[-1]
        ending = f"{'inside' if inside else 'outside'} a narrowing band round the {right}"
    else:
        canvas.band(counts, theory, heights.high if above else heights.low, TRUTH, 0.09)
        for edge in (centre - margin, centre + margin):
            canvas.curve(counts, edge, THIRD, 1, dashes="1 2.5")
        canvas.note("shaded: what the claim allows", TRUTH, at_top=above)
        canvas.note(f"dotted: ±{BAND} standard errors", THIRD, at_top=not above)
        ending = f"{'above' if found[-1] > theory[-1] else 'below'} the {right}"
    canvas.curve(counts, theory, TRUTH, 1.2, dashes="6 3")
    canvas.curve(counts, found, THIRD)
    canvas.name(theory[-1], right, TRUTH)
    canvas.name(found[-1], left, THIRD)
    return canvas.drawing(f"The {left} as the draws grow to {last:,.0f}. It ends {ending}.")
