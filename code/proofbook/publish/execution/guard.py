"""The Sphinx events at which proofs are checked, cells run and documents go out of date."""

import json
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.logging import NAMESPACE, is_suppressed_warning

from ..book import DEFERRED, chapter_module, use_proofs
from ..catalogue.files import read_text
from ..checking import check_module
from ..downloads import cache_folder
from ..errors import BuildError
from ..keys import digest, keep
from ..markup.house_rules import HARMLESS, house_rules, is_excused, pages_named
from . import environment
from .chapters import fill_in, read_chapter, read_notebook
from .effects import keep_effects
from .inputs import Inputs
from .jobs import Chapter
from .parser import ChapterParser
from .workers import Workers


class Failure(SphinxError):
    """A BuildError in the form that Sphinx prints without a traceback."""

    category = "The book does not build"


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except BuildError as error:
        raise Failure(str(error)) from None


class _Warnings(logging.Handler):
    """Keeps the warnings that Sphinx has printed."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.app, self.said = app, list[str]()
        logging.getLogger(NAMESPACE).addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        if not is_suppressed_warning(*kind, [HARMLESS, *self.app.config.suppress_warnings]):
            said = f"{getattr(record, 'location', '')} {record.getMessage()}".replace("\\", "/")
            self.said.append(said)


class _Read(NamedTuple):
    """What a document was read from."""

    own: str  # a key for its text and the settings
    key: str  # for those and the files that it uses
    uses: list[str]


class Guard:
    """One build's view of what is up to date.

    The record of each document's key is removed before Sphinx changes anything, and written back
    only when it has finished. So an interrupted build is never trusted, and nor is a document that
    drew a warning.

    If the page named by `proofbook_first` is out of date, others that are so only through the files
    that they use are deferred. They keep their old record, and so the next build reads them.
    """

    def __init__(self, app: Sphinx) -> None:
        self.app, self.root, self.output = app, Path(app.srcdir), Path(app.outdir).parent
        self.inputs, self.warnings = Inputs(self.root), _Warnings(app)
        config = self.root / "_config.yml"  # its macros are expanded when a page is read
        self.settings = read_text(config) if config.exists() else ""
        self.record = Path(app.doctreedir, "record", f"{self.inputs.publisher}.json")
        self.current: dict[str, _Read] = {}
        self.deferred: dict[str, _Read] = {}
        self.parsed: dict[tuple[str, str], tuple[Any, Chapter | None]] = {}

    def connect(self) -> None:
        """Take part in the build."""
        use_proofs(self.root, self.inputs.key(self.inputs.modules.values()))
        environment.prepare(self.output, cache_folder())
        ChapterParser.executed = self.executed
        self.app.add_source_parser(ChapterParser, override=True)
        self.app.connect("builder-inited", self.begin, priority=900)
        self.app.connect("env-get-outdated", self.outdated)
        self.app.connect("build-finished", self.finish, priority=900)

    def begin(self, app: Sphinx) -> None:
        """Start the workers, and check the proofs while they run."""
        timeout = max(app.config.nb_execution_timeout, 0) or None
        kernels = app.config.proofbook_kernels
        folder = self.output / (".kernel-outputs" if kernels else ".outputs")
        self.workers = Workers(self.inputs, folder, timeout, kernels)
        keep_effects(folder)
        environment.keep_certificates(self.output, self.inputs.software)
        self._compare_with_record()
        try:
            with _reported():
                if not kernels:
                    self.workers.start(self._chapters(self._to_read()))
                if self.deferred:
                    self._check_own_proofs(app.config.proofbook_first)
                else:
                    self._check_proofs()
                if self.current or self.deferred:  # a failure before Sphinx reads spares those
                    self.workers.wait()
        except BaseException:
            self.workers.stop()
            raise

    def outdated(self, app: Sphinx, env: Any, *_: set[str]) -> set[str]:
        """The documents whose text, or anything that they use, is not as recorded."""
        shutil.rmtree(self.record.parent, ignore_errors=True)
        if self.deferred:
            (self.output / DEFERRED).touch()
        else:
            (self.output / DEFERRED).unlink(missing_ok=True)
        if not (self.current or self.deferred):  # myst-nb would keep a figure that was cut short
            shutil.rmtree(env.mystnb_config.output_folder, ignore_errors=True)
        return self._to_read()

    @_reported()
    def executed(self, text: str) -> Any:
        """The current document as a notebook with outputs that are up to date, if it has cells."""
        env: Any = self.app.env
        name, path = env.docname, Path(env.doc2path(env.docname))
        notebook, chapter = self._parse(name, text)
        used = self.inputs.used_by([], path.parent, self.inputs.printed_by(path, text))
        uses = [str(file) for file in sorted(used.union(chapter.uses if chapter else ()))]
        self.current[name] = self._read(text, uses)
        if chapter:
            fill_in(notebook, self.workers.outputs(chapter))
        return notebook

    def finish(self, app: Sphinx, error: BaseException | None) -> None:
        """Record what was built. A warning fails the build, with or without -W."""
        self.workers.stop()
        if error is not None:
            return
        warned = [pages_named(app.env, w) for w in self.warnings.said if not is_excused(app.env, w)]
        if warned:
            app.statuscode = 1
        if all(warned):  # or else any document may be at fault
            record = self.deferred | self.current
            doubtful = set(record if self.inputs.changed() else ()).union(*warned)
            keep(
                self.record, record | {n: record[n]._replace(key="") for n in doubtful & {*record}}
            )

    @_reported()
    def _text(self, name: str) -> str:
        path = Path(self.app.env.doc2path(name))
        return read_text(path) if path.exists() else ""

    def _read(self, text: str, uses: list[str]) -> _Read:
        own = digest(str(self.root), str(self.app.outdir), self.settings, text)
        return _Read(own, self.inputs.key(map(Path, uses), own), uses)

    def _compare_with_record(self) -> None:
        recorded = json.loads(self.record.read_bytes()) if self.record.exists() else {}
        before = {name: _Read(*each) for name, each in recorded.items()}
        now = {name: self._read(self._text(name), each.uses) for name, each in before.items()}
        self.current = {name: each for name, each in before.items() if each == now[name]}
        first, config = self.app.config.proofbook_first, self.app.config
        if first in (stale := {*before} - {*self.current}):
            self.deferred = {n: before[n] for n in stale - {first} if before[n].own == now[n].own}
        config.proofbook_first = first if self.deferred else ""

    def _to_read(self) -> set[str]:
        return self.app.env.found_docs - {*self.current, *self.deferred}

    def _parse(self, name: str, text: str) -> tuple[Any, Chapter | None]:
        if (name, text) not in self.parsed:
            path = Path(self.app.env.doc2path(name))
            notebook = read_notebook(path, text)
            env: Any = self.app.env
            settings = None if house_rules(env, name) else env.mystnb_config
            chapter = notebook and read_chapter(self.inputs, name, path, text, notebook, settings)
            self.parsed[name, text] = notebook, chapter
        return self.parsed[name, text]

    def _chapters(self, names: set[str]) -> list[Chapter]:
        parsed = (self._parse(name, self._text(name)) for name in sorted(names))
        return [chapter for _, chapter in parsed if chapter]

    def _check_own_proofs(self, page: str) -> None:
        if module := self.inputs.modules.get(f"proofs.{chapter_module(page)}"):
            check_module(self.root, module)

    def _check_proofs(self) -> None:
        """Check every module that has not passed as it now stands, printed or not."""
        passed = self.output / ".checked"
        passed.mkdir(exist_ok=True)
        whole = passed / self.inputs.key(self.inputs.modules.values())
        if whole.exists():
            return
        stamps = {
            path: passed / self.inputs.key(self.inputs.used_by([], self.root, [path]), name)
            for name, path in self.inputs.modules.items()
        }
        # The workers go forwards. Each side replays the certificates that the other has found.
        for path, stamp in reversed(stamps.items()):
            if not stamp.exists():
                print(f"Checking {path.relative_to(self.root).as_posix()}")
                check_module(self.root, path)
        self.inputs.require_unchanged()
        for older in {*passed.iterdir()} - {*stamps.values()}:
            older.unlink()
        for stamp in (*stamps.values(), whole):
            stamp.touch()
