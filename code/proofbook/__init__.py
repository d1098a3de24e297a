"""Checked proofs about expectations, and the tools that publish them as a book.

The names load on first use, so that the command line starts without importing sympy.
"""

from importlib import import_module

_HOMES = {
    "fractions": "Fraction",
    ".kernel.errors": "NotationError ProofError ProofbookError TooLarge Undefined",
    ".kernel.notation": """
        Cor Cov E Eq Ge Gt Le Lt Ne P SD Var average binary constants function independent
        indicator inverse invertible matrices maximum minimum moments outer random_variables
        random_vectors sign sqrt structural_model vectors""",
    ".kernel.labels": "define",
    ".kernel.chains": "calc",
    ".kernel.rules": """
        cases definition freezing inverse_cancels linearity monotonicity nonnegative on_event
        take_out_known tower vanishes""",
    ".refute": "Table",
    ".results.general": "theorem",
    ".results.special": "for_family on_table",
    ".results.numbered": "result",
    ".results.hypotheses": "counterexample without",
    ".results.worlds": "in_sympy",
    ".simulate": "confirm generator statistic together",
    ".display": "quote show",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOME_OF[name], __name__), name)
    return value
