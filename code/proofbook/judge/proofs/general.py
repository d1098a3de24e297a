"""Marks the steps of a proof of a general theorem."""

from collections.abc import Sequence
from contextlib import suppress

from ...deciding.definedness import lack
from ...display import words
from ...kernel.theorems import Theorem
from ...syntax.definitions import unfold
from ...syntax.errors import ProofbookError
from ...syntax.meanings import require_one_meaning
from ...syntax.terms import Claim, Comparison
from ...syntax.ties import require_untied
from ...tactics.context import Context
from ..references import Shelf, same_claim
from ..verdicts import Mark
from . import wording
from .cases import combined
from .citations import explains, is_reasoned, objection
from .classical import is_classical
from .conclusion import Link, flipped
from .earlier import established, joined
from .examiner import UNCHECKED, Examiner, Finding, Marked
from .justifying import Justifier
from .leaps import Leaps
from .moves import ALGEBRA, ARGUMENT, CLASSICAL, HYPOTHESIS, SIGNS, Move, cited_in
from .open_cases import speaks_of_the_rest
from .refuting import GLANCE, LOOK, averages_a_case, refuted, refuted_in_words
from .search import Found, Search, checked
from .sentences import asserts
from .shortcuts import is_a_shortcut
from .sizes import Sizes
from .solution import Solution
from .termwise import unmatched
from .vocabulary import letters_for
from .working import Entry

_RESTATED = Finding("too big", [wording.RESTATED])
_ASSUMED = Finding("follows", [words("By hypothesis.")], (HYPOTHESIS.words,))


class General(Examiner):
    """A step follows if the kernel accepts it from few enough reasons, whichever were cited."""

    def __init__(self, theorem: Theorem, shelf: Shelf) -> None:
        self.hypotheses = theorem.hypotheses
        self.solution = Solution(self.hypotheses, shelf)
        stated, lines = [theorem.claim, *self.hypotheses], [x for x, _ in self.solution.steps]
        super().__init__(theorem.claim, letters_for(stated, lines, shelf.module), shelf)
        self.context = Context(self.hypotheses)
        self.sizes = Sizes(self.goal, self.solution.steps)
        self.leaps = Leaps(self.hypotheses, self.sizes)
        self._findings: dict[object, Finding] = {}

    def _holds(self, claim: Claim) -> bool:
        with suppress(ProofbookError):
            self.context.require_defined(claim)
            return claim in self.hypotheses or self.context.holds(unfold(claim))
        return False

    def is_unconditional(self, entry: Entry) -> bool:
        return all(map(self._holds, entry.case))

    def _sized(self, search: Search, found: Found, entry: Entry, restated: bool) -> Finding:
        """A step whose reasons have been found."""
        claim = search.claim
        if averages_a_case(claim, self.hypotheses, search.hypotheses[len(self.hypotheses) :]):
            return Finding("not allowed", [wording.AVERAGED_CASE])
        if restated and not self.sizes.takes_at_once(claim):
            return _RESTATED
        wrong = objection(search, found, entry.reason, self.shelf)
        if restated and (
            wrong or not (entry.in_python or is_reasoned(claim, entry.said, found, self.shelf))
        ):
            return Finding("too big", [words("One step will do, with its reason. ", wrong)])
        ideas = self.sizes.ideas(claim, found.ideas)
        if not self.sizes.allows(claim, found.ideas):
            nudge = wording.FAR if ARGUMENT in ideas else wording.too_much(ideas)
            return Finding("too big", [nudge], theorem=found.theorem)
        explained = restated or explains(entry.said, found, self.shelf)
        if not explained and self.leaps.is_a_leap(search, found):
            return Finding("too big", [wording.leap(ideas)], theorem=found.theorem)
        if (term := unmatched(claim, search.hypotheses)) is not None:
            return Finding("too big", [wording.not_termwise(term)], theorem=found.theorem)
        ideas = self.sizes.supplied(claim, found.ideas)
        ideas = ideas or [ALGEBRA if claim.relation == "=" else SIGNS]
        said = words(f"By {wording.listed(ideas)}.")
        rules = tuple(idea.words for idea in ideas)
        return Finding("follows", [said], rules, wrong, found.theorem, explained)

    def _unexplained(self, justifier: Justifier, entry: Entry, restated: bool) -> Finding:
        """A step for which no few reasons were found."""
        search = justifier.search
        if restated:
            return _RESTATED
        if fault := lack(search.context, search.claim):
            said = " may not exist, going by what the exercise assumes."
            return Finding("undecided", [words(fault.culprit, said)])
        found = justifier.by_swapping() or justifier.by_partial_averaging() or justifier.decided()
        if found is None:
            return Finding("undecided", [wording.UNDECIDED])
        if ARGUMENT in found.ideas and asserts(entry.said):  # The words may describe a result.
            found = justifier.from_foundations() or found
        return self._sized(search, found, entry, restated)

    def _step(self, entry: Entry, earlier: Sequence[Theorem]) -> Finding:
        claim = entry.claim
        hypotheses = [*self.hypotheses, *(each for each in entry.case if not self._holds(each))]
        require_one_meaning(claim, *hypotheses)
        require_untied(hypotheses, claim)
        search = Search(claim, hypotheses, self.solution.supports, earlier)
        is_the_goal = self.leaps.is_the_goal(claim)
        if is_the_goal and not (earlier or entry.case or self.sizes.takes_at_once(claim)):
            return refuted(claim, hypotheses, GLANCE) or _RESTATED

        def restates(found: Found | None) -> bool:
            return is_the_goal and not self.leaps.is_earned(search, found, entry.role == "enough")

        justifier = Justifier(search, self.solution, self.sizes, entry.said, aided=is_the_goal)
        if (found := justifier.at_once()) is None:
            if false := refuted(claim, hypotheses, GLANCE):
                return false
            if not is_the_goal and CLASSICAL in cited_in(entry.said) and is_classical(claim):
                found = justifier.decided()
            found = found or justifier.at_length(None, share=0.1)
            if found is None and (false := refuted(claim, hypotheses, LOOK)):
                return false
        if found is None or restates(found) or not self.sizes.allows(claim, found.ideas):
            found = justifier.at_length(found)
        if found is not None:
            return self._sized(search, found, entry, restates(found))
        if entry.role == "mentioned":
            return Finding("undecided")
        return self._unexplained(justifier, entry, is_the_goal)

    def _said(self, entry: Entry) -> Finding:
        """A claim in words, such as "X and Y are independent". No later step rests on it."""
        if self._holds(entry.claim):
            return _ASSUMED
        false = None if entry.case else refuted_in_words(entry.claim, self.hypotheses)
        return false or UNCHECKED

    def _supposed(self, claim: Claim) -> Finding:
        """The opening of a case."""
        denies = isinstance(claim, Comparison) and same_claim(claim, self.goal.opposite)
        begs = isinstance(claim, Comparison) and self.sizes.is_the_goal(claim) and not denies
        if self._holds(claim) and not begs:
            return _ASSUMED
        if isinstance(claim, Comparison) and not begs:
            return Finding("remark", [words("A case. It lasts until the next, or until “So”.")])
        return Finding("not allowed", [words("That assumes more than the exercise does.")])

    def examine(self, entry: Entry, before: Sequence[Marked]) -> Finding:
        if entry.kind != "step":
            return self._supposed(entry.claim) if entry.kind == "case" else self._said(entry)
        for supposed in entry.case:
            if (found := self._supposed(supposed)).status == "not allowed":
                return found
        earlier = tuple(combined(established(before, entry.continues), self.hypotheses))
        key = entry.claim, entry.case, entry.reason, entry.hint, entry.role, earlier
        if key not in self._findings:
            try:
                self._findings[key] = self._step(entry, earlier)
            except ProofbookError as fault:
                self._findings[key] = Finding("undecided", [words(str(fault))])
        return self.in_context(entry, self._findings[key], before)

    def in_context(
        self, entry: Entry, found: Finding, before: Sequence[Marked], after: Sequence[Marked] = ()
    ) -> Finding:
        """A step is too big if it ends a proof that has hardly begun. An open case is no help."""
        if entry.kind != "step" or found.status != "follows" or found.explained:
            return found
        if any(e.is_only_words and "=" in e.typed for e, _ in before if e.line == entry.line):
            return found  # It quotes an identity, in letters of its own.
        steps = [(e, f) for e, f in before if e.kind == "step" and f.theorem]
        cases = {e.case for e, _ in steps if not self.is_unconditional(e)}
        if len(cases) > 1 or (cases and speaks_of_the_rest(e for e, _ in before)):
            return found
        general = [(e, f) for e, f in steps if e.case not in cases]
        later = [(e, f) for e, f in after if f.theorem and self.is_unconditional(e)]
        if is_a_shortcut(self.solution.steps, general, entry.claim, found, later):
            return Finding("too big", [wording.SHORTCUT], theorem=found.theorem)
        return found

    def suffices(self, aim: Comparison, wanted: Comparison) -> bool:
        if (search := Search.of(wanted, [*self.hypotheses, aim])) is None:
            return False
        return bool(Justifier(search, self.solution, self.sizes).at_once(Move(HYPOTHESIS, aim)))

    def concludes(self, path: Sequence[Link], steps: Sequence[Marked]) -> bool:
        whole = joined(*((claim, steps[place][1].theorem) for place, claim in path))
        if whole is None or checked(self.goal, self.hypotheses, (self.goal, [whole])):
            return whole is not None
        # Rewriting each end in a step of its own takes less algebra than doing all at once.
        left, _, right = self.goal.parts
        return any(
            checked(
                self.goal,
                self.hypotheses,
                (Comparison(left, "=", ends.left), ()),
                (ends, [whole]),
                (Comparison(ends.right, "=", right), ()),
            )
            for ends in (whole.claim, flipped(whole.claim))
        )

    def first_leap(self, theorems: Sequence[Theorem]) -> Mark | None:
        """The first step that is too big, in proofs that are written in Python."""
        entries = [
            Entry.of(
                step.claim,
                step.place.line,
                reason="as cited",
                in_python=True,
                continues=at > 0,
                hint=cited or ALGEBRA.words,
            )
            for theorem in theorems
            for at, step in enumerate(theorem.proof.steps)
            for cited in [", ".join(move.idea.words for move in self.solution.moves_of(step))]
        ]
        return next((m for m in self.assess(entries).marks if m.status == "too big"), None)
