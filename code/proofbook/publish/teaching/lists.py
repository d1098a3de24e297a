"""Lists of readings in Markdown and in LaTeX."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ...edition import EDITION, YEAR
from .. import escaping
from ..catalogue import Entry, Publication


@dataclass(frozen=True)
class Writer(ABC):
    """Methods that take `text` escape it. The others take what a method has returned."""

    book: Publication
    folios: Mapping[str, int] = field(default_factory=dict)

    @abstractmethod
    def text(self, text: str) -> str:
        """Plain words."""

    @abstractmethod
    def heading(self, text: str) -> str:
        """A heading."""

    @abstractmethod
    def emphasis(self, text: str) -> str:
        """Italics."""

    @abstractmethod
    def code(self, path: str) -> str:
        """A path on the site."""

    @abstractmethod
    def url(self, address: str) -> str:
        """An address that can be read on paper and followed on a screen."""

    @abstractmethod
    def bullets(self, items: Iterable[str]) -> str:
        """A list."""

    def source(self) -> str:
        """The sentence that names the book."""
        where = f", {self.url(self.book.url())}" if self.book.address else ""
        title, author = self.emphasis(self.book.title), self.text(self.book.author)
        return f"From {title}, edition {EDITION} ({author}, {YEAR}){where}."

    def reading(self, entry: Entry) -> str:
        """An entry's number, title, page and permalink."""
        page = [f"PDF p. {self.folios[entry.id]}"] if entry.id in self.folios else []
        address = self.book.url(entry.permalink)
        link = self.url(address) if address else self.code(entry.permalink)
        return f"{self.text(entry.heading)} ({', '.join([*page, link])})"

    def readings(self, entries: Iterable[Entry]) -> str:
        """A list of entries."""
        return self.bullets(map(self.reading, entries))


class Markdown(Writer):
    def text(self, text: str) -> str:
        return escaping.markdown(text)

    def heading(self, text: str) -> str:
        return f"## {self.text(text)}"

    def emphasis(self, text: str) -> str:
        return f"*{self.text(text)}*"

    def code(self, path: str) -> str:
        return f"`{path}`"

    def url(self, address: str) -> str:
        return f"<{address}>"

    def bullets(self, items: Iterable[str]) -> str:
        return "\n".join(f"- {item}" for item in items)


class Latex(Writer):
    def text(self, text: str) -> str:
        return escaping.latex(text)

    def heading(self, text: str) -> str:
        return rf"\subsection*{{{self.text(text)}}}"

    def emphasis(self, text: str) -> str:
        return rf"\emph{{{self.text(text)}}}"

    def code(self, path: str) -> str:
        return rf"\texttt{{{self.text(path)}}}"

    def url(self, address: str) -> str:
        return rf"\url{{{address}}}"

    def bullets(self, items: Iterable[str]) -> str:
        return "\n".join([r"\begin{itemize}", *(rf"  \item {i}" for i in items), r"\end{itemize}"])

    def source(self) -> str:
        needs = "% The addresses need \\usepackage{hyperref} or \\usepackage{url}.\n"
        return needs * bool(self.book.address) + super().source()


WRITERS: dict[str, type[Writer]] = {"markdown": Markdown, "latex": Latex}
