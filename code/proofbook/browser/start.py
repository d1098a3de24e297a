"""The first code that the worker runs. It makes the imports as quick as they can be."""

import functools
import gc
import sys
import zipimport
from typing import Any


def start(root: str) -> Any:
    """A session for the book that has been unpacked in this folder."""
    sys.dont_write_bytecode = True
    # An import from an archive reads each module twice, once only to learn its file's name.
    internals: Any = zipimport
    internals._get_module_code = functools.lru_cache(maxsize=1)(internals._get_module_code)
    gc.disable()
    from .session import Session

    gc.freeze()
    gc.enable()
    return Session(root)
