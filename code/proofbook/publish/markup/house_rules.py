"""What this book asks of its own pages, beyond what any page must do to build."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from ..tree.kinds import Box, Fold, Shown
from ..tree.writer import ancestors
from .records import Book, pages, this_page

logger = logging.getLogger(__name__)

HARMLESS = "harmless"  # the type of a warning that does not fail the build
# Sphinx's and MyST's warnings after which all of a page is still shown.
_PEDANTIC = re.compile(
    r"[Dd]uplicate (explicit target name|label (?!of equation)|reference definition)"
    r"|key is deprecated|Any number is not assigned|Unknown option keys|for label: 'footcite-"
)
_HOMES = {"answer": "question", "hint": "exercise", "solution": "exercise"}


def house_rules(env: BuildEnvironment, page: str) -> bool:
    """Whether `_config.yml` holds a page to these rules."""
    return any(fnmatchcase(page, pattern) for pattern in env.config.proofbook_house_rules)


def pages_named(env: BuildEnvironment, warning: str) -> set[str]:
    """Those whose files a warning mentions."""
    return {p for p in env.found_docs if re.search(rf"/{re.escape(p)}\.(md|ipynb|rst)", warning)}


def is_excused(env: BuildEnvironment, warning: str) -> bool:
    """Whether a warning loses nothing, and names no page that is held to these rules."""
    held = (house_rules(env, page) for page in pages_named(env, warning))
    return bool(_PEDANTIC.search(warning)) and not any(held)


def _breaches(node: Any) -> Iterator[str]:
    kind = node.get("kind")
    if isinstance(node, nodes.image) and not isinstance(node.parent, Shown):
        captioned = any(
            isinstance(each, nodes.figure) and each.next_node(nodes.caption)
            for each in ancestors(node)
        )
        if not (captioned and node.get("alt", "").strip()):
            yield (
                "A figure needs a caption and alt text. In a cell's metadata, write "
                "mystnb: {figure: {caption: ..., name: ...}, image: {alt: ...}}."
            )
    if "stderr" in node["classes"]:
        yield f"A cell wrote to standard error: {node.astext()}"
    if isinstance(node, Fold) and kind in _HOMES and node.parent.get("kind") != _HOMES[kind]:
        yield f"{{{kind}}} belongs inside {{{_HOMES[kind]}}}."
    if isinstance(node, Box):
        folds = [each["kind"] for each in node.children if isinstance(each, Fold)]
        if kind == "question" and "answer" not in folds:
            yield "A question needs an {answer}."
        if kind == "exercise" and (folds.count("solution") != 1 or "hint" not in folds):
            yield "An exercise needs a {hint} and one {solution}."


def _check_page(app: Sphinx, tree: nodes.document) -> None:
    if house_rules(app.env, app.env.docname) and not this_page(app.env).broken:
        for node in tree.findall(nodes.Element):
            for breach in _breaches(node):
                logger.error(breach, location=node)


def _check_results(_: Sphinx, env: BuildEnvironment) -> None:
    book = Book(env)
    for result in (each for each in book.results if each.kinds):
        rules = {
            "{proof}.": result.proved,
            "simulation: no cell shows a confirm(...) of it.": book.simulations(result),
        }
        for lacking in (rule for rule, met in rules.items() if not met):
            if house_rules(env, result.page) and not pages(env)[result.page].broken:
                logger.error(f"{result.id} has no {lacking}", location=(result.page, result.line))


def setup(app: Sphinx) -> None:
    """Check a page as it is read, and the results on every build."""
    app.connect("doctree-read", _check_page)
    app.connect("env-updated", _check_results)
