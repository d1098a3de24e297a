"""Reading a user's columns, so that bad data give an error and never a number."""

from decimal import Decimal
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..syntax.errors import ProofbookError

Floats = NDArray[np.float64]
Column = NDArray[Any]

EXACT_INTEGERS = 2**53  # past this, a float cannot tell neighbouring integers apart
LARGEST = float(np.finfo(float).max)


class DataError(ProofbookError, ValueError):
    """Data on which an estimate has no meaning."""


def _refuse_rows(name: str, bad: Any, what: str) -> None:
    if np.any(bad):
        row = np.argwhere(bad)[0][0]
        raise DataError(f"{name} has {what} in row {row}; drop or fill such rows first.")


def is_missing(value: Any) -> bool:
    """Whether this is None, a NaN, NaT or NA, or an infinity."""
    if isinstance(value, tuple):  # a row of a MultiIndex or of a record array
        return any(map(is_missing, value))
    try:
        return bool(value is None or value != value or value in (inf, -inf))
    except TypeError:  # pandas' NA is neither equal nor unequal to itself
        return True


def _array(name: str, given: Any, table: bool = False) -> Column:
    """The values as they were given, one to a case or, for a `table`, one row to a case."""
    _refuse_rows(name, np.atleast_1d(np.ma.getmask(given)), "a masked value")
    try:
        array = np.asarray(given)
    except ValueError:
        raise DataError(f"The rows of {name} differ in length.") from None
    if isinstance(given, list | tuple) and (
        array.dtype.kind in "US"
        or (array.dtype.kind == "f" and (abs(array) >= EXACT_INTEGERS).any())
    ):
        array = np.array(given, dtype=object)  # or NaN becomes "nan", and integers are rounded
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim not in ((1, 2) if table else (1,)) or array.size == 0:
        wanted = "a row" if table else "one value"
        raise DataError(f"{name} has shape {array.shape}; give {wanted} for each case.")
    return array


def split(name: str, table: Any) -> list[tuple[str, Any]]:
    """The name and values of each column. A DataFrame's keep their own types."""
    if hasattr(table, "iloc") and table.ndim == 2 and table.size:
        return [(f"Column {label!r} of {name}", each) for label, each in table.items()]
    if hasattr(table, "iloc"):
        return [(name, table)]
    array = _array(name, table, table=True)
    if array.ndim == 1:
        return [(name, array)]
    return [(f"Column {j} of {name}", each) for j, each in enumerate(array.T)]


def values(name: str, given: Any) -> Column:
    """One value of any type for each case. None may be missing."""
    array = _array(name, given)
    if array.dtype.kind in "fc" and not np.isfinite(array).all():
        _refuse_rows(name, np.isnan(array), "a missing value (NaN)")
        _refuse_rows(name, np.isinf(array), "an infinity")
    elif array.dtype.kind in "mM":
        _refuse_rows(name, np.isnat(array), "a missing value (NaT)")
    elif array.dtype.kind in "OTV":
        try:
            distinct = set(listed := array.tolist())
        except TypeError as fault:
            raise DataError(f"{name} must hold one plain value for each case ({fault}).") from None
        if any(map(is_missing, distinct)):
            _refuse_rows(name, list(map(is_missing, listed)), "a missing value or an infinity")
    return array


def categories(given: Any) -> Any:
    """Those of a pandas categorical, and otherwise none."""
    return getattr(getattr(given, "dtype", None), "categories", ())


def reals(name: str, given: Any) -> Column:
    """One real number for each case, not yet rounded to a float."""
    array = values(name, given)
    if array.dtype.kind not in "biuf":
        for kind in set(map(type, array)):
            if issubclass(kind, np.timedelta64) or not issubclass(kind, Real | Decimal | np.bool_):
                raise DataError(f"{name} must hold real numbers, not {kind.__name__}.")
        # A numpy number would round a Python integer before comparing itself with it.
        array = np.array([x.item() if isinstance(x, np.generic) else x for x in array], object)
    if not np.can_cast(array.dtype, float):
        _refuse_rows(name, abs(array) > LARGEST, "a number too large for a float")
    levels = list(categories(given))
    if levels and given.dtype.ordered and levels != sorted(levels):
        raise DataError(
            f"{name} orders its categories {levels}, unlike their values; "
            "choose between .cat.codes and .astype(float)."
        )
    return array


def floats(name: str, given: Any) -> Floats:
    """One float for each case."""
    return reals(name, given).astype(float, copy=False)


def in_units(scaled: Any, units: Any, level: Any = 0.0) -> Floats:
    """An answer in the data's own units, if a float can hold it."""
    with np.errstate(over="ignore", invalid="ignore"):
        answer: Floats = scaled * units + level
    if not np.isfinite(answer).all():
        raise DataError("The answer is too large for a float; change the units of the data.")
    return answer


def _stands_for(rounded: Any, value: Any) -> bool:
    """Whether a short float is the value, or is written as it. 0.1 may be rounded, but not 2049."""
    return bool(float(rounded) == value or (value % 1 and float(str(rounded)) == value))


def equal_to(name: str, column: Column, value: Any) -> NDArray[np.bool_]:
    """Which cases have one value."""
    if np.ndim(value) or is_missing(value):
        raise DataError(f"Name one value of {name}, not {value!r}.")
    if isinstance(value, Real):  # which numpy would round, to compare it with the column
        number = np.asarray(value).item()
        if abs(number) >= EXACT_INTEGERS:
            column, value = column.astype(object), number
        elif column.dtype.kind == "f" and column.itemsize < 8:
            with np.errstate(over="ignore"):
                rounded = column.dtype.type(number)
            return np.asarray((column == rounded) & _stands_for(rounded, number))
    return np.asarray(column == value)


def in_named_class(
    name: str, labels: Column, keyword: str, named: Any, purpose: str
) -> NDArray[np.bool_]:
    """Which cases are in one of exactly two classes: the one that `keyword` named, or else 1."""
    ones = equal_to(name, labels, 1 if named is None else named)
    others = labels[~ones]
    if others.size and not np.all(others == (0 if named is None else others[0])):
        seen = list(dict.fromkeys(labels.tolist()))
        shown = ", ".join(map(repr, seen[:5])) + (", ..." if len(seen) > 5 else "")
        if len(seen) > 2:
            raise DataError(f"{name} has {len(seen)} classes ({shown}); {purpose} needs two.")
        fault = "must be 0 or 1" if named is None else f"must include {named!r}"
        raise DataError(f"{name} {fault}, but the values are {shown}; name one with {keyword}=.")
    if ones.all() or not ones.any():
        raise DataError(f"{name} has a single class, {labels.item(0)!r}; {purpose} needs both.")
    return ones


def case_weights(weights: Any, **columns: Any) -> Floats | None:
    """How many cases each row stands for, once all are seen to describe the same rows."""
    counts = None if weights is None else floats("weights", weights)
    if counts is not None:
        if counts.min() < 0:
            raise DataError(f"weights is negative in row {np.argmax(counts < 0)}; give counts.")
        with np.errstate(over="ignore"):
            if not 0 < counts.sum() < inf:
                raise DataError(f"weights add up to {counts.sum():g}, which is no count.")
        columns["weights"] = weights
    if len(set(map(len, columns.values()))) > 1:
        lengths = ", ".join(f"{name} has {len(column)}" for name, column in columns.items())
        raise DataError(f"The lengths differ: {lengths}.")
    indexed = [(name, column.index) for name, column in columns.items() if hasattr(column, "iloc")]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise DataError(
                f"{indexed[0][0]} and {name} have different indexes; align them, "
                "or pass .to_numpy() to pair their rows by position."
            )
    return counts
