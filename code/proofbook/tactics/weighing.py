"""Weights with their derivations, and a table of them by canonical form.

A term's weight is 1/p if its p-th moment is finite, as in `kernel.rules.moments`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial

from ..kernel.polynomials import difference, product, summands, total
from ..kernel.rules import moments as rules
from ..kernel.rules.logic import congruence
from ..kernel.rules.moments import UNKNOWN, Weight, finite
from ..syntax import terms as t
from ..syntax.claims import Moments
from ..syntax.terms import ONE, ZERO, Term, as_term
from .derivation import Fact, Rows
from .factoring import monic
from .rewriter import Rewriter
from .signs import Signed, follows


class Weighed:
    """A term, its weight, and a way to derive that if it turns out to matter."""

    def __init__(self, term: Term, weight: Weight, derive: Callable[[], Fact]) -> None:
        self.term, self.weight, self._derive = term, weight, derive
        self.parts: Sequence[Weighed] | None = None  # if the weight follows from theirs by shape

    @cached_property
    def fact(self) -> Fact:
        """That the term has the moments of this weight."""
        return self._derive()


def _leaves(parts: Iterable[Weighed]) -> dict[Weighed, None]:
    """The weights that the kernel must be told, since it does not see them from a shape."""
    found: dict[Weighed, None] = {}
    for part in parts:
        if part.weight < UNKNOWN:
            found |= {part: None} if part.parts is None else _leaves(part.parts)
    return found


def lightest(*options: Weighed) -> Weighed:
    """The option that gives the most moments."""
    return min(options, key=lambda option: option.weight)


def _never() -> Fact:
    raise AssertionError("nothing is known of this term's moments")


NOTHING = Weighed(ZERO, UNKNOWN, _never)


class WeightTable:
    """The weights that facts give, and how to carry one from a term to another."""

    def __init__(self, plain: Rewriter) -> None:
        self._plain, self._d = plain, plain.d
        self._table: dict[Term, Weighed] = {}
        self._found: dict[Term, Weighed] = {}

    def __call__(self, term: Term) -> Weighed:
        """All that is known of a term's moments."""
        raise NotImplementedError

    def shown(self, claim: Moments, *parts: Weighed) -> Fact:
        """A claim that the shapes of its terms give, from the weights of some parts."""
        return self._d.apply(rules.holder, claim, [leaf.fact for leaf in _leaves(parts)])

    def _built(self, term: Term, weight: Weight, *parts: Weighed) -> Weighed:
        built = Weighed(term, weight, lambda: self.shown(finite(term, weight), *parts))
        built.parts = parts
        return built

    def _as(self, term: Term, form: Term, known: Weighed, rows: Rows = ()) -> Weighed:
        """A term that equals a multiple of a known one."""
        if term is known.term:
            return known

        def derive() -> Fact:
            before, after = self._built(form, known.weight, known).fact, finite(term, known.weight)
            return self._d.apply(congruence, before, after, [self._d.combined(form, term, rows)])

        return Weighed(term, known.weight, derive)

    def _between(
        self, low: Weighed, term: Term, high: Weighed, above: Signed, below: Signed
    ) -> Weighed:
        """`above` is about term - low, and `below` about high - term."""
        weight = max(low.weight, high.weight)

        def derive() -> Fact:
            facts = [
                follows(self._d, t.Comparison(low.term, "<=", term), -above.term, [above]),
                follows(self._d, t.Comparison(term, "<=", high.term), -below.term, [below]),
                *(self.shown(finite(end.term, weight), end) for end in (low, high)),
            ]
            return self._d.apply(rules.sandwich, low.term, term, high.term, weight, using=facts)

        return Weighed(term, weight, derive)

    def _root(self, power: Weighed) -> Fact:
        return self._d.apply(rules.root_moments, power.term, power.weight, using=[power.fact])

    def limit(self, known: Weighed) -> bool:
        """Record a bound on a term's weight, and say whether it was news."""
        term = known.term
        if not term.random or known.weight == UNKNOWN:
            return False
        keyed = known
        if term.sort != "matrix":
            equality = self._plain.convert(term)
            lead, key = monic(equality.right)
            share = as_term(1 / lead if lead else 0)
            keyed = self._as(key, product([share, term]), known, [(share, equality)])
        if not keyed.term.random or known.weight >= self._table.get(keyed.term, NOTHING).weight:
            return False
        self._table[keyed.term] = keyed
        self._found.clear()
        if isinstance(term, t.Abs) or (isinstance(term, t.Power) and term.exponent):
            weight = Fraction(known.weight) / (term.exponent if isinstance(term, t.Power) else 1)
            self.limit(Weighed(term.parts[0], weight, partial(self._root, known)))
        varying = [part for part in summands(keyed.term) if part.random]
        if len(varying) == 1 and varying[0] is not keyed.term:  # U + c has the moments of U
            rest = total(part for part in summands(keyed.term) if not part.random)
            self.limit(self._as(varying[0], difference(keyed.term, rest), keyed))
        return True

    def _listed(self, term: Term) -> Weighed:
        if term.sort == "matrix":
            return self._table.get(term, NOTHING)
        equality = self._plain.convert(term)
        lead, key = monic(equality.right)
        if key not in self._table:
            return NOTHING
        return self._as(term, product([as_term(lead), key]), self._table[key], [(-ONE, equality)])
