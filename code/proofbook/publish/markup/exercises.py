"""Questions and exercises, with their folded answers, hints and solutions.

These also take the arguments and options of sphinx-exercise, whose directives have the same names.
"""

import re
from itertools import takewhile
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from ...judge.numbers import form_of
from ...results.numbered import Part
from ...syntax.printing import series
from ..book import qualified
from ..catalogue.outlines import UNNUMBERED, exercise_id, slug, unnamed
from ..tree.elements import box, fold, inline, link, rich
from ..tree.kinds import Block, Fold, Setting, Steps
from .base import BookDirective
from .choices import PICKED, answer_among
from .contents import short_name
from .faults import MarkupError
from .house_rules import house_rules
from .outputs import quoted
from .records import Numbered
from .statements import Scope, definitions_of, statement
from .wording import defined, mentions

CHECKS = ("number", "formula", "proof", *PICKED)
READING = ("rounded", "unit")  # how a typed number is read
_FOLD = r"[:`]{3,}\{(?:hint|solution)"
_WORTH_CITING = 3  # definitions: fewer are quicker to read again than to look up


def _citable(part: Part, result: Scope) -> list[str]:
    """The definitions in both, less any that uses a name which only one of them defines so."""
    wanted = definitions_of(part)
    given = dict.fromkeys(each for stated in result.parts for each in definitions_of(stated))
    differing = [each for each in (*wanted, *given) if (each in wanted) != (each in given)]
    for name in differing:
        users = (each for each in wanted if mentions(each, defined(name)))
        differing += [each for each in users if each not in differing]
    return [each for each in given if each not in differing]


class QuestionDirective(BookDirective):
    """A question that the reader should answer before reading on."""

    has_content = True

    def build(self) -> list[nodes.Element]:
        return [box("question", "Question", [], *self.body())]


class FoldDirective(BookDirective):
    """An answer or a hint."""

    has_content = True
    option_spec: ClassVar[dict[str, Any]] = {
        **dict.fromkeys(("label", "name"), directives.unchanged_required),
        "class": directives.class_option,
        "hidden": directives.flag,
    }

    @property
    def folded(self) -> bool:
        """Whether the author asked for a dropdown."""
        return "dropdown" in self.options.get("class", ())

    def finished(self, made: Block, name: str) -> list[nodes.Element]:
        """The node, as the options ask. A {ref} to its label prints `name`."""
        made["hidden"], made["folded"] = "hidden" in self.options, self.folded
        if self.name.endswith("-start"):
            made["gate"] = self.name
        if label := self.options.get("label") or self.options.get("name"):
            made["ids"] = made["ids"] or [slug(label)]
            labels: Any = self.env.get_domain("std")
            labels.note_hyperlink_target(label.lower(), self.env.docname, made["ids"][0], name)
        return [made]

    def build(self) -> list[nodes.Element]:
        if not self.content and not self.name.endswith("-start"):
            raise MarkupError(f"This {self.name} is empty.")
        kind = self.name.removesuffix("-start")
        admonition = kind == "hint" and not (self.scope or self.folded)
        return self.finished(fold(kind, kind.title(), *self.body(), open=admonition), kind.title())


class SolutionDirective(FoldDirective):
    """The solution of the exercise that it is in or follows, or else of the one that it names."""

    optional_arguments = 1

    def build(self) -> list[nodes.Element]:
        if self.name == "solution-start":
            last = self.env.temp_data.get("exercises", [None])[-1]
            joins = self.env.temp_data.get("exercise_in") is self.state_machine.node
            if last and joins and all(slug(name) == last.owner for name in self.arguments):
                last.move_to(self)
                self.env.temp_data["scope"] = last
        if not self.arguments:
            return super().build()
        summary = inline("span", "Solution to ", link("solved", self.arguments[0]))
        made = fold("dropdown", summary, *self.body(), open=not self.folded)
        return self.finished(made, "Solution")


class ExerciseDirective(FoldDirective):
    """A numbered exercise with a permanent id. One option says how its answer is checked."""

    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Any]] = {
        **FoldDirective.option_spec,
        **dict.fromkeys(("title", "unit", *CHECKS), directives.unchanged_required),
        **dict.fromkeys(("nonumber", "rounded", "scratch"), directives.flag),
    }

    def _check(self) -> dict[str, str]:
        """The data attributes that let the page check an answer."""
        check, *others = [name for name in CHECKS if name in self.options] or [""]
        if others:
            raise MarkupError(f"An exercise takes only one of :{':, :'.join(CHECKS)}:.")
        reading = {f"data_{o}": self.options[o] or "yes" for o in READING if o in self.options}
        if reading and check != "number":
            raise MarkupError(":rounded: and :unit: go with :number:.")
        if not check:
            return {}
        name = self.options[check]
        if check in PICKED:
            return {"data_check": check, "data_answer": name}
        if check == "number":
            question = takewhile(lambda line: not re.match(_FOLD, line), self.content)
            reading |= {"data_form": form} if (form := form_of(" ".join(question))) else {}
            return {"data_check": check, "data_answer": quoted(self.state.document, name)} | reading
        if self.part(name).claim.relation != "=" and check == "formula":
            raise MarkupError(f":formula: needs an equation, and {name} is not one.")
        module, variable = qualified(name, self.env.docname)
        return {"data_check": check, "data_module": f"proofs.{module}", "data_name": variable}

    def _statement(self, scope: Scope) -> Block:
        """What is to be proved. It cites a result on this page for definitions that they share."""
        stated = self.env.temp_data.get("stated", {})
        shared = {id: _citable(scope.parts[0], result) for id, (_, result) in stated.items()}
        source = max(shared, key=lambda id: len(shared[id]), default="")
        if len(shared.get(source, ())) < _WORTH_CITING:
            return statement(scope)
        names = series(f"${defined(each)}$" for each in shared[source])
        made = statement(scope, shared[source])
        if not isinstance(made[0], Setting):
            made.insert(0, Setting.of("Then"))
        opening: Any = made[0]
        opening[:0] = rich(f"Define {names} as in ", link("result", source), ". ")
        return made

    def build(self) -> list[nodes.Element]:
        page, [argument] = self.env.docname, self.arguments or [""]
        id, check = exercise_id(argument, self.options), self._check()
        if id != argument and house_rules(self.env, page):
            raise MarkupError(f"An id is lower-case words joined by hyphens, not {argument!r}.")
        title = self.options.get("title", argument * (argument != id))
        heading = self.parse_inline(title)[0] if title == argument else [title]
        name = label = "Exercise"
        if page in self.config.proofbook_chapters and UNNUMBERED.isdisjoint(self.options):
            id = id or unnamed(short_name(self.env, page), self.env.new_serialno("unnamed") + 1)
            entry = Numbered(**self.entry(id), kind=name, number=self.number(id), title=title)
            self.page.exercises.append(entry)
            name, check["data_number"] = entry.label, entry.number
        id = id or f"exercise-{self.lineno}"
        parts = [self.part(self.options["proof"])] if "proof" in self.options else []
        scope = Scope(id, parts, "" if name == label else name)
        self.env.temp_data["exercise_in"] = self.state_machine.node
        self.env.temp_data.setdefault("exercises", []).append(scope)
        formal = [self._statement(scope)] if scope.parts else []
        self.displace(scope.legend)
        with self.inside(scope):
            body = self.body()
        answer_among(body, check.get("data_check"), check.get("data_answer", ""))
        check |= {"data_scratch": ""} if "scratch" in self.options else {}
        later = (at for at, e in enumerate(body) if isinstance(e, Fold) or any(e.findall(Steps)))
        asked = next(later, len(body))
        content = *body[:asked], *formal, *body[asked:]
        linked = label if name == label else link("permalink", id, name)
        made = box("exercise", linked, heading, *content, id=id, **check)
        if self.name == "exercise-start":
            self.env.temp_data["scope"] = scope
        self.showing(made, self.options.get("proof", ""), *scope.parts)
        return self.finished(made, name)


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("question", QuestionDirective)
    for name in ("exercise", "exercise-start"):
        app.add_directive(name, ExerciseDirective)
    for name in ("answer", "hint"):
        app.add_directive(name, FoldDirective, override=True)
    for name in ("solution", "solution-start"):
        app.add_directive(name, SolutionDirective)
