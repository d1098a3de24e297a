"""The directives that call something up from the book. Each takes a name and gives nodes."""

import re
from typing import Any

from docutils import nodes

from ..markup.faults import MarkupError
from ..tree.elements import paragraph
from ..tree.kinds import Chain, Fold, ProofLabel, Steps
from .excerpts import keep_letters, keep_lines, keep_parts
from .layout import having
from .library import Library
from .spreading import spread


def _off_page(made: Any) -> Any:
    """The node, with what each of its chains took as read from the page around it."""
    for steps in list(made.findall(Steps)):
        chain = next(at for at, each in enumerate(steps.children) if isinstance(each, Chain))
        steps[:chain] = [each.deepcopy() for each in steps["preamble_alone"]]
    return made


class Directives:
    """A public method is a directive, and its keyword parameters are the options."""

    def __init__(self, library: Library, deck: str) -> None:
        self._library, self._deck = library, deck

    def _box(self, kind: str, name: str, prefix: str = "") -> Any:
        entry = self._library.entry(kind, name, self._deck)
        return self._library.node(entry.page, prefix + entry.id)

    def _origin(self, owner: str, *details: str) -> list[nodes.Node]:
        """Lines from a proof hold under their result's hypotheses, so they say whose they are."""
        entry = self._library.book.by_id.get(owner)
        said = [f"In the setting of {entry.label}"] if entry else []
        return [paragraph(", ".join([*said, *details]), style="origin")] if said or details else []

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
        made = self._box("result", name, "proof-")
        label = made.next_node(ProofLabel)
        if not _off_page(made).next_node(ProofLabel):  # it ran into the first chain's preamble
            made.insert(0, paragraph(label))
        return [*self._origin(name), made]

    def steps(self, name: str, *, lines: str | None = None) -> list[nodes.Node]:
        """A chain, or some of its lines."""
        made, entry = self._box("steps", name), self._library.entry("steps", name, self._deck)
        details = [] if lines is None else [keep_lines(made, lines)]
        return [*self._origin(entry.owner, *details), _off_page(made)]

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
                return [*(self._origin(name) if each.next_node(Steps) else []), *each[1:]]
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
