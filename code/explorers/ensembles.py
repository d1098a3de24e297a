"""Average noisier but less correlated trees, and compare them with bagged ones."""

from typing import Any

import sympy as sp

from proofbook.figures.explorers.marks import bar, dashes, dots, label, line, sweep
from proofbook.figures.explorers.scene import Axis, Explorer, Panel, Readout, Slider
from proofbook.figures.palette import INK, RIVAL, TRUTH
from proofbook.results.worlds import in_sympy
from proofs.ensembles import B, rho, sigma, variance_of_mean

x, trees, correlation, spread = sp.symbols("x trees correlation spread", positive=True)
MOST = 30


def variance(count: Any, alike: Any = correlation, each: Any = spread) -> Any:
    """The variance of the mean of so many trees, with this correlation and this variance each."""
    return in_sympy(variance_of_mean, {B: count, rho: alike, sigma: sp.sqrt(each)})


floor = sp.limit(variance(x), x, sp.oo)
bagged = variance(x, sp.Rational(1, 2), 1)

explorer = Explorer(
    caption="More trees remove only the part of the variance that the trees do not share. The "
    "shaded floor is the part that they do.",
    alt="Two curves of variance against the number of trees. The dashed one, for bagging, falls "
    "from 1 and levels off at one half. The solid one, for a forest, starts higher, crosses it "
    "and levels off at a lower shaded floor.",
    height=260,
    controls=[
        Slider(trees, "trees", 1, MOST, 1, 3),
        Slider(correlation, "correlation between trees", 0, 0.8, 0.05, 0.2),
        Slider(spread, "variance of one tree", 1, 1.6, 0.1, 1.4),
    ],
    readouts=[
        Readout("variance of the forest", variance(trees)),
        Readout("its floor", floor),
        Readout("variance with bagging", bagged.subs(x, trees)),
    ],
    panels=[
        Panel(
            (54, 14, 350, 198),
            Axis("trees $B$", 0, MOST, (1, 5, 10, 15, 20, 25, 30)),
            Axis("variance of the mean", 0, 1.7, (0, 0.5, 1, 1.5)),
            [
                bar(TRUTH, (0, MOST), (0, floor), opacity=0.15),
                dashes(RIVAL, sweep(x, 1, MOST, x, bagged)),
                line(TRUTH, sweep(x, 1, MOST, x, variance(x))),
                dots(INK, (trees, variance(trees))),
                label(RIVAL, (MOST - 0.3, 0.62), "bagging", "end"),
                label(TRUTH, (MOST + 0.7, variance(MOST)), "forest"),
            ],
        )
    ],
)
