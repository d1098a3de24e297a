"""What a run shows, as JSON blocks. None of them is HTML.

A block is {"plain": text}, {"words": pieces}, {"image": address, "alt": text} or
{"header": cells, "rows": rows, "numeric": list}.
Pieces, and so cells, are lists in which text and LaTeX alternate.
"""

import io
import traceback
from collections.abc import Iterable
from typing import Any

from ..display import MIME_TYPE, Disagreement, Shown, as_json, numeric_columns, split_math, words
from ..display import Block as Shape
from ..results.general import FalseStep
from ..results.numbered import Part
from ..results.printed import printed
from ..syntax.errors import ProofbookError
from ..syntax.printing import RELATIONS, latex
from ..tactics.proving import StepError
from .packages import absent
from .slips import described

Block = dict[str, Any]

MAX_CHARACTERS = 20_000
MAX_ROWS = 100
PICTURE_COST = 1500  # the characters that a picture counts as
CUT = "The rest of the output is cut."


class Output(io.TextIOBase):
    """Collects printed text and displayed values, up to a limit."""

    def __init__(self, file: str) -> None:
        self.file = file  # the name of the reader's text in a traceback
        self.line: int | None = None  # the line of it that is at fault
        self.blocks: list[Block] = []
        self.marks: list[Block] = []  # one for each step of a proof
        self._room = MAX_CHARACTERS

    def _spend(self, size: int) -> None:
        if 0 <= self._room < size:
            self.blocks.append({"words": [CUT]})
        self._room -= size

    def write(self, text: str) -> int:
        if text and self._room > 0:
            if not (self.blocks and "plain" in self.blocks[-1]):
                self.blocks.append({"plain": ""})
            self.blocks[-1]["plain"] += text[: self._room]
        self._spend(len(text))
        return len(text)

    def _add(self, block: Block) -> None:
        if "text" in block:
            made: Block = {"words": split_math(block["text"])}
        elif "image" in block:
            made = block
        else:
            rows = block["rows"][:MAX_ROWS]
            header, *body = (list(map(split_math, row)) for row in (block["header"], *rows))
            made = {"header": header, "rows": body, "numeric": numeric_columns(rows)}
        size = PICTURE_COST if "image" in made else len(str(made))
        if size <= self._room:
            self.blocks.append(made)
            if hidden := len(block.get("rows", [])[MAX_ROWS:]):
                self.say(f"{hidden:,} more rows are cut.")
        self._spend(size)

    def say(self, *pieces: object) -> None:
        """Add a paragraph of text, terms and claims."""
        self.extend([words(*pieces)])

    def extend(self, blocks: Iterable[Shape]) -> None:
        """Add paragraphs, tables and pictures."""
        for block in blocks:
            self._add(as_json(block))

    def display(self, *values: Any) -> None:
        """Show values as a notebook would, and a checked proof as its lines."""
        for value in values:
            shown = printed(value) if isinstance(value, Part) else value
            if isinstance(shown, Shown):
                for block in shown._repr_mimebundle_()[MIME_TYPE]["blocks"]:
                    self._add(block)
            elif (text := _typeset(value)) and len(text) < self._room // 4:
                self._add({"text": text})
            else:
                self.write(f"{value!r}\n")

    def explain(self, error: BaseException) -> None:
        """Say what went wrong, and where, however much was printed before."""
        self._room = MAX_CHARACTERS
        fault = error.error if isinstance(error, FalseStep) else error
        where = self._blame(error)
        if isinstance(fault, StepError):
            self._step(fault, error, where)
            return
        if isinstance(error, Disagreement):
            self.line = None  # the line that checks is not the one at fault
            self.extend(error.blocks)
        elif isinstance(error, ModuleNotFoundError) and (package := absent(error.name or "os")):
            self.say(f"{where}The page has sympy, numpy and proofbook, but not {package}.")
        elif isinstance(error, ProofbookError):
            message = str(error).replace(f"{self.file}:", "Line ")
            self.blocks.append({"plain": (where * (message == str(error)) + message)[:2000]})
        else:
            self.blocks.append({"plain": (where + described(error))[:2000]})

    def _blame(self, error: BaseException) -> str:
        places = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
        self.line = next((line for file, line in places[::-1] if file == self.file), None)
        if self.line:
            return f"Line {self.line}: "
        earlier = [line for file, line in places if file.startswith("<cell ")]
        return f"In an earlier cell, line {earlier[-1]}: " if earlier else ""

    def _step(self, fault: StepError, error: BaseException, where: str) -> None:
        left, relation, right = fault.step.claim.parts
        file, line = fault.step.place
        if file == self.file:
            self.line, where = line, f"Line {line}: "
        verdict = "is false" if isinstance(error, FalseStep) else "does not check"
        self.say(f"{where}This step {verdict}.")
        self.say(f"${latex(left)} {RELATIONS[relation]} {latex(right)}$")
        if isinstance(error, FalseStep):
            self.say("A counterexample:")
            self.extend(error.counterexample.blocks())
        else:
            cited = ", ".join(map(repr, fault.step.reasons)) or "algebra alone"
            self.write(f"Cited: {cited}\n{fault.problem}")


def _typeset(value: Any) -> str | None:
    method = getattr(type(value), "_repr_latex_", None)
    text = method(value) if method else None
    return text.replace("\n", " ") if isinstance(text, str) else None
