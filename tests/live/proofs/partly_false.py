"""Importing all of this would fail."""

# ruff: noqa: F403, F405
from proofbook import *

from .sample import X, doubling

false = theorem(Eq(E(X), 0), [moments(1, X)], proof=calc(E(X)).eq(0))
again = doubling
