"""What a page loses by leaving out a cell that needs a package which the browser lacks.

The build watches each such cell as it runs, and records the names that it sets or changes. The
page withholds them, and a cell that reads one is left out in turn.

The cell is watched only on the book's own values. If it would change a value only after a reader's
edit, as by sorting a list that the book has in order, the page misses that change.
"""

import ast
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any, TypedDict

from ...browser.packages import absent
from ...browser.running import Scope, execute
from ..keys import digest
from .fingerprints import fingerprints, settings
from .names import Names, global_reads, names_in

FOLDER = "PROOFBOOK_EFFECTS"
_LAST_OUTPUTS = {"_", "__", "___"}  # which IPython sets, and the page does not


class Effect(TypedDict, total=False):
    """The page runs `text` for a cell. If the cell lacks packages, that is only a part of it."""

    text: str
    lacks: list[str]
    withheld: list[str]
    raises: bool  # the build let it fail, and went on


def keep_effects(cache: Path) -> None:
    """Keep the records with the cells' cached outputs, so that neither outlasts the other."""
    os.environ[FOLDER] = str(cache / ".effects")


def _record(sources: Iterable[str]) -> Path:
    """The file for the last of these cells."""
    return Path(os.environ[FOLDER], digest(*map(str.strip, sources)) + ".json")


def effects(sources: list[str]) -> Iterator[Effect]:
    """What was recorded for each cell of a page. One that the build did not run, no page runs."""
    ran: list[str] = []
    for source in sources:
        if (record := _record([*ran, source])).exists():
            ran.append(source)
            yield Effect(text=source) | json.loads(record.read_bytes())
        else:
            yield Effect(text="", lacks=["Jupyter"]) if source.strip() else Effect(text="")


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _absent(names: Names) -> set[str]:
    return {*filter(None, map(absent, names.imports))}


class Watcher:
    """Follows one chapter's cells through IPython's events."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._sources: list[str] = []
        self._withheld: dict[str, set[str]] = {"get_ipython": {"IPython"}}
        self._unsettled: set[str] = set()  # packages without which no later cell is right
        self._seeded = False
        self._running: object = None
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _scope(self) -> Scope:
        """The chapter's own names that the page has."""
        hidden = self._shell.user_ns_hidden
        own = {n: v for n, v in self._shell.user_ns.items() if hidden.get(n, hidden) is not v}
        return {name: own[name] for name in own.keys() - {"__builtins__", *self._withheld}}

    def _lacks(self, statements: list[ast.stmt]) -> set[str]:
        """The packages behind the statements' imports, and behind the names that they read."""
        names = names_in(statements)
        reads = list(names.reads)
        for name in reads:
            value = self._shell.user_ns.get(name)
            if isinstance(value, FunctionType) and value.__globals__ is self._shell.user_ns:
                reads += global_reads(value.__code__) - {*reads, *names.binds}
        return _absent(names).union(self._unsettled, *(self._withheld.get(n, ()) for n in reads))

    def _before(self, cell: Any) -> None:
        if self._running or not cell.raw_cell.strip():  # %%capture runs a cell within the cell
            return
        self._running = cell
        self._sources.append(cell.raw_cell)
        try:
            body = ast.parse(self._shell.transform_cell(cell.raw_cell)).body
            self._seeded |= "seed" in names_in(body).attributes
        except SyntaxError:  # running it will say where, unless it is IPython's own
            body = ast.parse("get_ipython()").body
        self._packages = self._lacks(body)
        self._kept = body
        self._left_out: list[ast.stmt] = []
        if self._packages:
            self._divide(body)
            imported: Scope = {}
            with suppress(Exception):  # the cell is about to raise it, from the right line
                execute(filter(_is_import, self._kept), "<imports>", imported)
            self._values = self._scope() | imported
            self._values.pop("__builtins__", None)
            self._state = fingerprints(self._values), settings(self._values, self._seeded)

    def _divide(self, body: list[ast.stmt]) -> None:
        """Keep the imports that work. Keep the rest too, if it uses none of the others."""
        missing = [each for each in body if _is_import(each) and _absent(names_in([each]))]
        rest = [each for each in body if each not in missing]
        starred = any(
            isinstance(n, ast.alias) and n.name == "*" for m in missing for n in ast.walk(m)
        )
        uses = names_in(rest).reads & names_in(missing).binds
        self._whole = not (starred or uses or self._lacks(rest))
        self._kept = rest if self._whole else list(filter(_is_import, rest))
        self._left_out = [each for each in body if each not in self._kept]

    def _changed(self) -> set[str]:
        """The names that were set, or whose values were changed in place."""
        (values, shared), scope = self._state, self._scope()
        now = settings(self._values, self._seeded)
        if any(now.get(key) != was for key, was in shared.items()):
            self._unsettled |= self._packages
        after = fingerprints(scope)
        names = {*values, *after} - _LAST_OUTPUTS
        return {name for name in names if values.get(name) != after.get(name)}

    def _after(self, result: Any) -> None:
        if result is None or result.info is not self._running:
            return
        self._running = None
        for name in names_in(self._kept).binds:
            self._withheld.pop(name, None)
        effect = Effect() if result.success else Effect(raises=True)
        if self._packages:
            lost = names_in(self._left_out).binds | (set() if self._whole else self._changed())
            self._withheld |= dict.fromkeys(lost, self._packages)
            text = ast.unparse(ast.Module(self._kept, []))
            effect = Effect(lacks=sorted(self._packages), text=text, withheld=sorted(lost))
        record = _record(self._sources)
        record.parent.mkdir(parents=True, exist_ok=True)
        draft = record.with_suffix(f".{os.getpid()}")  # two chapters may begin alike
        draft.write_text(json.dumps(effect), encoding="utf-8")
        draft.replace(record)
