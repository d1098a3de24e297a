"""The formal statement of a result, and what its proof may then take as read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from docutils import nodes

from ...display import as_json
from ...refute import Table
from ...results.numbered import Part, lines_of, mentioned, resting_on
from ...results.printed import Legend, kinds_of
from ...results.special import Example, Family
from ...syntax.meanings import require_distinct_names
from ...syntax.printing import series
from ...syntax.terms import Comparison
from ...syntax.ties import require_untied
from ..legends import letters_in, letters_in_proof
from ..readback import definitions_in, printed
from ..tree.elements import Content, block, formula, inline, paragraph, rich, shown
from ..tree.kinds import Block, Claim, Setting
from .premises import require_consistent, require_free, require_own_names, require_unchanged
from .wording import (
    Condition,
    Hypothesis,
    clauses,
    defined,
    equations,
    hypotheses_of,
    mentions,
    setting,
)

LONG = 80  # characters of LaTeX, past which hypotheses are referred to and not said again
FEW = 3  # definitions, past which one that a single part uses is printed with that part
DISPLACED = "letter of another meaning"  # in a legend, so that its next use introduces it again


@dataclass
class Scope:
    """A result or exercise, and what the reader has been told in it so far."""

    owner: str = ""
    parts: Sequence[Part] = ()
    hypotheses: list[Hypothesis] = field(default_factory=list)
    legend: Legend = field(default_factory=dict)  # which every “Let” and “Write” changes
    tables: list[Table] = field(default_factory=list)  # in the order of printing
    more_tables: bool = False  # whether the proof has printed one
    family: str = ""  # the latest
    definitions: Sequence[str] = ()  # the box's definitions of the names that have only one there
    in_force: dict[str, list[Hypothesis]] = field(default_factory=dict)  # at each lettered claim
    fine_print: set[Hypothesis] = field(default_factory=set)  # not worth saying again in a proof
    latest: Sequence[Hypothesis] = ()  # those that the helpers just before have added
    latest_in: Table | None = None  # the table, if they were said only of one
    helpers: list[Part] = field(default_factory=list)  # those printed so far
    letters: dict[Part, str] = field(default_factory=dict)  # as the author's paragraphs give them
    at_statement: "Scope | None" = None  # as it was once the box had been stated
    container: object = None  # the proof, fold or tab in which lines were last printed

    def from_statement(self) -> "Scope":
        """A new scope, for a reader who has seen the box's statement and nothing since."""
        box = self.at_statement or replace(self, legend={}, tables=[], family="", latest=())
        return replace(box, legend=dict(box.legend), tables=list(box.tables), helpers=[])

    def move_to(self, container: object) -> None:
        """A reader may or may not have opened another fold, so rely on nothing that it said."""
        if self.container is not None and self.container is not container:
            box = self.from_statement()
            self.legend = {
                n: m if m == box.legend.get(n) else DISPLACED for n, m in self.legend.items()
            }
            self.tables = box.tables if self.tables == box.tables else []
            self.family = box.family if self.family == box.family else DISPLACED
            self.latest = ()
        self.container = container

    def letter(self, part: Part) -> str:
        """As in "(a)", if the part is one of several."""
        if self.letters:
            return self.letters.get(part, "")
        if len(self.parts) < 2 or part not in self.parts:
            return ""
        return f"({ascii_lowercase[self.parts.index(part)]})"

    def assumed(self) -> dict[str, list[Hypothesis]]:
        """The hypotheses of each lettered claim."""
        found: dict[str, list[Hypothesis]] = {}
        for part in self.parts:
            found.setdefault(self.letter(part), []).extend(hypotheses_of(part))
        return found

    def in_force_at(self, part: Part) -> list[Hypothesis]:
        """All that the box supposes for one of its parts, or for a helper."""
        return self.in_force.get(self.letter(part), []) if part in self.parts else self.hypotheses

    def news(self, definitions: Iterable[str]) -> list[str]:
        """Those of the definitions that are not in force, which the caller will now print."""
        fresh = [d for d in dict.fromkeys(definitions) if d not in self.legend.values()]
        self.legend |= {defined(each): each for each in fresh}
        return fresh

    def stated(self) -> None:
        """Note the letters of the box, now that its definitions are printed."""
        require_own_names(self.parts)
        for helper in self.helpers:  # those that the box itself shows
            _require_readable(self, helper, ())
        self.legend = kinds_of(*self.parts) | self.legend
        self.at_statement = replace(self, legend=dict(self.legend), tables=list(self.tables))

    def introduce(
        self,
        part: Part,
        hypotheses: Sequence[Hypothesis],
        definitions: Iterable[str],
        opening: str = "Suppose that",
    ) -> str:
        """The sentences that bring in a part's family or table, the hypotheses and definitions."""
        sentences = []
        if isinstance(part, Family) and part.family != self.family:
            sentences.append(f"Consider {part.family}.")
            self.family = part.family
        if isinstance(part, Example):
            opening = "In the table,"
        return " ".join(filter(None, [*sentences, self.suppose(opening, hypotheses, definitions)]))

    def suppose(
        self, opening: str, hypotheses: Sequence[Hypothesis], definitions: Iterable[str]
    ) -> str:
        """The hypotheses after their opening words, and the definitions that are new."""
        again = "that" if opening.endswith("that") else ""
        said = f"{opening} {clauses(hypotheses, again)}" if hypotheses else ""
        used = definitions_in(*(h for h in hypotheses if not isinstance(h, str)))
        reached = (d for h in hypotheses if isinstance(h, Condition) for d in h.definitions)
        renamed = [each for each in reached if defined(each) in self.legend]
        return setting(said, [*used, *renamed], self.news(definitions))

    def table(self, table: Table, parts: Sequence[Part]) -> list[nodes.Element]:
        """An exact table with the columns that the parts read, unless it was the last printed."""
        if table in self.tables[-1:]:
            return []
        self.tables.append(table)
        users = [part for part in parts if isinstance(part, Example) and part.table is table]
        about = [claim for part in users for claim in (*part.hypotheses, part.claim)]
        return shown(map(as_json, table.layout(about)))


def definitions_of(part: Part) -> tuple[str, ...]:
    """The definitions that a part's statement uses, with those that head its table's columns."""
    columns = definitions_in(*part.table.showing) if isinstance(part, Example) else ()
    return (*printed(part).definitions, *columns)


def _world(part: Part) -> object:
    """What a part is about: one table, one family, or (None) any distribution."""
    if isinstance(part, Example):
        return part.table
    return part.family if isinstance(part, Family) else None


def _leaves_table(scope: Scope, part: Part) -> bool:
    """Whether the box's hypotheses were said only of its table, and the part is about none."""
    return not isinstance(part, Example) and all(isinstance(e, Example) for e in scope.parts)


def _extras(scope: Scope, part: Part) -> list[Hypothesis]:
    given = [] if _leaves_table(scope, part) else scope.hypotheses
    return [each for each in hypotheses_of(part) if each not in given]


def _condition(scope: Scope, part: Part) -> str:
    """What comes before a claim: the hypotheses that it has beyond the shared ones."""
    extras = _extras(scope, part)
    if not extras:
        return ""
    if isinstance(part, Example):
        return f"{clauses(extras, '')}. Then "
    for earlier in reversed(scope.parts[: scope.parts.index(part)]):
        theirs = _extras(scope, earlier)
        if len(theirs) > 1 and set(theirs) <= set(extras) and len(clauses(theirs)) > LONG:
            rest = [each for each in extras if each not in theirs]
            more = f"if also {clauses(rest, 'if')}, then " if rest else ""
            return f"under the hypotheses of {scope.letter(earlier)}, {more}"
    return f"if {'also ' * bool(scope.hypotheses)}{clauses(extras, 'if')}, then "


def _claim(scope: Scope, part: Part, one_world: bool) -> Block:
    view, letter = printed(part), scope.letter(part)
    before = _condition(scope, part)
    if not one_world and isinstance(part, Example):
        before = f"in its table below, {before}"
    if not one_world and isinstance(part, Family):
        before = f"for {part.family}: {before}"
    own = [each for each in definitions_of(part) if each not in scope.legend.values()]
    after = " almost surely" * view.almost_surely + (f", where {equations(own)}" if own else "")
    text: list[Content] = [before[:1].upper() + before[1:], formula(view.claim), f"{after}."]
    if not letter:
        return Claim.of(paragraph(*text))
    anchor = f"{scope.owner}-{letter.strip('()')}"
    return Claim.of(inline("span.letter", letter), paragraph(*text), id=anchor)


def unrivalled(definitions: Iterable[str]) -> list[str]:
    """Those of the definitions whose name has no other."""
    found = list(dict.fromkeys(definitions))
    meanings = Counter(map(defined, found))
    return [each for each in found if meanings[defined(each)] == 1]


def _shared_definitions(parts: Sequence[Part], one_world: bool) -> list[str]:
    """Those to print before the claims.

    One family's abbreviation may mean something else in another. And in a long list, a definition
    that only one later part uses reads better beside that part.
    """
    sharing = (part for part in parts if one_world or not isinstance(part, Family))
    clear = unrivalled(each for part in sharing for each in definitions_of(part))
    if len(clear) <= FEW:
        return clear
    users = Counter(each for part in (parts[0], *parts) for each in set(definitions_of(part)))
    return [each for each in clear if users[each] > 1]


def statement(scope: Scope) -> Block:
    """State the scope's parts: what they share once, and then each claim."""
    parts, first = scope.parts, scope.parts[0]
    one_world = all(_world(part) == _world(first) for part in parts)
    shared = [h for h in hypotheses_of(first) if all(h in hypotheses_of(p) for p in parts)]
    definitions = _shared_definitions(parts, one_world)
    if one_world:
        text = scope.introduce(first, shared, definitions)
    else:
        text = scope.suppose("Suppose that", shared, definitions)
    scope.hypotheses, scope.in_force, scope.definitions = shared, scope.assumed(), definitions
    for part in parts:
        require_free(part, definitions)
    text = f"{letters_in(*parts)} {text}".strip()
    made = block("div.statement")
    then = "Then:" if len(parts) > 1 else "Then"
    if one_world and isinstance(first, Example):
        made += Setting.of(*rich(f"Take the distribution below. {text}".strip()))
        made += [*scope.table(first.table, parts), Setting.of(*rich(then))]
    elif text:
        made += Setting.of(*rich(f"{text} {then}"))
    style = "lettered" if len(parts) > 1 else "single"
    made += block(f"div.claims.{style}", *(_claim(scope, part, one_world) for part in parts))
    for part in parts:
        scope.news(definitions_of(part))
        if isinstance(part, Example) and part.table not in scope.tables:
            letters = series(scope.letter(each) for each in parts if _world(each) is part.table)
            made += Setting.of(*rich(f"The table for {letters}:"))
            made += scope.table(part.table, parts)
    scope.stated()
    return made


def _served(scope: Scope, helper: Part, extras: Sequence[Hypothesis]) -> str:
    """The letter of a claim that rests on a helper, and has these hypotheses itself."""
    users = (scope.letter(part) for part in scope.parts if helper in resting_on(part))
    return next((each for each in users if {*extras} <= {*scope.assumed()[each]}), "")


def _opening(scope: Scope, helper: Part, letters: str, before: Legend) -> str:
    """A helper's new letters, hypotheses and definitions.

    Those just supposed still hold, unless their table is left or a name in them changes meaning.
    """
    definitions = [*definitions_of(helper), *printed(helper).proof_definitions]
    after = scope.legend | {defined(each): each for each in definitions}
    changed = [name for name in before if before[name] != after[name]]
    table = helper.table if isinstance(helper, Example) else None
    held = scope.latest if scope.latest_in is None or scope.latest_in is table else ()
    scope.latest = [h for h in held if not any(mentions(clauses([h]), name) for name in changed)]
    extras = _extras(scope, helper)
    claim = _served(scope, helper, extras)
    implied = [h for h in scope.assumed()[claim] if h in scope.fine_print] if claim else []
    if {*extras} <= {*scope.latest}:
        extras = []
    else:
        extras = [each for each in extras if each not in implied]
        scope.latest, scope.latest_in = [*extras, *implied], table
        if not extras:
            letters = f"{letters} Assume the hypotheses of {claim}.".lstrip()
    opening = "Suppose that"
    if claim:
        opening = f"For {claim}, suppose that"
    elif letters and extras and all(isinstance(each, Comparison) for each in extras):
        letters, opening = "", f"{letters.removesuffix('.')}, with"
    return f"{letters} {scope.introduce(helper, extras, definitions, opening)}"


def _require_readable(scope: Scope, part: Part, latest: Sequence[Hypothesis]) -> None:
    """A part's lines are read under the box's letters, definitions and hypotheses."""
    lines, stated = lines_of(part), part in scope.parts
    in_force = scope.in_force_at(part)
    require_distinct_names(*lines, *mentioned(*scope.parts))
    require_unchanged(part, in_force, lines)
    require_untied([each for each in latest if not isinstance(each, str)], *lines)
    if not stated:
        require_own_names([*scope.parts, *scope.helpers])
        require_free(part, scope.definitions, in_proof=True)
        if not _leaves_table(scope, part):
            require_consistent(part, in_force, scope.parts)


def _again(scope: Scope, part: Part) -> str:
    """What a stated part's lines add, and any of its setting that has since been displaced."""
    stale = [each for each in definitions_of(part) if defined(each) in scope.legend]
    definitions = [*stale, *printed(part).proof_definitions]
    if scope.family:
        return scope.introduce(part, [], definitions)
    return scope.suppose("", [], definitions)


def _untold(scope: Scope, part: Part) -> list[nodes.Element]:
    before = dict(scope.legend)
    letters = letters_in_proof(part, scope.parts, scope.legend)
    if part in scope.parts:
        scope.latest = ()
        text = f"{letters} {_again(scope, part)}".strip()
    else:
        text = _opening(scope, part, letters, before).strip()
    lettered = scope.letter(part) and not scope.more_tables  # the letter then says which table
    table = scope.table(part.table, [part]) if isinstance(part, Example) and not lettered else []
    scope.more_tables |= bool(table)
    return [*([Setting.of(*rich(text))] if text else []), *table]


def preamble(scope: Scope, part: Part) -> list[nodes.Element]:
    """What must be said before a part's lines: all that the reader has not been told."""
    supposed = scope.latest
    said = _untold(scope, part)
    if part not in scope.parts:
        supposed = scope.latest
        scope.helpers.append(part)
    _require_readable(scope, part, supposed)
    return said


def preamble_alone(scope: Scope, part: Part) -> list[nodes.Element]:
    """The same for lines that are shown apart from their proof, as on a slide."""
    return _untold(scope.from_statement(), part)
