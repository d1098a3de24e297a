"""The book's numpy formulas, against the libraries that a reader would otherwise use."""

import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from sklearn import metrics
from sklearn.linear_model import LinearRegression

from proofbook import estimators

from .measure import Row, ratio

Call = Callable[[], object]


def _pairs(size: int) -> dict[tuple[str, str], tuple[Call, Call]]:
    rng = np.random.default_rng(size)
    features, strata = rng.normal(size=(size, 5)), rng.integers(0, 4, size)
    labels = rng.random(size) < (1 + strata) / 6
    outcome = features.sum(axis=1) + labels * strata + rng.normal(size=size)

    def saturated_regression() -> object:
        cells = np.eye(8)
        fit = LinearRegression(fit_intercept=False).fit(cells[2 * strata + labels], outcome)
        return fit.predict(cells[2 * strata + 1]).mean()

    return {
        ("ROC curve", "`roc_curve`"): (
            lambda: estimators.roc_curve(labels, outcome),
            lambda: metrics.roc_curve(labels, outcome, drop_intermediate=False),
        ),
        ("AUC", "`roc_auc_score`"): (
            lambda: estimators.auc(labels, outcome),
            lambda: metrics.roc_auc_score(labels, outcome),
        ),
        ("Least squares", "`LinearRegression`"): (
            lambda: estimators.linear_predictor(features, outcome),
            lambda: LinearRegression().fit(features, outcome),
        ),
        ("Adjustment", "saturated `LinearRegression`"): (
            lambda: estimators.adjusted_mean(labels, strata, outcome, True),
            saturated_regression,
        ),
    }


def rows(scratch: Path) -> Iterator[Row]:
    """Each estimator on a small sample and a very large one: the best of several runs."""
    for size, repeats in ((10**3, 30), (10**7, 2)):
        for (work, against), calls in _pairs(size).items():
            ours, theirs = (1000 * min(timeit.repeat(c, number=1, repeat=repeats)) for c in calls)
            yield ratio(
                f"{work}, {size:,} rows", ours, f"scikit-learn's {against}", theirs, 1, "ms"
            )
