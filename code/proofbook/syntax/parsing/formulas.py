"""From a tree to a term."""

from functools import reduce
from typing import Any

from .. import notation
from .. import terms as t
from ..analysis import Exp, Log, Slope
from ..binders import Derivative, Listing
from ..families import Repeated, Size
from .calls import Calls
from .events import LOGICAL, RELATIONS, Events, joined
from .letters import Name
from .products import Factor, Transposed, divided, multiplied, negated, require_one_reading
from .scope import Scope
from .series import big, run
from .trees import Part, bare, conditions, extent, items, kind

MAX_POWER = 100

_STATISTICS = ("E", "Var", "SD", "Cov", "Cor")
_FUNCTIONS = ("sqrt", "exp", "log", "sign", "inverse", "outer")
_CALLS: dict[str, Any] = {"abs": abs, "Fraction": divided} | {
    name: getattr(notation, name) for name in (*_STATISTICS, *_FUNCTIONS, *RELATIONS)
}
_PAIRS = ("Cov", "Cor", "outer", "Fraction", *RELATIONS)
_EXTREMES = {"min": t.Minimum, "max": t.Maximum}


class Formulas:
    """Builds terms with the names of one scope, by a method for each rule."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.events = Events(self)
        self.calls = Calls(self, self.events)

    def term(self, part: Part) -> t.Term:
        """A number, vector or matrix."""
        with self.scope.blaming(part):
            return multiplied(self._factors(part))

    def _factors(self, part: Part) -> list[Factor]:
        match kind(part):
            case "NUMBER":
                return [t.Number(part.value)]
            case "NAME":
                if self._is_euler(part) and self.scope.has_variables:
                    self.scope.refuse(
                        part, "@ can be read in two ways; write exp(1), or eps for noise."
                    )
                return [Exp(t.ONE) if self._is_euler(part) else self.scope.value(part)]
            case other if other in LOGICAL:
                if other == "complement":
                    self.scope.refuse(part, "The prime in @ can be read only after an event.")
                self.scope.refuse(part, "@ is an event or a claim, where a number belongs.")
        method = getattr(self, f"_{kind(part)}", None)
        if method is None:
            self.scope.refuse(part, "@ is out of place.")
        made = method(part, *part.children)
        return made if isinstance(made, list) else [made]

    def _is_euler(self, part: Part) -> bool:
        e = Name("e")
        known = e in self.scope.letters.meanings or e in self.scope.declared
        return kind(part) == "NAME" and part.value == e and not known

    def _sum(self, _: Part, *parts: Part) -> t.Term:
        signed, minus = [], False
        for part in parts:
            if kind(part) == "SIGN":
                minus ^= part.value == "-"
            else:
                signed.append((minus, part))
                minus = False
        if any(kind(bare(part)) == "DOTS" for _, part in signed):
            if any(minus for minus, _ in signed):
                self.scope.refuse(list(parts), "Write @ with sum_i.")
            return run(self, "sum", [part for _, part in signed])
        (minus, first), *rest = [(minus, self.term(part)) for minus, part in signed]
        terms = (negated(first) if minus else first, *(-x if minus else x for minus, x in rest))
        return t.Sum(terms) if rest else terms[0]

    def _product(self, _: Part, *parts: Part) -> t.Term:
        if any(kind(part) == "DOTS" for part in parts) and len(parts) > 1:
            return run(self, "product", [x for x in parts if getattr(x, "value", "") != "*"])
        require_one_reading(self.scope, list(parts))
        factors: list[Factor] = []
        operator, minus = "*", False
        for part in parts:
            if kind(part) in ("OPERATOR", "SIGN"):
                minus = part.value == "-"
                operator = part.value if kind(part) == "OPERATOR" else operator
                continue
            new = self._factors(part)
            if operator == "/" and len(new) > 1:
                self.scope.refuse(
                    list(parts), "@ can be read in two ways; bracket the denominator."
                )
            new = [negated(multiplied(new))] if minus else new
            factors = [divided(multiplied(factors), *new)] if operator == "/" else factors + new  # type: ignore[arg-type]
            operator, minus = "*", False
        return multiplied(factors)

    def _big(self, part: Part, sign: Part, body: Part) -> t.Term:
        return big(self, part, sign.value, body)

    def _listing(self, _: Part, group: Part, limits: Part) -> t.Term:
        index = self.scope.index(limits.value.over[0], limits.value.last)
        with self.scope.binding(index.name, index):
            return Listing(index, self.term(group))

    def _group(self, group: Part, *_: Part) -> t.Term:
        if conditions(group) or len(items(group)) > 1:
            self.scope.refuse(group, "@ is a list, where one term belongs.")
        return self.term(items(group)[0])

    def _absolute(self, part: Part, bar: Part, body: Part, _: Part) -> t.Term:
        inside = self.term(body)
        return t.Sqrt(inside @ inside) if inside.sort == "vector" else t.Abs(inside)

    def _fraction(self, _: Part, __: Part, top: Part, bottom: Part) -> t.Term:
        return divided(self.term(top), self.term(bottom))

    def _derivative(self, _: Part, sign: Part, body: Part, *at: Part) -> t.Term:
        variable: Any = self.scope.value(sign)
        where = self.events.event(at[1]) if at else None
        if where is not None and (where.left is not variable or where.relation != "="):
            self.scope.refuse(list(at), f"Give the point in @ as {variable} = a value.")
        return Derivative(variable, self.term(body), variable if where is None else where.right)

    def _power(self, part: Part, base: Part, _: Part, exponent: Part) -> list[Factor]:
        *sign, top = exponent.children
        inner = bare(top, brackets=True)
        if self._is_euler(base):
            return [
                Exp(negated(self.term(top)) if sign and sign[0].value == "-" else self.term(top))
            ]
        if kind(base) == "operation" and base.children[0].value == "E":
            group = base.children[1]
            if group.children[0].value == "(" and kind(bare(items(group)[0])) == "sum":
                advice = "write E[(…)^2] or (E[…])^2"
                self.scope.refuse(part, f"@ can be read in two ways; {advice}.")
        *before, last = self._factors(base)
        assert isinstance(last, t.Term)
        if kind(inner) == "comparison":
            return [*before, self.events.intervention(inner)(last)]
        if last.sort == "vector" and getattr(inner, "value", None) in ("", Name("T")):
            return [*before, Transposed(last)]
        power = negated(self.term(top)) if sign and sign[0].value == "-" else self.term(top)
        return [*before, self._raised(part, last, power)]

    def _raised(self, part: Part, base: t.Term, power: t.Term) -> t.Term:
        if isinstance(power, Size):
            return Repeated(base, power)
        if not isinstance(power, t.Number) or power.value.denominator > 2:
            if base.random:
                self.scope.refuse(part, "The power in @ must be a whole number, a half or n.")
            return Exp(t.Product((power, Log(base))))
        top, bottom = power.value.as_integer_ratio()
        if abs(top) > MAX_POWER and not self.scope.letters.literal:
            self.scope.refuse(part, f"The power in @ is too large; keep it within {MAX_POWER}.")
        if base.sort == "matrix" and power.value == -1:
            return t.Inverse(base)
        if bottom == 2:
            return t.Sqrt(base) if top == 1 else t.Sqrt(base) ** top
        return base**top

    def _call(self, part: Part, name: Part, group: Part) -> list[Factor]:
        applied = self.calls.applied(part, name, group)
        return [*self._factors(name), self.term(group)] if applied is None else [applied]

    def terms(self, parts: list[Part]) -> list[t.Term]:
        """The terms of a list."""
        return [self.term(part) for part in parts]

    def _unbracketed(self, part: Part, operator: Part, body: Part) -> Any:
        return self.applied(part, operator, [body], [])

    _summary = _unbracketed

    def _operation(self, part: Part, operator: Part, group: Part) -> Any:
        if operator.value == "sqrt" and group.children[0].value == "[":
            self.scope.refuse(part, "Write the root @ as a power, or with round brackets.")
        made = self.applied(part, operator, items(group), conditions(group))
        return t.as_term(made)

    def applied(self, part: Part, operator: Part, listed: list[Part], given: list[Part]) -> Any:
        """An operator such as E, min or Eq, with its arguments and conditions."""
        name = operator.value
        if (
            self.scope.source.text[slice(*extent(operator))] == "V"
            and Name("V") in self.scope.names
        ):
            self.scope.refuse(part, "@ can be read in two ways; write Var(…) or V*(…).")
        if operator.type == "INDICATOR":
            return t.Indicator(joined("and", [self.events.event(each) for each in listed]))
        where = {"given": [self.events.condition(each) for each in given]} if given else {}
        if name == "P":
            return notation.P(*map(self.events.event, listed), **where)
        if name == "do":
            self.scope.refuse(part, "@ goes after the bar, as in E[Y | do(T = 1)].")
        terms = self.terms(listed)
        if operator.type == "STATISTIC" and any(
            isinstance(each, Size) and each.name.isupper() for each in terms
        ):
            self.scope.refuse(part, "@ is about the number of terms, which cannot be random.")
        if name in _EXTREMES and len(terms) > 1:
            return reduce(_EXTREMES[name], terms)
        wanted = 2 if name in _PAIRS or name in _EXTREMES else 1
        if len(terms) != wanted:
            self.scope.refuse(part, f"@ takes {('one term', 'two terms')[wanted - 1]}.")
        if isinstance(name, Name):
            return Slope(self.scope.function(name), *terms)  # type: ignore[arg-type]
        if isinstance(name, tuple):
            return notation.average(*terms, over=self.terms(list(name)))  # type: ignore[misc]
        return _CALLS[name](*terms, **where)
