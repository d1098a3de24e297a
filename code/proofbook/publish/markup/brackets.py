"""Citations in the style of statistics journals: Wald (1950), and (Wald, 1950)."""

from dataclasses import dataclass, field

from sphinx.application import Sphinx
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle


def _round() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ", sep2="; ", last_sep="; ")


@dataclass
class RoundBrackets(AuthorYearReferenceStyle):
    """Author and year, in round brackets."""

    bracket_parenthetical: BracketStyle = field(default_factory=_round)
    bracket_textual: BracketStyle = field(default_factory=_round)


def setup(app: Sphinx) -> None:
    """Offer the style to `bibtex_reference_style`."""
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round_brackets", RoundBrackets)
