"""Laws in words, respelled as a name and parameters, such as tabulated(value, chance, ...)."""

import re
from collections.abc import Callable

_ = "\0*"  # as round a Greek letter
_VALUE = r"-?\d+(?:[./]\d+)?"
_CHANCE = r"(?:\(?1 ?- ?[a-z]\b\)?|\d*\.?\d+(?:/\d+)?%?|[a-z]\b)"
_AND = r"(?: ?, ?(?:and |or )?| and | or )"
_IS = r"(?<=\w) ?(?:=|is|equals|takes (?:on )?(?:the )?values?(?: in)?) ?"
_WITH = r" (?:with prob(?:ability)?\.?|w\.?p\.?) "
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SHORT = {"B": "binomial", "N": "normal", "U": "uniform", "Po": "poisson", "Exp": "exponential"}
_VALUES = rf"\{{?({_VALUE}(?:{_AND}(?:{_VALUE}|\.\.\.)){{1,99}})\}}?"
COUNT = rf"\d+|{'|'.join(_COUNTS)}"
TRIALS = (
    rf"(?:{COUNT}|n) (?:independent |fair ){{0,2}}(?:coin |die )?(?:tosses|flips|rolls|throws)"
    r"(?: of a (?:fair )?(?:coin|die))?"
)
_LETTER = rf"(?:lambda|lamda|mu|sigma|theta|[a-z])\b{_}"
_PARAMETER = rf"{_}(-?\d*\.?\d+(?:/\d+)?|(?:1/{_})?{_LETTER}(?:\^2|\^\{{2\}})?)"
_WHOLE = r"(?![\w(]|\.\d| ?[-+*/=<>^])"
_HAVING = r"(?:ly distributed)?(?: distribut(?:ed|ion)| random variable)?,? with "


def numeral(count: str) -> str:
    """A count in figures."""
    return str(_COUNTS.index(count.lower())) if count.lower() in _COUNTS else count


def _table(values: list[str], chances: list[str], typed: str) -> str:
    if len(values) != len(chances):
        return typed
    return f" tabulated({', '.join(map(', '.join, zip(values, chances, strict=True)))})"


def _in_turn(match: re.Match[str]) -> str:
    pairs = re.findall(f"({_VALUE}){_WITH}({_CHANCE})", match[0])
    values, chances = map(list, zip(*pairs, strict=True))
    if match[1]:
        values, chances = [*values, match[1]], [*chances, f"1 - ({') - ('.join(chances)})"]
    return _table(values, chances, match[0]) if len(values) > 1 else match[0]


def _counted(match: re.Match[str]) -> str:
    return f"Binomial({numeral(match[2].split()[0])}, 1/{6 if match[1] == 'sixes' else 2})"


def _unlabelled(match: re.Match[str]) -> str:
    """Bin(n = 10, p = 0.5) with no labels, if they are in order and are not used elsewhere."""
    label = rf"{_}\b([a-z]+){_} ?= ?"
    labels = re.findall(label, match[0])
    once = all(len(re.findall(rf"\b(?:{x}|npq?|pq)\b", match.string)) == 1 for x in labels)
    usual = " ".join(labels) in ("n p", "p", "lambda", "lamda")
    return re.sub(label, "", match[0]) if once and usual else match[0]


def _highest_face(letter: str, text: str) -> int:
    """The largest value, if the text says that the variable is a die or the sum of two; or 0."""
    said = rf"\b{letter}(?:(?:,| and) [A-Z])* (?:is|be|are)\b"
    said += r"((?:(?!\b(?:and|if|where)\b)[a-z26\- ])*?)\b(?:die|dice|d6)\b"
    law = re.search(said, text)
    return 0 if law is None else 12 if re.search("sum|total", law[1]) else 6


def _parity(match: re.Match[str]) -> str:
    """The even or odd values of a die, or of a sum of dice."""
    opening, total, parity = match.groups()
    tops = [_highest_face(letter, match.string) for letter in re.findall("[A-Z]", total)]
    values = ",".join(map(str, range(1 + (parity == "even"), sum(tops) + 1, 2)))
    return f"{opening}{total} in {{{values}}}" if all(tops) else match[0]


LISTED_LAWS: list[tuple[str, Callable[[re.Match[str]], str]]] = [
    (
        rf"(?i)\b(bernoulli|binomial),? with (?:parameters?|(?:success )?probability) "
        rf"({_CHANCE})(?:{_AND}({_CHANCE}))?(?!\w| ?[-+*/=<>^])",
        lambda match: f"{match[1]}({', '.join(filter(None, match.groups()[1:]))})",
    ),
    (
        r"([(\[{|,] ?|\b(?:and|or|given|not) )([A-Z](?: ?\+ ?[A-Z]){0,3}) (?:is )?(even|odd)"
        r"(?= ?[)\]}|,]| and | or | given )",
        _parity,
    ),
    (
        rf"(?:the )?(?:number|no\.|#) (?:of )?(heads|tails|sixes) in ({TRIALS})"
        r"(?! (?:with|of|where the|that)\b)",
        _counted,
    ),
    (
        rf"(~|\bis|\bare|\biid|\bindependent) ?{_}(B|N|U|Po|[Ee]xp(?<!is exp)){_}(?=[(\[])",
        lambda m: f"{m[1]} {_SHORT[m[2].title()]}" if m[1] == "~" or m[2] != "B" else m[0],
    ),
    (r"(?i)\b(?:bin|ber|poi|geo|expo)[a-z]*\([^()]*=[^()]*\)", _unlabelled),
    (r"(?i)\bexponential\((rate|mean) ?= ?", lambda m: f"exponential-{m[1]}("),
    (
        rf"(?i)\b(?:normal|gaussian){_HAVING}mean {_PARAMETER}(?:,| and) "
        rf"(variance|sd|standard deviation) {_PARAMETER}{_WHOLE}",
        lambda m: f"normal-{'variance' if m[2].lower() == 'variance' else 'sd'}({m[1]}, {m[3]})",
    ),
    (
        rf"(?i)\bexponential{_HAVING}(rate|mean) {_PARAMETER}{_WHOLE}",
        lambda m: f"exponential-{m[1]}({m[2]})",
    ),
    (
        rf"(?i)\b(poisson|exponential|geometric){_HAVING}"
        rf"(?:parameter|rate) {_PARAMETER}{_WHOLE}",
        lambda m: f"{m[1]}({m[2]})",
    ),
    (rf"(?i)\bpoisson{_HAVING}mean {_PARAMETER}{_WHOLE}", lambda m: f"poisson({m[1]})"),
    (r"(?i)\bstandard (?:normal|gaussian)s?\b", lambda _: "normal-variance(0, 1)"),
    (
        rf"{_IS}{_VALUES},? "
        r"(?:with equal (?:probabilit(?:y|ies)|chances?)|(?:all |each )?equally likely)",
        lambda match: f" uniform {{{re.sub(_AND, ',', match[1])}}}",
    ),
    (
        rf"{_IS}{_VALUES},? with probabilities "
        rf"({_CHANCE}(?:{_AND}{_CHANCE}){{1,99}})(?: respectively)?",
        lambda match: _table(re.split(_AND, match[1]), re.split(_AND, match[2]), match[0]),
    ),
    (
        rf"{_IS}{_VALUES},? (?:each{_WITH}({_CHANCE})|{_WITH[1:]}({_CHANCE}) each)",
        lambda m: _table(each := re.split(_AND, m[1]), [m[2] or m[3]] * len(each), m[0]),
    ),
    (
        rf"{_IS}{_VALUE}{_WITH}{_CHANCE}(?:{_AND}{_VALUE}{_WITH}{_CHANCE}){{0,99}}"
        rf"(?:{_AND}({_VALUE}) otherwise)?",
        _in_turn,
    ),
]
