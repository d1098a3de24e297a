"""Python's own errors, with advice where the cause is mathematics typed as it is on paper."""

import re
import traceback
from difflib import get_close_matches

_PRODUCT = "If this is a product, it needs its *, as in 2 * X or a * (1 - p)."
_NARROW = (
    "In the page, lengths and the older functions of np.random have only 32 bits. "
    "Use np.random.default_rng(), or the chapter's notebook."
)
_ADVICE = {
    r"'function' object is not subscriptable": "Python needs round brackets, as in E(X).",
    r"'(Symbol|Sum|Product|int|Fraction)' object is not callable": _PRODUCT,
    r"unsupported operand .* for \|: .* and 'Symbol'": "To condition, write E(Y, given=X).",
    r"invalid decimal literal": _PRODUCT,
    r".*too large to convert to C (long|ssize_t)|(low|high) is out of bounds for int32": _NARROW,
}


def _advice(error: BaseException, message: str) -> str:
    if isinstance(error, NameError) and error.name and error.__traceback__:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        near = get_close_matches(error.name, [*frame.f_globals], 1, 0.8)
        return f"Did you mean {near[0]}?" if near else ""
    return next((advice for slip, advice in _ADVICE.items() if re.fullmatch(slip, message)), "")


def described(error: BaseException) -> str:
    """The error's kind and message, without its place."""
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, AssertionError) and not message:
        message = "this assertion is false."
    said = f"{type(error).__name__}: {message}".removesuffix(": ")
    return f"{said}. {advice}" if (advice := _advice(error, message)) else said
