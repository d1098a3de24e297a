"""What the book's directives share: finding checked objects, numbering, and reporting faults."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any, TypeVar

from docutils import nodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ...results.numbered import Checked, Part, Result
from ...syntax.errors import ProofbookError
from ..book import qualified
from ..catalogue.outlines import Outline
from .contents import short_name
from .faults import MarkupError, suggestion
from .premises import require_plain_constants
from .records import Page, this_page
from .statements import DISPLACED, Scope

logger = logging.getLogger(__name__)

Made = TypeVar("Made", bound=nodes.Element)


def identity(checked: Checked) -> str:
    """A key for a checked object that is the same on every page, whatever it is called there."""
    return f"{PurePath(checked.place.file).stem}:{checked.place.line}: {checked.claim}"


def html_id(*words: str) -> str:
    """An HTML id made of Python names."""
    return "-".join(words).replace("_", "-")


class BookDirective(SphinxDirective):
    """A directive whose faults are reported with their file and line, and fail the build."""

    def build(self) -> list[nodes.Element]:
        """The directive's nodes."""
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        try:
            made = self.build()
        except ProofbookError as fault:
            self.page.broken = True
            logger.error(str(fault), location=self.get_location())
            return []
        for node in made:
            self.set_source_info(node)
        return list(made)

    @property
    def page(self) -> Page:
        """The record of this page."""
        return this_page(self.env)

    @property
    def scope(self) -> Scope | None:
        """The result or exercise that this directive is inside."""
        found: Scope | None = self.env.temp_data.get("scope")
        return found

    def entry(self, id: str) -> dict[str, Any]:
        """The fields that say where an entry is."""
        return {"page": self.env.docname, "id": id, "line": self.lineno}

    @property
    def chapter(self) -> int:
        """The number of this page."""
        if self.env.docname not in self.config.proofbook_chapters:
            raise MarkupError(f"{{{self.name}}} belongs in a numbered chapter of _toc.yml.")
        return int(self.config.proofbook_chapters[self.env.docname])

    def number(self, id: str) -> str:
        """The catalogue's number for a result or an exercise."""
        chapter, page, read = self.chapter, self.env.docname, self.env.temp_data
        if "outline" not in read:
            path, name = Path(self.env.doc2path(page)), short_name(self.env, page)
            read["outline"] = Outline(path, self.env.srcdir, name)
        if id not in read["outline"].passages:
            raise MarkupError(f"To be numbered, {{{self.name}}} must be written as a MyST fence.")
        return f"{chapter}.{read['outline'].passages[id].ordinal}"

    @property
    def legend(self) -> dict[str, str]:
        """The latest meaning on the page of each name that a result has used."""
        found: dict[str, str] = self.env.temp_data.setdefault("legend", {})
        return found

    def displace(self, meanings: dict[str, str]) -> None:
        """Note meanings that no later proof takes as read, but which end the earlier ones."""
        told = {name: each for name, each in meanings.items() if each != DISPLACED}
        self.legend.update({name: told[name] for name in told.keys() & self.legend.keys()})
        if self.scope:
            self.scope.displace(meanings)

    def showing(self, made: Made, name: str, *checked: Checked) -> Made:
        """The node, marked with what it shows, so that a slide can check what stands beside it."""
        on_page: list[Checked] = self.env.temp_data.setdefault("shown", [])
        require_plain_constants([*on_page, *checked], self.legend)
        on_page += checked
        module, _ = qualified(name, self.env.docname)
        made["shows"] = [(module, identity(each)) for each in checked]
        return made

    @contextmanager
    def inside(self, scope: Scope | None) -> Iterator[None]:
        """Make a result or exercise the scope of nested directives."""
        outer, self.env.temp_data["scope"] = self.scope, scope
        try:
            yield
        finally:
            self.env.temp_data["scope"] = outer
            if outer and scope:
                outer.displace(scope.legend)
                outer.interrupt()

    def body(self) -> list[nodes.Node]:
        """The directive's content, parsed."""
        return self.parse_content_to_nodes()

    def module(self, name: str) -> ModuleType:
        """A module of `proofs/`. Loading it checks its proofs."""
        if not name.isidentifier() or not (self.env.srcdir / "proofs" / f"{name}.py").is_file():
            raise MarkupError(f"There is no module proofs/{name}.py.")
        return import_module(f"proofs.{name}")

    def lookup(self, name: str, kind: Any, wanted: str) -> Any:
        """The value of a variable in `proofs/`, of the kind that `wanted` describes."""
        module, variable = qualified(name, self.env.docname)
        fitting = {k: v for k, v in vars(self.module(module)).items() if isinstance(v, kind)}
        if variable not in fitting:
            raise MarkupError(
                f"proofs/{module}.py has no {wanted} named {variable}."
                + suggestion(variable, fitting)
            )
        return fitting[variable]

    def part(self, name: str) -> Part:
        """A theorem, for_family or on_table value."""
        found: Part = self.lookup(name, Part, "theorem, for_family or on_table value")
        return found

    def result(self, name: str) -> Result:
        """The result with this id."""
        module, id = qualified(name, self.env.docname)
        results = [v for v in vars(self.module(module)).values() if isinstance(v, Result)]
        found = {result for result in results if result.id == id}
        if len(found) > 1:
            raise MarkupError(f"proofs/{module}.py gives the id {id} to more than one result.")
        if not found:
            known = [result.id for result in results]
            raise MarkupError(f"proofs/{module}.py has no result {id}.{suggestion(id, known)}")
        return found.pop()
