"""Some parts of a result, or some lines of a chain, which still say only what was checked."""

import re
from collections.abc import Sequence
from typing import Any

from docutils import nodes

from ...results.numbered import Part
from ...results.printed import letters_of, to_introduce
from ...syntax.legend import here
from ..markup.faults import MarkupError
from ..tree.elements import block, rich
from ..tree.kinds import Chain, Claim, FinePrint, Inline, ProseStep


def _letter(claim: Any) -> str:
    return str(claim[0].astext().strip("()"))


def keep_parts(result: Any, wanted: list[str]) -> None:
    """Drop the other lettered claims. All that the kept ones assume or mention stays."""
    claims = {_letter(each): each for each in result.findall(Claim) if len(each) > 1}
    argued = [each for each in result.children if isinstance(each, ProseStep)]
    known = [*claims, *["words"] * bool(argued)]
    if not wanted or not {*wanted} <= {*known}:
        raise MarkupError(f"The parts of this result are: {' '.join(known) or 'none'}.")
    kept = [claim for letter, claim in claims.items() if letter in wanted]
    dropped = {letter: claim for letter, claim in claims.items() if letter not in wanted}
    for each in [*kept, *argued * ("words" in wanted)]:
        words = (e for e in each.findall(nodes.Text) if not isinstance(e.parent, nodes.math))
        for letter in {*re.findall(r"\(([a-z])\)", " ".join(words))} & {*dropped}:
            raise MarkupError(f"A part that is shown refers to ({letter}), so show that too.")
    gone = [*dropped.values()]
    gone += (e for e in result.findall(Inline) if "about" in e and {*e["about"]} <= {*dropped})
    if "words" not in wanted:
        gone += argued
        if kept[-1].parent is result:  # what sets the scene for later claims goes too
            gone += result[result.index(kept[-1]) + 1 : result.index([*claims.values()][-1])]
    for each in gone:
        each.parent[:] = [other for other in each.parent.children if other is not each]
    lost = (pair for each in gone for pair in each.get("introduces", ()))
    needed = (said for part, said in lost if {part.strip("()"), "words"} & {*wanted})
    if sentences := " ".join(dict.fromkeys(needed)):
        result.insert(len(result) - 1, FinePrint.of(*rich(sentences)))


def _has_letter(formulas: str, name: str) -> bool:
    """Whether a letter may be in some LaTeX, with any subscript."""
    stem = re.split("[_^]", name.strip("$"))[0]
    return bool(re.search(rf"(?<![\\A-Za-z]){re.escape(stem)}(?![A-Za-z])", formulas))


def keep_letters(result: Any, parts: Sequence[Part]) -> None:
    """In the fine print's “Here a is a constant”, keep only the letters that are still shown.

    Add those that went without saying only because of another part, as n does beside a sum to n.
    """
    letters = to_introduce(letters_of(*parts), *parts)
    formulas = " ".join(e.astext() for e in result.findall(nodes.math))
    needs = {e[1][0]: e for part in parts for e in to_introduce(letters_of(part), part)}
    unsaid = [e for name, e in needs.items() if e not in letters and _has_letter(formulas, name)]
    for note in list(result.findall(FinePrint)):
        texts = [f"${e.astext()}$" if isinstance(e, nodes.math) else e.astext() for e in note]
        starts = [at for at, text in enumerate(texts) if text.endswith("Here ")]
        if not starts:
            continue
        at = starts[-1]
        sentence, ours = "".join(["Here ", *texts[at + 1 :]]), set(map(id, note[at:]))
        said = [(noun, names) for noun, names in letters if names[0] in sentence]
        if here(said) == sentence:
            shown = " ".join(e.astext() for e in result.findall(nodes.math) if id(e) not in ours)
            kept = here([*(each for each in said if _has_letter(shown, each[1][0])), *unsaid])
            unsaid = []
            note[at:] = rich(texts[at].removesuffix("Here ") + kept)
        if not note.astext().strip():
            note.parent.remove(note)
    if unsaid:
        result.insert(len(result) - 1, FinePrint.of(*rich(here(unsaid))))


def keep_lines(steps: Any, wanted: str) -> str:
    """Keep a run of steps, which starts from the formula before it. Says which they are."""
    chain = steps.next_node(Chain)
    start, *lines = chain.children
    found = re.fullmatch(r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?", wanted.strip())
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= first <= last <= len(lines):
        raise MarkupError(f":lines: takes a run of this chain's steps, within 1-{len(lines)}.")
    if first > 1:  # from the chain's own start, a skipped inequality could read as an equation
        start = block("div.line.start", *start[:-1], lines[first - 2][1])
    chain[:] = [start, *lines[first - 1 : last]]
    return f"{f'step {first}' if first == last else f'steps {first}–{last}'} of {len(lines)}"
