"""`decide`: search for a proof or a counterexample. Nothing here is trusted.

A proof counts once `kernel.theorems.prove` accepts it, and a table once `Counterexample` does.
"""

from .procedure import decide
from .verdict import Verdict

__all__ = ["Verdict", "decide"]
