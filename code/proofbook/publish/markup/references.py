"""References to results, exercises, counterexamples, chapters, lemmas and rules."""

import re
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.nodes import make_refnode

from ..book import chapter_module, qualified
from ..catalogue.outlines import slug
from ..tree.elements import Link, link, rich
from .base import html_id
from .contents import short_name
from .faults import MarkupError, suggestion
from .house_rules import house_rules
from .loose_links import href_target, warn_of
from .records import Book, Numbered, ResultEntry, StepsEntry

logger = logging.getLogger(__name__)


class Destination(NamedTuple):
    """Where a link leads, and the text that follows any that it already has."""

    page: str
    anchor: str = ""
    text: str = ""


class LinkRole(ReferenceRole):
    """{result}`id` prints "Theorem 2.2", and {result}`other words <id>` prints those."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        target = self.target
        if self.name == "counterexample":
            target = html_id("counterexample", *qualified(target, self.env.docname))
        made = link(self.name, target, *([self.title] if self.has_explicit_title else []))
        self.set_source_info(made)
        return [made], []


def _lemma_name(book: Book, lines: StepsEntry, near: str, nicknamed: bool) -> str:
    """What a reason calls a lemma, after its nickname if it has one."""
    owner = book.by_id.get(lines.owner)
    if owner is None:
        chapter = book.chapters.get(lines.page)
        return "" if nicknamed else f"a calculation{f' in Chapter {chapter}' if chapter else ''}"
    if owner.id == near and nicknamed:
        return f" {lines.tag}".rstrip()
    if owner.id == near:
        return f"{'part' if lines.is_part else 'step'} {lines.tag}" if lines.tag else "shown above"
    if lines.is_part or not isinstance(owner, ResultEntry):
        name = owner.label + lines.tag * lines.is_part
    else:
        name = f"{f'{lines.tag} in the ' if lines.tag else ''}proof of {owner.label}"
    return f", {name}" if nicknamed else name


def _lemma(book: Book, node: Link) -> Destination:
    lines = book.lines_of(node["target"], node["near"])
    if lines is None:
        raise MarkupError(
            f"A step here cites the theorem at proofs/{node['module']}.py:{node['stated_at']}, "
            "whose lines appear nowhere in the book. Print them with {steps}."
        )
    name = _lemma_name(book, lines, node["near"], nicknamed=bool(node.children))
    owner = book.by_id.get(lines.owner)
    if lines.is_part and isinstance(owner, ResultEntry):  # its statement, and not its proof
        return Destination(owner.page, f"{owner.id}-{lines.tag.strip('()')}".rstrip("-"), name)
    return Destination(lines.page, lines.id, name)


def _numbered(book: Book, node: Link) -> Numbered:
    kind, target = node["kind"], node["target"]
    entries: dict[str, Any] = {
        "result": book.results,
        "exercise": book.exercises,
        "counterexample": book.counterexamples,
    }
    known: dict[str, Numbered] = {entry.id: entry for entry in entries[kind]}
    if target not in known:
        name = target.removeprefix("counterexample-")
        near = suggestion(name, (id.removeprefix("counterexample-") for id in known))
        raise MarkupError(f"The book has no {kind} {name}.{near}")
    return known[target]


def _destination(book: Book, node: Link) -> Destination:
    target, unnamed = node["target"], not node.children
    match node["kind"]:
        case "href":
            return Destination(*href_target(book.env, target))
        case "permalink":
            return Destination(f"r/{target}/index")
        case "module":
            return Destination(f"proofs/{target}", node["anchor"])
        case "place":
            return Destination(target, node["anchor"])
        case "lemma":
            return _lemma(book, node)
        case "solved":
            if slug(target) in book.by_id:
                entry = book.by_id[slug(target)]
                return Destination(entry.page, entry.id, entry.label)
            if target.lower() not in (labels := book.env.domaindata["std"]["labels"]):
                raise MarkupError(f"No exercise has the label {target}.")
            return Destination(*labels[target.lower()])
        case "rule":
            labels = book.env.domaindata["std"]["anonlabels"]
            if target not in labels:
                raise MarkupError(f"No page has the label ({target})= for this step's rule.")
            return Destination(*labels[target])
        case "refutation":
            for table in (e for e in book.counterexamples if e.key == target):
                return Destination(table.page, table.id, table.label)
            raise MarkupError(f"No {{counterexample}} in the book prints “{node['title']}”.")
        case "chapter":
            for page in (page for page in book.chapters if short_name(book.env, page) == target):
                return Destination(page, "", f"Chapter {book.chapters[page]}" * unnamed)
            near = suggestion(target, (short_name(book.env, page) for page in book.chapters))
            raise MarkupError(f"_toc.yml has no chapter {target}.{near}")
    found = _numbered(book, node)
    return Destination(found.page, found.id, found.label * unnamed)


def _may_be_absent(book: Book, node: Link) -> bool:
    """Whether a partial build may have left out what a link leads to."""
    if not book.env.config.proofbook_only or node["kind"] in ("chapter", "rule"):
        return False
    built = {chapter_module(page) for page in book.chapters if page in book.env.found_docs}
    return node.get("module") not in built


def _tied(text: str) -> list[nodes.Node]:
    """No line ends between a last word and its number. The space stays one that a search finds."""
    if found := re.fullmatch(r"(.*?)([A-Z][a-z]+ \d\S*)", text):
        return [*rich(found[1]), nodes.inline("", found[2], classes=["tied"])]
    return [*rich(text)]


STYLES = {"permalink": "box-label", "place": "locator", "refutation": "ref-counterexample"}


class ResolveLinks(SphinxPostTransform):
    """Turns each link into a reference, or reports it."""

    default_priority = 8

    def run(self, **_: Any) -> None:
        book = Book(self.env)
        for node in list(self.document.findall(Link)):
            try:
                page, anchor, text = _destination(book, node)
            except MarkupError as fault:
                if _may_be_absent(book, node):
                    logger.info(f"not checked in a partial build: {fault}", location=node)
                elif node["kind"] == "href" and not house_rules(self.env, self.env.docname):
                    warn_of(node, node["target"])
                elif not book.broken:
                    logger.error(str(fault), location=node)
                if not node.children:
                    node += nodes.Text("a lemma" if "module" in node else node["target"])
                continue
            node += _tied(text)
            if page in book.chapters and page not in self.env.found_docs:
                continue
            reference = make_refnode(
                self.app.builder, self.env.docname, page, anchor, node.children
            )
            reference["classes"] = [STYLES.get(node["kind"], f"ref-{node['kind']}")]
            reference["ids"] = node["ids"]
            node.parent.replace(node, reference)


def setup(app: Sphinx) -> None:
    """Register the roles."""
    for name in ("result", "exercise", "counterexample", "chapter"):
        app.add_role(name, LinkRole())
    app.add_post_transform(ResolveLinks)
