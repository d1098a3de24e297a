"""Which lines of a proof argue backwards: those that say what it is enough to show."""

from collections.abc import Iterator, Sequence

from ...syntax.terms import Comparison
from .likeness import restates
from .sentences import IN_PASSING
from .working import Entry


def aims_of(entries: Sequence[Entry], goal: Comparison) -> Iterator[Entry]:
    """An equivalence goes backwards after an aim or the bare goal, and otherwise forwards."""
    backwards = begun = False
    for entry in entries:
        if entry.kind != "step" or entry.role in IN_PASSING:
            continue
        opens = restates(entry.claim, goal) and (not begun or entry.role == "announced")
        aimed = entry.role == "enough" or (entry.role == "equivalent" and (backwards or not begun))
        if aimed:
            yield entry
        backwards, begun = aimed or opens, True
