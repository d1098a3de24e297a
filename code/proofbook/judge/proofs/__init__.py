"""Marks a proof that is written as on paper, a line at a time.

`working` reads the lines: `prose` parts words from formulas, and `sentences` says what each formula
is there for. `aims` picks those that argue backwards. `general` marks each. `refuting` looks
for a table, and `justifying` for reasons: `attempts` proposes sets of `moves`, among them those of
the `solution` and the lemmas that `matching` fits, and `search` finds the fewest that will do.
`sizes` says if that is too much at once, `leaps` if it is the whole exercise in disguise,
`shortcuts` if it is all but the opening, and `citations` if the student's reason fits.
`averaging` checks a step that changes what a mean is given.
`termwise` catches slips that cancel. `cases` combines what was shown in each case, and `open_cases`
catches a proof that has only one.
`conclusion` says whether the lines reach the claim. `special` marks a calculation for one case.
"""

from ...kernel.theorems import Theorem
from ...results.numbered import Part
from ...results.special import Example
from ..references import Shelf
from .examiner import Examiner
from .general import General
from .special import ForFamily, OnTable

__all__ = ["Examiner", "examiner"]


def examiner(part: Part, shelf: Shelf) -> Examiner:
    """What marks proofs of this part."""
    if isinstance(part, Theorem):
        return General(part, shelf)
    return OnTable(part, shelf) if isinstance(part, Example) else ForFamily(part, shelf)
