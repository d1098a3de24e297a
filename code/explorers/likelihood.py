"""Lengthen the step of gradient descent in a bowl, until the path climbs out."""

from typing import Any

import sympy as sp

from proofbook.figures.explorers.marks import dashes, dots, label, line, squares, sweep
from proofbook.figures.explorers.scene import Axis, Explorer, Panel, Readout, Slider
from proofbook.figures.palette import DATA, THIRD, TRUTH
from proofbook.results.worlds import in_sympy
from proofs.likelihood import F, L, b, descent, g

step, gentle, angle = sp.symbols("step gentle angle", real=True)
STEEP, STEPS, START = 4, 10, (-4, 1)


def loss(along: Any, across: Any) -> Any:
    """A bowl that curves gently along its valley and steeply across it."""
    return (gentle * along**2 + STEEP * across**2) / 2


def contour(height: float) -> Any:
    """The ellipse on which the loss has this value."""
    along, across = (sp.sqrt(2 * height / curvature) for curvature in (gentle, STEEP))
    return sweep(angle, 0, 2 * sp.pi, along * sp.cos(angle), across * sp.sin(angle))


path = [
    (START[0] * (1 - step * gentle) ** k, START[1] * (1 - step * STEEP) ** k)
    for k in range(STEPS + 1)
]
losses = [loss(*point) for point in path]
squared_gradient = (gentle * START[0]) ** 2 + (STEEP * START[1]) ** 2
promised = in_sympy(descent, {F(b): losses[0], g @ g: squared_gradient, L: STEEP})

explorer = Explorer(
    caption="Ten steps of gradient descent in a bowl. A long step overshoots across the valley, "
    "and a short one creeps along it. The square is the loss that the bound promises after one "
    "step of 0.25, and the dashed line is the loss at the start.",
    alt="On the left, a path zigzags across the oval contours of a bowl towards its lowest point. "
    "On the right, the loss after each of the ten steps.",
    height=250,
    controls=[
        Slider(step, "step", 0.05, 0.55, 0.01, 0.44),
        Slider(gentle, "curvature along the valley", 0.1, 1, 0.1, 0.5),
    ],
    readouts=[
        Readout("promised for a step of 0.25", promised),
        Readout("loss after one step as drawn", losses[1]),
        Readout("after ten", losses[-1]),
    ],
    panels=[
        Panel(
            (50, 12, 225, 185),
            Axis("along the valley", -4.5, 1.5, (-4, -2, 0)),
            Axis("across", -2.4, 2.4, (-2, 0, 2)),
            [
                *(line(DATA, contour(height), size=1) for height in (0.25, 1, 2.25, 4, 6.25)),
                dots(TRUTH, (0, 0)),
                line(THIRD, *path, size=1.6),
                dots(THIRD, *path, size=5),
                label(THIRD, (START[0], START[1] + 0.55), "start", "middle"),
            ],
        ),
        Panel(
            (330, 12, 140, 185),
            Axis("steps taken", -0.4, STEPS + 0.4, (0, 5, 10)),
            Axis("loss", -0.3, 11, (0, 5, 10)),
            [
                dashes(DATA, (0, losses[0]), (STEPS, losses[0]), size=1),
                line(THIRD, *enumerate(losses), size=1.6),
                dots(THIRD, *enumerate(losses), size=5),
                squares(TRUTH, (1, promised)),
            ],
        ),
    ],
)
