"""What a line means to sympy, with its abbreviations written out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import sympy
from sympy.core.function import AppliedUndef

from .functions import TOTALS
from .setting import peeled


class Answer(NamedTuple):
    """A value that sympy has worked out, with the printed part if that has no bound variable."""

    part: Any
    value: Any


@dataclass(frozen=True)
class Reader:
    """Writes abbreviations out. Each bound variable becomes a fresh one, so none is captured."""

    where: Mapping[Any, Any]
    bound: Mapping[Any, Any] = field(default_factory=dict)
    moved: Mapping[Any, Any] = field(default_factory=dict)  # parameters being differentiated

    def __call__(self, part: Any) -> Any:
        if part in self.bound or part in self.moved:
            return {**self.moved, **self.bound}[part]
        if part in self.where:
            return replace(self, bound={})(self.where[part])
        if isinstance(part, AppliedUndef) and part.func in self.where:
            rule = self.where[part.func]
            arguments = dict(zip(rule.variables, map(self, part.args), strict=True))
            return replace(self, bound=arguments)(rule.expr)
        if isinstance(part, sympy.UnevaluatedExpr):
            return self(part.args[0])
        if isinstance(part, TOTALS):
            return self.total(part)
        if isinstance(part, sympy.Limit):
            return self.limit(part)
        if isinstance(part, sympy.Derivative):
            return self.derivative(part)
        return self.other(part)

    def binding(self, variable: Any, value: Any) -> Any:
        """The reader for the inside of an operation that binds the variable."""
        return replace(self, bound={**self.bound, variable: value})

    def total(self, part: Any) -> Any:
        """An integral, sum or product. Its variable is assumed to be only what its ends make it."""
        body, variable, *ends = peeled(part)
        low, high = map(self, ends)
        facts = {"real" if isinstance(part, sympy.Integral) else "integer": True}
        if low.is_extended_nonnegative and high.is_extended_nonnegative:
            facts["nonnegative"] = True
        fresh = sympy.Dummy(variable.name, **facts)
        return part.func(self.inside(part, body, variable, (fresh, low, high)), (fresh, low, high))

    def inside(self, total: Any, body: Any, variable: Any, limit: tuple[Any, Any, Any]) -> Any:
        """The body of a total."""
        return self.binding(variable, limit[0])(body)

    def limit(self, part: Any) -> Any:
        """A limit along the real numbers."""
        body, variable, end, side = part.args
        fresh = sympy.Dummy(variable.name, real=True)
        return sympy.Limit(self.binding(variable, fresh)(body), fresh, self(end), side)

    def derivative(self, part: Any) -> Any:
        """Differentiate first, and only then put in any value that a variable has."""
        fresh = {v: sympy.Dummy(v.name, real=True) for v in part.variables}
        inner = {v: dummy for v, dummy in fresh.items() if v in self.bound}
        outer = {v: dummy for v, dummy in fresh.items() if v not in self.bound}
        body = Reader(self.where, {**self.bound, **inner}, {**self.moved, **outer})(part.expr)
        slope = body.diff(*map(fresh.get, part.variables))
        return slope.subs({dummy: self(v) for v, dummy in fresh.items()})

    def other(self, part: Any) -> Any:
        """Anything that binds nothing."""
        return part.func(*map(self, part.args)) if part.args else part
