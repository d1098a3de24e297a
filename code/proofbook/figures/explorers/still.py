"""An explorer as an ordinary figure, for print and for pages that cannot run it."""

from typing import Any

from ..style import WIDTH as INCHES
from ..style import figure
from .marks import Mark
from .scene import WIDTH, Axis, Explorer

POINTS = 72 * INCHES / WIDTH  # in a CSS pixel
_ALIGN = {"start": "left", "middle": "center", "end": "right"}


def _draw(axes: Any, mark: Mark, points: list[tuple[float, float]]) -> None:
    xs, ys = zip(*points, strict=True)
    size, look = mark.size * POINTS, {"color": mark.colour, "alpha": mark.opacity, "zorder": 2}
    match mark.kind:
        case "label":
            axes.text(*points[0], mark.text, ha=_ALIGN[mark.anchor], va="center", **look)
        case "area":
            axes.fill(xs, ys, linewidth=0, **look)
        case "dots" | "squares":
            shape = "o" if mark.kind == "dots" else "s"
            axes.plot(xs, ys, shape, markersize=size, markeredgewidth=0, **look)
        case "line" | "dashes":
            style = "-" if mark.kind == "line" else "--"
            axes.plot(xs, ys, style, linewidth=size, solid_capstyle="butt", **look)


def _frame(ruler: Any, spine: Any, axis: Axis) -> None:
    ruler.set_ticks(axis.ticks, axis.labels)
    ruler.set_label_text(axis.name)
    spine.set_visible(bool(axis.name or axis.ticks))


def still(explorer: Explorer) -> str:
    """The SVG of the explorer as it starts."""
    height, count = explorer.height, len(explorer.panels)
    made, [row] = figure(count, height=INCHES * height / WIDTH, squeeze=False)
    made.set_layout_engine(None)
    points = iter(explorer.at().marks)
    for axes, ((left, top, across, down), x, y, marks) in zip(row, explorer.panels, strict=True):
        axes.set_position([left / WIDTH, 1 - (top + down) / height, across / WIDTH, down / height])
        _frame(axes.xaxis, axes.spines.bottom, x)
        _frame(axes.yaxis, axes.spines.left, y)
        axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
        for mark in marks:
            _draw(axes, mark, next(points))
    svg: str = made.svg()
    return svg
