"""Reads mathematics as people type it: plain text, Unicode or LaTeX. No text is run as Python.

    read_term("2ab + E(X)")                        a Term
    read_claim("X and Y are independent")          a Claim
    read("E[2X]\\n = 2E[X]  by linearity")          a Reading: `lines`, `terms`, `hypotheses`
    read("= 2E[X]", letters, start=last_line)      one more line of a chain

Each takes the letters in scope, `Letters.of(*nodes)`: the symbols, functions, families, indices,
model and defined names of some checked nodes. With `closed=True` any other name is refused.
Otherwise capitals are random, small and Greek letters constant, f, g and h functions, and a bare
letter inside P(...) an event, unless the text says otherwise.

A `Line` has its `claim`, the `reason` typed after it (as text, not interpreted), its `start` and
`end` in the text, and whether it `continues` the line before. Text that cannot be read, or can be
read in two ways, raises `Unreadable`: one sentence, and the `start` and `end` of the fault.
Text past a limit raises `TooLarge`.

Text passes through `source` (one spelling), `english` (if no letters are in scope),
 `lines` (reasons), `tokens`, `roles` (bars and small
words) and `trees` (grammar.lark). Then `scope` settles the names, and `formulas`, `events`,
`clauses` and `reading` build the nodes.
"""

from .clauses import USUAL_LETTERS, Law
from .letters import Letters
from .reading import Line, Reading, read, read_claim, read_term
from .source import Unreadable

__all__ = [
    "USUAL_LETTERS",
    "Law",
    "Letters",
    "Line",
    "Reading",
    "Unreadable",
    "read",
    "read_claim",
    "read_term",
]
