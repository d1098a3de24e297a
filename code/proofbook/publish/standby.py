"""The next build of `proofbook serve`, which imports its libraries and proofs before the save."""

import json
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from sphinx.application import builtin_extensions

from . import EXTENSIONS
from .book import chapter_module, locate, use_proofs
from .checking import check_module
from .errors import BuildError
from .execution.environment import keep_certificates
from .execution.inputs import Inputs

STALE = 3  # the exit status if `proofbook` itself has changed since it was imported


def _import_proofs(inputs: Inputs, save: Future[str]) -> None:
    """Until the save comes, and beginning with the chapter that was edited last."""
    files = [*inputs.modules.values(), *inputs.root.glob("chapters/**/[!.]*.*")]
    by_age = sorted(files, key=lambda file: -file.stat().st_mtime)
    use_proofs(inputs.root, inputs.key(inputs.modules.values()))
    for name in dict.fromkeys(f"proofs.{chapter_module(file.stem)}" for file in by_age):
        if name in inputs.modules and not save.done():
            with suppress(BuildError):  # the build will report it
                check_module(inputs.root, inputs.modules[name])
    if inputs.changed():
        use_proofs(inputs.root)


def _forget_changed(before: Inputs, now: Inputs) -> None:
    """Keep the imported modules that use no file which has changed."""
    changed = {*before.changed()}
    kept = {
        name: sys.modules[name]
        for name, path in before.modules.items()
        if name in sys.modules and path.stem != "__init__"  # a package holds its modules
        if changed.isdisjoint({*now.common, *now.used_by([], now.root, [path])})
    }
    use_proofs(now.root, now.key(now.modules.values()))
    sys.modules.update(kept)


def wait_for_save(folder: Path) -> str:
    """The line that comes on standard input, which names the open page. Exit if none comes."""
    save = ThreadPoolExecutor().submit(sys.stdin.readline)
    root, output = locate(folder)
    inputs = Inputs(root)
    for name in ("stages", *EXTENSIONS):
        import_module(f".{name}", __package__)
    for name in (*builtin_extensions, "sphinx_design.extension"):
        import_module(name)
    keep_certificates(output, inputs.software)
    with suppress(FileNotFoundError):  # an editor's passing file
        inputs.used_by([], root, inputs.modules.values())  # which keeps their syntax
        _import_proofs(inputs, save)
    if not save.result() or (now := Inputs(root)).publisher != inputs.publisher:
        sys.exit(STALE)
    if now.modules == inputs.modules and now.common == inputs.common and inputs.changed():
        _forget_changed(inputs, now)
    return str(json.loads(save.result()))
