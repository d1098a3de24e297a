"""An explorer as a JavaScript module, which the site's renderer draws."""

import json
from typing import Any

import sympy as sp
from sympy.printing.jscode import JavascriptCodePrinter

from .marks import PROGRESS, STEPS, Point, Sweep
from .scene import WIDTH, Axis, Explorer

_PRINTER = JavascriptCodePrinter({"user_functions": {"erf": "erf"}, "full_prec": False})


def _code(formula: Any) -> str:
    return " ".join(_PRINTER.doprint(sp.sympify(formula, strict=True)).split())


def _point(point: Point) -> str:
    pair = f"[{_code(point[0])}, {_code(point[1])}]"
    return f"...sweep({STEPS}, ({PROGRESS}) => {pair})" if isinstance(point, Sweep) else pair


def _axis(axis: Axis) -> dict[str, Any]:
    return {**axis._asdict(), "labels": axis.labels}


def script(explorer: Explorer) -> str:
    """A module that exports the fixed `layout`, and `at`, which mirrors `Explorer.at`."""
    panels = [
        {
            "box": box,
            "x": _axis(x),
            "y": _axis(y),
            "marks": [{k: v for k, v in vars(mark).items() if k != "points"} for mark in marks],
        }
        for box, x, y, marks in explorer.panels
    ]
    layout = {"width": WIDTH, "height": explorer.height, "panels": panels}
    names = ", ".join(control.symbol.name for control in explorer.controls)
    readouts = ", ".join(_code(readout.formula) for readout in explorer.readouts)
    lines = [
        'import { erf, sweep } from "../maths.js";',
        f"export const layout = {json.dumps(layout)};",
        f"export function at({{ {names} }}) {{",
        *(f"const {name} = {_code(formula)};" for name, formula in explorer.where.items()),
        f"return {{ readouts: [{readouts}], marks: [",
        *(f"[{', '.join(map(_point, mark.points))}]," for mark in explorer.marks),
        "] };",
        "}",
    ]
    return "\n".join(lines) + "\n"
