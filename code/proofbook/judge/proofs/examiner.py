"""From the marks of a proof's lines to its verdict."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...deciding.verdict import in_words
from ...display import Block, Words, words
from ...kernel.theorems import Theorem
from ...syntax.parsing import Letters
from ...syntax.printing import RELATIONS, latex
from ...syntax.terms import Comparison
from ..references import Shelf, same_claim
from ..verdicts import WRONG, Judgement, Mark, Status, saying
from . import wording
from .aims import aims_of
from .conclusion import Link, routes
from .likeness import restates
from .moves import EARLIER, cited_in
from .open_cases import leaves_open
from .working import MAX_CHARACTERS, MAX_STEPS, Entry, Working

_CLOSING = re.compile(
    r"(?i)result|claim|required|desired|wanted|rearrang|divid|multipl|subtract|expectation|done"
)
_FAULTS: dict[Status, str] = {
    "false": "is false",
    "too big": "is too big a step",
    "not allowed": "is not allowed",
    "unreadable": "could not be read",
    "undecided": "could not be decided",
}


@dataclass(frozen=True, eq=False)
class Finding:
    """What was found of one step, wherever it stands in the text."""

    status: Status
    feedback: Sequence[Block] = ()
    rules: tuple[str, ...] = ()
    objection: str = ""  # to the reason given, which may be meant for another step of its line
    theorem: Theorem | None = None
    explained: bool = False  # whether the student named an idea that it rests on


Marked = tuple[Entry, Finding]
UNCHECKED = Finding("remark", [wording.UNCHECKED])


def _valid(marked: Sequence[Marked]) -> list[Marked]:
    return [(e, f) for e, f in marked if e.kind == "step" and f.status == "follows"]


def _typed(text: str) -> Words:
    """Text that stays text."""
    return Words(text, text.replace("$", ""))


def as_read(entry: Entry) -> Words:
    """A line as it was understood, or else as it was typed."""
    if entry.shown is None:
        return _typed(entry.typed)
    if entry.continues:
        _, relation, right = entry.shown.parts
        return Words(f"{relation} {right}", f"${RELATIONS[relation]} {latex(right)}$")
    return words("If " * (entry.kind == "case"), entry.shown)


class Examiner:
    """Marks proofs of one claim. Each kind of claim says how a step is checked."""

    def __init__(self, goal: Comparison, letters: Letters, shelf: Shelf) -> None:
        self.goal, self.letters, self.shelf = goal, letters, shelf

    def examine(self, entry: Entry, before: Sequence[Marked]) -> Finding:
        """The finding on a step, a claim or a case."""
        raise NotImplementedError

    def in_context(
        self, entry: Entry, found: Finding, before: Sequence[Marked], after: Sequence[Marked] = ()
    ) -> Finding:
        """The finding on a line, in view of the part that it plays among the others."""
        return found

    def concludes(self, path: Sequence[Link], steps: Sequence[Marked]) -> bool:
        """Whether a path of steps that follow, from one side of the goal to the other, gives it."""
        raise NotImplementedError

    def suffices(self, aim: Comparison, wanted: Comparison) -> bool:
        """Whether one claim plainly gives another."""
        return restates(aim, wanted)

    def _finding(self, entry: Entry, before: Sequence[Marked]) -> Finding:
        if entry.kind == "unreadable":
            return Finding("unreadable", [_typed(entry.reason)])
        if entry.kind == "remark":
            cites = re.match(r"(?i)(?:by|using|from|apply)", entry.typed)
            barred = self.shelf.barred(entry.typed) if cites else ""
            if barred:
                return Finding("not allowed", [words(barred)])
            naming = [wording.NAMING] * isinstance(entry.shown, Comparison)
            return UNCHECKED if entry.is_only_words else Finding("remark", naming)
        if entry.role in ("announced", "denied"):
            return UNCHECKED
        found = self.examine(entry, before)
        passing = entry.role == "mentioned" and entry.kind == "step"
        if found.status != "follows" and (
            passing or (entry.role, found.status) == ("ground", "undecided")
        ):
            return UNCHECKED
        if found.status != "false" and (barred := self.shelf.barred(entry.reason)):
            return Finding("not allowed", [words(barred)], theorem=found.theorem)
        return found

    def is_unconditional(self, entry: Entry) -> bool:
        """Whether a step is made under no supposition but the exercise's own."""
        return not entry.case

    def _unfinished(self, marked: Sequence[Marked]) -> Words | None:
        """What is still to do, if the steps that follow do not reach the goal."""
        steps = [pair for pair in _valid(marked) if self.is_unconditional(pair[0])]
        said = words("Each line follows so far, but they do not yet reach ", self.goal, ".")
        unaided = [entry.claim for entry, found in steps if EARLIER.words not in found.rules]
        for ends, path in routes([entry.claim for entry, _ in steps], self.goal, unaided):
            if self.concludes(path, steps):
                return None
            said = words("That shows ", ends, ", but you are asked for ", self.goal, ".")
        return said

    def _left_open(self, marked: Sequence[Marked]) -> Words | None:
        """What to say of a proof by cases that has only one."""
        inside = [entry for entry, _ in _valid(marked) if not self.is_unconditional(entry)]
        if not leaves_open([entry for entry, _ in marked], inside):
            return None
        return words("That treats the case ", in_words(inside[0].case), ". What of the others?")

    def _forwards(self, entry: Entry, before: Sequence[Marked]) -> Marked:
        """A line that is false in general may belong to the case that seemed to be over."""
        found = self._finding(entry, before)
        if found.status == "false" and entry.lapsed and entry.kind == "step":
            chancy = (x.gap.random for x in entry.lapsed if isinstance(x, Comparison))
            if any(chancy) and not entry.claim.gap.random:  # A mean takes in the other cases too.
                return entry, found
            inside = replace(entry, case=(*entry.lapsed, *entry.case))
            if (again := self._finding(inside, before)).status == "follows":
                return inside, again
        return entry, found

    def _backwards(self, aim: Entry, wanted: Comparison, before: Sequence[Marked]) -> Finding:
        """What it is enough to show is no fault until it is shown, unless it is false."""
        found = self._finding(replace(aim, role="enough"), before)
        if found.status not in ("too big", "undecided"):
            return found
        enough = not restates(aim.claim, wanted) and self.suffices(aim.claim, wanted)
        return Finding("remark", [wording.ENOUGH if enough else wording.TO_SHOW])

    def _marked(self, entries: Sequence[Entry], aims: Sequence[Entry]) -> dict[Entry, Marked]:
        """Each line with its finding, in the order in which they may rest on each other.

        An argument backwards is checked forwards: after all else, and from its last aim.
        """
        done: dict[Entry, Marked] = {}
        for entry in (each for each in entries if each not in aims):
            done[entry] = self._forwards(entry, list(done.values()))
        wanted = [self.goal, *(aim.claim for aim in aims)]
        for aim, before in list(zip(aims, wanted, strict=False))[::-1]:
            done[aim] = aim, self._backwards(aim, before, list(done.values()))
        lines = list(done.values())
        return {
            key: (entry, self.in_context(entry, found, lines[:at], lines[at + 1 :]))
            for at, (key, (entry, found)) in enumerate(done.items())
        }

    def _leaves_goal_unsaid(self, entries: Sequence[Entry]) -> bool:
        """Whether a proof supposes the opposite, or ends in words such as "The result follows"."""
        cases = (x.claim for x in entries if x.kind == "case" and isinstance(x.claim, Comparison))
        closes = any(_CLOSING.search(x.typed) for x in entries[-1:] if x.kind == "remark")
        return closes or any(same_claim(each, self.goal.opposite) for each in cases)

    def _unsaid_goal(self, before: Sequence[Marked], backwards: bool) -> list[Marked]:
        """The goal as a last step, unless that would be more than a word's worth."""
        last = Entry.of(self.goal, role="enough" if backwards else "mentioned")
        found = self._finding(last, before)
        return [(last, found)] * (backwards or len(found.rules) < 3)

    def _mark(self, entry: Entry, found: Finding, marked: Sequence[Marked]) -> Mark:
        """A reason is wrong only if it fits no step of its line. A tick says what it supposes."""
        beside = [f for e, f in marked if e.line == entry.line and e.reason == entry.reason]
        used = {rule for each in beside for rule in each.rules}
        cited = (idea.words for idea in cited_in(entry.reason) if idea.weight > 1)
        fits_another = len(beside) > 1 and not used.isdisjoint(cited)
        wrong = all(each.objection for each in beside) and not fits_another
        notes = [words(found.objection)] * wrong
        if found.status == "follows" and not self.is_unconditional(entry):
            notes.append(words("In the case ", in_words(entry.case), "."))
        feedback = [*notes, *found.feedback]
        return Mark(entry.line, found.status, as_read(entry), feedback, found.rules, wrong)

    def assess(self, entries: Sequence[Entry]) -> Judgement:
        """The verdict on some lines that have been read."""
        aims = list(aims_of(entries, self.goal))
        done = self._marked(entries, aims)
        marked, unsaid = [done[entry] for entry in entries], list[Marked]()
        unfinished = self._unfinished(marked)
        if unfinished and (aims or self._leaves_goal_unsaid(entries)):
            unsaid = self._unsaid_goal(list(done.values()), backwards=bool(aims))
            unfinished = self._unfinished(marked + unsaid)
        marks = []
        for entry, found in marked:
            unused = found.status == "too big" and found.theorem is None
            announced = not unfinished and unused and restates(entry.claim, self.goal)
            marks.append(self._mark(entry, Finding("remark") if announced else found, marked))
        faults = [mark for mark in marks if mark.status in _FAULTS]
        if faults:
            first = next((mark for mark in faults if mark.status in WRONG), faults[0])
            said = f"Line {first.line} {_FAULTS[first.status]}."
            verdict = saying(False if first.status in WRONG else None, said)
        elif not (_valid(marked) or unsaid):
            verdict = saying(None, "There is no step here yet.")
        else:
            unfinished = unfinished or self._left_open(marked)
            verdict = saying(not unfinished, unfinished or "That proves it.")
        return replace(verdict, marks=marks)

    def judge(self, text: str) -> Judgement:
        """The verdict on a typed proof, with a mark for each step."""
        if len(text) > MAX_CHARACTERS:
            return saying(None, f"A proof may have at most {MAX_CHARACTERS:,} characters.")
        entries = list(Working(self.letters, self.goal).entries(text))
        if sum(not entry.is_only_words for entry in entries) > MAX_STEPS:
            return saying(None, f"A proof may have at most {MAX_STEPS} steps.")
        return self.assess(entries)
