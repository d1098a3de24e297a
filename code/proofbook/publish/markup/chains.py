"""The lines of a checked part: relation, formula, reason and mark."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from ...kernel.theorems import Theorem
from ...results.numbered import Part
from ...results.printed import Line, Reason
from ...syntax.printing import series
from ..readback import printed
from ..tree.elements import Content, Link, block, checked, fold, formula, inline, joined, link, mark
from ..tree.kinds import Block, Chain
from .base import identity

LEADING = 2  # the most reasons that stand beside a line
LONG = 52  # characters, past which a reason gives way to the author's remark


def lemma_link(lemma: Theorem, words: str = "", near: str = "") -> Link:
    """A link to a theorem's lines, named as a reader of the result `near` would name them."""
    module, line = PurePath(lemma.place.file).stem, lemma.place.line
    return link("lemma", identity(lemma), words, near=near, module=module, stated_at=line)


def _reason(reason: Reason, owner: str, earlier: Sequence[Reason]) -> Content:
    if reason.lemma is not None:
        if reason.detail and any(other.lemma is reason.lemma for other in earlier):
            return f"again {reason.detail}"
        cited = lemma_link(reason.lemma, reason.words, owner)
        return inline("span", cited, f", {reason.detail}") if reason.detail else cited
    if reason.rule is not None:
        return link("rule", f"rule-{reason.rule.replace('_', '-')}", reason.words)
    return reason.words


def _one_since(reasons: Sequence[Reason]) -> list[Reason]:
    """The reasons, with "since A" and "since B" said as "since A and B"."""
    facts = [r for r in reasons if r.rule == "hypotheses" and r.words.startswith("since ")]
    if not facts:
        return list(reasons)
    words = "since " + series(fact.words.removeprefix("since ") for fact in facts)
    return [replace(r, words=words) if r is facts[0] else r for r in reasons if r not in facts[1:]]


def _why(line: Line, owner: str) -> Block:
    """The author's remark and the first reason lead. A long list of others waits in a fold."""
    cited = _one_since(line.reasons)
    if line.note and cited[0].rule == "algebra":
        cited = []
    reasons = [_reason(reason, owner, cited[:i][-1:]) for i, reason in enumerate(cited)]
    said = [*filter(None, [line.note]), *reasons]
    long = len(cited[0].words) > LONG if line.note and cited else len(said) > LEADING
    twice = not line.note and len(cited) > 1 and cited[0].lemma is cited[1].lemma is not None
    leading = said[: 1 if long and not twice else LEADING]
    runs_on = line.note and cited and cited[0].words.startswith("since ")
    made = block("div.reason", inline("span", *joined(leading, ", " if runs_on else "; ")))
    if rest := said[len(leading) :]:
        made += fold("more.web-only", f"and {len(rest)} more", inline("span", *joined(rest, "; ")))
    return made


def _line(line: Line, kind: str, owner: str) -> Block:
    return block(
        "div.line.step",
        inline("span.relation", checked(line.relation)),
        formula(line.formula),
        _why(line, owner),
        mark(kind),
        data_kind=kind,
    )


def chain(part: Part, tag: str, owner: str) -> Block:
    """A part's first line, under its tag if it has one, and then each step."""
    view = printed(part)
    tagged = [inline("span.letter", tag)] if tag else []
    return Chain.of(
        block("div.line.start", *tagged, formula(view.start)),
        *(_line(line, view.kind, owner) for line in view.lines),
    )
