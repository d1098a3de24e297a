"""Math nodes are typeset during the build. One that KaTeX refuses stops it."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import get_node_location
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from ..errors import BuildError
from .fragments import ancestors
from .plain import plain
from .typesetter import Formula, Typesetter

RENDERER = "katex"
Math = nodes.math | nodes.math_block

_typesetters: dict[Sphinx, Typesetter] = {}


def _formula(node: Math) -> Formula:
    return Formula(node.astext().strip(), isinstance(node, nodes.math_block))


def _typeset(app: Sphinx, tree: nodes.Element, docname: str) -> Typesetter:
    """Typeset every formula in a tree, as one batch."""
    if app not in _typesetters:
        _typesetters[app] = Typesetter(app.doctreedir)
    found = [node for node in tree.findall() if isinstance(node, Math)]
    refused = _typesetters[app].typeset(map(_formula, found))
    complaints = [
        f"{get_node_location(node) or app.env.doc2path(docname)}: "
        f"the formula ${_formula(node).latex}$ does not render: {refused[_formula(node)]}"
        for node in found
        if _formula(node) in refused
    ]
    if complaints:
        raise BuildError("\n".join(complaints))
    return _typesetters[app]


def _is_a_name(node: Math) -> bool:
    """Whether the formula is all that names a column or a link, which takes text to do."""
    holder = node.parent
    if holder is None or holder.astext() != node.astext():
        return False
    return any(
        isinstance(each, nodes.thead | nodes.reference) or each.get("element") == "th"
        for each in ancestors(node)
    )


def _html(translator: HTML5Translator, node: Math) -> str:
    builder = translator.builder
    html = _typeset(builder.app, node, builder.current_docname).html[_formula(node)]
    if _is_a_name(node):
        return html.replace("<math ", f'<math aria-label="{escape(plain(node))}" ', 1)
    return html


def _inline(translator: HTML5Translator, node: nodes.math) -> None:
    opening = translator.starttag(node, "span", "", CLASS="math")
    translator.body.append(f"{opening}{_html(translator, node)}</span>")
    raise nodes.SkipNode


def _display(translator: HTML5Translator, node: nodes.math_block) -> None:
    opening = translator.starttag(node, "div", "", CLASS="math")
    number = get_node_equation_number(translator, node) if node.get("number") else None
    label = f'<span class="eqno">({number})</span>' if number else ""
    translator.body.append(f"{opening}{_html(translator, node)}{label}</div>\n")
    raise nodes.SkipNode


def _typeset_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format == "html":
        _typeset(app, doctree, docname)


def _close(app: Sphinx, _: Exception | None) -> None:
    if app in _typesetters:
        _typesetters.pop(app).close()


def setup(app: Sphinx) -> None:
    """Make KaTeX the math renderer."""
    app.add_html_math_renderer(RENDERER, (_inline, None), (_display, None))
    app.connect("doctree-resolved", _typeset_page, priority=900)
    app.connect("build-finished", _close, priority=900)
