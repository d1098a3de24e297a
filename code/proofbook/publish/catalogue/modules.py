"""What the syntax of `proofs/` says: each result's title and parts, and which names use which."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import BuildError
from ..imports import imports_in

Name = tuple[str, str]  # a module, and a variable in it

_PARAMETERS = ("id", "title", "states", "kind")
_DEFAULTS: dict[str, ast.expr] = {"states": ast.Tuple([]), "kind": ast.Constant("Proposition")}


@dataclass(frozen=True)
class Stated:
    """A call of `result`."""

    title: str
    kind: str
    parts: ast.expr


class Module:
    """One file of `proofs/`, parsed and never run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.body = ast.parse(path.read_bytes(), path).body
        except SyntaxError as error:
            raise BuildError(f"{path}:{error.lineno}: {error.msg}") from None

    @cached_property
    def results(self) -> dict[str, Stated]:
        """The results whose id, title and kind are written out as strings."""
        found = {}
        for call in (getattr(statement, "value", None) for statement in self.body):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "result":
                given = _DEFAULTS | dict(zip(_PARAMETERS, call.args, strict=False))
                given |= {str(each.arg): each.value for each in call.keywords}
                match [given.get(name) for name in _PARAMETERS]:
                    case [
                        ast.Constant(str(id)),
                        ast.Constant(str(title)),
                        ast.expr() as parts,
                        ast.Constant(str(kind)),
                    ]:
                        found[id] = Stated(title, kind, parts)
        return found

    @cached_property
    def definitions(self) -> dict[str, ast.AST]:
        """What each top-level name stands for."""
        found: dict[str, ast.AST] = {}
        for statement in self.body:
            if isinstance(statement, ast.FunctionDef):
                found[statement.name] = statement
            elif isinstance(statement, ast.Assign):
                targets = (node for target in statement.targets for node in ast.walk(target))
                found |= {t.id: statement.value for t in targets if isinstance(t, ast.Name)}
        return found

    @cached_property
    def imports(self) -> dict[str, Name]:
        """Where each name from another module of `proofs/` comes from. A module's is ("", name)."""
        return {
            bound: (module.removeprefix("proofs").lstrip("."), name)
            for bound, module, name in imports_in(self.body)
            if name and module.startswith(("proofs", "."))
        }

    def names_in(self, code: ast.AST) -> Iterator[Name]:
        """The variables of `proofs/` that some of this module's code mentions."""
        for node in ast.walk(code):
            match node:
                case ast.Attribute(ast.Name(holder), variable) if holder in self.imports:
                    if not self.imports[holder][0]:
                        yield self.imports[holder][1], variable
                case ast.Name(variable) if variable in self.definitions:
                    yield self.path.stem, variable
                case ast.Name(variable) if variable in self.imports:
                    yield self.imports[variable]


class Modules(dict[str, Module]):
    """The modules of one book, each parsed when it is first needed."""

    def __init__(self, root: Path) -> None:
        self.folder = root / "proofs"

    def __missing__(self, name: str) -> Module:
        return self.setdefault(name, Module(self.folder / f"{name}.py"))

    def mentioned_by(self, name: Name) -> list[Name]:
        """The variables in a variable's definition."""
        module, variable = name
        code = self[module].definitions.get(variable) if module else None
        return list(self[module].names_in(code)) if code else []
