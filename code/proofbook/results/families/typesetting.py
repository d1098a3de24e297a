"""sympy expressions in LaTeX, as written. sympy's own printer drops brackets and cancels."""

import re
from collections.abc import Iterable
from typing import Any

import sympy
from sympy.core.function import AppliedUndef, UndefinedFunction

from ...syntax.errors import NotationError
from ...syntax.printing import RELATIONS
from .functions import CONSTANTS, FUNCTIONS, TOTALS
from .lettering import letter
from .setting import peeled

# An operator, such as a limit or a sum over k, would seem to take in whatever follows it.
_SUM, _OPERATOR, _PRODUCT, _POWER, _ATOM = range(5)
_SIGNS = {sympy.Integral: r"\int", sympy.Sum: r"\sum", sympy.Product: r"\prod"}
_FENCES = {
    sympy.Abs: (r"\left\lvert ", r"\right\rvert "),
    sympy.floor: (r"\left\lfloor ", r"\right\rfloor "),
    sympy.ceiling: (r"\left\lceil ", r"\right\rceil "),
}
_CALLED = {
    sympy.log: r"\log",
    sympy.Min: r"\min",
    sympy.Max: r"\max",
    sympy.gamma: r"\Gamma",
    sympy.beta: r"\operatorname{B}",
}


def _bare(part: Any) -> Any:
    return _bare(part.args[0]) if isinstance(part, sympy.UnevaluatedExpr) else part


def _tight(part: Any, binding: int) -> str:
    written, holds = _written(part)
    return written if holds >= binding else rf"\left({written}\right)"


def _call(name: str, arguments: Iterable[Any]) -> str:
    return rf"{name}{{\left({', '.join(map(latex, arguments))}\right)}}"


def _is_divisor(factor: Any) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0)


def _divides(factor: Any) -> bool:
    return _is_divisor(factor) or bool(factor.is_Rational and factor.q > 1)


def _factors(product: Any) -> list[Any]:
    """The factors, with inner products opened unless they are fractions in their own right."""
    found = []
    for factor in product.args if product.is_Mul else [product]:
        alone = product.is_Mul and product.args[0] is sympy.S.NegativeOne and len(product.args) == 2
        opens = factor.is_Mul and (alone or not any(map(_divides, factor.args)))
        found += _factors(factor) if opens else [factor]
    return found


def _side_by_side(factors: list[Any]) -> str:
    if len(factors) < 2:
        return latex(factors[0]) if factors else "1"
    written = ""
    for index, factor in enumerate(factors, 1):
        shown = _tight(factor, _OPERATOR if index == len(factors) else _PRODUCT)
        numeric = shown[0].isdigit() or shown.startswith(r"\frac")
        written += (r" \cdot " if numeric else " ") + shown if written else shown
    return written


def _product(product: Any, slashed: bool = False) -> tuple[bool, str, int]:
    """Whether it takes a minus sign, what follows the sign, and how tightly that holds."""
    negative, above, below = False, [], []
    for factor in _factors(product):
        if factor.is_Rational:
            negative ^= factor.p < 0
            above += [sympy.Integer(abs(factor.p))] * (abs(factor.p) != 1)
            below += [sympy.Integer(factor.q)] * (factor.q != 1)
        elif factor.is_Float:
            negative ^= bool(factor < 0)
            above.append(abs(factor))
        elif _is_divisor(factor):
            base, power = factor.base, -factor.exp
            below.append(base if power == 1 else sympy.Pow(base, power, evaluate=False))
        else:
            above.append(factor)
    if below and slashed and all(_written(each)[1] >= _POWER for each in (*above, *below)):
        under = latex(below[0]) if len(below) == 1 else f"({_side_by_side(below)})"
        return negative, f"{_side_by_side(above)}/{under}", _PRODUCT
    if below:
        return negative, rf"\frac{{{_side_by_side(above)}}}{{{_side_by_side(below)}}}", _PRODUCT
    if len(above) == 1:
        written, binding = _written(above[0])
        fenced = binding == _SUM
        return (
            negative,
            rf"\left({written}\right)" if fenced else written,
            _ATOM if fenced else binding,
        )
    open_ended = bool(above) and _written(above[-1])[1] == _OPERATOR
    return negative, _side_by_side(above), _OPERATOR if open_ended else _PRODUCT


def _exponent(part: Any) -> str:
    """A simple fraction takes a slash, since a stacked one would be too small to read."""
    if not (part.is_Mul or part.is_Rational or _is_divisor(part)):
        return latex(part)
    negative, written, _ = _product(part, slashed=True)
    return "-" * negative + written


def _terms(total: Any) -> list[Any]:
    """The terms as written, except that sympy's -1 + x is turned round."""
    first, *rest = total.args
    if first.is_Rational and first.p < 0:
        return [*rest, first]
    return [*(_terms(first) if first.is_Add else [first]), *rest]


def _sum(terms: list[Any]) -> str:
    written = ""
    for index, term in enumerate(terms, 1):
        negative, shown, binding = _product(term)
        if binding == _OPERATOR and index < len(terms):
            shown = rf"\left({shown}\right)"
        written += (" - " if negative else " + ") + shown if written else "-" * negative + shown
    return written


def _calculus(part: Any) -> str:
    if isinstance(part, sympy.Limit):
        body, variable, end, side = part.args
        way = "" if end.is_infinite or str(side) == "+-" else f"^{{{side}}}"
        target = _tight(end, _ATOM) + way if way else latex(end)
        return rf"\lim_{{{latex(variable)} \to {target}}} {_tight(body, _OPERATOR)}"
    if isinstance(part, sympy.Derivative):
        steps = (rf"\frac{{\partial}}{{\partial {latex(v)}}}" for v in part.variables)
        return f"{' '.join(steps)} {_tight(part.expr, _POWER)}"
    body, variable, low, high = peeled(part)
    sign, inside = _SIGNS[type(part)], _tight(body, _OPERATOR)
    if isinstance(part, sympy.Integral):
        return rf"{sign}_{{{latex(low)}}}^{{{latex(high)}}} {inside}\, d{latex(variable)}"
    return rf"{sign}_{{{latex(variable)}={latex(low)}}}^{{{latex(high)}}} {inside}"


def _function(part: Any) -> tuple[str, int]:
    first = part.args[0]
    match part:
        case sympy.exp():
            return f"e^{{{_exponent(first)}}}", _POWER
        case sympy.factorial():
            return f"{_tight(first, _ATOM)}!", _POWER
        case sympy.binomial():
            return rf"\binom{{{latex(first)}}}{{{latex(part.args[1])}}}", _ATOM
        case sympy.log() if len(part.args) > 1:
            return _call(rf"\log_{{{latex(part.args[1])}}}", [first]), _POWER
        case sympy.harmonic() if len(part.args) > 1:
            raise NotationError(f"{part} cannot be checked by numbers; write it as a Sum.")
        case sympy.Abs() if first.has(sympy.Abs):  # bars alone do not show which closes which
            return _tight(first, _ATOM).join(_FENCES[sympy.Abs]), _ATOM
    if part.func in _FENCES:
        return latex(first).join(_FENCES[part.func]), _ATOM
    return _call(_CALLED.get(part.func, rf"\operatorname{{{part.func}}}"), part.args), _POWER


def _written(part: Any) -> tuple[str, int]:
    """The LaTeX, and how tightly its outermost operation holds together."""
    if isinstance(part, sympy.MatrixBase):
        rows = r" \\ ".join(" & ".join(map(latex, row)) for row in part.tolist())
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}", _ATOM
    part = _bare(part)
    if isinstance(part, sympy.Symbol | UndefinedFunction):
        return letter(part), _POWER if re.search(r"[\^']", letter(part)) else _ATOM
    if part in CONSTANTS or part in (sympy.oo, -sympy.oo) or (part.is_Integer and part.p >= 0):
        return str(sympy.latex(part)), _SUM if part is -sympy.oo else _ATOM
    if part.is_Float:
        written = str(sympy.latex(part))
        return written, _SUM if part < 0 else _PRODUCT if "^" in written else _ATOM
    if part.is_Add:
        return _sum(_terms(part)), _SUM
    if part.is_Mul or part.is_Rational or _is_divisor(part):
        negative, written, binding = _product(part)
        return "-" * negative + written, _SUM if negative else binding
    if part.is_Pow:
        if part.exp is sympy.S.Half:
            return rf"\sqrt{{{latex(part.base)}}}", _POWER
        return f"{_tight(part.base, _ATOM)}^{{{_exponent(part.exp)}}}", _POWER
    if isinstance(part, AppliedUndef):
        return _call(letter(part.func), part.args), _ATOM
    if part.func in FUNCTIONS:
        return _function(part)
    if isinstance(part, (*TOTALS, sympy.Limit, sympy.Derivative)):
        return _calculus(part), _PRODUCT if isinstance(part, sympy.Integral) else _OPERATOR
    if isinstance(part, sympy.Piecewise):
        rows = r" \\ ".join(f"{latex(value)} & {_case(case)}" for value, case in part.args)
        return rf"\begin{{cases}} {rows} \end{{cases}}", _SUM
    raise NotationError(f"{part} is not a real formula that can be checked by numbers.")


def _case(condition: Any) -> str:
    return r"\text{otherwise}" if condition is sympy.true else rf"\text{{if }} {_holds(condition)}"


def _holds(condition: Any) -> str:
    if isinstance(condition, sympy.And | sympy.Or):
        parts = (_holds(c) if c.is_Relational else f"({_holds(c)})" for c in condition.args)
        return rf" \text{{ {type(condition).__name__.lower()} }} ".join(parts)
    if not condition.is_Relational:
        raise NotationError(f"{condition} is not a comparison that can be checked by numbers.")
    return comparison(condition.lhs, condition.rel_op, condition.rhs)


def latex(part: Any) -> str:
    """An expression, or the name of a function. What cannot be checked is refused."""
    return _written(part)[0]


def comparison(left: Any, relation: str, right: Any) -> str:
    """Two expressions with a relation between them."""
    return f"{latex(left)} {RELATIONS[relation.replace('==', '=')]} {latex(right)}"
