"""The rule that what is printed has one meaning."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from .analysis import Convex, Increasing, Slope
from .binders import Binder, free
from .errors import NotationError
from .families import Family, Index, Member, size_of
from .labels import require_honest
from .models import Do, Model
from .names import is_subscript, typeset
from .nodes import Node, walk
from .printing import latex
from .statistics import Average
from .terms import (
    Application,
    Function,
    Indicator,
    Inverse,
    Maximum,
    Minimum,
    Named,
    Outer,
    Symbol,
    Term,
)


def _shape(argument: Term) -> object:
    return id(size_of(argument)) if argument.sort == "family" else argument.sort


def require_one_meaning(*roots: Node) -> None:
    """Refuse two things that would be printed alike in one statement, table or verdict."""
    require_distinct_names(*roots)
    nodes = walk(*roots)
    if any(isinstance(n, Do) for n in nodes) and sum(isinstance(n, Model) for n in nodes) > 1:
        raise NotationError(
            "do(...) has two meanings where there are two models; use one model at a time."
        )
    _require_plain_subscripts(nodes)
    for binder in (node for node in nodes if isinstance(node, Binder)):
        if any(isinstance(n, Do) and binder.variable in free(n.model) for n in walk(binder.body)):
            raise NotationError(
                f"The model fixes {binder.variable}, so do(...) has no meaning as it varies; "
                "let another name vary."
            )


def _numbered(nodes: Sequence[Node]) -> Iterator[tuple[Family | Named, Symbol]]:
    """Each family, and each definition that prints its index as a family does, with its size."""
    for node in nodes:
        if isinstance(node, Family):
            yield node, node.over
        elif isinstance(node, Named):
            yield from ((node, i.over) for i in node.original.arguments if isinstance(i, Index))


def _require_plain_subscripts(nodes: Sequence[Node]) -> None:
    """A reader takes X_i to change with i, and f_prime to be the derivative of f."""
    varying: set[Symbol] = {node for node in nodes if isinstance(node, Index)}
    varying |= {node.variable for node in nodes if isinstance(node, Binder)}
    varying = {variable for variable in varying if not getattr(variable, "level", 0)}
    names = [node for node in nodes if isinstance(node, Symbol | Function | Named)]
    for name, variable in product(names, varying):
        if is_subscript(typeset(variable.name), typeset(name.name)) and variable not in free(name):
            raise NotationError(
                f"{name.name} would seem to change with {variable}, and it does not; "
                "give it another name, or take a member of a family, as in X[i]."
            )
    for name, (family, size) in product(names, _numbered(nodes)):
        before, after = map(re.escape, typeset(family.name, subscript="@").split("@"))
        position = rf"([1-9]\d*|{re.escape(typeset(size.name))})"
        if re.fullmatch(before + position + after, typeset(name.name)):
            raise NotationError(
                f"The name {name.name} has two meanings beside the family {family.name}; "
                "give each its own name."
            )
    labels = {name.name for name in names if isinstance(name, Function | Named)}
    for function in (name for name in names if isinstance(name, Function)):
        if "_prime" in function.name and "".join(function.name.rsplit("_prime", 1)) in labels:
            raise NotationError(
                f"{function.name} would be read as a derivative; give it another name."
            )


def require_distinct_names(*roots: Node) -> None:
    """Refuse two names, or two cases of one definition, that would be printed alike."""
    meanings: dict[tuple[str, str], object] = {}

    def claim(kind: str, printed: str, name: str, meaning: object) -> None:
        if meanings.setdefault((kind, printed), meaning) != meaning:
            raise NotationError(f"The name {name} has two meanings; give each its own name.")

    for node in walk(*roots):
        match node:
            case Symbol(name) | Function(name):
                claim("name", typeset(name), name, id(node))
            case Member(family):
                claim("name", latex(node), family.name, id(node))
            case Convex(function) | Increasing(function) | Slope(function):
                claim("use", typeset(function.name), function.name, ["scalar"])
            case Indicator() | Minimum() | Maximum() | Outer() | Inverse() | Average():
                name = type(node).__name__.lower()  # as the terminal prints it
                claim("name", typeset(name), name, type(node))
            case Application(function, arguments):
                claim("use", typeset(function.name), function.name, list(map(_shape, arguments)))
            case Named(name):
                require_honest(node)
                claim("name", typeset(name), name, id(node.original))
                claim("name", latex(node), name, id(node))
