"""What a cell shows of each output, and the numbers that the prose quotes."""

import re
from typing import Any

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from ...display import MIME_TYPE
from ..tree.elements import inline, paragraph, shown
from ..tree.kinds import Fallback, Shown
from .faults import MarkupError, suggestion
from .records import this_page

logger = logging.getLogger(__name__)

PREFERRED = [
    *(MIME_TYPE, "text/html", "text/markdown", "text/latex", "image/svg+xml", "image/png"),
    *("image/jpeg", "image/gif", "application/pdf", "application/javascript", "text/plain"),
]
_INTERACTIVE = re.compile(r"<(script|input|button|select|canvas|svg|object)\b")


class Outputs(NbElementRenderer):
    """MyST-NB's renderer of outputs, which also knows `display.Shown` values."""

    def render_unhandled(self, data: MimeData) -> list[nodes.Element]:
        if data.mime_type != MIME_TYPE:
            return [nodes.comment()]
        record: Any = data.content
        this_page(self.renderer.sphinx_env).simulations += record.get("simulations", [])
        return [Shown.of(*shown(record["blocks"]))]

    def render_text_latex(self, data: MimeData) -> Any:
        """As in Jupyter, this may be words with formulas among them."""
        if re.fullmatch(r"\s*\$+[^$]*\$+\s*|((?!\$|\\[(\[]|\\begin).)*", data.string, re.DOTALL):
            return super().render_text_latex(data)
        return self.render_markdown(data)


def _choose(bundle: Any) -> None:
    """Keep an output's best form. If that needs a browser, the next one stands in elsewhere."""
    forms = {each["mime_type"]: each.children for each in bundle.children}
    known = [forms[kind] for kind in PREFERRED if kind in forms]
    if not known:
        remedy = "Show it as an image, HTML or text, or tag its cell remove-output."
        logger.error(f"An output is only {', '.join(forms)}. {remedy}", location=bundle)
    best, *others = known or [[]]
    if best and isinstance(best[0], nodes.raw) and _INTERACTIVE.search(best[0].astext()):
        best[0]["classes"].append("web-only")
        telling = (form for form in others if not re.match(r"<[\w.]+[ >]", form[0].astext()))
        best = [*best, Fallback.of(*next(telling, [paragraph("This output is on the website.")]))]
    for node in best:
        node.source, node.line = bundle.source, bundle.line
    bundle.parent.replace(bundle, best)


class FinishCells(SphinxTransform):
    """Chooses each output's form, and frees a figure from a cell that shows nothing else."""

    default_priority = 190

    def apply(self, **_: Any) -> None:
        for node in list(self.document.findall(nodes.container)):
            if node.get("nb_element") == "mime_bundle":
                _choose(node)
        for figure in list(self.document.findall(nodes.figure)):
            output, cell = figure.parent, figure.parent.parent
            if "cell_output" in output["classes"] and len(output) == len(cell) == 1:
                figure["cell_index"] = cell["cell_index"]
                cell.parent.replace(cell, figure)


def quoted(document: nodes.document, key: str) -> str:
    """The value that a cell of this page passed to quote(key=...)."""
    renderer = document.get("nb_renderer")
    cells = renderer.renderer.nb_client.notebook.cells if renderer else []
    return quoted_in(cells, key)


def quoted_in(cells: list[Any], key: str) -> str:
    """The same, from a notebook's cells."""
    records = (o.get("data", {}).get(MIME_TYPE, {}) for c in cells for o in c.get("outputs", []))
    numbers = [pair for record in records for pair in record.get("numbers", {}).items()]
    values = sorted({str(value) for name, value in numbers if name == key})
    if not values and not key.isidentifier():
        raise MarkupError(
            f"Give a name in place of {key}, such as risk, and end a cell with quote(risk=...)."
        )
    if not values:
        hint = suggestion(key, dict(numbers))
        raise MarkupError(f"No cell of this page ends with quote({key}=...).{hint}")
    if len(values) > 1:
        raise MarkupError(f"This page quotes {key} as both {values[0]} and {values[1]}.")
    return values[0]


def number(value: str) -> nodes.Element:
    """A quoted value, with true minus signs."""
    return inline("span.number", re.sub(r"(?<![^\s(\[])-(?=[\d.])|^-", "−", value))


class NumberRole(SphinxRole):
    """{number}`risk` prints a computed value."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        try:
            value = quoted(self.inliner.document, self.text)
        except MarkupError as fault:
            logger.error(str(fault), location=self.get_location())
            return [], []
        return [number(value)], []


def setup(app: Sphinx) -> None:
    """Register the role, and the choice of outputs."""
    app.add_role("number", NumberRole())
    app.add_transform(FinishCells)
