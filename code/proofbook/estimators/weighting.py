"""The average effect of a treatment, by inverse weighting and by the doubly robust estimate.

Standard errors come from the influence function, with the terms for fitting the models.
"""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .columns import DataError, Floats, case_weights, floats, in_named_class, in_units, values
from .linear import COLLINEAR, Fit

MIN_CHANCE = 0.001
_NEWTON_STEPS = 50
_REMEDY = "drop or merge covariates, or restrict the question to the cases with overlap."


class Effect(NamedTuple):
    """An estimate of E[Y(1)] - E[Y(0)], and its standard error."""

    estimate: float
    standard_error: float


class _Study:
    """The cases, and a logistic model of treatment. `x` is ones, then whitened covariates."""

    def __init__(
        self, treatment: Any, covariates: Any, outcome: Any, treated: object, weights: Any
    ) -> None:
        arms, y = values("treatment", treatment), floats("outcome", outcome)
        counts = case_weights(weights, treatment=treatment, covariates=covariates, outcome=outcome)
        self.rows = np.arange(len(y)) if counts is None else np.flatnonzero(counts)
        self.t = in_named_class("treatment", arms[self.rows], "treated", treated, "an effect")
        fit = Fit(covariates, outcome, weights, "covariates")
        self.shares, self.cases, self.y, self.unit = fit.shares, fit.cases, fit.y, fit.unit
        self.x = np.vstack([np.ones(len(self.y)), np.linalg.cholesky(fit.inverse).T @ fit.x])
        if self.cases <= 2 * len(self.x):
            raise DataError(
                f"{self.cases:g} cases are too few for a standard error"
                + ("." if weights is None else "; weights must count cases, and not be shares.")
            )
        self.propensity = self._fitted_propensity()

    def moments(self, weight: Any) -> Floats:
        """E[weight X Xᵀ]."""
        matrix: Floats = (self.x * (self.shares * weight)) @ self.x.T
        return matrix

    def solve(self, weight: Any, target: Any) -> Floats:
        """Xᵀ E[weight X Xᵀ]⁻¹ E[target X], for each case."""
        direction = np.linalg.solve(self.moments(weight), self.x @ (self.shares * target))
        fitted: Floats = direction @ self.x
        return fitted

    def _fitted_propensity(self) -> Floats:
        """Newton's method, which runs off to infinity if the covariates separate the arms."""

        def loss(log_odds: Floats) -> Any:
            return self.shares @ np.logaddexp(0, np.where(self.t, -log_odds, log_odds))

        log_odds = np.zeros(len(self.t))
        for _ in range(_NEWTON_STEPS):
            e: Floats = np.exp(-np.logaddexp(0, -log_odds))
            if np.linalg.cond(self.moments(e * (1 - e))) * COLLINEAR > 1:
                break
            step = self.solve(e * (1 - e), self.t - e)
            if abs(step).max() < 1e-8:
                return e
            while loss(log_odds + step) > loss(log_odds) + 1e-12:
                step /= 2
            log_odds += step
        raise DataError(
            f"The covariates settle the treatment of some cases, so positivity fails; {_REMEDY}"
        )

    def require_overlap(self, min_chance: float) -> None:
        if not (isinstance(min_chance, Real) and 0 < float(min_chance) < 0.5):
            raise DataError(f"min_chance is {min_chance!r}; give a number between 0 and 0.5.")
        rarer = np.minimum(self.propensity, 1 - self.propensity)
        if rarer.min() < min_chance:
            raise DataError(
                f"Row {self.rows[rarer.argmin()]} has a fitted chance of {rarer.min():.2g} of one "
                f"treatment, under min_chance={min_chance}, so positivity nearly fails; {_REMEDY}"
            )

    def inverse_weights(self, arm: Any) -> Floats:
        """1 / P(T = t | Z) for the cases of one arm, and 0 for the others."""
        weights: Floats = arm / np.where(self.t, self.propensity, 1 - self.propensity)
        return weights

    def influence(self, weighted: Floats) -> Floats:
        """Each case's influence on the mean of inversely weighted values, through both factors."""
        e, residual = self.propensity, self.t - self.propensity
        total: Floats = weighted - residual * self.solve(e * (1 - e), weighted * residual)
        return total

    def effect(self, mean_of: Any) -> Effect:
        """The difference between the arms of a mean, which comes with its influences."""
        (one, on_one), (zero, on_zero) = mean_of(self, self.t), mean_of(self, ~self.t)
        error = np.sqrt(self.shares @ (on_one - on_zero) ** 2 / self.cases)
        return Effect(*in_units(np.array([one - zero, error]), self.unit).tolist())


def _hajek_mean(study: _Study, arm: Any) -> tuple[Any, Floats]:
    """One arm's mean under inverse weights that are scaled to sum to 1, and its influences."""
    weights = study.inverse_weights(arm)
    weights /= study.shares @ weights
    mean = study.shares @ (weights * study.y)
    return mean, study.influence(weights * (study.y - mean))


def _augmented_mean(study: _Study, arm: Any) -> tuple[Any, Floats]:
    """One arm's augmented inverse probability weighted (AIPW) mean, and its influences."""
    if np.linalg.cond(study.moments(arm)) * COLLINEAR > 1:
        raise DataError(f"The covariates are collinear within one treatment; {_REMEDY}")
    weights, predicted = study.inverse_weights(arm), study.solve(arm, arm * study.y)
    residuals = arm * (study.y - predicted)
    mean = study.shares @ (predicted + weights * residuals)
    through_line = residuals * study.solve(arm, 1 - weights)
    return mean, predicted - mean + study.influence(weights * residuals) + through_line


def inverse_weighting(
    treatment: ArrayLike,
    covariates: ArrayLike,
    outcome: ArrayLike,
    *,
    treated: object = None,
    weights: ArrayLike | None = None,
    min_chance: float = MIN_CHANCE,
) -> Effect:
    """The difference of the arms' means, each case weighted by 1 / its fitted chance of its arm."""
    study = _Study(treatment, covariates, outcome, treated, weights)
    study.require_overlap(min_chance)
    return study.effect(_hajek_mean)


def doubly_robust(
    treatment: ArrayLike,
    covariates: ArrayLike,
    outcome: ArrayLike,
    *,
    treated: object = None,
    weights: ArrayLike | None = None,
    min_chance: float = MIN_CHANCE,
) -> Effect:
    """Each arm's least squares predictions for everyone, plus its inversely weighted residuals."""
    study = _Study(treatment, covariates, outcome, treated, weights)
    study.require_overlap(min_chance)
    return study.effect(_augmented_mean)
