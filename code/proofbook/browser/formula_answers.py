"""Whether a typed formula equals the right side of a checked equation between terms."""

import operator
from collections.abc import Callable
from typing import Any

import sympy

from ..deciding import decide
from ..display import Words
from ..kernel import notation, terms
from ..kernel.context import Context
from ..kernel.definitions import unfold
from ..kernel.errors import NotationError, ProofError
from ..kernel.models import Outcome
from ..kernel.nodes import Node, walk
from ..kernel.statistics import Distributional, variables_of
from ..kernel.steps import leftover
from ..kernel.theorems import Theorem
from ..refute import Counterexample, find_counterexample
from ..results.special import Example
from ..results.worlds import in_sympy
from .output import Output
from .parsing import Parser

_OPERATORS = (Distributional, Outcome, terms.Named)
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "Fraction": operator.truediv,
    "min": notation.minimum,
    "max": notation.maximum,
    **{
        name: getattr(notation, name)
        for names in (
            ("E", "P", "Var", "SD", "Cov", "Cor", "Eq", "Ne", "Gt", "Ge", "Lt", "Le"),
            ("sqrt", "sign", "indicator", "minimum", "maximum", "inverse", "outer"),
        )
        for name in names
    },
}


def vocabulary(part: Theorem | Example) -> dict[str, Any]:
    """The names that are printed on the right side. An answer may use no others."""

    def named_in(*nodes: Node) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for node in walk(*nodes, skip=terms.Named):
            if isinstance(node, terms.Symbol | terms.Function):
                found[node.name] = node
            elif isinstance(node, terms.Named):
                found |= {node.name: node.original, **named_in(*node.arguments)}
        return found

    return named_in(part.claim.right)


def _read(part: Theorem | Example, text: str) -> terms.Term:
    names = vocabulary(part)
    values = {name: node for name, node in names.items() if isinstance(node, terms.Term)}
    callables = {n: node for n, node in names.items() if n not in values or _has_arguments(node)}
    applied = (node for node in walk(part.claim.right) if isinstance(node, terms.Application))
    values |= {n.function.name: n for n in applied if n.function.name in names}  # as in R(f)
    answer = terms.as_term(Parser(values, _FUNCTIONS | callables).parse(text))
    if answer.sort != part.claim.right.sort:
        raise NotationError(f"The answer is a {part.claim.right.sort}, not a {answer.sort}.")
    return answer


def _has_arguments(node: Node) -> bool:
    return isinstance(node, terms.Named) and bool(node.arguments)


def _operators(term: terms.Term) -> set[Any]:
    return {node for node in walk(term, skip=_OPERATORS) if isinstance(node, _OPERATORS)}


def _shape(node: Node) -> object:
    """What is left of a formula when the order of terms and factors is forgotten."""
    shapes = list(map(str, map(_shape, node.children)))
    if isinstance(node, terms.Sum | terms.Product):
        shapes.sort()
    return (type(node).__name__, shapes) if shapes else node.fingerprint


def _restates(part: Theorem | Example, answer: terms.Term) -> bool:
    """Whether the answer still has the left side, or an operator that only the left side has."""
    left, _, right = part.claim.parts
    if _shape(left) in map(_shape, walk(answer)) and _shape(left) not in map(_shape, walk(right)):
        return True
    context = Context(part.hypotheses)

    def alike(new: terms.Term, old: terms.Term) -> bool:
        try:
            context.require_defined(new)
            return new.sort == old.sort and leftover(context, notation.Eq(new, old), [], []) is None
        except (ProofError, NotationError):
            return False

    allowed = _operators(right)
    return any(
        new is old or alike(new, old)
        for new in _operators(answer) - allowed
        for old in _operators(left) - allowed
    )


def _equal_by_algebra(first: terms.Term, second: terms.Term) -> bool:
    """As formulas in their symbols and operators, wherever both are defined."""
    opaque = (*_OPERATORS, terms.Symbol, terms.Application, terms.Indicator, terms.Dot)
    nodes = walk(first, second, skip=opaque)
    leaves = {unfold(node) for node in nodes if isinstance(node, opaque)}
    if first.sort != "scalar":
        return False
    world = {leaf: sympy.Dummy(real=True) for leaf in leaves}
    return bool(sympy.cancel(in_sympy(first, world) - in_sympy(second, world)) == 0)


def _tell_apart(part: Theorem | Example, answer: terms.Term) -> Counterexample | None:
    """A case in which the answer differs from the left side. The right would give it away."""
    claim = notation.Eq(answer, part.claim.left)
    if isinstance(part, Example):
        return Counterexample(claim, (), part.table)
    return find_counterexample(claim, part.hypotheses)


def check_formula(part: Theorem | Example, text: str, output: Output) -> bool:
    """Judge an answer, and say why if it is wrong."""
    answer, right = _read(part, text), part.claim.right
    output.say("Read as ", answer, ".")
    if answer is not right and _restates(part, answer):
        output.say("That restates the question. Work out what ", part.claim.left, " comes to.")
        return False
    if _equal_by_algebra(answer, right):
        return True
    claim = notation.Eq(answer, right)
    if isinstance(part, Example):
        if part.table.satisfies(claim):
            return True
    elif decide(claim, assuming=part.hypotheses).status == "proved":
        return True
    if found := _tell_apart(part, answer):
        blocks = found.blocks()
        if variables_of(answer, right):
            output.say("It fails in this case:")
        else:  # only the constants matter
            blocks = [block for block in blocks if isinstance(block, Words)]
        output.extend(blocks)
    else:
        output.say("It could not be shown to equal ", part.claim.left, ". Try a simpler form.")
    return False
