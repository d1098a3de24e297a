"""Commands that should feel instant, against what importing sympy alone would cost."""

import sys
from collections.abc import Iterator
from pathlib import Path

from .books import PROOFBOOK
from .measure import Row, ratio, typical

INSTANT = [["--help"], ["cite"], ["cite", "adjustment"]]


def rows(scratch: Path) -> Iterator[Row]:
    """One row for each command."""
    sympy = typical([sys.executable, "-c", "import sympy"], scratch)
    for arguments in INSTANT:
        seconds = typical([*PROOFBOOK, *arguments], scratch)
        yield ratio(f"`proofbook {' '.join(arguments)}`", seconds, "`import sympy`", sympy, 1)
