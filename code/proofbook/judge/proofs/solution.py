"""The book's own solution, as the moves that it makes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from ...kernel.theorems import Instance, Theorem
from ...results.numbered import resting_on
from ...syntax.chains import Step
from ...syntax.nodes import walk
from ...syntax.reasons import Definition, on_event
from ...syntax.statistics import Expectation
from ...syntax.terms import Claim, Named, Term
from ..references import Shelf, same_claim
from .earlier import averaged
from .moves import EARLIER, Move, idea_of, lemma_idea, theorem_in


class Solution:
    """`steps` has each claim with its ideas. `supports` may show that a student's terms exist."""

    def __init__(self, hypotheses: Sequence[Claim], shelf: Shelf) -> None:
        self.hypotheses, self.shelf = hypotheses, shelf
        steps = [step for each in shelf.solution for step in each.proof.steps]
        self._moves = [list(self.moves_of(step)) for step in steps]
        self.steps = [
            (step.claim, [move.idea for move in moves])
            for step, moves in zip(steps, self._moves, strict=True)
        ]
        cited = (move.reason for move in chain(*self._moves) if move.idea != EARLIER)
        self._lemmas = {reason: lemma for reason in cited if (lemma := theorem_in(reason))}
        self.supports = [x for x, lemma in self._lemmas.items() if lemma.claim.relation != "="]

    def moves_of(self, step: Step) -> Iterator[Move]:
        """The reasons that a step cites, but for definitions."""
        for reason in step.reasons:
            if lemma := theorem_in(reason):
                label = self.shelf.at_hand.get(lemma)
                yield Move(lemma_idea(label) if label else EARLIER, reason)
            elif not isinstance(reason, Definition):
                yield Move(idea_of(reason, self.hypotheses), reason)

    @cached_property
    def means_of_lemmas(self) -> dict[Theorem, str]:
        """What its lemmas about a conditional mean say of the plain mean."""
        labels, lemmas = self.shelf.at_hand, self._lemmas.values()
        apt = (x for x in lemmas if x in labels and isinstance(x.claim.left, Expectation))
        return {mean: labels[lemma] for lemma in apt if (mean := averaged(lemma))}

    @cached_property
    def swaps(self) -> dict[Term, Term]:
        """Each name that it or its lemmas first exchange for another, which agrees on an event."""
        swaps: dict[Term, Term] = {}
        proofs = (each.proof for own in self.shelf.solution for each in resting_on(own))
        for step in (x for proof in proofs for x in proof.steps if on_event in set(x.reasons)):
            before, after = (set(walk(side, skip=Named)) for side in step.claim.children)
            old, new = (
                [x for x in only if isinstance(x, Named)]
                for only in (before - after, after - before)
            )
            if len(old) == len(new) == 1 and new[0] not in swaps:
                swaps[old[0]] = new[0]
        return swaps

    def moves(self, earlier: Sequence[Theorem]) -> Iterator[list[Move]]:
        """The reasons of each step, with the student's lines in place of its own lemmas."""

        def students(move: Move) -> list[Move]:
            idea, reason = move
            if idea != EARLIER or (lemma := theorem_in(reason)) is None:
                return [move]
            alike = (each for each in earlier if same_claim(each.claim, lemma.claim))
            return [
                Move(idea, replace(reason, theorem=own) if isinstance(reason, Instance) else own)
                for own in alike
            ]

        return ([own for move in moves for own in students(move)] for moves in self._moves)
