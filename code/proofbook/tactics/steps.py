"""Finding the certificate for one line of a proof. `theorem` and `decide` both come here."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import permutations
from textwrap import shorten

from ..kernel.polynomials import ARITHMETIC, difference
from ..kernel.rules import expectation, logic, sums
from ..kernel.rules.algebra import NONNEGATIVE, SIGNS, excess
from ..syntax.binders import BigProduct, ForAll, fresh
from ..syntax.definitions import unfold
from ..syntax.errors import ProofError
from ..syntax.families import Sample
from ..syntax.models import Model
from ..syntax.nodes import Node, rebuilt, walk
from ..syntax.reasons import Nonnegative, Rule, Vanishes, cases, monotonicity
from ..syntax.statistics import Average, Expectation
from ..syntax.substitution import opened
from ..syntax.terms import ONE, ZERO, Abs, Comparison, Named, Power, Product, Term, as_term
from .comparing import Prover
from .context import Context
from .derivation import Fact, Lacking
from .functions import ordered_pairs, tangents
from .normal import Normaliser
from .order import Lazy
from .quantifiers import for_every_case, generalised, instances
from .rewriting import rewriting
from .signs import follows, moved, scaled
from .vectors import projections


class Unproved(ProofError):
    """A comparison that does not follow from what is cited. It says what is left of its gap."""

    def __init__(self, n: Normaliser, goal: Comparison, gap: Term) -> None:
        self.n, self.goal, self.gap = n, goal, gap

    def __str__(self) -> str:
        rest = shorten(str(self._readable()), 400)
        return f"Left over, and not shown to be {self.goal.relation.replace('<', '>')} 0: {rest}"

    def _readable(self) -> Node:
        """The gap, with its atoms as the step wrote them."""
        used, normal = set(walk(unfold(self.goal))), self.n.normal
        written = [n for n in walk(self.goal) if isinstance(n, Term) and unfold(n) in used]
        plainest_last = sorted(written, key=lambda term: (isinstance(term, Named), -term.size))
        names = {normal(unfold(term)): term for term in plainest_last}

        def visit(node: Node) -> Node:
            if isinstance(node, Term) and node in names and not isinstance(node, ARITHMETIC):
                return names[node] if names[node].sort == node.sort else node
            return node if isinstance(node, Average) else rebuilt(node, visit)

        return visit(normal(-self.gap if "<" in self.goal.relation else self.gap))


def usable(context: Context, facts: Sequence[Fact], roots: Sequence[Node]) -> list[Fact]:
    """Cited facts as the normaliser takes them: a model's equations, and cases of "for all"."""
    samples = [fact for fact in facts if isinstance(fact.claim, Sample)]
    everywhere = (for_every_case(context, f, sample, facts) for sample in samples for f in facts)
    roots = [*roots, *(fact.claim for fact in facts if not isinstance(fact.claim, ForAll | Sample))]
    for root in roots:
        context.meet(root)
    found: list[Fact] = []
    for fact in [*facts, *filter(None, everywhere)]:
        if isinstance(fact.claim, Model):
            found += [context.apply(logic.assignment, fact, v) for v, _ in fact.claim.assignments]
        else:
            found += instances(context, fact, roots)
    found += [each for fact in found for each in projections(context.plain, fact, roots[:1])]
    return list({fact.claim: fact for fact in found}.values())


def _ordered_products(prover: Prover, roots: Sequence[Node]) -> Iterable[Fact]:
    """One product is below another if its factors are nonnegative and below the other's."""
    d, products = prover.d, [node for node in walk(*roots) if isinstance(node, BigProduct)]
    for one, other in permutations(products[:3], 2):
        if one.variable.over is other.variable.over:
            index = fresh(one.variable, one, other)
            low, high = opened(one, index), opened(other, index)
            if d.proof(low >= 0) and (order := prover.shows(difference(high, low), NONNEGATIVE)):
                below = follows(d, Comparison(low, "<=", high), -order.term, [order])
                yield d.apply(sums.factorwise, index, low, high, using=[below])


def _directly(context: Context, goal: Comparison, fact: Fact) -> Lazy | None:
    """The goal, if it is the fact, or weaker."""
    if fact.claim is goal:
        return lambda: fact
    if (
        isinstance(fact.claim, Comparison)
        and fact.claim.gap is goal.gap
        and goal.left.sort == "scalar"
    ):
        flip = 1 if ("<" in goal.relation) == ("<" in fact.claim.relation) else -1
        if scaled(SIGNS[fact.claim.relation], flip) <= SIGNS[goal.relation]:
            return partial(
                follows, context, goal, Product((as_term(flip), excess(fact.claim))), [fact]
            )
    return None


def compare(
    context: Context, goal: Comparison, rules: Iterable[Rule], cited: Sequence[Fact]
) -> Lazy:
    """A way to derive a defined comparison from some rules and facts. Raises Unproved if none."""
    core, allowed = unfold(goal), frozenset(rules)
    if found := next(filter(None, (_directly(context, core, fact) for fact in cited)), None):
        return found
    products = any(
        isinstance(n, BigProduct | Sample) for n in walk(core, *(f.claim for f in cited))
    )
    rewrite, wanted = rewriting(context.plain, allowed, products), SIGNS[core.relation]
    facts = [context.restated(fact, rewrite) for fact in usable(context, cited, [core])]
    gap = rewrite(excess(core))
    roots = [core, *(fact.claim for fact in facts if isinstance(fact.claim, Comparison))]
    facts += tangents(context.plain, allowed, facts, roots)
    n = Normaliser(context, context.plain, allowed, facts)
    n.learn_evident_signs(gap.right)
    rest = n.convert(gap.right)
    if 0 in wanted and (zero := n.zero(rest.right)):
        nothing = context.link(gap.left, gap, rest, zero)
        if core.relation == "=":
            return lambda: context.combined(core.left, core.right, [(ONE, nothing)])
        return lambda: follows(context, core, gap.left, [nothing])
    only_algebra = core.relation == "=" and not facts and not {cases, monotonicity} & allowed
    if not only_algebra and gap.left.sort == "scalar":
        if monotonicity in allowed:
            facts += _ordered_products(Prover(n, facts), roots)
        prover = Prover(n, facts, ordered_pairs(context.plain, allowed, facts, roots))
        if known := prover.shows(gap.right, wanted):
            return lambda: follows(context, core, gap.left, [moved(context, known, gap)])
    raise Unproved(n, goal, gap.right)


def _hinted(
    context: Context, hint: Nonnegative | Vanishes, rules: Sequence[Rule], facts: Sequence[Fact]
) -> Fact:
    """The fact that a hint stands for, once the step's other citations have shown it."""

    def shown(claim: Comparison, wish: str) -> Fact:
        context.require_defined(claim)
        try:
            return compare(context, claim, rules, facts)()
        except Unproved:
            raise ProofError(f"Nothing shows that {wish}.") from None

    sign = shown(hint.term >= 0, f"{hint.term} is nonnegative")
    if isinstance(hint, Nonnegative):
        return sign
    term = unfold(hint.term)
    mean = shown(Expectation((), term) <= 0, f"the mean of {hint.term} is zero")
    zero = context.apply(expectation.vanishing, term, using=[sign, mean])
    match term:
        case Abs(root) | Power(root, 2):
            other = context.apply(logic.suppose, Comparison(root, "!=", ZERO))
            absurd = follows(context, logic.FALSE, term, [other, zero])
            return context.apply(logic.contradiction, other.claim.opposite, using=[absurd])
    return zero


def derive(
    context: Context, claim: Comparison, reasons: Sequence[object], cited: Sequence[Fact]
) -> Lazy:
    """A way to derive a step, from the rules and hints among its reasons and the facts it cites."""
    rules, facts = [reason for reason in reasons if isinstance(reason, Rule)], list(cited)
    try:
        context.require_defined(claim)
    except Lacking:  # The right side may have parts that exist because the left simplifies to them.
        context.require_defined(claim.left)
        Normaliser(context, context.plain, rules).normal(unfold(claim.left))
        context.require_defined(claim)
    for hint in reasons:
        if isinstance(hint, Nonnegative | Vanishes):
            facts.append(generalised(context, _hinted(context, hint, rules, facts), context.fixed))
    return compare(context, claim, rules, facts)
