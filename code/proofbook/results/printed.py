"""Each checked part in the words and LaTeX of the page. Nothing that is printed is typed twice.

Text here has $inline math$ and no other markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Literal, TypeAlias

from ..display import Grid, Shown, Words, words
from ..kernel.theorems import Instance, Theorem
from ..refute import Table
from ..syntax import chains, statistics, terms
from ..syntax.binders import BigSum, Derivative, Particular
from ..syntax.claims import Binary, Independent
from ..syntax.families import Index, Sample
from ..syntax.legend import (
    Described,
    Kinds,
    by_kind,
    defining,
    definitions,
    let,
    letters,
    provided_that,
    written_as,
)
from ..syntax.models import Do, Model, Outcome
from ..syntax.names import typeset
from ..syntax.nodes import Node, walk
from ..syntax.notation import several
from ..syntax.printing import RELATIONS, latex, sentence, series
from ..syntax.reasons import Definition, Nonnegative, Rule, Vanishes
from .families import typesetting
from .families.lettering import letter
from .families.stating import abbreviations, conditions, real_numbers
from .general import nickname
from .numbered import Part, mentioned
from .special import Example, Family

Letters: TypeAlias = dict[Any, Described]
Legend: TypeAlias = dict[str, str]  # each name in LaTeX, and its latest kind or definition

_NOTIONS: dict[type, str] = {
    statistics.Probability: "a probability is the mean of an indicator",
    statistics.Variance: "definition of variance",
    statistics.Deviation: "definition of standard deviation",
    statistics.Covariance: "definition of covariance",
    statistics.Correlation: "definition of correlation",
    terms.Minimum: "definition of the minimum",
    terms.Maximum: "definition of the maximum",
    Derivative: "differentiating",
    terms.Sign: "definition of the sign",
    terms.Comparison: "conditioning on an event",
    Do: "definition of an intervention",
    Outcome: "definition of a potential outcome",
}


@dataclass(frozen=True)
class Reason:
    """Why a line follows. It leads to a rule in the appendix, to a lemma, or nowhere.

    For a lemma, `words` is its nickname and may be empty; `detail` says what was put into it.
    """

    words: str
    rule: str | None = None
    lemma: Theorem | None = None
    detail: str = ""


@dataclass(frozen=True)
class Line:
    """One step: a relation and a formula in LaTeX, the reasons, and the author's remark."""

    relation: str
    formula: str
    reasons: tuple[Reason, ...]
    note: str = ""


@dataclass(frozen=True, repr=False)
class Printed(Shown):
    """A part's statement and proof. Definitions are LaTeX equations, earlier ones first."""

    kind: Literal["general", "special"]
    hypotheses: tuple[str, ...]
    definitions: tuple[str, ...]  # those that the statement uses
    claim: str
    almost_surely: bool  # whether the claim is about random values
    proof_definitions: tuple[str, ...]  # those that only the proof uses
    start: str
    lines: tuple[Line, ...]
    family: str = ""  # completes "Checked for ..."
    table: Table | None = None
    letters: str = ""  # as in "Let a be a constant."
    about: tuple[Node, ...] = ()  # the claims whose function values the table shows

    def blocks(self) -> list[Words | Grid]:
        rows = [(f"${self.start}$", "")]
        for line in self.lines:
            why = ", ".join(reason.words or "a lemma" for reason in line.reasons)
            rows.append((f"${line.relation} {line.formula}$", why))
        scope = f" for {self.family}" if self.family else ""
        verdict = f"Every step checks{scope}: ${self.claim}$"
        if self.hypotheses:
            verdict += f"{provided_that(self.hypotheses)}."
        named = [f"${each}$" for each in (*self.definitions, *self.proof_definitions)]
        setting = f"{self.letters} {f'Write {series(named)}.' if named else ''}".strip()
        table = self.table.layout(self.about) if self.table else []
        opening = [words(setting)] if setting else []
        return [*opening, *table, words(verdict), Grid(("line", "reason"), tuple(rows))]


def definitions_in(*nodes: Node) -> tuple[str, ...]:
    """The equation that defines each name in the nodes."""
    return tuple(map(defining, definitions(*nodes)))


def letters_of(*subjects: Part | Node) -> Letters:
    """Each letter that needs introducing, with its kind."""
    found: Letters = letters(*mentioned(*subjects))
    for family in (each for each in subjects if isinstance(each, Family)):
        for symbol, name in real_numbers(family.setting, family.lines).items():
            found[symbol] = "real number", [name]
    return found


def to_introduce(found: Letters, *subjects: Part | Node) -> list[Described]:
    """The letters, less any size that an index runs up to. That is plainly a whole number."""
    counts = {node.over for node in walk(*mentioned(*subjects)) if isinstance(node, Index)}
    return [described for letter, described in found.items() if letter not in counts]


def _kinds(subjects: Sequence[Part | Node]) -> Kinds:
    """Beside other parts, the words that name a family introduce its letters."""
    others = [each for each in subjects if not isinstance(each, Family)]
    return by_kind(to_introduce(letters_of(*(others or subjects)), *subjects))


def letters_in(*subjects: Part | Node) -> str:
    """The sentence that introduces the subjects' letters."""
    return let(_kinds(subjects))


def _all_letters(*subjects: Part | Node) -> list[Described]:
    """Each letter with its kind, even one that commonly goes without saying."""
    said = letters_of(*subjects)
    found = [*said.values()]
    for each in subjects:
        if isinstance(each, Family):
            for name in (n for n in each.setting.parameters(*each.lines) if n not in said):
                noun = "function" if isinstance(name, type) else "real number"
                found.append((noun, [f"${letter(name)}$"]))
    for node in walk(*mentioned(*subjects)):
        if isinstance(node, terms.Symbol) and not isinstance(node, Index) and node not in said:
            found.append(("random variable", written_as(node)))
    return found


def _entries(noun: str, names: Sequence[str]) -> Legend:
    return {n.strip("$"): noun.replace("real number", "constant") for n in names if n != "…"}


def kinds_of(*subjects: Part | Node) -> Legend:
    """The kind of each of the subjects' letters."""
    found: Legend = {}
    for described in _all_letters(*subjects):
        found = _entries(*described) | found
    return found


def letters_in_proof(part: Part, besides: Sequence[Part] = (), legend: Legend | None = None) -> str:
    """The same for a part with its steps, less the letters that already have their kinds.

    The `legend` gains the part's letters. Those that it lacks are read as in the parts `besides`.
    """
    legend = {} if legend is None else legend
    known = kinds_of(*besides) | legend
    steps = () if isinstance(part, Family) else part.proof.steps
    subjects = [part, *(step.claim for step in steps)]
    counters = {sentence(node) for node in walk(*mentioned(*besides)) if isinstance(node, Index)}
    needed, news = _kinds(subjects), list[Described]()
    for noun, names in _all_letters(*subjects):
        entries = _entries(noun, names)
        fits = {*entries.values(), *["positive whole number"] * (noun == "real number")}
        evident = names[0] in counters or names[0] not in needed.get(noun, ())
        evident |= bool(besides) and noun == "function"  # the brackets say so
        meanings = [known.get(name) for name in entries]
        if not all(each in fits if each else evident for each in meanings):
            news.append((noun, names))
            legend |= entries
        else:
            legend |= {name: known.get(name, kind) for name, kind in entries.items()}
    return let(by_kind(news))


def _definition(subject: Node | type[Node]) -> Reason:
    if isinstance(subject, terms.Named):
        return Reason(f"definition of ${typeset(subject.name)}$", "definitions")
    notion = subject if isinstance(subject, type) else type(subject)
    return Reason(_NOTIONS.get(notion, "definition"), "definitions")


def _why_nonnegative(term: terms.Term) -> str:
    match term:
        case statistics.Variance():
            return "a variance is nonnegative"
        case terms.Power(_, 2):
            return "a square is nonnegative"
        case statistics.Expectation(_, terms.Power(_, 2)):
            return "a mean square is nonnegative"
        case BigSum(body=terms.Power(_, 2)):
            return "a sum of squares is nonnegative"
        case statistics.Expectation():
            return "the mean of a nonnegative term is nonnegative"
    return sentence(term >= 0)


def _substitution(pairs: Sequence[tuple[Any, Any]]) -> str:
    """What was put into a lemma, unless that is harder to read than the step itself."""
    if any(getattr(old, "sort", "") == "family" for old, _ in pairs):
        return ""
    texts = [(", ".join(map(latex, several(new))), latex(old)) for old, new in pairs]
    swaps = [f"${new}$ for ${old}$" for new, old in texts if new != old]
    return f"with {series(swaps)}" if 0 < len(swaps) <= 2 else ""


def _reason(cited: chains.Reason, models: list[Model]) -> Reason:
    match cited:
        case Rule(name, words):
            return Reason(words, name)
        case Theorem():
            return Reason(nickname(cited), lemma=cited)
        case Instance(lemma, _, (low, high)):
            interval = f"between ${latex(low)}$ and ${latex(high)}$"
            return Reason(
                nickname(lemma) or "the sign of the derivative", lemma=lemma, detail=interval
            )
        case Particular(claim):
            return _reason(claim, models)
        case Sample(_, alike):
            return Reason(
                "the cases are independent" + " and identically distributed" * alike, "samples"
            )
        case Instance(lemma, replacements, _, functions):
            detail = _substitution([*functions, *replacements.items()])
            return Reason(nickname(lemma), lemma=lemma, detail=detail)
        case Definition(subject):
            return _definition(subject)
        case Nonnegative(term):
            return Reason(_why_nonnegative(term), "nonnegative")
        case Vanishes():
            return Reason("a nonnegative term with mean 0 is 0", "vanishes")
        case Independent():
            return Reason("independence", "independence")
        case Binary(binary) if any(term.sort == "family" for term in binary):
            return Reason(f"since {sentence(cited)}", "binary")
        case Binary(binary):
            verb = "is" if len(binary) == 1 else "are"
            return Reason(f"{series(map(sentence, binary))} {verb} 0 or 1", "binary")
        case Model():
            return Reason("the model's assignments", "hypotheses")
        case terms.Comparison(left, "=", right) if any(
            left is variable and right is formula
            for m in models
            for variable, formula in m.assignments
        ):
            return Reason(f"the assignment of {sentence(left)}", "hypotheses")
    assert isinstance(cited, terms.Claim)
    return Reason(f"since {sentence(cited)}", "hypotheses")


def _from_terms(part: Theorem | Example) -> Printed:
    models = [hypothesis for hypothesis in part.hypotheses if isinstance(hypothesis, Model)]
    table = part.table if isinstance(part, Example) else None
    lines = []
    for step in part.proof.steps:
        reasons = tuple(dict.fromkeys(_reason(cited, models) for cited in step.reasons))
        if table is not None:
            reasons = (Reason(step.note),)
        lines.append(
            Line(
                RELATIONS[step.claim.relation],
                latex(step.claim.right),
                reasons or (Reason("algebra", "algebra"),),
                step.note if table is None else "",
            )
        )
    stated = definitions_in(*part.hypotheses, part.claim)
    used = definitions_in(*(step.claim for step in part.proof.steps))
    return Printed(
        kind="general" if table is None else "special",
        hypotheses=tuple(map(sentence, part.hypotheses)),
        definitions=stated,
        claim=latex(part.claim),
        almost_surely=part.claim.gap.random,
        proof_definitions=tuple(equation for equation in used if equation not in stated),
        start=latex(part.proof.start),
        lines=tuple(lines),
        family="" if table is None else "this table",
        table=table,
        letters=letters_in_proof(part),
        about=(*part.hypotheses, *(step.claim for step in part.proof.steps)),
    )


def _from_sympy(part: Family) -> Printed:
    return Printed(
        kind="special",
        hypotheses=conditions(part.setting, part.lines),
        definitions=abbreviations(part.setting),
        claim=typesetting.comparison(*part.claim),
        almost_surely=False,
        proof_definitions=(),
        start=typesetting.latex(part.start),
        lines=tuple(
            Line(RELATIONS[formula.relation], typesetting.latex(formula.right), (Reason(why),))
            for formula, why in part.steps
        ),
        family=part.family,
        letters=letters_in(part),
    )


def printed(part: Part) -> Printed:
    """The part as the page shows it. Its kind comes from what checked it, never from an author."""
    return _from_sympy(part) if isinstance(part, Family) else _from_terms(part)


def key_of(part: Part) -> str:
    """A name for the part that is the same in every process."""
    shown = printed(part)
    return "; ".join([PurePath(part.place.file).stem, *shown.hypotheses, shown.claim])
