"""A page's cells, run in turn in one scope."""

import ast
import builtins
import io
import tokenize
from collections.abc import Callable
from functools import wraps
from types import ModuleType, SimpleNamespace

from ..syntax.errors import ProofbookError
from .integers import NAME, Integers
from .output import Output
from .running import Scope, execute


def cell_file(index: int) -> str:
    """The name of a cell's text in a traceback."""
    return f"<cell {index + 1}>"


def _is_silenced(text: str) -> bool:
    """Whether a cell ends in the semicolon that tells a notebook not to show its value."""
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    code = [t.string for t in tokens if t.string.strip() and t.type != tokenize.COMMENT]
    return code[-1:] == [";"]


class Cells:
    """The names that the cells have made so far."""

    def __init__(self) -> None:
        self._output = Output("")
        self._builtins: Scope = {**vars(builtins), "display": lambda *v: self._output.display(*v)}
        self._builtins[NAME] = self._integers = Integers()
        self.main = ModuleType("__main__")
        self._scope: Scope = vars(self.main)
        self._scope["__builtins__"] = self._builtins
        self._withheld: dict[str, list[str]] = {}

    def run(self, text: str, output: Output, *, shown: bool) -> None:
        """Run the next cell. Its last value is drawn only if the output will be `shown`."""
        self._output = output
        try:
            cell = self._integers.rewritten(ast.parse(text, output.file))
            value = execute(cell.body, output.file, self._scope)
        except NameError as error:
            if error.name not in self._withheld:
                raise
            packages = " and ".join(self._withheld[error.name])
            raise ProofbookError(
                f"{error.name} is set or changed by a cell that needs {packages}, "
                "which the page does not have. Run this in the chapter's notebook."
            ).with_traceback(error.__traceback__) from None
        if shown and value is not None and not _is_silenced(text):
            output.display(value)

    def equip(self) -> None:
        """Add what a scratch cell has, as built-ins, so that the chapter's own names come first.

        A chart is shown wherever in the cell it is drawn.
        """
        import numpy
        import sympy

        from .. import charts

        def showing(chart: Callable[..., object]) -> Callable[..., None]:
            return wraps(chart)(lambda *data, **how: self._output.display(chart(*data, **how)))

        drawing = {name: showing(getattr(charts, name)) for name in charts.__all__}
        tools = {**drawing, "charts": SimpleNamespace(**drawing), "np": numpy, "sp": sympy}
        self._builtins |= {name: tools[name] for name in tools if name not in self._withheld}

    def withhold(self, names: list[str], packages: list[str]) -> None:
        """Forget the names that a cell would have set or changed, had it these packages."""
        for name in names:
            self._scope.pop(name, None)
            self._builtins.pop(name, None)
            self._withheld[name] = packages
