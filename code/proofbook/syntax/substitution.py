"""Putting one term in place of another, without changing what the rest means."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from .binders import Binder, Listing, free, fresh
from .claims import Independent
from .errors import NotationError
from .families import Family, Member, Repeated, is_count, is_position, repeated
from .models import Model
from .nodes import Node, rebuilt, walk
from .statistics import Average, Distributional, Statistic, is_pointwise
from .terms import Application, Function, Named, Symbol, Term

N = TypeVar("N", bound=Node)
B = TypeVar("B", bound=Binder)
Replacements = Mapping[Term, Term | tuple[Term, ...]]
Renaming = tuple[tuple[Function, Function], ...]


def rewritten(root: N, change: Callable[[Any], Any]) -> N:
    """Apply `change` to each node, children first. An Average binds, so it is not entered."""

    @cache
    def visit(node: Node) -> Any:
        return change(node if isinstance(node, Average) else rebuilt(node, visit))

    result: N = visit(root)
    return result


def renamed(binder: B, variable: Symbol) -> B:
    """The same binder with another bound variable, which it must not depend on."""
    return type(binder)(variable, opened(binder, variable), *binder.parts[2:])


def opened(binder: Binder, value: Term) -> Any:
    """The body, with a value for the bound variable."""
    return (
        binder.body if value is binder.variable else _replace(binder.body, {binder.variable: value})
    )


def member(family: Term, position: Term) -> Term:
    """One member of a term of the sort "family"."""
    if isinstance(family, Named):
        return member(family.body, position)
    if isinstance(family, Family):
        return Member(family, position)
    assert isinstance(family, Listing)
    found: Term = opened(family, position)
    return found


def _capture_avoiding(node: N, replacements: Replacements) -> N:
    """A binder whose variable is in none of the terms, so that it hides none and captures none."""
    if not isinstance(node, Binder):
        return node
    terms = [*replacements, *(term for new in replacements.values() for term in _as_tuple(new))]
    clash = any(symbol.name == node.variable.name for term in terms for symbol in free(term))
    return renamed(node, fresh(node.variable, node, *terms)) if clash else node


def _as_tuple(new: Term | tuple[Term, ...]) -> tuple[Term, ...]:
    return new if isinstance(new, tuple) else (new,)


def _untouched(node: Node, replacements: Replacements) -> bool:
    return not any(free(old) <= free(node) for old in replacements)


def replace_pointwise(root: N, values: Mapping[Term, Term]) -> N:
    """Replace values at one outcome, leaving alone whatever depends on the other outcomes."""

    @cache
    def visit(node: Node) -> Any:
        if isinstance(node, Term) and node in values:
            return values[node]
        if isinstance(node, Distributional | Symbol) or _untouched(node, values):
            return node
        if isinstance(node, Member):
            position = values.get(node.position, node.position)
            return node.family[position] if is_position(position, node.family.over) else node
        if isinstance(node, Repeated):
            times = visit(node.times)
            return repeated(visit(node.base), times if is_count(times) else node.times)
        return rebuilt(_capture_avoiding(node, values), visit)

    result: N = visit(root)
    return result


def replace(root: N, replacements: Replacements) -> N:
    """Replace everywhere, all at once.

    A tuple may stand for a variable that is only ever an argument, a condition or in a block.
    A name whose meaning would change is written out, so no label goes stale.
    """
    if any(isinstance(node, Model | Average) for node in walk(root)):
        for old, new in replacements.items():
            if old.random or isinstance(new, tuple) or new.random or not is_pointwise(new):
                raise NotationError(
                    "Where there is a model or an average, replace only constants, by constants."
                )
    return _replace(root, replacements)


def _replace(root: N, replacements: Replacements) -> N:
    def spliced(items: tuple[Any, ...]) -> tuple[Any, ...]:
        results = [replacements[item] if item in replacements else visit(item) for item in items]
        return tuple(part for result in results for part in _as_tuple(result))

    @cache
    def visit(node: Node) -> Any:
        if isinstance(node, Term) and node in replacements:
            if isinstance(replacements[node], tuple):
                raise NotationError(f"{node} is used as a number, so replace it by one term.")
            return replacements[node]
        if _untouched(node, replacements):
            return node
        match node:
            case Named(_, _, body):
                return node if visit(body) is body else visit(body)
            case Member(family, position):
                return member(visit(family), visit(position))
            case Repeated(base, times):
                return repeated(visit(base), visit(times))
            case Application(function, arguments):
                return Application(function, spliced(arguments))
            case Independent(blocks, given, events):
                shown = tuple(map(visit, events))
                return Independent(tuple(map(spliced, blocks)), spliced(given), shown)
            case Statistic(given):
                return type(node)(spliced(given), *rebuilt(_unconditional(node), visit).parts[1:])
        return rebuilt(_capture_avoiding(node, replacements), visit)

    result: N = visit(root)
    return result


def with_functions(root: N, renaming: Renaming) -> N:
    """A core node, with some functions in place of others."""
    functions = dict(renaming)

    @cache
    def visit(node: Node) -> Any:
        return functions.get(node, node) if isinstance(node, Function) else rebuilt(node, visit)

    result: N = visit(root) if functions else root
    return result


def _unconditional(statistic: Statistic) -> Statistic:
    return type(statistic)((), *statistic.parts[1:])
