"""Divides a typed line into words, formulas, stops and remarks in brackets."""

import re
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from ...syntax.parsing.source import GREEK
from ...syntax.parsing.vocabulary import OPERATORS

SIGN = r"[=<>≤≥≠⩽⩾≦≧]|\\(?:[lg]eq?(?:slant)?|neq?|[lg]t)(?![a-z])"
_SPELLINGS = [
    (re.compile(pattern), new)
    for pattern, new in (
        (r"\\(?:begin|end)\{(?:align|aligned|equation|gather|split)\*?\}|\\[][()]|\$", ""),
        (r"\\tag\{[^{}]*\}|\\q?quad\b|&&|(?<!\S)&|&(?=[=<>]|\\[lgn]e)|(?<=[=<>])&", "  "),
        (r"[⟺⇔]|<==?>|\\(?:iff|(?:Longl|L)eftrightarrow)\b", " iff "),
        (r"[⇒⟹]|==?>|\\(?:implies|(?:Longr|R)ightarrow)\b", " implies "),
        (r"∴|\\therefore\b", " so "),
        (r"\b([Ll]et \S+) be the event(?: that)? ([^,;]*?)(?=[,;]|\.?$|\. )", r"\1 = {\2}"),
        (
            r"\b([Ll]et \S+ (?=be|denote)|[Ww]rite \S+ (?=for))\w+(?: the(?: [a-z]{4,})+)? "
            r"(?![A-Za-z]{2,}(?![\w(\[])|a |\d)",
            r"\1= ",
        ),
        (r"[∀]|\\forall\b", " for all "),
        (r"(?:#|//|\s--|\s—)\s*(.*)", r" (by \1)"),
    )
]
_TEXT = re.compile(r"\\(?:text(?:rm|it)?|mbox)\{([^{}]*)\}")
_TOKEN = re.compile(
    r"(?P<stop>[,;]|:(?!=)|(?<!\.)[.!?](?=\s|$))"
    r"|(?P<cited>(?i:(?:theorem|thm|prop(?:osition)?|lemma|corollary|ex(?:ercise)?|line|step"
    r"|eq(?:uation)?)s?\.? ?\(?\d[\d.]*"
    r"(?<!\.)\)?(?:\([a-z]\))?|(?:by|from|and|in|into|with|using) \((?:\d|\*|i+)\)(?=[ ,.]|$)"
    r"|i\.i\.d\.?|i\.e\.|e\.g\.|a\.s\.|w\.r\.t\.))"
    r"|(?P<open>[(\[{])"
    r"|sum over [a-z]\b(?: of\b)?|sum from \S+ to \S+(?: of\b)?|\\[A-Za-z]+|\\[,;:! ]|[_^][A-Za-z]+"
    r"|(?P<letters>[A-Za-z]+(?:['’][st]\b)?)|.",
)
_SHORT = re.compile(r"(?i:a[nst]|b[ey]|do|i[efnst]|no|o[fnr]|so|to|u[ps]|we)(?<![A-Z])")
_NOTATION = re.compile(
    rf"(?![TtWw]hat)(?:{'|'.join(GREEK)}|[A-Za-z])?(?:hat|bar|tilde|star)?|{'|'.join(GREEK)}|times|plus|minus"
)
_WITHIN_EVENTS = {"and", "or", "not", "given"}


class Piece(NamedTuple):
    """A stretch of a line. An aside is without its brackets."""

    kind: Literal["word", "formula", "stop", "aside"]
    text: str


def outside_brackets(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """The matches that no bracket encloses."""
    for match in re.finditer(pattern, text):
        before = text[: match.start()]
        if sum(map(before.count, "([{")) <= sum(map(before.count, ")]}")):
            yield match


def compares(text: str) -> bool:
    """Whether a relation stands outside all brackets."""
    return any(outside_brackets(SIGN, text))


def _is_word(letters: str, rest: str, names: Container[str]) -> bool:
    if letters in names or re.match(r"[_^(\[{\d\u0300-\u036f]|\\left", rest):
        return False
    if letters in OPERATORS:  # "the log of", but not "log X"
        alone = re.match(r"\s*(?:[,.;:]|$|(?:of|is|and|[a-z]{4,}) )", rest)
        spelled = len(letters) > 6 or letters.lower() in ("mean", "do")
        return (len(letters) > 2 and bool(alone or spelled)) or letters == "do"
    if len(letters) < 3:
        return bool(_SHORT.fullmatch(letters))
    if letters in ("LOTUS", "IID", "WLOG", "WTS", "RTP", "LLN", "MSE"):
        return True
    return letters[1:].islower() and not _NOTATION.fullmatch(letters)


def _closing(text: str, start: int) -> int:
    depth = 0
    for at in range(start, len(text)):
        depth += (text[at] in "([{") - (text[at] in ")]}")
        if not depth:
            return at + 1
    return len(text)


def _is_aside(before: str, group: str, names: Container[str]) -> bool:
    after_operator = re.search(rf"(?:\b(?:[EP]|Pr|Var|Cov)|[-−+*/]|{SIGN})\s*$", before)
    if before[-1:].strip() or after_operator or group[0] == "{" or group[-1] not in ")]":
        return False
    words = {piece.text for piece in pieces(group[1:-1], names) if piece.kind == "word"}
    claims = compares(group[1:-1]) or re.search(r"⊥|\\perp", group)
    return bool(words - _WITHIN_EVENTS or (claims and before.strip()))


def pieces(text: str, names: Container[str]) -> Iterator[Piece]:
    """`names` are the runs of letters that the exercise uses as symbols."""
    at, formula = 0, ""
    while token := _TOKEN.match(text, at):
        end, found = token.end(), None
        if token["open"]:
            end = _closing(text, at)
            if _is_aside(text[:at], text[at:end], names):
                found = Piece("aside", text[at + 1 : end - 1])
        elif token["stop"]:
            found = Piece("stop", token[0])
        elif len(token[0]) == 2 and re.search(r"\S [-+=] $", formula):  # a t, in b + at
            pass
        elif token["cited"] or (token["letters"] and _is_word(token[0], text[end:], names)):
            found = Piece("word", token[0])
        if found:
            yield from [Piece("formula", formula.strip())] * bool(formula.strip())
            yield found
        at, formula = end, "" if found else formula + text[at:end]
    yield from [Piece("formula", formula.strip())] * bool(formula.strip())


def plain(line: str, names: Container[str]) -> str:
    """Without LaTeX's layout, and with words for arrows."""

    def unwrapped(match: re.Match[str]) -> str:
        worded = any(piece.kind != "formula" for piece in pieces(match[1], names))
        return f" {match[1]} " if worded and match[1] not in OPERATORS else match[0]

    for pattern, new in _SPELLINGS:
        line = pattern.sub(new, line)
    return _TEXT.sub(unwrapped, line).strip()
