"""Hypotheses and definitions as the sentences of a textbook, with $inline math$."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

from ...results.numbered import Part
from ...results.special import Family
from ...syntax.binders import ForAll
from ...syntax.claims import Binary, Moments
from ...syntax.families import Size
from ...syntax.nodes import walk
from ...syntax.printing import RELATIONS, latex, sentence, series
from ...syntax.terms import Claim, Comparison
from ..readback import printed, read_back

Hypothesis: TypeAlias = Claim | str  # a family's are already in words

_QUANTIFIED = re.compile(r"(?P<formula>\$[^$]+\$)(?P<over> for all .*)")


class Condition(str):
    """A family's hypothesis. The same words say something else under other abbreviations."""

    definitions: frozenset[str] = frozenset()

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, Condition) and self.definitions == other.definitions
        return same and str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def mentions(text: str, name: str) -> bool:
    """Whether some LaTeX may have the name in it. A name such as Dᵢ may be there as Dⱼ or D₁."""
    stem, _, subscript = name.partition("_")
    if re.search("[A-Za-z]", subscript) and re.search(rf"(?<![\\A-Za-z]){re.escape(stem)}_", text):
        return True
    return bool(re.search(rf"(?<![\\A-Za-z]){re.escape(name)}(?![A-Za-z0-9_])", text))


def _condition(words: str, definitions: Sequence[str]) -> Condition:
    reached = [words]
    for text in reached:
        reached += [d for d in definitions if d not in reached and mentions(text, defined(d))]
    made = Condition(words)
    made.definitions = frozenset(reached[1:])
    return made


def separately(claims: Iterable[Claim]) -> list[Hypothesis]:
    """One hypothesis for each term, so that binary(Y) is seen to be a part of binary(Y, h(X))."""
    found: list[Hypothesis] = []
    for claim in claims:
        match claim:
            case Moments(order, terms):
                found += [Moments(order, (term,)) for term in terms]
            case Binary(terms):
                found += [Binary((term,)) for term in terms]
            case _:
                found.append(claim)
    return list(dict.fromkeys(found))


def hypotheses_of(part: Part) -> list[Hypothesis]:
    """What a part assumes."""
    if isinstance(part, Family):
        view = printed(part)
        return [_condition(words, view.definitions) for words in view.hypotheses]
    return separately(part.hypotheses)


def _ranges(hypotheses: Sequence[Hypothesis]) -> dict[Hypothesis, str]:
    """A lower bound and then an upper bound on one term read as one: 0 < π < 1."""
    texts: dict[Hypothesis, str] = {}
    for low, high in pairwise(hypotheses):
        bounds: tuple[Hypothesis, Hypothesis] = low, high
        if isinstance(low, ForAll) and isinstance(high, ForAll) and low.variable is high.variable:
            bounds = low.body, high.body
        match bounds:
            case Comparison(term, ">" | ">=" as above, floor), Comparison(same, "<" | "<=", _):
                if term is same and not isinstance(high, str):
                    relation = RELATIONS[above.replace(">", "<")]
                    texts |= {low: f"${latex(floor)} {relation} {sentence(high)[1:]}", high: ""}
    return texts


def clauses(hypotheses: Sequence[Hypothesis], again: str = "that") -> str:
    """The hypotheses, to follow "Suppose that". Clauses after the first begin with `again`."""
    claims = [each for each in hypotheses if not isinstance(each, str)]
    if claims and (worded := [each for each in hypotheses if isinstance(each, str)]):
        return f"{clauses(claims, again)}, and {f'{again} {clauses(worded, again)}'.lstrip()}"
    binary = tuple(term for h in hypotheses if isinstance(h, Binary) for term in h.terms)
    others = [h for h in hypotheses if not isinstance(h, Binary)]
    merged = [Binary(binary), *others] if binary else others
    formulas, random, wordy = [], [], []
    quantified: dict[tuple[str, frozenset[Size]], list[str]] = {}
    texts = {h: h if isinstance(h, str) else sentence(h) for h in merged} | _ranges(hypotheses)
    for hypothesis, text in texts.items():
        if not text:
            continue
        if isinstance(hypothesis, Comparison) and hypothesis.gap.random:
            random.append(text)
        elif text.count("$") == 2 and text[0] == text[-1] == "$":
            formulas.append(text)
        elif isinstance(hypothesis, Claim) and (each := _QUANTIFIED.fullmatch(text)):
            sizes = frozenset(node for node in walk(hypothesis) if isinstance(node, Size))
            quantified.setdefault((each["over"], sizes), []).append(each["formula"])
        else:
            wordy.append(text)
    wordy += [series(each) + over for (over, _), each in quantified.items()]
    groups = [*wordy, *([series(formulas)] if formulas else [])]
    if random:
        groups.append(f"{series(random)} almost surely")
    said, *rest = groups
    if rest:
        *middle, last = (f"{again} {group}".lstrip() for group in rest)
        said = ("; " if middle else ", ").join([said, *middle, f"and {last}"])
    return read_back(said, claims) if claims else said


def defined(definition: str) -> str:
    """The name that a definition in LaTeX defines, without any arguments."""
    return re.split(r" = |(?:\{?\\left)?\(", definition)[0]


def by_name(definitions: Iterable[str]) -> dict[str, str]:
    """Each name's last definition."""
    return {defined(each): each for each in definitions}


def common(first: Iterable[Hypothesis], *others: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The hypotheses that are in every list."""
    return [each for each in first if all(each in other for other in others)]


def equations(definitions: Iterable[str]) -> str:
    """Definitions in LaTeX, to follow "Write" or "where"."""
    return series(f"${definition}$" for definition in definitions)


def setting(opening: str, used: Sequence[str], definitions: Sequence[str]) -> str:
    """The opening, with the definitions that it `used`, and then the other definitions."""
    early = [definition for definition in definitions if definition in used]
    late = [definition for definition in definitions if definition not in used]
    sentences = []
    if opening:
        sentences.append(f"{opening}, where {equations(early)}." if early else f"{opening}.")
    if late:
        sentences.append(f"Write {equations(late)}.")
    return " ".join(sentences)
