"""What each name in one text stands for: a letter in scope, what the text says, or its default."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, Protocol

from ..binders import BigSum
from ..errors import NotationError
from ..families import Family, Index, Size
from ..labels import define
from ..terms import Event, Function, Named, Sum, Symbol, Term, as_term
from .letters import Letters, Name
from .source import Source, Unreadable
from .trees import Part, bare, conditions, extent, items, kind, leaves

_INDICES = ("i", "j", "k")
_SMALL_VARIABLES = {"x", "y", "z", "u", "v", "w", "eps"}


def _looks_random(name: Name) -> bool:
    """A capital, or an estimate such as theta_hat."""
    return (name.head.isupper() and len(name.head) == 1) or "hat" in name.marks


def _event_letters(part: Part) -> Iterator[Name]:
    """The bare letters in something that stands where an event belongs."""
    part = bare(part, brackets=True)
    if kind(part) == "NAME":
        yield part.value
    elif kind(part) in ("connective", "negation", "complement", "product", "call", "sum"):
        for child in part.children:
            yield from _event_letters(child)
    elif kind(part) == "power":
        yield from _event_letters(part.children[0])


def is_complement(part: Part) -> bool:
    """Whether this is A' or A^c."""
    raised = leaves(part.children[2]) if kind(part) == "power" else []
    inside = [str(each.value) for each in raised if each.type not in ("OPEN", "CLOSE")]
    return kind(part) == "complement" or inside in (["c"], ["C"])


def plain(name: Name) -> Name:
    """The event that one with a bar over it is the complement of."""
    return name._replace(marks=tuple(mark for mark in name.marks if mark != "bar"))


class Scope:
    """The meanings of names, settled by a first look at the whole text."""

    def __init__(self, source: Source, letters: Letters, trees: list[Part]) -> None:
        self.source, self.letters, self.model = source, letters, letters.model
        self.declared: dict[Name, str] = {}  # as in "c is random"
        self.bound: dict[str, Term] = {}  # the indices of the sums that are being read
        self.events: set[Name] = set()
        nodes = [node for tree in trees for node in tree.iter_subtrees()]
        tokens = [leaf for tree in trees for leaf in leaves(tree)]
        self.names = {each.value for each in tokens if each.type == "NAME"}
        limits = [each.value for each in tokens if each.type in ("BIG", "RANGE")]
        below = {name.below[-1] for name in self.names if name.below}
        self.subscripts = below
        self.indices = {index for each in limits for index in each.over} | below & set(_INDICES)
        sizes = [each.last for each in limits if each.last.isalpha()]
        sizes += sorted(below & {"n"}) or sorted(below & {"N"})
        powers = (leaves(node.children[2]) for node in nodes if node.data == "power")
        sizes += ["n"] * any(Name("n") in (x.value for x in each) for each in powers)
        sizes += [each.name for each in letters.meanings.values() if isinstance(each, Size)]
        tops = {int(each.last) for each in limits if each.last.isdigit()}
        if any(each.type == "DOTS" for each in tokens) and below:
            self.indices.add("i")
            tops |= {max((int(each) for each in below if each.isdigit()), default=0)} - {0, 1}
        # With X_1, ..., X_5 and no n, the members are five variables, and sums are written out.
        self.count = max(tops) if tops and not sizes else 0
        self.sizes = sizes or ["n"] * bool(not self.count and (self.indices or limits))
        self.families = {name.stem for name in self.names if self._is_member(name)}
        self.has_variables = not letters.meanings and any(map(_looks_random, self.names))
        self.varying: set[Name] = set()  # small letters that are used as random variables
        self.defined = {  # names that the text sets equal to something
            side.value
            for node in nodes
            if node.data == "comparison" and node.children[1].value == "="
            if kind(side := bare(node.children[0])) == "NAME"
        }
        self._find_events(nodes)
        self._find_varying(nodes)

    def _is_member(self, name: Name) -> bool:
        """X_i is one, and so is X_n beside X_1; but S_n alone is a variable of its own."""
        last = name.below[-1] if name.below else ""
        numbered = any(x.stem == name.stem and x.below and x != name for x in self.names)
        return last in self.indices or ":" in last or (last in self.sizes and numbered)

    def _find_varying(self, nodes: list[Part]) -> None:
        """Nobody takes x for a constant in Var(x + y), unless there is an X or a Y beside it."""
        capitals = {name.head.lower() for name in self.names if name.head.isupper()}
        for node in nodes:
            first = node.children[0]
            if kind(first) == "STATISTIC" or kind(first) == "OF":
                body = node.children[1]
                grouped = kind(body) == "group"
                given = (
                    {bare(x).value for x in conditions(body) if kind(bare(x)) == "NAME"}
                    if grouped
                    else set()
                )
                for part in items(body) if grouped else [body]:
                    names = given | {x.value for x in leaves(part) if x.type == "NAME"}
                    if not any(map(_looks_random, names - given)):
                        small = _SMALL_VARIABLES - capitals
                        self.varying |= {Name(x.head) for x in names if x.head in small}

    def _find_events(self, nodes: list[Part]) -> None:
        numbers: set[Name] = set()
        doubtful: set[Name] = set()
        for node in nodes:
            first, *rest = node.children
            if node.data == "comparison" and any(x.value == "subset" for x in rest[::2]):
                self.events.update(*map(_event_letters, node.children[::2]))
            elif node.data == "comparison":
                sides = (bare(side) for side in node.children[::2])
                numbers.update(x.value for x in sides if kind(x) == "NAME")
            elif node.data in ("connective", "negation"):
                self.events.update(_event_letters(node))
            elif node.data in ("operation", "unbracketed", "summary"):
                grouped = node.data == "operation"
                listed, given = (items(*rest), conditions(*rest)) if grouped else (rest, [])
                inside = {name for each in listed for name in _event_letters(each)}
                of_events = first.type == "INDICATOR" or first.value == "P"
                (self.events if of_events else numbers).update(inside)
                for each in map(bare, given):
                    names = set(_event_letters(each))
                    self.events |= names if is_complement(each) else set()
                    wide = of_events and bool(inside)
                    doubtful |= {
                        name
                        for name in names
                        if name.head in ("A", "B", "C") or (wide and name.head not in set("WXYZ"))
                    }
            elif is_complement(node):
                doubtful |= {name for name in _event_letters(node) if name.head in "ABCD"}
        self.events = set(map(plain, self.events | (doubtful - numbers)))
        self.events -= {name for name in self.events if name in self.letters.meanings}

    def refuse(self, parts: Part | list[Part], message: str) -> NoReturn:
        """Raise `Unreadable`, with the parts quoted in place of @."""
        self.source.refuse(*extent(*(parts if isinstance(parts, list) else [parts])), message)

    @contextmanager
    def blaming(self, part: Part) -> Iterator[None]:
        """Say where a term was typed, if it turns out to be ill formed."""
        try:
            yield
        except Unreadable:
            raise
        except NotationError as error:
            self.refuse(part, f"In @: {error}")

    @contextmanager
    def binding(self, letter: str, value: Term) -> Iterator[None]:
        """Read something with an index bound."""
        outer, self.bound = self.bound, self.bound | {letter: value}
        try:
            yield
        finally:
            self.bound = outer

    def size(self, letter: str = "") -> Size:
        """The size of that name, or the one that the text's families have."""
        name = letter or (self.sizes or ["n"])[0]
        known = self.letters.meanings.get(Name.of(name))
        return known if isinstance(known, Size) else Size(name, "scalar", False)

    def index(self, letter: str, size: str = "") -> Index:
        """The index of that name."""
        known = self.letters.meanings.get(Name.of(letter))
        if isinstance(known, Index) and (not size or self.size(size) is known.over):
            return known
        return Index(letter, "scalar", False, self.size(size), 0)

    def is_event(self, name: Name) -> bool:
        """Whether the name stands for an event, or for its complement."""
        known = self.letters.meanings.get(plain(name))
        if known is not None:
            return isinstance(known, Event)
        members = plain(name).stem in {each.stem for each in self.events if each.below}
        return plain(name) in self.events or (members and bool(name.below))

    def function(self, name: Name) -> Function | Named | None:
        """What the name stands for, if that takes arguments."""
        known = self.letters.meanings.get(name)
        if known is not None:
            takes = isinstance(known, Function) or (isinstance(known, Named) and known.arguments)
            return known if takes else None  # type: ignore[return-value]
        default = "function" if name.head in ("f", "g", "h") else ""
        is_function = self.declared.get(name, default) == "function" and not self.letters.closed
        return Function(str(name)) if is_function else None

    def _position(self, word: str) -> Term | None:
        if word in self.bound:
            return self.bound[word]
        if word.isdigit():
            return as_term(int(word))
        known = self.letters.meanings.get(Name.of(word))
        if isinstance(known, Index | Size):
            return known
        if word in self.sizes:
            return self.size(word)
        return self.index(word) if word in self.indices else None

    def _symbol(self, name: Name, family: bool = False) -> Symbol:
        varies = _looks_random(name) or Name(name.head) in self.varying
        default = "random" if varies else "constant"
        said = self.declared.get(name) or self.declared.get(name.stem, default)
        entry = "vector" if said == "vector" else "scalar"
        if family:
            return Family(str(name), "family", said != "constant", self.size(), entry)  # type: ignore[arg-type]
        return Symbol(str(name), entry, said != "constant")  # type: ignore[arg-type]

    def numbered(self, name: Name) -> Name:
        """X_3 for X_i, while i is 3."""
        value = self.bound.get(name.below[-1]) if name.below else None
        return name if value is None else name._replace(below=(*name.stem.below, str(value)))

    def _sample_mean(self, name: Name) -> Term | None:
        """X_bar, beside X_1, ..., X_n, unless the text gives it another meaning."""
        head = Name(name.head)
        if name in self.defined or name.below not in [(), *((each,) for each in self.sizes)]:
            return None
        if self.count and any(each.stem == head != each for each in self.names):
            members = (Name(name.head, (), (str(at + 1),)) for at in range(min(self.count, 99)))
            return define(f"{head}_bar", Sum(tuple(map(self._symbol, members))) / self.count)
        family = self.letters.meanings.get(head)
        if head in self.families and family is None:
            family = self._symbol(head, family=True)
        if not isinstance(family, Family):
            return None
        i = self.index("i", family.over.name)
        return define(f"{head}_bar", 1 / family.over * BigSum(i, family[i]))

    def value(self, part: Part) -> Term:
        """The term that a name stands for."""
        name: Name = part.value
        meanings = self.letters.meanings
        if str(name) in self.bound:
            return self.bound[str(name)]
        if name in meanings and not (self.letters.literal and self.function(name)):
            known, uses = meanings[name], self.letters.uses.get(name, ())
            if len(uses) == 1 or not isinstance(known, Function):
                return uses[0] if len(uses) == 1 else known  # type: ignore[return-value]
        if self.function(name) is not None:
            self.refuse(part, f"@ is a function; apply it, as in {name}(X).")
        if self.is_event(name):
            advice = f"for its indicator write 1{{{name}}}, and for a variable use another letter"
            self.refuse(part, f"@ is an event elsewhere, and a number here; {advice}.")
        whole = meanings.get(name.stem) if name.below else None
        if name.below and name.stem in self.families and not (self.count or self.letters.closed):
            whole = self._symbol(name.stem, family=True) if whole is None else whole
        size = name.below[-1][2:] if name.below and name.below[-1].startswith("1:") else ""
        if isinstance(whole, Family) and size and self.size(size) is whole.over:
            return whole
        numbers = isinstance(whole, Family) or (isinstance(whole, Named) and whole.arguments)
        if numbers and (position := self._position(name.below[-1])) is not None:
            return whole[position]  # type: ignore[index]
        if self.letters.closed:
            self.refuse(part, "@ is not one of the symbols for this answer.")
        if name.marks == ("bar",) and (mean := self._sample_mean(name)) is not None:
            return mean
        if name.head in ("∞", "∅"):
            self.refuse(part, "@ cannot be used as a number.")
        if name.head in self.sizes + sorted(self.indices) and name == Name(name.head):
            if self.declared.get(name, "constant") != "constant":
                self.refuse(part, "@ counts the terms of a sum, and so cannot be random.")
            return self._position(name.head)  # type: ignore[return-value]
        return self._symbol(self.numbered(name))


class Reader(Protocol):
    """What reads the terms inside a sum, an event or a call."""

    scope: Scope

    def term(self, part: Part) -> Term: ...

    def terms(self, parts: list[Part]) -> list[Term]: ...

    def applied(self, part: Part, operator: Part, listed: list[Part], given: list[Part]) -> Any: ...
