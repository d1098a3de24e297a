"""A desktop's integers, in a browser where numpy's default integer has 32 bits.

Each list of integers that a cell hands to numpy is widened to 64 bits, and so is each default
integer that comes back, so all arithmetic is done as on a desktop. Where numpy there takes only 32
bits, as for counts, the call is made again with the same numbers narrowed, and where it cannot fit
one of Python's integers into 32, with that widened. A cell that asks for 32 bits gets them.
"""

import ast
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce, wraps
from itertools import accumulate, groupby, starmap
from types import FunctionType
from typing import Any, cast

import numpy as np

from .traps import guarded

NAME = "__integers__"  # by which a rewritten cell knows its `Integers`
OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.LShift: "lshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}
DEFAULTS = {"int_": "int64", "intp": "int64", "long": "int64", "uint": "uint64", "ulong": "uint64"}
TOO_LARGE = "too large to convert to C (long|ssize_t)|out of bounds for int32"
# Besides the ufuncs, these would do arithmetic on Python's integers before a cell saw the result.
ARITHMETIC = {
    *("sum", "prod", "cumsum", "cumprod", "cumulative_sum", "cumulative_prod", "trace", "ptp"),
    *("nansum", "nanprod", "nancumsum", "nancumprod", "diff", "ediff1d", "convolve", "correlate"),
    *("dot", "vdot", "inner", "outer", "matmul", "einsum", "tensordot", "kron", "cross"),
    *("multi_dot", "matrix_power", "vander", "polyval", "polyadd", "polysub", "polymul", "polyder"),
}
# These would cut a large integer of Python's short, whether they are given it or a callback is.
ASSEMBLING = {"where", "select", "choose", "piecewise", "apply_along_axis", "vectorize"}
# These do no arithmetic, and would take an array otherwise than they take a list.
VERBATIM = {"array", "asarray", "asanyarray", "block", "fromiter", "full", "shuffle", "dtype"}
NAMES_32_BITS = r"int32|intc|['\"][<=]?i4?['\"]"
_APPLYING = (map, filter, reduce, starmap, accumulate, groupby, partial)
_SEQUENCES = (list, tuple, range)
_ARRAYS = (np.ndarray, np.generic)


def _is_narrow(value: Any) -> bool:
    """Whether a value holds 32-bit integers, or names their type."""
    if isinstance(value, list | tuple):
        return any(map(_is_narrow, value))
    if isinstance(value, str):
        return value.lstrip("<=") in ("int32", "intc", "i4", "i")
    kind = value.dtype if isinstance(value, _ARRAYS) else value
    return kind is np.int32 or kind is np.intc or (isinstance(kind, np.dtype) and kind == np.int32)


def _recast(value: Any, old: type, new: type) -> Any:
    """An array, or a sequence of them, with another type of integer if that holds its numbers."""
    if isinstance(value, _ARRAYS) and value.dtype == old:
        copy: Any = value.astype(new)
        return copy if np.array_equal(copy, value) else value
    if isinstance(value, list | tuple) and any(isinstance(each, _ARRAYS) for each in value):
        return getattr(value, "_make", type(value))(_recast(each, old, new) for each in value)
    return value


_widened = partial(_recast, old=np.int32, new=np.int64)
_narrowed = partial(_recast, old=np.int64, new=np.int32)


def _as_array(value: Any) -> Any:
    """Python's integers as numpy would read them on a desktop."""
    if type(value) is int:
        return np.int64(value) if value.bit_length() < 64 else value
    if type(value) in (list, tuple, range) and np.asarray(value).dtype == np.int32:
        return np.asarray(value, np.int64)
    return value


def _all_integers(value: Any) -> bool:
    if type(value) in _SEQUENCES:
        return bool(value) and all(map(_all_integers, value))
    return isinstance(value, int) and value.bit_length() < 64


def _as_data(value: Any) -> Any:
    """An argument with 64 bits for its sequences of integers. A tuple may be axes, so stays one."""
    if type(value) not in _SEQUENCES:
        return value
    if _all_integers(value):
        if type(value) is tuple:
            return tuple(_as_array(each) if type(each) is int else _as_data(each) for each in value)
        with suppress(ValueError):  # if it is ragged
            return _as_array(value)
    nested = type(value) is not range and any(type(each) in _SEQUENCES for each in value)
    return type(value)(map(_as_data, value)) if nested else value


def _promotes(array: Any, other: Any) -> bool:
    """Whether numpy would take the other operand to be of its default integers."""
    if type(other) is int:
        return isinstance(array, _ARRAYS) and array.dtype == bool
    return isinstance(array, np.ndarray)


def _named(value: Any) -> Any:
    """A name for a default integer, as a desktop reads it."""
    return np.int64 if value is int or (type(value) is str and value == "int") else value


def _attempt(function: Callable[..., Any], values: list[Any], options: dict[str, Any]) -> Any:
    try:
        return function(*values, **options)
    except TypeError as error:
        if "to dtype('int32')" not in str(error):
            raise
    return function(*map(_narrowed, values), **{k: _narrowed(v) for k, v in options.items()})


def _assembled(value: Any) -> Any:
    """An argument with 64 bits for each integer that needs them, and each that it may return."""
    if type(value) in (list, tuple):
        return type(value)(map(_assembled, value))
    if isinstance(value, FunctionType):
        return wraps(value)(
            lambda *given, **named: _as_array(value(*map(_widened, given), **named))
        )
    return np.int64(value) if type(value) is int and 31 <= value.bit_length() < 64 else value


def _enlarged(function: Any, values: list[Any], options: dict[str, Any]) -> Any:
    """The call, with 64 bits for its data and for each integer that needs them."""
    if function.__name__ == "randint":
        drawn = function(*values[:3], **options | {"dtype": np.int64})
        return drawn if np.ndim(drawn) else int(drawn)
    values = [*map(_as_array, values[:1]), *_assembled(values[1:])]
    return _attempt(function, values, {k: _assembled(v) for k, v in options.items()})


def _call(function: Any, /, *given: Any, **named: Any) -> Any:
    values, options = list(map(_named, given)), {k: _named(v) for k, v in named.items()}
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", function)
    typed = any(isinstance(each, type | np.dtype) for each in (*values, *options.values()))
    if not (typed or "dtype" in options or name in VERBATIM or isinstance(owner, np.vectorize)):
        values, options = list(map(_as_data, values)), {k: _as_data(v) for k, v in options.items()}
    if name in ASSEMBLING:
        values, options = _assembled(values), {k: _assembled(v) for k, v in options.items()}
    if name == "piecewise":  # whose result has the type of its data
        values[:1] = map(_as_array, values[:1])
    try:
        result = _attempt(function, values, options)
    except (OverflowError, ValueError) as error:
        asked_for = _is_narrow([owner, values, *options.values()])
        if asked_for or not name or not re.search(TOO_LARGE, str(error)):
            raise
        result = _enlarged(function, values, options)
    wide = _widened(result)
    if wide is result or _is_narrow([owner, values, *options.values()]):
        return result
    if isinstance(result, _ARRAYS) and (isinstance(owner, np.ufunc) or name in ARITHMETIC):
        options = {k: _as_array(v) if k == "a" else v for k, v in options.items()}
        values = [_operand(*each) for each in enumerate(values)]
        return _widened(_attempt(function, values, options))
    return wide


def _operand(place: int, value: Any) -> Any:
    """After the first place, a number or a tuple may be the axes."""
    return value if place and type(value) in (int, tuple) else _as_array(value)


def _is_numpys(function: Any) -> bool:
    if isinstance(function, type) and issubclass(function, np.generic):
        return False
    owner = getattr(function, "__self__", function)
    homes = (getattr(function, "__module__", None), type(owner).__module__)
    return callable(function) and any(str(home).partition(".")[0] == "numpy" for home in homes)


class Integers(ast.NodeTransformer):
    """Rewrites a page's cells, and makes the calls to numpy that they then ask of it."""

    _all_default = True  # whether 32 bits can only be numpy's default, since no cell has named them

    def rewritten(self, cell: ast.Module) -> ast.Module:
        """The cell, with its calls and arithmetic handed to this object."""
        if np.int_().itemsize == 8:
            return cell
        self._all_default &= not re.search(NAMES_32_BITS, ast.unparse(cell))
        return ast.fix_missing_locations(cast(ast.Module, self.visit(cell)))

    def compiled(self, mode: str, source: Any) -> Any:
        """The first argument of `eval` or `exec`, rewritten as a cell is."""
        if not isinstance(source, str):
            return source
        code: Any = ast.parse(source.lstrip(" \t") if mode == "eval" else source, "<string>", mode)
        return compile(self.rewritten(code), "<string>", mode, dont_inherit=True)

    def received(self, value: Any) -> Any:
        """A value that any library may have made."""
        return _widened(value) if self._all_default and isinstance(value, _ARRAYS) else value

    def operate(self, name: str, left: Any, right: Any) -> Any:
        """Apply the function of this name in `operator`."""
        left, right = left if name.startswith("i") else self.received(left), self.received(right)
        if _promotes(left, right):
            right = _as_array(right)
        elif _promotes(right, left) and (type(left) is int or not name.startswith("i")):
            left = _as_array(left)
        return getattr(operator, f"__{name}__")(left, right)

    def function(self, function: Any) -> Any:
        """The function, with a desktop's integers if it is numpy's or applies one of numpy's."""
        if any(function is each for each in _APPLYING):
            return lambda *values, **options: function(*map(self.function, values), **options)
        if function is sum:  # which adds arrays of truths to Python's 0
            return lambda *values, **options: _widened(sum(*values, **options))
        function = guarded(function)
        return partial(_call, function) if _is_numpys(function) else function

    def widened(self, value: Any) -> Any:
        """What `np.r_` and the like give."""
        return _widened(value)

    def types(self, value: Any) -> Any:
        """What a dtype is compared with: a type, or several."""
        return type(value)(map(_named, value)) if type(value) in (list, tuple) else _named(value)

    def _asking(self, method: str, node: ast.AST, *values: ast.expr) -> ast.expr:
        function = ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, list(values), []), node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if getattr(node.value, "id", "") in ("np", "numpy"):
            node.attr = DEFAULTS.get(node.attr, node.attr)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        if any(getattr(side, "attr", "") == "dtype" for side in sides):
            node.left, *node.comparators = (self._asking("types", node, side) for side in sides)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        makes = getattr(node.value, "attr", "") in ("r_", "c_", "mgrid", "ogrid")
        return self._asking("widened", node, node) if makes else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if name := OPERATORS.get(type(node.op)):
            return self._asking("operate", node, ast.Constant(name), node.left, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        # The target is evaluated twice, so it must hold nothing with an effect.
        plain = not any(isinstance(n, ast.Call | ast.NamedExpr) for n in ast.walk(node.target))
        read = ast.parse(ast.unparse(node.target), mode="eval").body
        self.generic_visit(node)
        if not (plain and (name := OPERATORS.get(type(node.op)))):
            return node
        for part in ast.walk(read):
            ast.copy_location(part, node)
        value = self._asking("operate", node, ast.Constant(f"i{name}"), read, node.value)
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        mode = getattr(node.func, "id", "")
        if mode in ("eval", "exec") and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = self._asking("compiled", node, ast.Constant(mode), node.args[0])
        for keyword in node.keywords:
            if keyword.arg == "key":
                keyword.value = self._asking("function", node, keyword.value)
        node.func = self._asking("function", node, node.func)
        return self._asking("received", node, node)
