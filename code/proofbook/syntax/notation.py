"""How terms and claims are written. Every function here only builds a node."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from . import analysis, binders, statistics, terms
from .claims import Binary, Independent, Invertible, Moments, as_claim
from .errors import NotationError, expect
from .families import Family, Index, Sample, Size
from .models import Do, Model
from .nodes import walk
from .statistics import Condition
from .terms import (
    Claim,
    Comparison,
    Function,
    Named,
    Relation,
    Sort,
    Symbol,
    Term,
    TermLike,
    as_term,
)

Given: TypeAlias = "Condition | Sequence[Condition]"
Block: TypeAlias = "Term | Sequence[Term]"


def _each(names: str, make: Callable[[str], Symbol]) -> Any:
    """One symbol for a single name, or a tuple for several."""
    words = names.replace(",", " ").split() if isinstance(names, str) else []
    if not words:
        raise NotationError('Give the names in one string, such as "X Y Z".')
    if len(set(words)) < len(words):
        raise NotationError(f"{names!r} uses a name twice; give each thing its own name.")
    return tuple(map(make, words)) if len(words) > 1 else make(words[0])


def _require_size(over: object) -> None:
    expect(over, Size, 'Give over= a name from size(...), as in n = size("n")')


def size(names: str) -> Any:
    """A whole number that is at least 1, such as the number of cases."""
    return _each(names, lambda name: Size(name, "scalar", False))


def indices(names: str, over: Size) -> Any:
    """Names that each run over 1, ..., n."""
    _require_size(over)
    return _each(names, lambda name: Index(name, "scalar", False, over, 0))


class _Maker(Protocol):
    def __call__(self, names: str, over: Size | None = None) -> Any: ...


def _maker(sort: Sort, random: bool, doc: str) -> _Maker:
    def make(names: str, over: Size | None = None) -> Any:
        if over is None:
            return _each(names, lambda name: Symbol(name, sort, random))
        _require_size(over)
        return _each(names, lambda name: Family(name, "family", random, over, sort))

    make.__doc__ = f"{doc}: one for a single name, or a tuple for several. With `over`, families."
    return make


random_variables = _maker("scalar", True, "Real random variables with any joint law")
random_vectors = _maker("vector", True, "Random vectors of any length")
constants = _maker("scalar", False, "Real numbers")
vectors = _maker("vector", False, "Constant vectors of any length")
matrices = _maker("matrix", False, "Constant square matrices of any size")


def function(name: str) -> Function:
    """Any measurable real function: f(X), f(X, Z)."""
    return Function(name)


def several(items: object) -> tuple[Any, ...]:
    """One item, or a list or tuple of them, as a tuple."""
    return tuple(items) if isinstance(items, tuple | list) else (items,)


def _block(items: Block) -> tuple[Term, ...]:
    return tuple(map(as_term, several(items)))


def _conditions(given: Given) -> tuple[Condition, ...]:
    items = () if given is None else tuple(map(terms.as_event, several(given)))
    if sum(isinstance(item, Do) for item in items) > 1:
        raise NotationError("Condition on one intervention at a time.")
    return tuple(item if isinstance(item, Comparison | Do) else as_term(item) for item in items)


def E(body: TermLike, given: Given = ()) -> Term:
    """The mean, given any variables, events and intervention."""
    return statistics.Expectation(_conditions(given), as_term(body))


def P(*events: Claim, given: Given = ()) -> Term:
    """The chance that all the events happen."""
    return statistics.Probability(_conditions(given), tuple(map(terms.as_event, events)))


def Var(body: TermLike, given: Given = ()) -> Term:
    """The variance."""
    return statistics.Variance(_conditions(given), as_term(body))


def SD(body: TermLike, given: Given = ()) -> Term:
    """The standard deviation."""
    return statistics.Deviation(_conditions(given), as_term(body))


def Cov(left: TermLike, right: TermLike, given: Given = ()) -> Term:
    """The covariance."""
    return statistics.Covariance(_conditions(given), as_term(left), as_term(right))


def Cor(left: TermLike, right: TermLike, given: Given = ()) -> Term:
    """The correlation."""
    return statistics.Correlation(_conditions(given), as_term(left), as_term(right))


def average(body: Term, over: Block) -> Term:
    """The mean over some variables alone, with the others held fixed."""
    return statistics.Average(as_term(body), several(over))


def grouped(body: Term) -> Term:
    """Keep the brackets round a sum that starts a longer one, which Python would drop."""
    return terms.Sum((as_term(body),))


def indicator(event: Claim) -> Term:
    """1 where the event happens, and 0 elsewhere."""
    return terms.Indicator(terms.as_event(event))


def sqrt(body: TermLike) -> Term:
    """The nonnegative square root."""
    return terms.Sqrt(as_term(body))


def sign(body: TermLike) -> Term:
    """-1, 0 or 1."""
    return terms.Sign(as_term(body))


def minimum(left: TermLike, right: TermLike) -> Term:
    """The smaller of two terms."""
    return terms.Minimum(as_term(left), as_term(right))


def maximum(left: TermLike, right: TermLike) -> Term:
    """The larger of two terms."""
    return terms.Maximum(as_term(left), as_term(right))


def outer(left: Term, right: Term) -> Term:
    """The matrix u vᵀ. The dot product is u @ v."""
    return terms.Outer(as_term(left), as_term(right))


def inverse(matrix: Term) -> Term:
    """The inverse of a constant matrix."""
    return terms.Inverse(as_term(matrix))


def _comparison(relation: Relation) -> Callable[[TermLike, TermLike], Comparison]:
    def compare(left: TermLike, right: TermLike) -> Comparison:
        if as_term(left).sort == "family":
            terms.require("scalar", as_term(left))
        return Comparison(as_term(left), relation, as_term(right))

    compare.__doc__ = f"left {relation} right: almost surely as a claim, or else an event."
    return compare


Eq, Ne = _comparison("="), _comparison("!=")
Gt, Ge = _comparison(">"), _comparison(">=")
Lt, Le = _comparison("<"), _comparison("<=")


def moments(order: int, *of: TermLike) -> Moments:
    """Each term has a finite absolute moment of this order."""
    if type(order) is not int or order < 1 or not of:
        raise NotationError("Give a positive whole order and then terms: moments(2, X, Y).")
    return Moments(order, tuple(map(as_term, of)))


def binary(*of: TermLike) -> Binary:
    """Each term is almost surely 0 or 1."""
    return Binary(tuple(map(as_term, of)))


def independent(*blocks: Block, given: Given = ()) -> Claim:
    """Mutual independence between blocks, as in independent(X, (Y, Z)), or within one family."""
    listed, conditions = tuple(map(_block, blocks)), _conditions(given)
    if len(listed) == 1 and not conditions and any(t.sort == "family" for t in listed[0]):
        return Sample(listed[0], False)
    events = tuple(item for item in conditions if isinstance(item, Comparison))
    others = [item for item in conditions if not isinstance(item, Comparison)]
    return Independent(listed, tuple(map(as_term, others)), events)


def iid(families: Block) -> Sample:
    """The members of X, or for (X, Y) the pairs, are independent and identically distributed."""
    return Sample(_block(families), True)


def invertible(matrix: Term) -> Invertible:
    """The matrix has an inverse."""
    return Invertible(as_term(matrix))


def structural_model(assignments: Mapping[Symbol, TermLike]) -> Model:
    """An acyclic model, as a hypothesis: structural_model({T: g(Z, eps), Y: T + Z})."""
    if not isinstance(assignments, Mapping) or not assignments:
        raise NotationError("Give the assignments in a dict, as in structural_model({Y: 2 * X}).")
    return Model(tuple((name, as_term(formula)) for name, formula in assignments.items()))


def exp(body: TermLike) -> Term:
    """e to a power."""
    return analysis.Exp(as_term(body))


def log(body: TermLike) -> Term:
    """The natural logarithm."""
    return analysis.Log(as_term(body))


def convex(f: Function) -> analysis.Convex:
    """The function is convex on the whole real line."""
    return analysis.Convex(f)


def increasing(f: Function, strictly: bool = False) -> analysis.Increasing:
    """f(a) ≤ f(b) whenever a < b; or with `strictly`, f(a) < f(b)."""
    return analysis.Increasing(f, bool(strictly))


def right_derivative(f: Function, at: TermLike) -> Term:
    """The slope of a convex function just to the right of a point."""
    return analysis.Slope(f, as_term(at))


def derivative(body: TermLike, variable: Symbol) -> Term:
    """The derivative of a formula in one constant."""
    return binders.Derivative(variable, as_term(body), variable)


def _bound(variables: object, bind: Callable[[Any, Any], Any], body: Any) -> Any:
    if not several(variables):
        raise NotationError("Name the index to run over, as in Sum(X[i], i).")
    for variable in several(variables)[::-1]:
        expect(variable, Symbol, "Run over a name from indices(...), as in Sum(X[i], i)")
        body = bind(variable, body)
        binders.require_shallow(body)
    return body


def Sum(body: TermLike, *over: Index) -> Term:
    """The sum as each index runs from 1 to its size: Sum(X[i], i), Sum(X[i] * X[j], i, j)."""
    return as_term(_bound(over, binders.BigSum, as_term(body)))


def Product(body: TermLike, *over: Index) -> Term:
    """The product as each index runs from 1 to its size."""
    return as_term(_bound(over, binders.BigProduct, as_term(body)))


def family(body: TermLike, over: Index) -> Term:
    """The family of a formula's values, such as family(S[j] * F[j], j), taken as a whole."""
    return as_term(_bound([over], binders.Listing, as_term(body)))


def for_all(variables: Symbol | Sequence[Symbol], claim: Claim) -> binders.ForAll:
    """The claim holds for each value of some indices or constants. Inside P, it is an event."""
    if isinstance(claim, Model):
        raise NotationError("A structural model is assumed once, and not inside for_all.")
    bound: binders.ForAll = _bound(variables, binders.ForAll, as_claim(claim))
    for named in (each for each in walk(claim, skip=Named) if isinstance(each, Named)):
        hidden = binders.free(named.body).difference(*map(binders.free, named.arguments))
        for letter in (each for each in several(variables) if each in hidden):
            raise NotationError(f"{named} would look the same for all {letter}; list it in of=.")
    return bound


def for_some(over: Index | Sequence[Index], event: Claim) -> Comparison:
    """The event that happens if the given one does for at least one value of the indices."""

    def some(index: Index, inner: Comparison) -> Comparison:
        return terms.happening(binders.Quantifier(index, inner, "some"))

    found: Comparison = _bound(over, some, terms.as_event(event))
    return found
