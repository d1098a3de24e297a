"""A statement in the author's order and words, with every formula taken from the checked parts.

What the author does not place goes into the fine print, so nothing can be left out.
"""

import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from docutils import nodes

from ...results.numbered import Part, mentioned
from ...results.printed import Letters, letters_of, to_introduce
from ...results.special import Example, Family
from ...syntax import terms
from ...syntax.legend import here, introduced
from ...syntax.meanings import require_distinct_names
from ...syntax.printing import RELATIONS, latex, series
from ..legends import read_kinds
from ..readback import definitions_in, printed, read_back
from ..tree.elements import Content, block, formula, inline, joined, link, rich
from ..tree.kinds import Block, Displayed, FinePrint
from .faults import MarkupError
from .premises import require_consistent, require_free
from .slots import CLAIMS, Slot, require_plain
from .statements import DISPLACED, Scope, definitions_of, unrivalled, world_of
from .wording import Hypothesis, clauses, common, equations, hypotheses_of, separately


def _runs(parts: Sequence[Part]) -> list[str]:
    """The claims in LaTeX. One that begins where the last ended continues it: a ≥ b = c."""
    runs: list[str] = []
    links: list[terms.Comparison] = []
    end = None
    for part in parts:
        if not isinstance(part, Family) and part.claim.left is end:
            runs[-1] += f" {RELATIONS[part.claim.relation]} {latex(part.claim.right)}"
            links.append(part.claim)
            read_back(f"${runs[-1]}$", links)
        else:
            runs.append(printed(part).claim)
            links = [] if isinstance(part, Family) else [part.claim]
        end = None if isinstance(part, Family) or printed(part).almost_surely else part.claim.right
    return runs


def _listed(formulas: Sequence[str]) -> list[Content]:
    """As in "a, b and c", each at full size."""
    *others, last = map(formula, formulas)
    return [*joined(others, ", "), " and ", last] if others else [last]


def _cited(slot: Slot) -> tuple[str, str]:
    """The id and any letter in a source such as "ridge(a)"."""
    id, bracket, letter = slot["source_text"].partition("(")
    return id.strip(), bracket + letter


def _punctuation_after(slot: Slot) -> str:
    """Remove a stop or a comma that follows, since it belongs on the displayed line."""
    following = slot.next_node(descend=False, siblings=True)
    if not isinstance(following, nodes.Text) or not (stop := re.match(r"[.,;:]", following)):
        return ""
    # By position: `replace` would take the first text that is equal, such as an earlier stop.
    slot.parent[slot.parent.index(slot) + 1] = nodes.Text(following[1:])
    return stop[0]


class Statement:
    """Fills the slots of a result's words.

    A hypothesis in a paragraph with a claim holds there alone. Any other holds from then on.
    """

    def __init__(
        self, scope: Scope, names: Mapping[str, Any], earlier: Mapping[str, Scope] | None = None
    ) -> None:
        self.scope, self.names, self.earlier = scope, names, earlier or {}
        self.in_force: list[Hypothesis] = []
        scope.legend, scope.world = dict.fromkeys(scope.legend, DISPLACED), None
        self.meanings = scope.legend  # each name's latest definition
        self.written: set[str] = set()  # every definition so far
        self.closing: list[str] = []  # those since the last claim
        self.checked = list(scope.parts)  # with the parts of each {setting}
        self.letters: Letters = letters_of(*scope.parts)
        self.kinds: list[str] = []  # the words so far that say what the letters are
        self.inherited: set[object] = set()  # the letters that an earlier box has introduced
        self.unsaid: dict[Part, list[Hypothesis]] = {}
        self.undefined: dict[Part, list[str]] = {}

    def _parts(self, slot: Slot) -> list[Part]:
        found = slot.values(self.names)
        if not all(isinstance(each, Part) and each in self.scope.parts for each in found):
            raise slot.fault(
                f"is not among the parts that {self.scope.owner} states. "
                "Give the variable that holds one of its theorems."
            )
        return found

    def _hypotheses(self, slot: Slot, users: Sequence[Part]) -> list[Hypothesis]:
        found: list[Hypothesis] = []
        for value in slot.values(self.names):
            if not isinstance(value, Part | terms.Claim):
                raise slot.fault("should name hypotheses, or a part to give all of its own.")
            own = hypotheses_of(value) if isinstance(value, Part) else separately([value])
            found += [h for h in own if not (isinstance(value, Part) and h in self.in_force)]
        known = {each for part in users for each in hypotheses_of(part)}
        if not found or not known.issuperset(found):
            raise slot.fault("is not a hypothesis of the claims that it stands with or before.")
        return list(dict.fromkeys(found))

    def _definitions(self, slot: Slot) -> list[str]:
        families = [part for part in self.scope.parts if isinstance(part, Family)]
        found: list[str] = []
        for value in slot.values(self.names):
            if isinstance(value, terms.Named):
                found.append(definitions_in(value.original)[-1])
            elif isinstance(value, Part):
                found += [d for d in definitions_of(value) if d not in self.meanings.values()]
            elif part := next((f for f in families if value in f.where), None):
                found.append(printed(part).definitions[list(part.where).index(value)])
            else:
                raise slot.fault("should name a value of define(...), or an abbreviation.")
        if not found:
            raise slot.fault("has nothing left to define.")
        self._write(found)
        return found

    def _write(self, definitions: Sequence[str]) -> None:
        self.scope.news(definitions)
        self.written.update(definitions)
        self.closing += definitions

    def _setting(self, slot: Slot, users: Sequence[Part]) -> list[Hypothesis]:
        """Take an earlier box's letters and definitions as read, and give its hypotheses."""
        id, letter = _cited(slot)
        source = self.earlier.get(id, self.scope)
        if source is self.scope or (letter and letter not in source.assumed()):
            raise slot.fault("should name an earlier result on this page, or one of its parts.")
        cited = [part for part in source.parts if letter in ("", source.letter(part))]
        worlds = {*map(world_of, cited)}
        for part in users:
            if worlds and None not in worlds and worlds != {world_of(part)}:
                raise slot.fault(
                    f"is about a table or family that the claim at {part.place} was not checked "
                    "for. State that claim with its own hypotheses."
                )
            require_free(part, (each for other in cited for each in definitions_of(other)))
        self._write(source.definitions)
        self.checked += source.parts
        require_distinct_names(*mentioned(*self.checked))
        for met in letters_of(*source.parts):
            self.letters.pop(met, None)
            self.inherited.add(met)
        return source.in_force[letter] if letter else common(*source.in_force.values() or [[]])

    def _let(self, slot: Slot) -> str:
        wanted = slot.values(self.names)
        if not all(letter in self.letters for letter in wanted):
            raise slot.fault("should name constants, vectors or functions that are yet to be met.")
        nouns, names = zip(*(self.letters.pop(letter) for letter in wanted), strict=True)
        if len(set(nouns)) > 1:
            raise slot.fault("names letters of different kinds.")
        if slot["noun"] and nouns[0] not in ("function", "positive whole number"):
            raise slot.fault(f"must say “{nouns[0]}”: only a function or a size takes other words.")
        listed = [name for each in names for name in each]
        self.kinds.append(introduced(nouns[0], listed))
        return introduced(nouns[0], listed, slot["noun"])

    def _claims(self, slot: Slot) -> list[nodes.Node]:
        parts = self._parts(slot)
        said: list[Content] = _listed(_runs(parts))
        said += [" almost surely"] * any(printed(part).almost_surely for part in parts)
        if slot["role"] == "inline-claim":
            return rich(*said)
        return [Displayed.of(*rich(*said, _punctuation_after(slot)))]

    def _table(self, slot: Slot, paragraph: nodes.paragraph) -> Block:
        part, *others = self._parts(slot)
        if others or not isinstance(part, Example) or paragraph.children != [slot]:
            raise slot.fault("should name one on_table part, in a paragraph of its own.")
        return block("div.statement", *self.scope.table(part.table, self.scope.parts))

    def _record(self, part: Part, local: Sequence[Hypothesis]) -> None:
        """Note what a claim needs and has not been given."""
        if part in self.unsaid:
            raise MarkupError(f"The claim at {part.place} is stated twice.")
        if isinstance(part, Example) and part.table is not self.scope.world:
            raise MarkupError(f"The claim at {part.place} needs its {{table}} just before it.")
        said = [*self.in_force, *local]
        letter = self.scope.letter(part)  # the fine print goes by letters, and so pools a paragraph
        self.scope.in_force[letter] = list(dict.fromkeys([*said, *self.scope.assumed()[letter]]))
        require_consistent(part, self.scope.in_force[letter], self.checked)
        require_free(part, self.meanings.values())
        self.closing = []
        self.unsaid[part] = [each for each in hypotheses_of(part) if each not in said]
        self.undefined[part] = [d for d in definitions_of(part) if d not in self.meanings.values()]

    def _claimed_in(self, node: nodes.Node) -> list[Part]:
        slots = (slot for slot in node.findall(Slot) if slot["role"] in CLAIMS)
        return [part for slot in slots for part in self._parts(slot)]

    def _paragraph(self, node: Any) -> Any:
        parts = self._claimed_in(node)
        users = parts or [part for part in self.scope.parts if part not in self.unsaid]
        assumed: list[Hypothesis] = [] if parts else self.in_force
        slots, claimed = list(node.findall(Slot)), None
        several = sum(slot["role"] in CLAIMS for slot in slots) > 1
        for slot in slots:
            if several and claimed is not None and slot["role"] in ("assume", "setting"):
                raise slot.fault(
                    "could be paired with the wrong claim. Put it before the first claim of its "
                    "paragraph, or give each claim a paragraph."
                )
            match slot["role"]:
                case "table":
                    return self._table(slot, node)
                case "assume":
                    assumed += (found := self._hypotheses(slot, users))
                    slot.replace_self(rich(clauses(found, "")))
                case "define":
                    slot.replace_self(rich(equations(self._definitions(slot))))
                case "displayed-define":
                    said = rich(*_listed(self._definitions(slot)), _punctuation_after(slot))
                    slot.replace_self(Displayed.of(*said))
                case "setting":
                    assumed += self._setting(slot, users)
                    id, part_letter = _cited(slot)
                    slot.replace_self(rich(link("result", id), part_letter))
                case "let":
                    slot.replace_self(rich(self._let(slot)))
                case _:
                    slot.replace_self(self._claims(slot))
                    claimed = dict(self.meanings)
            if claimed and not claimed.items() <= self.meanings.items():
                raise slot.fault("changes the meaning of a name after a claim. Put it before.")
        for part in parts:
            self._record(part, assumed)
        if not (parts and (letter := self.scope.letter(parts[0]))):
            return node
        return self.scope.lettered(letter, node)

    def _noting(self, node: Any) -> Any:
        """A filled paragraph, which notes what to say for which parts if a slide leaves it out."""
        known, unmet = {*self.meanings.values()}, dict(self.letters)
        made = self._paragraph(node)
        new = {*self.meanings.values()} - known
        clear = unrivalled(self.written)
        made["introduces"] = []
        for part in self.scope.parts:
            said = [
                f"{'We' if d in clear else f'In {self.scope.letter(part)}, we'} write ${d}$."
                for d in definitions_of(part)
                if d in new
            ]
            met = (each for each in letters_of(part) if each not in self.letters)
            said.append(here(unmet[each] for each in met if each in unmet))
            made["introduces"] += [(self.scope.letter(part), each) for each in said if each]
        return made

    def _about(self, parts: Sequence[Part], of_all: str, of_some: str, rest: str) -> Content:
        letters = sorted({self.scope.letter(part) for part in parts})
        if len(letters) == len(set(self.scope.letters.values())):
            return f"{of_all} {rest}"
        made = inline("span", f"In {series(letters)}, {of_some} {rest}")
        made["about"] = [letter.strip("()") for letter in letters]
        return made

    def _fine_print(self) -> list[Content]:
        """A sentence that concerns only some parts carries their letters."""
        parts, sentences = self.scope.parts, list[Content]()
        for family in dict.fromkeys(part.family for part in parts if isinstance(part, Family)):
            about = [part for part in parts if isinstance(part, Family) and part.family == family]
            sentences.append(self._about(about, "Here the", "the", f"check is for {family}."))
        groups: dict[tuple[Part, ...], list[Hypothesis]] = {}
        for each in dict.fromkeys(h for part in parts for h in self.unsaid[part]):
            users = {self.scope.letter(part) for part in parts if each in self.unsaid[part]}
            key = tuple(part for part in parts if self.scope.letter(part) in users)
            groups.setdefault(key, []).append(each)
        for key in sorted(groups, key=lambda key: (len(key) < len(parts), parts.index(key[0]))):
            sentences.append(self._about(key, "We", "we", f"assume that {clauses(groups[key])}."))
        missing = dict.fromkeys(d for part in parts for d in self.undefined[part])
        clear = unrivalled([*missing, *self.written])
        for definition in missing:
            if definition not in clear:
                raise MarkupError(f"${definition}$ needs a {{define}} with or before its claim.")
        if unplaced := [each for each in missing if each not in self.written]:
            self._write(unplaced)
            sentences.append(f"We write {equations(unplaced)}.")
        for part in parts:
            require_free(part, self.closing)
        rest = here(to_introduce(self.letters, *parts))
        read_kinds([*self.kinds, rest], mentioned(*parts), self.inherited)
        return joined(filter(None, [*sentences, rest]), " ")

    def filled(self, words: Sequence[nodes.Node]) -> tuple[list[nodes.Node], list[nodes.Node]]:
        """The author's paragraphs with their formulas, and the fine print."""
        scope = self.scope
        for node in words:
            require_plain(node)
        stating = [(node, parts) for node in words if (parts := self._claimed_in(node))]
        for letter, (_, parts) in zip(ascii_lowercase, stating, strict=False):
            scope.letters |= dict.fromkeys(parts, f"({letter})" if len(stating) > 1 else "")
        for part in (part for part in scope.parts if part not in scope.letters):
            raise MarkupError(f"{scope.owner} needs a {{claim}} for its part at {part.place}.")
        made = [self._noting(node) for node in words]
        scope.hypotheses = common(*scope.in_force.values())
        scope.closing = self.in_force
        scope.fine_print = {each for unsaid in self.unsaid.values() for each in unsaid}
        fine_print = self._fine_print()
        scope.definitions = unrivalled(sorted(self.written))
        scope.stated()
        return made, [FinePrint.of(*rich(*fine_print))] if fine_print else []
