"""Finds the lightest reasons for a step: among the likely ones, among all, or by `decide`."""

from collections.abc import Iterable, Sequence
from itertools import chain

from ...deciding.procedure import find_proof
from ...deciding.workbench import cites_library, within
from ...results.numbered import resting_on
from ...syntax.reasons import on_event
from ...syntax.substitution import replace
from ...syntax.terms import ZERO, Comparison, Indicator
from . import attempts
from .averaging import PartialAverages
from .classical import is_classical
from .moves import (
    ARGUMENT,
    BINARY,
    CLASSICAL,
    EARLIER,
    LINEARITY,
    RULES,
    Move,
    suggested_by,
    weight,
)
from .search import Found, Search, checked
from .sizes import Sizes
from .solution import Solution

_SEARCH_EFFORT, _DECIDING_EFFORT = 6_000_000, 3_000_000


class Justifier:
    """`said` is what the student wrote beside the step, and only guides the search.

    If `aided`, a way that rests on an earlier line is better than any that does not.
    """

    def __init__(
        self, search: Search, solution: Solution, sizes: Sizes, said: str = "", aided: bool = False
    ) -> None:
        self.search, self.solution, self.sizes = search, solution, sizes
        self.said, self.aided = said, aided
        self.known = search.usable([Move(EARLIER, each) for each in search.earlier[::-1]])

    def _cost(self, found: Found) -> tuple[bool, int]:
        unaided = self.aided and EARLIER not in found.ideas
        return unaided, self.sizes.size(self.search.claim, found.ideas)

    def _lightest(self, tries: Iterable[Sequence[Move]], share: float = 1) -> Found | None:
        """The first way found that is small enough, or else the smallest."""
        found: list[Found] = []

        def look() -> None:
            for moves in tries:
                if found and self.aided and all(move.idea != EARLIER for move in moves):
                    continue
                if each := self.search.fewest(moves):
                    found.append(each)
                    routine = weight(each.ideas) < 2
                    if self._cost(each) <= (routine, self.sizes.limit(self.search.claim)):
                        return

        within(share * _SEARCH_EFFORT, look)
        return min(found, key=self._cost, default=None)

    def at_once(self, *facts: Move) -> Found | None:
        """From the earlier lines and these facts, linearity, and what the student cited."""
        named, known = self.solution.shelf.named(self.said, anywhere=False), [*facts, *self.known]
        return self._lightest(attempts.likely(self.search, suggested_by(self.said), named, known))

    def at_length(self, best: Found | None, share: float = 1) -> Found | None:
        """From anything that may be used, if that does better, for a share of the usual effort."""
        solution, earlier = self.solution, self.search.earlier
        named = solution.shelf.named(self.said)
        likely = attempts.likely(self.search, suggested_by(self.said), named, self.known)
        shelf = {**solution.shelf.at_hand, **named, **dict.fromkeys(earlier, "")}
        shelf |= solution.means_of_lemmas
        rest = attempts.others(self.search, self.known, solution.moves(earlier), shelf)
        return self._lightest(chain([best.moves] if best else [], likely, rest), share) or best

    def from_foundations(self) -> Found | None:
        """From one of the book's first results."""
        lemmas = self.search.lemmas(self.solution.shelf.foundations)
        return self._lightest(attempts.widened(self.search, [[move] for move in lemmas]))

    def by_swapping(self) -> Found | None:
        """After changing a name for another that agrees with it on an event, as the book does.

        The other need have no mean, so a name that is 0 or 1 is first written as an indicator.
        """
        claim, hypotheses, swaps = self.search.claim, self.search.hypotheses, self.solution.swaps
        bounded = replace(claim, {old: Indicator(Comparison(old, "!=", ZERO)) for old in swaps})
        swapped = replace(bounded, swaps)
        if swapped is claim or (search := Search.of(swapped, hypotheses)) is None:
            return None
        found = Justifier(search, self.solution, self.sizes, self.said).at_length(None, 0.5)
        if found is None:
            return None
        binary = [move.reason for move in self.search.basic if move.idea == BINARY]
        theorem = checked(
            claim,
            hypotheses,
            (Comparison(claim.left, "=", bounded.left), binary),
            (Comparison(bounded.left, "=", swapped.left), [on_event]),
            (swapped, [found.theorem]),
            (Comparison(swapped.right, "=", bounded.right), [on_event]),
            (Comparison(bounded.right, "=", claim.right), binary),
        )
        return Found(theorem, (Move(RULES[on_event], on_event), *found.moves)) if theorem else None

    def by_partial_averaging(self) -> Found | None:
        """By substituting on an event into what a mean is given. The linearity is the method's."""
        averages = PartialAverages.of(self.search.claim)
        search = averages and Search.of(averages.plain, self.search.hypotheses)
        if not (averages and search and search.needs(RULES[on_event])):
            return None
        found = search.fewest(search.basic)
        if found is None or (theorem := averages.theorem(found.theorem)) is None:
            return None
        return Found(theorem, tuple(move for move in found.moves if move != LINEARITY))

    def decided(self) -> Found | None:
        """A proof by `decide`, with the ideas in it."""
        claim, hypotheses = self.search.claim, self.search.hypotheses
        proof = within(_DECIDING_EFFORT, lambda: find_proof(claim, hypotheses))
        # That keeps only the hypotheses that it uses, and lines can be joined only if they agree.
        if proof is None or (theorem := checked(claim, hypotheses, (claim, [proof]))) is None:
            return None
        if is_classical(claim):
            return Found(theorem, (Move(CLASSICAL, theorem),))
        steps = [step for lemma in resting_on(proof) for step in lemma.proof.steps]
        moves = [x for step in steps for x in self.solution.moves_of(step) if not x.idea.proved]
        if any(step.claim.relation != "=" or cites_library(step) for step in steps):
            moves.append(Move(ARGUMENT, theorem))
        return Found(theorem, tuple(moves))
