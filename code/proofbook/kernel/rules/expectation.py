"""Means and conditional means."""

from collections.abc import Sequence

from ...syntax import reasons
from ...syntax.information import is_known
from ...syntax.statistics import Average, Condition, Expectation
from ...syntax.substitution import replace_pointwise
from ...syntax.terms import ONE, ZERO, Comparison, Indicator, Number, Term
from ..definedness import chance_of_events, integrable
from ..inference import Statement, equation, primitive, require, require_form
from ..polynomials import equal, monomial, product, summands, total
from .algebra import excess

_SOURCE = "williams1991"


def bare(term: Term) -> Term:
    """X, for a term a X + c with a ≠ 0, since each determines the other."""
    varying = [monomial(summand) for summand in summands(term) if summand.random]
    return varying[0][1] if len(varying) == 1 and varying[0][0] else term


def covers(fine: Sequence[Term], coarse: Sequence[Term]) -> bool:
    """Whether each coarse term is visibly a function of the fine ones, and so measurable."""
    known = [*fine, *map(bare, fine)]
    return all(is_known(bare(term), known) for term in coarse)


def _from(mean: Expectation, value: Term, *premises: Comparison) -> Statement:
    """That a mean which exists has a value, which then exists too."""
    return Statement(equation(mean, value), premises, exists_if=[mean])


@primitive("definitions", _SOURCE)
def given_event(mean: Expectation) -> Statement:
    """A mean given an event is the mean over the event, divided by the event's chance."""
    chance = chance_of_events(mean)
    inside = Expectation(mean.variables, product([mean.body, chance.body]))
    return _from(mean, product([inside, 1 / chance]))


@primitive("definitions", _SOURCE)
def same_information(mean: Expectation, given: Sequence[Term]) -> Statement:
    """The variables that a mean is given may be replaced by others, if each list is a function of
    the other."""
    require(covers(mean.variables, given) and covers(given, mean.variables), "they say the same")
    new = _from(mean, Expectation((*mean.events, *given), mean.body))
    return new._replace(exists_if=[mean, *given])


@primitive("take-out-known", _SOURCE)
def known_mean(mean: Expectation, form: Comparison) -> Statement:
    """The mean of a constant is that constant. The mean of a function of $X$, given $X$, is that
    function of $X$."""
    value = form.right
    require_form(form, mean.body, value)
    require(is_known(value, mean.variables), "the term is a function of the conditions")
    allowed = [reasons.take_out_known, *[reasons.tower] * isinstance(value, Expectation)]
    return _from(mean, value, form)._replace(because=allowed * value.random)


@primitive("linearity", _SOURCE)
def additivity(mean: Expectation, form: Comparison, parts: Sequence[Term]) -> Statement:
    """The mean of a sum of integrable terms is the sum of their means."""
    require_form(form, mean.body, total(parts))
    split = _from(mean, total(Expectation(mean.given, part) for part in parts), form)
    return split._replace(
        provided=integrable(*parts[:-1]), because=[reasons.linearity], exists_if=[mean, *parts]
    )


@primitive("take-out-known", _SOURCE)
def take_out(mean: Expectation, form: Comparison, known: Term, rest: Term) -> Statement:
    """A factor that is a function of the conditions comes out, if what is left is integrable.
    For a constant factor, this is part of linearity."""
    require_form(form, mean.body, product([known, rest]))
    require(is_known(known, mean.variables), "the factor is a function of the conditions")
    allowed = [reasons.take_out_known, *[reasons.linearity] * (not known.random)]
    moved = _from(mean, product([known, Expectation(mean.given, rest)]), form)
    return moved._replace(provided=integrable(rest), because=allowed, exists_if=[mean, known, rest])


@primitive("tower", _SOURCE)
def tower(mean: Expectation, fine: tuple[Term, ...]) -> Statement:
    """A mean may be taken in two stages. The inner one is given at least as much information as the
    outer one."""
    require(not mean.events and covers(fine, mean.variables), "the inner mean knows more")
    staged = _from(mean, Expectation(mean.given, Expectation(fine, mean.body)))
    return staged._replace(because=[reasons.tower], exists_if=[mean, *fine])


@primitive("nonnegative", _SOURCE)
def mean_bound(mean: Expectation | Average, fact: Comparison) -> Statement:
    """If a term is at least a constant, so is its mean; and likewise for >, ≤, < and =."""
    require(fact.left is mean.body, "the fact is about the term")
    require(fact.relation != "!=" and not fact.right.random, "the bound is a constant")
    return Statement(Comparison(mean, fact.relation, fact.right), [fact])


@primitive("monotonicity", _SOURCE)
def monotonicity(
    given: tuple[Condition, ...], rows: Sequence[tuple[Term, Term]], fact: Comparison
) -> Statement:
    """If a combination of terms is nonnegative, so is the same combination of their means, if its
    weights are functions of the conditions; and likewise for >, ≤, < and =."""
    variables = Expectation(given, ONE).variables
    require(all(is_known(weight, variables) for weight, _ in rows), "the weights are known")
    require(fact.relation != "!=", "the comparison is an order or an equation")
    require(equal(excess(fact), total(map(product, rows))), "the fact is about the combination")
    means = (product([k, ONE if v is ONE else Expectation(given, v)]) for k, v in rows)
    allowed = [reasons.monotonicity, *[reasons.cases] * (fact.relation == "=")]
    return Statement(Comparison(total(means), fact.relation, ZERO), [fact], because=allowed)


@primitive("vanishes", _SOURCE)
def vanishing(term: Term) -> Statement:
    """A nonnegative term whose mean is not positive is 0."""
    premises = [term >= 0, Expectation((), term) <= 0]
    return Statement(equation(term, ZERO), premises, because=[reasons.Vanishes])


@primitive("freezing", _SOURCE)
def freezing(average: Average) -> Statement:
    """Averaging over independent noise, with the rest held fixed, is taking the mean given the
    rest. This is Fubini's theorem."""
    frozen = equation(average, Expectation(average.fixed, average.body))
    return Statement(frozen, because=[reasons.freezing], exists_if=[average])


def values_on(events: Sequence[Comparison]) -> dict[Term, Term]:
    """What the equations among some events say that their more variable sides are."""
    sides = ((event.left, event.right) for event in events if event.relation == "=")
    pairs = (sorted(pair, key=lambda t: (not t.random, isinstance(t, Number))) for pair in sides)
    return {old: new for old, new in pairs if not isinstance(old, Number)}


@primitive("on-event")
def given_equation(mean: Expectation) -> Statement:
    """Given the event $T = t$, a formula in $T$ is the same formula in $t$."""
    new = _from(mean, Expectation(mean.given, replace_pointwise(mean.body, values_on(mean.events))))
    return new._replace(because=[reasons.on_event], exists_if=None)


@primitive("on-event")
def beside_indicator(events: Sequence[Comparison], term: Term) -> Statement:
    """In a term that is multiplied by the indicator of $T = t$, we may write $t$ for $T$."""
    before, after = (
        product([*map(Indicator, events), each])
        for each in (term, replace_pointwise(term, values_on(events)))
    )
    return Statement(equation(before, after), because=[reasons.on_event])
