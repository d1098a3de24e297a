"""A list of statements, of which only those that a name rests on are run, each at most once."""

import ast
import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .statements import EVERYTHING, Statement

Scope = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """A statement in its place among the others."""

    statement: Statement
    needs: frozenset[int]  # the places of all the statements that must run first
    writes: frozenset[str]
    lacks: frozenset[str]  # packages that it needs, at any remove, and the browser does not have
    key: int  # equal for equal text that rests on equal statements


class Script:
    """Works out which earlier statements each one needs."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.entries: list[Entry] = []
        self._writer: dict[str, int] = {}
        self._later: dict[str, set[str]] = {}
        self._streams: set[str] = set()
        for statement in statements:
            self._add(statement)

    @property
    def names(self) -> list[str]:
        """Each name that is bound, in the order of first binding."""
        return [name for name in self._writer if name != EVERYTHING]

    def needed_for(self, names: Iterable[str]) -> frozenset[int]:
        """The places of the statements that give these names their last values."""
        direct = {self._writer[name] for name in self._reached(names) if name in self._writer}
        return frozenset(direct).union(*(self.entries[place].needs for place in direct))

    def _reached(self, names: Iterable[str]) -> set[str]:
        """The names, and those that the functions among them read when they are called."""
        reached = list({EVERYTHING, *names})
        for name in reached:
            reached += self._later.get(name, set()) - {*reached}
        return {*reached}

    def _add(self, statement: Statement) -> None:
        names = statement.names
        used = self._reached(names.reads | names.later)
        needs = self.needed_for(used)
        lacks = frozenset(names.lacks).union(*(self.entries[place].lacks for place in needs))
        # Drawing moves a generator on. Later cells can do without the draws of a figure.
        writes = names.binds | names.changes | (set() if lacks else used & self._streams)
        keys = [self.entries[place].key for place in sorted(needs)]
        key = hash((statement.file, statement.text, *keys))
        self._writer |= dict.fromkeys(sorted(writes), len(self.entries))
        for name in names.binds:
            self._later[name] = set(names.later)
        for name in names.changes:
            self._later[name] = self._later.get(name, set()) | names.later
        self._streams -= names.binds
        self._streams |= names.binds if statement.makes_stream else set()
        self.entries.append(Entry(statement, needs, frozenset(writes), lacks, key))


def _apart(value: Any) -> Any:
    """A value that later changes in place will not reach."""
    if type(value) is list:
        return list(map(_apart, value))
    if type(value) is dict:
        return {key: _apart(item) for key, item in value.items()}
    if hasattr(type(value), "bit_generator"):
        return copy.deepcopy(value)
    return copy.copy(value) if type(value).__hash__ is None else value


def execute(statement: Statement, scope: Scope) -> Any:
    """Run a statement. An expression gives its value."""
    node, file = statement.node, statement.file
    if isinstance(node, ast.Expr):
        return eval(compile(ast.Expression(node.value), file, "eval", dont_inherit=True), scope)
    exec(compile(ast.Module([node], []), file, "exec", dont_inherit=True), scope)
    return None


class Memory:
    """A scope, and what each statement left in it, so that running it again costs nothing."""

    def __init__(self, start: Scope) -> None:
        self._start = start
        self._left: dict[int, Scope] = {}
        self.scope: Scope = {}

    def run(self, entry: Entry) -> Any:
        """Run a statement and remember what it wrote. An expression gives its value."""
        value = execute(entry.statement, self.scope)
        left = {name: self.scope[name] for name in entry.writes if name in self.scope}
        spent = any(isinstance(each, Iterator) for each in left.values())
        imports = isinstance(entry.statement.node, ast.Import | ast.ImportFrom)
        if len(left) == len(entry.writes) and not spent and not imports:
            self._left[entry.key] = _apart(left)
        return value

    def replay(self, script: Script, places: Iterable[int]) -> None:
        """Leave in the scope just what these statements would."""
        self.scope.clear()
        self.scope.update(self._start)
        for entry in (script.entries[place] for place in sorted(places)):
            if entry.key in self._left:
                self.scope.update(_apart(self._left[entry.key]))
            else:
                self.run(entry)

    def keep_only(self, entries: Sequence[Entry]) -> None:
        """Forget the statements that are no longer there."""
        self._left = {e.key: self._left[e.key] for e in entries if e.key in self._left}
