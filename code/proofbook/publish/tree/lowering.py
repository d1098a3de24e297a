"""The nodes of docutils and of other extensions, as the book's own boxes, folds and tables."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from docutils import nodes
from docutils.parsers.rst.directives.body import Sidebar
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.locale import admonitionlabels
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from .elements import Content, block, box, fold, inline, paragraph
from .kinds import Block, Box, Caption, Cell, Fold, Table
from .pictures import picture, unquote_files
from .writer import place

logger = logging.getLogger(__name__)

_TITLES = {"title", "admonition-title", "alert-heading"}
_ASSERT_NOTHING = {"algorithm", "assumption", "axiom", "definition", "notation", "remark"}
_WARNINGS = {"attention", "caution", "danger", "error", "warning", "alert-danger", "alert-warning"}
# A terminal's escape sequences, what a progress bar wrote over, and other control characters.
_CONTROLS = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*(?:\x1b\\)?|(?m:^)[^\n]*\r(?!\n|$)|[\0-\b\v-\x1f]"
)


@cache
def _has_lexer(language: str) -> bool:
    with suppress(ClassNotFound):
        return language in ("default", "guess", "none") or bool(find_lexer_class_by_name(language))
    return False


def _titled(node: Any, otherwise: str) -> tuple[Content, list[nodes.Node]]:
    """A node's title, and the rest of it."""
    if not node.get("has_title", node[:] and isinstance(node[0], nodes.title | nodes.rubric)):
        return otherwise, node.children
    node["ids"] += node[0]["ids"]
    return inline("span", *node[0].children), node.children[1:]


def _admonition(node: Any) -> Block:
    """An admonition, a topic, a sidebar or a margin note."""
    title, body = _titled(node, str(admonitionlabels.get(node.tagname, "")))
    if {"dropdown", "toggle"} & {*node["classes"]}:
        return _dropdown(title or "Show", body, "toggle-shown" in node["classes"])
    made = box("margin" if isinstance(node, nodes.sidebar) else "admonition", title, [], *body)
    made["classes"] += ["warning"] * bool(_WARNINGS & {node.tagname, *node["classes"]})
    return made


def _dropdown(title: Content, body: list[nodes.Node], opened: bool = False) -> Block:
    return fold("dropdown", title, *body, open=opened)


def _unchecked(node: Any) -> Block:
    """A box of sphinx-proof's, which says that the kernel has not seen it."""
    (title, content), kind = node.children, node["realtype"]
    note = inline("span.unchecked", " (not checked)" if title.children else "(not checked)")
    heading = [*title.children, *[note] * (kind not in _ASSERT_NOTHING)]
    label = f"{kind.title()} {node.get('number', '')}".strip()
    folded = "dropdown" in node["classes"]
    body = [_dropdown("Show", content.children)] if folded else content.children
    return box("stated", label, heading, *body)


def lowered_table(node: Any) -> Table:
    """A table of docutils as the book's own."""

    def cell(entry: Any, element: str) -> Cell:
        more = {"colspan": entry.get("morecols"), "rowspan": entry.get("morerows")}
        spans = {name: count + 1 for name, count in more.items() if count}
        return Cell.of(*entry.children, selector=".".join([element, *entry["classes"]]), **spans)

    made = Table.of()
    if isinstance(title := node[0], nodes.title):
        made["label"] = node.get("label")
        number = [inline("span.caption-number", f"{made['label']} ")] if made["label"] else []
        made += Caption.of(*number, *title.children)
    for section in node[-1].children:
        if not isinstance(section, nodes.colspec):
            element = "th" if isinstance(section, nodes.thead) else "td"
            rows = (block("tr", *(cell(each, element) for each in row[:])) for row in section[:])
            made += block(section.tagname, *rows)
    return made


def _tabs(node: Any, group: str) -> Block:
    """Folds of which one is open at a time."""
    items = [each for each in node.children if isinstance(each, nodes.container)]
    chosen = next((each for each in items if each.get("selected")), items[0])
    made = block("div.tabs")
    for item in items:
        title, body = _titled(item, "")
        made += fold(
            "tab", title, *body, name=group, id=next(iter(item["ids"]), ""), open=item is chosen
        )
    return made


def _fold_cell(cell: Any) -> None:
    """Follow the tags hide-cell, hide-input and hide-output."""
    mode = cell.attributes.pop("hide_mode")
    for part in cell.children[:]:
        is_input = "cell_input" in part["classes"]
        if mode == "all" or ("input" if is_input else "output") in mode:
            cell.replace(part, folded := fold("hidden", "Code" if is_input else "Output"))
            folded["classes"] += ["with-code"] * is_input
            folded += part


class Lower(SphinxPostTransform):
    """Runs once references are resolved, and before other extensions make HTML of their nodes."""

    default_priority = 150

    def run(self, **_: Any) -> None:
        found: list[Any] = list(self.document.findall(nodes.Element, include_self=False))
        for node in found:
            self._number(node)
        for serial, node in reversed(list(enumerate(found))):
            parent = node.parent
            if (made := self._lowered(node, serial)) is not None:
                made["ids"] = node["ids"]
                made["classes"] += ["web-only"] * ("web-only" in node["classes"])
                made.source, made.line = node.source, node.line
                parent.replace(node, made)

    def _number(self, node: Any) -> None:
        """Write on a section, figure, table or theorem the number that Sphinx gave it."""
        page, id = self.env.docname, next(iter(node["ids"]), None)
        if isinstance(node, nodes.section):
            numbers = self.env.toc_secnumbers.get(page, {})
            node["number"] = ".".join(map(str, numbers.get(f"#{id}", numbers.get("")) or ()))
        for kind, known in self.env.toc_fignumbers.get(page, {}).items() if id else ():
            if id in known and kind != "displaymath":
                node["number"] = ".".join(map(str, known[id]))
                node["label"] = self.config.numfig_format.get(kind, "%s") % node["number"]

    def _lowered(self, node: Any, serial: int) -> nodes.Element | None:
        match node, node.get("design_component"):
            case nodes.image(), _:
                try:
                    return picture(self.env, node)
                except FileNotFoundError:
                    fault = "does not exist. Add the file, or mend its path from this page."
                except (OSError, SyntaxError, RuntimeError) as error:
                    fault = f"is not an image: {error}"
                logger.error(f"{node['uri'][:80]} {fault}", location=place(node))
                return inline("span")
            case nodes.table() | Table(), _:
                grid = lowered_table(node) if isinstance(node, nodes.table) else node.deepcopy()
                grid["ids"] = []
                return block("div.table-scroll", grid)
            case _ if "realtype" in node:
                return _unchecked(node)
            case nodes.Admonition() | nodes.topic() | nodes.sidebar(), _:
                return _admonition(node)
            case Block(), _ if {"admonition", "alert"} & {*node["classes"]}:  # typed as HTML
                titles = (each for each in node[:1] if isinstance(each, nodes.Element))
                node["has_title"] = any(_TITLES & {*each["classes"]} for each in titles)
                return _admonition(node)
            case addnodes.desc_signature(), _:
                return paragraph(nodes.literal("", node.astext()))
            case nodes.line(), _:
                return inline("span", *node.children, inline("br"))
            case addnodes.desc_content() | nodes.line_block(), _:
                return block("div", *node.children)
            case _, "dropdown":
                return _dropdown(*_titled(node, "Show"), node["opened"])
            case nodes.container(), _ if "toggle" in node["classes"]:
                return _dropdown("Show", node.children, "toggle-shown" in node["classes"])
            case _, "tab-set":
                return _tabs(node, f"tabs-{serial}")
            case _, "card":
                return box("card", "", [], *node.children)
            case (_, "card-title") | (nodes.subtitle(), _):
                return nodes.rubric("", "", *node.children)
            case addnodes.centered(), _:
                return block("center", nodes.rubric("", "", *node.children))
            case nodes.literal_block(), _:
                if (text := _CONTROLS.sub("", node.astext())) != node.astext():
                    node[:], node.rawsource = [nodes.Text(text)], text
                if not _has_lexer(node.get("language", "text")):
                    node["language"] = "text"
            case _ if node.tagname == "fontawesome":  # the site has no such font
                return inline("span", f"[{node['icon']}]")
            case Box(), _ if node.get("folded"):
                asked = [each for each in node.parts[2] if not isinstance(each, Fold)]
                node[1:] = [_dropdown("Show", asked), *(e for e in node[1:] if e not in asked)]
            case _ if "hide_mode" in node:
                _fold_cell(node)
        return None


def setup(app: Sphinx) -> None:
    """Offer the directives of a stock Jupyter Book, and those of sphinx-proof."""
    for extension in ("sphinx_design", "sphinx_togglebutton", "sphinx_proof"):
        app.setup_extension(extension)
    app.config.proof_title_format = "%t"
    # `Lower` reports this, with its line.
    app.config.suppress_warnings = [*app.config.suppress_warnings, "image.not_readable"]
    app.add_directive("margin", Sidebar)
    app.connect("doctree-read", unquote_files, priority=400)  # before Sphinx looks for them
    app.add_post_transform(Lower)
