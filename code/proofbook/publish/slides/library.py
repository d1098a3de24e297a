"""What a deck can call up from the book, by name."""

import json
import posixpath
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from docutils import nodes
from sphinx.application import Sphinx

from ...results.numbered import Checked, Result
from ...syntax.terms import Claim, Named
from ..book import chapter_module, qualified
from ..keys import digest
from ..markup.base import html_id, identity
from ..markup.contents import short_name
from ..markup.faults import MarkupError, suggestion
from ..markup.outputs import quoted_in
from ..markup.records import Book
from ..markup.wording import clauses, equations, separately
from ..readback import definitions_in
from ..tree.kinds import Picture
from ..tree.saved import load_tree, tree_file

Found = TypeVar("Found")


class Absent(MarkupError):
    """A name that the pages of this build do not have."""


def _among(known: Mapping[str, Found], name: str, kind: str) -> Found:
    if name not in known:
        raise Absent(f"The book has no {kind} {name}.{suggestion(name, known)}")
    return known[name]


def _copy(node: Any, page: str) -> Any:
    """A node for a slide: without anchors, footnotes, sources, or links into the book."""
    made = nodes.container("", node.deepcopy())
    for each in reversed(list(made.findall(nodes.Element, include_self=False))):
        each["ids"] = []
        if isinstance(each, nodes.footnote_reference) or {"source", "more"} & {*each["classes"]}:
            each.parent.remove(each)
        elif isinstance(each, nodes.reference) and "://" not in each.get("refuri", ""):
            words = nodes.inline("", "", *each.children, classes=each["classes"])
            each.parent.replace(each, words)
        for name in {"src", "data-module"} & {*each.get("html", ())}:
            if (isinstance(each, Picture) and "content" in each) or "stage" in each["classes"]:
                place = posixpath.join(posixpath.dirname(page), each["html"][name])
                each["html"] = each["html"] | {name: f"../{posixpath.normpath(place)}"}
    return made[0]


def _checked(module: str) -> dict[str, Checked]:
    """Each part and counterexample in a module of `proofs/`, by its identity."""
    values = vars(import_module(f"proofs.{module}")).values()
    found = (each for v in values for each in (v.parts if isinstance(v, Result) else [v]))
    return {identity(each): each for each in found if isinstance(each, Checked)}


class Library:
    """The built pages. `read` gathers the files on which the deck in hand depends."""

    def __init__(self, app: Sphinx) -> None:
        self.app, self.book = app, Book(app.env)
        self.read: set[Path] = set()
        self._nodes = cache(
            lambda page: [*load_tree(app.outdir.parent, page).findall(nodes.Element)]
        )
        self.checked = cache(_checked)
        self.key = digest((app.doctreedir / "shared").read_bytes(), app.config.project)

    def find(self, page: str, wanted: Callable[[Any], object]) -> list[Any]:
        """Copies of the nodes of a page that pass a test."""
        self.read.add(tree_file(self.app.outdir.parent, page))
        return [_copy(e, page) for e in self._nodes(page) if wanted(e)]

    def node(self, page: str, id: str) -> Any:
        """A copy of the node with this id."""
        for found in self.find(page, lambda each: id in each["ids"]):
            return found
        raise MarkupError(f"{page} has no {id}.")

    def page(self, name: str, deck: str) -> tuple[str, str]:
        """The chapter that `name` or `module.name` belongs to, and the name without its module."""
        built = [page for page in self.book.chapters if page in self.app.env.found_docs]
        module, variable = qualified(name, deck)
        if "." not in name and module not in map(chapter_module, built):
            raise MarkupError(f"This deck is not a chapter's, so say which: chapter.{name}.")
        pages = {chapter_module(page): page for page in reversed(built)}
        return _among(pages, chapter_module(module), "chapter"), variable

    def entry(self, kind: str, name: str, deck: str) -> Any:
        """The record of a result, an exercise, a counterexample or some steps."""
        listed = getattr(self.book, kind if kind == "steps" else f"{kind}s")
        entries = {entry.id: entry for entry in reversed(listed)}  # chapters come first
        if kind in ("steps", "counterexample"):
            entries = {id.removeprefix(f"{kind}-"): entry for id, entry in entries.items()}
            name = html_id(*qualified(name, deck))
        return _among(entries, name, kind)

    def label(self, kind: str, name: str, deck: str) -> str:
        """As in "Theorem 2.2" or "Chapter 6"."""
        if kind != "chapter":
            return str(self.entry(kind, name, deck).label)
        numbers = {short_name(self.app.env, page): at for page, at in self.book.chapters.items()}
        return f"Chapter {_among(numbers, name, kind)}"

    def figure(self, label: str) -> Any:
        """A figure, or that of an explorer."""
        labels = self.app.env.domaindata["std"]["anonlabels"]
        found = self.node(*_among(labels, label, "figure"))
        if not isinstance(found, nodes.figure):
            raise MarkupError(f"{label} is not a figure.")
        return found

    def number(self, name: str, deck: str) -> str:
        """A value that a cell passed to `quote`."""
        page, key = self.page(name, deck)
        file = Path(vars(self.app.env)["mystnb_config"].output_folder, f"{page}.ipynb")
        self.read.add(file)
        return quoted_in(json.loads(file.read_bytes())["cells"] if file.is_file() else [], key)

    def cell(self, name: str, deck: str) -> Any:
        """The cell with this `:name:`."""
        page, name = self.page(name, deck)
        named = self.find(page, lambda each: "name" in each.get("cell_metadata", ()))
        return _among({each["cell_metadata"]["name"]: each for each in named}, name, "cell named")

    def value(self, name: str, deck: str) -> Any:
        """A variable of `proofs/`."""
        module, variable = qualified(name, deck)
        if not (file := self.app.srcdir / "proofs" / f"{module}.py").is_file():
            raise MarkupError(f"There is no module proofs/{module}.py.")
        self.read |= {file, tree_file(self.app.outdir.parent, self.page(name, deck)[0])}
        return _among(vars(import_module(f"proofs.{module}")), variable, "variable")

    def phrase(self, role: str, name: str, deck: str) -> str:
        """A definition or some hypotheses of `proofs/`, as a statement would print them."""
        value = self.value(name, deck)
        if role == "define" and isinstance(value, Named):
            return equations(definitions_in(value.original)[-1:])
        if role == "assume" and isinstance(value, Claim):
            return clauses(separately([value]), "")
        raise MarkupError(f"{name} is not a {'definition' if role == 'define' else 'hypothesis'}.")
