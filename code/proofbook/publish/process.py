"""Settings for each of our commands' processes."""

import atexit
import gc
import io
import sys


def set_up_process() -> None:
    """Print UTF-8 a line at a time, and spend little on collecting garbage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows cannot carry ≥ otherwise
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    gc.set_threshold(100_000)  # a short run that keeps most of what it makes
    atexit.register(gc.freeze)  # and need not sweep it up on the way out
