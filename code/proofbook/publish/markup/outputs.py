"""What cells output: tables and paragraphs, figures, and the numbers that the prose quotes."""

import posixpath
import re
from collections.abc import Sequence
from typing import Any, ClassVar
from xml.etree import ElementTree

from docutils import nodes
from myst_nb.core.render import MimeData, MimeRenderPlugin, NbElementRenderer, load_mime_renders
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.writers.html5 import HTML5Translator

from ...display import MIME_TYPE
from .elements import block, inline, shown
from .faults import MarkupError, suggestion
from .records import this_page

logger = logging.getLogger(__name__)

PIXELS = {"pt": 4 / 3, "px": 1, "": 1}


class Picture(nodes.image):
    """An image whose `size` is in its HTML attributes, so that the page does not shift."""


def _picture(renderer: NbElementRenderer, data: MimeData) -> list[nodes.Element]:
    [image] = renderer.render_image(data)
    root = ElementTree.fromstring(data.string)
    sides = {s: re.fullmatch(r"([\d.]+)(pt|px|)", root.get(s, "")) for s in ("width", "height")}
    size = {side: round(float(m[1]) * PIXELS[m[2]]) for side, m in sides.items() if m}
    return [Picture(**image.attributes, size=size)]


def _write_picture(writer: HTML5Translator, node: Picture) -> None:
    source = posixpath.join(writer.builder.imgpath, writer.builder.images[node["uri"]])
    alt = " ".join(node.get("alt", "").split())
    writer.body.append(writer.emptytag(node, "img", src=source, alt=alt, **node["size"]))
    raise nodes.SkipNode


class Outputs(MimeRenderPlugin):
    """MyST-NB's renderer for `Shown` values and vector figures."""

    mime_priority_overrides: ClassVar[Sequence[tuple[str, str, int | None]]] = [("*", MIME_TYPE, 1)]

    @staticmethod
    def handle_mime(
        renderer: NbElementRenderer, data: MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        if data.mime_type == "image/svg+xml":
            return _picture(renderer, data)
        if data.mime_type != MIME_TYPE:
            return None
        record: Any = data.content
        page = this_page(renderer.renderer.document.settings.env)
        page.simulations += record.get("simulations", [])
        return [block("div.shown", *shown(record["blocks"]))]


def quoted(document: nodes.document, key: str) -> str:
    """The value that a cell of this page passed to quote(key=...)."""
    renderer = document.get("nb_renderer")
    cells = renderer.renderer.nb_client.notebook.cells if renderer else []
    records = (o.get("data", {}).get(MIME_TYPE, {}) for c in cells for o in c.get("outputs", []))
    numbers = [pair for record in records for pair in record.get("numbers", {}).items()]
    values = sorted({str(value) for name, value in numbers if name == key})
    if not values:
        hint = suggestion(key, dict(numbers))
        raise MarkupError(f"No cell of this page ends with quote({key}=...).{hint}")
    if len(values) > 1:
        raise MarkupError(f"This page quotes {key} as both {values[0]} and {values[1]}.")
    return values[0]


class NumberRole(SphinxRole):
    """{number}`risk` prints a computed value."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        try:
            value = quoted(self.inliner.document, self.text)
        except MarkupError as fault:
            logger.error(str(fault), location=self.get_location())
            return [], []
        return [inline("span.number", re.sub(r"(?<![^\s(\[])-(?=[\d.])|^-", "−", value))], []


class FinishFigures(SphinxTransform):
    """Requires a caption and alt text, and frees a figure from a cell that shows nothing else."""

    default_priority = 190

    def apply(self, **_: Any) -> None:
        for image in self.document.findall(nodes.image):
            figure: Any = image.parent
            while figure is not None and not isinstance(figure, nodes.figure):
                figure = figure.parent
            captioned = figure is not None and figure.next_node(nodes.caption) is not None
            if not (captioned and image.get("alt", "").strip()):
                logger.error(
                    "A figure needs a caption and alt text. In a cell's metadata, write "
                    "mystnb: {figure: {caption: ..., name: ...}, image: {alt: ...}}.",
                    location=image,
                )
        for figure in list(self.document.findall(nodes.figure)):
            output, cell = figure.parent, figure.parent.parent
            if "cell_output" in output["classes"] and len(output) == len(cell) == 1:
                figure["cell_index"] = cell["cell_index"]
                cell.parent.replace(cell, figure)


def setup(app: Sphinx) -> None:
    """Register the renderer and the role."""
    # MyST-NB fills this cached list from entry points, which a plain checkout does not have.
    renderers: list[Any] = load_mime_renders()
    if Outputs not in renderers:
        renderers.append(Outputs)
    app.add_node(Picture, html=(_write_picture, None))
    app.add_role("number", NumberRole())
    app.add_transform(FinishFigures)
