"""The moments that a reciprocal, exp or log gets from bounds on its argument."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from ..kernel.polynomials import difference, expand, total
from ..kernel.rules.algebra import NONNEGATIVE, NONZERO, POSITIVE, Signs, excess
from ..kernel.rules.functions import log_tangent, order_preserving
from ..syntax import terms as t
from ..syntax.analysis import Exp, Log
from ..syntax.terms import ONE, ZERO, Term
from .rewriter import Rewriter
from .signs import Signed, follows, multiple, signed, stated
from .weighing import Weighed, WeightTable


class Bounds(WeightTable):
    """The inequalities that are known, and the weights that follow from them."""

    def __init__(self, plain: Rewriter, sign: Callable[[Term, Signs], Signed | None]) -> None:
        super().__init__(plain)
        self._prove, self._proving = sign, False
        self._ordered: list[tuple[Term, Term, Signed]] = []  # smaller, larger, their difference

    def _sign(self, term: Term, wanted: Signs) -> Signed | None:
        """A sign, in full unless it is a search for one that is asking about moments."""
        if self._proving or isinstance(term, t.Number):
            known = self._plain.signs.of(term)
            return known if known.signs <= wanted else None
        self._proving = True
        try:
            return self._prove(term, wanted)
        finally:
            self._proving = False

    def _add_order(self, low: Term, high: Term, known: Signed) -> None:
        d, gap = self._d, difference(high, low)
        order = multiple(d, known, Fraction(1 if known.signs <= NONNEGATIVE else -1), gap)
        lower, higher = self._plain.convert(low), self._plain.convert(high)
        form = total([gap, -difference(high, higher.right), difference(low, lower.right)])
        canonical = signed(
            d, difference(higher.right, lower.right), order.signs, form, order, lower, higher
        )
        self._ordered.append((lower.right, higher.right, canonical))
        if isinstance(low, t.Abs):
            self._ordered.append((low, high, order))

    def _floors(self, term: Term) -> list[tuple[Term, Signed]]:
        """Constants that a term is known to be at least, each with the difference."""
        d, equality, floors = self._d, self._plain.convert(term), []
        for low, high, above in self._ordered:
            floor = expand(total([equality.right, -high, low]))
            form = total([above.term, excess(equality.claim)])
            floors.append(
                (floor, signed(d, difference(term, floor), above.signs, form, above, equality))
            )
        parts = term.terms if isinstance(term, t.Sum) else ()
        known = [self._plain.signs.of(part) for part in parts]
        if all(each.signs <= NONNEGATIVE for each in known):
            for k, part in enumerate(parts):
                form = total([*parts[:k], *parts[k + 1 :]])
                floors.append((part, signed(d, difference(term, part), NONNEGATIVE, form, *known)))
        return [pair for pair in floors if not pair[0].random]

    def _above_positive(
        self, term: Term, weigh: Callable[[Term, Signed, Signed], Weighed]
    ) -> list[Weighed]:
        """What follows if a term stays above a positive constant."""
        for low, above in self._floors(term):
            if floor := self._sign(low, POSITIVE):
                return [weigh(term, floor, above)]
        return []

    def _in_order(self, shape: type, low: Term, high: Term, gap: Signed) -> Signed:
        """The gap between the values of exp or log at two points, from that between the points."""
        order = follows(self._d, t.Comparison(high, ">=", low), gap.term, [gap])
        return stated(self._d, self._d.apply(order_preserving, shape, order))

    def _of_capped(self, value: Exp) -> list[Weighed]:
        """The exponential of a term that stays below a constant is bounded."""
        below = self._floors(-value.body)
        below += [(ZERO, sign)] if (sign := self._sign(-value.body, NONNEGATIVE)) else []
        for floor, gap in below[:1]:
            cap, under = Exp(-floor), self._in_order(Exp, value.body, -floor, gap)
            return [self._between(self(ZERO), value, self(cap), self._plain.signs.of(value), under)]
        return []

    def _tangent(self, point: Term, touch: Term) -> tuple[Term, Signed]:
        """The height at a point of a tangent to the logarithm, and its lead over the curve."""
        fact = self._d.apply(log_tangent, point, touch, False)
        lead = difference(fact.right, fact.left)
        return fact.right, multiple(self._d, stated(self._d, fact), Fraction(-1), lead)

    def _of_logarithm(self, body: Term, floor: Signed, above: Signed) -> Weighed:
        """log U lies between the logarithm of U's floor and its tangent at 1."""
        self._d.keep(floor.fact)
        line, under = self._tangent(body, ONE)
        over = self._in_order(Log, floor.term, body, above)
        return self._between(self(Log(floor.term)), Log(body), self(line), over, under)

    def _of_entropy(self, term: Term, share: Term, body: Term) -> list[Weighed]:
        """U log V lies between -1 and U (V - 1), if 0 ≤ U ≤ V."""
        if not (
            (u := self._sign(share, NONNEGATIVE))
            and (spare := self._sign(difference(body, share), NONNEGATIVE))
            and (v := self._sign(body, POSITIVE))
        ):
            return []
        d, (line, under), (_, lead) = self._d, self._tangent(body, ONE), self._tangent(ONE, body)
        low, high = share * Log(ONE) - 1, share * line
        form = total([t.Product((share, lead.term)), t.Product((spare.term, 1 / body)), share])
        above = signed(d, difference(term, low), NONNEGATIVE, form, u, lead, spare, v)
        form = t.Product((share, under.term))
        below = signed(d, difference(high, term), NONNEGATIVE, form, u, under)
        return [self._between(self(low), term, self(high), above, below)]

    def _under_floor(self, denominator: Term, floor: Signed, above: Signed) -> Weighed:
        """A reciprocal is bounded by that of its denominator's floor."""
        d, term, ceiling = self._d, 1 / denominator, 1 / floor.term
        d.keep(signed(d, floor.term, NONZERO, floor.term, floor).fact)
        positive = signed(d, denominator, POSITIVE, total([above.term, floor.term]), above, floor)
        form = t.Product((above.term, term, ceiling))
        below = signed(d, difference(ceiling, term), NONNEGATIVE, form, above, floor, positive)
        return self._between(
            self(ZERO), term, self(ceiling), signed(d, term, POSITIVE, term, positive), below
        )
