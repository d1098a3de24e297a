"""sympy works a sum or integral out for typical values. These say what its answer rests on."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sympy
from sympy.concrete.gosper import gosper_term
from sympy.core.function import AppliedUndef

from .functions import JUMPS, NO_VALUE
from .signs import Fact
from .unknowns import unknowns

_BRANCHED = (*JUMPS, sympy.Abs, sympy.Min, sympy.Max, sympy.asin, sympy.acos, sympy.atan)
_STEADY = (sympy.sin, sympy.cos, sympy.log, sympy.Piecewise, AppliedUndef)  # set no term's size


def _switches(body: Any) -> Iterator[Any]:
    """The parts that decide which branch of the body applies."""
    for part in sympy.preorder_traversal(body):
        if isinstance(part, sympy.Piecewise):
            yield from (case.cond for case in part.args)
        elif isinstance(part, _BRANCHED):
            yield from part.args
        elif part.is_Pow and not part.exp.is_integer and not part.base.is_positive:
            yield part.base


def has_periodic_cases(body: Any, variable: Any) -> bool:
    """Whether a wave picks the branch, as in |sin x|. sympy follows it for one period only."""
    waves = sympy.Tuple(*_switches(body)).atoms(sympy.sin, sympy.cos, sympy.tan)
    return any(wave.has(variable) for wave in waves)


def fixed_switches(body: Any, variable: Any) -> list[Any]:
    """Parts whose branch the parameters alone pick. The numbers may never reach one branch."""
    calls = body.atoms(*JUMPS, sympy.Min, sympy.Max, sympy.Abs)
    fixed = (call for call in calls if unknowns(call) and not call.has(variable))
    return [x for x in sympy.ordered(fixed) if len(x.args) > 1 or not x.args[0].is_Symbol]


def with_unsigned_squares(integral: Any) -> tuple[Any, dict[Any, Any]]:
    """The integral with a name for |a| in each a² that is under a root, and what the names mean.

    When it integrates, sympy takes the root of a² to be a, whatever its sign.
    """
    variable = integral.variables[-1]
    roots = (x for x in integral.function.atoms(sympy.Pow) if not x.exp.is_integer)
    powers = sympy.Tuple(*(x.base for x in roots if x.base.has(variable))).atoms(sympy.Pow)
    squares = [
        x for x in powers if x.exp.is_even and not (x.has(variable) or x.base.is_nonnegative)
    ]
    names = {x.base: sympy.Dummy("size", nonnegative=True) for x in sympy.ordered(squares)}
    unsigned = integral.xreplace({x: names[x.base] ** x.exp for x in squares})
    return unsigned, {name: abs(base) for base, name in names.items()}


def _growth(ratio: Any, index: Any) -> tuple[int, Any, Any]:
    """The degree of a rational function, and its leading coefficients above and below."""
    top, bottom = (sympy.Poly(each, index) for each in sympy.fraction(sympy.together(ratio)))
    return top.degree() - bottom.degree(), top.LC(), bottom.LC()


def _comparison_or_ratio_test(term: Any, index: Any) -> list[Fact] | None:
    if term.is_rational_function(index):
        degree, _, below = _growth(term, index)
        return [Fact(below, "!=")] if degree < -1 else None
    ratio = sympy.hypersimp(term, index)
    if ratio is None:
        return None
    degree, above, below = _growth(ratio, index)
    bounds = [Fact(1 + side * above / below, ">") for side in (1, -1)] if degree == 0 else []
    return [Fact(below, "!="), *bounds] if degree <= 0 else None


def convergence(term: Any, index: Any) -> list[Fact] | None:
    """Facts under which a series converges for every value of its parameters, if any are found.

    A series with no parameter is left to sympy and the numbers, which see the whole of it.
    """
    moving = term.as_independent(index, as_Add=False)[1]
    if unknowns(moving) <= {index}:
        return []
    if (facts := _comparison_or_ratio_test(moving, index)) is not None:
        return facts
    terms = sympy.Add.make_args(sympy.expand_mul(moving))
    tests = [_comparison_or_ratio_test(each, index) for each in terms]
    return None if None in tests else [fact for test in tests for fact in test or ()]


def _has_free_power(term: Any, variable: Any) -> bool:
    powers = (each for each in term.atoms(sympy.Pow) if each.base.has(variable))
    return any(unknowns(each.exp) and not each.exp.has(variable) for each in powers)


def _p_test(term: Any, variable: Any, path: Any, t: Any) -> list[Fact] | None:
    """Along the path, as t falls to 0, the term must be t to a power above -1, up to logarithms."""
    order, facts = sympy.diff(path, t).leadterm(t)[1], []
    for factor in sympy.Mul.make_args(term.as_independent(variable, as_Add=False)[1]):
        base, power = factor.as_base_exp()
        if power.has(variable):
            if power.subs(variable, path).subs(t, 0).has(*NO_VALUE):
                return []  # an exponential outruns any power
            base, power = (factor, 1) if base.has(variable) else (sympy.S.One, 1)
        if _has_free_power(base, variable):
            return None
        try:
            coefficient, degree = base.subs(variable, path).leadterm(t)
        except (ValueError, NotImplementedError, sympy.PoleError):
            return None
        order += degree * power
        if not (coefficient.has(t) or sympy.S(power).is_nonnegative):
            facts.append(Fact(coefficient, "!="))
    return [*facts, Fact(order + 1, ">")]


def _scales(term: Any, variable: Any) -> Iterator[tuple[Any, bool]]:
    """Denominators, and with False what functions are applied to. Their size sets the term's."""
    for part in sympy.powsimp(term, combine="exp").atoms(sympy.Pow, sympy.Function):
        if part.is_Pow and part.exp.has(variable):
            yield part.exp * sympy.log(part.base), False
        elif part.is_Pow and not part.exp.is_nonnegative:
            yield part.base, True
        elif part.is_Function and not isinstance(part, _STEADY):
            yield from ((argument, False) for argument in part.args)


def _leading_coefficients(term: Any, variable: Any, path: Any, t: Any) -> Iterator[Fact]:
    """Where one is 0, the area can escape at the end, as that of c/(x + c)² does at c = 0."""
    for part, divides in _scales(term, variable):
        if part.has(variable) and unknowns(part) != {variable}:
            with suppress(ValueError, NotImplementedError, sympy.PoleError):
                coefficient, degree = part.subs(variable, path).leadterm(t)
                if (divides or degree.is_negative) and not coefficient.has(t):
                    yield Fact(coefficient, "!=")


def integrability(body: Any, variable: Any, end: Any, side: int) -> list[Fact] | None:
    """Facts under which an integral converges at one end as it does for typical values, if any."""
    t = sympy.Dummy(positive=True)
    path = sympy.sign(end) / t if end.is_infinite else end + side * t
    terms = sympy.Add.make_args(sympy.expand_mul(body))
    tests = [_p_test(each, variable, path, t) for each in terms if _has_free_power(each, variable)]
    tests += [[*_leading_coefficients(each, variable, path, t)] for each in terms]
    return None if None in tests else [fact for test in tests for fact in test or ()]


def telescoping_divisors(term: Any, index: Any) -> set[Any]:
    """What Gosper's method divides by to telescope a sum. Where one is 0, its answer is void."""
    if term.is_rational_function(index):
        return set()
    try:
        certificate = gosper_term(term, index)
    except (sympy.PolynomialError, NotImplementedError):
        return set()
    if certificate is None:
        return set()
    factors = sympy.Mul.make_args(sympy.denom(sympy.factor(certificate)))
    return {each.as_base_exp()[0] for each in factors if unknowns(each) and not each.has(index)}
