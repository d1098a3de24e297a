"""sympy finds the sign of a number from two digits, and so takes log(1 - exp(-20)) for 0."""

from functools import lru_cache
from typing import Any

import sympy

from .functions import CALCULUS, FUNCTIONS, JUMPS


@lru_cache(maxsize=10_000)
def _is_misjudged(call: Any) -> bool:
    if not call.is_number or call.has(*CALCULUS):
        return False
    rough, fine = call.evalf(2), call.evalf(60)
    return bool(fine.is_Number and (fine.is_zero or abs(rough - fine) > abs(fine) / 4))


def misjudged(expression: Any) -> list[Any]:
    """The numbers in an expression whose first digits sympy gets wrong."""
    smooth = (each for each in FUNCTIONS if each not in (*JUMPS, sympy.Min, sympy.Max))
    return list(filter(_is_misjudged, sympy.ordered(expression.atoms(*smooth))))
