"""Each part was checked alone. These are the checks on all that a page puts in force beside it."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, product

import sympy

from ...kernel.theorems import Theorem
from ...refute import Table, find_counterexample, find_witness
from ...results.families import typesetting
from ...results.families.lettering import fixed_letters, letter, require_no_primes
from ...results.hypotheses import Refutation, for_every_index
from ...results.numbered import Checked, Part, lines_of, mentioned
from ...results.special import Example, Family
from ...results.witnesses import witness_of
from ...syntax import families
from ...syntax.binders import Derivative, free
from ...syntax.errors import ProofbookError
from ...syntax.families import Index
from ...syntax.meanings import require_distinct_names, require_one_meaning
from ...syntax.models import Model
from ...syntax.names import typeset
from ...syntax.nodes import Node, walk
from ...syntax.printing import latex
from ...syntax.terms import Claim, Comparison, Function, Named, Symbol
from ...syntax.ties import require_untied
from ..readback import definitions_in
from .faults import MarkupError
from .wording import Hypothesis, clauses, defined, hypotheses_of, mentions, separately

_APART = "Give each claim its own paragraph, with its own hypotheses."
_TRIES = 16


def _letters(nodes: Iterable[Node]) -> set[str]:
    return {typeset(each.name) for each in walk(*nodes) if isinstance(each, Symbol | Function)}


def _free_letters(part: Checked, in_proof: bool) -> set[str]:
    """The letters that a part leaves undefined, in LaTeX."""
    if isinstance(part, Family):
        return {*map(letter, part.setting.parameters(*part.lines))}
    return _letters(lines_of(part) if in_proof else mentioned(part))


def _is_member(name: str, part: Checked, in_proof: bool) -> bool:
    """Whether a name, such as wᵢ or w₂, reads as a member of a family that is free in a part."""
    if isinstance(part, Family):
        bases = part.setting.with_lines(*part.lines).atoms(sympy.IndexedBase)
        firsts = [typesetting.latex(base[1]) for base in bases]
    else:
        nodes = lines_of(part) if in_proof else mentioned(part)
        if name in map(defined, definitions_in(*nodes)):
            return False
        firsts = [latex(each[1]) for each in walk(*nodes) if isinstance(each, families.Family)]
    around = (map(re.escape, first.rsplit("1", 1)) for first in firsts)
    return any(re.fullmatch(r"(\d+|\\?[A-Za-z]+)".join(each), name) for each in around)


def require_free(part: Checked, definitions: Iterable[str], in_proof: bool = False) -> None:
    """Refuse a definition of a letter that the part was checked without."""
    undefined = _free_letters(part, in_proof)
    for definition in definitions:
        if defined(definition) in undefined or _is_member(defined(definition), part, in_proof):
            raise MarkupError(
                f"${definition}$ would be read into the claim at {part.place}, which was checked "
                f"with no meaning for ${defined(definition)}$. Give each its own name."
            )


@cache
def _names(part: Checked) -> dict[str, bool]:
    """Each letter and defined name in a part's lines, and whether it is a function."""
    if isinstance(part, Family):
        names = [*part.setting.parameters(*part.lines), *part.where]
        return {letter(name): not isinstance(name, sympy.Symbol) for name in names}
    nodes = walk(*lines_of(part))
    found = {
        typeset(n.name): isinstance(n, Function) for n in nodes if isinstance(n, Symbol | Function)
    }
    named = (node for node in nodes if isinstance(node, Named))
    return found | {typeset(n.name): "(" in latex(n.original) for n in named}


def _two_meanings(name: str, one: Checked, other: Checked) -> MarkupError:
    return MarkupError(
        f"${name}$ has two meanings, at {one.place} and at {other.place}. Give each its own name."
    )


def require_plain_constants(shown: Sequence[Checked], definitions: Collection[str] = ()) -> None:
    """Refuse a name that a calculation on the same page or slide prints for a constant, as π."""
    for family in (each for each in shown if isinstance(each, Family)):
        for name in sorted(fixed_letters(family.setting.with_lines(*family.lines))):
            for other in (each for each in shown if name in _names(each)):
                raise _two_meanings(name, other, family)
            if name in map(defined, definitions):
                raise MarkupError(
                    f"${name}$ has two meanings, by a {{define}} and at {family.place}. "
                    "Give each its own name."
                )


def require_own_names(parts: Sequence[Part]) -> None:
    """Refuse a name that a sympy calculation in the same box or proof prints for something else."""
    require_plain_constants(parts)
    families = [part for part in parts if isinstance(part, Family)]
    for family, part in product(families, parts):
        for name, is_function in _names(part).items():
            if _names(family).get(name, is_function) != is_function:
                raise _two_meanings(name, part, family)
    if families:
        require_no_primes({name for part in parts for name, is_f in _names(part).items() if is_f})


def _differentiates(part: Part, nodes: Sequence[Node]) -> bool:
    if isinstance(part, Family):
        return bool(part.setting.with_lines(*part.lines).has(sympy.Derivative))
    return any(isinstance(each, Derivative) for each in walk(*nodes))


def require_unchanged(part: Part, in_force: Sequence[Hypothesis], nodes: Sequence[Node]) -> None:
    """Refuse hypotheses under which the part's `nodes` would read as something else."""
    own = hypotheses_of(part)
    if not (extras := [each for each in dict.fromkeys(in_force) if each not in own]):
        return
    claims = [each for each in (*own, *extras) if isinstance(each, Claim)]
    if sum(isinstance(each, Model) for each in claims) > 1:
        raise MarkupError(f"Two models are in force for the claim at {part.place}. {_APART}")
    require_one_meaning(*claims, *nodes)
    require_untied(claims, *nodes)
    # What ties a sympy letter is known only to the calculation that assumed it.
    unknown = [each for each in extras if isinstance(part, Family) or isinstance(each, str)]
    if unknown and _differentiates(part, nodes):
        raise MarkupError(
            f"The derivative at {part.place} was checked without the hypothesis that "
            f"{clauses(unknown)}, which is in force for it. {_APART}"
        )


def _extends(table: Table, claims: Sequence[Claim]) -> bool:
    """Whether the table meets the claims, once any constants that it lacks are 0 or 1."""
    symbols = {x for claim in claims for x in free(claim) if type(x) is Symbol and not x.random}
    lacking = sorted(symbols - {*table.constants}, key=str)
    for values in islice(product((0, 1), repeat=len(lacking)), _TRIES):
        constants = table.constants | dict(zip(lacking, values, strict=True))
        with suppress(ProofbookError):  # a term may have no value there
            wider = Table(table.columns, table.rows, constants, table.functions)
            if all(map(wider.satisfies, claims)):
                return True
    return False


def _can_hold(together: Sequence[Hypothesis], checked: Sequence[Part]) -> bool:
    """Each checked part has a model of its own hypotheses, and so of any few of them."""

    def known(some: Iterable[Hypothesis]) -> bool:
        return any({*some} <= {*hypotheses_of(part)} for part in checked)

    claims = [each for each in together if isinstance(each, Claim)]
    worded = [each for each in together if isinstance(each, str)]
    bounded = _letters(c for c in claims if isinstance(c, Comparison) and not c.gap.random)
    if any(mentions(words, name) for name in bounded for words in worded):
        return False
    witnesses = (witness_of(part) for part in checked if isinstance(part, Theorem))
    return known(worded) and (
        known(claims)
        or any(_extends(table, claims) for table in witnesses)
        or find_witness(claims) is not None
    )


def require_consistent(part: Part, in_force: Sequence[Hypothesis], checked: Sequence[Part]) -> None:
    """Refuse hypotheses that change a claim's meaning, or cannot be seen to hold with its own."""
    require_unchanged(part, in_force, mentioned(part))
    together = list(dict.fromkeys([*hypotheses_of(part), *in_force]))
    if not _can_hold(together, [part, *checked]):
        raise MarkupError(
            f"The claim at {part.place} would suppose that {clauses(together)}. "
            f"No model of all that was found. {_APART}"
        )
    if isinstance(part, Example):
        held = _letters(part.table.mentions)
        claims = (each for each in together if isinstance(each, Claim))
        _require_met(part, part.table, [each for each in claims if _letters([each]) <= held])


def _require_met(subject: Checked, table: Table, claims: Sequence[Claim]) -> None:
    for each in claims:
        if not table.satisfies(each):
            raise MarkupError(
                f"The table at {subject.place} does not meet the hypothesis that "
                f"{clauses([each])}, which is in force for it. {_APART}"
            )


def require_agreement(subject: Checked, named: Sequence[Named], assumed: Sequence[Claim]) -> None:
    """Refuse definitions and hypotheses that stand beside something that was checked without them.

    A hypothesis weakens a theorem but strengthens a counterexample, whose table must meet it.
    """
    require_free(subject, definitions_in(*named), in_proof=True)
    require_distinct_names(*named, *lines_of(subject))
    if not isinstance(subject, Refutation):
        require_unchanged(subject, separately(assumed), lines_of(subject))
        require_consistent(subject, separately(assumed), [])
        return
    require_one_meaning(*assumed, *mentioned(subject))
    require_untied([*assumed, *subject.assuming], subject.claim)
    indices = [node for node in walk(*assumed) if isinstance(node, Index)]
    if outside := _letters(assumed) - _letters(mentioned(subject, *indices)):
        raise MarkupError(
            f"The table at {subject.place} has no ${min(outside)}$, so it cannot be seen to meet "
            f"the hypothesis that {clauses(separately(assumed))}. Put that elsewhere."
        )
    _require_met(subject, subject.evidence.table, [*map(for_every_index, assumed)])


def refutes_under(found: Refutation, in_force: Sequence[Hypothesis]) -> bool:
    """Whether a theorem less one hypothesis still fails beside all else that its box supposes."""
    assert found.source is not None
    extras = [each for each in in_force if each not in hypotheses_of(found.source)]
    held, table = _letters(mentioned(found)), found.evidence.table
    if any(mentions(each, name) for each in extras if isinstance(each, str) for name in held):
        return False
    claims = [for_every_index(each) for each in extras if isinstance(each, Claim)]
    if _extends(table, claims):
        return True
    if not _extends(table, [each for each in claims if _letters([each]) <= held]):
        return False
    return find_counterexample(found.claim, [*found.assuming, *claims]) is not None
