"""The formal statement of a result, and what its proof may then take as read.

Lines are printed with all that they rest on, less what their `Scope` records as told. A scope
starts empty, gains only what is printed, and forgets whatever may have been missed or overridden.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import TypeAlias

from docutils import nodes

from ...display import as_json
from ...refute import Table
from ...results.numbered import Part, lines_of, mentioned, resting_on
from ...results.printed import Legend, kinds_of
from ...results.special import Example, Family
from ...syntax.meanings import require_distinct_names
from ...syntax.nodes import Node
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
    by_name,
    clauses,
    common,
    defined,
    equations,
    hypotheses_of,
    mentions,
    setting,
)

LONG = 80  # characters of LaTeX, past which hypotheses are referred to and not said again
FEW = 3  # definitions, past which one that a single part uses is printed with that part
DISPLACED = "letter of another meaning"  # in a legend, so that its next use introduces it again


World: TypeAlias = Table | str | None  # one table, one family, or any distribution


def world_of(part: Part) -> World:
    """What a part is about."""
    if isinstance(part, Example):
        return part.table
    return part.family if isinstance(part, Family) else None


@dataclass(frozen=True)
class Supposed:
    """Hypotheses that a helper has put in force, and any lettered claim that they are for."""

    hypotheses: Sequence[Hypothesis] = ()
    claim: str = ""


@dataclass
class Scope:
    """A result or exercise, and what the reader has been told in it so far."""

    owner: str = ""
    parts: Sequence[Part] = ()
    label: str = ""  # as in "Theorem 2.2", if the box can be cited
    hypotheses: list[Hypothesis] = field(default_factory=list)  # in force at every claim
    closing: Sequence[Hypothesis] = ()  # in force as the box ends, so helpers must agree with them
    legend: Legend = field(default_factory=dict)  # which every “Let” and “Write” changes
    tables: dict[Table, list[Node]] = field(default_factory=dict)  # each with what it was shown for
    world: World = None  # that of the lines or the statement just above
    strayed: bool = False  # whether a table or family has been brought in since the statement
    definitions: Sequence[str] = ()  # the box's definitions of the names that have only one there
    in_force: dict[str, list[Hypothesis]] = field(default_factory=dict)  # at each lettered claim
    fine_print: set[Hypothesis] = field(default_factory=set)  # which a proof cites by their claim
    latest: Supposed = Supposed()  # by the helpers just before
    helpers: list[Part] = field(default_factory=list)  # those printed so far
    under: dict[Part, list[Hypothesis]] = field(default_factory=dict)  # `latest`, at each helper
    letters: dict[Part, str] = field(default_factory=dict)  # as the author's paragraphs give them
    at_statement: "Scope | None" = None  # as it was once the box had been stated
    container: object = None  # the proof, fold or tab in which lines were last printed

    @property
    def claims(self) -> Sequence[Part]:
        """The parts, once the box has stated them."""
        return self.parts if self.at_statement else ()

    def from_statement(self) -> "Scope":
        """A new scope, for a reader who has seen the box's statement and nothing since."""
        box = self.at_statement or Scope()
        return replace(box, legend=dict(box.legend), tables=dict(box.tables), at_statement=box)

    def move_to(self, container: object) -> None:
        """A reader may or may not have opened another fold, so rely on nothing that it said."""
        if self.container is not container:
            box, told = self.from_statement(), self.legend
            self.legend, self.tables, self.latest = box.legend, box.tables, Supposed()
            self.displace(told)
            self.world = self.world if self.world == box.world else None
        self.container = container

    def displace(self, meanings: Legend) -> None:
        """Note meanings given elsewhere. They end any others, and are not taken as read."""
        self.legend |= {n: DISPLACED for n, m in meanings.items() if m != self.legend.get(n)}

    def interrupt(self) -> None:
        """Note that a table and hypotheses of something else now stand above the next lines."""
        self.world, self.strayed, self.latest = None, True, Supposed()

    def letter(self, part: Part) -> str:
        """As in "(a)", if the part is one of several."""
        if self.letters:
            return self.letters.get(part, "")
        if len(self.parts) < 2 or part not in self.parts:
            return ""
        return f"({ascii_lowercase[self.parts.index(part)]})"

    def lettered(self, letter: str, sentence: nodes.Node) -> Claim:
        """A claim under its letter, to which links can lead."""
        anchor = f"{self.owner}-{letter.strip('()')}"
        return Claim.of(inline("span.letter", letter), sentence, id=anchor)

    def assumed(self) -> dict[str, list[Hypothesis]]:
        """The hypotheses of each lettered claim."""
        found: dict[str, list[Hypothesis]] = {}
        for part in self.parts:
            found.setdefault(self.letter(part), []).extend(hypotheses_of(part))
        return found

    def in_force_at(self, part: Part) -> list[Hypothesis]:
        """All that the box supposes for one of its parts, or for a helper."""
        if part in self.parts:
            return self.in_force.get(self.letter(part), [])
        return list(dict.fromkeys([*self.closing, *self.hypotheses]))

    def news(self, definitions: Iterable[str]) -> list[str]:
        """Those of the definitions that are not in force, which the caller will now print."""
        fresh = [d for d in dict.fromkeys(definitions) if d not in self.legend.values()]
        self.legend |= by_name(fresh)
        return fresh

    def stated(self) -> None:
        """Note what the box has said for all of its claims alike."""
        require_own_names(self.parts)
        for helper in self.helpers:  # those that the box itself shows
            _require_readable(self, helper, ())
        self.legend = kinds_of(*self.parts) | self.legend
        for part in self.parts:
            own = kinds_of(part) | by_name(definitions_of(part))
            self.displace({n: m for n, m in own.items() if " = " in self.legend.get(n, "")})
        if any(world_of(part) != self.world for part in self.parts):
            self.world = None
        self.strayed, self.latest = False, Supposed()
        self.at_statement = replace(self, legend=dict(self.legend), tables=dict(self.tables))

    def introduce(
        self,
        part: Part,
        hypotheses: Sequence[Hypothesis],
        definitions: Iterable[str],
        opening: str = "Suppose that",
    ) -> str:
        """The sentences that bring in a part's family, the hypotheses and the definitions."""
        sentences = []
        if isinstance(part, Family) and part.family != self.world:
            sentences.append(f"Consider {part.family}.")
            self.world, self.strayed = part.family, True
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
        """An exact table, with the columns that the parts read."""
        users = [part for part in parts if isinstance(part, Example) and part.table is table]
        self.tables[table] = [node for part in users for node in _read_by(part)]
        self.world, self.strayed = table, True
        return shown(map(as_json, table.layout(self.tables[table])))

    def shows(self, part: Example) -> bool:
        """Whether the lines would be read in the part's table, printed with all that they need."""
        if self.world is not part.table or (told := self.tables.get(part.table)) is None:
            return False
        had, needed = (part.table.layout(about) for about in (told, [*told, *_read_by(part)]))
        return [*map(as_json, had)] == [*map(as_json, needed)]


def _read_by(part: Example) -> list[Node]:
    return [*part.hypotheses, part.claim, *(step.claim for step in part.proof.steps)]


def definitions_of(part: Part) -> tuple[str, ...]:
    """The definitions that a part's statement uses, with those that head its table's columns."""
    columns = definitions_in(*part.table.showing) if isinstance(part, Example) else ()
    return (*printed(part).definitions, *columns)


def _extras(scope: Scope, part: Part) -> list[Hypothesis]:
    return [each for each in hypotheses_of(part) if each not in scope.hypotheses]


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
    return scope.lettered(letter, paragraph(*text)) if letter else Claim.of(paragraph(*text))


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


def statement(scope: Scope, cited: Iterable[str] = ()) -> Block:
    """State the scope's parts: what they share once, and then each claim.

    It takes nothing as read but the definitions that the caller has `cited`.
    """
    parts, first = scope.parts, scope.parts[0]
    scope.legend, scope.tables, scope.world = dict.fromkeys(scope.legend, DISPLACED), {}, None
    scope.news(cited)
    one_world = all(world_of(part) == world_of(first) for part in parts)
    shared = common(*map(hypotheses_of, parts))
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
            letters = series(scope.letter(each) for each in parts if world_of(each) is part.table)
            made += Setting.of(*rich(f"The table for {letters}:"))
            made += scope.table(part.table, parts)
    scope.stated()
    return made


def _served(scope: Scope, helper: Part, extras: Sequence[Hypothesis]) -> str:
    """The letter of a claim that rests on a helper, and has these hypotheses itself."""
    users = (scope.letter(part) for part in scope.claims if helper in resting_on(part))
    return next((each for each in users if {*extras} <= {*scope.assumed()[each]}), "")


def _opening(scope: Scope, helper: Part, letters: str, before: Legend) -> str:
    """A helper's new letters, hypotheses and definitions.

    A hypothesis stays told while its names keep their meanings, and within the world of which, and
    the claim for which, it was said.
    """
    definitions = [*definitions_of(helper), *printed(helper).proof_definitions]
    after = scope.legend | by_name(definitions)
    changed = [name for name in before if before[name] != after[name]]

    def unchanged(told: Sequence[Hypothesis]) -> list[Hypothesis]:
        return [h for h in told if not any(mentions(clauses([h]), name) for name in changed)]

    covered = {None, world_of(helper)} & {*map(world_of, scope.claims)}
    given = unchanged(scope.hypotheses) if covered else []
    extras = [each for each in hypotheses_of(helper) if each not in given]
    claim = _served(scope, helper, extras)
    held = unchanged(scope.latest.hypotheses) if scope.world == world_of(helper) else []
    scope.latest = replace(scope.latest, hypotheses=held)
    if not extras or (scope.latest.claim in ("", claim) and {*extras} <= {*held}):
        extras = []
    elif claim and scope.fine_print & {*extras} and {*extras} <= {*unchanged(extras)}:
        letters, extras = f"{letters} Assume the hypotheses of {claim}.".lstrip(), []
        scope.latest = Supposed(unchanged(scope.assumed()[claim]), claim)
    else:
        scope.latest = Supposed(extras, claim)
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
        in_tables = all(isinstance(each, Example) for each in scope.parts)
        if isinstance(part, Example) or not in_tables:  # what is said of a table ends with it
            require_consistent(part, in_force, scope.parts)


def _goes_by_letter(scope: Scope, part: Part) -> bool:
    """Whether the box alone says which table or family a part's lines are about."""
    pooled = (each for each in scope.claims if scope.letter(each) == scope.letter(part))
    alone = {*map(world_of, pooled)} <= {None, world_of(part)}
    return part in scope.claims and alone and not scope.strayed


def _untold(scope: Scope, part: Part) -> list[nodes.Element]:
    before, by_letter = dict(scope.legend), _goes_by_letter(scope, part)
    letters = letters_in_proof(part, scope.claims, scope.legend)
    if by_letter:
        scope.world = world_of(part)
    if part in scope.claims:
        definitions = [*definitions_of(part), *printed(part).proof_definitions]
        text, scope.latest = f"{letters} {scope.introduce(part, [], definitions)}", Supposed()
    else:
        text = _opening(scope, part, letters, before)
    table = []
    if isinstance(part, Example) and not scope.shows(part):
        table = scope.table(part.table, [part])
    # The lines that follow have no letter to go by.
    scope.world = scope.from_statement().world if by_letter and not table else world_of(part)
    return [*([Setting.of(*rich(text.strip()))] if text.strip() else []), *table]


def preamble(scope: Scope, part: Part) -> list[nodes.Element]:
    """What must be said before a part's lines: all that the reader has not been told."""
    supposed = scope.latest
    said = _untold(scope, part)
    if part not in scope.parts:
        supposed = scope.latest
        scope.helpers.append(part)
        scope.under.setdefault(part, []).extend(supposed.hypotheses)
    _require_readable(scope, part, supposed.hypotheses)
    return said


def preamble_alone(scope: Scope, part: Part) -> list[nodes.Element]:
    """The same for lines that are shown apart from their proof, with only their box to go on."""
    return _untold(scope.from_statement(), part)
