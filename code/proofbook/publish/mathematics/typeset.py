"""A formula for the site, and for print: whole, and in pieces that may go on new lines."""

import re
from typing import Any
from xml.etree import ElementTree

from ..escaping import typst_string
from .katex import call, kept
from .mathml import contents, gap, joined
from .symbols import Atom, classed, space

WIDE = 45  # so many symbols without a break may not fit across a page
HELD = 30  # up to so many symbols, running text does not break inside brackets
_BRACKET = 4  # what `breaks.mjs` adds to the cost of a break for each bracket around it


def _opened(atoms: list[Atom]) -> list[Atom]:
    return [part for atom in atoms for part in _opened(list(atom.inside)) or [atom]]


def _pieces(atoms: list[Atom], display: bool) -> Any:
    return call("pieces", [atom._replace(inside=())._asdict() for atom in atoms], display)


def _runs(piece: Any) -> list[tuple[int, list[Atom]]]:
    """The smallest pieces, each with the cost of a break before it."""
    runs = [run for part in piece["parts"] for run in _runs(part)]
    return runs or [(piece["cost"], [Atom(**atom) for atom in piece["atoms"]])]


def _unbroken(atoms: list[Atom]) -> list[Atom]:
    """Typst may end a line after any sign or relation, so space those inside by hand."""
    held = atoms[:1]
    for before, atom, after in zip(atoms, atoms[1:], atoms[2:], strict=False):
        if atom.kind not in ("rel", "bin"):
            held.append(atom)
            continue
        left, right = (
            [] if side.kind == "space" else [space(gap(side.kind, atom.kind))]
            for side in (before, after)
        )
        symbol = re.sub(r'^class\("\w+",([^(]*)\)$', r"\1", atom.markup)
        held += [*left, Atom("ord", atom.text, classed("ord", symbol)), *right]
    return held + atoms[1:][-1:]


def _held(piece: Any) -> list[Atom]:
    """Short pieces and brackets stay on one line, and no line begins with the "∞" of "< ∞"."""
    atoms = [Atom(**atom) for atom in piece["atoms"]]
    if piece["parts"]:
        bracketed = piece["parts"][1]["cost"] > _BRACKET
        if piece["short"] or (bracketed and sum(len(atom.text) for atom in atoms) <= HELD):
            return _unbroken(atoms)
    atoms = [atom for part in piece["parts"] for atom in _held(part)] or atoms
    ends_short = piece["parts"] and len(atoms[-1].text) <= 4
    return [*atoms[:-3], *_unbroken(atoms[-3:])] if ends_short else atoms


@kept
def html(latex: str, display: bool) -> str:
    """HTML to be seen, and MathML to be heard."""
    return str(call("html", latex, display))


@kept
def typst(latex: str, display: bool) -> str:
    """The Typst dictionary that `formulas.typ` takes."""
    mathml = call("mathml", latex, display).replace(' xmlns="', ' space="', 1)
    atoms = contents(ElementTree.fromstring(mathml)[0][0][0])
    whole, runs = joined(atoms), _runs(_pieces(_opened(atoms), display))
    if not display:
        piece = _pieces(atoms, display)
        whole = joined(_held(piece))
        runs *= any(sum(len(atom.text) for atom in run) > WIDE for _, run in _runs(piece))
    pieces = "".join(f"({cost}, {typst_string(joined(run))})," for cost, run in runs)
    return f"(latex: {typst_string(latex)}, whole: {typst_string(whole)}, pieces: ({pieces}))"
