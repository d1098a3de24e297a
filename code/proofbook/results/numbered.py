"""A numbered result of the book: a permanent id, a title, and the checked parts that it states."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from ..kernel.theorems import Instance, Theorem
from ..syntax.chains import Place, caller
from ..syntax.errors import NotationError, ProofError, expect
from ..syntax.meanings import require_distinct_names
from ..syntax.nodes import Node
from ..syntax.notation import several
from ..syntax.terms import Claim
from .hypotheses import Refutation, term_that_needs
from .special import Example, Family
from .witnesses import witness_of

ID = r"[a-z0-9]+(-[a-z0-9]+)*"

Part: TypeAlias = Theorem | Family | Example
Checked: TypeAlias = Part | Refutation
Kind: TypeAlias = Literal["Theorem", "Proposition", "Lemma", "Corollary", "Example"]


def _printed_in(subject: Checked | Node) -> list[Node]:
    match subject:
        case Theorem():
            return [*subject.hypotheses, subject.claim]
        case Example():
            return [*subject.hypotheses, subject.claim, *subject.table.mentions]
        case Refutation():
            dropped = [] if subject.dropped is None else [subject.dropped]
            return [*subject.assuming, *dropped, subject.claim, *subject.evidence.table.mentions]
        case Family():
            return []
    return [subject]


def mentioned(*subjects: Checked | Node) -> list[Node]:
    """The nodes that the subjects' statements and tables print. A node stands for itself."""
    return [node for subject in subjects for node in _printed_in(subject)]


def lines_of(subject: Checked) -> list[Node]:
    """The same, with the steps of any proof."""
    steps = subject.proof.steps if isinstance(subject, Theorem | Example) else ()
    return mentioned(subject, *(step.claim for step in steps))


def lemmas_of(part: Part) -> list[Theorem]:
    """The theorems that a part's steps cite."""
    steps = part.proof.steps if isinstance(part, Theorem) else ()
    cited = (r.theorem if isinstance(r, Instance) else r for step in steps for r in step.reasons)
    return list(dict.fromkeys(reason for reason in cited if isinstance(reason, Theorem)))


def resting_on(part: Part) -> list[Any]:
    """The part, and each lemma that it cites at any remove."""
    found = [part]
    for each in found:
        found += [lemma for lemma in lemmas_of(each) if lemma not in found]
    return found


@dataclass(frozen=True, eq=False)
class Result:
    """What one theorem box states. With several parts they are lettered (a), (b), ..."""

    id: str
    title: str
    parts: tuple[Part, ...]
    kind: Kind
    counterexamples: tuple[Refutation, ...]
    place: Place

    def earned(self, besides: Sequence[Claim] = ()) -> list[tuple[Claim, object]]:
        """Each hypothesis, with a list of its counterexamples, or else a node that it defines."""
        theorems = [part for part in self.parts if isinstance(part, Theorem)]
        reasons: list[tuple[Claim, object]] = []
        assumed = (h for part in theorems for h in part.hypotheses if h not in set(besides))
        for hypothesis in dict.fromkeys(assumed):
            own = (found for found in self.counterexamples if found.source in theorems)
            tables = [found for found in own if found.dropped is hypothesis]
            users = (part for part in theorems if hypothesis in part.hypotheses)
            terms = (term_that_needs(part, hypothesis) for part in users)
            needy = (term for term in terms if term is not None)
            reason: object = tables if tables else next(needy, None)
            if reason is None:
                raise ProofError(
                    f"{self.place}: nothing shows that {self.id} needs {hypothesis}; "
                    "add a counterexample made by without(...), or drop the hypothesis."
                )
            reasons.append((hypothesis, reason))
        return reasons


def result(
    id: str,
    title: str,
    states: Part | Sequence[Part] = (),
    kind: str = "Proposition",
    counterexamples: Sequence[Refutation] = (),
) -> Result:
    """Give checked parts a permanent id, under which a chapter can state them.

    A result that is only quoted has no parts.
    """
    place, parts = caller(), several(states)
    expect(title, str, "A result's title is a string")
    refutations = several(counterexamples)
    for found in refutations:
        expect(found, Refutation, "A result's counterexamples come from counterexample or without")
    kinds: list[Kind] = [each for each in get_args(Kind) if each == str(kind).capitalize()]
    if not kinds:
        raise NotationError(f"{place}: a kind is one of {', '.join(get_args(Kind))}, not {kind!r}.")
    if not isinstance(id, str) or not re.fullmatch(ID, id):
        raise NotationError(f"{place}: an id is lower-case words joined by hyphens, not {id!r}.")
    if not all(isinstance(part, Part) for part in parts):
        raise NotationError(f"{place}: a result states theorem, for_family or on_table values.")
    for part in parts:
        if isinstance(part, Theorem):
            witness_of(part)  # one that `decide` made may be vacuous
    require_distinct_names(*mentioned(*parts))
    return Result(id, title, parts, kinds[0], refutations, place)
