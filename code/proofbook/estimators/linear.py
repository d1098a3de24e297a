"""The best linear predictor of a sample: least squares."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import DataError, Floats, numbers, require_same_length

# Below this ratio of eigenvalues, rounding would leave fewer than about eight correct digits.
_COLLINEAR = 1e-12


def _inverse_covariance(centred: Floats, means: Floats) -> Floats:
    """The inverse of XᵀX, found from the correlation matrix so that units do not matter."""
    gram = centred.T @ centred
    scale = np.sqrt(np.diag(gram))
    flat = np.flatnonzero(scale <= _COLLINEAR * np.abs(means) * np.sqrt(len(centred)))
    if flat.size:
        raise DataError(
            f"Column {flat[0]} of features is constant, and so collinear with the intercept, "
            "which is added for you; drop it."
        )
    sizes, directions = np.linalg.eigh(gram / np.outer(scale, scale))
    if sizes[0] <= _COLLINEAR * sizes[-1]:
        culprits = np.flatnonzero(np.abs(directions[:, 0]) > 1e-4).tolist()
        raise DataError(f"Columns {culprits} of features are collinear; drop one of them.")
    inverse: Floats = (directions / sizes) @ directions.T / np.outer(scale, scale)
    return inverse


class _Fit:
    """Slopes Cov(X, X)⁻¹ Cov(X, Y), and what they leave."""

    def __init__(self, features: ArrayLike, outcome: ArrayLike) -> None:
        x, y = numbers("features", features, columns=True), numbers("outcome", outcome)
        require_same_length(features=x, outcome=y)
        if len(x) <= x.shape[1]:
            raise DataError(f"{x.shape[1] + 1} coefficients cannot be found from {len(x)} rows.")
        self.means = np.ones(len(x)) @ x / len(x)
        self.x, self.y, self.level = x - self.means, y - y.mean(), y.mean()
        self.inverse = _inverse_covariance(self.x, self.means)
        self.slopes = self.inverse @ (self.x.T @ self.y)
        self.slopes += self.inverse @ (self.x.T @ self.residuals())  # recovers lost digits

    def residuals(self) -> Floats:
        left: Floats = self.y - self.x @ self.slopes
        return left


def linear_predictor(features: ArrayLike, outcome: ArrayLike) -> Floats:
    """The intercept and then one slope for each column of `features`."""
    fit = _Fit(features, outcome)
    return np.concatenate([[fit.level - fit.means @ fit.slopes], fit.slopes])


def standard_errors(features: ArrayLike, outcome: ArrayLike) -> Floats:
    """White's standard errors for those coefficients (HC1), which do not assume a true line."""
    fit = _Fit(features, outcome)
    rows, spare = len(fit.x), len(fit.x) - len(fit.slopes) - 1
    if spare == 0:
        raise DataError(f"{rows} rows are fitted exactly, so they give no standard errors.")
    slopes = fit.x @ fit.inverse
    influence = np.column_stack([1 / rows - slopes @ fit.means, slopes]) * fit.residuals()[:, None]
    errors: Floats = np.sqrt(np.sum(influence**2, axis=0) * rows / spare)
    return errors
