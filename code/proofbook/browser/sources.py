"""Running the modules of `proofs/` with a reader's versions of their statements."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ..results.numbered import Part
from .output import Output
from .running import Scope, execute

EDIT = "<edit>"  # in a traceback, the reader's version of an earlier statement


def read_module(name: str) -> list[ast.stmt]:
    """The statements of the module with this dotted name."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    return ast.parse(Path(spec.origin).read_bytes()).body


def last_part(statements: Iterable[ast.stmt], file: str, scope: Scope) -> tuple[Part | None, Any]:
    """Run the statements. Gives the last proof that they named, and their last value."""
    part = value = None
    for statement in statements:
        before = dict(scope)
        value = execute([statement], file, scope)
        named = [each for name, each in scope.items() if each is not before.get(name)]
        part = next((each for each in named[::-1] if isinstance(each, Part)), part)
    return part, value


class Module:
    """A module that is run from the top, a stretch at a time. `edits` has texts by their lines."""

    def __init__(self, name: str, edits: dict[int, str], scope: Scope | None = None) -> None:
        self._file = f"{name.replace('.', '/')}.py"
        self._rest, self._edits = read_module(name), edits
        self._scope = scope or {"__name__": name, "__package__": name.rpartition(".")[0]}

    def import_lemmas(self) -> None:
        """Import what the module does."""
        imports = [each for each in self._rest if isinstance(each, ast.Import | ast.ImportFrom)]
        execute(imports, self._file, dict(self._scope))

    def run_to(self, line: int) -> None:
        """Run the statements that begin before this line."""
        while self._rest and self._rest[0].lineno < line:
            statement = self._rest.pop(0)
            if (text := self._edits.get(statement.lineno)) is None:
                execute([statement], self._file, self._scope)
            else:
                execute(ast.parse(text, EDIT).body, EDIT, self._scope)

    def run_instead(self, text: str, name: str, output: Output) -> None:
        """Check `text` in place of the next statement, which makes the part called `name`."""
        replaced, former = self._rest.pop(0), self._scope.get(name)
        part, value = last_part(ast.parse(text, output.file).body, output.file, self._scope)
        if isinstance(replaced, ast.FunctionDef):  # it makes the part when it is called
            while self._rest and name not in self._scope:
                execute([self._rest.pop(0)], self._file, self._scope)
        if (made := self._scope.get(name)) is not former and isinstance(made, Part):
            part = made
        if value is None and part is None:
            output.say("This ran, but it proves nothing.")
        else:
            output.display(part if value is None else value)


class Modules(MetaPathFinder, Loader):
    """The modules that are being run. Those that they import have the reader's edits too."""

    def __init__(self) -> None:
        self._edits: dict[str, dict[int, str]] = defaultdict(dict)
        self._running: dict[str, Module] = {}

    def __getitem__(self, name: str) -> Module:
        if name not in self._running:
            self._running[name] = Module(name, self._edits[name])
        return self._running[name]

    def edit(self, name: str, line: int, text: str) -> None:
        """Have `text` run in place of the statement that begins on this line."""
        self._edits[name][line] = text
        if name in self._running:
            return
        package = name.partition(".")[0]
        for imported in [each for each in sys.modules if each.partition(".")[0] == package]:
            del sys.modules[imported]  # since any of them may hold the book's version
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if spec := PathFinder.find_spec(name, path) if self._edits.get(name) else None:
            spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        Module(module.__name__, self._edits[module.__name__], vars(module)).run_to(sys.maxsize)
