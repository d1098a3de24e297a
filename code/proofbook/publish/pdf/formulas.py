"""A formula of the dialect as Typst mathematics, whole and in pieces that may go on new lines."""

import re
from dataclasses import dataclass, replace
from functools import cache

from ..errors import BuildError
from . import dialect

# Where a long formula would rather break, best first. Each bracket round the place adds NESTED.
GAP, RELATION, SIGN, PRODUCT, NESTED = range(5)

_TOKEN = re.compile(
    r"\\(?:text|operatorname\*?|begin|end)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|\{,\}|\S", re.DOTALL
)
_WORDED = re.compile(r"\\(text|operatorname\*?|begin|end)\s*\{([^{}]*)\}")
_NOTHING = "zws"  # Typst's space of no width
_SHORT = 16  # symbols
_ENDS = ("}", "&", r"\\", r"\right")
_TALL = re.compile(r"frac\(|binom\(|[∑∏∫]")


@dataclass(frozen=True)
class Atom:
    """One symbol or group. `spread` is a bracketed group taken apart, to break inside it."""

    source: str
    rank: int | None = None  # if a line may start here
    nesting: int = 0  # 1 for an opening bracket, -1 for a closing one
    spread: tuple["Atom", ...] = ()


def string(text: str) -> str:
    """A Typst string literal."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + escaped.replace("\n", "\\n") + '"'


def _joined(atoms: list[Atom]) -> str:
    """An empty comment keeps two names apart, since Typst prints some of the spaces it is given."""
    source = ""
    for atom in atoms:
        names_meet = source[-1:].isalnum() and atom.source[0].isalnum()
        source += "/**/" * names_meet + atom.source
    return source or _NOTHING


def _held(atoms: list[Atom]) -> list[Atom]:
    """The same atoms, with what is inside a short bracket made one, so that no line ends in it."""
    held: list[Atom] = []
    opened: list[tuple[int, int]] = []  # where each open bracket's inside starts, in both lists
    for at, atom in enumerate(atoms):
        if atom.nesting < 0 and opened:
            source, start = opened.pop()
            if at - source <= _SHORT and any(each.rank for each in held[start:]):
                held[start:] = [Atom(_classed("normal", _joined(held[start:])))]
        held.append(atom)
        if atom.nesting > 0:
            opened.append((at + 1, len(held)))
    return held


def _classed(side: str, source: str) -> str:
    return f'class("{side}", {source})'


def _sized(mark: str, side: str, height: float) -> Atom:
    source = _classed(side, f"stretch({mark}, size: #{height}em)") if mark else _NOTHING
    return Atom(source, nesting={"opening": 1, "closing": -1}.get(side, 0))


def _words(text: str) -> str:
    """The argument of \\text or \\operatorname, which holds no commands but spaces and escapes."""
    if found := re.search(r"\\[^ ,%&#_$][A-Za-z]*|(?<!\\)[$%]", text):
        raise BuildError(f"{found[0]} cannot be used among words")
    spaced = re.sub(r"\s+|~", " ", text.replace(r"\,", "\N{THIN SPACE}"), flags=re.ASCII)
    return string(spaced.replace("\\", "").replace("--", "–").replace("'", "’"))


class _Reader:
    """Recursive descent over the tokens of one formula."""

    def __init__(self, latex: str) -> None:
        self.tokens = _TOKEN.findall(re.sub(r"\\\s", r"\\ ", latex))[::-1]

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, expected: str = "") -> str:
        if not self.tokens or (expected and self.peek() != expected):
            raise BuildError(f"{expected or 'an argument'} is missing")
        return str(self.tokens.pop())

    def row(self) -> list[Atom]:
        atoms: list[Atom] = []
        while self.tokens and self.peek() not in _ENDS and not self.peek().startswith(r"\end"):
            atom = self.scripted(Atom(_NOTHING) if self.peek() in "^_'" else self.atom())
            unary = not atoms or atoms[-1].rank in (GAP, RELATION, SIGN) or atoms[-1].nesting > 0
            atoms.append(replace(atom, rank=None) if unary and atom.rank == SIGN else atom)
        return atoms

    def scripted(self, base: Atom) -> Atom:
        wrapper, scripts = "{}", {"b": "", "t": ""}
        while self.peek() in ("^", "_", "'", r"\limits"):
            token = self.take()
            side = "b" if token == "_" else "t"
            if token == r"\limits":
                wrapper = "{}" if base.source == "∫" else "limits({})"  # books set these beside
            elif scripts[side].strip("′ "):
                raise BuildError("a symbol has two subscripts or two superscripts")
            else:
                scripts[side] += " ′" if token == "'" else " " + self.atom().source
        attached = "".join(f", {side}:{script}" for side, script in scripts.items() if script)
        if not attached:
            return base
        spread = base.spread
        if spread:
            last = replace(spread[-1], source=f"attach({spread[-1].source}{attached})")
            spread = (*spread[:-1], last)
        source = f"attach({wrapper.format(base.source)}{attached})"
        return replace(base, source=source, spread=spread)

    def atom(self) -> Atom:
        token = self.take()
        if token == "{":
            inside = self.row()
            self.take("}")
            return Atom(_joined(inside))
        if token == r"\displaystyle":
            rest = self.row()
            return Atom(f"display({_joined(_held(rest))})", spread=tuple(rest))
        if token == r"\left":
            return self.fenced()
        if token == r"\middle":
            return Atom(f"mid({self.delimiter()})")
        if token in dialect.SIZED:
            return _sized(self.delimiter(), *dialect.SIZED[token])
        if token == r"\sqrt" and self.peek() == "[":
            self.take()
            index = self.atom().source
            self.take("]")
            return Atom(f"root({index}, {self.atom().source})")
        if template := dialect.COMMANDS.get(token):
            return Atom(template.format(*(self.atom().source for _ in range(template.count("{}")))))
        if worded := _WORDED.fullmatch(token):
            return self.worded(worded[1], worded[2])
        return _symbol(token)

    def worded(self, command: str, text: str) -> Atom:
        if command == "text":
            return Atom(_words(text))
        if command.startswith("operatorname"):
            limits = ", limits: #true" if command.endswith("*") else ""
            return Atom(f"op({_words(text)}{limits})")
        if command == "end" or text not in dialect.ENVIRONMENTS:
            raise BuildError(f"\\{command}{{{text}}} is not in the book's LaTeX")
        between_cells, between_rows, template = dialect.ENVIRONMENTS[text]
        rows = [[self.row()]]
        while self.peek() in ("&", r"\\"):
            if self.take() == "&":
                rows[-1].append(self.row())
            elif self.peek() == "[":
                raise BuildError(r"a row cannot start with [, which would be read as \\[length]")
            else:
                rows.append([self.row()])
        self.take(rf"\end{{{text}}}")
        lines = (between_cells.join(map(_joined, row)) for row in rows if any(row))
        return Atom(template.format(between_rows.join(lines)))

    def delimiter(self) -> str:
        token = self.take()
        marks = dialect.OPENING | dialect.CLOSING | dialect.BARS | {".": ""}
        if token not in marks:
            raise BuildError(f"{token} is not a bracket")
        return marks[token]

    def fenced(self) -> Atom:
        opening, inside = self.delimiter(), self.row()
        self.take(r"\right")
        closing = self.delimiter()
        body = _joined(inside)
        height = 2.4 if _TALL.search(body) else 1.0
        spread = (_sized(opening, "opening", height), *inside, _sized(closing, "closing", height))
        left, right = (Atom(mark or _NOTHING) for mark in (opening, closing))
        return Atom(f"lr({_joined([left, *inside, right])})", spread=spread)


def _symbol(token: str) -> Atom:
    if token.isascii() and token.isalnum():
        return Atom(token)
    if token == "{,}":
        return Atom(_classed("normal", r"\,"))
    if token in dialect.OPENING:
        return Atom(_classed("opening", dialect.OPENING[token]), nesting=1)
    if token in dialect.CLOSING:
        return Atom(_classed("closing", dialect.CLOSING[token]), nesting=-1)
    if token in dialect.BARS:
        return Atom(_classed("normal", dialect.BARS[token]))
    for table, rank in (
        (dialect.GAPS, GAP),
        (dialect.RELATIONS, RELATION),
        (dialect.SIGNS, SIGN),
        (dialect.PRODUCTS, PRODUCT),
        (dialect.SPACES, PRODUCT),
        (dialect.SYMBOLS, None),
        (dialect.FUNCTIONS, None),
    ):
        if token in table:
            return Atom(table[token], rank)
    raise BuildError(f"{token} is not in the book's LaTeX")


@cache
def _atoms(latex: str) -> list[Atom]:
    reader = _Reader(latex)
    try:
        atoms = reader.row()
        if reader.tokens:
            raise BuildError(f"{reader.peek()} is out of place")
    except BuildError as error:
        raise BuildError(f"in the formula ${latex}$, {error}") from None
    return atoms


def whole(latex: str) -> str:
    """The formula in Typst's math syntax."""
    return _joined(_held(_atoms(latex)))


def is_brief(latex: str) -> bool:
    """Whether a line of text could end inside the formula, but it is too short for that."""
    atoms = _spread(_atoms(latex))
    return len(atoms) <= 6 and len(latex) < 30 and any(atom.rank for atom in atoms[1:])


def _spread(atoms: list[Atom]) -> list[Atom]:
    return [part for atom in atoms for part in _spread(list(atom.spread)) or [atom]]


def pieces(latex: str) -> list[tuple[int, str]]:
    """The formula cut wherever a line may start, each piece with the rank of the cut before it."""
    cut: list[tuple[int, list[Atom]]] = []
    depth = 0
    for atom in _spread(_atoms(latex)):
        if atom.rank is not None or not cut:
            cut.append(((atom.rank or GAP) + NESTED * max(depth, 0), []))
        cut[-1][1].append(atom)
        depth += atom.nesting
    return [(rank, _joined(atoms)) for rank, atoms in cut]
