"""What is said of a step, once it is known what the step takes."""

from collections.abc import Sequence

from ...display import Words, words
from ...syntax.printing import series
from .moves import Idea

_ADVICE = "Put a line in between, or name the earlier result that you are using."
RESTATED = words(
    "This is all that you are asked to prove. Start from one side, and change one thing at a time."
)
FAR = words("True, but it is a long way. ", _ADVICE)
UNDECIDED = words("No reason or counterexample was found. ", _ADVICE)
UNCHECKED = words("Read as a remark, and not checked.")
NAMING = words("Read as giving a name.")
AVERAGED_CASE = words(
    "That needs the case to hold at every outcome, but a mean takes in the other outcomes too. "
    "Put the cases together first, and then take means."
)
SHORTCUT = words("True, but all the work of the exercise is in this step. Put a line in between.")
TO_SHOW = words("This is still to be shown.")
ENOUGH = words("That would be enough. It is still to be shown.")


def listed(ideas: Sequence[Idea]) -> str:
    """a, b and c."""
    return series(idea.words for idea in ideas)


def too_much(ideas: Sequence[Idea]) -> Words:
    """A nudge towards smaller steps."""
    return words(f"True, but it needs all of these: {listed(ideas)}. Use one or two to a line.")


def leap(ideas: Sequence[Idea]) -> Words:
    """A nudge for a step that hides all the work."""
    said = f"True, but it is nearly the whole exercise, and needs {listed(ideas)}. "
    return words(said, "Put a line in between.")


def not_termwise(term: object) -> Words:
    """For a sum that is right only in total."""
    said = "The totals agree, but not term by term: "
    return words(said, term, " need not equal any term on the right. Work out each by itself.")
