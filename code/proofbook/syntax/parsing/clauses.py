"""Hypotheses in words, as in "X and Y are independent with mean 0"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple

from .. import notation
from .. import terms as t
from ..binders import ForAll, free
from ..claims import Binary, Moments
from ..families import Family, Index, Member, Sample
from ..statistics import Expectation, Statistic
from .formulas import Formulas
from .letters import Name
from .series import numbers, pattern
from .tokens import token
from .trees import Part, bare, extent, items, kind, leaves

_KINDS = {name: name for name in ("constant", "random", "vector", "event", "function")}
_KINDS |= dict.fromkeys(("convex", "increasing", "strictly increasing"), "function")
_KINDS |= dict.fromkeys(("disjoint", "partition"), "event")
_NEEDS_ALL = ("independent", "pairwise", "uncorrelated", "iid", "id", "disjoint", "partition")
USUAL_LETTERS = {  # for the parameters of each law that has infinitely many values
    "normal": ("mu", "sigma"),
    "poisson": ("lambda",),
    "exponential": ("lambda",),
    "geometric": ("p",),
    "interval": ("a", "b"),
}


class Law(NamedTuple):
    """That a variable, or each member of a family, has a named law."""

    subject: t.Term
    name: str  # that of a LAW in the vocabulary, or "interval" for a continuous uniform
    parameters: tuple[t.Term, ...]


@dataclass
class Phrase:
    """Some subjects, and all that is said of them."""

    subjects: list[Part] = field(default_factory=list)
    predicates: list[Part] = field(default_factory=list)
    given: list[Part] = field(default_factory=list)
    over: list[Part] = field(default_factory=list)

    @property
    def words(self) -> list[Any]:
        """The value of the first token of each predicate."""
        return [leaves(each)[0].value for each in self.predicates]


def _loose_indices(*nodes: Any) -> list[Index]:
    """The indices that no sum binds."""
    found = {each for node in nodes for each in free(node) if isinstance(each, Index)}
    return sorted(found, key=lambda index: index.name)


def _is_relation(part: Part) -> bool:
    return kind(part) == "comparison"


def is_about_indices(claim: t.Claim) -> bool:
    """Whether this is a claim such as i != j."""
    return isinstance(claim, t.Comparison) and all(isinstance(x, Index) for x in claim.children)


def phrases(clauses: list[Part]) -> list[Phrase]:
    """Share out subjects: "X, Y > 0", "independent X and Y", "X is binary and has mean p"."""
    found: list[Phrase] = []
    waiting: list[Part] = []
    tail: list[Part] | None = None  # the list that a further bare subject would join
    for clause in clauses:
        stated = [each for each in clause.children if kind(each) != "predicate"]
        said = [each for each in clause.children if kind(each) == "predicate"]
        if stated and not said and not _is_relation(stated[0]):
            waiting += stated
            continue
        leading = bool(said) and clause.children[0] is said[0]
        if waiting and leading and tail is not None:
            tail += waiting
            waiting = []
        lawful = [x for x in found if any(kind(y.children[0]) == "law" for y in x.predicates)]
        if not (stated or waiting) and leaves(clause)[0].value == "independent" and lawful[1:]:
            waiting = [subject for each in lawful for subject in each.subjects]
        if stated or waiting or not found:
            found.append(Phrase([*waiting, *stated]))
        phrase, waiting = found[-1], []
        tail = phrase.subjects if leading and stated else None
        for predicate in said:
            first, *rest = predicate.children
            if kind(first) in ("GIVEN", "FOR"):
                tail = phrase.given if kind(first) == "GIVEN" else phrase.over
                tail += rest
            else:
                phrase.predicates.append(predicate)
    if tail is not None:
        tail += waiting
    elif waiting:
        found.append(Phrase(waiting))
    return found


def declare(formulas: Formulas, phrase: Phrase) -> None:
    """Note what a phrase says its subjects are, before any formula is built."""
    scope = formulas.scope
    subjects = [bare(x.children[0] if _is_relation(x) else x) for x in phrase.subjects]
    names = [each.value for each in subjects if kind(each) == "NAME"]
    kinds = [_KINDS[word] for word in phrase.words if word in _KINDS]
    if {"independent", "iid", "uncorrelated", "binary"} & set(phrase.words) and not kinds:
        scope.varying |= {Name(x.head) for x in names if x.head in ("x", "y", "z", "eps")}
    if any(kind(each.children[0]) in ("law", "MOMENT") for each in phrase.predicates):
        kinds = kinds or ["random"]
    for name, said in product(names, kinds):
        scope.declared[name.stem if name.stem in scope.families else name] = said
        if said == "event":
            scope.events.add(name)


class Clauses:
    """Turns phrases into claims and laws."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas, self.events, self.scope = formulas, formulas.events, formulas.scope
        self.laws: list[Law] = []
        self.conditions: list[t.Claim] = []  # as in "for all a > 0"
        self.alike: list[list[t.Term]] = []  # variables that are said to have one law

    def claims(self, phrase: Phrase, assumed: bool) -> list[t.Claim]:
        """What a phrase says. What is assumed of X_i is assumed for each i."""
        parts = [*phrase.subjects, *phrase.predicates]
        if not phrase.subjects:
            self.scope.refuse(parts or phrase.over or phrase.given, "Say what @ is about.")
        with self.scope.blaming(parts[0]):
            return [self._closed(each, phrase, assumed) for each in self._said(phrase)]

    def _closed(self, claim: t.Claim, phrase: Phrase, assumed: bool) -> t.Claim:
        over = [each for each in phrase.over if not self.events.is_event(each)]
        named: list[Any] = self.formulas.terms(over)
        if is_about_indices(claim):
            return claim
        for part in filter(_is_relation, phrase.over):
            for condition in self.events.comparisons(part):
                if assumed and free(condition) & free(claim) and not is_about_indices(condition):
                    self.scope.refuse(part, "A hypothesis cannot be limited to all @.")
                self.conditions.append(condition)
        loose = [each for each in _loose_indices(claim) if assumed and each not in set(named)]
        for variable in reversed([*named, *loose]):
            varies = not variable.random and not (self.scope.count and variable not in free(claim))
            claim = ForAll(variable, claim) if varies else claim
        return claim

    def _said(self, phrase: Phrase) -> Iterator[t.Claim]:
        *others, last = phrase.subjects
        if phrase.given and not {"independent", "pairwise"} & set(phrase.words):
            self.scope.refuse(phrase.given, "Put the condition @ inside E[…] or P(…).")
        if _is_relation(last):
            sides = [*others, last.children[0]]
            if phrase.predicates and kind(bare(sides[-1])) != "NAME":
                self.scope.refuse([last, *phrase.predicates], "An “if” or “and” is missing in @.")
            for subject in self._listed(sides):
                yield from self._related(type(last)(last.data, [subject, *last.children[1:]]))
            phrase = Phrase(sides, phrase.predicates, phrase.given)
        elif not phrase.predicates:
            self.scope.refuse(phrase.subjects, "Nothing is said about @.")
        for predicate in phrase.predicates:
            yield from self._described(phrase, *predicate.children)

    def _listed(self, parts: list[Part]) -> list[Part]:
        """The subjects, with X_i for X_1, ..., X_n."""
        if not any(kind(bare(each)) == "DOTS" for each in parts):
            return parts
        return [pattern(self.scope, parts)[0]]

    def _each_value(self, part: Part) -> Iterator[None]:
        """Bind i to each of 1 to 5 in turn, if the text is about X_1, ..., X_5."""
        tokens = leaves(part)
        inner = {
            index for each in tokens if each.type == "BIG" for index in each.value.over or "ijk"
        }
        below = {x.value.below[-1] for x in tokens if x.type == "NAME" and x.value.below}
        loose = sorted(below & set("ijk") - inner) if self.scope.count else []
        if len(loose) > 1:
            self.scope.refuse(part, "Use only one index in @, or let the members run to n.")
        for value in numbers(self.scope, part, 1, self.scope.count) if loose else [0]:
            with self.scope.binding(loose[0] if loose else "", t.as_term(value)):
                yield

    def _related(self, part: Part) -> Iterator[t.Claim]:
        left, sign, right, *more = part.children
        last = bare(right)
        for _ in self._each_value(part):
            if getattr(last, "value", None) == Name("∞") and sign.value == "<" and not more:
                yield self._finite(left)
            elif sign.value == "subset" and not more:
                yield t.Indicator(self.events.event(left)) <= t.Indicator(self.events.event(right))
            elif sign.value == "=" and not more and self._is_set(left, right):
                a, b = self.events.event(left), self.events.event(right)
                whole = isinstance(b.left, t.Number)  # nothing, or everything
                yield (
                    notation.Eq(notation.P(a), b.left)
                    if whole
                    else notation.Eq(*map(t.Indicator, (a, b)))
                )
            elif sign.value == "in" and kind(last) == "group" and last.children[0].value == "{":
                term, values = self.formulas.term(left), self.events.values(last)
                zeros = tuple(term if each is t.ZERO else term - each for each in values)
                binary = set(values) == {t.ZERO, t.ONE}
                yield Binary((term,)) if binary else notation.Eq(t.Product(zeros), 0)
            elif more and {each.value for each in part.children[1::2]} == {"="}:
                *others, value = self.formulas.terms(part.children[::2])
                yield from (notation.Eq(each, value) for each in others)
            else:
                yield from self.events.comparisons(part)

    def _is_set(self, *sides: Part) -> bool:
        empty = any(getattr(bare(each), "value", None) == Name("∅") for each in sides)
        self.scope.events |= {Name("∅"), Name("Omega")} if empty else set()
        return empty or all(map(self.events.is_event, sides))

    def _finite(self, part: Part) -> t.Claim:
        """E|X|^3 < ∞, or that a variance exists."""
        term = self.formulas.term(part)
        if not isinstance(term, Statistic) or term.given:
            self.scope.refuse(part, "Only a mean or a variance can be said to be finite, not @.")
        if not isinstance(term, Expectation):
            return notation.moments(2, *term.parts[1:])
        base, order = term.body.parts if isinstance(term.body, t.Power) else (term.body, 1)
        if isinstance(base, t.Sqrt) and isinstance(base.body, t.Dot):
            base = base.body.left
        return notation.moments(order, base.body if isinstance(base, t.Abs) else base)

    def _block(self, part: Part) -> tuple[t.Term, ...]:
        inner = bare(part)
        if kind(inner) == "group" and len(items(inner)) > 1:
            return tuple(term for each in items(inner) for term in self._block(each))
        if self.events.is_event(part):
            return (t.Indicator(self.events.event(part)),)
        return (self.formulas.term(part),)

    def _blocks(self, parts: list[Part]) -> list[tuple[t.Term, ...]]:
        return [self._block(part) for part in self._listed(parts) for _ in self._each_value(part)]

    def _described(self, phrase: Phrase, first: Part, *rest: Part) -> Iterator[t.Claim]:
        word, names = leaves(first)[0].value, [bare(each) for each in phrase.subjects]
        if _KINDS.get(word) == "function" and kind(first) == "PROPERTY":
            for name in names:
                f: Any = self.scope.function(name.value) if kind(name) == "NAME" else None
                if f is None:
                    self.scope.refuse(name, "@ is not the name of a function, such as f.")
                if word != "function":
                    strictly = word.startswith("strictly")
                    yield (
                        notation.convex(f) if word == "convex" else notation.increasing(f, strictly)
                    )
            return
        if word == "finite":
            yield from map(self._finite, phrase.subjects)
            return
        blocks = self._blocks(phrase.subjects)
        terms = [term for block in blocks for term in block]
        given = [self.events.condition(each) for each in phrase.given]
        if kind(first) == "law":
            self.laws += [self.law(term, first) for term in terms]
        elif kind(first) == "MOMENT":
            value = self.formulas.term(rest[0])
            yield from (notation.Eq(getattr(notation, word)(term), value) for term in terms)
        elif kind(first) == "VERB":
            [other] = self._blocks(list(rest))
            if len(blocks) > 1 and word == "independent":
                advice = "write (X, Y) is independent of Z, or give each on its own"
                self.scope.refuse(
                    [*phrase.subjects, *rest], f"@ can be read in two ways; {advice}."
                )
            for block in blocks:
                yield from self._together(phrase, word, [block, other], given)
        elif word in _NEEDS_ALL or word.startswith("same"):
            yield from self._together(phrase, word, blocks, given)
        elif word == "several" and len(terms) == 1 and not _loose_indices(*terms):
            advice = "name each variable, or write “the sum of two dice”"
            self.scope.refuse([*phrase.subjects, first], f"@ is one name for several; {advice}.")
        elif word in (">", ">=", "<", "<=", "!="):
            yield from (t.Comparison(term, word, t.ZERO) for term in terms)
        elif word in ("L1", "L2"):
            yield Moments(int(word[1]), tuple(terms))
        elif word == "binary":
            yield Binary(tuple(terms))
        elif word == "centred":
            yield from (notation.Eq(notation.E(term), 0) for term in terms)
        elif word == "unit":
            yield from (notation.Eq(notation.Var(term), 1) for term in terms)
        elif word == "invertible":
            yield from map(notation.invertible, terms)
        elif word == "constant":
            yield from (notation.Eq(term, notation.E(term)) for term in terms if term.random)

    def law(self, subject: t.Term, law: Part) -> Law:
        """A named law. A bare "X is Poisson" has a parameter of its own, lambda_X."""
        name, *group = law.children
        word = name.value
        if word == "uniform" and group and group[0].children[0].value != "{":
            word = word if re.search("(?i)discrete", self.scope.source.text) else "interval"
        letters = USUAL_LETTERS.get(word.partition("-")[0])
        if letters is None:
            return Law(subject, word, self._parameters(law))
        found = self.formulas.terms(items(*group)) if group else []
        unused = not {x.head for x in self.scope.names} & set(letters)
        if not group and unused and type(subject) is t.Symbol:
            found = [t.Symbol(f"{x}_{subject.name}", "scalar", False) for x in letters]
        if len(found) != len(letters) or any(each.random for each in found):
            self.scope.refuse(law, f"@ needs constants in brackets for {' and '.join(letters)}.")
        return Law(subject, word, tuple(found))

    def _parameters(self, law: Part) -> tuple[t.Term, ...]:
        """What is in the brackets after the name of a law."""
        name, *group = law.children
        wanted = {"bernoulli": 1, "binomial": 2}.get(name.value, 0)
        if name.value == "uniform":
            if not group or group[0].children[0].value != "{":
                self.scope.refuse(
                    law, "@ needs a finite list of values, as in uniform on {1, 2, 3}."
                )
            return tuple(self.events.values(group[0]))
        found = tuple(self.formulas.terms(items(*group))) if group else ()
        usual = [Name(letter) for letter in "np"[2 - wanted :]]
        if not group and wanted and self.scope.names >= set(usual):  # Bernoulli, with p = 0.3
            return tuple(self.scope.value(token("NAME", x, *extent(name))) for x in usual)
        wanted = max(2, len(found) // 2 * 2) if name.value == "tabulated" else wanted
        if len(found) != wanted and (found or name.value != "bernoulli"):
            self.scope.refuse(law, f"@ takes {wanted or 'no'} parameter(s).")
        return found

    def _together(
        self, phrase: Phrase, word: str, blocks: list[tuple[t.Term, ...]], given: list[Any]
    ) -> Iterator[t.Claim]:
        """What is said of several variables, or of the members of a family."""
        members = [
            x for block in blocks for x in block if isinstance(x, Member) and _loose_indices(x)
        ]
        if len(blocks) == 1 and len(members) == len(blocks[0]) and not given:
            yield from self._sample(phrase, word, members)
            return
        if len(blocks) < 2 or (members and word != "independent"):
            self.scope.refuse(phrase.subjects, "Name the variables that go together with @.")
        if members and len({x.position for x in members}) < len(members):
            advice = "write (X_i, Y_i) are iid, or describe one family at a time"
            self.scope.refuse(phrase.subjects, f"@ can be read in two ways; {advice}.")
        if word in ("independent", "iid"):
            yield notation.independent(*blocks, given=given)
        if word == "pairwise":
            yield from (notation.independent(*two, given=given) for two in combinations(blocks, 2))
        terms = [term for block in blocks for term in block]
        if word in ("independent", "pairwise"):
            return
        if len(terms) > len(blocks):
            self.scope.refuse(phrase.subjects, "List the variables of @ one by one.")
        if word in ("iid", "id"):
            self.alike.append(terms)
        elif word == "uncorrelated":
            yield from (notation.Eq(notation.Cov(*two), 0) for two in combinations(terms, 2))
        elif word.startswith("same"):
            summaries = map(getattr(notation, word.split()[1]), terms)
            yield from (notation.Eq(*two) for two in pairwise(summaries))
        elif all(isinstance(term, t.Indicator) for term in terms):
            pairs = combinations((term.parts[0] for term in terms), 2)
            if word == "partition":
                yield notation.Eq(t.Sum(tuple(terms)), 1)
            else:
                yield from (notation.Eq(notation.P(a & b), 0) for a, b in pairs)
        else:
            self.scope.refuse(phrase.subjects, "Only events can be disjoint, and not @.")

    def _sample(self, phrase: Phrase, word: str, members: list[Member]) -> Iterator[t.Claim]:
        families: tuple[Family, ...] = tuple(each.family for each in members)
        if word in ("independent", "iid"):
            yield Sample(families, word == "iid")
        elif word == "id" and "independent" in phrase.words:
            yield Sample(families, True)
        elif word == "id" and len(members) == 1:
            self.alike.append([*members])
        elif word.startswith("same"):
            summary = getattr(notation, word.split()[1])
            yield from (notation.Eq(summary(x), summary(x.family[1])) for x in members)
        elif word == "uncorrelated" and len(members) == 1:
            x, i, j = families[0], self.scope.index("i"), self.scope.index("j")
            yield notation.Eq(t.Indicator(notation.Ne(i, j)) * notation.Cov(x[i], x[j]), 0)
        else:
            advice = "members can be independent, iid or uncorrelated"
            self.scope.refuse(phrase.subjects, f"That cannot be assumed of @; {advice}.")
