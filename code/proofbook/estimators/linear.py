"""The best linear predictor of a sample: least squares."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .columns import (
    LARGEST,
    Column,
    DataError,
    Floats,
    case_weights,
    categories,
    in_units,
    reals,
    split,
)

# Below this ratio of eigenvalues, rounding would leave fewer than about eight correct digits.
COLLINEAR = 1e-12


def _rounded(column: Column) -> Column:
    """Floats, except that numbers with more digits keep them until they are centred."""
    if column.dtype == object:
        return np.array([*map(Fraction, column)], object)
    whole = column.dtype.kind in "iu"
    return column if whole else column.astype(np.result_type(column, float), copy=False)


def _standardised(columns: list[Column], shares: Floats) -> tuple[Floats, Floats, Floats]:
    """A row (column - mean) / range for each column, and the means and the ranges."""
    rows = np.empty((len(columns), len(shares)))
    means, ranges = np.empty((2, len(columns)))
    origin = shares.argmax()  # measured from an outlier of no weight, the rest would round away
    for j, (column, row) in enumerate(zip(columns, rows, strict=True)):
        if column.dtype.kind in "iu":  # subtracted before rounding, and without overflow
            unsigned = column.astype(np.uint64)
            gaps = unsigned - unsigned[origin]
            row[:] = np.where(column < column[origin], -(-gaps).astype(float), gaps)
        else:
            row[:] = column - column[origin]
        ranges[j] = np.ptp(row)
        row /= ranges[j] or 1
        centre = row @ shares
        row -= centre
        means[j] = column[origin] + centre * ranges[j]
    return rows, means, ranges


def _inverse(covariance: Floats, rounding: Floats, labels: list[Any], table: str) -> Floats:
    """The inverse covariance matrix, found from the correlations so that units do not matter.

    A combination of the columns is constant if it varies no more than their `rounding` error.
    """
    deviations = np.sqrt(np.diag(covariance))
    scale = np.outer(deviations, deviations)
    eigenvalues, directions = np.linalg.eigh(covariance / scale)
    noise = directions[:, 0] ** 2 @ (rounding / deviations) ** 2
    if eigenvalues[0] <= max(COLLINEAR * eigenvalues[-1], noise):
        culprits = [labels[j] for j in np.flatnonzero(np.abs(directions[:, 0]) > 1e-4)]
        raise DataError(f"Columns {culprits} of {table} are collinear; drop one of them.")
    inverse: Floats = (directions / eigenvalues) @ directions.T / scale
    return inverse


class Fit:
    """Slopes Cov(X, X)⁻¹ Cov(X, Y) and residuals, with each column in units of its range."""

    def __init__(self, features: Any, outcome: Any, weights: Any, table: str = "features") -> None:
        named = split(table, features)
        for name, column in named:
            if len(categories(column)) > 2:
                raise DataError(f"{name} is categorical; use pandas.get_dummies or .astype(float).")
        given = [reals(*each) for each in [*named, ("outcome", outcome)]]
        precision = [np.finfo(c.dtype).eps / 4 if c.dtype.kind == "f" else 0 for c in given[:-1]]
        columns = list(map(_rounded, given))
        counts = case_weights(weights, features=features, outcome=outcome)
        if counts is None:
            counts = np.ones(len(outcome))
        else:
            columns, counts = [column[counts > 0] for column in columns], counts[counts > 0]
        if len(counts) <= len(named):
            raise DataError(f"{len(columns)} coefficients cannot be found from {len(counts)} rows.")
        for name, column in zip([*(name for name, _ in named), "outcome"], columns, strict=True):
            if float(column.max()) - float(column.min()) >= LARGEST:
                raise DataError(f"{name} has a range too wide for a float; change its units.")
        self.cases = counts.sum()
        self.shares = counts / self.cases
        rows, means, ranges = _standardised(columns, self.shares)
        for (name, _), column, mean, span in zip(named, columns, means, ranges, strict=False):
            if span <= (COLLINEAR * abs(mean) if column.dtype.kind == "f" else 0):
                raise DataError(
                    f"{name} is constant, and so collinear with the intercept, "
                    "which is added for you; drop it."
                )
        self.x, self.y, self.level = rows[:-1], rows[-1], means[-1]
        self.means = means[:-1] / ranges[:-1]
        self.unit, self.ranges = ranges[-1], np.append(1, ranges[:-1])
        weighted = self.x if weights is None else self.x * (self.shares * len(counts))
        labels = list(getattr(features, "columns", range(len(named))))
        self.inverse = _inverse(
            weighted @ self.x.T / len(counts), precision * abs(self.means), labels, table
        )
        self.slopes = self.inverse @ (weighted @ self.y) / len(counts)
        self.slopes += self.inverse @ (weighted @ self.residuals()) / len(counts)  # refinement

    def unscaled(self, coefficients: Floats, level: float = 0.0) -> Floats:
        """An intercept and slopes, or their errors, in the data's units."""
        with np.errstate(over="ignore"):
            units = self.unit / self.ranges
        return in_units(coefficients, units, np.append(level, np.zeros(len(self.x))))

    def residuals(self) -> Floats:
        residuals: Floats = self.y - self.slopes @ self.x
        return residuals


def linear_predictor(
    features: ArrayLike, outcome: ArrayLike, *, weights: ArrayLike | None = None
) -> Floats:
    """The intercept and then one slope for each column of `features`."""
    fit = Fit(features, outcome, weights)
    return fit.unscaled(np.append(-fit.means @ fit.slopes, fit.slopes), fit.level)


def standard_errors(
    features: ArrayLike, outcome: ArrayLike, *, weights: ArrayLike | None = None
) -> Floats:
    """White's standard errors for those coefficients (HC1), which do not assume a true line."""
    fit = Fit(features, outcome, weights)
    degrees_of_freedom = fit.cases - len(fit.ranges)
    if degrees_of_freedom <= 0:
        raise DataError(
            f"{fit.cases:g} cases are fitted exactly, so they give no standard errors"
            + ("." if weights is None else "; weights must count cases, and not be shares.")
        )
    slopes = fit.inverse @ fit.x
    influence = np.vstack([1 - fit.means @ slopes, slopes]) * fit.residuals()
    return fit.unscaled(np.sqrt(influence**2 @ fit.shares / degrees_of_freedom))
