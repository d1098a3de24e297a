"""One step's two checks. A build notes each step that passes, and makes no check twice."""

import os
from pathlib import Path
from typing import Any

import sympy

from ...syntax.terms import Relation
from ...tactics.cache import CERTIFICATES, name_for, store
from .reading import Answer
from .sampling import objection
from .setting import Setting
from .symbolic import unproved_gap


def faults(setting: Setting, left: Any, relation: Relation, right: Any) -> tuple[str | None, ...]:
    """What sympy has against the step, and what the numbers have."""
    folder = os.environ.get(CERTIFICATES)
    whole = [*setting.where.items()], setting.assuming, left, relation, right
    passed = folder and Path(folder, name_for(sympy.srepr(whole)))  # which has each symbol's kind
    if passed and passed.exists():
        return None, None
    answers: list[Answer] = []
    found = [check(setting, left, relation, right, answers) for check in (unproved_gap, objection)]
    if passed and not any(found):
        store(passed, b"")
    return tuple(found)
