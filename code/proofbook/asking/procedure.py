"""The order of work: read the text, judge each line, and say how the text was understood."""

import re
from dataclasses import replace

from ..deciding.verdict import in_words
from ..display import Grid, Words, explained, words
from ..syntax import terms as t
from ..syntax.binders import Binder, Derivative, free
from ..syntax.errors import NotationError, ProofbookError, TooLarge
from ..syntax.nodes import Node, walk
from ..syntax.parsing import Line, Reading, Unreadable, read
from ..syntax.statistics import Statistic
from .answer import Answer, all_provided, worst_of
from .judging import judged, unsettled, with_unused_names
from .question import Setting, setting_of
from .unsaid import conventions, is_rule, undefined_name
from .values import evaluated

MAX_LINES = 20
_PI = t.Symbol("pi", "scalar", False)


def _read_assuming(text: str, reasons: list[str]) -> Reading:
    return read("\n".join([text, *(f"Assume {each}" for each in reasons)]))


def _is_hypothesis(text: str, reason: str) -> bool:
    try:
        return not is_rule(reason) and len(_read_assuming(text, [reason]).lines) == len(
            read(text).lines
        )
    except ProofbookError:
        return False


def _read(text: str) -> Reading:
    """A reason that is a hypothesis, as in "since X and Y are independent", is assumed."""
    reading = read(text)
    if not (reading.lines or reading.terms):  # In "Assume A, B" on its own, B is the claim.
        reading = read(text := re.sub(r"(?i)^\s*(assume|suppose|let)( that)?\b", "If", text))
    if len(reading.lines) + len(reading.terms) > MAX_LINES:
        raise TooLarge(f"Ask about at most {MAX_LINES} lines at a time.")
    given = [line.reason for line in reading.lines if _is_hypothesis(text, line.reason)]
    if given:
        reading = _read_assuming(text, given)
        lines = (x._replace(reason="") if x.reason in given else x for x in reading.lines)
        reading = replace(reading, lines=tuple(lines))
    differs = any(getattr(line.claim, "relation", "") == "!=" for line in reading.lines)
    if differs and (hedge := re.search("(?i)in general", text)):
        raise Unreadable(
            "To show that two sides differ “in general”, ask if they are equal.", *hedge.span()
        )
    wanted = re.search(r"(?i)\?|\b(what|find|compute|calculate|evaluate)", text)
    if not (wanted or all(isinstance(each, Statistic) for each in reading.terms)):
        raise Unreadable("A relation is missing; for a value, end with “= ?”.", 0, len(text))
    if not (reading.lines or reading.terms):
        raise Unreadable("Nothing is claimed; type a claim such as Var(X) >= 0.", 0, len(text))
    return reading


def _judged(line: Line, setting: Setting) -> Answer:
    """A refutation stands only if nothing that the writer may have had in mind would undo it."""
    claim = setting.meaning(line.claim)
    binders = (x for x in walk(claim, skip=t.Named) if isinstance(x, Binder))
    for index in free(claim) & {x.variable for x in binders if not isinstance(x, Derivative)}:
        raise NotationError(
            f"{index} is used outside its sum; put brackets round all of the summand."
        )
    answer = judged(claim, setting)
    if answer.status != "refuted":
        return answer
    if (name := undefined_name(claim, setting)) is not None:
        advice = " stands for; say so after “where”, as in “where S = X + Y”."
        return unsettled(claim, "Nothing says what ", name, advice)
    if _PI in {x for each in (claim, *setting.hypotheses) for x in free(each)} and (
        judged(_PI < 3, setting).status != "proved"
    ):
        advice = " is read as a letter, and not as 3.14159…; give it a value or bounds after “if”."
        return unsettled(claim, "Here ", _PI, advice)
    if rivals := [law.rival.said for law in setting.laws if law.rival]:
        other = replace(setting, laws=tuple(law.rival or law for law in setting.laws))
        if judged(claim, other).status != "refuted":
            advice = "It fails on that reading, but it may hold if, as some books have it, "
            return unsettled(claim, advice, in_words(rivals), ".")
    if not is_rule(line.reason):
        advice = "The reason could not be read as a hypothesis; if it is one, give it after “if”."
        doubt = unsettled(claim, advice, " Without it the claim fails:")
        return replace(doubt, said=(*doubt.said, *answer.said[1:]))
    if not (customary := list(conventions(claim, setting))):
        return answer
    second = judged(claim, setting.assuming(*customary))
    if second.status == "refuted":
        return second
    outcome = "It is proved" if second.status == "proved" else "It may hold"
    opening = f"It fails if the letters can be any constants. {outcome} if you also assume "
    return unsettled(claim, opening, in_words(customary), ".", missing=customary)


def _could_be_assumed(claim: t.Claim) -> bool:
    """Whether a claim has the look of a hypothesis, as a > 0, Y = 2X and E[X] = 0 do."""
    if not isinstance(claim, t.Comparison):
        return True
    plain = [not any(isinstance(x, Statistic) for x in walk(side)) for side in claim.children]
    return any(plain)


def _require_one_role(text: str, lines: tuple[Line, ...], answers: list[Answer]) -> None:
    """Of several separate statements, a false one may have been meant as a hypothesis."""
    starts = [
        line
        for before, line in zip((None, *lines), lines, strict=False)
        if before is None
        or not (line.continues or line.start == before.start or _repeats(before, line))
    ]
    for line, answer in zip(lines, answers, strict=True):
        if len(starts) > 1 and answer.status == "refuted" and _could_be_assumed(line.claim):
            raise Unreadable(
                f"“{text[line.start : line.end].strip()}” could be a claim or a hypothesis; "
                "put hypotheses after “if”, and ask one claim at a time.",
                line.start,
                line.end,
            )


def _repeats(before: Line, line: Line) -> bool:
    return any(line.claim.children[0] is side for side in before.claim.children)


def _understood(setting: Setting, *nodes: Node) -> list[Words | Grid]:
    stated = setting.said()
    assumed = [words("Assuming that ", in_words(stated), ".")] if stated else []
    numbers = [t.Comparison(x, "=", y) for x, y in setting.names.items() if type(y) is t.Number]
    taken = [words("Taking ", in_words(numbers), ".")] if numbers else []
    return [*assumed, *taken, *explained(*nodes, *setting.hypotheses, stated=setting.hypotheses)]


def _together(answers: list[Answer], understood: list[Words | Grid]) -> Answer:
    """One answer, whose status is that of its first worst line."""
    worst = worst_of(answers)
    if len(answers) == 1:
        said = [worst.said[0], *understood, *worst.said[1:]]
    else:
        at = next(at for at, each in enumerate(answers, 1) if each is worst)
        summary = {
            "proved": "Proved: every line holds.",
            "refuted": f"Refuted: line {at} is false.",
        }
        said = [words(summary.get(worst.status, f"Open: line {at} is not settled.")), *understood]
        for at, each in enumerate(answers, 1):
            said += [words(f"Line {at}. ", each.said[0]), *each.said[1:]]
    provided = all_provided(answers)
    return replace(worst, said=tuple(said), provided=provided, lines=tuple(answers))


def ask(text: str) -> Answer:
    """Prove or refute a claim that is typed as on paper, or work out a value.

    The answer's `status` is "proved", "refuted" or "open", and `lines` has one for each relation.
    Text that can be read in no way, or in two, raises `NotationError`. It is never run as Python.
    """
    reading = _read(text)
    asked = [*(line.claim for line in reading.lines), *reading.terms]
    setting = with_unused_names(setting_of(reading), *asked)
    answers = [_judged(line, setting) for line in reading.lines]
    _require_one_role(text, reading.lines, answers)
    answers += [evaluated(setting.meaning(term), setting) for term in reading.terms]
    return _together(answers, _understood(setting, *(each.claim for each in answers)))
