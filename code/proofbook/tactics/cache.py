"""Certificates kept on disk, so that the search for one is done once.

The kernel replays whatever is found here, so a stale or damaged entry can only cost time.
"""

import hashlib
import io
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..kernel.inference import PRIMITIVES, Primitive
from ..kernel.theorems import Certificate, Instance, Theorem
from ..syntax.chains import Chain

CERTIFICATES = "PROOFBOOK_CERTIFICATES"  # names the folder; if unset, nothing is kept


def _cited(proof: Chain) -> list[Theorem]:
    reasons = (reason for step in proof.steps for reason in step.reasons)
    uses = (each.theorem if isinstance(each, Instance) else each for each in reasons)
    return [each for each in uses if isinstance(each, Theorem)]


def _as_written(reason: object) -> object:
    """A reason with what a cited theorem says in place of the theorem."""
    if isinstance(reason, Instance):
        how = dict(reason.replacements), reason.ends, reason.functions
        return _as_written(reason.theorem), how
    return (reason.claim, reason.hypotheses) if isinstance(reason, Theorem) else reason


def name_for(contents: object) -> str:
    """A hash that is the same for equal contents, in every process and every Python."""
    pickler = pickle.Pickler(written := io.BytesIO(), protocol=5)
    pickler.fast = True  # no memo, which would tell equal parts from shared ones
    pickler.dump(contents)
    return hashlib.sha256(written.getvalue()).hexdigest()[:32]


def store(file: Path, contents: bytes) -> None:
    """Whole or not at all, since another process may be reading. A page's folder is read-only."""
    with suppress(PermissionError):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_bytes(contents)
        draft.replace(file)


def _outside(proof: Chain) -> dict[str, object]:
    """Rules and theorems cannot be copied, so a file refers to them by name and position."""
    theorems = {str(at): theorem for at, theorem in enumerate(_cited(proof))}
    return {**{repr(rule): rule for rule in PRIMITIVES}, **theorems}


def _read(file: Path, proof: Chain) -> Certificate:
    outside = _outside(proof)

    class Reader(pickle.Unpickler):
        def persistent_load(self, name: str) -> object:
            return outside[name]

    return Certificate(*Reader(io.BytesIO(file.read_bytes())).load())


def _write(file: Path, proof: Chain, certificate: Certificate) -> None:
    names = {id(each): name for name, each in _outside(proof).items()}

    class Writer(pickle.Pickler):
        def persistent_id(self, value: Any) -> str | None:
            return names[id(value)] if isinstance(value, Primitive | Theorem) else None

    Writer(written := io.BytesIO(), protocol=5).dump(certificate)
    store(file, written.getvalue())


def through_cache(
    folder: str,
    statement: object,
    proof: Chain,
    search: Callable[[], Certificate],
    replay: Callable[[Certificate], Theorem],
) -> Theorem:
    """Replay the certificate that the folder has for this proof, or else find one and keep it."""
    steps = [(step.claim, [*map(_as_written, step.reasons)]) for step in proof.steps]
    file = Path(folder, name_for((statement, steps)))  # whatever its notes and line numbers
    if file.is_file():
        with suppress(Exception):  # a damaged pickle may raise anything
            return replay(_read(file, proof))
    proved = replay(found := search())
    _write(file, proof, found)
    return proved
