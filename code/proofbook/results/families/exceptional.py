"""The values of a parameter at which a formula that is right for typical values may fail.

These only say where to look. The value of a line there is still found without sympy.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import sympy
from sympy.solvers.solveset import invert_real

from .functions import FUNCTIONS, NO_VALUE, TOTALS

_DEGREE = 6  # of a polynomial whose roots are sought
_SIZE = 40  # the operations in a formula whose zeros are sought


def _coefficients(part: Any, names: Sequence[Any]) -> dict[Any, Any]:
    """What multiplies each function of the bound variables, as p - 5 does x in p*x - 5*x."""
    bound, found = part.free_symbols - set(names), defaultdict[Any, Any](int)
    for term in sympy.Add.make_args(sympy.expand_mul(part)) if bound else [part]:
        fixed, moving = term.as_independent(*bound, as_Add=False) if bound else (term, 1)
        found[moving] += fixed
    return found


def _differences(whole: Any, names: Sequence[Any]) -> Iterator[Any]:
    """Formulas whose being 0 may change the form of the whole."""
    rates = []
    for part in sympy.preorder_traversal(whole):
        if part.is_Add:
            yield part
        elif part.is_Relational or isinstance(part, sympy.Min | sympy.Max):
            yield from (a - b for a, b in combinations(part.args, 2))
        elif isinstance(part, TOTALS):
            yield from (limit[-1] - limit[-2] for limit in part.limits)
        elif part.is_Pow or part.func in FUNCTIONS:
            inner = part.args[-1]
            yield from (inner, inner - 1, inner + 1)
            rates += [c for of, c in _coefficients(inner, names).items() if of != 1]
            if part.is_Pow and inner.free_symbols - set(names):
                yield from (part.base - 1, part.base + 1)
    for a, b in combinations(dict.fromkeys(rates), 2):  # two waves, or exponentials, may resonate
        yield from (a - b, a + b)


def critical(expressions: Sequence[Any], names: Sequence[Any]) -> list[Any]:
    """Formulas in the parameters alone, at whose zeros the expressions may be exceptional."""
    own = {name.name: name for name in names}
    whole = sympy.Tuple(*expressions)
    twins = (s for s in whole.atoms(sympy.Symbol) if not s.is_Dummy and s.name in own)
    whole = whole.xreplace({s: own[s.name] for s in twins})  # the first check makes them real
    plain = (
        part
        for part in dict.fromkeys(_differences(whole, names))
        if part.has(*names) and not part.has(*NO_VALUE, *TOTALS, sympy.Limit, sympy.Piecewise)
    )
    found = (c for p in plain if p.count_ops() <= _SIZE for c in _coefficients(p, names).values())
    return list(dict.fromkeys(each for each in found if each.free_symbols))


def zeros(formula: Any, name: Any, values: Mapping[Any, Any]) -> list[Any]:
    """Exact values of one parameter that make the formula 0, with the others at their values."""
    x = sympy.Dummy(real=True)
    top = sympy.numer(sympy.together(formula.xreplace({**values, name: x})))
    if top.free_symbols != {x} or top.has(*NO_VALUE):
        return []
    if any(abs(power.exp) > _DEGREE for power in top.atoms(sympy.Pow) if power.exp.is_Rational):
        return []
    if (polynomial := top.as_poly(x)) is not None:
        found = sympy.roots(polynomial, cubics=False, quartics=False)
    else:
        try:
            solved, found = invert_real(top, 0, x)
        except ValueError:  # as on a power of a negative number
            return []
        found = found if solved == x and isinstance(found, sympy.FiniteSet) else ()
    return sorted((root for root in found if root.is_real), key=str)
