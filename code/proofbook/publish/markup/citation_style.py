"""References in the style of statistics journals: Wald (1950), and (Wald, 1950)."""

import re
from dataclasses import dataclass, field
from typing import Any

from pybtex import plugin
from pybtex.backends import plaintext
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


class TitlesAsTyped(Style):
    """Entries that keep a title's capitals, since only its author knows which are proper names."""

    def format_names(self, role: str, as_sentence: bool = True) -> Any:
        """The authors or the editors."""
        names = _et_al[super().format_names(role, as_sentence=False)]
        return template.sentence[names] if as_sentence else names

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
