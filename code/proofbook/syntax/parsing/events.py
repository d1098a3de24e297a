"""From a tree to an event, or to what follows a bar."""

from fractions import Fraction
from typing import Any

from .. import notation
from .. import terms as t
from ..binders import Quantifier
from ..statistics import Condition
from .letters import Name
from .scope import Reader, is_complement, plain
from .trees import Part, bare, items, kind, leaves

RELATIONS = ("Eq", "Ne", "Gt", "Ge", "Lt", "Le")  # as Python spells them
LOGICAL = ("comparison", "connective", "negation", "complement", "quantified")


def joined(word: Any, events: list[t.Comparison]) -> t.Comparison:
    """The event that all happen, or any, or that the one does not."""
    single = len(events) == 1 and word != "not"
    return events[0] if single else t.happening(t.Connective(word, tuple(events)))


class Events:
    """Builds events, and leaves the terms in them to the reader."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.scope = reader, reader.scope

    def intervention(self, part: Part) -> Any:
        """What is set, as in do(T = 1)."""
        event = self.event(part)
        if self.scope.model is None or event.relation != "=":
            self.scope.refuse(part, "To intervene as in @, first assume a model: Y ← 2T + U.")
        return self.scope.model.do(event.left, event.right)  # type: ignore[arg-type]

    def is_event(self, part: Part) -> bool:
        """Whether something that could be a variable or an event is an event."""
        part = bare(part, brackets=True)
        if kind(part) == "operation":
            return part.children[0].value in RELATIONS
        names = [leaf.value for leaf in leaves(part)[:1] if leaf.type == "NAME"]
        return kind(part) in LOGICAL or any(map(self.scope.is_event, names))

    def condition(self, part: Part) -> Condition:
        """What follows a bar: a variable, an event or an intervention."""
        inner = bare(part)
        if kind(inner) == "operation" and inner.children[0].value == "do":
            found: Condition = self.intervention(inner.children[1])
            return found
        if self.is_event(part):
            return self.event(part)
        term = self.reader.term(part)
        if not term.random and not self.scope.letters.meanings:
            self.scope.refuse(part, "@ is a constant; condition on X, or on X = x.")
        return term

    def comparisons(self, part: Part) -> list[t.Comparison]:
        """Each relation of a < X <= b."""
        sides, signs = part.children[::2], part.children[1::2]
        if signs[0].value == "in" and len(signs) == 1:
            return self._membership(self.reader.term(sides[0]), bare(sides[1]))
        for sign in (sign for sign in signs if sign.value in ("in", "subset", "assigned")):
            self.scope.refuse(sign, "@ is out of place.")
        terms = self.reader.terms(sides)
        with self.scope.blaming(part):
            links = zip(terms, signs, terms[1:], strict=False)
            return [t.Comparison(left, sign.value, right) for left, sign, right in links]

    def values(self, group: Part) -> list[t.Term]:
        """The members of {1, 2, 5} or {1, ..., 6}."""
        listed = [bare(each) for each in items(group)]
        dots = [at for at, each in enumerate(listed) if kind(each) == "DOTS"]
        terms = self.reader.terms([each for each in listed if kind(each) != "DOTS"])
        if not dots:
            return terms
        ends = [each.value for each in terms if isinstance(each, t.Number)]
        if len(ends) == len(terms) > 1 and len(dots) == 1 and 0 < ends[-1] - ends[0] <= 100:
            whole = [ends[0] + step for step in range(int(ends[-1] - ends[0]) + 1)]
            if ends == whole[: dots[0]] + whole[dots[0] - len(ends) :]:
                return [t.Number(Fraction(each)) for each in whole]
        self.scope.refuse(group, "List the values of @; dots stand for up to 100 steps of 1.")

    def _membership(self, term: t.Term, group: Part) -> list[t.Comparison]:
        if kind(group) == "group" and group.children[0].value == "{":
            return [joined("or", [notation.Eq(term, each) for each in self.values(group)])]
        if kind(group) != "group" or len(items(group)) != 2:
            self.scope.refuse(group, "In place of @ give a set or an interval: {0, 1} or [0, 1].")
        low, high = self.reader.terms(items(group))
        above = term >= low if group.children[0].value == "[" else term > low
        return [above, term <= high if group.children[-1].value == "]" else term < high]

    def event(self, part: Part) -> t.Comparison:
        """An event."""
        with self.scope.blaming(part):
            return self._event(bare(part, brackets=True))

    def _event(self, part: Part) -> t.Comparison:
        parts = getattr(part, "children", [])
        match kind(part):
            case "NAME" if self.scope.is_event(part.value):
                return self._lettered(part)
            case "comparison":
                return joined("and", self.comparisons(part))
            case "negation" | "complement":
                return joined("not", [self.event(parts[kind(part) == "negation"])])
            case "power" if is_complement(part):
                return joined("not", [self.event(parts[0])])
            case "connective":
                return self._compound(part)
            case "quantified":
                index = self.reader.term(parts[2])
                return t.happening(Quantifier(index, self.event(parts[0]), parts[1].value))  # type: ignore[arg-type]
            case "product" | "call" if self.is_event(part) and "OPERATOR" not in map(kind, parts):
                heads = [leaves(each)[0].value for each in parts[1:]]
                if any(isinstance(x, Name) and (x.head == "U" or x.head.islower()) for x in heads):
                    self.scope.refuse(part, "Join the events of @ with “and” or “or”.")
                return joined("and", [self.event(each) for each in parts])
            case "sum" if self.is_event(part) and len(parts) == 3 and parts[1].value == "-":
                return self.event(parts[0]) & ~self.event(parts[2])
            case "operation" if self.is_event(part):
                made: t.Comparison = self.reader.applied(part, parts[0], items(parts[1]), [])
                return made
        self.scope.refuse(part, "@ is not an event; write one such as X > 0, A or B, or not A.")

    def _lettered(self, part: Part) -> t.Comparison:
        name = self.scope.numbered(part.value)
        if name.head in ("∅", "Omega"):
            return t.Comparison(t.ZERO if name.head == "∅" else t.ONE, "=", t.ONE)
        if self.scope.letters.closed and plain(name) not in self.scope.letters.meanings:
            self.scope.refuse(part, "@ is not one of the symbols for this answer.")
        if name.below and name.below[-1] in [*self.scope.indices, *self.scope.sizes]:
            self.scope.refuse(part, "Number events such as @ by 1, 2, 3, or write X_i > 0.")
        event = t.happening(t.Event(str(plain(name)), "scalar", True))
        return event if name == plain(name) else ~event

    def _compound(self, part: Part) -> t.Comparison:
        words = {each.value for each in part.children[1::2]}
        events = [self.event(each) for each in part.children[::2]]
        if len(words) > 1:
            self.scope.refuse(part, "@ can be read in two ways; add brackets.")
        if words == {"less"}:
            return joined("and", [events[0], *(~each for each in events[1:])])
        return joined(words.pop(), events)
