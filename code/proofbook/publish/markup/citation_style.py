"""References in the style of statistics journals: Wald (1950), and (Wald, 1950)."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from unicodedata import normalize

from pybtex import plugin
from pybtex.backends import plaintext
from pybtex.database import Entry
from pybtex.style import template
from pybtex.style.formatting.alpha import Style
from sphinx.application import Sphinx
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle, PersonStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle


def _shortened(children: Any, data: Any) -> Any:
    """A list of names, with "et al." for BibTeX's "and others"."""
    names = children[0].format_data(data)
    others = re.search(r",? and others$", str(names))
    return names[: -len(others[0])] + " et al." if others else names


_et_al = template.node(_shortened)


class _People(PersonStyle):
    def author_or_editor_or_title(self, full: bool) -> Any:
        return _et_al[super().author_or_editor_or_title(full)]


def _round() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ", sep2="; ", last_sep="; ")


@dataclass
class RoundBrackets(AuthorYearReferenceStyle):
    """Author and year, in round brackets."""

    bracket_parenthetical: BracketStyle = field(default_factory=_round)
    bracket_textual: BracketStyle = field(default_factory=_round)
    person: PersonStyle = field(default_factory=lambda: _People(other=" et al."))


def folded(*words: str) -> str:
    """Without case, accents or punctuation."""
    letters = normalize("NFKD", " ".join(words).casefold())
    return "".join(each for each in letters if each.isalnum() or each.isspace())


def _alphabetical(entry: Entry) -> tuple[object, ...]:
    """By what is printed first: surnames and initials, or else the title, and then the year."""
    title = folded(entry.fields.get("title", ""))
    names = [
        (
            folded(*who.prelast_names, *who.last_names),
            [name[0] for name in folded(*who.first_names, *who.middle_names).split()],
        )
        for who in entry.persons.get("author") or entry.persons.get("editor", ())
    ]
    return names or [(title, [])], entry.fields.get("year", ""), title


def _dated(names: Any) -> Any:
    return template.sentence[template.join[names, " (", template.field("issued"), ")"]]


class TitlesAsTyped(Style):
    """As in "Wald, A. (1950). Title." Only a title's author knows which capitals it needs."""

    def __init__(self) -> None:
        super().__init__(name_style="lastfirst", abbreviate_names=True)
        self.sort = partial(sorted, key=_alphabetical)

    def format_entry(self, label: str, entry: Entry, bib_data: Any = None) -> Any:
        """The entry, with its date moved from the end to follow the names, if it has any."""
        if entry.persons.get("author") or entry.persons.get("editor"):
            issued = ", ".join(filter(None, map(entry.fields.get, ("year", "month"))))
            entry = deepcopy(entry)
            entry.fields.update(issued=issued, year="", month="")
        return super().format_entry(label, entry, bib_data)

    def format_names(self, role: str, as_sentence: bool = True) -> Any:
        """The authors or the editors. As a sentence, they open the entry."""
        names = _et_al[super().format_names(role, as_sentence=False)]
        return _dated(names) if as_sentence else names

    def format_editor(self, e: Any, as_sentence: bool = True) -> Any:
        """The editors, called so."""
        editors = super().format_editor(e, as_sentence=False)
        return _dated(editors) if as_sentence else editors

    def format_title(self, e: Any, which_field: str, as_sentence: bool = True) -> Any:
        """The title of an article or a chapter."""
        title = template.field(which_field)
        return template.sentence[title] if as_sentence else title


def setup(app: Sphinx) -> None:
    """Offer the styles to `bibtex_reference_style` and `bibtex_default_style`."""
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round_brackets", RoundBrackets)
    plugin.register_plugin("pybtex.style.formatting", "titles_as_typed", TitlesAsTyped, force=True)
    # Unless it is registered, each citation searches all the installed packages for it.
    plugin.register_plugin("pybtex.backends", "plaintext", plaintext.Backend, force=True)
