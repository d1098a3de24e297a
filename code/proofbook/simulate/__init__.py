"""Seeded simulations that confirm checked claims, judged in standard errors."""

from .judging import TOLERANCE, SimulationError, confirm, statistic
from .report import together
from .seeds import SEED_VARIABLE, generator

__all__ = [
    "SEED_VARIABLE",
    "TOLERANCE",
    "SimulationError",
    "confirm",
    "generator",
    "statistic",
    "together",
]
