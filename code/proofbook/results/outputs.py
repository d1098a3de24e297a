"""A cell's result, labelled with the checked term that it is a value of, and compared with it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, combinations, product
from typing import Any

import sympy

from ..display import Disagreement, Words, words
from ..refute import Table
from ..syntax.binders import ForAll
from ..syntax.claims import Binary, Independent, Invertible
from ..syntax.definitions import unfold
from ..syntax.errors import NotationError, expect
from ..syntax.families import Index, Sample
from ..syntax.models import Model
from ..syntax.printing import RELATIONS, latex
from ..syntax.statistics import Expectation
from ..syntax.substitution import member, opened
from ..syntax.terms import Claim, Comparison, Relation, Term, as_term
from .consequences import consequences
from .families import typesetting
from .families.functions import CALCULUS
from .families.lettering import require_distinct_letters
from .families.setting import as_sympy
from .interpreter import World, whole_number
from .numbered import Part
from .special import Example, Family, with_sound_totals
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
    return with_sound_totals(found)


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


def _probes(claim: Claim) -> list[Term]:
    """Low moments that would show a hypothesis to be broken, if the world has values for them."""
    blocks: Sequence[Sequence[Term]] = ()
    given: tuple[Any, ...] = ()
    match claim:
        case Comparison(left, _, right):
            blocks = [[left, right]]
        case Binary(terms):
            blocks = [terms]
        case Independent():
            blocks, given = claim.blocks, (*claim.given, *claim.events)
        case Sample(families):
            blocks = [[member(family, as_term(k)) for family in families] for k in (1, 2)]
    powers = [
        [x for term in block if term.sort == "scalar" and term.random for x in (term, term**2)]
        for block in blocks
    ]
    products = (a * b for pair in combinations(powers, 2) for a, b in product(*pair))
    return [unfold(Expectation(given, x)) for x in (*chain(*powers), *products)]


def _breaks(claim: Claim, world: World, mean: Callable[[Any], Any] | None) -> bool:
    """Whether exact values plainly break a hypothesis, or what follows from it."""

    def fails(each: Comparison) -> bool:
        with suppress(NotationError):
            left, right = (_value(side, world, mean) for side in (each.left, each.right))
            # A random formula may be equal to another only where its symbols have any chance.
            if not (each.gap.random and each.relation == "=" and (left - right).free_symbols):
                return _holds(left, each.relation, right) is False
        return False

    direct: list[Comparison] = []
    match claim:
        case Comparison():
            direct = [claim]
        case Model(assignments):
            return any(_breaks(Comparison(x, "=", y), world, mean) for x, y in assignments)
        case Binary(terms) if any(term.sort == "family" for term in terms):
            alone = (unfold(Binary((term,))) for term in terms)
            return any(_breaks(each, world, mean) for each in alone)
        case Binary(terms):
            direct = [Comparison(term**2, "=", term) for term in terms]
        case ForAll(Index(over=size)):
            count = 1
            with suppress(NotationError):
                count = whole_number(size, _value(size, world, mean))
            cases = (opened(claim, as_term(k + 1)) for k in range(count))
            return any(_breaks(each, world, mean) for each in cases)
        case Invertible(matrix):
            with suppress(NotationError):
                return bool(sympy.simplify(_value(matrix, world, mean).det()) == 0)
    known = [*(unfold(key) for key in world if isinstance(key, Term)), *_probes(claim)]
    return any(map(fails, chain(direct, consequences(claim, dict.fromkeys(known)))))


def _unmet(part: Part, world: World | Table | None, mean: Callable[[Any], Any] | None) -> Any:
    """A hypothesis that the world breaks, of those whose terms it gives values to."""
    if isinstance(part, Family):
        return part.unmet_by(world) if isinstance(world, Mapping) else None
    for claim in part.hypotheses:
        with suppress(NotationError):
            if isinstance(world, Table):
                if not world.satisfies(claim):
                    return claim
            elif _breaks(claim, world or {}, mean):
                return claim
    return None


def require_met(
    part: Part, world: World | Table | None, mean: Callable[[Any], Any] | None = None
) -> None:
    """Refuse exact values that plainly break one of a part's hypotheses."""
    if (broken := _unmet(part, world, mean)) is not None:
        raise Disagreement(words("These values break the hypothesis that ", broken, "."))


def _own_value(part: Part, world: World | Table | None, mean: Callable[[Any], Any] | None) -> Any:
    """The value of a claim's left side, if the world gives it one."""
    if isinstance(part, Family):
        left = part.at(part.claim.left, world if isinstance(world, Mapping) else {})
        return None if part.claim.relation == "=" and left.has(*CALCULUS) else left.doit()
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
        require_met(subject, world, mean)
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
