"""Run a chapter's cells in this process, in IPython's shell but without a Jupyter kernel."""

import io
import json
import linecache
import os
import signal
import sys
import traceback
from base64 import b64encode
from multiprocessing.connection import Connection
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ..checking import explain
from .environment import enter
from .jobs import Cell, Chapter, Output


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, shell: "_Shell") -> None:
        self.name, self.shell = name, shell

    def write(self, text: str) -> int:
        if text:
            self.shell.add({"output_type": "stream", "name": self.name, "text": text})
        return len(text)


class _LastExpression(DisplayHook):
    def write_output_prompt(self) -> None:
        """A page has no prompts."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.show("execute_result", format_dict, md_dict, execution_count=self.prompt_count)


class _Displayed(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        name = (options.get("transient") or {}).get("display_id")
        shown = self.shell.displays.setdefault(name, []) if name else []
        for output in shown:
            output.update(data=data, metadata=metadata or {})
        if not options.get("update"):
            self.shell.show("display_data", data, metadata)
            shown.append(self.shell.outputs[-1])

    def clear_output(self, wait: bool = False) -> None:
        self.shell.clearing = wait
        if not wait:
            self.shell.outputs.clear()


class _InChapter(CachingCompiler):
    """Gives code the file and line that it has in the chapter, for every error message."""

    file, line = "", 1

    def cache(self, code: str, *_: Any, **__: Any) -> str:
        if self.file.endswith(".ipynb"):  # or a warning would quote a line of JSON
            earlier = linecache.getlines(self.file)[: self.line - 1]
            linecache.cache[self.file] = 0, None, earlier + code.splitlines(True), self.file
        return self.file

    def ast_parse(self, source: str, *options: Any, **named: Any) -> Any:
        return super().ast_parse("\n" * (self.line - 1) + source, *options, **named)


class _Shell(InteractiveShell):
    outputs: list[Output]
    displays: dict[str, list[Output]]  # by `display_id`, for updates
    clearing = False  # at the next output
    error: BaseException | None = None

    def add(self, output: Output) -> None:
        if self.clearing:
            self.display_pub.clear_output()
        if "name" in output and self.outputs and self.outputs[-1].get("name") == output["name"]:
            self.outputs[-1]["text"] += output["text"]
        else:
            self.outputs.append(output)

    def show(self, kind: str, data: Any, metadata: Any, **more: Any) -> None:
        self.add({"output_type": kind, "data": data, "metadata": metadata or {}, **more})

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib` asks for an event loop, which a page has no use for."""

    def init_virtualenv(self) -> None:
        """Import from the environment that runs the build, even if another is activated."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """IPython only prints an error in displaying a value. Here that fails the cell too."""
        self.error = self.error or sys.exception()

    showsyntaxerror = showindentationerror = showtraceback

    def run(self, cell: Cell) -> list[Output]:
        self.outputs, self.compile.line, self.clearing = [], cell.line, False
        result = self.run_cell(cell.source, store_history=True)
        self.error = result.error_before_exec or result.error_in_exec or self.error
        if cell.may_raise and self.error:
            name, said, self.error = type(self.error).__name__, str(self.error), None
            details = {"ename": name, "evalue": said, "traceback": [f"{name}: {said}"]}
            self.add({"output_type": "error", **details})
        return self.outputs


def _describe(error: BaseException, chapter: Chapter, cell: Cell) -> str:
    """The chapter's line and the error's message, with the proof's line if it arose in one."""
    message = explain(error, chapter.root)
    if message.startswith(str(chapter.path)):
        return message
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(chapter.path)]
    return f"{chapter.path}:{lines[-1] if lines else cell.line}: {message}"


def run_chapter(chapter: Chapter, parent: Connection) -> None:
    """Send each cell's outputs, as JSON, as soon as it ends. An error is sent last, as a string."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    os.chdir(chapter.path.parent)
    shell = _Shell.instance(
        config=Config({"HistoryManager": {"enabled": False}}),
        compiler_class=_InChapter,
        displayhook_class=_LastExpression,
        display_pub_class=_Displayed,
    )
    shell.compile.file, shell.displays = str(chapter.path), {}
    sys.stdout, sys.stderr = _Stream("stdout", shell), _Stream("stderr", shell)
    enter(str(chapter.root), shell)
    for cell in chapter.cells:
        outputs = shell.run(cell)
        if shell.error is not None:
            parent.send_bytes(json.dumps(_describe(shell.error, chapter, cell)).encode())
            return
        parent.send_bytes(json.dumps(outputs, default=lambda png: b64encode(png).decode()).encode())
