"""Formulas outside the dialect stop the build of the site too."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from ..errors import BuildError
from .formulas import whole

logger = logging.getLogger(__name__)


def check_formulas(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Warn of each formula on a page that cannot be printed. A warning fails the build."""
    for node in doctree.findall(lambda node: isinstance(node, nodes.math | nodes.math_block)):
        try:
            whole(node.astext())
        except BuildError as error:
            logger.warning(f"{error} (see docs/pdf.md)", location=(docname, node.line))
