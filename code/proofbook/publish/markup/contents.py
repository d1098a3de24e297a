"""Which pages are built, and the numbers of chapters, sections and figures."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.environment.collectors.toctree import TocTreeCollector
from sphinx.util import logging
from sphinx_external_toc.collectors import disable_builtin_toctree_collector

from ..book import docname, page_file, short_names
from ..catalogue.entries import chapter_numbers
from ..errors import BuildError
from ..tree.elements import paragraph
from .faults import suggestion
from .figure_numbers import Labels, figure_numbers, figures_in
from .records import pages, this_page

logger = logging.getLogger(__name__)


def short_name(env: BuildEnvironment, page: str) -> str:
    """The name by which a page of `_toc.yml` is known."""
    return str(env.config.proofbook_names[page])


def with_sections(env: BuildEnvironment, names: Iterable[str]) -> list[str]:
    """Those of the pages that are built, each followed by its `sections` in `_toc.yml`."""
    return [
        page
        for name in names
        if name in env.all_docs
        for page in (name, *with_sections(env, env.toctree_includes.get(name, ())))
    ]


def parts(env: BuildEnvironment) -> list[tuple[str, list[str]]]:
    """Each part's caption and pages."""
    trees = env.tocs[env.config.root_doc].findall(addnodes.toctree)
    return [(tree.get("caption") or "", with_sections(env, tree["includefiles"])) for tree in trees]


def _require_listed_files(app: Sphinx, absent: list[str]) -> None:
    """Stop before any cell runs if `_toc.yml` lists a page that is not there."""
    if absent:
        name = absent[0]
        files = (f"chapters/{path.stem}" for path in app.srcdir.glob("chapters/*.md"))
        raise BuildError(
            f"_toc.yml lists {name}, but there is no {name}.md.{suggestion(name, files)}"
        )


def _choose_pages(app: Sphinx, config: Config) -> None:
    """Number the chapters of the whole book, then drop those that a partial build leaves out."""
    config.toc_object_entries = False  # or a {py:function} would take a section's number
    site_map = config.external_site_map
    parts = site_map.root.subtrees
    config.proofbook_chapters = chapters = chapter_numbers(site_map)
    config.proofbook_names = names = short_names(chapters, map(docname, site_map))
    config.proofbook_only = only = os.environ.get("PROOFBOOK_ONLY", "").replace(",", " ").split()
    files = {name: page_file(app.srcdir, name) for name in site_map}
    present = {name: docname(name) + file.suffix for name, file in files.items() if file}
    config.include_patterns = [*config.include_patterns, *present.values()]
    if not only:
        _require_listed_files(app, [name for name in site_map if name not in present])
        return
    chosen = {p: [name for name in present if fnmatchcase(names[docname(name)], p)] for p in only}
    for pattern in (pattern for pattern, found in chosen.items() if not found):
        logger.error(
            f"PROOFBOOK_ONLY names {pattern}, but _toc.yml lists no such file that exists."
        )
    wanted = {name for found in chosen.values() for name in found}
    kept = [name for name in present if docname(name) not in chapters or name in wanted]
    for part in parts:
        part.items = [name for name in part.items if name in kept]
    site_map.root.subtrees = [part for part in parts if part.items]
    config.include_patterns = [present[name] for name in kept]


class ChapterNumbers(TocTreeCollector):
    """Numbers sections by their chapter's place in the whole book, through all of its parts."""

    def assign_section_numbers(self, env: BuildEnvironment) -> list[str]:
        before = env.toc_secnumbers
        super().assign_section_numbers(env)
        chapters = env.config.proofbook_chapters.items()
        for name, chapter in [(n, at) for page, at in chapters for n in with_sections(env, [page])]:
            if not (sections := env.toc_secnumbers.get(name)):
                continue
            sections.update({key: (chapter, *old[1:]) for key, old in sections.items() if old})
            for node in (env.titles[name], *env.tocs[name].findall(nodes.reference)):
                if node.get("secnumber"):
                    node["secnumber"] = [chapter, *node["secnumber"][1:]]
        return [name for name, now in env.toc_secnumbers.items() if now != before.get(name)]

    def process_doc(self, app: Sphinx, doctree: nodes.document) -> None:
        super().process_doc(app, doctree)
        this_page(app.env).figures = figures_in(app.env, doctree)

    def assign_figure_numbers(self, env: BuildEnvironment) -> list[str]:
        order = with_sections(env, [env.config.root_doc] * env.config.numfig)
        env.toc_fignumbers = figure_numbers(env, {name: pages(env)[name].figures for name in order})
        return []  # if any has changed, `updates` has every page written


def _announce_partial(app: Sphinx, doctree: nodes.document, _: str) -> None:
    if app.config.proofbook_only:
        notice = "This is a partial build: chapters may be missing, and references unchecked."
        doctree.insert(0, paragraph(notice, style="partial-build web-only"))


def setup(app: Sphinx) -> None:
    """Read the table of contents once `sphinx_external_toc` has."""
    app.setup_extension("sphinx_external_toc")
    app.add_config_value("proofbook_only", [], "env")
    app.add_config_value("proofbook_chapters", {}, "env")
    app.add_config_value("proofbook_names", {}, "env")
    app.connect("config-inited", _choose_pages, priority=950)
    # Sphinx lists the files late if it has a saved environment, but cells start to run early.
    app.connect("builder-inited", lambda app: app.env.find_files(app.config, app.builder))
    app.connect("doctree-resolved", _announce_partial)
    disable_builtin_toctree_collector(app)  # type: ignore[no-untyped-call]
    app.add_env_collector(ChapterNumbers)
    app.add_domain(Labels, override=True)
