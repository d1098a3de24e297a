"""One page's Python. The worker hands it each step as JSON, and it only ever goes forward.

To run something again, the worker puts the whole interpreter back as it was: see `history.js`.
"""

import json
import random
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from ..display import Disagreement
from ..syntax.errors import ProofbookError, ProofError
from .cells import Cells, cell_file
from .console import Console
from .output import Output
from .sources import EDIT, Module, Modules

Step = dict[str, Any]


def _global_streams() -> list[object]:
    return [random.getstate(), np.random.get_state()[1].tolist()]  # type: ignore[index]


def _file(step: Step) -> str:
    """The name of the reader's text in a traceback."""
    if step["kind"] == "cell":
        return cell_file(step["index"])
    return EDIT if step["kind"] == "advance" else "<text>"


class Session:
    """Runs cells and proofs, and judges answers. A step's `kind` names the method that takes it."""

    def __init__(self) -> None:
        self._cells = Cells()
        self._console = Console()
        self.main = self._cells.main
        self._modules = Modules()
        self._unseeded = _global_streams()

    def answer(self, request: str) -> str:
        """The reply: `ok`, the `blocks` to show, and the `line` at fault if there is one.

        `right` is the verdict on an answer, or null if it could not be read or checked, and
        a proof has `marks`. For a question it is the status.
        A cell that `disagrees` with its check has stopped there, as at any other error.
        """
        step = json.loads(request)
        output = Output(_file(step))
        disagrees = False
        try:
            with self._console.printing_to(output):
                right = getattr(self, f"_{step['kind']}")(step, output)
            ok = right is not False
        except BaseException as error:  # the reader's code may raise anything, SystemExit too
            output.explain(error)
            ok = False
            disagrees = step["kind"] == "cell" and isinstance(error, Disagreement)
            right = False if isinstance(error, ProofError) else None
        verdict = {"ok": ok, "right": right, "disagrees": disagrees, "marks": output.marks}
        return json.dumps({**verdict, "blocks": output.blocks, "line": output.line})

    def _import(self, step: Step, _: Output) -> None:
        import_module(step["module"])

    def _lemmas(self, step: Step, _: Output) -> None:
        Module(step["module"], {}).import_lemmas()

    def _reseed(self, *_: object) -> None:
        """Give new entropy to each global generator that no cell has used, as a new Python has."""
        reseeds: list[Callable[[], None]] = [random.seed, np.random.seed]
        for place, (reseed, state) in enumerate(zip(reseeds, _global_streams(), strict=True)):
            if state == self._unseeded[place]:
                reseed()
                self._unseeded[place] = _global_streams()[place]

    def _cell(self, step: Step, output: Output) -> None:
        try:
            self._cells.run(step["text"], output, shown=not step.get("unseen"))
        finally:
            self._cells.withhold(step.get("withheld", []), step.get("lacks", []))

    def _ask(self, step: Step, output: Output) -> str | None:
        from ..asking import ask

        try:
            answer = ask(step["text"])
        except ProofbookError as error:
            output.blocks.append({"words": [str(error)]})  # a dollar in it is the reader's
            return None
        output.extend(answer.blocks())
        return answer.status

    def _scratch(self, *_: object) -> None:
        self._cells.equip()

    def _edit(self, step: Step, _: Output) -> None:
        self._modules.edit(step["module"], step["line"], step["text"])

    def _advance(self, step: Step, _: Output) -> None:
        self._modules[step["module"]].run_to(step["line"])

    def _source(self, step: Step, output: Output) -> None:
        self._modules[step["module"]].run_instead(step["text"], step["name"], output)

    def _judging(self, step: Step, _: Output) -> None:
        import_module("proofbook.browser.answers").prepare(step)

    def _answer(self, step: Step, output: Output) -> bool | None:
        from .answers import show_judged

        return show_judged(step, output)

    def _reading(self, step: Step, output: Output) -> None:
        from .readings import show_reading

        show_reading(step, output)

    def _proof(self, step: Step, output: Output) -> bool:
        from .answers import exercise_of
        from .proof_answers import check_proof

        return check_proof(exercise_of(step), step["text"], output)
