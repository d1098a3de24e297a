"""What a text takes for granted, made ready for `decide`, and in words for the reader."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from ..deciding.verdict import in_words
from ..display import Words, words
from ..syntax import substitution
from ..syntax import terms as t
from ..syntax.binders import Derivative, ForAll, free
from ..syntax.claims import Binary, Independent
from ..syntax.errors import NotationError, ProofbookError
from ..syntax.families import Family, Member, Sample
from ..syntax.labels import define
from ..syntax.models import Model
from ..syntax.nodes import Node, walk
from ..syntax.notation import Eq, P
from ..syntax.parsing import Law, Reading
from ..syntax.printing import latex
from ..syntax.statistics import Statistic
from ..syntax.ties import require_untied
from .laws import Finite, finite


@dataclass(frozen=True, eq=False)
class Setting:
    """The hypotheses of a question."""

    hypotheses: tuple[t.Claim, ...]
    laws: tuple[Finite, ...] = ()
    alike: tuple[tuple[t.Term, ...], ...] = ()
    names: dict[t.Term, t.Term] = field(default_factory=dict)  # S, after "where S = X + Y"
    sampled: frozenset[Family] = frozenset()  # the iid families

    def _ties(self) -> list[t.Claim]:
        """The hypotheses, and an equation for each pair of terms that a name or a law links."""
        pairs = [*self.names.items(), *((group[0], x) for group in self.alike for x in group[1:])]
        for law in self.laws:
            pairs += [(law.subject, x) for terms in (*law.chances, law.trials) for x in terms]
            pairs += [(law.subject, x.gap) for x in law.moments if isinstance(x, t.Comparison)]
        return [*self.hypotheses, *(Eq(*pair) for pair in pairs)]

    def meaning(self, node: Any) -> Any:
        """The node with its names defined, and with Var(X) as Var(X_1) for an iid family X."""
        if any(isinstance(each, Derivative) for each in walk(node, *self.hypotheses)):
            require_untied(self._ties(), node)
        for name, named in self.names.items():
            node = substitution.replace(node, {name: named})
        families = {each.name: each for each in self.sampled}

        def first_member(part: Any) -> Any:
            inside = walk(part) if isinstance(part, Statistic) else []
            if not inside or any(isinstance(each, Family) for each in inside):
                return part
            plain = (x for x in inside if type(x) is t.Symbol and x.name in families)
            return substitution.replace(part, {x: families[x.name][1] for x in plain})

        return substitution.rewritten(node, first_member) if families else node

    def assuming(self, *more: t.Claim) -> "Setting":
        """With further hypotheses."""
        return replace(self, hypotheses=(*self.hypotheses, *more))

    def said(self) -> list[Words]:
        """Each hypothesis in words."""
        groups = (in_words(each) if each[1:] else words("all the ", *each) for each in self.alike)
        same = [words(each, " have the same distribution") for each in groups]
        return [*(law.said for law in self.laws), *map(worded, self.hypotheses), *same]


def worded(claim: t.Claim) -> Words:
    """A claim, with relations between events written as such."""
    match claim:
        case t.Comparison(t.Indicator(a), "<=", t.Indicator(b)):
            return words(rf"${_event(a)} \subset {_event(b)}$")
        case t.Comparison(t.Sum(terms), "=", t.Number(1)) if set(map(type, terms)) == {t.Indicator}:
            return words("exactly one of ", in_words(x.children[0] for x in terms), " happens")
        case Independent():
            return words(_lettered(claim))
    return words(claim)


def _event(event: t.Comparison) -> str:
    return latex(event) if isinstance(event.left, t.Event) else f"({latex(event)})"


def _lettered(claim: Any) -> Any:
    """Events are independent if the variables that stand for them are, as those may be 0 or 1."""
    if not isinstance(claim, Independent):
        return claim

    def letter(term: t.Term) -> t.Term:
        inner = term.event.left if isinstance(term, t.Indicator) else term
        return inner if isinstance(inner, t.Event) else term

    blocks = tuple(tuple(map(letter, block)) for block in claim.blocks)
    return Independent(blocks, claim.given, claim.events)


def comparisons(claim: t.Claim) -> Iterator[t.Claim]:
    """What has to be shown. That events are independent is a product rule for each set of them."""
    terms = [x for block in claim.blocks for x in block] if isinstance(claim, Independent) else []
    events = [each.event for each in terms if isinstance(each, t.Indicator)]
    if not (isinstance(claim, Independent) and len(events) == len(terms) == len(claim.blocks) < 5):
        yield claim
        return
    given: list[Any] = [*claim.events, *claim.given]
    for count in range(2, len(events) + 1):
        for some in combinations(events, count):
            chances = tuple(P(each, given=given) for each in some)
            yield Eq(P(*some, given=given), t.Product(chances))


def _definition(claim: t.Claim, lawful: set[t.Term]) -> tuple[t.Term, t.Term] | None:
    """The name and its meaning, if the hypothesis is one such as S = X + Y or mu = E[X]."""
    if not isinstance(claim, t.Comparison) or claim.relation != "=":
        return None
    name, _, body = claim.parts
    if type(name) is not t.Symbol:
        return None
    if type(body) is t.Number and not name.random:
        return name, body
    if name in lawful or name in free(body) or not body.children:
        return None
    try:
        return (name, define(name.name, body)) if name.random == body.random else None
    except ProofbookError:
        return None


def _laws(named: list[Law], alike: list[Any]) -> tuple[list[Finite], list[t.Claim]]:
    """The laws, shared among variables that are alike. A bare "Bernoulli" is only 0 or 1."""
    for group in alike:
        known = next((law for law in named if law.subject in set(group)), None)
        lawful = {law.subject for law in named}
        named += [known._replace(subject=x) for x in group if known and x not in lawful]
    subjects = [law.subject for law in named]
    if len(set(subjects)) < len(subjects):
        raise NotationError("A variable is given two laws; give each one.")
    for subject in subjects:
        if (
            not subject.random
            or not isinstance(subject, t.Symbol | Member)
            or type(subject) is t.Event
        ):
            raise NotationError("Give a law to one variable, as in “X is a fair die”.")
    vague = [law for law in named if law.name == "bernoulli" and not law.parameters]
    laws = [finite(law) for law in named if not any(law is each for each in vague)]
    return laws, [closed(Binary((law.subject,))) for law in vague]


def closed(claim: t.Claim) -> t.Claim:
    """For each value of its index, if it has one."""
    members = (each for each in walk(claim) if isinstance(each, Member))
    indices = {each.position for each in members} & free(claim)
    for index in (each for each in indices if each.children):
        claim = ForAll(index, claim)  # type: ignore[arg-type]
    return claim


def setting_of(reading: Reading) -> Setting:
    """The hypotheses that a text states."""
    hypotheses = list(map(_lettered, reading.hypotheses))
    samples = [each for each in hypotheses if isinstance(each, Sample) and each.alike]
    sampled = frozenset(x for each in samples for x in each.families if isinstance(x, Family))
    setting = Setting((), sampled=sampled)
    lawful = {law.subject for law in reading.laws} | {x for each in reading.alike for x in each}
    modelled = any(isinstance(each, Model) for each in hypotheses)
    kept: list[Node] = []
    for claim in hypotheses:
        found = None if modelled else _definition(setting.meaning(claim), lawful)
        if found is None:
            kept.append(claim)
        else:
            setting.names[found[0]] = found[1]
    named = [x._replace(parameters=tuple(map(setting.meaning, x.parameters))) for x in reading.laws]
    laws, binary = _laws(named, list(reading.alike))
    lawful = {law.subject for law in laws}
    named_alike = {x.subject: (x.name, *map(id, x.parameters)) for x in named}
    alike = [
        group
        for group in reading.alike
        if not (set(group) <= lawful and len({named_alike[x] for x in group}) == 1)
    ]
    meant = (*map(setting.meaning, kept), *binary)
    return replace(setting, hypotheses=meant, laws=tuple(laws), alike=tuple(alike))
