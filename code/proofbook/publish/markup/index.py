"""Defined terms, and the index of terms, results and authors."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from docutils import nodes
from pybtex.database import Person
from sphinx import addnodes
from sphinx.addnodes import index, pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import ReferenceRole, SphinxRole
from sphinx.util.index_entries import split_index_msg
from sphinxcontrib.bibtex.citation_target import parse_citation_targets

from ..errors import BuildError
from ..tree.elements import Link, block, inline, joined, link, paragraph
from ..tree.kinds import Block, Defined, Index, Inline
from ..tree.writer import ancestors
from .citation_style import folded
from .records import Book, Numbered, TermEntry, this_page

_NAMED = re.compile(r"(theorem|lemma|inequality|formula|rule|bound|conditions)$", re.IGNORECASE)


class DefinitionRole(ReferenceRole):
    """{dfn}`risks <risk>` marks where a term is defined, and links it to the glossary."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        term, id = " ".join(self.target.split()), f"index-{self.env.new_serialno('index')}"
        reference = pending_xref(
            "",
            inline("span", self.title),
            refdomain="std",
            reftype="term",
            reftarget=term.replace("$", ""),
            refexplicit=True,
            refwarn=True,
        )
        self.set_source_info(reference)
        (defined := Defined.of(reference, id=id))["term"] = term
        return [defined], []


def _mentioned(app: Sphinx, node: nodes.Element) -> list[tuple[str, str]]:
    """The terms of a {dfn} or an {index}, or the authors that a citation names, with their ids."""
    if isinstance(node, Defined):
        return [(node["term"], node["ids"][0])]
    if isinstance(node, index) and not isinstance(node.parent, nodes.term):
        return [
            (", ".join(split_index_msg(kind, text)), id) for kind, text, id, *_ in node["entries"]
        ]
    if not isinstance(node, pending_xref) or node["refdomain"] != "cite":
        return []
    works = app.env.domaindata["cite"]["bibdata"].data.entries
    cited = (works[e.key] for e in parse_citation_targets(node["reftarget"]) if e.key in works)
    authors = (work.persons.get("author", []) for work in cited)
    named = (who for people in authors for who in people[: 1 if len(people) > 2 else 2])
    return [(_surname_first(who), node["ids"][0]) for who in named if who.first_names]


def _surname_first(who: Person) -> str:
    name = f"{' '.join(who.prelast_names + who.last_names)}, {who.first_names[0].lstrip('{')[0]}."
    return re.sub("[{}]", "", name)


def _note_sections(app: Sphinx, doctree: nodes.document) -> None:
    """Record each definition and mention, with the numbered section that it is in."""
    page = this_page(app.env)
    for node in doctree.findall(lambda each: isinstance(each, Defined | index | pending_xref)):
        assert isinstance(node, nodes.Element)
        sections = [each for each in ancestors(node) if isinstance(each, nodes.section)]
        section = f"#{sections[-2]['ids'][0]}" if sections[1:] else ""
        (page.terms if isinstance(node, Defined) else page.mentions).extend(
            TermEntry(page=app.env.docname, id=id, line=0, term=term, section=section)
            for term, id in _mentioned(app, node)
        )


def _locator(book: Book, entry: TermEntry) -> Link:
    number = book.env.toc_secnumbers.get(entry.page, {}).get(entry.section)
    if number and len(number) > 1:
        name = "§" + ".".join(map(str, number))
    else:
        name = f"Chapter {number[0]}" if number else book.env.titles[entry.page].astext()
    return link("place", entry.page, name, anchor=entry.id)


def _taught(book: Book, term: str) -> list[Link]:
    """A link to each place that defines a term."""
    return [_locator(book, e) for e in book.terms if _filed_under(e.term) == _filed_under(term)]


def _where(book: Book, term: str) -> nodes.Element:
    if not (links := _taught(book, term)):
        raise BuildError(f"No {{dfn}} defines “{term}”.")
    return inline("span", *joined(links, ", "))


class TaughtRole(SphinxRole):
    """{taught}`risk` prints the section that defines a term, as in "§2.1"."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        self.set_source_info(place := Inline(fill=_where, arguments=[self.text]))
        return [place], []


class LinkGlossary(SphinxPostTransform):
    """Ends each entry of the glossary with where its term is taught."""

    default_priority = 5

    def run(self, **_: Any) -> None:
        for listing in self.document.findall(addnodes.glossary):
            book = Book(self.env)
            for entry in listing.findall(nodes.definition_list_item):
                links = [
                    e for term in entry.findall(nodes.term) for e in _taught(book, term.astext())
                ]
                for last in [*entry.findall(nodes.paragraph)][-1:] * bool(links):
                    last += inline("span.taught", " See ", *joined(links, ", "), ".")


@cache
def _filed_under(term: str) -> str:
    """The term without case, accents, punctuation or a leading article."""
    words = folded(term.replace("-", " ")).split()
    return " ".join(words[1:] if len(words) > 1 and words[0] in ("a", "an", "the") else words)


def _initial(key: str) -> str:
    return key[0].upper() if key[:1].isalpha() else "Symbols"


def _results(
    book: Book, lines: Sequence[str], terms: Iterable[str]
) -> Iterator[tuple[str, Numbered]]:
    """Each result under its name if it has one, and under any term that its title holds."""
    for result in book.results:
        if _NAMED.search(result.title):
            yield result.title.removeprefix("The "), result
        title = f" {_filed_under(result.title)} "
        yield from ((term, result) for term in terms if f" {_filed_under(term)} " in title)
    for line in filter(str.strip, lines):
        term, _, ids = line.rpartition(":")
        for id in ids.replace(",", " ").split():
            if term and id in book.by_id:
                yield term.strip(), book.by_id[id]
            elif not book.env.config.proofbook_only:
                raise BuildError(
                    f"“{line}” should be a term, a colon, and ids of results or exercises."
                )


def book_index(book: Book, lines: Sequence[str]) -> Block:
    """Terms, results and authors, with where to find each. `lines` are `term: id, id`."""
    glossary = [
        (term, link("place", page, "glossary", anchor=anchor))
        for (kind, term), (page, anchor) in book.env.domaindata["std"]["objects"].items()
        if kind == "term"
    ]
    defined = [(entry.term, _locator(book, entry)) for entry in book.terms]
    mentioned = [(entry.term, _locator(book, entry)) for entry in book.mentions]
    stated = [
        (term, link("place", e.page, e.label, anchor=e.id))
        for term, e in _results(book, lines, {term for term, _ in defined})
    ]
    spelling = {_filed_under(term): term for term, _ in (*mentioned, *stated, *defined, *glossary)}
    locators: dict[str, dict[str, Link]] = {}
    for term, locator in (*defined, *stated, *mentioned, *glossary):
        locators.setdefault(_filed_under(term), {}).setdefault(locator.astext(), locator)
    made = Index.of()
    for initial, keys in groupby(sorted(locators), _initial):
        group = block("div.index-group", paragraph(initial, style="index-letter"))
        for key in keys:
            name = inline("span.index-term", spelling[key].replace("'", "’"))
            group += paragraph(*joined([name, *locators[key].values()], ", "), style="index-entry")
        made += group
    return made


def setup(app: Sphinx) -> None:
    """Register the roles."""
    app.add_role("dfn", DefinitionRole(), override=True)
    app.add_role("taught", TaughtRole())
    app.add_post_transform(LinkGlossary)
    app.connect("doctree-read", _note_sections)
