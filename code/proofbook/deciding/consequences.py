"""What the hypotheses give before any goal is looked at, in the forms that the kernel can use."""

from collections.abc import Iterator
from itertools import permutations, product

from ..kernel import statistics as s
from ..kernel import terms as t
from ..kernel.algebra import ARITHMETIC, expand, monomial, summands
from ..kernel.chains import calc
from ..kernel.claims import Independent
from ..kernel.definitions import unfold
from ..kernel.expectation import Given
from ..kernel.information import is_known
from ..kernel.nodes import walk
from ..kernel.rules import cases, linearity, take_out_known, vanishes
from ..kernel.statistics import Expectation, is_pointwise
from ..kernel.substitution import replace
from ..kernel.terms import ZERO, Comparison, Term, as_term
from . import library
from .duties import is_defined
from .shapes import covers, distinct, integrand, levels_in, means_in
from .squares import Squares, is_equation
from .tactics import Solve
from .workbench import Workbench, one_step, then


def _equations(bench: Workbench) -> list[Comparison]:
    stated = (fact for fact in bench.facts if isinstance(fact, Comparison))
    return [fact for fact in stated if fact.relation == "=" and fact.left.sort == "scalar"]


def _trade(bench: Workbench, old: Comparison, *new: Comparison) -> None:
    bench.facts = [*(fact for fact in bench.facts if fact is not old), *new]


def clear_roots(bench: Workbench) -> None:
    """SD(X) = s says that Var(X) = s², and Cor(X, Y) = r what E[X Y] is."""
    for kind in (s.Deviation, t.Sqrt, s.Correlation):
        for fact in _equations(bench):
            side, value = fact.left, fact.right
            if not isinstance(side, kind) or fact not in bench.hypotheses:
                continue
            pair: dict[Term, Term] = {library.U: side, library.V: value}
            if isinstance(side, s.Correlation):
                scale = s.Deviation(side.given, side.left) * s.Deviation(side.given, side.right)
                x, y, xy = (
                    Expectation(side.given, b) for b in (*side.parts[1:], side.left * side.right)
                )
                plain = Comparison(xy, "=", x * y + value * scale)
                case = library.scaling().at({**pair, library.W: scale})
                proof = calc(xy).eq(x * y + side * scale, by=bench.rules).eq(plain.right, by=case)
            else:
                inside = side.body if isinstance(side, t.Sqrt) else s.Variance(*side.parts)
                plain = Comparison(inside, "=", value**2)
                proof = calc(inside).eq(side**2).eq(plain.right, by=library.squaring().at(pair))
            if bench.establish(plain, proof):
                sign = value >= 0
                signed = not isinstance(side, s.Correlation) and not isinstance(value, t.Number)
                extra = signed and bench.establish(sign, calc(value).eq(side, by=fact).ge(0))
                _trade(bench, fact, plain, *[sign] * extra)


def solve_for_outcomes(bench: Workbench, claim: Comparison) -> None:
    """Solve each equation for a variable that is not conditioned on or called independent."""
    blocks = [fact for fact in bench.facts if isinstance(fact, Independent)]
    conditions = (term for level in levels_in(claim, *bench.facts) for term in level)
    pinned = set(walk(*blocks, *conditions))
    for fact in _equations(bench) if pinned else ():
        if not is_pointwise(fact) or (isinstance(fact.left, t.Symbol) and fact.left not in pinned):
            continue
        gap = bench.normal(fact.gap, [])
        for weight, variable in map(monomial, summands(gap)):
            if isinstance(variable, t.Symbol) and variable.random and variable not in pinned:
                formula = expand(variable - gap * as_term(1 / weight))
                solved = Comparison(variable, "=", formula)
                alone = variable not in set(walk(formula))
                if alone and bench.establish(solved, one_step(solved, [fact])):
                    _trade(bench, fact, solved)
                    break


def know_sums(bench: Workbench, claim: Comparison) -> None:
    """Given S = X + Y, the means of X and of Y add up to S. Linearity alone would lose that."""
    for level in levels_in(claim, *bench.facts):
        for condition in level:
            value = bench.normal(condition)
            if not (isinstance(value, ARITHMETIC) or value is not condition):
                continue
            for power in (condition, condition**2):
                mean = Expectation(level, power)
                if bench.context.integrable(power):
                    kept = [reason for reason in bench.everything if reason is not take_out_known]
                    parts = bench.normal(mean, kept)
                    known = Comparison(parts, "=", power)
                    proof = calc(parts).eq(mean, by=kept).eq(power, by=take_out_known)
                    if bench.normal(known.gap) is not ZERO and bench.establish(known, proof):
                        bench.facts.append(known)


def project(bench: Workbench, claim: Comparison) -> None:
    """An equation between means given X may be multiplied by X, or by 1, and then averaged.

    The normal form does this by itself, but for only one equation at a time.
    """
    levels = levels_in(claim, *bench.facts)
    for fact in _equations(bench):
        for fine in levels_in(fact)[1:]:
            for weight, coarse in product((t.ONE, *fine), levels):
                if covers(fine, coarse) and not covers(coarse, fine) and weight.sort == "scalar":
                    _average(bench, fact, weight, coarse)


def _average(bench: Workbench, fact: Comparison, weight: Term, level: Given) -> None:
    mean = Expectation(level, weight * fact.gap)
    if is_defined(bench.context, mean):
        rest = [reason for reason in bench.everything if not is_equation(reason)]
        value = bench.normal(mean, rest)
        zero = Comparison(value, "=", ZERO)
        proof = calc(value).eq(mean, by=rest).eq(0, by=fact)
        if bench.normal(value) is not ZERO and bench.establish(zero, proof):
            bench.facts.append(zero)


def split_groups(bench: Workbench, claim: Comparison) -> None:
    """A mean given a binary variable is the mean in one of two groups."""
    n = bench.normaliser(bench.everything)
    for mean in means_in(bench.normal(claim.gap)):
        if (
            len(mean.given) == 1
            and n.is_binary(label := mean.variables[0])
            and mean.sort == "scalar"
        ):
            chance = Expectation((), label)
            bounds = [chance > 0, chance < 1]
            if all(bench.context.holds(bound) for bound in bounds):
                pairs: dict[Term, Term] = {library.W: label, library.FUNCTION: mean}
                split = replace(library.two_values().claim, pairs)
                bench.establish(split, one_step(split, [library.two_values().at(pairs)]))
                bench.facts.append(split)


def keep_blocks(bench: Workbench, _: Comparison) -> None:
    """If S = X + Y is independent of Z, say what that means for the means of their products."""
    for fact in [fact for fact in bench.facts if isinstance(fact, Independent)]:
        for first, second in permutations(fact.blocks, 2):
            for u, v in product(first, second):
                if u.sort == v.sort == "scalar" and isinstance(bench.normal(u, []), ARITHMETIC):
                    for first_power, second_power in product((u, u**2), (v, v**2)):
                        _factorise(bench, fact, first_power, second_power, v)


def _factorise(bench: Workbench, fact: Independent, u: Term, power: Term, v: Term) -> None:
    alone, other = (Expectation(fact.given, term) for term in (u, power))
    together = Expectation(fact.given, u * power)
    for mean, value in ((together, alone * other), (Expectation((*fact.given, v), u), alone)):
        if is_defined(bench.context, mean - value):
            parts = bench.normal(mean, [linearity])
            known = Comparison(parts, "=", value)
            proof = calc(parts).eq(mean, by=linearity).eq(value, by=fact)
            if bench.normal(mean - value) is not ZERO and bench.establish(known, proof):
                bench.facts.append(known)


ENRICHMENTS = (know_sums, project, split_groups, keep_blocks)


def _sure_events(bench: Workbench, zero: Comparison) -> Iterator[Comparison]:
    """If an indicator is known to be constant, its event or the opposite one is sure."""
    opposite: dict[t.Relation, t.Relation] = {"=": "!=", ">": "<=", ">=": "<"}
    opposite |= {second: first for first, second in opposite.items()}
    for node in walk(zero.left, skip=s.Distributional):
        if isinstance(node, t.Indicator):
            left, relation, right = node.event.parts
            for sure in (node.event, Comparison(left, opposite[relation], right)):
                # Where the event fails, the vanishing term is 1, and this moves the gap to 0 or 1.
                safe = as_term(int(sure.relation != "="))
                moved = right + (-safe if sure.relation in ("<", "<=") else safe)
                line = left + zero.left * (moved - left)
                proof = calc(left).eq(line, by=zero)
                proof = then(proof, sure.relation, right, [cases])
                if bench.establish(sure, proof):
                    yield sure


def _null_integrands(bench: Workbench, solve: Solve) -> Iterator[Comparison]:
    """A hypothesis may say that a nonnegative term has mean zero."""
    for fact in [fact for fact in bench.facts if isinstance(fact, Comparison)]:
        gap = unfold(fact.gap)
        if fact.relation not in ("=", ">=", "<=") or gap.sort != "scalar":
            continue
        for level in distinct(mean.variables for mean in means_in(gap)):
            inner = integrand(gap, level)
            negated = inner.body if isinstance(inner, t.Negation) else -inner
            for term in (inner, negated)[fact.relation != "=" :] if is_known(gap, level) else ():
                bounds = [term >= 0, Expectation((), term) <= 0]
                if not (term.random and all(map(solve, bounds))):
                    continue
                root = term.parts[0] if isinstance(term, t.Abs) or _is_square(term) else term
                zero = Comparison(root, "=", ZERO)
                if bench.establish(zero, one_step(zero, [*bounds, vanishes(term)])):
                    yield from list(_sure_events(bench, zero)) or [zero]


def _is_square(term: Term) -> bool:
    return isinstance(term, t.Power) and term.exponent == 2


def _null_squares(bench: Workbench, solve: Solve) -> Iterator[Comparison]:
    """The hypotheses together may leave no room for a mean square."""
    stated = [fact for fact in bench.facts if isinstance(fact, Comparison)]
    for root in Squares(bench, ZERO, stated).vanishing() if stated else ():
        bound, zero = Expectation((), root**2) <= 0, Comparison(root, "=", ZERO)
        if solve(bound) and bench.establish(zero, one_step(zero, [bound, vanishes(root**2)])):
            yield zero


def equality_cases(bench: Workbench, solve: Solve) -> bool:
    """Add the equations that hold at each outcome because a mean is zero. Say if there are any."""
    for source in (_null_integrands, _null_squares):
        found = [fact for fact in source(bench, solve) if fact not in bench.facts]
        if found:
            bench.facts += found
            return True
    return False
