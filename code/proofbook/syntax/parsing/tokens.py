"""From respelled text to tokens: numbers, signs, phrases, and names that were run together."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from lark import Token

from .letters import ACCENTS, Letters, Name
from .source import GAP, GREEK, Source
from .vocabulary import NOT_PRODUCTS, OPERATORS, PHRASE, PHRASES, SIGN, SIGNS

_ = f"[ {GAP}]*"
_GREEK = "|".join(GREEK)
_NUMBER = re.compile(r"((?:\d+\.\d+|\.\d+|\d+)(?:[eE]-?\d{1,2}(?!\d))?)( ?%)?")
_RUN = re.compile("[A-Za-z]+")
_SCRIPT = rf"_\{{[\w, {GAP}]+\}}|\^\{{[*']\}}"
_SCRIPTED = rf"{_}[A-Za-z]\w*{_}(?:{_SCRIPT}){{0,2}}"  # a name within a subscript or a limit
_SUFFIX = re.compile(
    rf"_\{{(?P<braced>(?:{_SCRIPT}|[\w,:* {GAP}])+)\}}|_?(?P<number>\d+)|\[(?P<place>[ijkn]|\d+)\]"
    r"|(?<=[A-Z])(?P<glued>[ij](?![a-z_])|n(?![A-Za-z_(]))"
    rf"|[-_]?(?P<accent>{'|'.join(ACCENTS)})|(?P<star>\^\*|\^\{{{_}\*{_}\}}|_star)"
    rf"|(?P<prime>\^\{{'\}}|_prime)|_(?P<word>{_GREEK}|min|max|[A-Z]+(?![_(\[])|[A-Za-z])"
)
_INDEX = rf"[a-z](?:{_},{_}[a-z])*"
_TOP = rf"{_}\^{_}(?:[{{(]{_}(?P<top>\w+){_}[}})]|(?P<end>\d+|[A-Za-z]))"
_LIMITS = [
    re.compile(pattern)
    for pattern in (
        rf"_[{{(]?{_}(?P<over>{_INDEX}){_}={_}(?P<first>\d+){_}[}})]?{_TOP}",
        rf"{_}(?:from |_)?[{{(]?(?P<over>[a-z]) ?= ?(?P<first>\d+) ?(?:to|\.\.\.?|:) ?"
        r"(?P<top>\d+|[A-Za-z])[})]?(?: of\b)?",
        rf"_[{{(]{_}(?P<over>[a-z]{_}(?P<relation>!=|<|>){_}[a-z]){_}[}})]",
        rf"_[{{(]{_}(?P<over>{_INDEX}){_}[}})](?:{_TOP})?",
        rf"(?:_| over )(?P<over>[a-z])(?: of\b|{_TOP})?",
        rf"_\{{(?P<name>{_SCRIPTED})=(?P<first>1)\}}\^\{{(?P<top>{_SCRIPTED})\}}",
    )
]
_DERIVATIVE = re.compile(
    rf"frac{_}\{{d\}}\{{d(?P<long>{_SCRIPTED})\}}|d/d(?P<short>{_GREEK}|[a-z])\b"
)
_NOISE = re.compile(r"_\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}(?=[\[(])")
_SLOPE = re.compile(rf"{_}(?P<bracket>\))?'_(?:\{{\+\}}|\+)")
_FACTOR = re.compile(rf"{GAP}*(?:[\w.]|\((?![A-Z]\)))")  # right after a star, as in h*p
_BRACKET = re.compile(rf"{_}[(\[{{]")


class Limits(NamedTuple):
    """What a sum or product runs over. Anything that was not written is empty."""

    kind: str
    over: tuple[str, ...] = ()
    first: str = ""
    last: str = ""
    relation: str = ""


def token(kind: str, value: Any, start: int, end: int) -> Token:
    """A token whose value may be any object."""
    made = Token(kind, "", start, end_pos=end)
    made.value = value
    return made


def _flat(scripted: str) -> str:
    """n_{1} as n_1, and i^{'} as i_prime."""
    plain = re.sub(f"[ {GAP}]", "", scripted).replace("^{*}", "_star").replace("^{'}", "_prime")
    return re.sub(r"_\{(.*?)\}", lambda match: f"_{match[1].replace(',', '_')}", plain)


def _is_product(letters: str) -> bool:
    """Whether letters side by side look like a product, as abc, npq and XY do, and not a word."""
    for run in re.findall("[a-z]+|[A-Z]+", letters):
        spoken = list(run) != sorted(run) or set(run[1:].lower()) & set("aeiou")
        if len(run) > 2 and spoken and not re.fullmatch("[W-Z]+|[A-DU]+", run):  # U as in P(AUB)
            return False
    return letters not in NOT_PRODUCTS and not re.fullmatch("[A-Z][a-z]{2,}", letters)


class Scanner:
    """Reads a stretch of a source from left to right."""

    def __init__(self, source: Source, letters: Letters, start: int, end: int) -> None:
        self.source, self.letters, self.text = source, letters, source.text[:end]
        self.at = start
        self.found: list[Token] = []
        self.words = sorted({*OPERATORS, *GREEK, *letters.words}, key=len, reverse=True)

    def scan(self) -> list[Token]:
        """All the tokens."""
        while self.at < len(self.text):
            if self.text[self.at] in f" {GAP}":
                self.at += 1
            elif self._printed_in("mathrm") and (word := _RUN.match(self.text, self.at)):
                self._name(word[0], word.end())
            elif not (self._phrase() or self._number() or self._letters() or self._sign()):
                self.source.refuse(self.at, self.at + 1, "@ is not a sign that can be read.")
        return self.found

    def _printed_in(self, font: str) -> bool:
        """The book sets a name of several letters in mathrm, and a phrase in text."""
        start, end = self.source.spans[self.at]
        return self.letters.literal and f"\\{font}{{" in self.source.typed[start:end]

    def _add(self, kind: str, value: Any, end: int) -> bool:
        if kind:
            self.found.append(token(kind, value, self.at, end))
        self.at = end
        return True

    def _phrase(self) -> bool:
        if match := _DERIVATIVE.match(self.text, self.at):
            return self._add(
                "DERIVATIVE", Name.of(_flat(match["long"] or match["short"])), match.end()
            )
        if self.letters.literal and not self._printed_in("text"):
            return False
        match = PHRASE.match(self.text, self.at)
        if match is None or match[0] in self.letters.words or re.search("[a-z][A-Z]", match[0]):
            return False
        kind, value = PHRASES[(match.lastindex or 0) - 1]
        return self._add(kind, Name(str(value)) if kind == "NAME" else value, match.end())

    def _number(self) -> bool:
        if (match := _NUMBER.match(self.text, self.at)) is None:
            return False
        if match[0] == "1" and self.text[match.end() : match.end() + 1] in tuple("_{[("):
            return self._indicator(match.end())
        if re.match(r"0\d", match[0]):
            self.source.refuse(*match.span(), "Write the number that ends in @ with no comma.")
        return self._add("NUMBER", Fraction(match[1]) / (100 if match[2] else 1), match.end())

    def _indicator(self, end: int) -> bool:
        return self._add("INDICATOR", "", end + self.text.startswith("_", end))

    def _sign(self) -> bool:
        if self.text[self.at] == "_" and self.found and self.found[-1].type == "CLOSE":
            if match := _LIMITS[0].match(self.text, self.at) or _LIMITS[-1].match(
                self.text, self.at
            ):
                return self._add("RANGE", _limits("family", match), match.end())
            if self.text.startswith("_{", self.at):
                return self._add("AT", "", self.at + 1)
        if (match := SIGN.match(self.text, self.at)) is None:
            return False
        kind, value = SIGNS[match[0]]
        return self._add(kind, Name(str(value)) if kind == "NAME" else value, match.end())

    def _letters(self) -> bool:
        """A run of letters: the longest known word at each place, and otherwise one letter."""
        if (run := _RUN.match(self.text, self.at)) is None:
            return False
        pieces, rest = [], run[0]
        if rest not in self.letters.words and rest.lower() in self.letters.words:
            pieces, rest = [rest], ""
        while rest:
            known = (word for word in self.words if rest.startswith(word))
            word = next(known, rest[0]) if rest[1:] else rest
            accent = next((a for a in ACCENTS if rest.startswith(a, len(word))), "")
            pieces.append(word)
            rest = rest[len(word + accent) :]
        loose = "".join(p if len(p) == 1 and p not in "EP" else " " for p in pieces).split()
        known_only = all(Name(each) in self.letters.meanings for each in "".join(loose))
        wordlike = not all(map(_is_product, loose)) or run[0] in NOT_PRODUCTS
        inside = len(pieces) > 1 and any(p in ("do", "ind", "pr", "sd", "ell") for p in pieces[:-1])
        called = re.fullmatch("[A-Z][a-eik-z]", run[0]) and _BRACKET.match(self.text, run.end())
        wordlike = wordlike or bool(called)  # Va(X) is a slip, and not V a X
        if (wordlike and not known_only and pieces != [run[0]]) or inside:
            advice = "if it is a product, put * between its letters"
            self.source.refuse(*run.span(), f"@ is not a word that can be read; {advice}.")
        for piece in pieces:
            if not self.text.startswith(piece, self.at):
                break
            self._word(piece)
        return True

    def _word(self, word: str) -> None:
        end = self.at + len(word)
        named = word in self.letters.words or (
            len(word) == 1 and Name(word) in self.letters.meanings
        )
        kind, value = OPERATORS.get(word, ("NAME", ""))
        bracketed = _BRACKET.match(self.text, end)
        if word == "I" and not named and re.compile(r"[(\[{]|_[{A-Z]").match(self.text, end):
            kind = "INDICATOR"
        if named or (word == "V" and not bracketed):
            kind = "NAME"
        if kind == "BIG":
            match = next(filter(None, (each.match(self.text, end) for each in _LIMITS)), None)
            self._add(kind, _limits(value, match), match.end() if match else end)
        elif kind == "INDICATOR":
            self._indicator(end)
        elif value == "E" and (noise := _NOISE.match(self.text, end)):
            names = Scanner(self.source, self.letters, *noise.span(1)).scan()
            self._add(kind, tuple(each for each in names if each.type != "COMMA"), noise.end())
        elif kind != "NAME":
            self._add(kind, value, end)
        else:
            self._name(word, end)

    def _name(self, word: str, end: int) -> None:
        known = self.letters.words.get(word) or self.letters.words.get(word.lower())
        head, marks, below = known or Name(word)
        suffixes = [*marks, *below]
        while True:
            if longer := self._known_subscript(Name.made(head, suffixes), end):
                suffixes, end = [*suffixes, longer], end + 1 + len(longer)
                continue
            if mark := self._known_mark(Name.made(head, suffixes), end):
                suffixes, end = [*suffixes, mark], end + 1
                continue
            if (match := _SUFFIX.match(self.text, end)) is None:
                break
            text = (
                match.lastgroup
                if match.lastgroup in ("star", "prime")
                else match[match.lastindex or 0]
            )
            suffixes += _flat(text or "").split(",")
            end = match.end()
            if match["word"] and re.compile("[a-z]+(?![a-z_(\\[])").match(self.text, end):
                advice = "put braces round the subscript, or a space after it"
                self.source.refuse(self.at, end + 1, f"@ can be read in two ways; {advice}.")
        name = self.letters.respelled(Name.made(head, suffixes))
        if slope := _SLOPE.match(self.text, end):
            if slope["bracket"] and not (self.found and self.found.pop().type == "OPEN"):
                self.source.refuse(self.at, slope.end(), "Only a function takes the prime in @.")
            self._add("FUNCTION", name, slope.end())
        else:
            self._add("NAME", name, end)

    def _known_mark(self, name: Name, end: int) -> str:
        """The star of h* or the prime of Y', if that is in scope and the star is no product."""
        mark = {"*": "star", "'": "prime"}.get(self.text[end : end + 1], "")
        marked = Name.made(name.head, [*name.marks, *name.below, mark])
        if not mark or marked not in self.letters.meanings or self.text.startswith("**", end):
            return ""
        product = name in self.letters.meanings and _FACTOR.match(self.text, end + 1)
        return "" if mark == "star" and product else mark

    def _known_subscript(self, name: Name, end: int) -> str:
        """The longest word after an underscore that makes a name in scope."""
        run = _RUN.match(self.text, end + 1) if self.text.startswith("_", end) else None
        for word in (run[0][:size] for size in range(len(run[0]), 0, -1)) if run else ():
            longer = Name.made(name.head, [*name.marks, *name.below, word])
            if self.letters.respelled(longer) in self.letters.meanings:
                return word
        return ""


def _limits(kind: str, match: re.Match[str] | None) -> Limits:
    parts = {key: value or "" for key, value in match.groupdict().items()} if match else {}
    over = tuple(re.findall("[a-z]", parts.get("over", "")))
    over = over or tuple(filter(None, [_flat(parts.get("name", ""))]))
    last = _flat(parts.get("top") or parts.get("end", ""))
    return Limits(kind, over, parts.get("first", ""), last, parts.get("relation", ""))
