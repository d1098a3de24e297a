"""The modules of `proofs/`, which here check only the proofs that are asked for."""

import builtins
import tokenize
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .scripts import Memory, Scope, Script
from .statements import Statement, statements


def read_module(root: Path, name: str) -> tuple[Statement, ...]:
    """The statements of the module with this dotted name."""
    file = f"{name.replace('.', '/')}.py"
    with tokenize.open(root / file) as source:
        return statements(source.read(), file)


class Module:
    """One module. Each of its statements runs when something first needs it."""

    def __init__(self, name: str, body: Sequence[Statement], start: Scope) -> None:
        self.body, self.script = body, Script(body)
        self._memory = Memory({**start, "__name__": name})
        self._wanted: frozenset[int] = frozenset()
        self._in_scope: frozenset[int] | None = None

    def scope(self, names: Iterable[str]) -> Scope:
        """A scope in which these names have the values that an import would give them."""
        self._wanted |= self.script.needed_for(names)
        return self._after(self._wanted)

    def scope_at(self, place: int, names: Iterable[str]) -> Scope:
        """The same, just before the statement in this place."""
        return self._after(Script(self.body[:place]).needed_for(names))

    def _after(self, places: frozenset[int]) -> Scope:
        if places != self._in_scope:
            self._in_scope = None
            self._memory.replay(self.script, places)
            self._in_scope = places
        return dict(self._memory.scope)


class _Imported:
    """What an import statement sees of a module."""

    def __init__(self, name: str, proofs: "Proofs") -> None:
        self.__name__, self.__proofs = name, proofs

    def __getattr__(self, name: str) -> Any:
        if self.__name__ == "proofs":
            if (self.__proofs.root / "proofs" / f"{name}.py").is_file():
                return _Imported(f"proofs.{name}", self.__proofs)
        else:
            module = self.__proofs.module(self.__name__)
            if name == "__all__":
                return [each for each in module.scope(module.script.names) if each[0] != "_"]
            if name in (scope := module.scope([name])):
                return scope[name]
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class Proofs:
    """A book's modules. Code that runs in a copy of `start` imports them from here."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._modules: dict[str, Module] = {}
        self.start: Scope = {"__builtins__": {**vars(builtins), "__import__": self._import}}

    def module(self, name: str) -> Module:
        """The module with this dotted name."""
        if name not in self._modules:
            try:
                body = read_module(self.root, name)
            except FileNotFoundError:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name) from None
            self._modules[name] = Module(name, body, self.start)
        return self._modules[name]

    def _import(
        self, name: str, outer: Any = None, inner: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        name = f"proofs.{name}".rstrip(".") if level else name
        if name.partition(".")[0] != "proofs":
            return __import__(name, outer, inner, fromlist)
        if name != "proofs":
            self.module(name)
        return _Imported(name if fromlist else "proofs", self)
