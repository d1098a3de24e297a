"""The directives {counterexample} and {hypotheses}: why each hypothesis is there."""

from itertools import groupby
from typing import Any, ClassVar

from docutils import nodes
from sphinx.application import Sphinx

from ...display import as_json, words
from ...kernel.theorems import Theorem
from ...results.hypotheses import Refutation
from ...results.printed import kinds_of
from ...syntax.claims import Moments
from ...syntax.nodes import Node
from ...syntax.printing import sentence
from ...syntax.terms import Claim
from ..book import qualified
from ..legends import letters_in
from ..readback import definitions_in, read_back
from ..tree.elements import block, box, inline, joined, link, paragraph, rich, row, shown, table
from ..tree.kinds import Block, Setting, Shown
from .base import BookDirective, html_id, identity
from .chains import lemma_link
from .faults import MarkupError
from .premises import refutes_under
from .records import CounterexampleEntry
from .wording import by_name, clauses, separately, setting


def _verdict(found: Refutation) -> str:
    return f"The claim {read_back(sentence(found.claim), [found.claim])} can fail."


def _setting(found: Refutation) -> str:
    """What was dropped, what holds and what is false. A finite table has every moment."""
    kept = [claim for claim in found.assuming if not isinstance(claim, Moments)]
    dropped = [found.dropped] if found.dropped is not None else []
    leads = {"Drop the hypothesis that": dropped, "Suppose that": kept}
    opening = ". ".join(f"{lead} {clauses(separately(of))}" for lead, of in leads.items() if of)
    everything = definitions_in(*kept, *dropped, found.claim, *found.evidence.table.showing)
    given = setting(opening, definitions_in(*kept, *dropped), everything)
    letters = letters_in(*kept, *dropped, found.claim)
    return " ".join(filter(None, [letters, given, _verdict(found)]))


def _change(found: Refutation, source: Theorem) -> nodes.Element:
    """Beside its theorem, a counterexample need only say what has changed."""
    assert found.dropped is not None
    weaker = separately(claim for claim in found.assuming if claim not in source.hypotheses)
    instead = f", and suppose instead that {clauses(weaker)}" if weaker else ""
    dropped = clauses(separately([found.dropped]))
    change = f", drop the hypothesis that {dropped}{instead}."
    return paragraph("In ", lemma_link(source), f"{change} {_verdict(found)}")


class CounterexampleDirective(BookDirective):
    """A numbered exact table in which a claim is false."""

    required_arguments = 1
    has_content = True

    def _is_beside_source(self, found: Refutation, source: Theorem) -> bool:
        """Whether this page gives the theorem, under no hypothesis that rules the table out."""
        scopes = [scope for _, scope in self.env.temp_data.get("stated", {}).values()]
        scopes += self.env.temp_data.get("exercises", [])
        showing = [scope for scope in scopes if source in (*scope.parts, *scope.helpers)]
        cited = bool(showing) and all(scope.label for scope in showing)
        supposed = ([*s.in_force_at(source), *s.under.get(source, ())] for s in showing)
        return cited and all(refutes_under(found, each) for each in supposed)

    def build(self) -> list[nodes.Element]:
        name = self.arguments[0]
        found: Refutation = self.lookup(name, Refutation, "counterexample or without value")
        findings = found.evidence.findings(brief=True)
        entry = CounterexampleEntry(
            **self.entry(html_id("counterexample", *qualified(name, self.env.docname))),
            kind="Counterexample",
            number=f"{self.chapter}.{len(self.page.counterexamples) + 1}",
            title=found.title,
            key=identity(found),
            blocks=list(map(as_json, [words(_setting(found)), *findings])),
        )
        self.page.counterexamples.append(entry)
        dropped = [] if found.dropped is None else [found.dropped]
        about = *found.assuming, *dropped, found.claim, *found.evidence.table.showing
        self.displace(kinds_of(*about) | by_name(definitions_in(*about)))
        if self.scope:
            self.scope.interrupt()
        evidence = shown(entry.blocks)
        if found.source is not None and self._is_beside_source(found, found.source):
            evidence[0] = _change(found, found.source)
        head, body = (entry.label, [entry.title]), [Shown.of(*evidence), *self.body()]
        made = box("counterexample", *head, *body, id=entry.id, data_number=entry.number)
        return [self.showing(made, name, found)]


def _row(claims: list[Claim], reason: object) -> Block:
    """Hypotheses that are there for one reason: some counterexamples, or a term."""
    hypotheses = separately(claims)
    if not isinstance(reason, list):
        return row(clauses(hypotheses), words("The proof needs ", reason, " to exist.").rich)
    links = {each.title: link("refutation", identity(each), title=each.title) for each in reason}
    cases = (inline("span", f"{title} (", number, ").") for title, number in links.items())
    return row(clauses(hypotheses), joined(cases, " "))


class HypothesesDirective(BookDirective):
    """Each hypothesis of a result, with its counterexample or the term that it makes defined."""

    required_arguments = 1
    option_spec: ClassVar[dict[str, Any]] = {"besides": str.split}

    def build(self) -> list[nodes.Element]:
        result = self.result(self.arguments[0])
        besides = self.options.get("besides", ())
        earned = result.earned([self.lookup(name, Claim, "hypothesis") for name in besides])
        if not earned:
            raise MarkupError(f"{result.id} has no general part with a hypothesis to list.")
        groups = (list(pairs) for _, pairs in groupby(earned, lambda pair: id(pair[1])))
        rows = (_row([claim for claim, _ in pairs], pairs[0][1]) for pairs in groups)
        grid = table(["hypothesis", "what goes wrong without it"], block("tbody", *rows))
        named = definitions_in(
            *(node for pair in earned for node in pair if isinstance(node, Node))
        )
        self.displace(by_name(named))
        lead = [Setting.of(*rich(setting("", [], named)))] if named else []
        return [block("div.hypotheses", *lead, grid, data_result=result.id)]


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("counterexample", CounterexampleDirective)
    app.add_directive("hypotheses", HypothesesDirective)
