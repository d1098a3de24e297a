"""What a hypothesis says of means, such as that a covariance is 0, for a world to be held to."""

from collections.abc import Iterable, Iterator

from ..syntax import terms as t
from ..syntax.claims import Binary, Independent
from ..syntax.definitions import unfold
from ..syntax.families import Member, Sample
from ..syntax.information import sources
from ..syntax.nodes import Node, rebuilt, walk
from ..syntax.notation import E, Var
from ..syntax.statistics import Condition, Expectation
from ..syntax.substitution import member, replace


def _mean(given: tuple[Condition, ...], factors: list[t.Term]) -> t.Term:
    """The mean of a product, which is 0 if that is one term less its own mean."""
    body = t.Product(tuple(factors)) if len(factors) > 1 else factors[0]
    means = (node for node in walk(body) if isinstance(node, Expectation))
    if any({*mean.given} == {*given} and body is mean.body - mean for mean in means):
        return t.ZERO
    return Expectation(given, body)


def _separated(mean: Expectation, claim: Independent) -> t.Term:
    """A mean without conditions that tell nothing, and split over independent factors."""

    def blocks(each: Condition) -> frozenset[int] | None:
        term = t.Indicator(each) if isinstance(each, t.Comparison) else each
        return sources(term, claim.blocks, claim.given) if isinstance(term, t.Term) else None

    common = {*claim.given, *claim.events}
    factors = list(mean.body.factors) if isinstance(mean.body, t.Product) else [mean.body]
    uses = [found for found in map(blocks, factors) if found is not None]
    told = [blocks(each) for each in mean.given if each not in common]
    if mean.sort != "scalar" or len(uses) < len(factors) or not common <= {*mean.given}:
        return mean
    if any(each is None or each & used for each in told for used in uses):
        return mean
    given = tuple(each for each in mean.given if each in common)
    first = next(filter(None, uses), frozenset[int]())
    own = [factor for factor, used in zip(factors, uses, strict=True) if used <= first]
    rest = [factor for factor, used in zip(factors, uses, strict=True) if not used <= first]
    if not rest or any(used & first and not used <= first for used in uses):
        return Expectation(given, mean.body) if told else mean
    return t.Product((_mean(given, own), _mean(given, rest)))


def _simplified(node: Node, claim: Independent) -> Node:
    if isinstance(node, Member):
        return node
    node = rebuilt(node, lambda child: _simplified(child, claim))
    node = _separated(node, claim) if isinstance(node, Expectation) else node
    return t.ZERO if isinstance(node, t.Product) and t.ZERO in {*node.factors} else node


def _equal(term: t.Term, other: Node) -> Iterator[t.Comparison]:
    assert isinstance(other, t.Term)
    if other is not term:
        yield t.Comparison(term, "=", other)


def _of_sample(claim: Sample, terms: list[t.Term]) -> Iterator[t.Comparison]:
    """The cases are independent and, if they are alike, have one law."""

    def case(position: t.Term) -> tuple[t.Term, ...]:
        return tuple(unfold(member(family, position)) for family in claim.families)

    first: dict[Node, t.Term] = {}  # for each term about case 1, one that says it of some case
    for term in terms:
        members = [node for node in walk(term) if isinstance(node, Member)]
        positions = dict.fromkeys(each.position for each in members)
        if not all(isinstance(position, t.Number) for position in positions):
            continue
        cases = tuple(map(case, positions))
        if len(cases) > 1:
            yield from _equal(term, _simplified(term, Independent(cases, (), ())))
        elif cases and claim.alike and not (term.random or _has_other_variables(term, cases[0])):
            moved = unfold(replace(term, dict(zip(cases[0], case(t.ONE), strict=True))))
            yield from _equal(term, first.setdefault(moved, term))


def _of_bound(claim: t.Comparison, terms: list[t.Term]) -> Iterator[t.Comparison]:
    """What holds almost surely holds of means, under any conditions."""
    sides = unfold(claim.left), unfold(claim.right)
    if claim.relation != "!=" and claim.gap.random:
        for mean in terms:
            if isinstance(mean, Expectation) and mean.body in {*sides}:
                left, right = (Expectation(mean.given, x) if x.random else x for x in sides)
                yield t.Comparison(left, claim.relation, right)


def _of_binary(term: t.Term, terms: list[t.Term]) -> Iterator[t.Comparison]:
    for bound in (term >= 0, term <= 1, t.Comparison(term**2, "=", term)):
        yield from _of_bound(bound, terms)
    if unfold(spread := Var(term)) in {*terms}:
        yield 4 * spread <= 1
        yield t.Comparison(spread, "=", E(term) * (1 - E(term)))


def consequences(hypothesis: t.Claim, known: Iterable[object]) -> Iterator[t.Comparison]:
    """What follows about those of the `known` core terms that have a mean in them."""
    terms = [each for each in known if isinstance(each, t.Term)]
    terms = [term for term in terms if any(isinstance(node, Expectation) for node in walk(term))]
    match hypothesis:
        case Independent():
            for term in terms:
                yield from _equal(term, _simplified(term, unfold(hypothesis)))
        case Sample():
            yield from _of_sample(hypothesis, terms)
        case t.Comparison():
            yield from _of_bound(hypothesis, terms)
        case Binary(binary):
            for term in (each for each in binary if each.sort == "scalar"):
                yield from _of_binary(term, terms)


def _has_other_variables(node: Node, case: tuple[t.Term, ...]) -> bool:
    if node in {*case}:
        return False
    if isinstance(node, t.Symbol | Member):
        return node.random
    return any(_has_other_variables(child, case) for child in node.children)
