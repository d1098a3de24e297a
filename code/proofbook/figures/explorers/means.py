"""Exact means of polynomials, to pass to `in_sympy`. Integrating is many times slower."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import sympy as sp

Moments: TypeAlias = Callable[[int], Any]


def uniform(low: int, high: int) -> Moments:
    """The moments of a uniform variable."""
    return lambda n: sp.Rational(high ** (n + 1) - low ** (n + 1), (n + 1) * (high - low))


def gaussian(variance: Any) -> Moments:
    """The moments of a Gaussian variable with mean zero."""
    return lambda n: 0 if n % 2 else sp.factorial2(n - 1) * variance ** (n // 2)


def mean_over(laws: Mapping[Any, Moments]) -> Callable[[Any], Any]:
    """The mean of a polynomial in independent variables that have these moments."""

    def mean(polynomial: Any) -> Any:
        return sum(
            coefficient * sp.prod(law(n) for law, n in zip(laws.values(), powers, strict=True))
            for powers, coefficient in sp.Poly(polynomial, *laws).terms()
        )

    return mean
