"""sympy takes a limit for typical values of its parameters. At others it may differ."""

from collections.abc import Iterable, Iterator
from typing import Any

import sympy
from sympy.series.gruntz import mrv_leadterm

from .functions import JUMPS, NO_VALUE

_SCALES = 8  # of growth within one term, such as exp(x), x and log(x)


def _factors(coefficients: Iterable[Any]) -> set[Any]:
    parts = (each for each in coefficients if isinstance(each, sympy.Expr) and each.free_symbols)
    factors = (factor for part in parts for factor in sympy.Mul.make_args(sympy.factor(part)))
    return {factor.base if factor.is_Pow else factor for factor in factors}


def _fixed_parts(body: Any, variable: Any) -> Iterator[Any]:
    for part in sympy.preorder_traversal(body):
        if (part.is_Add or part.is_Mul) and part.has(variable):
            yield part.as_independent(variable)[0]
        elif isinstance(part, sympy.Expr) and part.has(variable):
            yield from (each for each in part.args if not each.has(variable))


def critical_factors(body: Any, variable: Any, end: Any) -> set[Any]:
    """The factors of the body's coefficients near the end. Where one is 0, the limit may jump."""
    near = body if end.is_infinite else body.subs(variable, end + variable)
    return _factors(_fixed_parts(near, variable))


def _sensitive_parts(body: Any, variable: Any, end: Any) -> Iterator[Any]:
    """Denominators and the like, whose size near the end the limit need not follow smoothly."""
    for part in body.atoms(sympy.Pow, sympy.Function):
        singular = part.is_Pow and not (part.exp.is_Integer and part.exp > 0)
        if singular or isinstance(part, sympy.log | sympy.gamma | sympy.Abs):
            yield from part.args
        elif part.is_Function and not isinstance(part, sympy.Piecewise):
            yield from (each for each in part.args if each.subs(variable, end).has(*NO_VALUE))


def _leading_coefficient(part: Any, far: Any) -> Any:
    """The constant in front of the largest term, as `far` grows."""
    part = part.rewrite("tractable", deep=True, limitvar=far)
    for _ in range(_SCALES):
        if not part.has(far):
            return part
        part = mrv_leadterm(part, far)[0]
    raise NotImplementedError


def leading_factors(body: Any, variable: Any, end: Any, side: Any) -> set[Any] | None:
    """Like `critical_factors`, for coefficients spread over terms, as in p*x - 5*x, if found."""
    far = sympy.Dummy(positive=True)
    paths = (
        [sympy.sign(end) * far]
        if end.is_infinite
        else [end + int(f"{s}1") / far for s in str(side)]
    )
    parts = {
        factor.subs(variable, path)
        for part in _sensitive_parts(body, variable, end)
        for factor in sympy.Mul.make_args(part)
        for path in paths
        if factor.has(variable)
    }
    try:
        return _factors([_leading_coefficient(p, far) for p in parts if p.free_symbols - {far}])
    except (ValueError, TypeError, NotImplementedError, RecursionError, sympy.PoleError):
        return None


def _has_moving_rate(part: Any, variable: Any, end: Any) -> bool:
    """Whether a parameter sets how fast the part grows or vanishes, as in x**s or exp(s*x)."""
    if part.is_Pow and not part.exp.is_number:
        sizes = [part.exp * sympy.log(part.base)]
    elif part.is_Function and not isinstance(part, sympy.log):
        sizes = part.args
    else:
        return False
    moving = part.has(variable) and part.free_symbols != {variable}
    return moving and any(size.subs(variable, end).has(*NO_VALUE) for size in sizes)


def has_race(body: Any, variable: Any, end: Any) -> bool:
    """Whether a parameter may decide which term dominates. sympy ranks x**s below x**3.

    The rates of factors only add up, and a lone term has no rival.
    """
    arguments = (argument for factor in sympy.Mul.make_args(body) for argument in factor.args)
    inner = sympy.Tuple(*arguments).atoms(sympy.Pow, sympy.Function)
    return body.count(variable) > 1 and any(_has_moving_rate(p, variable, end) for p in inner)


def _creeps_up(step: Any, *approach: Any) -> bool:
    """Whether its argument tends to a jump, from a side that sympy may mistake, as with erf x."""
    if isinstance(step, sympy.Piecewise) or step.args[0].is_rational_function(approach[0]):
        return False
    last = sympy.limit(step.args[0], *approach)
    clear = last.is_nonzero if isinstance(step, sympy.sign) else last.is_integer is False
    return not (clear or last in (sympy.oo, -sympy.oo))


def lands_on_a_jump(body: Any, variable: Any, end: Any, side: Any) -> bool:
    """Whether the end may fall on a step of the body, for some value of the parameters."""
    steps = [jump for jump in body.atoms(*JUMPS) if jump.has(variable)]
    moving = any((step.free_symbols | end.free_symbols) - {variable} for step in steps)
    return moving or any(_creeps_up(step, variable, end, side) for step in steps)
