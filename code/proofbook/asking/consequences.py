"""Laws and likeness as hypotheses that `decide` can use, and whether a table respects them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise

from ..display import Words, words
from ..refute import Table
from ..syntax import terms as t
from ..syntax.claims import Binary, Independent, Moments
from ..syntax.errors import ProofbookError
from ..syntax.families import Member
from ..syntax.nodes import Node, walk
from ..syntax.notation import E, Eq, Var
from ..syntax.statistics import (
    Correlation,
    Covariance,
    Deviation,
    Statistic,
    Variance,
    variables_of,
)
from ..syntax.substitution import replace
from .laws import Finite
from .outcomes import Outcomes
from .question import Setting, closed

_SPREADS = Variance, Deviation, Covariance, Correlation


def _statistics(about: Sequence[Node], variables: set[t.Term]) -> list[t.Term]:
    """The summaries that involve no other variable."""
    found = (x for x in walk(*about) if isinstance(x, Statistic) and not x.random)
    return [each for each in found if set() < set(variables_of(each)) <= variables]


def _degree(node: Node) -> int:
    """The highest order of moment that may be needed to work something out."""
    inner = [_degree(each) for each in node.children]
    if isinstance(node, t.Symbol):
        return int(node.random)
    if isinstance(node, t.Power):
        return inner[0] * (node.parts[1] if node.random else 1)
    if isinstance(node, t.Product) and node.random:
        return sum(inner)
    return max(inner, default=0) * (2 if isinstance(node, _SPREADS) else 1)


def is_exact(law: Finite) -> bool:
    """Whether its consequences fix the law, as they do if it has two values."""
    return len(law.chances) == 2


def _of_law(law: Finite, about: Sequence[Node]) -> Iterator[t.Claim]:
    x = law.subject
    yield from law.moments
    yield from law.higher[: max(0, max(map(_degree, about), default=0) - 2)]
    if not law.chances:
        return
    values = [value for value, _ in law.chances]
    stand_in = x if isinstance(x, t.Symbol) else t.Symbol("X", "scalar", True)
    outcomes = Outcomes([law._replace(subject=stand_in)])
    binary = set(values) == {t.ZERO, t.ONE}
    if is_exact(law):
        yield Binary((x,)) if binary else Eq((x - values[0]) * (x - values[1]), 0)
    if not binary:
        values.sort(key=lambda value: value.parts[0])
        yield from (x >= values[0], x <= values[-1], Moments(4, (x,)))
    for summary in (E,) if is_exact(law) else (E, Var):
        yield Eq(summary(x), outcomes.value(summary(stand_in)))
    for other in [] if binary else _statistics(about, {x}):
        with suppress(ProofbookError):
            yield Eq(other, outcomes.value(other))


def are_independent(variables: set[t.Term], hypotheses: Sequence[t.Claim]) -> bool:
    """Whether one hypothesis says that they are mutually independent."""
    return len(variables) < 2 or any(
        variables <= {x for block in claim.blocks if len(block) == 1 for x in block}
        for claim in hypotheses
        if isinstance(claim, Independent) and not (claim.given or claim.events)
    )


def _is_family(group: Sequence[t.Term]) -> bool:
    return len(group) == 1


def _of_likeness(
    group: Sequence[t.Term], setting: Setting, about: Sequence[Node]
) -> Iterator[t.Claim]:
    [first, *_] = group
    for x, y in pairwise([first.family[1], first] if _is_family(group) else group):  # type: ignore[attr-defined]
        yield from map(closed, (Eq(E(y), E(x)), Eq(Var(y), Var(x))))
    exchangeable = are_independent(set(group), setting.hypotheses)
    for x, y in combinations(group, 2) if all(isinstance(x, t.Symbol) for x in group) else ():
        own = [each for z in (x, y) for each in _statistics(about, {z})]
        for summary in _statistics(about, {x, y}) if exchangeable else own:
            if not any(summary is plain(z) for plain in (E, Var) for z in (x, y)):
                yield Eq(summary, replace(summary, {x: y, y: x}))


def consequences(setting: Setting, *about: Node) -> dict[t.Claim, Words]:
    """Hypotheses that follow from the laws and likenesses, each with the words of its source."""
    found: dict[t.Claim, Words] = {}
    for law in setting.laws:
        stated = [*law.conditions, *_of_law(law, [*about, *setting.hypotheses])]
        found |= dict.fromkeys(map(closed, stated), law.said)
    for group in setting.alike:
        said = words("the variables have the same distribution")
        found |= dict.fromkeys(_of_likeness(group, setting, [*about, *setting.hypotheses]), said)
    return found


def few_values(setting: Setting) -> Iterator[list[t.Claim]]:
    """Supports on which equal means and variances make equal laws."""
    alike = [x for group in setting.alike for x in group]
    yield [closed(Binary((x,))) for x in alike]
    yield [closed(Eq(x**3, x)) for x in alike]


def _members(table: Table, group: Sequence[t.Term]) -> Sequence[t.Term]:
    [first, *_] = group
    if not (_is_family(group) and isinstance(first, Member)):
        return group
    return [first.family[at + 1] for at in range(int(table.value(first.family.over)))]


def _margin(table: Table, term: t.Term) -> Counter[object]:
    chances: Counter[object] = Counter()
    for value, chance in zip(table.value(term), table.rows.values(), strict=True):
        chances[value] += chance  # type: ignore[assignment]
    return chances


def respects(table: Table, setting: Setting) -> bool:
    """Whether a table that meets the consequences is sure to meet the laws and likenesses too."""
    same = all(
        _margin(table, x) == _margin(table, y)
        for group in setting.alike
        for x, y in pairwise(_members(table, group))
    )
    return same and all(map(is_exact, setting.laws))
