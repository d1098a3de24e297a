"""Refusing a world whose value for a compound term, such as E[Y | X], its draws plainly belie."""

import numpy as np

from ..display import words
from ..results.interpreter import World
from ..strata import stratify
from ..syntax.definitions import unfold
from ..syntax.families import Member
from ..syntax.statistics import Expectation
from ..syntax.terms import Application, Symbol, Term
from .cases import Side, breach, breach_of_mean, side
from .draws import OnDraws
from .groups import Groups, components, some_rows
from .inputs import Array, Unconfirmed, is_drawn

_FAR = 8  # places apart, when the draws are sorted
_ROUGH = 0.75
_MIN_CHANGES = 500


def _varies_at_ties(given: Side, inputs: list[Array]) -> bool:
    """Whether cases with equal inputs get different values."""
    groups = Groups(stratify(inputs, len(given.value)))
    means = Side(groups.mean(given.value), groups.mean(given.rounding))
    return breach(given, "=", means) is not None


def _is_noise(given: Side, condition: Array) -> bool:
    """Whether values differ as much between neighbours as between cases several places apart.

    For a function of the condition they differ several times less, unless it oscillates as fast
    as the draws are spaced. A condition in whole numbers may be a code, with no neighbours.
    """
    if given.value.ndim > 1 or np.all(condition == np.round(condition)):
        return False
    values = given.value[np.unique(condition, return_index=True)[1]]
    near, far = (abs(values[lag:] - values[:-lag]) for lag in (1, _FAR))
    changes = np.count_nonzero(near > 2 * given.rounding.max())
    if changes < _MIN_CHANGES:
        return False
    cap = np.quantile(far[far > 0], 0.9) if far.any() else 0  # or one pole would decide it
    return bool(np.minimum(near, cap).mean() > _ROUGH * np.minimum(far, cap).mean())


def _fault(rest: OnDraws, term: Term, given: Side) -> str | None:
    """What is wrong with a term's value, in the light of the rest of the world."""
    inputs = term.arguments if isinstance(term, Application) else ()
    inputs = term.variables if isinstance(term, Expectation) else inputs
    if inputs and is_drawn(term, given.value) and set(inputs) <= set(rest.drawn):
        columns = components(map(rest, inputs))
        smooth = isinstance(term, Expectation) and len(columns) == 1 and not rest.exact
        if _varies_at_ties(given, columns) or (smooth and _is_noise(given, columns[0])):
            return f"it is not a function of {', '.join(map(str, inputs))}"
    if rest.knows(term) and (found := breach(side(rest, term), "=", given)):
        return found
    if isinstance(term, Expectation) and term.variables:
        return breach_of_mean(rest, term, "=", given)
    return None


def require_supplied_values(world: World, exact: bool) -> None:
    """Test the value of each compound term against the others."""
    compound = [
        k for k in world if isinstance(k, Term) and not isinstance(unfold(k), Symbol | Member)
    ]
    if compound and not exact:
        rows = some_rows(OnDraws(world).rows)
        world = {key: v[rows] if is_drawn(key, v) else v for key, v in world.items()}
    for key in compound:
        rest = OnDraws({k: v for k, v in world.items() if k is not key}, exact)
        if fault := _fault(rest, unfold(key), Side.given(world[key])):
            raise Unconfirmed(
                words("The simulation contradicts the value it gives ", key, f": {fault}.")
            )
