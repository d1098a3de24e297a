"""When every page must be written again, though Sphinx would write only those that it read.

A page prints the numbers and titles of others, shows the contents and links to the assets. And
after a build that stopped part way, Sphinx no longer knows which pages it had yet to write.
"""

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..keys import digest
from .records import pages

SHARED = "proofbook-shared"  # an event, whose handlers return more that every page depends on


def _forget(_: Sphinx, env: BuildEnvironment, docname: str) -> None:
    pages(env).pop(docname, None)


def _shared(env: BuildEnvironment) -> str:
    labels = env.domaindata["std"]
    citations = env.domaindata.get("cite", {}).get("citations", [])
    shared = [
        sorted(pages(env).items()),
        sorted((name, *map(str, to)) for name, to in labels["labels"].items()),  # some are lazy
        *(sorted(labels[kind].items()) for kind in ("anonlabels", "objects")),
        sorted((name, title.astext()) for name, title in env.titles.items()),
        env.tocs[env.config.root_doc].pformat(),
        sorted(env.toc_secnumbers.items()),
        sorted(env.toc_fignumbers.items()),
        sorted(env.domaindata["math"]["objects"].items()),
        [(each.citation_id, each.entry) for each in citations],
        env.app.emit(SHARED),
    ]
    return digest(repr(shared))


def setup(app: Sphinx) -> None:
    """Compare after sections, figures and citations have been numbered."""
    record = app.doctreedir / "shared"  # exists only while the site is whole
    whole = False  # whether it will be, once the pages are written

    def write_again(_: Sphinx, env: BuildEnvironment) -> list[str]:
        nonlocal whole
        current = record.exists() and record.read_text("utf-8") == _shared(env)
        record.unlink(missing_ok=True)
        whole = current or not app.config.proofbook_first
        return sorted(env.found_docs) if whole and not current else []

    def note_finished(_: Sphinx, error: Exception | None) -> None:
        if whole and error is None:
            record.write_text(_shared(app.env), "utf-8")

    app.add_config_value("proofbook_first", "", "")  # a page to finish ahead of the others
    app.add_event(SHARED)
    app.connect("env-purge-doc", _forget)
    app.connect("env-get-updated", write_again, priority=900)
    app.connect("build-finished", note_finished)
