"""Test a classifier on n cases: the exact chance of a misleading score, and two bounds on it."""

import sympy as sp

from proofbook.figures.explorers.marks import bar, dashes, label, line
from proofbook.figures.explorers.scene import Axis, Explorer, Panel, Readout, Slider
from proofbook.figures.palette import DATA, INK, RIVAL
from proofbook.results.worlds import in_sympy
from proofs.averages import n, sigma, two_sided, w, weak_law

cases, rate, tolerance, peak = sp.symbols("cases rate tolerance peak", positive=True)
MOST = 60

# The binomial chances of 0, 1, ... mistakes, each from the last. Past `cases` they are 0.
counts = range(MOST + 1)
chance, tail = sp.symbols(f"chance_:{MOST + 1}"), sp.symbols(f"tail_:{MOST + 1}")
binomial = {chance[0]: (1 - rate) ** cases} | {
    chance[k]: chance[k - 1] * (cases - k + 1) / k * rate / (1 - rate) for k in counts[1:]
}
# A share exactly at the tolerance counts, however the sliders' decimals are rounded.
far = [abs(k / cases - rate) > tolerance - sp.Rational(1, 10**6) for k in counts]
columns = [((k - 0.4) / cases, (k + 0.4) / cases) for k in counts]
world = {n: cases, w: tolerance, sigma: sp.sqrt(rate * (1 - rate))}

explorer = Explorer(
    caption="The distribution of a classifier's measured error rate. The exact chance that it is "
    "out by the tolerance or more is the share of the bars on or beyond the dashed lines.",
    alt="A bell-shaped bar chart of the measured error rate, centred on the true rate. Two dashed "
    "lines stand one tolerance to either side, and the small bars beyond them are darker.",
    height=240,
    controls=[
        Slider(cases, "test cases", 10, MOST, 5, 30),
        Slider(rate, "true error rate", 0.05, 0.5, 0.05, 0.5),
        Slider(tolerance, "tolerance", 0.05, 0.3, 0.05, 0.2),
    ],
    where={
        **binomial,
        **{tail[k]: sp.Piecewise((chance[k], far[k]), (0, True)) for k in counts},
        peak: sp.Max(*chance, evaluate=False),
    },
    readouts=[
        Readout("exact chance", sum(tail)),
        Readout("Chebyshev", in_sympy(weak_law, world)),
        Readout("Hoeffding", in_sympy(two_sided, world)),
    ],
    panels=[
        Panel(
            (58, 26, 400, 164),
            Axis("measured error rate", -0.05, 1.05, (0, 0.2, 0.4, 0.6, 0.8, 1)),
            Axis("relative chance", 0, 1.05, (0, 1)),
            [
                *(bar(DATA, columns[k], (0, chance[k] / peak), opacity=0.45) for k in counts),
                *(bar(RIVAL, columns[k], (0, tail[k] / peak)) for k in counts),
                *(
                    dashes(INK, (edge, 0), (edge, 1.05), size=1)
                    for edge in (rate - tolerance, rate + tolerance)
                ),
                line(INK, (rate, 0), (rate, 1.05), size=1),
                label(INK, (rate, 1.12), "true rate", "middle"),
            ],
        )
    ],
)
