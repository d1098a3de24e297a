"""From a whole text to what it claims, what it asks for and what it assumes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import notation
from .. import terms as t
from ..binders import ForAll
from ..errors import TooLarge
from ..models import Model
from .clauses import Clauses, Law, Phrase, declare, is_about_indices
from .formulas import Formulas
from .letters import Letters
from .lines import lines
from .roles import sentences
from .scope import Scope
from .sentences import Sentence, sorted_out
from .source import Source, Unreadable
from .tokens import Scanner
from .trees import Part, bare, extent, kind, leaves, parse

NO_LETTERS = Letters()


class Line(NamedTuple):
    """One claim or one relation of a chain, with the reason after it and where it was typed."""

    claim: t.Claim
    reason: str
    start: int
    end: int
    continues: bool  # whether its left side is the right side of the line before


@dataclass(frozen=True, eq=False)
class Reading:
    """All that a text says. `terms` are those that stand alone, or are followed by "= ?"."""

    lines: tuple[Line, ...]
    terms: tuple[t.Term, ...]
    hypotheses: tuple[t.Claim, ...]
    laws: tuple[Law, ...]
    alike: tuple[tuple[t.Term, ...], ...]  # variables that share a law, or X_i if its family does


class _Reader:
    def __init__(self, text: str, letters: Letters, start: t.Term | None) -> None:
        self.source = source = Source.of(text, english=letters is NO_LETTERS)
        trees = []
        for begin, end, reason in lines(source):
            tokens = Scanner(source, letters, begin, end).scan()
            tokens = [x for x in tokens if source.text[slice(*extent(x))] != "\n"]
            parsed = [parse(source, each) for each in sentences(source, tokens, letters.meanings)]
            trees += [(tree, reason * (tree is parsed[-1])) for tree in parsed]
        self.scope = Scope(source, letters, [tree for tree, _ in trees])
        self.formulas = Formulas(self.scope)
        self.clauses = Clauses(self.formulas)
        self.sentences = sorted_out(trees)
        self.last = start
        self.lines: list[Line] = []
        self.terms: list[t.Term] = []

    def read(self) -> Reading:
        assumed = [phrase for each in self.sentences for phrase in each.assumed]
        for phrase in assumed:
            phrase.subjects = phrase.subjects or self._everything()
            declare(self.formulas, phrase)
        for phrase in (x for each in self.sentences for x in each.claimed if "disjoint" in x.words):
            declare(self.formulas, phrase)
        assignments = [each for each in assumed if _sign(each) == "assigned"]
        hypotheses: list[t.Claim] = [self._model(assignments)] if assignments else []
        for phrase in (each for each in assumed if _sign(each) != "assigned"):
            hypotheses += self.clauses.claims(phrase, assumed=True)
        for sentence in self.sentences:
            self._claimed(sentence)
        return Reading(
            tuple(self.lines),
            tuple(self.terms),
            _limited([*hypotheses, *self.clauses.conditions]),
            tuple(self.clauses.laws),
            tuple(map(tuple, self.clauses.alike)),
        )

    def _everything(self) -> list[Part]:
        """What "if independent" or "for a fair die" is about: each capital in the claims."""
        claimed = (x for each in self.sentences for phrase in each.claimed for x in phrase.subjects)
        names = [leaf for part in claimed for leaf in leaves(part) if leaf.type == "NAME"]
        return list({x.value: x for x in reversed(names) if x.value.head.isupper()}.values())[::-1]

    def _model(self, assignments: list[Phrase]) -> Model:
        sides: list[Any] = [self.formulas.terms(x.subjects[-1].children[::2]) for x in assignments]
        with self.scope.blaming(assignments[0].subjects[0]):
            model = Model(tuple(map(tuple, sides)))
        self.scope.model = model
        return model

    def _add(self, claim: t.Claim, parts: list[Part], continues: bool = False) -> None:
        self.lines.append(Line(claim, "", *self.source.span(*extent(*parts)), continues))

    def _claimed(self, sentence: Sentence) -> None:
        count = len(self.lines)
        for phrase in sentence.claimed:
            last = phrase.subjects[-1] if phrase.subjects else None
            plain = last is not None and not (phrase.predicates or phrase.over or phrase.given)
            if plain and self._is_chain(last) and len(phrase.subjects) == 1:
                self._chain(last)
            elif plain and kind(last) != "comparison":
                self.terms += map(self._side, phrase.subjects)
                self.last = self.terms[-1]
            else:
                before = len(self.clauses.laws), len(self.clauses.alike)
                claims = self.clauses.claims(phrase, assumed=False)
                parts = [*phrase.subjects, *phrase.predicates]
                if not claims or before != (len(self.clauses.laws), len(self.clauses.alike)):
                    parts.sort(key=extent)
                    self.scope.refuse(parts, "@ can only be assumed; put “Assume” before it.")
                for claim in claims:
                    self._add(claim, sorted(parts, key=extent))
        if len(self.lines) > count:
            self.lines[-1] = self.lines[-1]._replace(reason=sentence.reason)

    def _is_chain(self, part: Part) -> bool:
        if kind(part) != "comparison":
            return kind(part) == "continuation"
        special = {"in", "subset", "assigned"} & {x.value for x in part.children[1::2]}
        ends = {str(getattr(bare(each), "value", "")) for each in part.children[::2]}
        sets = all(map(self.formulas.events.is_event, part.children[::2]))
        return not (special or sets or ends & {"∞", "∅"})

    def _side(self, part: Part) -> t.Term:
        """A term, which may be "the mean of a fair die"."""
        if kind(part) != "summary" or kind(law := part.children[1]) != "law":
            return self.formulas.term(part)
        taken = {name.head for name in self.scope.names}
        subject = t.Symbol(next((x for x in "XYZW" if x not in taken), "X_0"), "scalar", True)
        self.clauses.laws.append(self.clauses.law(subject, law))
        summary: t.Term = getattr(notation, part.children[0].value)(subject)
        return summary

    def _chain(self, part: Part) -> None:
        parts: list[Any] = list(part.children)
        continues = kind(part) == "continuation"
        if not continues:
            self.last = self._side(parts[0])
        elif self.last is None:
            self.scope.refuse(part, "@ has no left side, and no line before it.")
        elif self.terms and self.terms[-1] is self.last:
            self.terms.pop()
            continues = False
        links = parts[kind(part) == "comparison" :]
        for sign, side in zip(links[::2], links[1::2], strict=True):
            if kind(side) == "QUERY" and sign.value == "=":
                self.terms.append(self.last)
                continue
            right = self._side(side)
            with self.scope.blaming(part):
                claim = t.Comparison(self.last, sign.value, right)
            self._add(claim, [parts[0] if sign is links[0] else sign, side], continues)
            self.last, continues = right, True


def _limited(hypotheses: list[t.Claim]) -> tuple[t.Claim, ...]:
    """Beside i != j, an equation that is assumed for all i and j is assumed only of such pairs."""
    for condition in filter(is_about_indices, list(hypotheses)):
        for at, claim in enumerate(hypotheses):
            variables, body = claim.peeled() if isinstance(claim, ForAll) else ((), claim)
            if (
                isinstance(body, t.Comparison)
                and "=" in body.relation != "!="
                and set(condition.children) <= set(variables)
            ):
                where = notation.indicator(condition)
                gap = body.left if body.right is t.ZERO else body.left - body.right
                limited = t.Comparison(where * gap, body.relation, t.ZERO)
                hypotheses[at] = notation.for_all(variables, limited)
    return tuple(dict.fromkeys(hypotheses))


def _sign(phrase: Phrase) -> object:
    """The first relation in a phrase that has nothing else."""
    [*_, last] = phrase.subjects or [None]
    alone = len(phrase.subjects) == 1 and not phrase.predicates and kind(last) == "comparison"
    return last.children[1].value if alone and len(last.children) == 3 else None


def read(text: str, letters: Letters = NO_LETTERS, start: t.Term | None = None) -> Reading:
    """Claims, chains and hypotheses. A first line such as "= E[X]" continues from `start`."""
    try:
        return _Reader(text, letters, start).read()
    except RecursionError:
        raise TooLarge("The text nests too deeply; split it up.") from None


def _is_plain(reading: Reading) -> bool:
    return not (reading.hypotheses or reading.laws or reading.alike)


def read_term(text: str, letters: Letters = NO_LETTERS) -> t.Term:
    """One formula, with no relation in it."""
    reading = read(text, letters)
    if reading.lines:
        raise Unreadable("Give just the formula, with no equals sign.", 0, len(text))
    if len(reading.terms) != 1 or not _is_plain(reading):
        raise Unreadable("Give one formula, and nothing else.", 0, len(text))
    return reading.terms[0]


def read_claim(text: str, letters: Letters = NO_LETTERS) -> t.Claim:
    """One claim, such as a comparison or "X and Y are independent", with no hypotheses."""
    reading = read(text, letters)
    if len(reading.lines) != 1 or reading.terms or not _is_plain(reading):
        raise Unreadable("Give one claim, such as E[X] >= 0, and nothing else.", 0, len(text))
    return reading.lines[0].claim
