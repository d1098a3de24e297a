"""The verdict on one claim: from every outcome if the laws fix them, and otherwise by `decide`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf, prod
from typing import Any

from ..deciding import Verdict, decide
from ..deciding.definedness import lacking
from ..deciding.verdict import in_words
from ..deciding.workbench import within
from ..display import Grid, Words, words
from ..refute import find_counterexample
from ..syntax import substitution
from ..syntax import terms as t
from ..syntax.binders import ForAll, free
from ..syntax.claims import Binary, Independent, Moments
from ..syntax.errors import NotationError, TooLarge, Undefined
from ..syntax.families import Member, Sample, Size
from ..syntax.nodes import Node, relaxed_size_limits, walk
from ..syntax.notation import Eq, P
from ..syntax.parsing import USUAL_LETTERS, Law
from ..syntax.statistics import Expectation, variables_of
from . import wording
from .answer import Answer, all_provided, worst_of
from .consequences import are_independent, consequences, few_values, is_exact, respects
from .laws import Finite, finite, tabulated
from .outcomes import Outcomes
from .question import Setting, comparisons, worded

_EFFORT = 2_000_000
_MAX_CELLS = 150


def unsettled(claim: t.Claim, *reason: object, missing: Sequence[t.Claim] = ()) -> Answer:
    """An open verdict."""
    said = wording.headline("open", claim), words(*reason)
    return Answer(claim, "open", reason=said[1], missing=tuple(missing), said=said)


def laws_for(setting: Setting, *about: Node) -> list[Finite] | None:
    """The laws of all the variables that matter, if each has one that is listed in full."""
    laws = {x.subject: x for x in [*tabulated(setting.hypotheses), *setting.laws] if x.chances}
    others = [each for each in setting.hypotheses if not _only_independence(each)]
    variables = variables_of(*about, *others, *(x for group in setting.alike for x in group))
    known = variables_of(*about) and all(each in laws for each in variables)
    return [laws[each] for each in variables] if known and not setting.alike else None


def _is_polynomial(term: Any) -> bool:
    if isinstance(term, t.Sum | t.Product | t.Negation | t.Power | t.Abs):
        return all(map(_is_polynomial, term.children))
    return isinstance(term, t.Symbol | Member | t.Number)


def _only_independence(claim: t.Claim) -> bool:
    """Whether a hypothesis holds whenever the variables are independent, with all moments."""
    if isinstance(claim, Moments):
        return claim.order < inf and all(map(_is_polynomial, claim.terms))
    if not isinstance(claim, Independent):
        return False
    listed = [variables_of(*block) for block in claim.blocks]
    apart = sum(map(len, listed)) == len(variables_of(claim))
    return apart and not (claim.given or claim.events)


def _product_rule(outcomes: Outcomes, claim: Independent) -> t.Claim:
    """A case of the product rule that fails, or 0 = 0 if there is none."""
    if claim.given or claim.events or any(len(block) > 1 for block in claim.blocks):
        raise NotationError("Only plain independence can be worked out.")
    terms = [block[0] for block in claim.blocks]
    laws = [outcomes.law(term) for term in terms]
    numeric = all(isinstance(x, t.Number) for law in laws for pair in law for x in pair)
    if not numeric or prod(map(len, laws)) > _MAX_CELLS:
        raise TooLarge("There are too many values to compare.")
    for cell in product(*laws):
        events = [Eq(term, value) for term, (value, _) in zip(terms, cell, strict=True)]
        rule = Eq(P(*events), t.Product(tuple(map(P, events))))
        if outcomes.value(rule.gap) is not t.ZERO:
            return rule
    return Eq(0, 0)


def _on_constants(outcomes: Outcomes, claim: t.Claim) -> t.Comparison:
    if isinstance(claim, Binary):
        claim = Eq(t.Sum(tuple((x**2 - x) ** 2 for x in claim.terms)), 0)
    if not isinstance(claim, t.Comparison):
        raise NotationError("Only a comparison can be worked out.")
    return outcomes.truth(claim)


def _enumerated(claim: t.Claim, setting: Setting, laws: list[Finite]) -> Answer | None:
    """The verdict if the variables are independent, or None if it cannot be reached this way."""
    try:
        outcomes = Outcomes(laws)
        kept = [_on_constants(outcomes, x) for x in setting.hypotheses if not _only_independence(x)]
        goal = _product_rule(outcomes, claim) if isinstance(claim, Independent) else claim
        truth = _on_constants(outcomes, goal)
        working = wording.worked_through(outcomes, goal)
    except Undefined:
        return unsettled(claim, "A term in it does not exist, as when it divides by zero.")
    except (NotationError, TooLarge):
        return None
    given = [*kept, *(each for law in setting.laws for each in law.conditions)]
    needed = [x for x in outcomes.provided if decide(x, given).status != "proved"]
    verdict = decide(truth, [*given, *needed])
    if verdict.status == "open":
        return unsettled(claim, verdict.reason) if "contradict" in str(verdict) else None
    provided = tuple(needed) * (verdict.status == "proved")
    if verdict.status == "refuted":
        working += wording.contrast(goal, truth, verdict) if isinstance(goal, t.Comparison) else []
    said = (wording.headline(verdict.status, claim, wording.proviso(provided)), *working)
    return Answer(claim, verdict.status, said=said, provided=provided)


def _existence(claim: t.Claim, hypotheses: Sequence[t.Claim]) -> list[t.Claim]:
    """What the terms lack to exist. That a moment exists cannot be granted to a claim of it."""
    asked = Eq(0, 0) if any(isinstance(each, Moments) for each in walk(claim)) else claim
    with relaxed_size_limits():
        return within(_EFFORT, lambda: lacking(asked, hypotheses)) or []


def with_unused_names(setting: Setting, *asked: Node) -> Setting:
    """To write "where Y = log X" is to suppose that X > 0, even if Y is never used."""
    used = set(walk(*map(setting.meaning, asked), *setting.hypotheses))
    for named in (each for each in setting.names.values() if each not in used):
        needed = _existence(Eq(named, named), setting.hypotheses)
        setting = setting.assuming(*(each for each in needed if not isinstance(each, Moments)))
    return setting


def _as_answer(verdict: Verdict, **more: Any) -> Answer:
    return Answer(**vars(verdict), **more)


def _unneeded(setting: Setting, used: Sequence[t.Claim]) -> list[Words]:
    idle = [x for x in setting.hypotheses if x not in used and isinstance(x, Independent)]
    return [words("The proof does not use that ", in_words(map(worded, idle)), ".")] if idle else []


def _from_means(claim: t.Claim, setting: Setting, derived: list[t.Claim]) -> Verdict | None:
    """A proof from the laws' means alone, for which a table is far easier to find."""
    if all(map(is_exact, setting.laws)):
        return None
    means = [
        each for each in derived if any(isinstance(x, Moments | Expectation) for x in walk(each))
    ]
    verdict = within(_EFFORT // 4, lambda: decide(claim, [*setting.hypotheses, *means]))
    return verdict if verdict is not None and verdict.status == "proved" else None


def _decided(claim: t.Claim, setting: Setting) -> Answer:
    derived = consequences(setting, claim)
    stated = [*setting.hypotheses, *derived]
    needed = _existence(claim, stated)
    verdict = _from_means(claim, setting, list(derived))
    if verdict is None:
        verdict = decide(claim, [*stated, *needed])
    if verdict.theorem is not None:
        used = verdict.theorem.hypotheses
        provided = tuple(each for each in needed if each in used)
        facts = [
            x for x in derived if x in used and isinstance(x, t.Comparison) and x.relation == "="
        ]
        basis = [words("From the distribution, ", in_words(facts), ".")] if facts else []
        plain = verdict.restated is None or isinstance(claim, ForAll)
        restated = [] if plain else [words("In other words, ", verdict.restated, ".")]
        lines = [
            *restated,
            *basis,
            *([] if claim in set(facts) else wording.proof(verdict.theorem, provided)),
            *_unneeded(setting, used),
        ]
        said = (
            wording.headline("proved", claim, wording.proviso(provided, claim, *stated)),
            *lines,
        )
        return _as_answer(verdict, said=said, provided=provided)
    found, goal = verdict.counterexample, claim if verdict.restated is None else verdict.restated
    if setting.alike and not (found and respects(found.table, setting)):
        tries = (
            find_counterexample(goal, [*stated, *needed, *x], 0.3) for x in few_values(setting)
        )
        found = next(filter(None, tries), None)
    if found is not None and respects(found.table, setting):
        restated = (
            [words("That would need ", goal, ".")]
            if isinstance(claim, Independent | Binary)
            else []
        )
        shown = wording.dependence(claim, found.table) or [*restated, *wording.failure(found)]
        said = (wording.headline("refuted", claim), *shown)
        return _as_answer(
            replace(verdict, status="refuted", counterexample=found, reason=None), said=said
        )
    reason = verdict.reason or "No proof and no counterexample were found."
    return unsettled(claim, reason, missing=verdict.missing)


def _with_few_trials(claim: t.Claim, setting: Setting) -> Answer | None:
    """A refutation by a binomial of three trials, where their number is a letter."""
    match setting.laws:
        case (Finite(subject, trials=(t.Symbol() as n, p)),) if not setting.alike:
            with suppress(NotationError, TooLarge):
                three: Any = {n: t.as_term(3)}
                law = finite(Law(subject, "binomial", (three[n], substitution.replace(p, three))))
                case, *given = (
                    substitution.replace(x, three) for x in (claim, *setting.hypotheses)
                )
                answer = _judged_part(case, Setting(tuple(given), (law,)))
                said = (
                    wording.headline("refuted", claim),
                    words("Take ", Eq(n, 3), "."),
                    *answer.said[1:],
                )
                return (
                    replace(answer, claim=claim, said=said) if answer.status == "refuted" else None
                )
    return None


def _case(claim: t.Claim, setting: Setting) -> dict[Any, Any]:
    """Values for the constants, at which a table with the laws' moments breaks the claim."""
    stated = [*setting.hypotheses, *consequences(setting, claim)]
    if all(each.random for node in (claim, *stated) for each in free(node)):
        return {}
    found = find_counterexample(claim, stated)
    return {x: t.as_term(y) for x, y in found.table.constants.items()} if found else {}


def _opposite_proved(claim: t.Claim, setting: Setting) -> Answer | None:
    """A refutation under laws that no table has: a case, and a proof of the opposite.

    The variables of the case are independent, and the other hypotheses must be proved of it.
    """
    subjects = [law.subject for law in setting.laws]
    letters = {x for law in setting.laws if law.source for x in _unbound_letters(law.source)}
    if not isinstance(claim, t.Comparison) or letters & {x.name for x in free(claim)}:
        return None
    apart = [Independent(tuple((x,) for x in subjects), (), ())] if subjects[1:] else []
    iid = [x for x in setting.hypotheses if isinstance(x, Sample)]
    others = [x for x in setting.hypotheses if not (_only_independence(x) or x in iid)]
    members = any(isinstance(x, Member) for x in subjects)
    if setting.alike or not all(law.source for law in setting.laws) or (members and apart):
        return None
    if not members and not set(variables_of(claim, *setting.hypotheses)) <= set(subjects):
        return None
    case = _case(claim, setting.assuming(*apart))
    sizes = [Eq(x, y) for x, y in case.items() if isinstance(x, Size)]
    case = {x: y for x, y in case.items() if not isinstance(x, Size)}

    def there(node: Any) -> Any:
        return substitution.replace(node, case)

    sources = [law.source for law in setting.laws if law.source]
    laws = tuple(finite(x._replace(parameters=tuple(map(there, x.parameters)))) for x in sources)
    if any(law.conditions for law in laws):
        return None
    for goal in (*others, claim.opposite):
        answer = _decided(there(goal), Setting((*apart, *iid, *sizes), laws))
        if answer.status != "proved" or answer.provided:
            return None
    taken = [*(Eq(x, y) for x, y in case.items()), *sizes]
    said: list[Words | Grid] = [words("Take ", in_words(taken), ".")] if taken else []
    if not are_independent(set(subjects), setting.hypotheses):
        said += [words("Let ", in_words(subjects), " be independent.")]
    said += [words("It can be proved that ", answer.claim, "."), *answer.said[1:]]
    return Answer(claim, "refuted", said=(wording.headline("refuted", claim), *said))


def _unbound_letters(law: Law) -> set[str]:
    """Letters such as the lambda of Poisson(3), which a claim may use for the parameter."""
    bound = {x.name for each in law.parameters for x in free(each)}
    return set(USUAL_LETTERS.get(law.name.partition("-")[0], ("n", "p"))) - bound


def _from_moments(claim: t.Claim, setting: Setting) -> Answer:
    """The verdict under a law with too many values to list."""
    answer = _decided(claim, setting)
    if answer.status != "open" or "contradict" in str(answer):
        return answer
    known = "Only the range and the low moments of such a law are known here"
    with suppress(NotationError):
        if (refuted := _opposite_proved(claim, setting)) is not None:
            return refuted
    return unsettled(claim, known, ", and nothing was proved from them.")


def _judged_part(claim: t.Claim, setting: Setting) -> Answer:
    if any(law.source for law in setting.laws):
        return _from_moments(claim, setting)
    if (refuted := _with_few_trials(claim, setting)) is not None:
        return refuted
    laws = laws_for(setting, claim)
    apart = None if laws is None else _enumerated(claim, setting, laws)
    if laws is None or apart is None:
        return _decided(claim, setting)
    subjects = [law.subject for law in laws]
    if are_independent(set(subjects), setting.hypotheses):
        return apart
    if apart.status == "refuted":
        first, *rest = apart.said
        return replace(
            apart, said=(first, words("Let ", in_words(subjects), " be independent."), *rest)
        )
    general = _decided(claim, setting)
    unsaid = general.status == "open" or all(law.physical for law in laws)
    if apart.status == "proved" and general.status != "proved" and unsaid:
        missing = Independent(tuple((each,) for each in subjects), (), ())
        advice = "Nothing says how the variables go together. It is proved if "
        return unsettled(claim, advice, missing, ".", missing=[missing])
    return general


def judged(claim: t.Claim, setting: Setting) -> Answer:
    """The verdict on a claim, which is the worst of those on its parts."""
    answers = [_judged_part(each, setting) for each in comparisons(claim)]
    worst = worst_of(answers)
    if worst.claim is claim:
        return worst
    provided = all_provided(answers)
    shown = answers if worst.status == "proved" else [worst]
    said = [x for each in shown for x in (words("That needs ", each.claim, "."), *each.said[1:])]
    headline = wording.headline(
        worst.status, claim, wording.proviso(provided * (worst.status == "proved"), claim)
    )
    return replace(worst, claim=claim, said=(headline, *said), provided=provided)
