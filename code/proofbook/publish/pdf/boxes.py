"""Printing the book's own nodes: boxes, folds, proofs and the index."""

import re
from typing import Any

from docutils import nodes

from ..tree.kinds import (
    Box,
    Chain,
    Claim,
    Displayed,
    FinePrint,
    Fold,
    Formula,
    Picture,
    Proof,
    ProseStep,
    Setting,
    Shown,
    Steps,
    Table,
)
from ..tree.writer import WEB_ONLY, ancestors
from .calls import call, content
from .displays import DisplayPrinter, following
from .prose import styled
from .sizes import splits

_LEAD_IN = 240  # characters: a longer paragraph would leave a hole by moving to the next page
_LAST_WORDS = 900  # characters: a chapter's last page is not left with a scrap of these


def _folds(body: list[Any], *kinds: str) -> tuple[list[Any], list[Any]]:
    """The folds of these kinds, and the rest."""
    found = [each for each in body if isinstance(each, Fold) and each["kind"] in kinds]
    return found, [each for each in body if each not in found]


def _continued(printed: str, addition: str) -> str:
    """Add something to the last line of the last paragraph or list item."""
    end = re.search(r"(\s*\], tight: false, [^][]*\);)*\s*\Z", printed)
    assert end
    return printed[: end.start()] + addition + end[0]


class Printer(DisplayPrinter):
    """Writes one page as Typst markup."""

    visit_Setting = styled("setting")
    visit_ProofLabel, visit_Defined = styled("proof-label"), styled("defined")

    def visit_Box(self, node: Box) -> str:
        (label, title, body), kind, keys = node.parts, node["kind"], self.anchors()
        head = self.words(*label) if label else None, self.words(*title) if title else None
        if kind == "exercise":
            return self._exercise(node, head, keys)
        answers, body = _folds(body, "answer")
        text = self.each(body)
        for answer in answers:  # a footnote to the question's last words
            text = _continued(text, call("answer", self.words(*answer[1:])))
        listed = next(iter(node["ids"]), None) if kind == "result" else None
        details = {"keys": keys, "listed_as": listed, "splits": splits(node)}
        return call("statement", *head, content(text), kind=kind, **details)

    def _exercise(self, node: Box, head: tuple[object, object], keys: list[str]) -> str:
        """The hint and the solution go to the back of the book, and each end links to the other."""
        id, (folds, asked) = node["ids"][0], _folds(node.parts[2], "hint", "solution")
        body, helps, runs = self.words(*asked), [], _opens_with_words(asked)
        for at, fold in enumerate(folds):
            solves, key = fold["kind"] == "solution", self.key(f"{id}-help-{at}")
            self.waiting += [key, *map(self.key, fold["ids"])]
            own, text = self.anchors(), self.words(*fold[1:])
            back = (self.book.solutions if solves else self.book.hints).setdefault(self.chapter, [])
            details = {"keys": own, "exercise": self.key(id), "runs": _opens_with_words(fold[1:])}
            back.append(call("help", head[0], head[1] if solves else None, text, **details))
            helps.append((fold[0].astext(), key))
        details = {"keys": keys, "runs": runs, "splits": splits(node)}
        return call("exercise", *head, body, id=id, helps=helps, **details)

    def visit_Fold(self, node: Any) -> str:
        """Print has no folds: what the site folds stands open, under its summary."""
        if node["kind"] == "hidden":
            return self.each(node[1:])
        return call("aside", self.words(node[0]), content(self.each(node[1:])))

    def visit_Block(self, node: nodes.Element) -> str:
        if "option-reason" in node["classes"]:
            return call("option-reason", self.words(*node.children))
        return super().visit_Block(node)

    def visit_Claim(self, node: Any) -> str:
        *letter, sentence = node.children
        if not letter and isinstance(sentence[0], Formula):
            return call("bare-claim", self.words(sentence))
        tag = letter[0].astext() if letter else None
        return call("claim", tag, self.words(sentence), sticky=_precedes_fine_print(node))

    def visit_FinePrint(self, node: Any) -> str:
        """The standing is printed with the fine print before it, if there is any."""
        if _is_standing(node):
            shared = isinstance(node.previous_sibling(), FinePrint)
            return "" if shared else call("fine-print", None, standing=self.words(*node))
        if _is_standing(below := following(node)):
            return call("fine-print", self.words(*node), standing=self.words(*below))
        return call("fine-print", self.words(*node), sticky=_precedes_fine_print(node))

    def visit_Shown(self, node: Any) -> str:
        """A sentence that comes before a chart is its heading."""
        printed, rest = "", list(node.children)
        while rest:
            part = rest.pop(0)
            if isinstance(part, nodes.paragraph) and isinstance(following(part), Picture):
                printed += call("charted", self.words(*part), self.words(rest.pop(0)))
            else:
                printed += self.write(part)
        return call("shown", content(printed))

    def visit_Displayed(self, node: Any) -> str:
        return call("conclusion", self.words(*node))

    def visit_Formula(self, node: Any) -> str:
        return self.placed(call("claimed", self.formula(node)))

    def visit_paragraph(self, node: Any) -> str:
        """Words stay on the page of the calculation, table, claim or fine print that follows."""
        below = following(node)
        if _leads_in(node):
            return call("lead-in", content(self.inside(node)))
        built = isinstance(node.parent, Shown) and below is not None
        tabled = built and below.next_node(Table, include_self=True)
        opens_claims = isinstance(below, Claim) and node.next_node(Displayed) is None
        displays = isinstance(below, nodes.math_block) and len(node.astext()) < 2 * _LEAD_IN
        if tabled or opens_claims or displays or isinstance(below, FinePrint):
            return call("kept-with-next", content(super().visit_paragraph(node)))
        if (isinstance(node.parent, Box) and node.next_node(Displayed)) or _ends_chapter(node):
            return call("kept-whole", content(super().visit_paragraph(node)))
        return super().visit_paragraph(node)

    def visit_Proof(self, node: Any) -> str:
        """The label shares a line with the first words, and the end mark with a last paragraph."""
        first, *rest, _ = node.children
        bare = isinstance(first, nodes.paragraph) and len(first) == 2
        if bare and rest and isinstance(rest[0], Steps) and isinstance(rest[0][0], Setting):
            rest[0][0][:0], first = first.children, nodes.container()
        body = self.each([first, *rest])
        if body.endswith("\n\n"):
            return call("proof", content(_continued(body, call("qed"))))
        return call("proof", content(body), ended=_last_step(node) is not None)

    def visit_Chain(self, node: Any) -> str:
        (*letter, start), *steps = (line.children for line in node.children)
        tag = letter[0].astext() if letter else None
        lines = [{"keys": self.anchors(), "letter": tag, "formula": self.formula(start)}]
        for relation, formula, reason, mark in steps:
            line = {"relation": self.words(relation), "formula": self.formula(formula)}
            lines.append(
                line | {"reason": self.words(reason[0]), "kind": mark["html"]["data-kind"]}
            )
        return call("chain", lines, ends_proof=_ends_proof(node))

    def visit_ProseStep(self, node: Any) -> str:
        kind, body = node["html"]["data-kind"], self.each(node[:-1])
        body = _continued(body, call("qed")) if _ends_proof(node) else body
        return call("prose-step", kind, content(body), sticky=_precedes_fine_print(node))

    def visit_Index(self, node: Any) -> str:
        """The site's section numbers become page numbers."""
        printed = ""
        for initial, *entries in (group.children for group in node.children):
            printed += call("index-letter", self.words(initial))
            for entry in entries:
                links = [each for each in entry if isinstance(each, nodes.reference)]
                taught = [each for each in links if each.astext() != "glossary"]
                keys = map(self.target, taught or links)
                printed += call("index-entry", self.words(entry[0]), [*filter(None, keys)])
        return call("book-index", content(printed))


def _leads_in(node: nodes.Node) -> bool:
    """Whether this is a short paragraph that introduces a calculation or a step in words."""
    below = following(node)
    short = len(node.astext()) < _LEAD_IN and node.next_node(Displayed) is None
    introduces = isinstance(below, Steps) and not isinstance(below[0], Setting)
    return short and (introduces or isinstance(below, ProseStep))


def _ends_chapter(node: nodes.Node) -> bool:
    last = node.next_node(descend=False, ascend=True) is None
    return last and isinstance(node.parent, nodes.section) and len(node.astext()) < _LAST_WORDS


def _last_step(proof: Any) -> nodes.Node | None:
    """The chain or the step in words that ends a proof, if its last line can take the end mark."""
    last = proof[-2]
    if isinstance(last, Steps):
        last = [each for each in proof[-2] if WEB_ONLY.isdisjoint(each["classes"])][-1]
        return last if isinstance(last, Chain) and len(last) > 1 else None
    return last if isinstance(last, ProseStep) and type(last[-2]) is nodes.paragraph else None


def _ends_proof(node: nodes.Node) -> bool:
    return any(isinstance(each, Proof) and _last_step(each) is node for each in ancestors(node))


def _is_standing(node: nodes.Node) -> bool:
    return isinstance(node, FinePrint) and "standing" in node["classes"]


def _precedes_fine_print(node: nodes.Node) -> bool:
    """Fine print is never all that a box carries over to a new page."""
    return isinstance(following(node), FinePrint)


def _opens_with_words(body: list[nodes.Node]) -> bool:
    """Whether a heading can run on into the first of these."""
    return bool(body) and type(body[0]) is nodes.paragraph and not _leads_in(body[0])
