"""Typed text in one spelling, with a way back from each character to where it was typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NoReturn

from ..errors import NotationError, TooLarge
from .english import ENGLISH
from .listed_laws import LISTED_LAWS

MAX_LENGTH = 4000
GAP = "\0"  # parts two words, and is not a space

GREEK = re.findall(
    r"\w+",
    "varepsilon epsilon varphi lambda lamda alpha gamma delta theta kappa sigma omega beta zeta "
    "Lambda Gamma Delta Theta Sigma Omega eta rho tau phi chi psi eps ell Phi Psi mu nu xi pi",
)

_CHARACTERS = {
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("×·⋅∙∗•", "*"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("’′", "'"),
    **dict.fromkeys("…⋯", "..."),
    **dict.fromkeys("⟂⫫", "⊥"),
    **dict.fromkeys("⊆⊊", "⊂"),
    **dict.fromkeys("∣│", "|"),
    **dict.fromkeys("⇒⟹", "=>"),
    **dict.fromkeys('\u200b\ufeff$`“”"', GAP),
    **dict.fromkeys("∑Σ", f"{GAP}sum{GAP}"),
    **dict.fromkeys("∏Π", f"{GAP}prod{GAP}"),
    **{
        "÷": "/",
        "⁄": "/",
        "≠": "!=",
        "∼": "~",
        "∧": "∩",
        "∨": "∪",
        "⋂": "∩",
        "⋃": "∪",
        "ᶜ": "^c\0",
    },
    **{"ᵀ": "^⊤", "√": f"{GAP}sqrt{GAP}", "𝟙": f"{GAP}indicator{GAP}", "\r": "", "\t": " "},
}
_COMMANDS = {
    **dict.fromkeys(("le", "leq", "leqslant"), "<="),
    **dict.fromkeys(("ge", "geq", "geqslant"), ">="),
    **dict.fromkeys(("ne", "neq"), "!="),
    **dict.fromkeys(("cdot", "times", "ast"), "*"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "..."),
    **dict.fromkeys(("mid", "vert", "given"), "|"),
    **dict.fromkeys(("cap", "land", "wedge"), "∩"),
    **dict.fromkeys(("cup", "lor", "vee"), "∪"),
    **dict.fromkeys(("neg", "lnot"), "¬"),
    **dict.fromkeys(("perp", "indep"), "⊥"),
    **dict.fromkeys(("subset", "subseteq"), "⊂"),
    **dict.fromkeys(("emptyset", "varnothing"), "∅"),
    **dict.fromkeys(("implies", "Rightarrow"), "=>"),
    **dict.fromkeys(("top", "intercal"), "⊤"),
    **dict.fromkeys(("lVert", "rVert"), "‖"),
    **dict.fromkeys(("quad", "qquad"), "  "),
    **dict.fromkeys(("dfrac", "tfrac"), f"{GAP}frac"),
    **{"lt": "<", "gt": ">", "div": "/", "sim": "~", "in": "∈", "infty": "∞", "setminus": "∖"},
    **{"lvert": "⌊", "rvert": "⌋", "leftarrow": "←", "prime": "'", "star": "*", "complement": "c"},
    **{"forall": " for all ", "lbrace": "{", "rbrace": "}"},
}
_ACCENTS = {"\u0302": "_hat", "\u0304": "_bar", "\u0305": "_bar", "\u0303": "_tilde"}


class Unreadable(NotationError):
    """Text that can be read in no way or in two, because of what is from `start` to `end`."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.start, self.end = start, end


def _character(match: re.Match[str]) -> str:
    typed = match[0]
    if typed in _CHARACTERS or typed in _ACCENTS:
        return _CHARACTERS.get(typed) or _ACCENTS.get(typed, "") + GAP * (typed in _ACCENTS)
    if typed in "⌊⌋":
        return "⌈"  # a floor, which is not the absolute value that \lvert is spelled as
    plain = unicodedata.normalize("NFKD", typed)
    if "⁄" in plain:
        return f"{GAP}frac{{{plain.replace('⁄', '}{')}}}"
    if len(plain) == 2 and plain[1] in _ACCENTS:
        return plain[0] + _ACCENTS[plain[1]] + GAP
    if len(plain) > 1:
        return typed
    *script, name = unicodedata.name(plain, "?").split()
    if script[:1] == ["GREEK"]:
        return GAP + (name.lower() if plain.islower() else name.title()) + GAP
    return plain


def _script(mark: str) -> Callable[[re.Match[str]], str]:
    return lambda match: f"{mark}{{{unicodedata.normalize('NFKC', match[0])}}}"


def _command(match: re.Match[str]) -> str:
    """A space after a command only ends it, unless it is a word."""
    return _COMMANDS.get(match[1], f"{GAP}{match[1]}{GAP}")


_LETTER = rf"{GAP}?(?:{'|'.join(GREEK)}|[A-Za-z]){GAP}?"
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"[⁰¹²³⁴-⁹⁺⁻ⁿ]+", _script("^")),
    (r"[₀-₉ᵢⱼₖₙₘₜₓ]+", _script("_")),
    (r"[^ -~\n]|[$`\"]", _character),
    (r"\\\\", "\n"),
    (r"\\(?:begin|end)\{(?:align|aligned|equation|gather|split)\*?\}|\\[][()]", " "),
    (r"&(?= *(?:[=<>]|\\[lgn]e|\\text|\\quad|&))|(?<=&)&|(?<=[=<>]) *&", " "),
    (r"\\(?:left|right|middle|[bB]igg?[lrm]?|displaystyle|limits)(?![A-Za-z])|\\!", ""),
    (r"\\[,;: ](?<!\w \\ )|\\(?=[{}%])", lambda match: " " * (len(match[0]) - 1)),
    (r"\\math(?:bb|bf|ds|bbm) ?(?:\{1\}|1)", f"{GAP}indicator{GAP}"),
    (r"\\overset\{[^{}]*i\.?i\.?d[^~]{0,4}\\sim\}", " iid ~"),
    (r"\\(?:math[a-z]{2,3}|operatorname|text[a-z]{0,2}|mbox|bm)\{([^{}]*)\}", f"{GAP}\\1{GAP}"),
    (r"\\(?:math(?:bb|rm|bf|sf)|rm) ", GAP),
    (r"\\[dt]?frac *(\d) *(\d|[A-Za-z])", r"\\frac{\1}{\2}"),
    (r"\\[dt]?frac *(\d) *(?=\{)", r"\\frac{\1}"),
    (r"\\([A-Za-z]{2,}|[EP])", _command),
    (r"\b(?:wide(?=hat|tilde))|overline", lambda match: "bar" * (match[0] == "overline")),
    (
        rf"\b(hat|bar|tilde)(?:{GAP}?[{{(]({_LETTER})(_\w|_\{{\w+\}})?[}})]|{GAP} ?({_LETTER}))",
        lambda m: f"{(m[2] or m[4]).rstrip(GAP)}_{m[1]}{m[3] or ''}{GAP}",
    ),
    *[(rf"(hat|bar|tilde){GAP}\{{{GAP}(\w+){GAP}\}}", f"\\2_\\1{GAP}")] * 2,  # on a word
    (r", *given *= *(?:\(((?:[^()]|\([^()]*\))*)\))?", r"|\1"),
    (r"(?<=1) ?\.\.\.? ?(?=[A-Z]_?\w+ (?:are|iid|i\.i|ind|with|have))", ", ..., "),
    (
        r"\b(covariance|correlation) (?:of|between) ([A-Z]) and ([A-Z])\b(?! ?[-+*/^])",
        r"\1(\2, \3)",
    ),
    (r"\bneither ([A-Z]) nor ([A-Z])\b", r"(not \1 and not \2)"),
    (r"\{ ?⊤ ?\}", "⊤"),
    (rf"{GAP}+(?=[_^])|(?<=[_^]){GAP}+", ""),
]


@cache
def _rewrites(english: bool) -> list[tuple[re.Pattern[str], str | Callable[..., str]]]:
    return [(re.compile(x), new) for x, new in [*_REWRITES, *ENGLISH * english, *LISTED_LAWS]]


@dataclass(frozen=True)
class Source:
    """`text` is what the tokeniser reads, and `spans` says what each character was in `typed`."""

    typed: str
    text: str
    spans: list[tuple[int, int]]

    @staticmethod
    def of(typed: str, limit: int = MAX_LENGTH, english: bool = False) -> Source:
        """Respell Unicode and LaTeX, and if asked reword English, which may bring in letters."""
        if not isinstance(typed, str):
            raise NotationError('Give the mathematics as a string, such as "Var(X) >= 0".')
        if len(typed) > limit:
            raise TooLarge(f"A text may have at most {limit:,} characters.")
        source = Source(typed, typed, [(at, at + 1) for at in range(len(typed))])
        for pattern, new in _rewrites(english):
            source = source.rewritten(pattern, new) if pattern.search(source.text) else source
        return source

    def rewritten(self, pattern: re.Pattern[str], new: str | Callable[..., str]) -> Source:
        """As `re.sub`, with each replacement traced to all that it replaces."""
        text, spans, done = "", [], 0
        for match in pattern.finditer(self.text):
            piece = match.expand(new) if isinstance(new, str) else new(match)
            start, end = match.span()
            text += self.text[done:start] + piece
            spans += self.spans[done:start] + [self.span(start, end)] * len(piece)
            done = end
        return Source(self.typed, text + self.text[done:], spans + self.spans[done:])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `text` was typed."""
        if start >= len(self.spans):
            return len(self.typed), len(self.typed)
        return self.spans[start][0], self.spans[min(max(end, start + 1), len(self.spans)) - 1][1]

    def quoted(self, start: int, end: int) -> str:
        """A stretch as it was typed, in quotation marks and of a length to be read."""
        piece = " ".join(self.typed[slice(*self.span(start, end))].split())
        return f"“{piece if len(piece) < 50 else f'{piece[:24]} … {piece[-20:]}'}”"

    def refuse(self, start: int, end: int, message: str) -> NoReturn:
        """Raise `Unreadable`, with the stretch quoted in place of @."""
        quoted = message.replace("@", self.quoted(start, end), 1)
        raise Unreadable(quoted, *self.span(start, end)) from None
