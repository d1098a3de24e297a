"""Links that a stock Jupyter Book passes on unchecked. Here they work, or they are reported."""

import re
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from docutils import nodes
from myst_parser.sphinx_ext.myst_refs import MystReferenceResolver
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from ..catalogue.outlines import slug
from ..tree.elements import inline, link
from .faults import MarkupError
from .house_rules import HARMLESS, house_rules
from .records import Book

logger = logging.getLogger(__name__)
_DEAD = "A link leads to {}, which is not in the book."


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
    raise MarkupError(_DEAD.format(address))


def warn_of(link: nodes.Element, target: str) -> None:
    """Outside the house rules, a link that leads nowhere is only a warning, as in Jupyter Book."""
    logger.warning(f"{_DEAD.format(target)} Only its text is shown.", type=HARMLESS, location=link)


class LooseLinks(MystReferenceResolver):
    """Lets a Markdown link lead wherever an <a href> may, and {numref} to an exercise."""

    default_priority = 6

    def run(self, **_: Any) -> None:
        node: Any
        for node in list(self.document.findall(pending_xref)):
            kind, target = node["reftype"], unquote(node["reftarget"])
            if kind == "numref" and (entry := Book(self.env).by_id.get(slug(target))):
                words = re.sub(r"%s|\{number\}", entry.number, node.astext())
                node["reftype"], node[0][:] = "ref", [nodes.Text(words)]
            elif kind == "myst" and (address := self._unresolved(node)):
                said = node[0].children or [nodes.Text(address)]
                node.replace_self(made := link("href", address, *said))
                made.source, made.line = node.source, node.line
            elif node["refdomain"] == "prf" and target not in getattr(self.env, "proof_list", ()):
                node["refdomain"] = "std"  # sphinx-proof would print a warning of its own

    def _unresolved(self, node: Any) -> str:
        """The address of a Markdown link that MyST cannot follow, though a browser might."""
        target, id = node["reftarget"], node.get("reftargetid")
        if node["refdomain"] != "doc":
            found = self.resolve_myst_ref_any(
                self.env.docname, node.deepcopy(), node[0].deepcopy(), None
            )
            return "" if found else "#" * bool(_anchor(self.document, unquote(target))) + target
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
    if house_rules(env, env.docname):
        return None
    warn_of(node, node["reftarget"])
    return inline("span.absent", content)


def setup(app: Sphinx) -> None:
    """Register the transform, and what stands for a missing reference."""
    app.add_post_transform(LooseLinks)
    app.connect("missing-reference", _missing, priority=900)
