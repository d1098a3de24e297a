"""Figures that a reader can move. Each module of `definitions` holds one, named `explorer`.

This module imports nothing heavy, so that a build can list the explorers without making any.
"""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .scene import Explorer

SOURCES = {
    path.stem.replace("_", "-"): path
    for path in sorted(Path(__file__).with_name("definitions").glob("[a-z]*.py"))
}


def load(name: str) -> Explorer:
    """One of `SOURCES`. Loading it checks the proofs that it quotes."""
    explorer: Explorer = import_module(f"{__name__}.definitions.{SOURCES[name].stem}").explorer
    return explorer
