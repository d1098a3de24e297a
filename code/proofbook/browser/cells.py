"""A page's cells, as one script in which a reader may have changed any of them."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from .output import Output
from .scripts import Entry, Memory, Scope, Script
from .statements import Names, Statement, statements


def cell_file(index: int) -> str:
    """The name of a cell's text in a traceback."""
    return f"<cell {index + 1}>"


def _read(source: str, file: str) -> tuple[Statement, ...]:
    """A cell of the book. One that is not plain Python uses IPython's own syntax."""
    try:
        return statements(source, file)
    except SyntaxError:
        return (Statement(file, ast.Pass(), Names(lacks={"IPython"})),)


def _read_edit(edit: str, source: str, file: str) -> tuple[Statement, ...]:
    """An edit that does not parse becomes a statement that fails, if its names are needed."""
    try:
        return statements(edit, file)
    except SyntaxError:
        [failing] = statements(f"compile({edit!r}, {file!r}, 'exec')", file)
        bound = set().union(*(each.names.binds for each in _read(source, file)))
        return (replace(failing, names=Names(binds=bound)),)


def script_of(sources: Sequence[str], edits: dict[int, str]) -> Script:
    """The statements of all the cells."""
    return Script(
        statement
        for index, source in enumerate(sources)
        for statement in (
            _read_edit(edits[index], source, cell_file(index))
            if index in edits
            else _read(source, cell_file(index))
        )
    )


def entries_of(script: Script, index: int) -> dict[int, Entry]:
    """One cell's statements, by their places."""
    file = cell_file(index)
    return {place: e for place, e in enumerate(script.entries) if e.statement.file == file}


def lacking(script: Script, index: int) -> list[str]:
    """The packages that keep a cell from running in the browser."""
    return sorted(set().union(*(entry.lacks for entry in entries_of(script, index).values())))


class Cells:
    """Runs any cell as if the page had been run from the top."""

    def __init__(self, start: Scope) -> None:
        self._output = Output("")
        self._memory = Memory({**start, "__name__": "__main__", "display": self._display})

    def _display(self, *values: object) -> None:
        self._output.display(*values)

    def run(self, sources: list[str], edits: dict[int, str], index: int, output: Output) -> None:
        """Run one cell, after those earlier statements that it needs. They show nothing."""
        statements(edits.get(index, sources[index]), output.file)
        script = script_of(sources, edits)
        own = entries_of(script, index)
        self._memory.keep_only(script.entries)
        self._output = Output("")
        with self._output.listening():
            self._memory.replay(script, set().union(*(e.needs for e in own.values())) - {*own})
        self._output = output
        values = [self._memory.run(entry) for entry in own.values()]
        if values and values[-1] is not None:
            output.display(values[-1])
