"""The five ways to ask. None takes an answer: each works it out from a checked object."""

import sys
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, TypeAlias

import sympy

from ..deciding import decide
from ..display import Block, words
from ..kernel.theorems import Theorem
from ..refute import Counterexample, Table
from ..refute.reading import claims
from ..results.general import theorem
from ..results.hypotheses import Refutation, counterexample, for_every_index
from ..results.numbered import Part, lines_of
from ..results.outputs import matches, require_met
from ..results.printed import printed
from ..results.special import Example
from ..results.worlds import in_sympy
from ..syntax.chains import Chain, Step
from ..syntax.errors import NotationError, ProofbookError, ProofError, expect
from ..syntax.legend import with_models
from ..syntax.meanings import require_one_meaning
from ..syntax.printing import RELATIONS, latex
from ..syntax.terms import Claim, Comparison
from ..syntax.ties import require_untied
from .tasks import Choice, Formula, Number, Option, Proof
from .texts import filled

Assuming: TypeAlias = Claim | Sequence[Claim]
Offered: TypeAlias = Comparison | Theorem | Refutation


def _filled(*texts: str) -> list[str]:
    """The texts, filled in among the names of the question's function."""
    frame = sys._getframe(2)
    return [filled(text, {**frame.f_globals, **frame.f_locals}) for text in texts]


def _equation(part: Part) -> Part:
    expect(part, Part, "The answer comes from a theorem, for_family or on_table value")
    if part.claim.relation != "=":
        raise NotationError("The answer is the right side of an equation, and this is not one.")
    return part


def number(
    text: str,
    part: Part,
    *,
    given: Mapping[Any, Any] | None = None,
    places: int | None = None,
    unit: str = "",
    solution: str = "",
) -> Number:
    """The answer is the part's right side at the `given` values: exactly, or to some `places`."""
    if given and isinstance(_equation(part), Example):
        raise NotationError("A table has its own values, so leave out `given`.")
    require_met(_equation(part), given or {})
    value = sympy.simplify(in_sympy(part, given))
    if not (value.is_number and value.is_real):
        raise NotationError(f"The answer, {value}, is not a number; add to `given`.")
    matches(part, value, given)
    if places is None and not value.is_Rational:
        raise NotationError(f"The answer, {value}, is not a fraction; give `places`.")
    if places is not None:
        value = Decimal(str(value.n(25))).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    text, solution = _filled(text, solution)
    return Number(text, solution, part, str(value), places, unit, given or {})


def formula(text: str, part: Part, *, solution: str = "", typed: str = "") -> Formula:
    """The part's hypotheses and left side are printed. The answer is its right side."""
    text, solution, typed = _filled(text, solution, typed)
    return Formula(text, solution, _equation(part), typed)


def proof(text: str, part: Part, *, solution: str = "", typed: str = "") -> Proof:
    """The part's statement is printed. The answer is any proof of it."""
    expect(part, Part, "What is to be proved is a theorem, for_family or on_table value")
    text, solution, typed = _filled(text, solution, typed)
    return Proof(text, solution, part, typed)


def _refuted(claim: Comparison, hypotheses: tuple[Claim, ...], table: Table | None) -> list[Block]:
    return [*counterexample("", claim, hypotheses, table).evidence.findings()]


def _settled(
    offered: Offered, hypotheses: tuple[Claim, ...], table: Table | None
) -> tuple[bool, list[Block]]:
    """Whether a claim holds in the table, or else in general, and why."""
    claim = offered if isinstance(offered, Comparison) else offered.claim
    if table is not None:
        if table.satisfies(claim):
            return True, [words(claim, " is true in the table.")]
        return False, [Counterexample(claim, hypotheses, table).findings()[-1]]
    if isinstance(offered, Theorem):
        if extra := [each for each in offered.hypotheses if each not in set(hypotheses)]:
            raise ProofError(f"{offered} also assumes {extra[0]}; add that to `assuming`.")
        return True, [printed(offered).blocks()[-1]]
    if isinstance(offered, Refutation):
        return False, _refuted(claim, hypotheses, offered.evidence.table)
    verdict = decide(claim, hypotheses)
    if verdict.counterexample:
        found = verdict.counterexample.table
        fits = all(found.satisfies(for_every_index(each)) for each in hypotheses)
        return False, _refuted(claim, hypotheses, found if fits else None)
    if verdict.status != "proved":
        raise ProofError(f"{claim} could not be decided; give a theorem or a counterexample.")
    return True, [words("In this setting, ", claim, " always holds.")]


def _hypotheses(
    assuming: Assuming, table: Table | None, options: Sequence[Offered]
) -> tuple[Claim, ...]:
    """All that is supposed, with any model. The options are read together, and under it."""
    for offered in options:
        expect(offered, Offered, "An option is a comparison, a theorem or a counterexample")
    stated = [each if isinstance(each, Comparison) else each.claim for each in options]
    lines = [line for each in options if isinstance(each, Theorem) for line in lines_of(each)]
    hypotheses = with_models(claims(assuming), *stated)
    require_one_meaning(*hypotheses, *stated, *lines, *(table.mentions if table else ()))
    require_untied(hypotheses, *stated, *lines)
    if table is not None and not all(table.satisfies(for_every_index(h)) for h in hypotheses):
        raise ProofError("The table does not meet the hypotheses.")
    return hypotheses


def choice(
    text: str,
    options: Sequence[Offered] | Mapping[str, Offered],
    *,
    assuming: Assuming = (),
    table: Table | None = None,
    solution: str = "",
) -> Choice:
    """The answer is the one option that holds. A mapping offers each in words of its own."""
    offers = [*(options.values() if isinstance(options, Mapping) else options)]
    hypotheses, made = _hypotheses(assuming, table, offers), []
    worded = isinstance(options, Mapping)
    text, solution, *labels = _filled(text, solution, *(options if worded else ()))
    for at, offered in enumerate(offers):
        claim = offered if isinstance(offered, Comparison) else offered.claim
        label = labels[at] if worded else words(claim).rich
        made.append(Option(label, claim, *_settled(offered, hypotheses, table), worded))
    true = [at for at, option in enumerate(made, 1) if option.holds]
    if len(true) != 1 or len(made) < 2:
        raise ProofError(f"Exactly one of two or more options must hold, but these do: {true}.")
    return Choice(text, solution, made, hypotheses, table, true[0])


def _offered(step: Step, hypotheses: tuple[Claim, ...]) -> Offered:
    """The step's theorem, if its own reasons give it."""
    try:
        return theorem(step.claim, hypotheses, proof=Chain(step.claim.left, (step,)))
    except ProofbookError:
        return step.claim


def false_line(
    text: str,
    argument: Chain,
    *,
    assuming: Assuming = (),
    table: Table | None = None,
    solution: str = "",
) -> Choice:
    """The answer is the first step that is false. Each is printed with its `note`."""
    expect(argument, Chain, "The argument is a chain, as in calc(left).eq(right, note='...')")
    hypotheses = _hypotheses(assuming, table, [step.claim for step in argument.steps])
    lines, first = [], 0
    text, solution, *notes = _filled(text, solution, *(step.note for step in argument.steps))
    for at, (step, note) in enumerate(zip(argument.steps, notes, strict=True), 1):
        left, relation, right = step.claim.parts
        line = f"{latex(left) * (at == 1)} {RELATIONS[relation]} {latex(right)}".strip()
        holds, why = False, list[Block]()
        if not first:
            offered = step.claim if table else _offered(step, hypotheses)
            holds, why = _settled(offered, hypotheses, table)
            first = at * (not holds)
        said = f"${line}$" + f"\N{EM SPACE}({note})" * bool(note)
        lines.append(Option(said, step.claim, holds, [] if holds else why))
    if not first:
        raise ProofError("Every step of this argument is true.")
    return Choice(text, solution, lines, hypotheses, table, first)
