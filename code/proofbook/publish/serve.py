"""`proofbook serve`: the site on loopback, rebuilt on each save, with errors shown in the page.

When a save puts several chapters out of date, the open one is built first and the rest behind it.
"""

import json
import logging
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from signal import SIGTERM
from typing import Any

from livereload import Server
from livereload.handlers import LiveReloadHandler, StaticFileHandler
from tornado.ioloop import IOLoop
from tornado.template import Loader
from watchfiles import DefaultFilter, watch

from .book import DEFERRED, locate
from .errors import BuildError
from .standby import STALE

HOST = "127.0.0.1"
BUILDING = "Building the book", "This page will reload."


class _Builder:
    """Builds in a new process each time, so that no module outlives its file."""

    def __init__(self, folder: Path, loop: IOLoop) -> None:
        self.folder, self.loop = folder, loop
        self.root, self.output = locate(folder)
        self.notice: tuple[str, str] | None = BUILDING
        self.opened: list[str] = []  # the pages that were asked for since the last reload

    def _stand_by(self) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "proofbook", "build", "--html", "--stand-by"],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def _finish(self, process: subprocess.Popen[str], first: str = "") -> int:
        with process:
            said = process.communicate(json.dumps(first) + "\n")[1]
        if process.returncode not in (STALE, -SIGTERM):
            self.notice = ("The book does not build", said) if process.returncode else None
            print(said, end="", file=sys.stderr)
        return process.returncode

    def _reload(self) -> None:
        self.opened = []
        self.loop.add_callback(LiveReloadHandler.reload_waiters, "*")

    def _catch_up(self, process: subprocess.Popen[str], first: str) -> None:
        """Build the deferred pages. The first is left alone unless the outcome has changed."""
        notice = self.notice
        stopped = self._finish(process) == -SIGTERM
        if not stopped and (self.notice != notice or {*self.opened} - {first}):
            self._reload()

    @contextmanager
    def _catching_up(self, first: str) -> Iterator[None]:
        """Until Sphinx begins to read, that build can be stopped with nothing lost."""
        process = self._stand_by()
        thread = threading.Thread(target=self._catch_up, args=(process, first))
        thread.start()
        yield
        if (self.output / DEFERRED).exists():
            process.terminate()
        thread.join()

    def follow(self, stop: threading.Event) -> None:
        """Build now, and again after each save, even one that is made during a build."""
        saves = watch(
            self.root,
            watch_filter=_Sources(self.root),
            stop_event=stop,
            rust_timeout=200,
            yield_on_timeout=True,
        )
        waiting, first = self._stand_by(), ""
        with ExitStack() as behind:
            for count, changes in enumerate(saves):
                if changes or not count:
                    first = self.opened[-1] if self.opened else first
                    behind.close()
                    while self._finish(waiting, first) == STALE:
                        waiting = self._stand_by()
                    waiting = self._stand_by()
                    self._reload()
                    if (self.output / DEFERRED).exists():
                        behind.enter_context(self._catching_up(first))
        with waiting:
            waiting.kill()


class _Sources(DefaultFilter):
    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root

    def __call__(self, change: Any, path: str) -> bool:
        inside = Path(path).relative_to(self.root)
        hidden = any(part == "_build" or part.startswith(".") for part in inside.parts)
        return not (hidden or Path(path).is_dir()) and super().__call__(change, str(inside))


def _server(builder: _Builder) -> Any:
    notice = Loader(str(Path(__file__).parent)).load("notice.html")

    class Pages(StaticFileHandler):
        async def get(self, path: str, include_body: bool = True) -> None:
            self.set_header("Cache-Control", "no-store")
            if is_page := not Path(path).suffix or path.endswith(".html"):
                builder.opened.append(path.removesuffix(".html"))
            if builder.notice and is_page:
                self.set_status(503)
                if builder.notice == BUILDING:  # it may end before the page begins to listen
                    self.set_header("Refresh", "2")
                self.write(notice.generate(title=builder.notice[0], detail=builder.notice[1]))
            else:
                await super().get(path, include_body)

    server = Server()  # its polling misses saves, so it is never started
    server.SFH, server.default_filename = Pages, "index.html"
    return server


def serve_book(folder: Path, port: int) -> None:
    """Serve until interrupted."""
    builder, stop = _Builder(folder, IOLoop.current()), threading.Event()
    server = _server(builder)
    server.root = str(builder.output / "html")
    logging.getLogger("tornado.access").disabled = True
    try:
        socket.create_server((HOST, port)).close()  # Tornado would take 99999 for another port
        server.application(port, HOST)
    except (OSError, OverflowError) as error:
        raise BuildError(
            f"Cannot serve on port {port} ({error}). Choose one with --port."
        ) from None
    print(f"Serving http://{HOST}:{port}/ until you press Ctrl-C.")
    follower = threading.Thread(target=builder.follow, args=[stop])
    follower.start()
    try:
        IOLoop.current().start()
    finally:
        stop.set()
        follower.join()
