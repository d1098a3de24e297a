"""One page of the site on its way to print: its elements in order, its anchors and its links."""

import html
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser
from selectolax.lexbor import LexborNode as Node

from ..errors import BuildError
from .calls import Content, call

Printer = Callable[["Page", Node], str]
PRINTERS: dict[str, Printer] = {}

WEB_ONLY = (
    ".web-only, [hidden], button, script, style, template, noscript, .headerlink, "
    ".visually-hidden, .toctree-wrapper, details.source, .katex-html, .partial-build"
)

# Pandoc prints these, given without their attributes.
_ORDINARY = {"em", "i", "strong", "b", "sub", "sup", "ul", "li", "blockquote"}
# These mean nothing in print, unless a printer knows their class.
_WRAPPERS = {"div", "span", "section", "abbr", "cite", "time", "small"}


def prints(*selectors: str) -> Callable[[Printer], Printer]:
    """Register the function that prints each `tag`, `tag.class` or `.class`."""

    def register(printer: Printer) -> Printer:
        PRINTERS.update(dict.fromkeys(selectors, printer))
        return printer

    return register


def attribute(node: Node, name: str) -> str:
    """An attribute's value, or nothing."""
    return node.attributes.get(name) or ""


def classes(node: Node) -> list[str]:
    """An element's classes."""
    return attribute(node, "class").split()


def words(node: Node) -> str:
    """An element's text on one line."""
    return " ".join(node.text().split())


def child(node: Node, name: str) -> Node | None:
    """The first child with this tag or class."""
    return next((each for each in node.iter() if name in (each.tag, *classes(each))), None)


def inside(node: Node, selector: str) -> bool:
    """Whether an ancestor has one of these comma-separated tags or classes."""
    names, parent = set(selector.split(", ")), node.parent
    while parent is not None and parent.is_element_node:
        if names & {parent.tag, *classes(parent)}:
            return True
        parent = parent.parent
    return False


@dataclass
class Book:
    """What the pages share: what is printed, and what is gathered for the back and the checks."""

    html_dir: Path
    printed: set[str]
    anchors: set[str] = field(default_factory=set)
    links: dict[str, str] = field(default_factory=dict)  # each target, and a page that names it
    images: set[Path] = field(default_factory=set)
    hints: list[str] = field(default_factory=list)
    solutions: dict[str, list[str]] = field(default_factory=dict)  # by chapter number


class Page:
    """Turns a built page into the HTML that pandoc reads. An unknown element is an error."""

    def __init__(self, book: Book, name: str) -> None:
        self.book, self.name = book, name
        self.number = ""  # the chapter's, once its title has been read
        self.waiting = [name + "#"]  # anchors, which go just before the next thing printed
        tree = LexborHTMLParser((book.html_dir / f"{name}.html").read_text("utf-8"))
        main = tree.css_first("article") or tree.css_first("main, [role=main]")
        if main is None:
            raise BuildError("the page has no main element")
        for node in reversed(main.css(WEB_ONLY)):
            node.decompose()
        self.main = main

    def key(self, id: str) -> str:
        """The label in print of an id on this page."""
        return f"{self.name}#{id}"

    def target(self, address: str) -> str | None:
        """The label that a relative address leads to, if its page is printed."""
        url = urlsplit(address)
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), unquote(url.path)))
        name = path.removesuffix(".html") if url.path else self.name
        if name not in self.book.printed:
            return None
        key = f"{name}#{unquote(url.fragment)}"
        self.book.links[key] = self.name
        return key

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

    def element(self, node: Node) -> str:
        """Any node, printed."""
        if node.is_text_node:
            text = html.escape(node.text())
            return self.placed(text) if text.strip() else text
        if node.is_comment_node:
            return ""
        if id := attribute(node, "id"):
            self.waiting.append(self.key(id))
        tag = node.tag or ""
        names = classes(node)[::-1]  # the last is the most specific: "box exercise"
        for selector in (*(f"{t}.{name}" for t in (tag, "") for name in names), tag):
            if selector in PRINTERS:
                return PRINTERS[selector](self, node)
        if tag in _ORDINARY:
            return f"<{tag}>{self.children(node)}</{tag}>"
        if tag in _WRAPPERS:
            return self.children(node)
        raise unprintable(node)

    def children(self, node: Node, *skipped: Node | None) -> str:
        """What an element holds, printed, but for children that the caller prints itself."""
        skip = {each.mem_id for each in skipped if each is not None}
        kept = (each for each in node.iter(include_text=True) if each.mem_id not in skip)
        return "".join(map(self.element, kept))

    def content(self, node: Node | None, *skipped: Node | None) -> Content | None:
        """The same as an argument for a call, if there is such an element."""
        return None if node is None else Content(self.children(node, *skipped))


def unprintable(node: Node) -> BuildError:
    """The error for an element that print has no form for."""
    name = ".".join([node.tag or "", *classes(node)])
    return BuildError(
        f"print has no form for <{name}> {words(node)[:60]!r}. "
        "If it is only for the web, give it the class web-only"
    )
