"""Directives that print only once every chapter has been read, and before links are resolved."""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from ..errors import BuildError
from ..tree.kinds import Block, Built
from .base import BookDirective
from .records import Book

logger = logging.getLogger(__name__)


def deferred(fill: Callable[..., nodes.Element], most: int = 0, lines: bool = False) -> Any:
    """The directive that prints fill(book, *arguments), with its `lines` last if it takes any."""

    class Deferred(BookDirective):
        required_arguments, optional_arguments = min(most, 1), max(most - 1, 0)
        has_content = lines

        def build(self) -> list[nodes.Element]:
            return [Block(fill=fill, arguments=[*self.arguments, *[list(self.content)] * lines])]

    return Deferred


class Fill(SphinxPostTransform):
    default_priority = 5

    def run(self, **_: Any) -> None:
        places: list[Any] = [node for node in self.document.findall(Built) if "fill" in node]
        book = Book(self.env)
        for place in places:
            try:
                place.replace_self(place["fill"](book, *place["arguments"]))
            except BuildError as fault:  # a partial build may lack what it names
                report = logger.info if self.config.proofbook_only else logger.error
                report(str(fault), location=place)
                place.parent.remove(place)


def setup(app: Sphinx) -> None:
    """Register the transform."""
    app.add_post_transform(Fill)
