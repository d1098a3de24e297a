"""The book's own sentences, read as they stand: no shorthand, and no guess at what was meant.

The grammar reads each $formula$. The words between formulas must be one of a few fixed phrases.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from typing import Any, NamedTuple

from lark import Token

from .. import notation
from .. import terms as t
from ..binders import ForAll
from ..claims import Binary, Moments
from ..families import Family
from ..models import Model
from .formulas import Formulas
from .letters import Letters, Name
from .roles import span
from .scope import Scope
from .source import Source, Unreadable
from .tokens import Scanner, token
from .trees import Part, bare, conditions, items, kind, leaves, parse

_ROLES = {"AND": "CONNECTIVE", "OR": "CONNECTIVE", "BAR": "BAR_GIVEN"}
_PAIRS = ("()", "[]", "{}")
_FORMULA = r"\$[^$]+\$"
_LIST = rf"{_FORMULA}(?:(?:, | and ){_FORMULA})*"
_BREAK = re.compile(r"(?:[;,] and|;) (?:that |if )?")
_CLAUSE = re.compile(
    rf"(?P<model>the model assigns )?(?P<subjects>{_LIST})(?: (?:is|are) (?P<words>[a-z ]+?))?"
    rf"(?P<given> given {_FORMULA})?(?P<over>(?: for all {_LIST})*)(?: almost surely)?"
)


class Link(NamedTuple):
    """Two sides and their relation. Unlike a comparison, it can define a matrix or a family."""

    left: t.Term
    relation: Any
    right: t.Term


class Cases(NamedTuple):
    """A sample, by its first case and its last."""

    first: tuple[t.Term, ...]
    last: tuple[t.Term, ...]
    alike: bool


def _with_roles(source: Source, tokens: list[Token]) -> list[Token]:
    """In print a sign has one role: a plain bar always means "given", and norms do not nest."""
    norms, opened = cycle(("BAR_OPEN", "BAR_CLOSE")), []
    for each in tokens:
        if each.type == "OPEN":
            opened.append(each.value)
        elif each.type == "CLOSE" and not (opened and opened.pop() + each.value in _PAIRS):
            source.refuse(*span(each), "The bracket @ has no partner.")
        each.type = next(norms) if each.value == "‖" else _ROLES.get(each.type, each.type)
    return tokens


class _Clause:
    """Some formulas, what is said of them, and for what values."""

    def __init__(self, text: str, letters: Letters) -> None:
        if (match := _CLAUSE.fullmatch(text)) is None:
            raise Unreadable(f"“{text}” is not one of the book's phrases.", 0, len(text))
        self.match, self.source = match, Source.of(text, limit=len(text))
        self.scope = Scope(self.source, letters, [])
        self.formulas = Formulas(self.scope)
        self.subjects = self._lists("subjects")

    def _lists(self, group: str) -> list[list[Part]]:
        """What each formula lists. Its dollars enclose it, as brackets would."""
        source, letters, found = self.source, self.scope.letters, []
        for formula in re.compile(_FORMULA).finditer(source.typed, *self.match.span(group)):
            start, end = (bisect_left(source.spans, (at, 0)) for at in formula.span())
            inside = Scanner(source, letters, start, end).scan()
            tokens = [token("OPEN", "(", start, start), *inside, token("CLOSE", ")", end, end)]
            tree: Part = parse(source, _with_roles(source, tokens))
            found.append(items(bare(tree.children[0].children[0])))
        return found

    def _variable(self, part: Part) -> Any:
        """What follows "for all". An index runs over the family that it numbers."""
        name = getattr(bare(part), "value", None)
        for leaf in (x for listed in self.subjects for each in listed for x in leaves(each)):
            if leaf.type == "NAME" and leaf.value.below[-1:] == (str(name),):
                family = self.scope.letters.meanings.get(leaf.value.stem)
                if isinstance(family, Family):
                    return self.scope.index(str(name), family.over.name)
        known = name in self.scope.letters.meanings
        return self.formulas.term(part) if known else self.scope.index(str(name))

    def said(self) -> list[Any]:
        """Its terms, links and claims."""
        over = [x for listed in self._lists("over") for x in listed]
        variables = list(map(self._variable, over))
        with ExitStack() as bindings:
            for part, variable in zip(over, variables, strict=True):
                bindings.enter_context(self.scope.binding(str(bare(part).value), variable))
            if self.match["words"]:
                found = [self._described(self.match["words"])]
            else:
                found = [each for listed in self.subjects for each in self._stated(listed)]
        if self.match["model"] and all(getattr(x, "relation", "") == "assigned" for x in found):
            found = [Model(tuple((x.left, x.right) for x in found))]
        for variable in variables:
            claims = (t.Comparison(*x) if isinstance(x, Link) else x for x in found)
            found = [ForAll(variable, claim) for claim in claims]
        return found

    def _stated(self, listed: list[Part]) -> Iterator[Any]:
        *others, last = map(bare, listed)
        formulas = self.formulas
        sides, signs = getattr(last, "children", [])[::2], getattr(last, "children", [])[1::2]
        relations = [sign.value for sign in signs] if kind(last) == "comparison" else []
        if relations == ["in"] and [x.value for x in leaves(sides[1])] == ["{", 0, "", 1, "}"]:
            yield Binary(tuple(formulas.terms([*others, sides[0]])))
        elif others:
            self.scope.refuse(listed, "Nothing is said about @.")
        elif relations == ["<"] and getattr(bare(sides[1]), "value", None) == Name("∞"):
            yield self._moment(bare(sides[0]))
        elif relations:
            terms = formulas.terms(sides)
            yield from map(Link, terms, relations, terms[1:])
        else:
            yield (
                formulas.events.event(last)
                if formulas.events.is_event(last)
                else formulas.term(last)
            )

    def _moment(self, mean: Part) -> Moments:
        """E[X²], E[|X|³] or E[‖W‖²], which is said to be finite."""
        if kind(mean) == "operation" and mean.children[0].value == "E":
            group = mean.children[1]
            base, order = bare(items(group)[0]), "1"
            if kind(base) == "power":
                base, _, exponent = base.children
                order = str(self.formulas.term(exponent.children[0]))
            bar = base.children[0].value if kind(base) == "absolute" else ""
            if order.isdigit() and len(items(group)) == 1 and not conditions(group):
                if bar == "‖" or (bar and int(order) % 2):
                    return Moments(int(order), (self.formulas.term(base.children[1]),))
                if int(order) % 2 == 0:
                    return Moments(int(order), (self.formulas.term(base),))
        self.scope.refuse(mean, "@ is not an absolute moment.")

    def _block(self, part: Part) -> tuple[t.Term, ...]:
        inner = bare(part)
        return tuple(self.formulas.terms(items(inner) if kind(inner) == "group" else [inner]))

    def _described(self, words: str) -> Any:
        given = [
            self.formulas.events.condition(x) for listed in self._lists("given") for x in listed
        ]
        match words, self.subjects:
            case "independent" | "independent and identically distributed", [[first, dots, last]]:
                if kind(bare(dots)) == "DOTS" and not given:
                    return Cases(self._block(first), self._block(last), words != "independent")
            case ("independent", [_, _]) | ("mutually independent", [_, _, _, *_]):
                if all(len(listed) == 1 for listed in self.subjects):
                    blocks = (self._block(part) for [part] in self.subjects)
                    return notation.independent(*blocks, given=given)
            case "invertible", [[matrix]]:
                return notation.invertible(self.formulas.term(matrix))
            case "convex" | "nondecreasing" | "strictly increasing", [[name]]:
                f: Any = self.scope.function(getattr(bare(name), "value", Name("")))
                strictly = words == "strictly increasing"
                return notation.convex(f) if words == "convex" else notation.increasing(f, strictly)
        self.scope.refuse(self.subjects[0], f"“{words}” cannot be said of @.")


def read_literally(text: str, letters: Letters) -> list[Any]:
    """The terms, links, cases and claims in words with $inline math$."""
    return [each for clause in _BREAK.split(text) for each in _Clause(clause, letters).said()]
