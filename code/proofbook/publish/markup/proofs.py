"""The directives {result}, {proof}, {steps}, {prose} and {quoted}."""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.utils.roman import toRoman
from sphinx.application import Sphinx

from ...results.numbered import Part, lemmas_of, resting_on
from ...results.printed import key_of
from ..book import qualified
from ..readback import printed
from ..tree.elements import Link, box, fold, inline, link, mark, paragraph, symbol
from ..tree.kinds import Block, FinePrint, Proof, ProofLabel, ProseStep, Steps
from .authored import Statement
from .base import BookDirective, html_id, identity
from .chains import chain
from .faults import MarkupError, refuse_raw, refuse_typed_formulas
from .premises import refutes_under
from .records import Book, ResultEntry, StepsEntry
from .slots import Slot
from .sources import source_fold
from .statements import DISPLACED, Scope, preamble, preamble_alone, statement


def _standing(book: Book, id: str) -> FinePrint:
    result = next(each for each in book.results if each.id == id)
    *stronger, weakest = book.supports(result)
    sign = inline("span", weakest.sign, aria_hidden="true")
    words = weakest.partly if stronger else weakest.meaning
    return FinePrint.of(sign, f" {words}", selector=".standing", data_standing=weakest.standing)


def _mentions(node: nodes.Element) -> list[str]:
    """The ids of the results that the words cite."""
    return [each["target"] for each in node.findall(Link) if each["kind"] == "result"]


def _words(directive: BookDirective, scope: Scope) -> list[nodes.Node]:
    """The content of a result or proof. Each step that is counted must be in plain sight."""
    page, earlier = directive.page, len(directive.page.steps)
    with directive.inside(scope):
        body = directive.body()
    refuse_raw(body)
    seen = sum(isinstance(node, Steps | ProseStep) for node in body)
    if seen != len(page.steps) - earlier and not page.broken:
        raise MarkupError(
            f"Put each {{steps}}, {{prose}} and {{quoted}} directly in this {{{directive.name}}}, "
            "with no list, quotation or other directive around it."
        )
    return body


class ResultDirective(BookDirective):
    """A numbered box: the statement, any conclusion that is not checked, and the standing."""

    required_arguments = 1
    has_content = True
    option_spec: ClassVar[dict[str, Any]] = {"builds-on": str.split}

    def _stated(self, scope: Scope) -> list[nodes.Node]:
        """Words that place no claim are followed by a statement in the build's own order."""
        body = _words(self, scope)
        end = next((i for i, node in enumerate(body) if isinstance(node, ProseStep)), len(body))
        if not (scope.parts or body[end:]):
            raise MarkupError(f"{scope.owner} has no checked part, so it needs {{quoted}}.")
        if not any(node.next_node(Slot) for node in body):
            return [*body[:end], *([statement(scope)] if scope.parts else []), *body[end:]]
        module, _ = qualified(self.arguments[0], self.env.docname)
        earlier = {id: each for id, (_, each) in self.env.temp_data["stated"].items()}
        words, fine_print = Statement(scope, vars(self.module(module)), earlier).filled(body)
        return [*words, *fine_print]

    def build(self) -> list[nodes.Element]:
        result = self.result(self.arguments[0])
        entry = ResultEntry(
            **self.entry(result.id),
            kind=result.kind,
            number=self.number(result.id),
            title=result.title,
            simulation_keys=list(map(key_of, result.parts)),
            counterexample_keys=list(map(identity, result.counterexamples)),
            builds_on=self.options.get("builds-on", []),
            kinds=[printed(part).kind for part in result.parts],
        )
        self.page.results.append(entry)
        scope = Scope(result.id, result.parts, entry.label)
        self.env.temp_data.setdefault("stated", {})[result.id] = entry, scope
        self.env.temp_data["stated_in"] = self.state_machine.node
        body = self._stated(scope)
        for found in (each for each in result.counterexamples if each.source in result.parts):
            assert found.source is not None
            if not refutes_under(found, scope.in_force_at(found.source)):
                raise MarkupError(
                    f"The counterexample at {found.place} does not meet all that {result.id} "
                    "supposes for that claim. Give each claim only its own hypotheses."
                )
        self.legend.update(scope.legend)
        made = box(
            "result",
            link("permalink", result.id, entry.label),
            [result.title],
            *body,
            Block(fill=_standing, arguments=[result.id]),
            id=result.id,
            data_kind=result.kind.lower(),
            data_number=entry.number,
        )
        refuse_typed_formulas(made)
        return [self.showing(made, self.arguments[0], *result.parts)]


def _labelled(proof: Proof, label: str) -> Proof:
    """The proof, with a label that runs into its first words, and the end mark."""
    first: nodes.Node = proof
    while isinstance(first, Block) and first.children:
        first = first[0]
    if not isinstance(first, nodes.paragraph):
        proof.insert(0, first := paragraph())
    first[:0] = [ProofLabel.of(label), nodes.Text(" ")]
    proof += paragraph(*symbol("∎", "End of proof"), style="qed")
    return proof


class ProofDirective(BookDirective):
    """The proof of a result stated earlier on the page. It must show the lines of every part."""

    required_arguments = 1
    has_content = True

    def build(self) -> list[nodes.Element]:
        id = self.result(self.arguments[0]).id
        if id not in self.env.temp_data.get("stated", {}):
            raise MarkupError(f"This proof needs {{result}} {id} before it, on the same page.")
        entry, scope = self.env.temp_data["stated"][id]
        entry.proved = True
        earlier = len(self.page.steps)
        defined = {n for n, m in self.legend.items() if " = " in m or m == DISPLACED}
        scope.displace({n: m for n, m in self.legend.items() if n in {*scope.legend, *defined}})
        body = _words(self, scope)
        shown = {steps.key for steps in self.page.steps[earlier:]}
        for part in scope.parts:
            if identity(part) not in shown and not self.page.broken:
                raise MarkupError(
                    f"The proof of {id} leaves out {scope.letter(part) or 'its claim'}, "
                    f"stated at {part.place}. Print its lines with {{steps}}."
                )
        proof = Proof.of(*body, id=f"proof-{id}", data_result=id)
        refuse_typed_formulas(proof)
        entry.mentions = _mentions(proof)
        beside = self.env.temp_data["stated_in"] is self.state_machine.node
        follows = beside and self.page.results[-1] is entry
        return [_labelled(proof, "Proof." if follows else f"Proof of {entry.label}.")]


class UncheckedProofDirective(BookDirective):
    """{prf:proof}. That of sphinx-proof can begin only with words."""

    has_content = True
    option_spec: ClassVar[dict[str, Any]] = {"class": directives.class_option}

    def build(self) -> list[nodes.Element]:
        proof = _labelled(Proof.of(*self.body()), "Proof (not checked).")
        folded = "dropdown" in self.options.get("class", ())
        return [fold("dropdown", "Proof", proof) if folded else proof]


class StepsDirective(BookDirective):
    """The lines of one checked part, with their source."""

    required_arguments = 1

    def _tag(self, scope: Scope, part: Part) -> str:
        """A part's letter, or the next Roman numeral for a helper that the parts rest on."""
        if part in scope.parts or not any(part in resting_on(each) for each in scope.parts):
            return scope.letter(part) if part in scope.claims else ""
        helpers = [e for e in self.page.steps if e.owner == scope.owner and e.tag and not e.is_part]
        return f"({toRoman(len(helpers) + 1).lower()})"

    def build(self) -> list[nodes.Element]:
        part, scope = self.part(self.arguments[0]), self.scope or Scope()
        module, name = qualified(self.arguments[0], self.env.docname)
        view, key, anchor = printed(part), identity(part), html_id("steps", module, name)
        if scope.owner and any(e.key == key and e.owner == scope.owner for e in self.page.steps):
            raise MarkupError(f"The lines of {name} are already in {scope.owner}.")
        repeats = self.env.new_serialno(anchor)
        entry = StepsEntry(
            **self.entry(f"{anchor}-{repeats + 1}" if repeats else anchor),
            kind=view.kind,
            count=len(view.lines),
            owner=scope.owner,
            key=key,
            is_part=part in scope.parts,
            tag=self._tag(scope, part),
            lemmas=list(map(identity, lemmas_of(part))),
        )
        self.page.steps.append(entry)
        scope.move_to(self.state_machine.node)
        content = *preamble(scope, part), chain(part, entry.tag, scope.owner)
        self.displace(scope.legend)
        source = source_fold(part.place, name)
        made = Steps.of(*content, source, id=entry.id, data_kind=view.kind)
        made["whole"] = preamble_alone(Scope(), part)
        if scope.label:
            made["under_box"] = scope.label, preamble_alone(scope, part)
        return [self.showing(made, self.arguments[0], part)]


class ProseDirective(BookDirective):
    """One step that is argued in words, or quoted. It is marked and counted as such."""

    has_content = True

    def build(self) -> list[nodes.Element]:
        if not self.content:
            raise MarkupError(f"{{{self.name}}} needs its argument, in words.")
        step = ProseStep.of(*self.body(), mark(self.name), data_kind=self.name)
        owner = self.scope.owner if self.scope else ""
        where = self.entry("")
        self.page.steps.append(
            StepsEntry(**where, kind=self.name, count=1, owner=owner, mentions=_mentions(step))
        )
        return [step]


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("result", ResultDirective)
    app.add_directive("proof", ProofDirective)
    app.add_directive_to_domain("prf", "proof", UncheckedProofDirective, override=True)
    app.add_directive("steps", StepsDirective, override=True)  # sphinx-design has one
    app.add_directive("prose", ProseDirective)
    app.add_directive("quoted", ProseDirective)
