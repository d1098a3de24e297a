"""Judges what a student typed, alike in the page and from the command line. No text is run.

    judge(Exercise("formula", module="proofs.roc", name="slope"), "c_FP / c_FN").right

Nothing here is trusted with truth: a line follows only once the kernel has checked it.

To let a proof cite the book, give the exercise its `id`, and pass `references=` from
`publish.live.references`. `right` is `None` when there is no verdict.

In the size of a step, a reason weighs 2, or 1 if it is routine: linearity, definitions, cases,
monotonicity, or a hypothesis other than independence. A step may weigh as much as the solution's
largest, or 3, or one less than the whole solution up to 6; and 5 if neither end is a side of the
claim, where the tower property, taking out what is known and linearity weigh 3 together. A step
that leaves only routine, and neither names its idea nor shows any working, may weigh 2, or as much
as such a step of the solution. Nor may a step to or from a side of the claim silently hold all that
the solution does besides linearity and definitions, unless it is as small as the solution's steps.
Size counts kinds of reason, not length; but a step that stands for three or more of the solution's,
one of which cites a result, weighs at least what they do together, and 1 more each time that a
reason is used again. For a claim about a table or a family, a step need only be true.
"""

from .exercises import Exercise, judge
from .references import Reference
from .verdicts import Judgement, Mark

__all__ = ["Exercise", "Judgement", "Mark", "Reference", "judge"]
