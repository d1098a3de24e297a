"""Printers for the book's own markup: results, proofs, questions, exercises and the index."""

import re

from selectolax.lexbor import LexborNode as Node

from .calls import Content, Value, call
from .page import Page, attribute, child, classes, prints, unprintable, words
from .text import breakable, latex_of

_LEAD_IN = 400  # characters: a longer paragraph would leave a hole by moving to the next page


def _head(page: Page, node: Node) -> tuple[Node, str, Content | None]:
    """A box's heading, its label, such as "Theorem 2.2", and its title."""
    head = child(node, "box-head")
    label = head and child(head, "box-label")
    if head is None or label is None:
        raise unprintable(node)
    title = page.content(head, label)
    return head, words(label), title if title and title.html.strip() else None


def _run_in(node: Node, *skipped: Node | None) -> bool:
    """Let an element's first paragraph continue the line of its label, if it begins with one."""
    skip = {each.mem_id for each in skipped if each is not None}
    first = next((each for each in node.iter() if each.mem_id not in skip), None)
    if first is None or first.tag != "p" or attribute(first, "id"):
        return False
    first.unwrap()
    return True


def _continued(printed: str, addition: str) -> str:
    """Add something to the last line of the last paragraph or list item."""
    return re.sub(r"(\s*</(p|li|ul|ol)>)*\s*\Z", lambda end: addition + end[0], printed, count=1)


@prints("div.box")
def box(page: Page, node: Node) -> str:
    keys, kind = page.anchors(), classes(node)[-1]
    head, label, title = _head(page, node)
    listed = attribute(node, "id") if kind == "result" else None
    body = page.content(node, head)
    return call("statement", label, title, body, kind=kind, keys=keys, listed_as=listed)


@prints("div.claim")
def claim(page: Page, node: Node) -> str:
    letter = child(node, "letter")
    _run_in(node, letter)
    return call("claim", words(letter) if letter else None, page.content(node, letter))


@prints("span.formula")
def claimed_formula(page: Page, node: Node) -> str:
    return page.placed(call("claimed", breakable(latex_of(node))))


@prints("div.question")
def question(page: Page, node: Node) -> str:
    """The answer becomes a footnote to the question's last words."""
    keys, answer = page.anchors(), child(node, "answer")
    head, label, title = _head(page, node)
    body = page.children(node, head, answer).rstrip()
    if answer is not None:
        summary = child(answer, "summary")
        _run_in(answer, summary)
        body = _continued(body, call("answer", page.content(answer, summary)))
    return call("statement", label, title, Content(body), kind="question", keys=keys)


@prints("p.setting")
def setting(page: Page, node: Node) -> str:
    return call("setting", page.content(node))


@prints("p")
def paragraph(page: Page, node: Node) -> str:
    """Words that introduce a calculation stay on its page."""
    following = node.next
    while following is not None and not following.is_element_node:
        following = following.next
    introduces = following is not None and {"steps", "prose-step"} & {*classes(following)}
    if introduces and len(words(node)) < _LEAD_IN:
        return call("lead-in", page.content(node))
    return f"<p>{page.children(node)}</p>"


@prints("div.shown")
def shown(page: Page, node: Node) -> str:
    return call("shown", page.content(node))


@prints("span.proof-label")
def proof_label(page: Page, node: Node) -> str:
    return call("proof-label", page.content(node))


@prints("div.proof")
def proof(page: Page, node: Node) -> str:
    """The label shares a line with the first words, and the end mark with a last paragraph."""
    label, first = node.css_first(".proof-label"), node.css_first(".steps > .setting")
    if label and first and (opening := label.parent) and words(opening) == words(label):
        following = next(each for each in node.iter() if each.mem_id != opening.mem_id)
        if first.parent and first.parent.mem_id == following.mem_id:
            first.inner_html = f"{label.html} {first.inner_html}"
            opening.decompose()
    body = page.children(node, child(node, "qed")).rstrip()
    if body.endswith("</p>"):
        return call("proof", Content(_continued(body, call("qed"))))
    return call("proof", Content(body), ended=False)


def _line(page: Page, node: Node) -> dict[str, Value]:
    names = ("letter", "relation", "formula", "reason", "mark")
    letter, relation, formula, reason, mark = known = [child(node, name) for name in names]
    if id := attribute(node, "id"):
        page.waiting.append(page.key(id))
    if formula is None or page.children(node, *known).strip():
        raise unprintable(node)
    return {
        "keys": page.anchors(),
        "letter": words(letter) if letter else None,
        "relation": page.content(relation),
        "formula": breakable(latex_of(formula)),
        "reason": page.content(reason),
        "kind": attribute(mark, "data-kind") if mark else None,
    }


@prints("div.chain")
def chain(page: Page, node: Node) -> str:
    return call("chain", [_line(page, line) for line in node.iter()])


@prints("span.mark")
def mark(page: Page, node: Node) -> str:
    return page.placed(call("mark", attribute(node, "data-kind")))


@prints("div.prose-step")
def prose_step(page: Page, node: Node) -> str:
    return call("prose-step", page.content(node, child(node, "mark")))


@prints("dfn")
def defined_term(page: Page, node: Node) -> str:
    return call("defined", page.content(node))


@prints("div.exercise")
def exercise(page: Page, node: Node) -> str:
    """The hint and the solution go to the back of the book, and each end links to the other."""
    id, keys = attribute(node, "id"), page.anchors()
    head, label, title = _head(page, node)
    hint, solution = child(node, "hint"), child(node, "solution")
    _run_in(node, head)
    body = page.content(node, head, hint, solution)
    helps = []
    solutions = page.book.solutions.setdefault(page.number, [])
    for name, fold, gathered in (
        ("Hint", hint, page.book.hints),
        ("Solution", solution, solutions),
    ):
        if fold is None:
            continue
        key = page.key(attribute(fold, "id") or f"{name.lower()}-{id}")
        page.waiting.append(key)
        summary, own = child(fold, "summary"), page.anchors()
        runs = _run_in(fold, summary)
        text = page.content(fold, summary)
        shown = title if fold is solution else None
        gathered.append(
            call("help", label, shown, text, keys=own, exercise=page.key(id), runs=runs)
        )
        helps.append((name, key))
    return call("exercise", label, title, body, keys=keys, id=id, helps=helps)


@prints("div.book-index")
def index(page: Page, node: Node) -> str:
    return call("book-index", page.content(node))


@prints("p.index-letter")
def index_letter(page: Page, node: Node) -> str:
    return call("index-letter", page.content(node))


@prints("p.index-entry")
def index_entry(page: Page, node: Node) -> str:
    """The site's section numbers become page numbers."""
    term = child(node, "index-term")
    locators = node.css("a.locator")
    if term is None or page.children(node, term, *locators).strip(", \n"):
        raise unprintable(node)
    targets = (page.target(attribute(locator, "href")) for locator in locators)
    return call("index-entry", page.content(term), [key for key in targets if key])
