"""Figures in the book's one style. End a cell with the figure to show it, as a vector graphic."""

import io
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .palette import DATA, INK, ONE, RIVAL, THIRD, TRUTH, ZERO

__all__ = ["DATA", "INK", "ONE", "RIVAL", "THIRD", "TRUTH", "ZERO", "figure", "label"]

WIDTH = 5.0  # inches: the text block in print, and still legible on a phone

_STYLE: dict[Any, Any] = {
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 11,
    "axes.titlesize": 11,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": INK,
    "xtick.color": INK,
    "ytick.color": INK,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={[TRUTH, RIVAL, THIRD, DATA]})",
    "lines.linewidth": 1.8,
    "legend.frameon": False,
    "svg.hashsalt": "proofbook",
}


class BookFigure(Figure):
    """A figure that displays itself as SVG, the same in every build."""

    def svg(self) -> str:
        """The figure on a transparent ground."""
        buffer = io.StringIO()
        self.savefig(
            buffer, format="svg", transparent=True, metadata=dict.fromkeys(["Date", "Creator"])
        )
        return buffer.getvalue()

    def _repr_svg_(self) -> str:
        return self.svg()


def figure(columns: int = 1, rows: int = 1, height: float = 2.9, **options: Any) -> tuple[Any, Any]:
    """A figure of the book's width, and its axes. Other options go to `subplots`."""
    matplotlib.rcParams.update(_STYLE)
    made = BookFigure(figsize=(WIDTH, height), layout="constrained")
    return made, made.subplots(rows, columns, **options)


def label(axes: Axes, x: float, y: float, text: str, colour: str = INK, **options: Any) -> None:
    """Name a curve or a region directly, in its own colour."""
    axes.text(x, y, text, color=colour, **{"va": "center", **options})
