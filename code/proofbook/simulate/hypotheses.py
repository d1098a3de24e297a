"""Refusing a world that plainly breaks a hypothesis, or gives a term a value that it cannot have.

Only what the world gives values to can be tested.
"""

from collections.abc import Iterator

import numpy as np

from ..display import words
from ..results.consequences import consequences
from ..results.interpreter import World
from ..results.special import Family
from ..syntax.analysis import Convex, Increasing
from ..syntax.binders import ForAll
from ..syntax.claims import Binary, Independent, Invertible, Moments
from ..syntax.definitions import unfold
from ..syntax.families import Sample, size_of
from ..syntax.models import Model
from ..syntax.substitution import member
from ..syntax.terms import Claim, Comparison, Indicator, Term, as_term
from .cases import breach_of
from .draws import OnDraws
from .groups import components
from .independence import dependent
from .inputs import Array, Unconfirmed
from .margins import Sampling
from .tails import heavy_tail
from .universals import cases_of, first_and_last

_COLUMNS = 6  # of a block or a sample that are compared, since each pair takes a test
_SINGULAR = 1e-13  # the least ratio of singular values that rounding cannot account for


def _observed(draws: OnDraws, terms: tuple[Term, ...]) -> list[Term]:
    """The terms whose draws are known without sampling error."""
    return [term for term in terms if draws.knows(term) and not Sampling(draws)(term).any()]


def _dependence(draws: OnDraws, claim: Independent) -> Iterator[str]:
    """Blocks are mutually independent if each is independent of those before it."""
    if len(_observed(draws, claim.given)) < len(claim.given):
        return
    events = tuple(map(Indicator, claim.events))
    if len(_observed(draws, events)) < len(events):
        return
    kept = np.all([np.ones(draws.rows), *map(draws.each, events)], axis=0)
    earlier: list[Term] = []
    for block in (_observed(draws, block) for block in claim.blocks):
        first, second, given = (
            [column[kept] for column in components(map(draws.each, terms))]
            for terms in (earlier, block, claim.given)
        )
        if not draws.exact:
            first, second = first_and_last(first, _COLUMNS), first_and_last(second, _COLUMNS)
        if kept.any() and first and second and dependent(first, second, given, draws.exact):
            yield f"{', '.join(map(str, block))} depends on {', '.join(map(str, earlier))}"
        earlier += block


def _unlike_a_sample(draws: OnDraws, claim: Sample) -> Iterator[str]:
    """Cases have one law if a case's values are independent of which case it is."""
    families = _observed(draws, claim.families)
    size = draws.size(size_of(families[0])) if families else 0
    cases = [tuple(member(family, as_term(k + 1)) for family in families) for k in range(size)]
    if size > 1:
        tried = cases if draws.exact else first_and_last(cases, _COLUMNS)
        yield from _dependence(draws, Independent(tuple(tried), (), ()))
    if size > 1 and claim.alike:
        columns = zip(*(components(map(draws.each, case)) for case in cases), strict=True)
        which = np.repeat(np.arange(size), draws.rows)
        if dependent([which], list(map(np.concatenate, columns)), [], draws.exact):
            yield "the cases do not all have the same distribution"


def _heavy_tails(draws: OnDraws, claim: Moments) -> Iterator[str]:
    for term in filter(draws.knows, claim.terms):
        for column in first_and_last(components([draws.each(term)]), _COLUMNS):
            if power := heavy_tail(column, float(claim.order)):
                yield (
                    f"the chance that {term} strays by more than x falls only as "
                    f"1/x^{power:.1f}, as far as the draws go. "
                    "Even if it falls faster beyond them, they cannot show that moment"
                )


def _singular(matrix: Array) -> bool:
    """Judged with its rows and columns scaled alike, so that units do not matter."""
    diagonal = np.sqrt(abs(np.diag(matrix)))
    if diagonal.all():
        matrix = matrix / np.outer(diagonal, diagonal)
    for axis in (0, 1):
        matrix = matrix / abs(matrix).max(axis, keepdims=True)
    return bool(not np.isfinite(matrix).all() or np.linalg.cond(matrix) * _SINGULAR > 1)


def _faults(draws: OnDraws, hypothesis: Claim) -> Iterator[str | None]:
    match hypothesis:
        case Comparison(left, relation, right):
            yield breach_of(draws, left, relation, right)
        case Model(assignments):
            for variable, formula in assignments:
                if found := breach_of(draws, variable, "=", formula):
                    yield f"for {variable} = {formula}, {found}"
        case Binary(terms) if any(term.sort == "family" for term in terms):
            yield from _faults(draws, unfold(hypothesis))
        case ForAll() | Convex() | Increasing():
            for where, case, told in cases_of(draws, hypothesis):
                yield from (f"{told}, {fault}" for fault in _faults(where, case) if fault)
        case Sample():
            yield from _unlike_a_sample(draws, hypothesis)
        case Binary(terms):
            for term in filter(draws.knows, terms):
                if breach_of(draws, term**2, "=", term):
                    value = np.ravel(draws(term))
                    yield f"{term} takes the value {value[np.argmax(abs(value**2 - value))]:g}"
        case Moments() if not draws.exact:
            yield from _heavy_tails(draws, hypothesis)
        case Independent():
            yield from _dependence(draws, hypothesis)
        case Invertible(matrix) if draws.knows(matrix) and _singular(draws(matrix)):
            yield f"{matrix} is singular"
    for implied in consequences(hypothesis, draws.world):
        if found := breach_of(draws, implied.left, implied.relation, implied.right):
            yield f"it implies that {implied.left} {implied.relation} {implied.right}, but {found}"


def _broken(*told: object) -> Unconfirmed:
    so = ". Without it the claim need not hold."
    return Unconfirmed(words("The simulation contradicts the hypothesis that ", *told, so))


def require_hypotheses(draws: OnDraws, hypotheses: tuple[Claim, ...]) -> None:
    """Test each hypothesis, as far as the world gives values to its terms."""
    for hypothesis in hypotheses:
        for fault in filter(None, _faults(draws, hypothesis)):
            raise _broken(hypothesis, f": {fault}")


def require_parameters(part: Family, world: World) -> None:
    """A family assumes its conditions, and what its sympy symbols were declared to be."""
    if broken := part.unmet_by(world):
        raise _broken(broken)
