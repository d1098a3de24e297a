"""The base of each writer of a lowered tree, other than the site's."""

from collections.abc import Iterable
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line

from ..errors import BuildError

WEB_ONLY = {"web-only", "visually-hidden", "toctree-wrapper", "footnotes"}


def ancestors(node: nodes.Node) -> list[nodes.Element]:
    """The node's parent, its parent, and so on."""
    return [node.parent, *ancestors(node.parent)] if node.parent else []


def place(node: nodes.Node) -> str:
    """The file and line that a node came from."""
    found = next((each for each in (node, *ancestors(node)) if each.line), node)
    return "{}:{}".format(*get_source_line(found))


class Writer:
    """Writes a node by the method `visit_KIND` for its class, or else for the nearest base."""

    medium: str

    def text(self, text: str) -> str:
        """Text that stays text."""
        raise NotImplementedError

    def write(self, node: Any) -> str:
        """Any node. One that the writer does not know is an error."""
        if isinstance(node, nodes.Text):
            return self.text(node.astext())
        if not WEB_ONLY.isdisjoint(node["classes"]):
            return ""
        for kind in type(node).__mro__:
            visit = getattr(self, f"visit_{kind.__name__}", None)
            if visit and issubclass(kind, nodes.Element):
                return str(visit(node))
        if isinstance(node, nodes.Invisible | nodes.system_message | nodes.meta):
            return ""
        raise self.unknown(node, node.tagname)

    def each(self, content: Iterable[nodes.Node]) -> str:
        """Nodes, one after another."""
        return "".join(map(self.write, content))

    def inside(self, node: nodes.Element) -> str:
        """What a node holds."""
        return self.each(node.children)

    def unknown(self, node: nodes.Node, name: str) -> BuildError:
        """The error for something that this medium cannot show."""
        return BuildError(
            f"{place(node)}: {self.medium} has no form for <{name}>. "
            "To show it on the site alone, put it inside a `{div} web-only` directive."
        )

    visit_section = visit_container = visit_compound = visit_inline = visit_legend = inside
    visit_definition_list = visit_field_list = visit_glossary = inside
    visit_Fallback = visit_PassthroughTextElement = visit_problematic = inside
    visit_hlist = visit_hlistcol = visit_definition = visit_field_body = inside
