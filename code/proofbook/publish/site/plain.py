"""The text of a node, with its formulas as a person would type them."""

import re

from docutils import nodes
from docutils.utils.math import tex2unichar

_TABLES = ("mathalpha", "mathbin", "mathrel", "mathop", "mathord", "mathopen", "mathclose")
_SYMBOLS: dict[str, str] = {
    name: symbol for table in _TABLES for name, symbol in getattr(tex2unichar, table).items()
} | {
    "mid": "|",
    "lvert": "|",
    "rvert": "|",
    "top": "T",
    **dict.fromkeys(["dots", "ldots", "cdots"], "…"),
    **dict.fromkeys(["quad", "qquad", ",", ";", " ", "\\"], " "),
    **{name: name for name in ("min", "max", "log", "exp", "sup", "inf", "lim", "{", "}", "%")},
}
_FRACTION = re.compile(r"\\[td]?frac(?:\{([^{}]*)\}\{([^{}]*)\}|(\d)(\d))")
_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\([a-zA-Z]+|.)|[{}&]")
_ACCENTS = {"bar": "\u0304", "overline": "\u0304", "hat": "\u0302", "tilde": "\u0303"}
_ACCENTED = re.compile(rf"\\({'|'.join(_ACCENTS)})\b ?(\{{)?(\\[a-zA-Z]+|\w)(?(2)\}})")
_SQUARE = re.compile(r"\^2(?!\d)")


def _quotient(match: re.Match[str]) -> str:
    parts = [part for part in match.groups() if part is not None]
    return "/".join(f"({part})" if re.search(r"[-+]", part) else part for part in parts)


def typed(latex: str) -> str:
    r"""\mathbb{E}[Y \mid X]^{2} becomes E[Y | X]²."""
    text = _ACCENTED.sub(lambda match: match[3] + _ACCENTS[match[1]], latex)
    text = _FRACTION.sub(_quotient, text).replace("}{", "} / {")
    text = _TOKEN.sub(lambda match: _SYMBOLS.get(match[1], ""), text)
    return _SQUARE.sub("²", text).replace("^*", "*")


def plain(node: nodes.Node) -> str:
    """One line of text."""
    return " ".join(_text(node).split())


def _text(node: nodes.Node) -> str:
    if not isinstance(node, nodes.Element):
        return node.astext()
    if isinstance(node, nodes.math | nodes.math_block):
        text = typed(node.astext())
    elif isinstance(node, nodes.literal_block | nodes.raw | nodes.Invisible):
        text = ""
    else:
        text = "".join(map(_text, node.children))
    return text if isinstance(node, nodes.Inline) else f" {text} "
