"""Reads a student's working: steps, the words round them, abbreviations and cases."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from ...syntax import terms as t
from ...syntax.binders import ForAll
from ...syntax.errors import ProofbookError
from ...syntax.parsing import Letters, Unreadable, read, read_claim, read_term
from ..references import same_claim
from .abbreviations import Abbreviations
from .prose import SIGN, compares, outside_brackets, plain
from .sentences import IN_PASSING, Formula, Role, Sentence, asserts, sentences

MAX_CHARACTERS, MAX_STEPS = 6000, 60

_RUNS_ON = re.compile(rf"(?:[-−+/(\[]|\s\*|{SIGN})\s*$")
_CARRIED = re.compile(rf"\s*(?:[+*/]|[-−])(?!.*(?:{SIGN}))|\s*[+/]")
_NUMBERING = re.compile(
    r"(?i)^(?:(?:step )?\d\d?[.):]\s+|\((?:\d\d?|[a-z]|i+)\)\s+(?=[a-z\\$])|• |proof[.:]\s*)"
)
_ENDING = re.compile(r"(?i)\s*(?:\bq\.?e\.?d|[∎□■✓]|\\qed|\s{2}\((?:\d\d?|\*)\))[\s.]*$|\\\\\s*$")
_HEADING = re.compile(r"(?i)^(case\b\s*\(?\w{1,3})[.)]\s")
_CLOSES = re.compile(
    r"(?i)(?:tak(?:e|ing)|now|combin|putting|.*\b(?:either|both|all|each|any) [cw])"
)
_MAY_CLOSE = re.compile(r"(?i)(?:so|hence|thus|therefore)\b")
_GENERAL = re.compile(r"(?i)\bfor (?:all|any|every)|\bin general|\brecall|\bidentity|\binequality")
_BEGINS = re.compile(r"(?i)\b(?:start|begin|consider|look at|side is|have|expand)\b")
_BOTH_VALUES = re.compile(
    r"(?i:\bfor (?:each |both )?)\$?([a-z]) ?(?:=|in|∈|\\in) ?"
    r"\\?\{?[01](?:, ?| and | or )[01]\\?\}?\$?"
)
_ASSUMES = re.compile(r"(?i)(?:suppose|assume)\b")
_read = lru_cache(maxsize=1024)(read)


@dataclass(frozen=True, eq=False)
class Entry:
    """A step, something else that is said to hold, the opening of a case, or mere words."""

    line: int
    kind: Literal["step", "claim", "case", "remark", "unreadable"]
    typed: str
    claim: Any = None  # with the student's own abbreviations written out
    shown: Any = None  # and as it was typed
    reason: str = ""  # or why it cannot be read
    case: tuple[t.Claim, ...] = ()
    continues: bool = False
    role: Role = "asserted"
    hint: str = ""  # the words before, which may be its reason
    lapsed: tuple[t.Claim, ...] = ()  # a case that "So" may or may not have closed
    in_python: bool = False  # so that the kernel has checked its reason

    @staticmethod
    def of(claim: t.Comparison, line: int = 0, **more: Any) -> "Entry":
        """A step that was not typed as text."""
        return Entry(line, "step", "", claim, claim, **more)

    @property
    def said(self) -> str:
        """All the words that may give its reason."""
        return f"{self.hint} {self.reason}"

    @property
    def is_only_words(self) -> bool:
        """Whether nothing in it was read as mathematics."""
        return self.kind == "remark" and self.shown is None


def _lines(text: str) -> list[tuple[int, str]]:
    """Each line's number and text, with those that run on joined."""
    found: list[tuple[int, str]] = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        bare = line.strip(" \t$&")
        if found and bare and (_CARRIED.match(bare) or _RUNS_ON.search(found[-1][1])):
            found[-1] = found[-1][0], f"{_ENDING.sub('', found[-1][1])} {bare}"
        elif bare:
            found.append((number, line.strip()))
    return [(number, _ENDING.sub("", _NUMBERING.sub("", line))) for number, line in found]


def _for_both_values(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A chain that is said to hold "for t = 0, 1" is written out for each."""
    while lines:
        count, both = 1, _BOTH_VALUES.search(lines[0][1])
        if both is None:
            yield lines[0]
        else:
            own = [(lines[0][0], _BOTH_VALUES.sub("", lines[0][1]))]
            for number, line in lines[1:]:
                if compares(own[-1][1]) and not re.match(SIGN, line.lstrip("$& ")):
                    break
                own, count = [*own, (number, line)], count + 1
            letter = rf"(?<![A-Za-z\\']){both[1]}(?![A-Za-z])"
            yield from ((at, re.sub(letter, value, line)) for value in "01" for at, line in own)
        lines = lines[count:]


class Working:
    """One pass through a text. A first line such as "= E[X]" carries on from the goal's left."""

    def __init__(self, letters: Letters, goal: t.Comparison) -> None:
        self.names = Abbreviations(letters, goal)
        self.last: t.Term | None = goal.left  # None after a line that could not be read
        self.case: tuple[t.Claim, ...] = ()  # of the lines under a heading
        self.supposed: tuple[t.Claim, ...] = ()  # most lately
        self.chain = Entry(0, "step", "")  # the step that the next may carry on from
        self.denial = goal.opposite
        self.number, self.hint = 0, ""
        self.lapsed: tuple[t.Claim, ...] = ()

    def _entry(self, kind: Any, shown: Any, **more: Any) -> Entry:
        claim = self.names.written_out(shown.peeled()[1] if isinstance(shown, ForAll) else shown)
        return Entry(self.number, kind, "", claim, shown, **more)

    def _remark(self, text: str) -> Entry:
        return Entry(self.number, "remark", text)

    def _conditions(self, formulas: list[Formula], letters: Letters) -> tuple[t.Claim, ...]:
        found: list[Any] = []
        for each in formulas:
            if each.lead == "otherwise":
                found += self.supposed
            else:
                found += [line.claim for line in _read(each.text, letters).lines]
            if each.lead.endswith(("otherwise", "unless")):
                if len(found) != 1 or not isinstance(found[0], t.Comparison):
                    raise Unreadable("Say which case this is, as in “If X > 0, then …”.")
                found = [found[0].opposite]
        return tuple(map(self.names.written_out, found))

    def _heading(self, formulas: list[Formula]) -> Iterator[Entry]:
        self.case = self.supposed = self._conditions(formulas, self.names.letters)
        self.lapsed = ()
        yield from (self._entry("case", claim) for claim in self.case)
        if all(isinstance(x, t.Comparison) and same_claim(x, self.denial) for x in self.case):
            self.case, self.lapsed = (), self.case  # Only the absurd lines need it.

    def _defined(self, formula: Formula, words: str) -> Iterator[Entry]:
        text = self.names.with_lists(formula.text)
        signs = list(outside_brackets(rf":?(?:{SIGN})", text))
        head = text[: signs[0].start()].strip()
        body = text[signs[0].end() : signs[1].start() if signs[1:] else None].strip()
        passing = formula.lead.endswith(("with", "where", "put", "putting", "set", "setting"))
        taken = self.names.is_taken(head, anywhere=formula.lead.endswith("with"))
        if signs[0][0] not in ("=", ":=") or (taken and (passing or head in body)):
            yield from self._steps(replace(formula, role="mentioned"), words)
        elif body.startswith("(") and any(outside_brackets(",", body[1:-1])):
            self.names.name_list(head, body[1:-1])
        elif (event := re.fullmatch(r"\\?\{(.*?)\\?\}", body)) and compares(event[1]):
            self.names.name_list(head, event[1])
        else:
            term = read_term(body, letters := self.names.for_any(head.partition("(")[2]))
            shown = t.Comparison(self.names.define(head, term, letters), "=", term)
            yield Entry(self.number, "remark", "", shown=shown)
            self.last = self.last if passing else term
            if signs[1:]:
                yield from self._steps(Formula(text[signs[0].end() :], "asserted"), words)

    def _steps(self, formula: Formula, words: str) -> Iterator[Entry]:
        text, letters = self.names.with_lists(formula.text), self.names.letters
        carries_on = bool(re.match(SIGN, text))
        if carries_on and self.last is None:
            return
        if _GENERAL.search(words):
            letters = self.names.for_any(text)
        lines = _read(text, letters, self.last if carries_on else None).lines
        own = self._conditions(formula.conditions, letters)
        if own and formula.conditions[0].lead != "otherwise":
            self.supposed = own
        case = (*(self.chain.case if carries_on else self.case), *own)
        role = self.chain.role if carries_on else formula.role
        lapsed = self._conditions([formula.premise], letters) if formula.premise else self.lapsed
        hint = self.hint or self.chain.hint * carries_on
        if formula.lead.endswith(", and"):  # The words before are a clause of their own.
            hint, words = f"{hint} {words}", ""
        for line in lines:
            kind = "step" if isinstance(line.claim, t.Comparison | ForAll) else "claim"
            entry = self._entry(kind, line.claim, case=case, continues=line.continues, role=role)
            yield (entry := replace(entry, reason=words, hint=hint, lapsed=lapsed))
            if kind == "step" and role not in IN_PASSING:
                self.last, self.chain = entry.shown.children[-1], entry

    def _names(self, formula: Formula) -> bool:
        """Whether it brings in a name, perhaps in passing, as in "the tangent at m = E[X]"."""
        head = re.match(r"(\\?[^\W\d_]+(?:_\w)?)\s*:?=", formula.text)
        if formula.role == "named" or head is None:
            return formula.role == "named"
        return not self.names.is_taken(head[1], anywhere=True) and self.names.is_a_name(head[1])

    def _name_at_end(self, text: str) -> None:
        """The new letter in "... = E[Y] = m, say" stands for the side before it."""
        signs = list(outside_brackets(SIGN, text))
        head = text[signs[-1].end() :].strip()
        if signs[-1][0] == "=" and self.names.is_a_name(head) and not self.names.is_taken(head):
            body = text[signs[-2].end() if signs[1:] else 0 : signs[-1].start()].strip()
            term = read_term(body, self.names.letters) if body else self.last
            if term is not None:
                self.names.define(head, term, self.names.letters)

    def _formula(self, formula: Formula, words: str) -> Iterator[Entry]:
        try:
            if formula.ends_in_name:
                self._name_at_end(formula.text)
            reader = self._defined if self._names(formula) else self._steps
            yield from list(reader(formula, words))
        except ProofbookError as fault:
            passing = formula.role == "named" and formula.lead.endswith(("with", "where"))
            passing = passing or bool(re.search(r"(?i)\brecall|\bfor any|\bin general", words))
            if passing or formula.role in (*IN_PASSING, "announced"):
                yield self._remark(formula.text)
            else:
                yield Entry(self.number, "unreadable", formula.text, reason=str(fault))
                self.last = None

    def _worded(self, clause: str, sentence: Sentence) -> Iterator[Entry]:
        """A claim such as "X and Y are independent". Other words are only words."""
        letters = self.names.letters
        if _ASSUMES.match(clause):
            with suppress(ProofbookError):
                self.case = tuple(map(self.names.written_out, read(clause, letters).hypotheses))
                yield from (self._entry("case", claim) for claim in self.case)
        elif not re.search(
            r"(?i)\b(?:if|when|given|condition|within|strat|fixed|event)",
            sentence.words.replace(clause, ""),
        ):
            for start in (0, *(word.end() for word in re.finditer(r"[a-z]{3} ", clause))):
                with suppress(ProofbookError):
                    claim = read_claim(self.names.with_lists(clause[start:]), letters)
                    if not re.search(r"(?i)\b(?:not|if|when|of|whether|and)\b", clause[:start]):
                        kind = "step" if isinstance(claim, t.Comparison) else "claim"
                        yield self._entry(kind, claim, case=self.case, role="mentioned")
                    return

    def _in_words(self, sentence: Sentence) -> Iterator[Entry]:
        """Words that cannot be read are set apart, so that no step's tick is taken for theirs."""
        unread = []
        for clause in sentence.clauses:
            yield from (claims := list(self._worded(clause, sentence)))
            unread += [] if claims else [clause]
        if said := list(filter(asserts, [*unread, *sentence.bracketed])):
            yield self._remark(", ".join(said))

    def _sentence(self, sentence: Sentence) -> Iterator[Entry]:
        words, formulas = sentence.words, sentence.formulas
        if _CLOSES.match(words) or _MAY_CLOSE.match(words):
            self.case, self.lapsed = (), () if _CLOSES.match(words) else self.case or self.lapsed
        begins = sentence.clauses[-1:] == [sentence.ending] or _BEGINS.search(words)
        if begins and not formulas:
            with suppress(ProofbookError):  # A term alone begins a chain.
                term = read_term(self.names.with_lists(sentence.ending), self.names.letters)
                if term.children or words == sentence.ending:
                    self.last, self.chain = term, Entry(0, "step", "", case=self.case)
                    yield Entry(self.number, "remark", "", shown=term)
                    return
        yield from self._in_words(sentence)
        if headings := [each for each in formulas if each.role == "supposed"]:
            if _ASSUMES.match(words) or not re.search(
                r"(?i)\b(?:would|then \w+ \w|is|are|for)\b", words
            ):
                with suppress(ProofbookError):
                    yield from self._heading(headings)
        elif re.match(r"(?i)case\b", words) and formulas and formulas[0].conditions:
            with suppress(ProofbookError):
                yield from self._heading(formulas[0].conditions)
        first = {"named": 0, "ground": 1, "mentioned": 1}
        if any(each.role == "ground" and each is formulas[0] for each in formulas):
            first = {}
        for formula in sorted(formulas, key=lambda each: first.get(each.role, 2)):
            if formula.role != "supposed":
                yield from self._formula(formula, words)
        self.hint = "" if any(each.role != "mentioned" for each in formulas) else words

    def entries(self, text: str) -> Iterator[Entry]:
        """What each line holds. One that carries on from an unreadable line is a remark."""
        pending = ""  # words that lead on to the next line, as in "It is enough to show"
        for self.number, typed in _for_both_values(_lines(text)):
            known = self.names.letters.words
            line = plain(_HEADING.sub(r"\1: ", typed), known)
            if typed.startswith(("#", "//", "%")):
                line = ""
            found = list(sentences(line, known))
            if pending and found and found[0].formulas and not re.match(SIGN, line):
                led = next(sentences(f"{pending} {line}", known)).formulas[-1]
                if led.role in ("enough", "announced", "equivalent"):
                    found[0].formulas[-1].role = led.role
            pending = line if found and not found[-1].formulas and line[-1] != "." else ""
            entries = [entry for sentence in found for entry in self._sentence(sentence)]
            yield from [self._remark(typed)] if all(x.is_only_words for x in entries) else entries
