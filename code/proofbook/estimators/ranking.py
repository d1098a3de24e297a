"""The ROC curve of a score, and the area under it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import DataError, Floats, numbers, require_same_length


class Curve(NamedTuple):
    """The two rates of the rule `score > threshold`, from (0, 0) to (1, 1)."""

    fpr: Floats
    tpr: Floats
    thresholds: Floats


def _by_class(labels: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    """The scores of the 0s and of the 1s, each in increasing order."""
    y, s = numbers("labels", labels), numbers("scores", scores)
    require_same_length(labels=y, scores=s)
    zeros, ones = s[y == 0], s[y == 1]
    if len(zeros) + len(ones) < len(y):
        raise DataError(f"labels must be 0 or 1, but one is {y[(y != 0) & (y != 1)][0]:g}.")
    if not (len(zeros) and len(ones)):
        raise DataError(f"labels has a single class, {y[0]:g}; a ROC curve needs both.")
    return np.sort(zeros), np.sort(ones)


def roc_curve(labels: ArrayLike, scores: ArrayLike) -> Curve:
    """One point for each distinct score, and a last one for the threshold -∞."""
    classes = _by_class(labels, scores)
    cuts = np.unique(np.concatenate([[-np.inf], *classes]))
    fpr, tpr = ((len(s) - np.searchsorted(s, cuts, side="right")) / len(s) for s in classes)
    return Curve(fpr[::-1], tpr[::-1], cuts[::-1])


def auc(labels: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a random 1 outscores a random 0, a tie counting half."""
    zeros, ones = _by_class(labels, scores)
    below = np.searchsorted(zeros, ones, side="left").sum(dtype=np.int64)
    not_above = np.searchsorted(zeros, ones, side="right").sum(dtype=np.int64)
    return int(below + not_above) / (2 * len(zeros) * len(ones))
