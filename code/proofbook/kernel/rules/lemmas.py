"""Using a theorem that is already proved."""

from ...syntax.analysis import Convex, Increasing, Slope
from ...syntax.binders import Derivative, bound, free
from ...syntax.definitions import unfold
from ...syntax.errors import ProofError
from ...syntax.families import Family, Index, Size, size_of
from ...syntax.information import is_known
from ...syntax.nodes import Node, walk
from ...syntax.notation import several
from ...syntax.statistics import is_pointwise
from ...syntax.substitution import Renaming, Replacements, member, replace, with_functions
from ...syntax.terms import ONE, ZERO, Application, Claim, Comparison, Function, Symbol, Term
from ..inference import Statement, primitive, require
from ..theorems import Theorem, record_of
from .logic import require_value

_USES = (Application, Convex, Increasing, Slope)  # of a function


def _is_plain(claims: list[Claim]) -> bool:
    """Whether a theorem only compares numbers, so that it holds at each outcome."""
    comparisons = all(isinstance(claim, Comparison | Convex | Increasing) for claim in claims)
    certain = not any(symbol.random for claim in claims for symbol in free(claim))
    return comparisons and certain and all(map(is_pointwise, claims))


def _fits(old: Term, new: Term | tuple[Term, ...], replacements: Replacements) -> bool:
    """A symbol keeps its sort, or if it is a random variable may become a list of conditions."""
    if isinstance(new, tuple):
        return type(old) is Symbol and old.random and len(new) > 0
    if isinstance(old, Family) and new.sort == "family":
        same_size = size_of(new) is replace(old.over, replacements)
        if not (same_size and member(new, ONE).sort == old.entry):
            return False
    whole = isinstance(new, Size) or not isinstance(old, Size)
    return whole and new.sort == old.sort


def _require_function(old: Application, replacements: Replacements, nodes: list[Node]) -> None:
    """f(X) may become any function of X, if nothing else is said of f."""
    if sum(isinstance(node, _USES) and node.function is old.function for node in nodes) > 1:
        raise ProofError(f"{old.function} is applied in several ways, so {old} cannot be replaced.")
    others = {term: new for term, new in replacements.items() if term is not old}
    new = replacements[old]
    if isinstance(new, tuple) or not is_known(new, unfold(replace(old, others)).arguments):
        raise ProofError(f"{new} cannot stand for {old}: it is not a function of its arguments.")


def _require_lists_in_step(replacements: Replacements, nodes: list[Node]) -> None:
    """A list may stand for an argument only if one as long does in each use of the function."""
    lengths: dict[Function, tuple[int, ...]] = {}
    for use in (node for node in nodes if isinstance(node, _USES)):
        arguments = use.arguments if isinstance(use, Application) else [ONE]
        found = tuple(len(several(replacements.get(each, each))) for each in arguments)
        if lengths.setdefault(use.function, found) != found:
            raise ProofError(
                f"{use.function} is applied in several ways, so it cannot take a list."
            )


@primitive("lemmas")
def instantiation(theorem: Theorem, replacements: Replacements, functions: Renaming) -> Statement:
    """A theorem holds with other terms for its symbols, and other functions for its functions, if
    its hypotheses hold for them. A constant may be replaced by a random term only if the theorem
    just compares numbers, with no random variable, mean or “for all” in it."""
    record = record_of(theorem)
    claims = [with_functions(unfold(c), functions) for c in (*record.hypotheses, record.claim)]
    nodes, symbols = walk(*claims), frozenset().union(*map(free, claims))
    provided: list[Claim] = []
    for old, new in replacements.items():
        present = old in set(nodes) if isinstance(old, Application) else old in symbols
        if not present or any(bound(claim) & free(old) for claim in claims):
            raise ProofError(f"The cited theorem has no symbol or function value {old} to replace.")
        randomised = any(term.random for term in several(new)) and not old.random
        if not _fits(old, new, replacements) or (randomised and not _is_plain(claims)):
            raise ProofError(f"{new} cannot stand for {old}; use a term of the same kind.")
        if isinstance(old, Application):
            _require_function(old, replacements, nodes)
        if isinstance(old, Index):
            resized = replace(old, {k: v for k, v in replacements.items() if isinstance(k, Size)})
            provided += require_value(resized, *several(new))
    _require_lists_in_step(replacements, nodes)
    *needs, conclusion = (unfold(replace(claim, replacements)) for claim in claims)
    terms = [term for new in replacements.values() for term in several(new)]
    return Statement(conclusion, (), [*needs, *provided], [theorem], exists_if=terms)


def _bounds(hypothesis: Claim, x: Symbol) -> bool:
    """Whether a hypothesis says that x lies on one side of a point."""
    if not isinstance(hypothesis, Comparison) or hypothesis.relation in ("=", "!="):
        return False
    left, _, right = hypothesis.parts
    return (left is x and x not in free(right)) or (right is x and x not in free(left))


@primitive("calculus")
def mean_value(theorem: Theorem, low: Term, high: Term) -> Statement:
    """A formula whose derivative is nonnegative throughout an interval does not fall there; and
    likewise for a derivative that is positive, negative, nonpositive or 0."""
    (slope, relation, zero), hypotheses = record_of(theorem).claim.parts, theorem.hypotheses
    about_slope = isinstance(slope, Derivative) and slope.point is slope.variable and zero is ZERO
    require(about_slope and relation != "!=", "the theorem compares a derivative with 0")
    require(not (slope.random or low.random or high.random), "nothing is random")
    x, core = slope.variable, list(map(unfold, hypotheses))
    require(all(x not in free(h) or _bounds(h, x) for h in core), "it holds on an interval")
    needs = dict.fromkeys(unfold(replace(h, {x: end})) for end in (low, high) for h in core)
    start, end = (unfold(replace(unfold(slope.body), {x: point})) for point in (low, high))
    order = low < high if relation in ("<", ">") else low <= high
    conclusion = Comparison(end, relation, start)
    return Statement(conclusion, (), [*needs, order], [theorem], exists_if=[low, high])
