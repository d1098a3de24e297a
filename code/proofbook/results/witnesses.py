"""An exact model of each theorem's hypotheses. Contradictory ones would prove anything.

A model is kept beside the certificates, and is tested against the hypotheses whenever it is read.
"""

import os
import pickle
import weakref
from contextlib import suppress
from pathlib import Path

from ..kernel.theorems import Theorem
from ..refute import Table, find_witness
from ..syntax.errors import ProofError
from ..tactics.cache import CERTIFICATES, name_for, store

_witnesses: weakref.WeakKeyDictionary[Theorem, Table] = weakref.WeakKeyDictionary()


def offer_witness(proved: Theorem, table: Table) -> None:
    """Take this model, if it is one."""
    for hypothesis in proved.hypotheses:
        if not table.satisfies(hypothesis):
            raise ProofError(f"{proved.place}: the witness does not meet {hypothesis}.")
    _witnesses[proved] = table


def _search(proved: Theorem) -> Table:
    found = find_witness(proved.hypotheses, mentioning=[proved.claim])
    # The claim holds in every model, and an equation such as q(X) = p(X) shows where to look.
    found = found or find_witness([*proved.hypotheses, proved.claim])
    if found is None:
        raise ProofError(
            f"{proved.place}: no model of the hypotheses was found, so they may contradict "
            "each other. If they do not, give one with witness=Table(...)."
        )
    return found


def witness_of(proved: Theorem) -> Table:
    """The model that was offered or kept, or else one that is found now."""
    folder = os.environ.get(CERTIFICATES)
    file = folder and Path(folder, name_for((proved.claim, proved.hypotheses)))
    if proved not in _witnesses and file and file.is_file():
        with suppress(Exception):  # a damaged pickle may raise anything
            offer_witness(proved, Table(*pickle.loads(file.read_bytes())))
    if proved not in _witnesses:
        _witnesses[proved] = found = _search(proved)
        if file:
            parts = found.columns, found.rows, found.constants, found.functions, found.showing
            store(file, pickle.dumps(parts, protocol=5))
    return _witnesses[proved]
