"""The base of the printer: the anchors of a page, and the links that lead to them."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urljoin, urlsplit

from docutils import nodes

from ..tree.kinds import Chain, Defined
from ..tree.writer import WEB_ONLY, Writer, ancestors, place
from .calls import Code, call, content, escaped


@dataclass
class Gathered:
    """What the pages share: which are printed, and what they leave for the back and the checks."""

    printed: dict[str, str]  # each page, and its short name
    anchors: set[str] = field(default_factory=set)
    links: dict[str, str] = field(default_factory=dict)  # each target, and a place that names it
    files: dict[str, bytes] = field(default_factory=dict)  # that the source reads, by path
    hints: dict[str, list[str]] = field(default_factory=dict)  # by chapter number
    solutions: dict[str, list[str]] = field(default_factory=dict)


def _is_needless(link: nodes.Element) -> bool:
    """A term where it is defined, or a reason that cites no numbered result. Links cost memory."""
    holder = Defined if re.search(r"\d\.\d", link.astext()) else Defined | Chain
    return any(isinstance(each, holder) for each in ancestors(link))


class LinkPrinter(Writer):
    """An anchor waits for the next thing printed, so that it is on that thing's page."""

    medium = "Print"

    def __init__(self, book: Gathered, page: str, tree: nodes.Element) -> None:
        self.book, self.page, self.tree = book, page, tree
        self.waiting = [self.key("")]

    def key(self, id: str) -> str:
        """The label in print of an id on this page."""
        return f"{self.page}#{id}"

    def anchors(self) -> list[str]:
        """Take the anchors that wait for a place."""
        taken = [key for key in dict.fromkeys(self.waiting) if key not in self.book.anchors]
        self.waiting = []
        self.book.anchors.update(taken)
        return taken

    def placed(self, printed: str) -> str:
        """Something that takes room on the page, behind the anchors that waited for it."""
        keys = self.anchors()
        return call("anchors", keys) + printed if keys else printed

    def text(self, text: str) -> str:
        return self.placed(escaped(text)) if text.strip() else escaped(text)

    def write(self, node: nodes.Node) -> str:
        if isinstance(node, nodes.Element) and WEB_ONLY.isdisjoint(node["classes"]):
            self.waiting += map(self.key, node["ids"])
        return super().write(node)

    def words(self, *parts: nodes.Node) -> Code:
        """Nodes as an argument, whose first paragraph continues the line that it is put on."""
        printed = self.each(parts).strip(" \n")
        return content(printed + "\n\n" * ("\n\n" in printed))

    def target(self, link: nodes.Element) -> str | None:
        """The label that an internal link leads to, if its page is printed."""
        url = urlsplit(urljoin(f"/{self.page}", link.get("refuri") or f"#{link.get('refid', '')}"))
        page = unquote(url.path[1:]).removesuffix(".html")
        if page not in self.book.printed:
            return None
        key = f"{page}#{unquote(url.fragment)}"
        self.book.links[key] = place(link)
        return key

    def visit_reference(self, node: nodes.Element) -> str:
        """Typst finds no anchor inside a link that it has yet to resolve."""
        return self.placed("") + self._link(node)

    def _link(self, node: nodes.Element) -> str:
        text = self.inside(node)
        if urlsplit(node.get("refuri", "")).scheme:
            return text and call("web-link", node["refuri"], content(text))
        if not text.strip() or _is_needless(node) or (key := self.target(node)) is None:
            return text
        # Words that lead to a page, with no number to look it up by, need its page number on paper.
        styles = {name for each in node.findall(nodes.Element) for name in each["classes"]}
        unnumbered = styles & {"doc", "std-doc", "std-ref"} and not re.search(r"\d", node.astext())
        listed = any("paged" in each["classes"] for each in ancestors(node))
        return call("paged-link" if unnumbered or listed else "cross-link", key, content(text))

    visit_download_reference = Writer.inside

    def visit_target(self, node: nodes.Element) -> str:
        return self.inside(node)

    def visit_footnote_reference(self, node: nodes.Element) -> str:
        note = next(e for e in self.tree.findall(nodes.footnote) if node["refid"] in e["ids"])
        if self.key(node["refid"]) in self.book.anchors:
            return call("super", node.astext())
        before, self.waiting = self.placed(""), [self.key(node["refid"])]
        return before + call("note", node.astext(), self.words(*note.children[1:]))

    def visit_footnote(self, node: nodes.Element) -> str:
        """It is printed where it is cited, if it is."""
        return "" if node["backrefs"] else self.each(node.children[1:])

    def visit_citation(self, node: nodes.Element) -> str:
        """The text cites by author and year, so an entry needs no label."""
        return call("bibliography-entry", content(self.each(node.children[1:])))


def characters(*trees: nodes.Node) -> dict[str, str]:
    """Where each character beyond ASCII is first used. Typst cannot say, when no font has one."""
    texts = [text for tree in trees for text in tree.findall(nodes.Text) if not text.isascii()]
    first = {sign: text for text in reversed(texts) for sign in text if not sign.isascii()}
    return {sign: place(text) for sign, text in first.items()}
