"""Links that a stock Jupyter Book passes on unchecked. Here they work, or they are reported."""

import re
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from docutils import nodes
from myst_parser.sphinx_ext.myst_refs import MystReferenceResolver
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from ..catalogue.outlines import slug
from ..tree.elements import Link, inline, link
from .faults import MarkupError
from .house_rules import HARMLESS, house_rules
from .records import Book

logger = logging.getLogger(__name__)


def _anchor(page: nodes.Element, name: str) -> str | None:
    """The id with this name, or that of the heading which Jupyter would call so."""
    ids = {id for node in page.findall(nodes.Element) for id in node["ids"]}
    return next((id for id in (name, nodes.make_id(name)) if id in ids), None)


def href_target(env: BuildEnvironment, address: str) -> tuple[str, str]:
    """The page and the id that a relative <a href> leads to."""
    url = urlsplit(urljoin(f"/{env.docname}", address))
    page, name = re.sub(r"\.(html|md|ipynb|rst)$", "", unquote(url.path[1:])), unquote(url.fragment)
    if page in env.all_docs and (id := name and _anchor(env.get_doctree(page), name)) is not None:
        return page, id
    raise MarkupError(f"<a href> leads to {address}, which is no page, place or file of the book.")


class LooseLinks(SphinxPostTransform):
    """Lets [words](#name) lead to any id of its page, and {numref} to an exercise."""

    default_priority = 6

    def run(self, **_: Any) -> None:
        labels = self.env.domaindata["std"]["anonlabels"]
        node: Any
        for node in list(self.document.findall(pending_xref)):
            kind, target = node["reftype"], unquote(node["reftarget"])
            if kind == "numref" and (entry := Book(self.env).by_id.get(slug(target))):
                words = re.sub(r"%s|\{number\}", entry.number, node.astext())
                node["reftype"], node[0][:] = "ref", [nodes.Text(words)]
            unknown = kind == "myst" and not node["refdomain"] and target.lower() not in labels
            is_page = self.env.relfn2path(target)[0] in self.env.all_docs if unknown else True
            if not is_page and node.astext() and (id := _anchor(self.document, target)):
                node.replace_self(nodes.reference("", "", *node.children, refid=id))


def _absent(node: nodes.Element, target: str, *content: nodes.Node) -> nodes.Element:
    """Warn of a link that leads nowhere, and keep its text."""
    said = f"A link leads to {target}, which is not in the book. Only its text is shown."
    logger.warning(said, type=HARMLESS, location=node)
    return inline("span.absent", *content)


class AbsentPages(MystReferenceResolver):
    """Outside the house rules, a link that leads nowhere is only a warning, as in Jupyter Book."""

    default_priority = 7

    def run(self, **_: Any) -> None:
        if house_rules(self.env, self.env.docname):
            return
        node: Any
        for node in list(self.document.findall(pending_xref)):
            target = node["reftarget"]
            if node["reftype"] == "myst" and (address := self._unresolved(node)):
                words = node[0].children or [nodes.Text(address)]
                node.replace_self(made := link("href", address, *words))
                made.source, made.line = node.source, node.line
            elif node["refdomain"] == "prf" and target not in getattr(self.env, "proof_list", ()):
                node.replace_self(_absent(node, target, *node.children))
        for node in [each for each in self.document.findall(Link) if each["kind"] == "href"]:
            try:
                href_target(self.env, node["target"])
            except MarkupError:
                node.replace_self(_absent(node, node["target"], *node.children))

    def _unresolved(self, node: Any) -> str:
        """The address of a Markdown link that MyST cannot follow, though a browser might."""
        target, id = node["reftarget"], node.get("reftargetid")
        if node["refdomain"] != "doc":
            found = self.resolve_myst_ref_any(
                self.env.docname, node.deepcopy(), node[0].deepcopy(), None
            )
            return "" if found else str(target)
        headings = self.env.metadata.get(target, {}).get("myst_slugs", {})
        if target in self.env.all_docs and (not id or id in headings):
            return ""
        return f"/{target}#{id}" if id else f"/{target}"


def _missing(
    _: Sphinx, env: BuildEnvironment, node: pending_xref, content: nodes.Element
) -> nodes.Element | None:
    """The same for Sphinx's roles. A partial build checks only those that lead to its glossary."""
    has_glossary = any(kind == "term" for kind, _ in env.domaindata["std"]["objects"])
    if env.config.proofbook_only and not (node["reftype"] == "term" and has_glossary):
        logger.info(f"not checked in a partial build: {node['reftarget']}", location=node)
        return inline("span.absent", content)
    return None if house_rules(env, env.docname) else _absent(node, node["reftarget"], content)


def setup(app: Sphinx) -> None:
    """Register the transforms."""
    app.add_post_transform(LooseLinks)
    app.add_post_transform(AbsentPages)
    app.connect("missing-reference", _missing, priority=900)
