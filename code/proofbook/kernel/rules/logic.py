"""Hypotheses, equality, cases and "for all"."""

from collections.abc import Sequence

from ...syntax import reasons
from ...syntax.binders import Binder, ForAll, free
from ...syntax.families import Index, Member, is_position
from ...syntax.models import Model
from ...syntax.nodes import Node, walk
from ...syntax.statistics import Average, Distributional
from ...syntax.substitution import opened, renamed
from ...syntax.terms import ONE, ZERO, Claim, Comparison, Indicator, Symbol, Term
from ..definedness import conditions, in_range
from ..inference import Statement, equation, primitive, require
from ..polynomials import product

FALSE = ZERO > ZERO


@primitive("hypotheses")
def hypothesis(claim: Claim) -> Statement:
    """A hypothesis holds, once its terms are known to exist."""
    return Statement(claim, because=[claim], assumed=[claim])


@primitive("hypotheses")
def citation(claim: Claim) -> Statement:
    """A step may cite any claim that has been shown to follow from the hypotheses."""
    return Statement(claim, provided=[claim], because=[claim])


@primitive("hypotheses", "pearl2009")
def assignment(model: Model, variable: Symbol) -> Statement:
    """When nobody intervenes, each variable equals the formula that the model assigns to it."""
    return Statement(model.equation(variable), [model])


@primitive("existence")
def existence(node: Node, number: int) -> Statement:
    """If a term exists, so do its parts, and each condition for its existence holds."""
    return Statement(conditions(node)[number], exists_if=[node])


@primitive("algebra")
def transitivity(start: Term, links: Sequence[Comparison]) -> Statement:
    """Terms that are joined by a chain of equations are equal."""
    end = start
    for link in links:
        require(link.relation == "=" and (link.left is end or link.right is end), "they join up")
        end = link.right if link.left is end else link.left
    return Statement(equation(start, end), links, within="any")


@primitive("algebra")
def congruence(old: Node, new: Node, equations: Sequence[Comparison]) -> Statement:
    """Equal terms may replace each other in a term or a claim, also inside a mean or a sum."""
    pairs = {(id(each.left), id(each.right)) for each in equations if each.relation == "="}

    def alike(a: object, b: object) -> bool:
        if isinstance(a, tuple) and isinstance(b, tuple):
            return len(a) == len(b) and all(map(alike, a, b))
        if isinstance(a, Comparison) and isinstance(b, Comparison):
            return alike(a.parts, b.parts)
        return (a is b or (id(a), id(b)) in pairs) if isinstance(a, Node) else a == b

    require(not isinstance(old, Symbol | Member | Average | Model), "the parts are values")
    require(not isinstance(old, Binder) or old.variable is new.parts[0], "the index is the same")
    require(type(old) is type(new) and alike(old.parts, new.parts), "the parts are equal")
    pointwise = isinstance(old, Term | Comparison) and not isinstance(old, Distributional | Binder)
    if isinstance(old, Claim) and isinstance(new, Claim):
        return Statement(new, [old, *equations], within="any" if pointwise else "")
    assert isinstance(old, Term) and isinstance(new, Term)
    equal = equation(old, new)
    return Statement(equal, equations, within="any" if pointwise else "", exists_if=[old])


@primitive("cases")
def suppose(case: Comparison) -> Statement:
    """Within a case, such as $U > 0$, we may use the comparison that defines the case."""
    return Statement(case, supposed=[case])


@primitive("cases")
def contradiction(claim: Comparison) -> Statement:
    """A comparison holds if its opposite leads to 0 > 0."""
    return Statement(claim, [FALSE], discharged=[claim.opposite], within="any")


@primitive("cases")
def by_sign(claim: Comparison, term: Term) -> Statement:
    """A comparison holds if it holds in each of the three cases $U < 0$, $U = 0$ and $U > 0$."""
    cases = [term < 0, equation(term, ZERO), term > 0]
    return Statement(claim, [claim] * 3, because=[reasons.cases], discharged=cases, within="any")


@primitive("cases")
def by_value(claim: Comparison, bit: Term) -> Statement:
    """If $B^2 = B$, then a comparison holds if it holds in each of the cases $B = 0$ and $B =
    1$."""
    premises, cases = [claim, claim, equation(bit**2, bit)], [equation(bit, v) for v in (ZERO, ONE)]
    return Statement(claim, premises, because=[reasons.cases], discharged=cases, within="any")


@primitive("cases")
def within(case: Comparison, claim: Comparison) -> Statement:
    """An equation that holds within a case holds everywhere once both sides are multiplied by the
    indicator of that case."""
    require(claim.relation == "=", "it is an equation")
    left, right = (product([Indicator(case), side]) for side in (claim.left, claim.right))
    return Statement(equation(left, right), [claim], discharged=[case], within="any")


@primitive("quantifiers")
def renaming(binder: Binder, variable: Symbol) -> Statement:
    """The index of a sum, product or family may be renamed, to another with the same range that is
    not already free in it."""
    old = binder.variable
    alike = isinstance(old, Index) and isinstance(variable, Index) and old.over is variable.over
    require(alike and variable not in free(binder), "the new index is free to take its place")
    new = renamed(binder, variable)
    assert isinstance(binder, Term) and isinstance(new, Term)
    return Statement(equation(binder, new), exists_if=[binder])


@primitive("quantifiers")
def generalisation(variable: Symbol, claim: Claim) -> Statement:
    """A claim about an index or constant of which nothing is assumed holds for all its values."""
    return Statement(ForAll(variable, claim), [claim])


def require_value(variable: Symbol, value: Term) -> list[Claim]:
    """Insist that a term is of the variable's kind, and give what else must hold of it."""
    if isinstance(variable, Index):
        require(is_position(value, variable.over), "an index is replaced by a position")
        return in_range(value, variable.over)
    require(value.sort == variable.sort, "a term is replaced by one of the same kind")
    return []


@primitive("quantifiers")
def specialisation(claim: ForAll, values: Sequence[Term]) -> Statement:
    """A claim that holds for all values holds for any one of them. That value may be random only if
    the claim is a comparison with no random variable or mean in it."""
    body: Claim = claim
    provided: list[Claim] = []
    for value in values:
        assert isinstance(body, ForAll)
        provided += require_value(body.variable, value)
        body = opened(body, value)
    if any(value.random for value in values):
        plain = not any(isinstance(node, Distributional) for node in walk(claim))
        certain = not any(symbol.random for symbol in free(claim))
        require(plain and certain and isinstance(body, Comparison), "the values are constant")
    return Statement(body, [claim], provided, exists_if=values)
