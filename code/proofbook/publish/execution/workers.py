"""Run chapters side by side, each in a new process, and keep their outputs."""

import gc
import json
import multiprocessing
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from ..checking import WORKERS
from ..errors import BuildError
from ..keys import keep
from .inputs import Inputs, imported
from .jobs import Chapter, Output

_ALWAYS = ["proofbook.api", f"{__package__}.cells"]
_SHAREABLE = ("matplotlib", "scipy", "sklearn", "networkx", "pandas", "proofbook.figures")


def _work(chapter: Chapter, parent: Connection) -> None:
    gc.freeze()  # the collector need not visit, and so copy, what the fork server imported
    from .cells import run_chapter  # only a worker pays for importing IPython

    run_chapter(chapter, parent)


def _context(chapters: list[Chapter]) -> Any:
    """Where there is a fork server, it imports once the libraries that most chapters want.

    Any other would add to the memory of every worker.
    """
    # On macOS, a fork is unsafe once scipy or matplotlib has loaded the system's libraries.
    if sys.platform == "darwin" or "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    wanted = [{name for cell in c.cells for name in imported(cell.source)} for c in chapters]
    shared = {
        name
        for name in set().union(*wanted)
        if name.startswith(_SHAREABLE) and sum(name in names for names in wanted) > len(wanted) / 2
    }
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*_ALWAYS, __name__, *sorted(shared)])
    return context


class Workers:
    """The outputs of each chapter, from `folder` if its key is unchanged, or else from a run."""

    def __init__(self, inputs: Inputs, folder: Path, timeout: int | None, kernels: bool) -> None:
        self.inputs, self.folder, self.timeout, self.kernels = inputs, folder, timeout, kernels
        self.threads = ThreadPoolExecutor(WORKERS)
        self.jobs: dict[tuple[str, str], Future[None]] = {}
        self.processes: list[Any] = []
        self.kept: list[Path] = []
        self.starting = threading.Lock()
        self.stopped = False

    def start(self, chapters: list[Chapter]) -> None:
        """Begin to run those of the chapters that need it, in order."""
        new = [
            c for c in chapters if (c.name, c.key) not in self.jobs and not self._file(c).exists()
        ]
        for chapter in new:
            self.jobs[chapter.name, chapter.key] = self.threads.submit(
                self._run, chapter, _context(new)
            )

    def wait(self) -> None:
        """Wait for every chapter that was started, or for the first that fails."""
        for job in self.jobs.values():
            job.result()

    def outputs(self, chapter: Chapter) -> list[list[Output]]:
        """Each cell's outputs."""
        if self.kernels and not self._file(chapter).exists():
            from .kernels import run_in_kernel  # a worker imports this module too

            started = time.perf_counter()
            self._keep(chapter, run_in_kernel(chapter, self.timeout), started)
        self.start([chapter])
        if job := self.jobs.get((chapter.name, chapter.key)):
            job.result()
        return list(json.loads(self._file(chapter).read_bytes()))

    def stop(self) -> None:
        """End whatever still runs, and forget outputs whose data changed under them."""
        with self.starting:
            self.stopped = True
            for process in self.processes:
                process.kill()
        self.threads.shutdown(cancel_futures=True)
        for file in self.kept if self.inputs.changed() else ():
            file.unlink(missing_ok=True)

    def _file(self, chapter: Chapter) -> Path:
        return self.folder / chapter.name / f"{chapter.key}.json"

    def _run(self, chapter: Chapter, context: Any) -> None:
        started = time.perf_counter()
        with self.starting:
            if self.stopped:
                return
            results, sender = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(chapter, sender))
            with sender:
                process.start()
            self.processes.append(process)
        try:
            with results:
                outputs = [
                    self._receive(results, f"{chapter.path}:{c.line}") for c in chapter.cells
                ]
        finally:
            with self.starting:
                process.kill()
                process.join()
        self._keep(chapter, outputs, started)

    def _receive(self, results: Connection, place: str) -> list[Output]:
        try:
            if not results.poll(self.timeout):
                raise BuildError(f"{place}: this cell ran for more than {self.timeout} s.")
            reply = json.loads(results.recv_bytes())
        except (EOFError, OSError):
            raise BuildError(f"{place}: Python stopped while it ran this cell.") from None
        if isinstance(reply, str):
            raise BuildError(reply)
        return list(reply)

    def _keep(self, chapter: Chapter, outputs: list[list[Output]], started: float) -> None:
        self.inputs.require_unchanged()
        self.kept.append(self._file(chapter))
        keep(self._file(chapter), outputs)
        sys.stdout.write(f"Ran {chapter.name} in {time.perf_counter() - started:.1f} s\n")
