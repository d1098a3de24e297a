"""What the letters of a statement stand for, which its formulas do not show.

A capital or an ε that is not mentioned is a real random variable.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from .binders import Indexed
from .families import Family, Index, Member, Size
from .models import Model
from .names import typeset
from .nodes import Node, walk
from .printing import latex, sentence, series
from .python_text import text
from .terms import Claim, Event, Function, Named, Symbol

Kinds: TypeAlias = Mapping[str, Sequence[str]]  # a noun, and the letters that it describes
Described: TypeAlias = tuple[str, list[str]]  # a noun, and a letter or a family's members

_NOUNS = {
    ("scalar", True): "random variable",
    ("vector", True): "random vector",
    ("scalar", False): "constant",
    ("vector", False): "constant vector",
    ("matrix", False): "constant matrix",
}
_LOOKS_RANDOM = re.compile(r"(\\(hat|bar|tilde)\{)*([A-Z]|\\varepsilon)")


def _noun(node: Node) -> str | None:
    match node:
        case Size():
            return "positive whole number"
        case Index():
            return None
        case Event():
            return "event"
        case Family(name, _, random, _, entry):
            return _noun(Symbol(name, entry, random))
        case Symbol(name, "scalar", True) if _LOOKS_RANDOM.match(typeset(name)):
            return None
        case Symbol(_, sort, random):
            return _NOUNS[sort, random]
        case Function():
            return "function"
    return None


def letters(*nodes: Node, show: Callable[[Node], str] = sentence) -> dict[Node, Described]:
    """The letters that need introducing, by kind and in alphabetical order."""
    found = sorted(filter(_noun, walk(*nodes)), key=text)
    described = {
        each: (noun, written_as(each, show))
        for noun in ("positive whole number", *_NOUNS.values(), "function", "event")
        for each in found
        if _noun(each) == noun
    }
    for index in _unexplained(walk(*nodes)):
        described[index] = f"whole number from 1 to {show(index.over)}", [show(index)]
    return described


def by_kind(described: Iterable[Described]) -> Kinds:
    """The letters that each noun describes."""
    found: dict[str, list[str]] = {}
    for noun, names in described:
        found.setdefault(noun, []).extend(names)
    return found


def _unexplained(nodes: Sequence[Node]) -> list[Index]:
    """The indices whose range shows neither in a sum nor in a family that they number."""
    shown = {node.position for node in nodes if isinstance(node, Member)}
    shown |= {node.variable for node in nodes if isinstance(node, Indexed)}
    return [node for node in nodes if isinstance(node, Index) and node not in shown]


def written_as(letter: Node, show: Callable[[Node], str] = sentence) -> list[str]:
    """How a letter is introduced: by itself or, for a family, by its members."""
    if isinstance(letter, Family):
        return [show(letter[1]), "…", show(letter[letter.over])]
    return [show(letter)]


def _listed(names: Sequence[str]) -> str:
    return series(names).replace("… and", "…,")


def _plural(noun: str) -> str:
    return re.sub(" from |$", r"s\g<0>", noun, count=1).replace("matrixs", "matrices")


def _described(noun: str, names: Sequence[str]) -> str:
    return f"{'an' if noun == 'event' else 'a'} {noun}" if len(names) == 1 else _plural(noun)


def introduced(noun: str, names: Sequence[str], words: str = "") -> str:
    """As in "constants a and b", with any other `words` for the noun."""
    return f"{words or (noun if len(names) == 1 else _plural(noun))} {_listed(names)}"


def _clauses(clauses: Sequence[str]) -> str:
    *others, last = clauses
    return ", ".join([*others, f"and {last}"]) if others else last


def let(kinds: Kinds) -> str:
    """As in "Let a and b be constants, and f a function.", or nothing."""
    clauses = [
        f"{_listed(named)} {'' if index else 'be '}{_described(noun, named)}"
        for index, (noun, named) in enumerate(kinds.items())
    ]
    return f"Let {_clauses(clauses)}." if clauses else ""


def here(described: Iterable[Described], *more: str) -> str:
    """As in "Here a and b are constants, and f is a function.", or nothing."""
    clauses = [
        f"{_listed(named)} {'is' if len(named) == 1 else 'are'} {_described(noun, named)}"
        for noun, named in by_kind(described).items()
    ]
    return f"Here {_clauses([*clauses, *more])}." if clauses or more else ""


def definitions(*nodes: Node) -> list[Named]:
    """The definition of each name in the nodes, earlier ones first."""
    return list(dict.fromkeys(node.original for node in walk(*nodes) if isinstance(node, Named)))


def defining(named: Named) -> str:
    """A definition as an equation in LaTeX."""
    return f"{latex(named)} = {latex(named.body)}"


def with_models(hypotheses: Sequence[Claim], *nodes: Node) -> tuple[Claim, ...]:
    """The hypotheses, and the model that any do(...) takes for granted."""
    models = (node for node in walk(*hypotheses, *nodes) if isinstance(node, Model))
    return tuple(dict.fromkeys([*hypotheses, *models]))


def legend(*nodes: Node, stated: Sequence[Claim] = (), rich: bool = True) -> str:
    """As in "Here a is a constant, and k = 2a.", with any model that is not `stated`."""
    show = sentence if rich else text
    clauses = [f"${defining(d)}$" if rich else f"{d} = {d.body}" for d in definitions(*nodes)]
    models = (node for node in walk(*nodes) if isinstance(node, Model) and node not in stated)
    clauses += [sentence(model) if rich else f"model = {model}" for model in models]
    return here(letters(*nodes, show=show).values(), *clauses)


def provided_that(hypotheses: Iterable[str]) -> str:
    """What follows a claim. After "given Z", an "and" would seem to add a condition."""
    listed = "; ".join(hypotheses)
    return f", provided that {listed}" if listed else ""


def in_full(claim: Claim, hypotheses: Sequence[Claim]) -> str:
    """A claim with all that it takes to read it rightly, in words with $inline math$."""
    provided = provided_that(map(sentence, hypotheses))
    return f"{sentence(claim)}{provided}. {legend(claim, *hypotheses, stated=hypotheses)}".rstrip()
