"""The directives and roles that print checked objects. `docs/markup.md` gives their HTML."""

from sphinx.application import Sphinx

from . import (
    backmatter,
    brackets,
    checks,
    contents,
    counterexamples,
    elements,
    exercises,
    index,
    ledger,
    outputs,
    proofs,
    references,
    sources,
    updates,
)


def setup(app: Sphinx) -> None:
    """Register the directives, the roles and the checks."""
    for module in (
        *(elements, contents, proofs, sources, counterexamples, exercises, outputs),
        *(references, index, backmatter, brackets, checks, updates, ledger),
    ):
        module.setup(app)
