"""The first code that the worker runs. It makes the imports as quick as they can be."""

import gc
import os
import sys
import warnings
from pathlib import Path
from typing import Any
from zipimport import zipimporter

CERTIFICATE_FOLDER = "certificates"  # beside the library, in the archive that the page loads


class _Archive(zipimporter):
    def get_filename(self, fullname: str) -> str:
        """The stock importer reads a module twice, once only to learn its file's name."""
        stem = fullname.rpartition(".")[2] + "/__init__" * self.is_package(fullname)
        return f"{self.archive}/{self.prefix}{stem}.py"


def start() -> Any:
    """The function that answers each step of a new session."""
    sys.dont_write_bytecode = True
    sys.path_hooks.insert(0, _Archive)
    sys.path_importer_cache.clear()
    gc.disable()
    # The worker cannot undo the loading of compiled code, so all of it is loaded now.
    import numpy.fft
    import numpy.random

    from ..tactics.cache import CERTIFICATES
    from .session import Session

    gc.freeze()
    gc.enable()
    # For what `integers.py` does not see, such as arithmetic inside another library.
    warnings.filterwarnings("error", "overflow encountered in scalar")
    numpy.__all__.remove("f2py")  # which is not packed, and would fail `from numpy import *`
    # An array's text names its type unless that is a default, and here the default is to be int64.
    unnamed = [numpy.float64, numpy.int64, numpy.complex128, numpy.bool_]
    vars(sys.modules["numpy._core.arrayprint"])["_typelessdata"] = unnamed
    if (folder := Path(__file__).parents[2] / CERTIFICATE_FOLDER).is_dir():
        folder.chmod(0o555)  # since the worker cannot undo the writing of a file
        os.environ[CERTIFICATES] = str(folder)
    session = Session()
    sys.modules["__main__"] = session.main
    return session.answer
