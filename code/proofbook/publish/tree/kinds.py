"""The kinds of node that the book adds to those of docutils. Each carries its own HTML."""

from typing import Any, ClassVar, Self

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

VOID = {"br", "embed", "hr", "img", "input", "source", "track", "wbr"}


class Built(nodes.Element):
    """A node with an `element` and `html` attributes for the site."""

    selector: ClassVar[str]

    @classmethod
    def of(cls, *content: str | nodes.Node, selector: str = "", **attrs: object) -> Self:
        """Chain.of(..., data_kind="special") is <div class="chain" data-kind="special">.

        A `selector` adds classes, as ".step" does, or replaces them and the element, as "th" does.
        An attribute that is True or False, such as `open`, is present or absent.
        """
        made = cls()
        name = cls.selector + selector if selector[:1] in ("", ".") else selector
        made["element"], *made["classes"] = name.split(".")
        made["ids"] = [id] if (id := attrs.pop("id", None)) else []
        made["html"] = {
            key.replace("_", "-"): "" if value is True else str(value)
            for key, value in attrs.items()
            if value is not False
        }
        made.extend(each if isinstance(each, nodes.Node) else nodes.Text(each) for each in content)
        return made


class Block(nodes.General, Built):
    """A group of paragraphs and other blocks."""

    selector = "div"


class Inline(nodes.Inline, nodes.TextElement, Built):
    """A run of text."""

    selector = "span"


class Box(Block):
    """A result, question, exercise, admonition or card. Most begin with a `Head`."""

    selector = "div.box"

    @property
    def parts(self) -> tuple[list[nodes.Node], list[nodes.Node], list[nodes.Node]]:
        """Its label, such as "Theorem 2.2", its title and its body."""
        if self.children and isinstance(head := self.children[0], Head):
            return head.children[:1], head.children[2:], self.children[1:]
        return [], [], self.children


class Table(Block):
    """An optional `Caption`, and then <thead>, <tbody> and <tfoot> blocks of rows of `Cell`s."""

    selector = "table"

    def rows(self, *sections: str) -> list[Any]:
        """The rows of these sections."""
        groups: list[Any] = self.children
        return [row for group in groups if group["element"] in sections for row in group.children]


class Head(nodes.paragraph, Built):
    """A box's label, a space, and its title."""

    selector = "p.box-head"


class Fold(Block):
    """A summary, and then content that is hidden until the reader asks. It has a `kind`."""

    selector = "details"


class Fallback(Block):
    """What stands in, off the site, for something that needs a browser."""


class Picture(Inline):
    """An image's `content`, `mime` type and any `width`, in pixels or as a percentage."""

    selector = "img"


class Cell(Inline):
    selector = "td"

    @property
    def side(self) -> str:
        """Where its content stands: left, center or right."""
        sides = {"numeric": "right", "text-right": "right", "text-center": "center"}
        return next((sides[name] for name in self["classes"] if name in sides), "left")


class Caption(Inline):
    selector = "caption"


class Claim(Block):
    """An optional letter, and a sentence."""

    selector = "div.claim"


class Formula(Inline):
    """A claim or a line of a proof: inline math, so that it can wrap, at the size of a display."""

    selector = "span.formula"


class Displayed(Inline):
    """A conclusion on a line of its own, inside its sentence."""

    selector = "span.displayed"


class FinePrint(nodes.paragraph, Built):
    """The last lines of a result's box."""

    selector = "p.fine-print"


class Setting(nodes.paragraph, Built):
    """The hypotheses and definitions before a claim."""

    selector = "p.setting"


class Proof(Block):
    selector = "div.proof"


class ProofLabel(Inline):
    selector = "span.proof-label"


class Steps(Block):
    """A `Chain`, with its setting and its source.

    That setting holds only in its place. `whole` is the one for anywhere else, and any `under_box`
    is a label to cite and the setting that goes with it.
    """

    selector = "div.steps"

    def after(self, setting: list[nodes.Element]) -> Self:
        """A copy with another setting."""
        made = self.deepcopy()
        chain = next(at for at, each in enumerate(made.children) if isinstance(each, Chain))
        made[:chain] = [each.deepcopy() for each in setting]
        return made


class Chain(Block):
    """A first line of letter and formula, then lines of relation, formula, reason and mark."""

    selector = "div.chain"


class ProseStep(Block):
    selector = "div.prose-step"


class Shown(Block):
    """Sentences and tables that the build wrote."""

    selector = "div.shown"


class Defined(Inline):
    selector = "dfn"


class Index(Block):
    """Groups of an initial and its entries. An entry is a term and then its locators."""

    selector = "div.book-index"


def open_tag(writer: HTML5Translator, node: nodes.Element) -> None:
    if isinstance(node, Fallback):
        raise nodes.SkipNode
    suffix = "\n" if isinstance(node, Block) else ""
    writer.body.append(writer.starttag(node, node["element"], suffix, **node["html"]))


def close_tag(writer: HTML5Translator, node: nodes.Element) -> None:
    if node["element"] not in VOID:
        suffix = "" if isinstance(node.parent, nodes.TextElement) else "\n"
        writer.body.append(f"</{node['element']}>{suffix}")


def setup(app: Sphinx) -> None:
    """Teach Sphinx's HTML writer the nodes."""
    for kind in (Block, Inline):
        app.add_node(kind, html=(open_tag, close_tag))
    for other in (*Block.__subclasses__(), *Inline.__subclasses__(), Head, Setting, FinePrint):
        app.add_node(other)
