"""The order of work: a quick proof, a quick counterexample, and then both at length."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..display import Words, words
from ..effort import allowance
from ..kernel.theorems import Theorem
from ..refute import find_counterexample, find_witness
from ..refute.reading import claims
from ..results.hypotheses import for_every_index
from ..syntax.binders import free_indices
from ..syntax.chains import Place, caller
from ..syntax.claims import Moments, as_claim
from ..syntax.definitions import unfold
from ..syntax.errors import NotationError, TooLarge
from ..syntax.meanings import require_one_meaning
from ..syntax.models import Model
from ..syntax.nodes import Node, relaxed_size_limits, walk
from ..syntax.statistics import variables_of
from ..syntax.terms import Claim, Comparison, Symbol
from ..syntax.ties import require_untied
from .centring import centred
from .certify import certify
from .definedness import context_of, lacking, undefined_part
from .restating import as_comparison
from .search import Search
from .verdict import Verdict, brief, in_words
from .workbench import within

MAX_HYPOTHESES = 100
MAX_NAMES = 100
MAX_PARTS = 2000
_QUICK_EFFORT = 1_000_000
_FULL_EFFORT = 4_000_000
_FIRST_LOOK = 0.03
_TOO_LARGE = "It is too large to decide; split it into smaller claims."


class _Question:
    """One comparison and its hypotheses."""

    def __init__(self, goal: Comparison, hypotheses: Sequence[Claim], place: Place) -> None:
        self.goal, self.hypotheses, self.place = goal, hypotheses, place
        self.search = within(_QUICK_EFFORT, lambda: Search(goal, hypotheses))

    def _open(self, *reason: object, missing: Sequence[Claim] = ()) -> Verdict:
        return Verdict(self.goal, "open", reason=words(*reason), missing=tuple(missing))

    def _proved(self, method: Callable[[Search], bool], effort: float) -> Verdict | None:
        search = self.search
        if search is None or not within(effort, lambda: method(search)):
            return None
        theorem = certify(search.bench, self.goal, self.place)
        if theorem is None:
            return None
        witness = find_witness(self.hypotheses, [self.goal])
        if witness is not None:
            return Verdict(self.goal, "proved", theorem, witness)
        return self._open(
            self._contradiction()
            or "It follows from the hypotheses, but no model of them was found, and if they "
            "contradict each other then anything follows."
        )

    def _at_length(self) -> Verdict | None:
        """Try everything; and if the means do not matter, take them to be 0 for smaller algebra."""
        if (centring := centred(self.goal, self.hypotheses)) is None:
            return self._proved(Search.fully, _FULL_EFFORT)
        simpler = _Question(self.goal, [*self.hypotheses, *centring.hypotheses], self.place)
        verdict = simpler._proved(Search.fully, _FULL_EFFORT)
        if verdict is None or (lemma := verdict.theorem) is None:
            return verdict
        theorem = within(_QUICK_EFFORT, lambda: centring.undone(lemma, self.hypotheses, self.place))
        return replace(verdict, theorem=theorem) if theorem else None

    def _as_read(self, hypothesis: Claim) -> Claim:
        """An index that the goal shares is one index. Any other may be meant for every one."""
        shared = {*free_indices(hypothesis)} & {*free_indices(self.goal)}
        return hypothesis if shared else for_every_index(hypothesis)

    def _refuted(self, effort: float) -> Verdict | None:
        found = find_counterexample(self.goal, map(self._as_read, self.hypotheses), effort)
        return None if found is None else Verdict(self.goal, "refuted", counterexample=found)

    def _contradiction(self) -> Words | None:
        """Words for a hypothesis that the others rule out, if one is quickly found."""

        def is_ruled_out(claim: Comparison) -> bool:
            others = [other for other in self.hypotheses if other is not claim]
            return bool(within(_QUICK_EFFORT // 4, lambda: Search(claim.opposite, others).fully()))

        stated = [
            h for h in self.hypotheses if isinstance(h, Comparison) and h.left.sort == "scalar"
        ]
        found = within(_QUICK_EFFORT, lambda: next(filter(is_ruled_out, stated[::-1]), None))
        if found is None:
            return None
        return words(
            "The hypotheses are contradictory: the rest rule out ", brief(found, "one"), "."
        )

    def _candidate_hypotheses(self, part: Node | None, known: Sequence[Claim]) -> list[Claim]:
        """Further hypotheses that might help: what the part needs, or else more moments."""
        if part is not None:
            return lacking(self.goal, known)
        variables = variables_of(self.goal, *known)
        if not variables or context_of(known)[0].holds(unfold(Moments(4, variables))):
            return []
        return [Moments(4, variables)]

    def _would_prove(self, extra: Sequence[Claim]) -> list[Claim]:
        """Those of the extra hypotheses that a proof needs, if one is found."""
        wider = _Question(self.goal, [*self.hypotheses, *extra], self.place)
        verdict = wider._proved(Search.fully, _FULL_EFFORT // 4)
        theorem = None if verdict is None else verdict.theorem
        return [claim for claim in extra if theorem and claim in theorem.hypotheses]

    def _explained(self) -> Verdict:
        """Say what is missing."""
        known = [*self.hypotheses, *(self.search.bench.supports if self.search else ())]
        with allowance(_QUICK_EFFORT):
            part = undefined_part(self.goal, known)
        extra = within(_QUICK_EFFORT, lambda: self._candidate_hypotheses(part, known))
        opening = words("No proof and no counterexample were found.")
        if part is not None:
            subject = brief(part, "a term in it")
            opening = words("No counterexample was found, but ", subject, " may not exist.")
        elif (clash := self._contradiction()) is not None:
            return self._open(clash)
        if extra and (missing := self._would_prove(extra)):
            advice = " It is proved if you also assume ", in_words(missing), "."
            return self._open(opening, *advice, missing=missing)
        if extra and part is not None:
            return self._open(opening, " For that, assume ", in_words(extra), ".")
        return self._open(opening)

    def proof(self) -> Theorem | None:
        """What the stages that look for a proof find."""
        verdict = self._proved(Search.quickly, _QUICK_EFFORT)
        verdict = self._at_length() if verdict is None else verdict
        return None if verdict is None else verdict.theorem

    def answer(self) -> Verdict:
        """The first verdict that any stage reaches."""
        stages: list[Callable[[], Verdict | None]] = [
            lambda: self._proved(Search.quickly, _QUICK_EFFORT),
            lambda: self._refuted(_FIRST_LOOK),
            self._at_length,
            lambda: self._refuted(1),
        ]
        reached = (verdict for stage in stages if (verdict := stage()) is not None)
        verdict = next(reached, None)
        return self._explained() if verdict is None else verdict


def _require_small(claim: Claim, hypotheses: Sequence[Claim]) -> None:
    parts = walk(claim, *hypotheses)
    names = sum(isinstance(part, Symbol) for part in parts)
    if len(hypotheses) > MAX_HYPOTHESES or names > MAX_NAMES or len(parts) > MAX_PARTS:
        raise TooLarge(_TOO_LARGE)


def find_proof(claim: Comparison, hypotheses: Sequence[Claim]) -> Theorem | None:
    """The proof that `decide` would give, with no time spent on why there is none."""
    with relaxed_size_limits():
        _require_small(claim, hypotheses)
        return _Question(claim, hypotheses, caller()).proof()


def decide(claim: Claim, assuming: Claim | Iterable[Claim] = ()) -> Verdict:
    """Prove the claim from the hypotheses, refute it with an exact table, or say what is missing.

    The verdict's `status` is "proved", "refuted" or "open". The work is bounded by a count, not
    by a clock, so the same question always gets the same answer.
    """
    claim, hypotheses = as_claim(claim), tuple(dict.fromkeys(claims(assuming)))
    if sum(isinstance(hypothesis, Model) for hypothesis in hypotheses) > 1:
        raise NotationError("Assume one structural model, with all the assignments in it.")
    try:
        with relaxed_size_limits():
            _require_small(claim, hypotheses)
            require_one_meaning(claim, *hypotheses)
            require_untied(hypotheses, claim)
            goal = as_comparison(claim, hypotheses)
            verdict = _Question(goal, hypotheses, caller()).answer()
    except (TooLarge, RecursionError):
        return Verdict(claim, "open", reason=words(_TOO_LARGE))
    return replace(verdict, claim=claim, restated=None if goal is claim else goal)
