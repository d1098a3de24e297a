"""The directives that call something up from the book. Each takes a name and gives nodes."""

import re
from typing import Any

from docutils import nodes

from ..markup.faults import MarkupError
from ..tree.elements import paragraph
from ..tree.kinds import Fold, Steps
from .excerpts import keep_letters, keep_lines, keep_parts
from .layout import having
from .library import Library
from .spreading import spread


def _origin(label: str, *details: str) -> list[nodes.Node]:
    """Lines that rely on their box say whose they are."""
    said = [*[f"In the setting of {label}"] * bool(label), *details]
    return [paragraph(", ".join(said), style="origin")] if said else []


class Directives:
    """A public method is a directive, and its keyword parameters are the options."""

    def __init__(self, library: Library, deck: str) -> None:
        self._library, self._deck = library, deck

    def _box(self, kind: str, name: str, prefix: str = "") -> Any:
        entry = self._library.entry(kind, name, self._deck)
        return self._library.node(entry.page, prefix + entry.id)

    def _label(self, kind: str, name: str) -> str:
        return self._library.label(kind, name, self._deck)

    def result(self, name: str, *, parts: str | None = None, slides: str = "1") -> list[nodes.Node]:
        """A result's box, or some of its lettered parts, on one slide or more."""
        made = self._box("result", name)
        if parts is not None:
            keep_parts(made, parts.replace(",", " ").split())
            stated: list[Any] = [self._library.checked(at)[key] for at, key in made["shows"]]
            keep_letters(made, stated)
        if not re.fullmatch("[1-9][0-9]?", slides := slides.strip()):
            raise MarkupError(":slides: takes the number of slides for this statement, such as 2.")
        return [made] if slides == "1" else spread(made, int(slides))

    def proof(self, name: str) -> list[nodes.Node]:
        """A whole proof."""
        return [*_origin(self._label("result", name)), self._box("result", name, "proof-")]

    def steps(self, name: str, *, lines: str | None = None) -> list[nodes.Node]:
        """A chain, or some of its lines."""
        made = self._box("steps", name)
        details = [] if lines is None else [keep_lines(made, lines)]
        label, preamble = made.get("under_box", ("", made["whole"]))
        return [*_origin(label, *details), made.after(preamble)]

    def counterexample(self, name: str, *, brief: str | None = None) -> list[nodes.Node]:
        """A counterexample. A brief one leaves out the chapter's comment."""
        made = self._box("counterexample", name)
        if brief is not None:
            del made[2:]
        return [made]

    def exercise(self, name: str) -> list[nodes.Node]:
        """An exercise, without its hint and solution."""
        made = self._box("exercise", name)
        made[:] = [each for each in made.children if not isinstance(each, Fold)]
        made["kind"], made["classes"] = "question", ["box", "question"]
        return [made]

    def solution(self, name: str) -> list[nodes.Node]:
        """An exercise's solution."""
        for each in self._box("exercise", name).children:
            if isinstance(each, Fold) and each["kind"] == "solution":
                label = self._label("exercise", name) if each.next_node(Steps) else ""
                return [*_origin(label), *each[1:]]
        raise MarkupError(f"The exercise {name} has no solution.")

    def figure(self, name: str) -> list[nodes.Node]:
        """A figure, by its label."""
        return [self._library.figure(name)]

    def explorer(self, name: str) -> list[nodes.Node]:
        """An explorer's picture and controls."""
        return self.figure(f"explore-{name}")

    def cell(self, name: str) -> list[nodes.Node]:
        """A cell's code and its output."""
        return [self._library.cell(name, self._deck)]

    def output(self, name: str) -> list[nodes.Node]:
        """A cell's output alone."""
        if shown := having(self._library.cell(name, self._deck), "cell_output"):
            return shown[:1]
        raise MarkupError("That cell shows no output.")
