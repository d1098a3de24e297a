"""Looking for a tail that is plainly too heavy for a moment to be finite.

If the chance of passing x falls as x to the power -a, the gaps between the logarithms of the
largest draws, each times its rank, are independent exponentials with mean 1/a. Their average is
Hill's estimator. Moments are finite below order a only.

A lognormal has every moment, yet its gaps can be as wide. They narrow further out, so the tail must
also be heavier than that of the lognormal which fits the draws just short of it.
"""

from statistics import NormalDist

import numpy as np

from .inputs import Array

_HIGHEST = 2  # at higher orders, a lognormal's tail would pass for a power
_SHARE = 40  # the tail is at most one draw in so many
_FEWEST, _MANY = 50, 1000
_NEAR = 0.85  # with many draws, this much of 1/order will do, so that Cauchy's has no mean
_SURE, _LIKELY = 4.75, -2.6  # normal deviates, for one in a million and one in two hundred


def _quantile(count: int, deviate: float) -> float:
    """Of the mean of standard exponentials, by Wilson and Hilferty's approximation."""
    return float((1 - 1 / (9 * count) + deviate / (3 * np.sqrt(count))) ** 3)


def _quarters(count: int, least: int) -> list[int]:
    return [count, *_quarters(count // 4, least)] if count >= least else []


def _lognormal_gap(logs: Array, most: int, count: int) -> float:
    """The mean of `count` gaps in the lognormal that fits from rank `most` to the quartile."""
    normal, quartile = NormalDist(), len(logs) // 4
    far, near, inner = (-normal.inv_cdf(rank / len(logs)) for rank in (count, most, quartile))
    sigma = (logs[most] - logs[quartile]) / (near - inner)
    return float(sigma * (normal.pdf(far) * len(logs) / count - far))


def heavy_tail(column: Array, order: float) -> float | None:
    """The power by which the tail falls, if it keeps to one that is too low for the moment."""
    sizes = abs(column - np.median(column))
    sizes = sizes[sizes > 0]
    most = max(len(sizes) // _SHARE, _FEWEST)
    if len(sizes) < 10 * most or not np.isfinite(sizes).all():
        return None
    # Measured from the median itself, a skewed law would look heavier than it is.
    logs = np.log(np.sort(sizes)[::-1] + np.median(sizes))
    gaps = -np.diff(logs[: most + 1]) * np.arange(1, most + 1)
    edge = 1 / min(order, _HIGHEST)
    for count in _quarters(most, _FEWEST):
        found = gaps[:count].mean()
        near = _NEAR if count >= _MANY and order <= 1 else 1
        # A few outliers make one wide gap. A power makes them wide in every stretch of the tail.
        stretches = [gaps[count // 2 : count], *(gaps[:k] for k in _quarters(count, 3))]
        steady = (s.mean() > max(found, edge) * _quantile(len(s), _LIKELY) for s in stretches)
        allowed = max(edge * near, _lognormal_gap(logs, most, count))
        if found > allowed * _quantile(count, _SURE) and all(steady):
            return float(1 / found)
    return None
