"""Independence, between blocks of terms and within a sample."""

from collections.abc import Sequence

from ...syntax.binders import BigProduct, Listing, bound, free, index_over
from ...syntax.claims import Independent
from ...syntax.definitions import unfold
from ...syntax.families import Sample, size_of
from ...syntax.information import Blocks, is_known, sources
from ...syntax.nodes import Node
from ...syntax.statistics import Expectation
from ...syntax.substitution import member, replace
from ...syntax.terms import Claim, Comparison, Indicator, Symbol, Term
from ..definedness import integrable
from ..inference import Statement, equation, primitive, require, require_form
from ..polynomials import product
from .expectation import covers
from .logic import require_value
from .moments import Weight, finite

_SOURCE = "williams1991"


def linked(start: frozenset[int], links: Sequence[frozenset[int]]) -> frozenset[int]:
    """The blocks that can be reached from `start` through overlapping links."""
    while (grown := start.union(*(link for link in links if link & start))) != start:
        start = grown
    return start


@primitive("independence", _SOURCE)
def functions_of(fact: Independent, blocks: Blocks, given: tuple[Term, ...]) -> Statement:
    """If groups of variables are independent, so are functions of different groups. They stay
    independent given further functions of the groups, except that groups which appear in the same
    condition then count as one."""
    require(covers(given, fact.given), "no less is given")
    ties = [sources(term, fact.blocks, fact.given) for term in given]
    taken: frozenset[int] = frozenset()
    for block in blocks:
        uses = [sources(term, fact.blocks, [*fact.given, *given]) for term in block]
        require(None not in [*ties, *uses], "each term is a function of the blocks")
        reach = linked(frozenset().union(*filter(None, uses)), list(filter(None, ties)))
        require(not reach & taken, "no block is used twice")
        taken |= reach
    conclusion = Independent(tuple(map(tuple, blocks)), given, fact.events)
    return Statement(conclusion, [fact], within="constant")


@primitive("independence", "pearl2009")
def contraction(
    one: tuple[Term, ...],
    first: tuple[Term, ...],
    second: tuple[Term, ...],
    given: tuple[Term, ...],
) -> Statement:
    """If $U$ is independent of $V$, and also independent of $W$ given $V$, then $U$ is independent
    of the pair $(V, W)$. The same holds with a further condition throughout."""
    premises = [Independent((one, first), given, ()), Independent((one, second), given + first, ())]
    return Statement(Independent((one, first + second), given, ()), premises, within="constant")


@primitive("independence", _SOURCE)
def factorisation(mean: Expectation, form: Comparison, factors: Sequence[Term]) -> Statement:
    """The mean of a product of integrable factors, which are independent given the conditions, is
    the product of their means."""
    require_form(form, mean.body, product(factors))
    apart = Independent(tuple((factor,) for factor in factors), mean.variables, mean.events)
    means = product(Expectation(mean.given, factor) for factor in factors)
    conclusion = equation(Expectation(mean.given, mean.body), means)
    provided = integrable(*factors)
    return Statement(conclusion, [form, apart], provided, within="constant", exists_if=[mean])


@primitive("independence", _SOURCE)
def irrelevance(mean: Expectation, kept: tuple[Term, ...]) -> Statement:
    """A mean may drop some of its conditions if, given those that it keeps, they are independent of
    the term that is averaged."""
    require(covers(mean.variables, kept), "they were given")
    apart = Independent(((mean.body,), mean.variables), kept, mean.events)
    conclusion = equation(mean, Expectation((*mean.events, *kept), mean.body))
    return Statement(conclusion, [apart], within="constant", exists_if=[mean])


def case_at(sample: Sample, position: Term) -> tuple[Term, ...]:
    """The members of a sample's families at one position."""
    require_value(index_over(size_of(sample.families[0])), position)
    return tuple(unfold(member(family, position)) for family in sample.families)


def _in_range(sample: Sample, *positions: Term) -> list[Claim]:
    index = index_over(size_of(sample.families[0]))
    return [need for position in positions for need in require_value(index, position)]


def masked(term: Term, position: Term, left_out: Term) -> Term:
    """A member, or 0 if its position is the one that is left out."""
    return Indicator(Comparison(position, "!=", left_out)) * term


@primitive("samples", _SOURCE)
def leave_one_out(sample: Sample, position: Term, others: Sequence[Term]) -> Statement:
    """In a sample, one case is independent of the cases at other positions, and of the whole
    sample with 0 in place of that case."""
    j = index_over(size_of(sample.families[0]), sample, position)
    rest: list[Term] = [
        unfold(Listing(j, masked(term, j, position))) for term in case_at(sample, j)
    ]
    rest += [term for other in others for term in case_at(sample, other)]
    distinct = [Comparison(other, "!=", position) for other in others]
    conclusion = Independent((case_at(sample, position), tuple(rest)), (), ())
    provided = _in_range(sample, position, *others)
    return Statement(conclusion, [sample, *distinct], provided, within="constant")


def _require_casewise(sample: Sample, whole: BigProduct) -> None:
    require(whole.variable not in free(sample), "the sample is the same for each factor")
    require(is_known(whole.body, case_at(sample, whole.variable)), "each factor has its own case")


@primitive("samples", _SOURCE)
def sample_product(sample: Sample, whole: BigProduct) -> Statement:
    """If each factor is an integrable function of its own case, the mean of the product is the
    product of the means."""
    _require_casewise(sample, whole)
    means = BigProduct(whole.variable, Expectation((), whole.body))
    conclusion = equation(Expectation((), whole), means)
    return Statement(conclusion, [sample], integrable(whole.body), exists_if=[whole])


@primitive("moments", _SOURCE)
def sample_moments(sample: Sample, whole: BigProduct, weight: Weight) -> Statement:
    """If each factor of a product is a function of its own case in a sample, and has $p$ moments,
    then the product has $p$ moments."""
    _require_casewise(sample, whole)
    return Statement(finite(whole, weight), [sample, finite(whole.body, weight)])


def _blanked(
    about: Node, case: Sequence[Term], beside: Sequence[Term] = ()
) -> tuple[Node, list[Symbol]]:
    """The node with a blank for each term of a case. Only what is `beside` it may stay random."""
    blanks = [Symbol(f"Case{k}", term.sort, True) for k, term in enumerate(case)]
    form = replace(about, dict(zip(case, blanks, strict=True)))

    def alone(node: Node) -> bool:
        if isinstance(node, Term) and free(node).isdisjoint(blanks):
            return is_known(node, beside)
        return all(map(alone, node.children))

    outside = frozenset().union(*map(free, beside))
    require(outside.isdisjoint([*bound(form), *blanks]), "what is beside it is held fixed")
    require(alone(form) and free(about).isdisjoint(blanks), "only one case is involved")
    return form, blanks


@primitive("samples", _SOURCE)
def casewise(sample: Sample, new: Sample) -> Statement:
    """Apply a function to each case of a sample, and the results are independent. They are
    identically distributed if the cases are, and the function is the same for each."""
    j = index_over(size_of(sample.families[0]), sample, new)
    for term in case_at(new, j):
        require(is_known(term, case_at(sample, j)), "each term is a function of its own case")
        if new.alike:
            form, _ = _blanked(term, case_at(sample, j))
            require(sample.alike and j not in free(form), "the function is the same for each case")
    return Statement(new, [sample])


@primitive("samples", _SOURCE)
def same_law(
    sample: Sample, about: Term | Claim, position: Term, other: Term, beside: tuple[Term, ...]
) -> Statement:
    """If the cases of a sample are identically distributed, a mean or a claim about one case is the
    same for any other. It may also involve terms that are independent of the sample, and the mean
    may be given those terms."""
    require(sample.alike, "the cases have one law")
    form, blanks = _blanked(about, case_at(sample, position), beside)
    moved = unfold(replace(form, dict(zip(blanks, case_at(sample, other), strict=True))))
    provided = _in_range(sample, position, other)
    premises = [sample, Independent((sample.families, beside), (), ())] if beside else [sample]
    if isinstance(about, Claim):
        assert isinstance(moved, Claim)
        return Statement(moved, [*premises, about], provided, exists_if=[])
    assert isinstance(moved, Term) and isinstance(form, Term)
    require(is_known(form, beside), "the term does not vary with the case")
    return Statement(equation(about, moved), premises, provided, exists_if=[about])
