"""See or set a variable in each of the three worlds."""

from typing import Any

import sympy as sp

from proofbook.figures.explorers.marks import Mark, area, dots, label, line, squares, sweep
from proofbook.figures.explorers.means import gaussian, mean_over
from proofbook.figures.explorers.scene import Axis, Choice, Explorer, Panel, Readout, Slider, pick
from proofbook.figures.palette import DATA, INK, RIVAL, TRUTH
from proofbook.results.worlds import in_sympy
from proofbook.syntax.models import Model
from proofbook.syntax.notation import E, Var
from proofs import seeing_doing as proofs
from proofs.seeing_doing import U, X, Y, eps_X, eps_Y

action, value, angle = sp.symbols("action value angle", real=True)
NOISES = dict(zip((eps_X, eps_Y, U), sp.symbols("eps_X eps_Y U"), strict=True))

# Each world's diagram, its model, the variances of its noises, and the checked effect of X on Y.
WORLDS = [
    ("$X$ → $Y$", proofs.forward, (1, 1, 0), proofs.moves),
    ("$X$ ← $Y$", proofs.backward, ("1/5", 5, 0), proofs.effect_stays),
    ("$X$ ← $U$ → $Y$", proofs.common, ("1/10", "5/9", "9/10"), proofs.sibling_stays),
]

# The one law that all three show when they are only watched.
var_x, var_y, var_sum = (
    in_sympy(proofs.law_1, {proofs.a: a, proofs.b: b}) for a, b in [(1, 0), (0, 1), (1, 1)]
)
cov = (var_sum - var_x - var_y) / 2
seen_y = (cov / var_x * value, sp.sqrt(var_y - cov**2 / var_x))  # the mean and the spread
seen_x = (cov / var_y * value, sp.sqrt(var_x - cov**2 / var_y))
across = sp.sqrt(var_x) * sp.cos(angle)
up = cov / var_x * across + seen_y[1] * sp.sin(angle)
cloud = [area(DATA, sweep(angle, 0, 2 * sp.pi, n * across, n * up)) for n in (1, 2, 3)]


def outcomes(model: Model, variances: Any, effect: Any) -> list[tuple[Any, Any]]:
    """The mean and the spread of the other variable, after each of the four actions."""
    laws = zip(NOISES.values(), variances, strict=True)
    mean = mean_over({noise: gaussian(sp.Rational(variance)) for noise, variance in laws})
    world: dict[Any, Any] = {**NOISES, proofs.x: value}
    for variable, formula in model.in_order():
        world[variable] = in_sympy(formula, world)
    set_x, set_y = model.do(X, proofs.x), model.do(Y, proofs.x)
    mean_x, var_of_x, var_of_y = (
        in_sympy(term, world, mean)
        for term in (E(X, given=set_y), Var(X, given=set_y), Var(Y, given=set_x))
    )
    pushed_y = in_sympy(effect) * value  # setting X to 0 leaves Y with mean 0 in every world
    return [seen_y, (pushed_y, sp.sqrt(var_of_y)), seen_x, (mean_x, sp.sqrt(var_of_x))]


def at(other: Any) -> tuple[Any, Any]:
    """The point at which the chosen variable has its value, and the other has this one."""
    on_x = action < 2
    return sp.Piecewise((value, on_x), (other, True)), sp.Piecewise((other, on_x), (value, True))


def marks(title: str, mean: Any, spread: Any) -> list[Mark]:
    """One world's picture."""
    return [
        *cloud,
        line(TRUTH, at(mean - 2 * spread), at(mean + 2 * spread), size=4, opacity=0.6),
        squares(RIVAL, at(pick(action, [seen_y[0], seen_y[0], seen_x[0]])), size=11),
        dots(TRUTH, at(mean), size=9),
        label(INK, (0, 9.7), title, "middle"),
    ]


key = [
    label(RIVAL, (3.4, -6), "predicted", "end"),
    label(TRUTH, (3.4, -7.6), "actual", "end"),
]
means, spreads = sp.symbols("mean_1:4"), sp.symbols("spread_1:4")
found = [list(zip(*outcomes(*world[1:]), strict=True)) for world in WORLDS]

explorer = Explorer(
    caption="The grey cloud is what all three worlds show when they are watched, and the square is "
    "the mean that it predicts for the other variable. The dot is that variable's mean after the "
    "action, and the bar spans two standard deviations either side.",
    alt="Three panels with the same rising grey cloud of X and Y. In each, a bar shows the spread "
    "of one variable when the other is seen or set at some value. The bar is centred on the "
    "cloud's prediction after seeing, and after setting a cause. Otherwise it is centred on zero.",
    height=260,
    controls=[
        Choice(action, "action", ("see X", "set X", "see Y", "set Y"), start=3),
        Slider(value, "at the value", -3, 3, 0.1, 3),
    ],
    where={
        name: pick(action, values)
        for n in range(3)
        for name, values in zip((means[n], spreads[n]), found[n], strict=True)
    },
    readouts=[Readout(f"mean in world {n + 1}", means[n], 2) for n in range(3)],
    panels=[
        Panel(
            (50 + 144 * n, 28, 134, 184),
            Axis(f"$X$ in world {n + 1}", -3.4, 3.4, (-2, 0, 2)),
            Axis("", -8.4, 8.4) if n else Axis("$Y$", -8.4, 8.4, (-6, -3, 0, 3, 6)),
            marks(WORLDS[n][0], means[n], spreads[n]) + (key if n == 2 else []),
        )
        for n in range(3)
    ],
)
