"""The directives and references of a chapter's text, in reading order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_UNREAD = re.compile(r"\A---\n.*?\n---\n|^<!--.*?-->", re.DOTALL | re.MULTILINE)
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|:{3,}|~{3,})\s*(?:\{([\w-]+)\})?\s*(.*)")
_OPTION = re.compile(r"\s*:(title|formula|proof):\s*(.*)")
_ROLE = re.compile(r"\{(result|exercise|chapter)\}`(?:[^`]*<)?([\w-]+)>?`")
_LISTINGS = {"code-cell", "code-block", "code", "raw"}


@dataclass
class Passage:
    """A result with its proof, or an exercise with its solution."""

    directive: str
    name: str
    title: str = ""
    steps: list[str] = field(default_factory=list)  # the checked parts that it prints
    cites: list[str] = field(default_factory=list)  # the ids that its argument links to
    references: int = 0  # how many of the chapter's references come before its end


@dataclass
class Outline:
    """A chapter. A reference is a permanent id, such as `orthogonality` or `chapter-roc`."""

    title: str = ""
    passages: dict[str, Passage] = field(default_factory=dict)
    references: list[str] = field(default_factory=list)


def _lines(text: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each line outside code and comments, with the directives that it is in or opens."""
    fences: list[tuple[str, str, str]] = []
    for line in _UNREAD.sub("", text).splitlines():
        fence = _FENCE.fullmatch(line)
        mark, name, _ = fences[-1] if fences else ("", "", "")
        if fence and mark and fence[1].startswith(mark) and not (fence[2] or fence[3]):
            fences.pop()
        elif not (name in _LISTINGS or line.lstrip().startswith("%")):
            if fence:
                unnamed = "div" if fence[1].startswith(":") else "code"
                fences.append((fence[1], fence[2] or unnamed, fence[3].strip()))
            yield line, [(name, argument) for _, name, argument in fences]


def outline(text: str) -> Outline:
    """Read a chapter's MyST. The build checks that it finds the same results and exercises."""
    made = Outline()
    exercise = solving = None
    for line, within in _lines(text):
        if not within and not made.title and line.startswith("# "):
            made.title = line[2:].strip()
        passage = solving
        for directive, argument in within:
            id = argument.rpartition(".")[2]
            if directive in ("result", "exercise"):
                passage = made.passages.setdefault(id, Passage(directive, argument))
                exercise = passage if directive == "exercise" else exercise
            elif directive == "proof":
                passage = made.passages.get(id)
            elif directive in ("solution-start", "solution-end"):
                solving = exercise if directive == "solution-start" else None
        cited = [f"chapter-{id}" if role == "chapter" else id for role, id in _ROLE.findall(line)]
        made.references += cited
        if passage is None:
            continue
        passage.references = len(made.references)
        passage.steps += [argument for directive, argument in within if directive == "steps"]
        if passage.directive == "exercise" or "prose" in dict(within):
            passage.cites += cited
        if passage.directive == "exercise" and (option := _OPTION.fullmatch(line)):
            if option[1] == "title":
                passage.title = option[2].strip()
            else:
                passage.steps.append(option[2].strip())
    return made
