"""TeX macros, expanded in the text, so that a formula means the same wherever it is shown."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import BuildError

TOKEN = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|#\d|\n[ \t]*\n|.", re.DOTALL)
MOST_EXPANSIONS = 2000
_WORDS = re.compile(r"(\\(?:text(?:rm|tt|bf|it|sf)?|mbox)\s*\{)([^{}$]*)(?=\})")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_UNARY = (
    r"\\(?:(?:wide)?(?:hat|tilde)|bar|vec|d?dot|(?:over|under)line|sqrt|boldsymbol|operatorname"
    r"|math(?:bb|bf|cal|frak|it|rm|scr|sf))(?![A-Za-z])\s*"
)
_UNBRACED = re.compile(
    rf"((?<!\\)[_^]\s*|{_UNARY})((?:{_UNARY})+(?:{_GROUP}|\\[A-Za-z]+|[A-Za-z\d])"
    r"|\\(?:max|min|sup|inf|log|ln|sum)(?![A-Za-z])|'+)"
)
_COLUMNS = re.compile(rf"(\\begin\s*\{{array\}})\s*(?:({_GROUP})|\\\\)")


class Macro(NamedTuple):
    """A replacement text, its number of arguments, and the default of an optional first one."""

    body: str
    arguments: int = 0
    default: str | None = None


_PLAIN_TEX = {name: name for name in ("matrix", "pmatrix", "cases")}
_PLAIN_TEX |= {"eqalign": "aligned", "displaylines": "gathered"}
# What only one of KaTeX and MathJax knows, in terms that both do. Notebooks are shown by either.
PORTABLE: dict[str, Any] = {
    **dict.fromkeys(["mathbbm", "mathds"], r"\mathbb"),
    **dict.fromkeys(["mbox", "textsc"], r"\text"),
    **dict.fromkeys(["hfill", "hfil", "displaybreak", "qedhere", "displaylimits"], ""),
    **{name: ["", 1] for name in ("require", "leftroot", "uproot")},
    **{name: ["#1", 1] for name in ("ensuremath", "shoveleft", "shoveright")},
    **{name: ["{#2}", 2] for name in ("class", "cssId")},
    **{"strut": r"\mathstrut", "mspace": [r"\mkern#1{}", 1], "overparen": r"\overgroup"},
    **{"iiiint": r"\iint\!\!\iint", "idotsint": r"\int\cdots\int"},
    **{name: rf"\mathbb{{{name}}}" for name in "NRZ"},
    **{f"arg{name}": rf"\operatorname*{{arg\,{name}}}" for name in ("min", "max")},
    "bm": r"\boldsymbol",
    "coloneqq": r"\mathrel{:=}",
    "cr": r"\\",
    **{name: [rf"\begin{{{form}}}#1\end{{{form}}}", 1] for name, form in _PLAIN_TEX.items()},
    "bbox": [r"\boxed{#2}", 2, ""],
    "cancelto": [r"\cancel{#2}^{\,#1}", 2],
}


def _columns(found: re.Match[str]) -> str:
    """An array with only the columns and rules that KaTeX knows."""
    kinds = re.sub(rf"\*\{{(\d\d?)\}}({_GROUP})", lambda m: m[2] * int(m[1]), found[2] or "")
    kinds = re.sub(
        rf"([pmb])\s*{_GROUP}|[@!<>]\{{(?:\\[ ,:;!]|\\q?quad|\\hspace{_GROUP})*\}}",
        lambda m: "l" * bool(m[1]),
        kinds,
    )
    return f"{found[1]}{{{re.sub('[{}]', '', kinds) or 'c'}}}"


def _strict(latex: str) -> str:
    r"""What MathJax lets pass, such as x^\hat{a}, as KaTeX requires it."""
    latex = re.sub(r"\\unicode\{x([\dA-Fa-f]{2,5})\}", lambda m: chr(int(m[1], 16)), latex)
    latex = re.sub(r"(\\begin\s*\{(?:aligned|gathered|array)\})\[[tbc]\]", r"\1", latex)
    latex = re.sub(r"\\root\b(.*?)\\of\b", r"\\sqrt[\1]", latex)
    latex = re.sub(r"\\buildrel\b(.*?)\\over\b", r"\\stackrel{\1}", latex)
    latex, count = _COLUMNS.sub(_columns, latex), 1
    while count:
        latex, count = _UNBRACED.subn(r"\1{\2}", latex)
    return latex


def argument(tokens: list[str], brackets: str = "{}") -> str:
    """Take the next argument off a stack of tokens."""
    while tokens and tokens[-1].isspace():
        tokens.pop()
    if not tokens or tokens[-1] != brackets[0]:
        return tokens.pop() if tokens else ""
    taken, depth = [tokens.pop()], 0
    while tokens and (depth or tokens[-1] != brackets[1]):
        taken.append(tokens.pop())
        depth += (taken[-1] == "{") - (taken[-1] == "}")
    if not tokens:
        raise BuildError(f"{brackets[1]} is missing after {''.join(taken)[:60]}")
    tokens.pop()
    return "".join(taken[1:])


def _optional(tokens: list[str]) -> str | None:
    following = next((token for token in reversed(tokens) if not token.isspace()), "")
    return argument(tokens, "[]") if following == "[" else None


def _definition(command: str, tokens: list[str]) -> tuple[str, Macro]:
    star = tokens.pop() if tokens[-1:] == ["*"] else ""
    name = argument(tokens).strip()
    if command == r"\DeclareMathOperator":
        return name, Macro(rf"\operatorname{star}{{{argument(tokens)}}}")
    count, default = _optional(tokens) or "0", _optional(tokens)
    while tokens and re.fullmatch(r"#\d|=|\s+", tokens[-1]):  # of \def or \let
        count = tokens.pop().strip("#= \n\t") or count
    if not count.strip().isdigit():
        raise BuildError(f"[{count}] is not a number of arguments for {name}")
    return name, Macro(argument(tokens), int(count), default)


def _glued(parts: list[str]) -> str:
    r"""Join texts without running \le and x together."""
    return re.sub(r"(\\[A-Za-z]+)\0+(?=[A-Za-z])", r"\1 ", "\0".join(parts)).replace("\0", "")


def configured(config: Mapping[str, Any]) -> dict[str, Any]:
    """The macros among Sphinx's settings, in the form of MathJax 2 or of MathJax 3."""
    found: dict[str, Any] = {}
    for settings in (config.get(f"mathjax{version}_config") or {} for version in ("", 2, 3)):
        found |= settings.get("TeX", {}).get("Macros", {})
        found |= settings.get("tex", {}).get("macros", {})
    return found


class Macros(dict[str, Macro]):
    """The macros in force on a page. They start as those of MathJax's settings."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        for name, value in [*PORTABLE.items(), *settings.items()]:
            body, *more = [value] if isinstance(value, str) else value
            self["\\" + name.lstrip("\\")] = Macro(body, int(more[0]) if more else 0, *more[1:])

    def expand(self, latex: str) -> str:
        """The formula without its comments, macros and definitions, which stay in force."""
        latex = latex.replace("\N{NO-BREAK SPACE}", " ")  # or an accent would take it as its letter
        # MathJax lets these characters stand for themselves among words.
        latex = _WORDS.sub(lambda m: m[1] + re.sub(r"(?<!\\)[_#&%]", r"\\\g<0>", m[2]), latex)
        latex = re.sub(r"(?s)(\\.)|%[^\n]*\n?", lambda match: match[1] or "", latex)
        tokens, done, expansions = TOKEN.findall(latex)[::-1], [], 0
        while tokens:
            token = tokens.pop()
            if re.fullmatch(
                r"\\((re)?newcommand|providecommand|g?def|let|DeclareMathOperator)", token
            ):
                self.update([_definition(token, tokens)])
            elif macro := self.get(token):
                if (expansions := expansions + 1) > MOST_EXPANSIONS or len(tokens) > 10**5:
                    raise BuildError(f"the macro {token} expands without end")
                given = [] if macro.default is None else [_optional(tokens) or macro.default]
                given += [argument(tokens) for _ in range(macro.arguments - len(given))]
                values = {f"#{at}": value for at, value in enumerate(given, 1)}
                tokens += TOKEN.findall(
                    _glued([values.get(t, t) for t in TOKEN.findall(macro.body)])
                )[::-1]
            elif token != r"\global":
                done.append(token)
        return re.sub(r"(?<!\\)\s+$", "", _strict(_glued(done)).lstrip())
