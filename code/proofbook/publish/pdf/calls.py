"""Typst source. Text is escaped and strings are quoted, so nothing an author writes can run."""

import re
from collections.abc import Mapping, Sequence

from ..escaping import typst_string

_SYNTAX = re.compile(r"""[][\\#$*_`<>@=+/~"'-]|(?<![a-z)])\.|\.(?=\.)""")
_NUMBERED = re.compile(
    r"(Chapter|Section|Theorem|Proposition|Lemma|Corollary|[Ee]xample|Exercise|Figure|Table) (?=\d)"
)
_TIED = re.compile(  # spaces at which no line should end
    r"(?<=\bet) (?=al\.)|(?<=^ almost) (?=surely)|(?<=\b[Ss]ee) $|(?<=\.) (?=Then:?$)"
)


class Code(str):
    """An argument that is already a Typst expression."""


def content(markup: str) -> Code:
    """Markup, as an argument."""
    return Code(f"[{markup}]")


def escaped(text: str) -> str:
    """Markup that prints as this text, with a true minus sign. A very long word may break."""
    spaced = re.sub(r"(?<!\S)-(?=\d)", "−", re.sub(r"[ \t\r\n]+", " ", text))
    spaced = _NUMBERED.sub("\\1\N{NBSP}", spaced)
    spaced = _TIED.sub("\N{NBSP}", spaced)
    pieces = re.sub(r"[!-,.0-~]{36}(?=\S)", "\\g<0>\n", spaced).split("\n")
    return "#box();".join(_SYNTAX.sub(r"\\\g<0>", piece) for piece in pieces)


def _value(value: object) -> str:
    match value:
        case Code():
            return value
        case str():
            return typst_string(value)
        case Mapping():
            return _arguments((), value)
        case Sequence():
            return _arguments(value, {})
    return str(value).lower()


def _arguments(positional: Sequence[object], named: Mapping[str, object]) -> str:
    pairs = (f"{name.replace('_', '-')}: {_value(value)}" for name, value in named.items())
    return "(" + "".join(f"{each}, " for each in (*map(_value, positional), *pairs)) + ")"


def call(function: str, /, *positional: object, **named: object) -> str:
    """Markup that calls one of Typst's functions, or one of the templates'."""
    return f"#{function}{_arguments(positional, named)};"
