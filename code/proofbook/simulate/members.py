"""A world's families, taken apart into their members."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ..results.interpreter import World, loose_indices, whole_number
from ..syntax.families import Index, Size, size_of
from ..syntax.substitution import member, replace
from ..syntax.terms import Term, as_term
from .inputs import Array, SimulationError, as_floats, axes_of


def _columns(family: Term, given: Any) -> list[Array]:
    array, axes = as_floats(f"The value of {family}", given), axes_of(family)
    if array.ndim != axes + family.random:
        wanted = "a row for each sample and a column" if family.random else "one entry"
        raise SimulationError(
            f"The value of {family} has shape {array.shape}; give {wanted} for each member."
        )
    return list(array.swapaxes(0, int(family.random)).copy())


def _cases(term: Term, world: World) -> Iterator[Term]:
    """The term at each value of the indices that the world leaves open, if it has their sizes."""
    indices = [index for index in loose_indices(term, world) if index.over in world]
    sizes = (range(1, whole_number(x.over, world[x.over]) + 1) for x in indices)
    for positions in product(*sizes):
        yield replace(term, dict(zip(indices, map(as_term, positions), strict=True)))


def by_member(world: World) -> dict[Any, Any]:
    """The same world, with a value for each member and for each size that a family shows.

    A value for a term such as Var(X[i]) holds for every i, unless the world gives i one.
    """
    found = dict(world)
    for name, given in world.items():
        if isinstance(name, Size | Index):
            value = as_floats(f"The value of {name}", given)
            if value.ndim:
                raise SimulationError(f"Give {name} one whole number.")
            found[name] = whole_number(name, value, most=2**53)
    for family in [key for key in world if isinstance(key, Term) and key.sort == "family"]:
        columns, size = _columns(family, found.pop(family)), size_of(family)
        if found.setdefault(size, len(columns)) != len(columns):
            raise SimulationError(
                f"{size} is {found[size]}, but {family} has {len(columns)} members."
            )
        whole_number(size, len(columns))
        found |= {member(family, as_term(k)): column for k, column in enumerate(columns, 1)}
    for index in (key for key in world if isinstance(key, Index)):
        if found[index] > found.get(index.over, found[index]):
            raise SimulationError(f"{index} is {found[index]}, which is past {index.over}.")
    for term in [key for key in found if isinstance(key, Term) and loose_indices(key, found)]:
        if term.random:
            raise SimulationError(f"{term} is one member; give draws to its whole family.")
        found = dict.fromkeys(_cases(term, found), found.pop(term)) | found
    return found
