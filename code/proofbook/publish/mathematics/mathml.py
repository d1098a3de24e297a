"""The layout elements of KaTeX's MathML as Typst mathematics. `formulas.typ` has the helpers."""

from collections.abc import Iterable
from itertools import accumulate
from xml.etree.ElementTree import Element

from ..errors import BuildError
from ..escaping import typst_string
from .symbols import Atom, bracket, classed, ems, glyphs, kind_of, leaf, space
from .wrappers import padded, styled, table

_COMBINING = [*range(0x300, 0x305), 0x306, 0x307, 0x308, 0x30A, 0x30B, 0x30C]
_COMBINING += [0x20D0, 0x20D1, 0x20D6, 0x20D7, 0x20D7, 0x20E1]
_ACCENTS = dict(zip("ˋˊ^~ˉ˘˙¨˚˝ˇ↼⇀←→\u20d7↔", map(chr, _COMBINING), strict=True))
_SPANS = {"‾": "line", "⏞": "brace", "⏟": "brace", "⎴": "bracket", "⎵": "bracket"}
_BESIDE = {"msub": "b", "msup": "t", "msubsup": "bt"}
_SCRIPTS = _BESIDE | {"munder": "b", "mover": "t", "munderover": "bt"}


def joined(atoms: Iterable[Atom]) -> str:
    """An empty comment keeps two names apart, since Typst prints some of the spaces it is given."""
    return "/**/".join(atom.markup for atom in atoms) or classed("ord", "zws")


def gap(before: str, after: str) -> float:
    """The space that TeX puts between two kinds of atom, in ems."""
    if "rel" in (before, after):
        return 5 / 18 * (before != after)
    return (
        4 / 18 if "bin" in (before, after) else (before == "punct" or "op" in (before, after)) / 6
    )


def _row(nodes: Iterable[Element]) -> list[Atom]:
    """Atoms side by side, with TeX's rules for unary signs and for the spaces that it adds."""
    atoms: list[Atom] = []
    bars = 0
    for node in nodes:
        if node.text == "\u2061":  # what came before is a function's name
            atoms[-1:] = [a._replace(kind="op", markup=classed("op", a.markup)) for a in atoms[-1:]]
            continue
        atom = _atom(node)
        if atom.kind == "bar":  # \lvert and \rvert are one symbol in MathML
            atom, bars = atom._replace(kind=("open", "close")[bars % 2]), bars + 1
        if atom.kind == "space" and atoms and atoms[-1].kind == "space":
            atom = space(atoms.pop().ems + atom.ems)
        atoms.append(atom)
    bars_at = [at for at, atom in enumerate(atoms) if atom.text in ("∣", "∥")]
    for at in bars_at[:-1:2]:  # the first of a pair takes no space before a name, as in |log x|
        if atoms[at].kind != "rel" and atoms[at + 1].kind == "op":
            atoms[at] = atoms[at]._replace(markup=classed("open", bracket(atoms[at].text)))
    seen = [at for at, atom in enumerate(atoms) if atom.kind != "space"]
    for left, at, right in zip([None, *seen], seen, [*seen[1:], None], strict=False):
        before, after = ("rel" if side is None else atoms[side].kind for side in (left, right))
        between_terms = before in ("ord", "close") and after not in ("rel", "close", "punct")
        if atoms[at].kind == "bin" and not between_terms:
            atoms[at] = atoms[at]._replace(kind="ord", markup=classed("ord", atoms[at].markup))
        if left == at - 2:  # Typst adds nothing to an explicit space
            atoms[at - 1] = space(atoms[at - 1].ems + gap(before, atoms[at].kind))
    return atoms


def contents(node: Element) -> list[Atom]:
    """The atoms of a whole formula."""
    return _row(node if node.tag == "mrow" and not any(map(_is_fence, node)) else [node])


def _is_fence(node: Element) -> bool:
    return node.get("fence") == "true" and not node.get("maxsize")


def _grown(atoms: list[Atom]) -> list[Atom]:
    """A conditioning bar is as tall as the brackets that hold it."""
    depths = accumulate((atom.kind == "open") - (atom.kind == "close") for atom in atoms)
    return [
        atom._replace(markup=classed("rel", f"mid({bracket(atom.text)})"))
        if (atom.kind, atom.text, depth) == ("rel", "∣", 0)
        else atom
        for atom, depth in zip(atoms, depths, strict=True)
    ]


def _fenced(node: Element) -> tuple[str, tuple[Atom, ...]]:
    r"""\left...\right. Across lines its delimiters get a fixed size, and so hold no matrix."""
    inner, ends = list(node), ["", ""]
    for at in (0, -1):
        if inner and _is_fence(inner[at]) and not inner[at].get("lspace"):  # as \middle has
            ends[at] = inner.pop(at).text or ""
    atoms, (left, right) = _row(inner), (bracket(end) or "zws" for end in ends)
    height = 2.4 if any(e.tag == "mfrac" or e.text in ("∑", "∏", "∫") for e in node.iter()) else 1
    opening, closing = (
        Atom(kind, end, classed(kind, f"stretch({mark},size:#{height}em)" if end else mark))
        for kind, end, mark in zip(("open", "close"), ends, (left, right), strict=True)
    )
    inside = () if node.find(".//mtable") is not None else (opening, *atoms, closing)
    return f"lr({left}/**/{joined(_grown(atoms))}/**/{right})", inside


def _scripted(node: Element, text: str) -> Atom:
    base, *scripts = map(_atom, node)
    mark, over = node[1].text or "", node.tag == "mover"
    if mark in _SPANS and node[1].get("stretchy"):
        return Atom("ord", base.text, f"{'over' if over else 'under'}{_SPANS[mark]}({base.markup})")
    if mark in _ACCENTS and node.get("accent"):
        return Atom("ord", base.text, f"accent({base.markup},{glyphs(_ACCENTS[mark])})")
    if node.tag in ("msub", "msubsup") and base.text in ("∑", "∏"):
        scripts[0] = scripts[0]._replace(markup=f"lifted({scripts[0].markup})")
    pairs = zip(_SCRIPTS[node.tag], scripts, strict=True)
    attached = "".join(f",{side}:{script.markup}" for side, script in pairs)
    kind = "ord" if base.kind == "space" else base.kind
    if node.tag not in _BESIDE and base.text != "∫":  # books set an integral's limits beside it
        return Atom(kind, text, f"attach(limits({base.markup}){attached})")
    end = [last._replace(markup=f"attach({last.markup}{attached})") for last in base.inside[-1:]]
    markup = f"attach(scripts({base.markup}){attached})"
    return Atom(kind, text, markup, inside=(*base.inside[:-1], *end))


def _atom(node: Element) -> Atom:
    text = "".join(node.itertext())
    inside: tuple[Atom, ...] = ()
    if node.tag in (*_SCRIPTS, "mfrac", "mroot"):  # KaTeX leaves the mark of \max among the parts
        node[:] = [part for part in node if part.text != "\u2061"]
    match node.tag:
        case "mo" if _is_fence(node):
            return Atom("ord", text, f"mid({bracket(text) or 'zws'})")
        case "mi" | "mn" | "mo" | "mtext" if not len(node):
            return leaf(node)
        case "mo":
            kind, atoms = kind_of(node, text), _row(node)
            kind = kind if kind in ("op", "bin", "rel", "punct") else "ord"
            return Atom(kind, text, classed(kind, joined(atoms)))
        case "mspace" if node.get("linebreak"):
            return Atom("ord", "", " \\ ")
        case "mspace" if node.get("mathbackground"):
            markup = f"ruled(#({ems(node.get('width'))}em),#({ems(node.get('height'))}em))"
        case "mspace":
            return space(ems(node.get("width")))
        case "mrow" if any(map(_is_fence, node)):
            markup, inside = _fenced(node)
        case "mrow" | "mi" | "mn" | "mtext":
            atoms = _row(node)
            if len(atoms) == 1 and atoms[0].kind != "space":
                return atoms[0]
            markup = joined(atoms)
        case "mstyle":
            atoms = _row(node)
            markup = styled(node, joined(atoms))
            inside = tuple(atoms) if node.get("displaystyle") == "true" else ()
        case "mfrac":
            above, below = (_atom(part).markup for part in node)
            markup = f"{'atop' if node.get('linethickness') == '0px' else 'frac'}({above},{below})"
        case "msqrt":
            markup = f"sqrt({joined(_row(node))})"
        case "mroot":
            markup = f"root({_atom(node[1]).markup},{_atom(node[0]).markup})"
        case "mtable":
            markup = table(node, [[joined(_row(cell)) for cell in row] for row in node])
        case "mphantom":
            markup = f"phantom({joined(_row(node))})"
        case "mpadded":
            markup = padded(node, joined(_row(node)))
        case "menclose":
            markup = f"enclosed({joined(_row(node))},#{typst_string(node.get('notation', ''))})"
        case tag if tag in _SCRIPTS:
            return _scripted(node, text)
        case tag:
            raise BuildError(f"print has no form for the MathML element <{tag}> in “{text}”")
    return Atom("ord", text, markup, inside=inside)
