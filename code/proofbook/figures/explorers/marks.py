"""What a panel shows: lines, areas, dots and labels, whose coordinates are sympy expressions."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import sympy as sp

PROGRESS = sp.Symbol("progress", real=True)  # runs from 0 to 1 along a sweep
STEPS = 80  # segments in a sweep

Point: TypeAlias = tuple[Any, Any]


class Sweep(NamedTuple):
    """A curve, as a point that depends on `PROGRESS`."""

    x: Any
    y: Any


@dataclass(frozen=True)
class Mark:
    """One thing to draw through some points and sweeps. `size` is in CSS pixels."""

    kind: Literal["line", "dashes", "area", "dots", "squares", "label"]
    colour: str
    points: tuple[Point, ...]
    size: float = 0
    opacity: float = 1
    text: str = ""
    anchor: Literal["start", "middle", "end"] = "start"


def sweep(variable: Any, start: Any, end: Any, x: Any, y: Any) -> Sweep:
    """The path of (x, y) as the variable goes from start to end."""
    along = {variable: start + (end - start) * PROGRESS}
    return Sweep(sp.sympify(x).xreplace(along), sp.sympify(y).xreplace(along))


def line(colour: str, *points: Point, size: float = 2.4, opacity: float = 1) -> Mark:
    """A solid line."""
    return Mark("line", colour, points, size, opacity)


def dashes(colour: str, *points: Point, size: float = 2.4) -> Mark:
    """A dashed line."""
    return Mark("dashes", colour, points, size)


def area(colour: str, *points: Point, opacity: float = 0.2) -> Mark:
    """The inside of an outline."""
    return Mark("area", colour, points, opacity=opacity)


def bar(colour: str, across: Point, up: Point, opacity: float = 0.2) -> Mark:
    """The rectangle over two intervals."""
    (left, right), (low, high) = across, up
    return area(colour, (left, low), (right, low), (right, high), (left, high), opacity=opacity)


def dots(colour: str, *points: Point, size: float = 9, opacity: float = 1) -> Mark:
    """A disc at each point."""
    return Mark("dots", colour, points, size, opacity)


def squares(colour: str, *points: Point, size: float = 8) -> Mark:
    """A square at each point."""
    return Mark("squares", colour, points, size)


def label(
    colour: str, at: Point, text: str, anchor: Literal["start", "middle", "end"] = "start"
) -> Mark:
    """Words, which may stand outside the panel. Letters between dollars are italic."""
    return Mark("label", colour, (at,), text=text, anchor=anchor)


def clamp(value: Any, low: Any, high: Any) -> Any:
    """The nearest number from low to high."""
    return sp.Min(sp.Max(value, low, evaluate=False), high, evaluate=False)
