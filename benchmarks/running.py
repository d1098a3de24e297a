"""From a click on Run to the drawn result, with a sign changed in the optimal model proof."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from .books import COMMANDS, chromium_path, copy_book
from .measure import REPEATS, Row, typical

RIGHT, WRONG = ".eq(R(m) + E(gap)", ".eq(R(m) - E(gap)"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        """The table is all that a benchmark prints."""


def _two_runs(page: Page, address: str) -> list[float]:
    page.goto(address)
    proof = page.locator("details.source[data-name=decomposition]")
    proof.locator("summary").click()
    text = proof.locator("pre").inner_text()
    proof.get_by_role("button", name="Edit").click()
    proof.get_by_role("textbox").fill(text.replace(RIGHT, WRONG))
    times = []
    for _ in range(2):
        started = perf_counter()
        proof.get_by_role("button", name="Run").dispatch_event("click")
        page.wait_for_function("document.querySelector('[data-run-state=error] table')", timeout=0)
        times.append(perf_counter() - started)
    return times


def rows(scratch: Path) -> Iterator[Row]:
    """One row for the first Run of a page whose files are cached, and one for the next."""
    book = copy_book(scratch / "book")
    only = os.environ | {"PROOFBOOK_ONLY": "optimal-model"}
    subprocess.run(COMMANDS["proofbook"], cwd=book, env=only, capture_output=True, check=True)
    native = typical([sys.executable, "-c", "import proofs.optimal_model"], book)
    handler = partial(_Quiet, directory=str(book / "_build" / "html"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/chapters/optimal-model.html"
        profile = playwright.chromium.launch_persistent_context(
            scratch / "profile", executable_path=chromium_path()
        )
        _, *cached = [_two_runs(profile.pages[0], address) for _ in range(REPEATS + 1)]
        profile.close()
        server.shutdown()
    first, later = map(median, zip(*cached, strict=True))
    for work, seconds, goal in (("First Run in a page", first, 5), ("The next Run", later, 1)):
        measured = f"{seconds / native:.3f} ({seconds:.2f} s / {native:.2f} s)"
        yield Row(
            work,
            "checking the chapter's proofs in CPython",
            measured,
            f"≤ {goal} s",
            seconds <= goal,
        )
