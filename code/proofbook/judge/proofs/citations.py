"""Whether the reason that a student gives fits the reasons that were found."""

from ...kernel.theorems import Theorem
from ...syntax.terms import Comparison
from ..references import Shelf
from . import wording
from .moves import ALGEBRA, CLASSICAL, cited_in, lemma_idea, suggested_by
from .search import Found, Search
from .sizes import with_definitions


def _named(said: str, found: Found, shelf: Shelf) -> dict[Theorem, str]:
    """No other chapter is checked for the sake of a step that needs no lemma."""
    return shelf.named(said, anywhere=any(idea.is_result for idea in found.ideas))


def objection(search: Search, found: Found, reason: str, shelf: Shelf) -> str:
    """What is wrong with a reason. One that would also do is not wrong.

    Nor is a routine one, unless that is all that is given for more than routine.
    """
    used, rules = with_definitions(search.claim, found.ideas), cited_in(reason)
    fitted = [move.idea for move in search.lemmas(_named(reason, found, shelf))]
    numbered = map(lemma_idea, shelf.numbered(reason).values())
    apt = [*used, *fitted, *(i for i in rules if i in used or fitted or search.needs(i))]
    apt += [CLASSICAL] * (search.claim.relation != "=")  # It has many guises.
    cited = list(dict.fromkeys([*rules, *numbered, *fitted]))
    if idle := [idea for idea in cited if idea.weight > 1 and idea not in apt]:
        return f"This step does not use {wording.listed(idle).replace(' and ', ' or ')}."
    if cited and any(idea.weight > 1 for idea in used) and set(cited).isdisjoint(apt):
        return f"It takes more than {wording.listed(cited)}."
    return ""


def explains(said: str, found: Found, shelf: Shelf) -> bool:
    """Whether some words name an idea or a lemma that a step rests on, and not by listing all."""
    named = [*suggested_by(said), *map(lemma_idea, _named(said, found, shelf).values())]
    idle = [idea for idea in cited_in(said) if idea.weight > 1 and idea not in found.ideas]
    return len(idle) < 2 and any(idea.weight > 1 and idea in named for idea in found.ideas)


def is_reasoned(claim: Comparison, said: str, found: Found, shelf: Shelf) -> bool:
    """Whether some words explain a step, or name some reason for one that is only routine."""
    used = [x for x in found.ideas if x.weight > 1] or [
        ALGEBRA,
        *with_definitions(claim, found.ideas),
    ]
    return explains(said, found, shelf) or any(x in cited_in(said) or x.words in said for x in used)
