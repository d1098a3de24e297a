"""Changes to docutils' own HTML, for phones and for screen readers."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx


def _let_tables_scroll(app: Sphinx, doctree: nodes.document, _: str) -> None:
    for table in list(doctree.findall(nodes.table)):
        frame = nodes.container(classes=["table-scroll"])
        table.parent.replace(table, frame)
        frame += table


def _fix_roles(_: Sphinx, __: str, ___: str, context: dict[str, Any], ____: object) -> None:
    """ARIA has dropped the role that docutils gives to an entry of a bibliography."""
    context["body"] = context["body"].replace(' role="doc-biblioentry">', ' role="listitem">')


def setup(app: Sphinx) -> None:
    """Make the changes as each page is written."""
    app.connect("doctree-resolved", _let_tables_scroll, priority=800)
    app.connect("html-page-context", _fix_roles)
