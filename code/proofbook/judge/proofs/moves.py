"""The reasons that a step may use: what each is called, how much it weighs, and how it is cited."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...kernel.theorems import Instance, Theorem
from ...syntax import reasons as rules
from ...syntax.binders import ForAll, Particular
from ...syntax.chains import Reason
from ...syntax.claims import Binary, Independent
from ...syntax.families import Sample
from ...syntax.models import Model
from ...syntax.terms import Claim


class Idea(NamedTuple):
    """What a student would count as one reason. A routine one weighs 1, and any other 2."""

    words: str
    weight: int
    pattern: str = ""  # of the words that cite it
    proved: bool = False  # whether it is a lemma or an earlier line

    @property
    def is_result(self) -> bool:
        """Whether it is one of the book's results."""
        return self.proved and self != EARLIER


class Move(NamedTuple):
    """One reason, as the kernel takes it."""

    idea: Idea
    reason: Reason


ALGEBRA = Idea("algebra", 0, r"algebra|expand|simplif|rearrang|cancel|factor|collect")
SIGNS = Idea("the signs of the terms", 0)
EARLIER = Idea("an earlier line", 0, proved=True)
DEFINITION = Idea("definitions", 1, r"\bdef(?:in|n?\b)")
BINARY = Idea("a variable being 0 or 1", 1, r"binary|0 or 1")
HYPOTHESIS = Idea("a hypothesis", 1, r"hypothes|assum")
MODEL = Idea("the model's assignments", 1, r"assignment|structural|consistency")
NONNEGATIVE = Idea("a term being nonnegative", 1, r"non-?negative")
VANISHES = Idea("the vanishing of a nonnegative term with mean 0", 2)
REGROUPING = Idea("regrouping into variances", 2)
ARGUMENT = Idea("a short argument", 2)
CLASSICAL = Idea("a classical inequality", 2, r"jensen|cauchy|schwar|convex|concav|h[oö]lder")
INDEPENDENCE = Idea("independence", 2, r"indep|\biid\b|i\.i\.d|⊥|\\perp")
RULES: dict[rules.Rule, Idea] = {
    rules.linearity: Idea("linearity", 1, r"linearity|bilinear"),
    rules.tower: Idea("the tower property", 2, r"tower|iterated|total expec|adam"),
    rules.take_out_known: Idea(
        "taking out what is known", 2, r"is known|(?:tak|pull)\w* out (?:wh|kn)"
    ),
    rules.freezing: Idea("freezing", 2, "freez"),
    rules.on_event: Idea(rules.on_event.words, 1),
    rules.inverse_cancels: Idea(rules.inverse_cancels.words, 1),
    rules.cases: Idea(rules.cases.words, 1, r"\bcases?\b"),
    rules.monotonicity: Idea("monotonicity", 1, "monoton"),
    rules.convexity: Idea(rules.convexity.words, 2, "tangent"),
}
LINEARITY = Move(RULES[rules.linearity], rules.linearity)
MONOTONICITY = Move(RULES[rules.monotonicity], rules.monotonicity)
CONDITIONING = {RULES[rules.tower], RULES[rules.take_out_known]}
_CITABLE = (CLASSICAL, ALGEBRA, DEFINITION, BINARY, HYPOTHESIS, MODEL, NONNEGATIVE, INDEPENDENCE)


def lemma_idea(label: str) -> Idea:
    """The use of one of the book's results."""
    return Idea(label, 2, proved=True)


def theorem_in(reason: Reason) -> Theorem | None:
    """The theorem that a reason cites, if it cites one."""
    cited = reason.theorem if isinstance(reason, Instance) else reason
    return cited if isinstance(cited, Theorem) else None


def idea_of(reason: Reason, hypotheses: Iterable[Claim]) -> Idea:
    """What a reason other than a theorem amounts to."""
    match reason:
        case rules.Rule():
            return RULES.get(reason) or Idea(reason.words, 2)
        case Particular(inner) | ForAll(_, inner):
            return idea_of(inner, hypotheses)
        case Independent() | Sample():
            return INDEPENDENCE
        case Binary():
            return BINARY
        case rules.Definition():
            return DEFINITION
        case rules.Nonnegative():
            return NONNEGATIVE
        case rules.Vanishes():
            return VANISHES
    models = (each for each in hypotheses if isinstance(each, Model))
    equations = [m.equation(variable) for m in models for variable, _ in m.assignments]
    return MODEL if isinstance(reason, Model) or reason in equations else HYPOTHESIS


def cited_in(reason: str) -> list[Idea]:
    """The ideas that some words name."""
    ideas = (*_CITABLE, *RULES.values())
    return [idea for idea in ideas if idea.pattern and re.search(idea.pattern, reason, re.I)]


def suggested_by(words: str) -> list[Idea]:
    """The ideas that some words name, or point to too loosely to be called wrong."""
    loosely = re.search(r"(?i)conditioning|condition on|total prob|orthogonal", words)
    return [*cited_in(words), *([RULES[rules.tower]] if loosely else [])]


def weight(ideas: Iterable[Idea]) -> int:
    """How much some ideas are to take in at once."""
    return sum(idea.weight for idea in set(ideas))
