"""A cell's result, labelled with the checked term that it is a value of, and compared with it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sympy

from ..display import Disagreement, Words, words
from ..refute import Table
from ..syntax.errors import NotationError, ProofbookError, expect
from ..syntax.printing import RELATIONS, latex
from ..syntax.terms import Comparison, Relation, Term
from .families import typesetting
from .families.lettering import require_distinct_letters
from .families.setting import as_sympy
from .interpreter import World
from .numbered import Part
from .special import Example, Family, for_family
from .worlds import in_sympy

ROUNDING = sympy.Rational(1, 10**9)  # the relative gap that is forgiven to a decimal
DIGITS = 6  # of a decimal that `matches` shows


@dataclass(frozen=True, eq=False, repr=False)
class Labelled:
    """A term and its value in one world, with any bound that it meets. A decimal is approximate."""

    term: Any
    value: Any
    bound: tuple[Relation, Any] | None = None

    def __repr__(self) -> str:
        bound = "".join(f" {piece}" for piece in self.bound or ())
        return f"{self.term} {'≈' if self.value.has(sympy.Float) else '='} {self.value}{bound}"

    def _repr_latex_(self) -> str:
        relation = r"\approx" if self.value.has(sympy.Float) else "="
        bound = f" {RELATIONS[self.bound[0]]} {_latex(self.bound[1])}" if self.bound else ""
        return rf"$\displaystyle {_latex(self.term)} {relation} {_latex(self.value)}{bound}$"


def _latex(formula: Any) -> str:
    return latex(formula) if isinstance(formula, Term) else typesetting.latex(formula)


def _math(formula: Any) -> Words:
    return Words(str(formula), f"${_latex(formula)}$")


def _printable(found: Any) -> Any:
    if isinstance(found, sympy.Add):  # highest powers first
        found = sympy.Add(*found.as_ordered_terms(), evaluate=False)
    typesetting.latex(found)  # refused here, since a notebook would only warn on display
    require_distinct_letters((), found)
    return found


def labelled(subject: Part | Term, value: object) -> Labelled:
    """Display a value that the cell has worked out for a term, or for a claim's left side."""
    expect(subject, Part | Term, "A label is a term, or a checked claim that begins with one")
    label = subject if isinstance(subject, Term) else subject.claim.left
    return Labelled(label, _printable(as_sympy(value)))


def _formula(value: Any) -> Any:
    """A number, an expression or a matrix. A list or an array of one axis is a column."""
    value = value.tolist() if hasattr(value, "dtype") else value
    if isinstance(value, list | tuple):
        rows = [row if isinstance(row, list | tuple) else [row] for row in value]
        if len({len(row) for row in rows}) != 1:
            raise NotationError("A matrix needs some rows, all of one length.")
        value = sympy.ImmutableMatrix([list(map(_formula, row)) for row in rows])
    found = as_sympy(value)
    if not isinstance(found, sympy.Expr) or found.has(sympy.nan, sympy.zoo):
        raise NotationError(f"{found} is not a number, a formula or a matrix.")
    for part in found.atoms(sympy.Integral, sympy.Sum, sympy.Product, sympy.Limit):
        if part.free_symbols <= found.free_symbols and not part.has(sympy.Indexed):
            _require_sound(part)
    return found


def _require_sound(part: Any) -> None:
    """sympy gives values to integrals that diverge, and to sums only for typical parameters."""
    try:
        if (done := part.doit()) != part:
            for_family("", part).eq(done, "sympy's value")
    except (ProofbookError, NotImplementedError):
        raise NotationError(
            f"sympy's value for {part} may be wrong. Give its conditions to for_family."
        ) from None


def _gap(found: Any, theory: Any) -> Any:
    """Their difference, simplified. It is zero if decimals differ only by rounding."""
    if found == theory:
        return sympy.S.Zero
    if not (found.has(sympy.Float) or theory.has(sympy.Float)):
        return sympy.simplify((found - theory).doit())
    found, theory = (sympy.nsimplify(side.doit(), rational=True) for side in (found, theory))
    gap = sympy.simplify(found - theory)
    if gap.is_number and theory.is_number and theory.is_finite:
        return gap if abs(gap) > ROUNDING * (abs(theory) or ROUNDING**0.5) else sympy.S.Zero
    return gap


def _holds(found: Any, relation: Relation, theory: Any) -> bool | None:
    """Whether the two compare so, entry by entry, or None if sympy cannot tell."""
    if found.is_Matrix or theory.is_Matrix:
        if getattr(found, "shape", None) != getattr(theory, "shape", None):
            return False
        answers = {_holds(a, relation, b) for a, b in zip(found, theory, strict=True)}
        return False if False in answers else None if None in answers else True
    gap = _gap(found, theory)
    if relation == "=":
        return True if gap == 0 else gap.equals(0)
    verdict = sympy.Rel(sympy.factor(gap), 0, relation)
    return None if verdict.is_Relational else bool(verdict)


def _tidy(value: Any) -> Any:
    decimals = {x: sympy.Float(f"{float(x):.{DIGITS}g}") for x in value.atoms(sympy.Float)}
    return _printable(value.xreplace(decimals))


def _value(term: Any, world: World | Table | None, mean: Callable[[Any], Any] | None) -> Any:
    return _formula(world.value(term) if isinstance(world, Table) else in_sympy(term, world, mean))


def _unmet(part: Part, world: World | Table | None, mean: Callable[[Any], Any] | None) -> Any:
    """A hypothesis that the world breaks, of those whose terms it gives values to."""
    if isinstance(part, Family):
        return part.unmet_by(world) if isinstance(world, Mapping) else None
    for claim in part.hypotheses:
        with suppress(NotationError):
            if isinstance(world, Table):
                if not world.satisfies(claim):
                    return claim
            elif isinstance(claim, Comparison) and not claim.gap.random:
                left, right = (_value(side, world, mean) for side in (claim.left, claim.right))
                if _holds(left, claim.relation, right) is False:
                    return claim
    return None


def _own_value(part: Part, world: World | Table | None, mean: Callable[[Any], Any] | None) -> Any:
    """The value of a claim's left side, if the world gives it one."""
    if isinstance(part, Family):  # within its conditions, an equation's sides are one value
        left = part.written_out(part.claim.left).subs(world or {}, simultaneous=True)
        return None if part.claim.relation == "=" else left.doit()
    with suppress(NotationError):
        return _value(part.claim.left, world, mean)
    return None


def matches(
    subject: Part | Term,
    value: object,
    world: World | Table | None = None,
    mean: Callable[[Any], Any] | None = None,
) -> Labelled:
    """Display "term = value" if the cell's value agrees with the term's, or else raise an error.

    For a checked claim, the value is that of its left side, and must compare with the right side
    as the claim says, in a world that does not plainly break a hypothesis or give the left side
    another value. `world` and `mean` are as for `in_sympy`, or the world is a `Table`.
    """
    expect(subject, Part | Term, "matches takes a term or a checked claim first")
    label, relation, right = (
        (subject, "=", subject)
        if isinstance(subject, Term)
        else (subject.claim.left, subject.claim.relation, subject.claim.right)
    )
    if isinstance(subject, Example) and not isinstance(world, Table):
        world = subject.table
    if isinstance(subject, Family):
        theory = _formula(in_sympy(subject, world, mean))  # type: ignore[arg-type]
    else:
        theory = _value(right, world, mean)
    found = _formula(value)
    verdict = _holds(found, relation, theory)
    if not isinstance(subject, Term):
        if (broken := _unmet(subject, world, mean)) is not None:
            raise Disagreement(words("These values break the hypothesis that ", broken, "."))
        own = _own_value(subject, world, mean) if verdict else None
        if own is not None and _holds(found, "=", own) is False:
            verdict, relation, theory = False, "=", own
    if verdict:
        return Labelled(label, _tidy(found), None if relation == "=" else (relation, _tidy(theory)))
    sign = words() if relation == "=" else Words(f"{relation} ", f"${RELATIONS[relation]}$ ")
    shown = theory if theory.is_Matrix else sympy.simplify(theory)
    both = [_tidy(found), _tidy(shown)]
    got, wanted = map(_math, [found, shown] if both[0] == both[1] else both)
    doubt = "The two disagree." if verdict is False else "sympy cannot show that the two agree."
    raise Disagreement(
        words("The cell gives ", got, " for ", _math(label), "."),
        words("The formula gives ", sign, wanted, ". ", doubt),
    )
