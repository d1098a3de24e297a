"""What a cell hands to `confirm`, as numpy arrays of the right shapes, or a refusal."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..display import Disagreement
from ..results.interpreter import World
from ..syntax.errors import ProofbookError
from ..syntax.substitution import member
from ..syntax.terms import ONE, Function, Term

AXES = {"scalar": 0, "vector": 1, "matrix": 2}

Array = NDArray[Any]


class SimulationError(ProofbookError):
    """A simulation that disagrees with its claim, breaks a hypothesis, or is too weak to tell."""


class Unconfirmed(SimulationError, Disagreement):
    """One that ran, and so has a result to show with its fault."""


def as_floats(name: object, value: Any) -> Array:
    """Finite floats. Those of single precision stay so, to show how they were rounded."""
    try:
        array = np.asarray(value)
        if array.dtype.kind != "f":
            array = array.astype(float, casting="unsafe" if array.dtype == object else "same_kind")
    except (TypeError, ValueError):
        raise SimulationError(
            f"{name} must be real numbers, with none missing; "
            "code any text as numbers, and leave no symbol without a value."
        ) from None
    if not array.size:
        raise SimulationError(f"{name} has no draws.")
    if np.ma.is_masked(value) or not np.isfinite(array).all():
        raise SimulationError(f"{name} has a value that is missing or not finite.")
    return array


def require_aligned(columns: Iterable[Any]) -> None:
    """Draws are paired by position, so pandas must not be pairing them some other way."""
    first: dict[int, Any] = {}
    for index in (column.index for column in columns if hasattr(column, "iloc")):
        if not index.equals(first.setdefault(len(index), index)):
            raise SimulationError(
                "The draws have different pandas indexes; align them, "
                "or pass .to_numpy() to pair them by position."
            )


def axes_of(term: Term) -> int:
    """How many axes one value of the term has. A family's first runs over its members."""
    return 1 + AXES[member(term, ONE).sort] if term.sort == "family" else AXES[term.sort]


def is_drawn(term: object, value: Any) -> bool:
    """Whether the value has a row for each draw."""
    return isinstance(term, Term) and np.ndim(value) > axes_of(term)


def _value(term: Term, given: Any) -> Array:
    array, axes = as_floats(f"The value of {term}", given), AXES[term.sort]
    if term.random and abs(array).max() >= 2**53 and np.asarray(given).dtype.kind in "iu":
        raise SimulationError(f"{term} has integers too large for floats to tell apart; shift it.")
    if array.ndim == axes + 1 + term.random and array.shape[-1] == 1:
        array = array[..., 0]  # a table of one column
    if not axes <= array.ndim <= axes + term.random:
        wanted = f"one {term.sort}" + (" for each draw" if term.random else ", as it is constant")
        raise SimulationError(f"The value of {term} has shape {array.shape}; give {wanted}.")
    return array


def _require_one_length(what: str, lengths: list[tuple[Term, int]]) -> None:
    if len({length for _, length in lengths}) > 1:
        each = ", ".join(f"{term} has {length}" for term, length in lengths)
        raise SimulationError(f"The {what} differ in length: {each}.")


def _is_case_by_case(given: Any, arguments: tuple[Array, ...], value: Any, rows: int) -> bool:
    """Whether a few of the cases get the same values when the others are left out."""
    few = slice(1, None, max(rows // 7, 2))
    alone = given(*(each[few] if each.shape[:1] == (rows,) else each for each in arguments))
    among = np.broadcast_to(np.asarray(value, float), rows)[few]
    slack = 1e-6 * np.fmax.reduce(abs(among))
    return np.allclose(np.asarray(alone, float), among, 0, slack, equal_nan=True)


def _checked(function: Function, given: Any, rows: int | None) -> Callable[..., Any]:
    if not callable(given):
        raise SimulationError(f"Give {function} a Python function, or draws to {function}(X).")

    def apply(*arguments: Array) -> Any:
        value = given(*arguments)
        if np.shape(value) not in [(), *(each.shape[:1] for each in arguments)]:
            raise SimulationError(
                f"{function} returned shape {np.shape(value)}; return one number for each draw."
            )
        on_all = any(each.shape[:1] == (rows,) for each in arguments)
        if rows and on_all and not _is_case_by_case(given, arguments, value, rows):
            raise SimulationError(
                f"{function} is not a function of one case: it is random, or looks at other draws."
            )
        return value

    return apply


def numeric_world(world: World) -> dict[Any, Any]:
    """The terms and functions of a world, whose draws must describe the same cases."""
    values = {term: _value(term, given) for term, given in world.items() if isinstance(term, Term)}
    draws = [(term, len(value)) for term, value in values.items() if is_drawn(term, value)]
    entries = [(term, n) for term, v in values.items() for n in v.shape[::-1][: AXES[term.sort]]]
    _require_one_length("draws", draws)
    _require_one_length("vectors", entries)
    # Draws as few as a vector's entries cannot be told from them.
    rows = next((n for _, n in draws if n > 1 and n not in dict(entries).values()), None)
    return values | {f: _checked(f, world[f], rows) for f in world if isinstance(f, Function)}
