"""Two cases in which Sphinx would keep a page that is out of date.

Every page shows the contents and links to the assets, so a change to either must rewrite them all.
And a page that was read again, in a build that failed before writing it, must be written next time.
"""

import hashlib
import os
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from ..downloads import node_modules
from .assets import folders
from .navigation import number, parts


def _expire(app: Sphinx, _: BuildEnvironment, docname: str) -> None:
    """Date the page before its source. It stays readable until it is replaced."""
    if isinstance(app.builder, StandaloneHTMLBuilder):
        page = Path(app.builder.get_outfilename(docname))
        if page.exists():
            os.utime(page, (0, 0))


def _fingerprint(app: Sphinx, env: BuildEnvironment) -> str:
    contents = [
        (caption, [(name, number(env, name), str(env.titles[name])) for name in names])
        for caption, names in parts(env)
    ]
    digest = hashlib.sha256(repr((contents, node_modules())).encode())
    for folder in (Path(__file__).parent, *folders(app)):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()


def _pages_to_rewrite(app: Sphinx, env: BuildEnvironment) -> list[str]:
    if app.builder.format != "html":
        return []
    record = app.doctreedir / "site-fingerprint"
    fingerprint = _fingerprint(app, env).encode()
    if record.exists() and record.read_bytes() == fingerprint:
        return []
    for docname in env.found_docs:
        _expire(app, env, docname)
    record.write_bytes(fingerprint)
    return sorted(env.found_docs)


def setup(app: Sphinx) -> None:
    """Watch for both cases."""
    app.connect("env-purge-doc", _expire)
    app.connect("env-get-updated", _pages_to_rewrite, priority=900)
