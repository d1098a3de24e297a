"""Figures are numbered from a list for each page, since Sphinx would load every page's tree."""

from collections import Counter
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment

from ..tree.writer import ancestors


class Figure(NamedTuple):
    """Whatever Sphinx numbers as it does figures, such as a table or an equation."""

    kind: str
    id: str
    section: str  # the anchor of the section that it is in


def figures_in(env: BuildEnvironment, tree: nodes.document) -> list[Figure]:
    """In reading order. A figure or table without a caption has no number."""
    found = []
    for node in (each for each in tree.findall(nodes.Element) if each["ids"]):
        titled = env.domains["std"].get_numfig_title(node)
        domains = (each for each in env.domains.values() if titled or each.name != "std")
        if kind := next(filter(None, (d.get_enumerable_node_type(node) for d in domains)), None):
            around = (each for each in ancestors(node) if isinstance(each, nodes.section))
            found.append(
                Figure(kind, node["ids"][0], next((f"#{s['ids'][0]}" for s in around), ""))
            )
    return found


def figure_numbers(env: BuildEnvironment, figures: dict[str, list[Figure]]) -> dict[str, Any]:
    """The value of `env.toc_fignumbers`, for these pages in this order."""
    counts, numbers = Counter[object](), dict[str, Any]()
    for page, listed in figures.items():
        sections = env.toc_secnumbers.get(page, {})
        for kind, id, anchor in listed:
            section = sections.get(anchor) or sections.get("") or ()
            place = section[: env.config.numfig_secnum_depth]
            counts[kind, place] += 1
            numbers.setdefault(page, {}).setdefault(kind, {})[id] = (*place, counts[kind, place])
    return numbers


class Labels(StandardDomain):
    """Loads a tree once for a run of `{numref}` roles, and not once for each."""

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env)
        self._tree = lru_cache(maxsize=2)(env.get_doctree)

    def resolve_xref(self, env: Any, page: str, builder: Any, role: str, *link: Any) -> Any:
        if role == "numref":
            env = SimpleNamespace(**vars(env), get_doctree=self._tree)
        return super().resolve_xref(env, page, builder, role, *link)
