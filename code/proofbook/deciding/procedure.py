"""The order of work: a quick proof, a quick counterexample, and then both at length."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..display import words
from ..kernel.chains import Place, caller
from ..kernel.claims import Moments, as_claim
from ..kernel.effort import allowance
from ..kernel.errors import NotationError, TooLarge, Undefined
from ..kernel.labels import require_one_meaning
from ..kernel.models import Model
from ..kernel.statistics import variables_of
from ..kernel.terms import Claim, Comparison
from ..refute import find_counterexample, find_witness
from ..refute.reading import claims
from .certify import certify
from .duties import context_of, merged, next_assumption
from .restating import as_comparison
from .search import Search
from .verdict import Verdict, in_words
from .workbench import within

QUICK_EFFORT = 600_000
FULL_EFFORT = 3_000_000
_FIRST_LOOK = 0.03
_MAX_MISSING = 8
_PLENTY = 8  # moments, when asking whether more of them would do


class _Question:
    """One comparison and its hypotheses. Each method gives a verdict or None."""

    def __init__(self, goal: Comparison, hypotheses: tuple[Claim, ...], place: Place) -> None:
        self.goal, self.hypotheses, self.place = goal, hypotheses, place
        self.search = within(QUICK_EFFORT, lambda: Search(goal, hypotheses))

    def _open(self, *reason: object, missing: Sequence[Claim] = ()) -> Verdict:
        return Verdict(self.goal, "open", reason=words(*reason), missing=tuple(missing))

    def _finds(self, method: Callable[[Search], bool], effort: float) -> Search | None:
        search = self.search
        return search if search and within(effort, lambda: method(search)) else None

    def proved(self, method: Callable[[Search], bool], effort: float) -> Verdict | None:
        search = self._finds(method, effort)
        theorem = search and certify(search.bench, self.goal, self.place)
        if not theorem:
            return None
        witness = find_witness(self.hypotheses, [self.goal])
        if witness is None:
            return self._open(
                "It follows from the hypotheses, but no model of them was found. They may "
                "contradict each other, and then anything would follow."
            )
        return Verdict(self.goal, "proved", theorem, witness)

    def refuted(self, effort: float) -> Verdict | None:
        found = find_counterexample(self.goal, self.hypotheses, effort)
        return Verdict(self.goal, "refuted", counterexample=found) if found else None

    def _fault(self) -> Undefined | None:
        """Why the claim or a hypothesis may not exist, if that is so."""
        context, waiting = context_of(self.hypotheses)
        try:
            for claim in (*waiting, self.goal):
                (self.search.bench.context if self.search else context).require_defined(claim)
        except Undefined as fault:
            return fault
        return None

    def _lacking(self) -> list[Claim]:
        """Hypotheses under which everything exists."""
        found: list[Claim] = []
        supports = self.search.bench.supports if self.search else []
        for _ in range(_MAX_MISSING):
            more = next_assumption(self.goal, [*self.hypotheses, *supports, *found])
            if more is None:
                break
            found.append(more)
        return merged(found)

    def _would_prove(self, extra: Sequence[Claim]) -> list[Claim] | None:
        """Those of the extra hypotheses that a proof needs, if there is one."""
        wider = _Question(self.goal, (*self.hypotheses, *extra), self.place)
        verdict = wider.proved(Search.quickly, QUICK_EFFORT)
        if verdict is None:
            verdict = wider.proved(Search.thoroughly, FULL_EFFORT // 2)
        if verdict is None or verdict.theorem is None:
            return None
        return [claim for claim in extra if claim in verdict.theorem.hypotheses]

    def explained(self) -> Verdict:
        """Say what is missing."""
        try:
            with allowance(QUICK_EFFORT):
                fault = self._fault()
                lacking = self._lacking() if fault else []
        except (TooLarge, RecursionError):
            return self._open("It is too large to decide; split it into smaller claims.")
        opening = "No proof and no counterexample were found."
        if fault is not None:
            opening = "No counterexample was found, and a term is not known to exist: "
        subject = [fault.culprit, "."] if fault else []
        variables = variables_of(self.goal, *self.hypotheses)
        offers = [lacking] if lacking else []
        if fault is None and variables:
            offers += [[Moments(order, variables)] for order in (2, 4)]
        for extra in offers:
            if missing := self._would_prove(extra):
                advice = words(" It is proved if you also assume ", in_words(missing), ".")
                return self._open(opening, *subject, advice, missing=missing)
        advice = words(" For that, assume ", in_words(lacking), ".") if lacking else words()
        return self._open(opening, *subject, advice)


def decide(claim: Claim, assuming: Claim | Iterable[Claim] = ()) -> Verdict:
    """Prove the claim from the hypotheses, refute it with an exact table, or say what is missing.

    The verdict's `status` is "proved", "refuted" or "open". The work is bounded by a count, not
    by a clock, so the same question always gets the same answer.
    """
    claim, hypotheses = as_claim(claim), tuple(dict.fromkeys(claims(assuming)))
    require_one_meaning(claim, *hypotheses)
    if sum(isinstance(hypothesis, Model) for hypothesis in hypotheses) > 1:
        raise NotationError("Assume one structural model, with all the assignments in it.")
    goal = as_comparison(claim, hypotheses)
    question = _Question(goal, hypotheses, caller())
    stages: list[Callable[[], Verdict | None]] = [
        lambda: question.proved(Search.quickly, QUICK_EFFORT),
        lambda: question.refuted(_FIRST_LOOK),
        lambda: question.proved(Search.thoroughly, FULL_EFFORT),
        lambda: question.refuted(1),
    ]
    verdict = next((v for stage in stages if (v := stage()) is not None), None)
    verdict = question.explained() if verdict is None else verdict
    return replace(verdict, claim=claim, restated=None if goal is claim else goal)
