"""WebAssembly notes no floating-point error, so a cell that asks to hear of one is refused."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from ..syntax.errors import ProofbookError

_DEFAULTS = np.geterr()


def _asks_numpy(*modes: object, **named: object) -> bool:
    asked = any(mode not in (None, "ignore") for mode in (*modes, *named.values()))
    return asked and named != _DEFAULTS  # which a cell may put back


def _asks_filter(action: object = None, *details: object, **named: object) -> bool:
    kinds = [each for each in (*details, *named.values()) if isinstance(each, type)]
    return action == "error" and all(issubclass(RuntimeWarning, kind) for kind in kinds)


_ASKS: dict[int, Callable[..., bool]] = {
    id(np.errstate): _asks_numpy,
    id(np.seterr): _asks_numpy,
    id(warnings.simplefilter): _asks_filter,
    id(warnings.filterwarnings): _asks_filter,
    id(warnings.catch_warnings): _asks_filter,
}


def guarded(function: Any) -> Any:
    """The function, which raises if it is asked to report floating-point errors."""
    if not (asks := _ASKS.get(id(function))):
        return function

    def setter(*values: Any, **options: Any) -> Any:
        if asks(*values, **options):
            raise ProofbookError(
                "In the page, numpy cannot report a division by zero or another floating-point "
                "error. Test the result with np.isfinite, or use the chapter's notebook."
            )
        return function(*values, **options)

    return setter
