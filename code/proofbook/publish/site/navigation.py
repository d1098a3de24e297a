"""The contents by part, a chapter's sections and its neighbours."""

from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ...edition import EDITION
from ..markup.contents import parts
from ..tree.writer import ancestors
from .fragments import html_of
from .plain import plain


@dataclass(frozen=True)
class ContentsLine:
    """A line of the contents. The title is HTML."""

    url: str
    number: str
    title: str
    current: bool = False


def number(env: BuildEnvironment, docname: str, anchor: str = "") -> str:
    """The number of a chapter or, given "#id", of a section. Empty if it has none."""
    return ".".join(map(str, env.toc_secnumbers.get(docname, {}).get(anchor) or ()))


def _sections(app: Sphinx, docname: str) -> list[ContentsLine]:
    entries = []
    for link in app.env.tocs[docname].findall(nodes.reference):
        lists = sum(isinstance(node, nodes.bullet_list) for node in ancestors(link))
        if lists == 2:
            anchor = link["anchorname"]
            title = html_of(app, *link.children)
            entries.append(ContentsLine(anchor, number(app.env, docname, anchor), title))
    return entries


def _add_navigation(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    env = app.env
    listed = parts(env)
    order = [name for _, names in listed for name in names]
    entries = {
        name: ContentsLine(
            context["pathto"](name),
            number(env, name),
            html_of(app, *env.titles[name].children),
            name == page,
        )
        for name in order
    }
    root = env.config.root_doc
    entries = {root: ContentsLine(context["pathto"](root), "", "Preface", page == root), **entries}
    context["front"] = entries[root]
    context["parts"] = [
        (caption, [entries[n] for n in names]) for caption, names in listed if names
    ]
    context["edition"] = EDITION
    if page in entries:
        reading = [None, *entries.values(), None]
        place = list(entries).index(page)
        context["before"], context["after"] = reading[place], reading[place + 2]
        context["sections"] = [] if page == root else _sections(app, page)
        context["plain_title"] = plain(env.titles[page])


def setup(app: Sphinx) -> None:
    """Give the template its navigation."""
    app.connect("html-page-context", _add_navigation)
