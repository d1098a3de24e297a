"""The adjusted mean of a sample with discrete covariates."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import DataError, numbers, require_same_length, values


def adjusted_mean(
    treatment: ArrayLike, covariates: ArrayLike, outcome: ArrayLike, t: object
) -> float:
    """E[E[Y | T = t, Z]], where each distinct row of `covariates` is a stratum."""
    given, z = values("treatment", treatment), values("covariates", covariates, columns=True)
    y = numbers("outcome", outcome)
    require_same_length(treatment=given, covariates=z, outcome=y)
    chosen = np.asarray(given == t)
    if not chosen.any():
        raise DataError(f"No case has treatment {t!r}.")
    strata, count = np.zeros(len(z), dtype=np.int64), 1
    for column in (z.astype(str) if z.dtype.kind == "O" else z).T:
        levels = np.unique(column)
        strata, count = strata * len(levels) + np.searchsorted(levels, column), count * len(levels)
        if count > len(z):
            used, strata = np.unique(strata, return_inverse=True)
            count = len(used)
    index = strata.astype(np.intp, copy=False)
    sizes, treated = np.bincount(index), np.bincount(index, chosen)
    empty = np.flatnonzero((sizes > 0) & (treated == 0))
    if empty.size:
        stratum = z[np.argmax(index == empty[0])].tolist()
        raise DataError(
            f"The stratum {stratum} is empty for treatment {t!r}, so positivity fails; "
            "merge strata, or restrict the question to those with overlap."
        )
    return float(sizes @ (np.bincount(index, y * chosen) / np.maximum(treated, 1)) / len(y))
