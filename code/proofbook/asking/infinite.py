"""Laws with infinitely many values, of which only the range and four moments are known."""

from collections.abc import Callable
from typing import NamedTuple

from ..syntax import terms as t
from ..syntax.printing import latex


class Facts(NamedTuple):
    """A law in words, with @ for each parameter, and its first four cumulants."""

    said: str
    cumulants: tuple[t.TermLike, ...]
    conditions: tuple[t.Claim, ...]  # on its parameters
    bounds: tuple[t.Claim, ...] = ()


def _normal(mean: t.Term, variance: t.Term, spread: t.Term, word: str) -> Facts:
    return Facts(f"normal with mean @ and {word} @", (mean, variance, 0, 0), (spread > 0,))


def _by_variance(_: t.Term, mean: t.Term, variance: t.Term) -> Facts:
    """Who writes sigma^2 means sigma to be positive. Any other letter may have either sign."""
    match variance:
        case t.Power(t.Symbol() as sigma, 2) if sigma.name.startswith("sigma"):
            facts = _normal(mean, variance, sigma, "variance")
            positive = latex(sigma > 0).replace("{", "{{").replace("}", "}}")
            return facts._replace(said=f"{facts.said} (with ${positive}$)")
    return _normal(mean, variance, variance, "variance")


def _exponential(x: t.Term, mean: t.Term, parameter: t.Term, word: str) -> Facts:
    cumulants = mean, mean**2, 2 * mean**3, 6 * mean**4
    return Facts(f"exponential with {word} @", cumulants, (parameter > 0,), (x > 0,))


def _geometric(x: t.Term, p: t.Term, least: int, counted: str) -> Facts:
    q = 1 - p
    mean = (1 if least else q) / p
    cumulants = mean, q / p**2, q * (2 - p) / p**3, q * (6 * q + p**2) / p**4
    said = f"geometric, the number of {counted} the first success of chance @"
    return Facts(said, cumulants, (p > 0, p <= 1), (x >= least,))


def _interval(x: t.Term, a: t.Term, b: t.Term) -> Facts:
    cumulants = (a + b) / 2, (b - a) ** 2 / 12, 0, -((b - a) ** 4) / 120
    return Facts("uniform on the interval from @ to @", cumulants, (a < b,), (x > a, x < b))


FACTS: dict[str, Callable[..., Facts]] = {
    "normal-variance": _by_variance,
    "normal-sd": lambda _, m, s: _normal(m, s**2, s, "standard deviation"),
    "exponential-rate": lambda x, r: _exponential(x, 1 / r, r, "rate"),
    "exponential-mean": lambda x, m: _exponential(x, m, m, "mean"),
    "geometric-trials": lambda x, p: _geometric(x, p, 1, "trials up to and including"),
    "geometric-failures": lambda x, p: _geometric(x, p, 0, "failures before"),
    "poisson": lambda x, m: Facts("Poisson with mean @", (m,) * 4, (m > 0,), (x >= 0,)),
    "interval": _interval,
}
_READINGS = {
    "normal": ("normal-variance", "normal-sd"),
    "exponential": ("exponential-rate", "exponential-mean"),
    "geometric": ("geometric-trials", "geometric-failures"),
}


def readings(name: str, last: t.Term) -> tuple[str, ...]:
    """What books mean by a name with this last parameter, the commoner first."""
    if name == "normal" and isinstance(last, t.Power):
        return ("normal-variance",)
    if name == "normal" and isinstance(last, t.Symbol) and last.name.startswith("sigma"):
        return ("normal-sd", "normal-variance")
    return _READINGS.get(name, (name,))
