"""A page's title, results, exercises and schedules, from the block tokens of MyST's own parser.

They are numbered here and nowhere else: the build's directives ask for their numbers.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from docutils.parsers.rst.directives.misc import TestDirective as AnyDirective
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

from ..errors import BuildError
from .files import read_text

_MYST = create_md_parser(MdParserConfig(enable_extensions={"colon_fence"}), RendererHTML)
_MYST.core.ruler.disable("inline")  # done only for the text that needs it
_blocks = cache(_MYST.parse)  # a build asks for an outline several times
UNNUMBERED = {"nonumber", "hidden"}  # options of an exercise
_LISTINGS = {"code-cell", "code-block", "code", "sourcecode", "raw", "raw-cell", "math"}


@dataclass
class Passage:
    """A result with its proof, or an exercise with its solution."""

    directive: str
    name: str
    ordinal: int  # among the chapter's results, or its exercises
    title: str = ""
    steps: list[str] = field(default_factory=list)  # the checked parts that it prints
    argument: list[str] = field(default_factory=list)  # the paragraphs whose links it relies on
    end: int = 0  # how many of the chapter's paragraphs come before its end


def slug(name: str) -> str:
    """A name as lower-case words joined by hyphens."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


def exercise_id(argument: str, options: Mapping[str, str]) -> str:
    """The argument, if it is an id and there is no :label:. Otherwise the argument is a title."""
    return slug(options.get("label") or argument * (argument == slug(argument)))


def _inline(text: str) -> list[Token]:
    return _MYST.inline.parse(text, _MYST, {}, [])


def _words(text: str) -> str:
    return "".join(each.content for each in _inline(text) if each.type != "html_inline")


def references(paragraphs: list[str]) -> Iterator[str]:
    """The permanent ids that some paragraphs link to."""
    for token in (token for text in paragraphs if "{" in text for token in _inline(text)):
        if token.meta.get("name") in ("result", "exercise", "chapter"):
            id = token.content.rpartition("<")[2].rstrip(">")
            yield f"chapter-{id}" if token.meta["name"] == "chapter" else id


class Outline:
    """What one page's file holds."""

    def __init__(self, path: Path, root: Path, name: str) -> None:
        self.path, self.root, self.name, self.title = path, root, name, ""
        self.passages: dict[str, Passage] = {}
        self.paragraphs: list[str] = []
        self.schedules: dict[str, tuple[str, list[str]]] = {}  # each heading's unit and lines
        self._heading, self._unnamed = "", 0
        self._exercise: Passage | None = None
        self._included = {path}
        texts = [read_text(path)]
        if path.suffix == ".ipynb":
            try:
                cells = json.loads(texts[0])["cells"]
            except (ValueError, KeyError) as error:
                raise BuildError(f"{path} cannot be read as a notebook: {error}") from None
            texts = ["".join(each["source"]) for each in cells if each["cell_type"] == "markdown"]
        self._read("\n\n".join(texts), None, argues=False)

    def _read(self, text: str, passage: Passage | None, argues: bool) -> None:
        tokens = _blocks(text)
        for before, token in zip([None, *tokens], tokens, strict=False):
            if token.type == "inline":
                self.paragraphs.append(token.content)
                if passage and argues:
                    passage.argument.append(token.content)
                if before and before.type == "heading_open":
                    self._heading = token.content
                    self.title = self.title or _words(token.content)
            elif token.type == "colon_fence" or token.info.lstrip().startswith("{"):
                name, _, argument = token.info.strip().partition(" ")
                name = name.strip("{}")
                self._directive(name, argument.strip(), token.content, passage, argues)
                if name in ("exercise-start", "solution-start", "exercise-end", "solution-end"):
                    passage, argues = (self._exercise, True) if "start" in name else (None, False)
            if passage:
                passage.end = len(self.paragraphs)

    def _directive(
        self, name: str, argument: str, body: str, passage: Passage | None, argues: bool
    ) -> None:
        id = argument.rpartition(".")[2]
        has_options = name.startswith(("exercise", "include"))
        options = parse_directive_text(AnyDirective, "", body * has_options).options
        if name in ("exercise", "exercise-start") and UNNUMBERED.isdisjoint(options):
            id = exercise_id(argument, options)
            self._unnamed += not id
            passage = self._add("exercise", id or unnamed(self.name, self._unnamed), argument)
            passage.title = options.get("title", argument * (argument != id))
            passage.steps += (options[each] for each in ("formula", "proof") if each in options)
            self._exercise, argues = passage, True
        elif name == "result":
            passage = self._add(name, id, argument)
        elif name == "proof":
            passage = self.passages.get(id)
        elif name == "steps" and passage:
            passage.steps.append(argument)
        elif name == "schedule":
            self.schedules[self._heading] = argument, body.splitlines()
        elif name == "include" and not {"literal", "code"} & {*options}:
            folder = self.root if argument.startswith("/") else self.path.parent
            file = (folder / argument.lstrip("/")).resolve()
            body = read_text(file) if file.is_file() and file not in self._included else ""
            self._included.add(file)
        if name not in _LISTINGS and re.search("`|:::|~~~", body):  # a role or a directive
            self._read(body, passage, argues or name in ("proof", "prose", "quoted"))

    def _add(self, directive: str, id: str, name: str) -> Passage:
        ordinal = 1 + sum(each.directive == directive for each in self.passages.values())
        return self.passages.setdefault(id, Passage(directive, name, ordinal))


def unnamed(chapter: str, count: int) -> str:
    """The id of a chapter's first, second, ... exercise that has none of its own."""
    return f"{slug(chapter)}-exercise-{count}"
