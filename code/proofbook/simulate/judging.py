"""The standard-error test: an estimate must agree with the checked claim, and reject a foil."""

from collections.abc import Mapping, Sized
from contextlib import suppress
from functools import cache, partial

import numpy as np

from ..display import Block, words
from ..kernel.theorems import Theorem
from ..results.interpreter import World
from ..results.numbered import Part
from ..results.printed import key_of
from ..results.special import Example, Family
from ..results.worlds import in_sympy
from ..syntax.errors import ProofbookError
from ..syntax.terms import Relation, Term
from .cases import STRICT, breach_of, excess
from .draws import OnDraws
from .hypotheses import require_hypotheses, require_parameters
from .inputs import Array, SimulationError, Unconfirmed, as_floats, numeric_world, require_aligned
from .margins import PRECISION, UNSEEN_STEPS
from .members import by_member
from .quantities import Quantity, of_draws, quantity
from .random_sides import require_case_by_case
from .report import Report, Row
from .running import running
from .standard_errors import Gap, entries, estimated_means, gaps, too_thin
from .supplied import require_supplied_values

# A t statistic from 100 batches passes 5 by chance 2.5 times in a million. So a true book with
# up to 400 comparisons fails on a fresh seed less than once in a thousand builds.
TOLERANCE = 5


def _rejects(gap: Gap, relation: Relation) -> Array:
    tied = (abs(gap.value) <= gap.rounding) & (gap.error <= gap.rounding) & (relation in STRICT)
    return np.asarray(tied | (excess(gap.value, relation) > TOLERANCE * gap.error + gap.rounding))


def _measured(
    draws: OnDraws, sides: list[object], quantities: list[Quantity], relation: Relation
) -> list[Gap]:
    """The estimate's gaps from the target and from the foil."""
    claim, foil = gaps(quantities, draws.exact)
    strata = list(estimated_means(draws, *sides))
    if strata and (_rejects(claim, relation).any() or not np.isfinite([claim, foil]).all()):
        for mean, groups in strata:  # k strata bias a variance by k/n, against noise of 1/√n
            if groups.count**2 > 4 * draws.rows:
                raise too_thin(mean, groups)
        # A batch may hold too few draws of a stratum, and the slower jackknife does not.
        claim, foil = gaps(quantities, draws.exact, jackknife=True)
    if not np.isfinite([claim, foil]).all():
        raise SimulationError(
            "A value is not finite; look for a division by zero or a condition that no draw "
            "meets, or draw more of a rare event."
        )
    return [claim, foil]


def _rejected_case_by_case(draws: OnDraws, left: object, relation: Relation, foil: object) -> bool:
    if not (isinstance(left, Term) and isinstance(foil, Term)):
        return False
    return (left.random or foil.random) and breach_of(draws, left, relation, foil) is not None


def _in_world(side: object, draws: OnDraws) -> Quantity | None:
    """The side's value and rounding, if the world has draws that give it one."""
    known = isinstance(side, Term) and draws.drawn and draws.knows(side)
    return quantity("The left side", side, draws) if known else None


def _text(values: Array, digits: int = 4) -> str:
    return ", ".join(f"{value:.{digits}g}" for value in values)


def _is_hidden(left: Quantity | None, gap: Gap) -> bool:
    """Whether the left side is not zero, but is lost in the rounding of the right side."""
    if left is None:
        return False
    size = abs(left.whole).ravel()
    return bool(((left.rounding.ravel() < size) & (size <= gap.rounding.min())).any())


def _contradiction(gap: Gap, relation: Relation) -> str:
    """How far off an estimate is that the test rejects."""
    errors = (abs(gap.value) / gap.error)[_rejects(gap, relation)].max()
    if np.isfinite(errors):
        apart = f"{errors:,.1f} standard errors"
        chance = f", and chance explains no more than {TOLERANCE}"
    else:
        apart, chance = _text(abs(gap.value)), ""
    where = "apart" if relation == "=" else "apart, the wrong way round"
    how = f"{apart} {where}{chance}" if (abs(gap.value) > gap.rounding).any() else "equal"
    return f"The simulation contradicts the claim: the two values are {how}."


def _left_side(part: Part, world: World, draws: OnDraws) -> object:
    """A bound's left side, or its exact value in a table or a family, if it has a value here."""
    left = part.claim.left
    if part.claim.relation == "=":
        return None
    if isinstance(part, Family):
        value = part.at(left, world)
        return value.evalf() if value.is_number else None
    if draws.knows(left):
        return left
    return part.table.value(left) if isinstance(part, Example) and not left.random else None


def _misses_left(draws: OnDraws, left: object, subject: object, known: list[Quantity]) -> bool:
    """Whether the estimate is of something else. Any large number would bear out a lower bound."""
    if subject is left or left is None:
        return False
    estimate, _, foil = known
    own = quantity("The left side", left, draws)
    gap, _ = _measured(draws, [subject, left], [estimate, own, foil], "=")
    return bool(_rejects(gap, "=").any())


def _judged(
    part: Part,
    world: World,
    draws: OnDraws,
    sides: list[object],
    sample: Array | None,
    label: object,
) -> tuple[Report, str | None]:
    """The comparison of the estimate with the target, and why it fails, if it does."""
    left, relation, (subject, target, foil) = part.claim.left, part.claim.relation, sides
    quantities = [
        quantity("The estimate", subject, draws) if sample is None else of_draws(sample),
        quantity("The target", target, draws),
        quantity("The foil", foil, draws),
    ]
    found, theory, rival = entries([each.whole for each in quantities])
    gap, foil_gap = _measured(draws, sides, quantities, relation)
    if sample is None and not isinstance(subject, Term) and not theory.all():
        # Neither a bare number nor zero has a scale to round on, so another quantity lends one.
        own = _in_world(left, draws)
        lent = PRECISION * abs(rival) if own is None else own.rounding.ravel()
        gap = gap._replace(rounding=gap.rounding + (theory == 0) * UNSEEN_STEPS * lent)

    fault = None
    if _rejects(gap, relation).any():
        fault = _contradiction(gap, relation)
    elif (abs(found) <= gap.rounding).any() and _is_hidden(_in_world(left, draws), gap):
        fault = (
            f"The simulation is too weak: rounding of up to {_text(gap.rounding, 2)} would hide "
            f"its result, {_text(found)}. Shift the draws nearer to zero."
        )
    elif _misses_left(draws, _left_side(part, world, draws), subject, quantities):
        fault = f"The estimate, {_text(found)}, is not of {left}: the world gives it another value."
    elif relation in STRICT and not _rejects(gap, "=").all():
        fault = "The simulation is too weak to show that one value is strictly the larger."
    elif not (
        _rejects(foil_gap, relation).all() or _rejected_case_by_case(draws, subject, relation, foil)
    ):
        fault = (
            f"The result fits the claim, but it also fits the foil, {_text(rival)}, a wrong answer "
            "that it should rule out. Either that answer happens to be right here, or the "
            "simulation is too weak to tell."
        )

    name = words(label if label is not None else left if isinstance(left, Term) else "")
    simulated = bool(quantities[1].draws) and not draws.exact
    theory, found, error = (x * (abs(x) > gap.rounding) for x in (theory, found, gap.error))
    rows = (
        Row(
            key_of(part),
            words(name, f"{', ' * bool(name.plain)}entry {i + 1}" * (len(found) > 1)),
            relation,
            theory[i],
            found[i],
            error[i],
            gap.rounding[i],
            simulated,
            cache(partial(running, quantities[:2], i)),
        )
        for i in range(len(found))
    )
    return Report(tuple(rows)), fault


@np.errstate(all="ignore")
def confirm(
    part: Part,
    world: World | None = None,
    *,
    foil: object,
    estimate: object = None,
    label: object = None,
    exact: bool = False,
) -> Report:
    """Test a checked claim: its right side, evaluated in the world, is the target.

    `estimate` estimates the left side: an array whose mean is taken, or a `statistic`. Left out,
    it is the left side computed on the world's draws. `foil` is what a plausible mistake would
    put on the right, as a term or a number; the same test must reject it. With `exact`, the draws
    are the whole population, and only rounding is forgiven. The world must not plainly break a
    hypothesis, and random sides must agree case by case as well as on average.
    """
    world = {} if world is None else world
    if not isinstance(part, Part) or not isinstance(world, Mapping):
        raise SimulationError("Give a checked claim and then a dict, as in confirm(part, {X: xs}).")
    left, relation, right = part.claim.left, part.claim.relation, part.claim.right
    if relation == "!=" or (estimate is None and not isinstance(left, Term)):
        raise SimulationError(
            "Confirm an equation or a bound, and give an estimate of its left side."
        )
    require_aligned([*world.values(), estimate])
    values = numeric_world(by_member(world))
    draws = OnDraws(values, exact)
    is_array = isinstance(estimate, Sized) and getattr(estimate, "ndim", 1) > 0
    sample = as_floats("The estimate", estimate) if is_array else None

    def judged() -> tuple[Report, str | None]:
        target = right if isinstance(part, Theorem) else in_sympy(part, world)
        sides = [left if estimate is None else estimate, target, foil]
        return _judged(part, world, draws, sides, sample, label)

    try:
        require_supplied_values(values, exact)
        if isinstance(part, Family):
            require_parameters(part, world)
        else:
            require_hypotheses(draws, part.hypotheses)
        if isinstance(part, Theorem):
            require_case_by_case(draws, part.claim, sample)
    except Unconfirmed as broken:
        result: list[Block] = []
        with suppress(ProofbookError):  # a broken hypothesis may leave a side without a value
            result = judged()[0].blocks()
        raise Unconfirmed(*result, *broken.blocks) from None
    report, fault = judged()
    if fault:
        raise Unconfirmed(*report.blocks(), words(fault))
    return report
