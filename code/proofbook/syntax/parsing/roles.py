"""What a token does depends on its neighbours: a bar, a comma, "and", "is", the U of A U B."""

from collections.abc import Container, Iterator
from itertools import accumulate, islice, pairwise, takewhile

from lark import Token

from .letters import Name
from .source import Source
from .tokens import token

MAX_BRACKETS = 30
MAX_BARS = 24

_ENDS = {"NAME", "NUMBER", "CLOSE", "BAR_CLOSE", "COMPLEMENT", "RANGE", "DOTS", "TRANSPOSE"}
_STARTS = {"NAME", "NUMBER", "OPEN", "BAR_OPEN", "BAR", "FRAC", "BIG", "DERIVATIVE", "NOT"}
_STARTS |= {"STATISTIC", "FUNCTION", "INDICATOR"}
_DESCRIBES = {"PROPERTY", "LAW", "VERB", "MOMENT", "RELATION"}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ADVICE = {  # for each kind of refused word
    "law": "name a law, as in X ~ Exp(2), or give a mean and a variance",
    "chance": "write a chance as in P(X = 1) = 1/2, or list every value with its probability",
    "quantifier": "write “for all i” or “for some i” after the event, or not (A and B)",
    "given": "write “independent given Z”, or “given Z = 1”",
}
_EDGE = token("EDGE", "", 0, 0)


def span(*tokens: Token) -> tuple[int, int]:
    """From the start of the first token to the end of the last."""
    return tokens[0].start_pos or 0, tokens[-1].end_pos or 0


def _readings(level: list[Token], may_condition: bool) -> Iterator[dict[int, str]]:
    """Each way to take the bars between one pair of brackets."""

    def rest(at: int, before: str, depth: int, given: bool) -> Iterator[dict[int, str]]:
        while at < len(level) and level[at].type != "BAR":
            before = level[at].type
            depth += (before == "BAR_OPEN") - (before == "BAR_CLOSE")
            if depth and before in ("RELATION", "COMMA", "JOINT", "CONNECTIVE"):
                return
            at += 1
        if at == len(level):
            yield from [] if depth else [{}]
            return
        follows = at + 1 < len(level) and level[at + 1].type in _STARTS | {"SIGN"}
        ended = before in _ENDS
        options = [("BAR_CLOSE", -1)] * (ended and depth > 0)
        options += [("BAR_OPEN", 1)] * (follows and depth < 3)
        options += [("BAR_GIVEN", 0)] * (follows and ended and not depth and not given)
        for kind, change in options:
            for later in rest(at + 1, kind, depth + change, given or not change):
                yield {at: kind, **later}

    return rest(0, "EDGE", 0, not may_condition)


def _settle_bars(source: Source, level: list[Token], may_condition: bool) -> None:
    bars = [each for each in level if each.type == "BAR"]
    if not bars:
        return
    if len(bars) > MAX_BARS:
        source.refuse(*span(*bars), f"@ has more than {MAX_BARS} bars; write abs(…).")

    def strain(reading: dict[int, str]) -> int:
        """In |X| - 2|Y|, no reader sees the factor |-2|."""
        return sum(
            level[at + 1].type == "SIGN"
            for at, kind in reading.items()
            if kind == "BAR_OPEN" and at and reading.get(at - 1, level[at - 1].type) in _ENDS
        )

    readings = sorted(islice(_readings(level, may_condition), 200), key=strain)
    if not readings:
        advice = "“given” goes once inside E[…] or P(…), and |…| needs two"
        source.refuse(*span(*bars), f"The bars in @ do not pair up; {advice}.")
    best = readings[0]
    twice = may_condition and list(best.values()) == ["BAR_OPEN", "BAR_CLOSE"]
    first, last = min(best), max(best)
    twice = twice and first > 0 and level[first - 1].type == "NAME"
    twice = twice and last + 1 < len(level) and level[last + 1].type == "NAME"
    twice = twice and all(each.type != "SIGN" for each in level[first:last])  # E[a |X - 1| Y]
    if twice or (readings[1:] and strain(readings[1]) == strain(best)):
        advice = "write abs(…), and list conditions with commas"
        source.refuse(*span(*bars), f"The bars in @ can be read in two ways; {advice}.")
    for at, kind in best.items():
        level[at].type = kind


def _inside(each: Token, before: Token, after: Token, owner: object) -> str:
    """The kind of a token between brackets."""
    if each.type in ("AND", "OR"):
        return "CONNECTIVE"
    if each.type == "GIVEN":
        return "BAR_GIVEN"
    if owner == "P" and each.value in (Name("U"), Name("u"), Name("n")):
        between = before.type in ("NAME", "CLOSE", "COMPLEMENT") and after.type in ("NAME", "OPEN")
        events = all(str(x.value)[0] in "ABCDFc()" for x in (before, after) if x.value)
        if between and events:
            each.value = "and" if each.value == Name("n") else "or"
            return "CONNECTIVE"
    if (
        owner == "P"
        and each.value == "E"
        and (after.type not in ("OPEN", "NAME") or after.value == Name("F"))
    ):
        each.value = Name("Epsilon")  # which prints as E
        return "NAME"
    return "" if each.type == "STOP" and each.value == "\n" else each.type


def _outside(each: Token, before: Token, after: Token, earlier: list[Token]) -> str:
    """The kind of a token outside all brackets."""
    if each.type in ("AND", "COMMA"):
        each.value = "and" if each.type == "AND" else ","
        return "JOINT"
    if each.type == "OR":
        return "SET"
    if each.type == "NOT" and after.type in ("LAW", "PROPERTY") and each.value == "~":
        return ""
    if each.value == "=" and (before.type, after.type) == ("NAME", "LAW"):
        return ""
    if each.type == "IS":
        each.value = "="
        opening = before.type in ("EDGE", "JOINT")
        return "" if opening or after.type in _DESCRIBES else "RELATION"
    if each.type == "QUERY" and before.type != "RELATION":
        return "" if after.type != "EDGE" else "STOP"
    if each.type == "FOR" and each.value == "some":
        return "REFUSED"
    if each.type == "FOR" and (after.type in ("PROPERTY", "LAW") or before.type == "EDGE"):
        return "JOINT"
    independence = any(x.value in ("independent", "pairwise") for x in earlier)
    if each.type == "BAR" and independence and not any(x.type == "BAR" for x in earlier):
        return "GIVEN" if before.type in ("NAME", "CLOSE") else "BAR"
    if each.type == "GIVEN" and not independence:
        each.value = "if"
        return "JOINT"
    return each.type


def _is_times(source: Source, each: Token, before: Token, after: Token) -> bool:
    """P(A) x P(B), 2 x 3 and P(A).P(B) are products."""
    start, end = span(each)
    operands = before.type in ("CLOSE", "NUMBER") and after.type in ("STATISTIC", "NUMBER")
    spaces = source.text[start - 1 : start] + source.text[end : end + 1]
    cross = each.value == Name("x") and spaces == "  "
    return operands and (cross or (each.value == "." and " " not in spaces))


def _inside_of(tokens: list[Token], at: int) -> list[Token]:
    """From an opening bracket to its partner."""
    depths = accumulate((x.type == "OPEN") - (x.type == "CLOSE") for x in tokens[at:])
    return tokens[at : at + 1 + len(list(takewhile(bool, depths)))]


def _without_each(tokens: list[Token]) -> Iterator[Token]:
    """The words "all" and "each" add nothing to a hypothesis, but would change an event."""
    depths = accumulate((x.type == "OPEN") - (x.type == "CLOSE") for x in tokens)
    for each, after, depth in zip(tokens, [*tokens[1:], _EDGE], depths, strict=False):
        if each.type != "EACH":
            yield each
        elif depth and after.type not in _DESCRIBES:
            yield token("REFUSED", each.value, *span(each))


def _limits_independence(source: Source, each: Token, earlier: list[Token]) -> bool:
    """Whether this is the "when" of "if X and Y are independent when Z = 1"."""
    assumed = any(x.type == "JOINT" and x.value in ("if", "assume") for x in earlier)
    when = source.text[slice(*span(each))].lower() in ("when", "whenever")
    return when and assumed and any(x.value == "independent" for x in earlier[-2:])


def _reread(tokens: list[Token], known: Container[Name]) -> list[Token]:
    """Take e[X] and p(A | B) as E and P, and "(X, Y independent)" after a claim as hypotheses."""
    depth = 0
    for at, (each, after) in enumerate(pairwise(tokens)):
        depth += (each.type == "OPEN") - (each.type == "CLOSE")
        if each.type == "ARTICLE":  # "a binary X" and "c a constant", but not "if a positive"
            rest = (x.type for x in tokens[at + 1 :] if x.type not in ("PROPERTY", "LAW"))
            article = next(rest, "") == "NAME" or after.type == "LAW"
            each.type = "" if article or (at and tokens[at - 1].type == "NAME") else "NAME"
        if after.type != "OPEN":
            continue
        _, *inside = _inside_of(tokens, at + 1)
        kinds = {x.type for x in inside}
        if each.type == "NAME" and each.value not in known and each.end_pos == after.start_pos:
            logical = kinds & {"RELATION", "BAR", "AND", "OR", "NOT", "GIVEN", "COMPLEMENT"}
            lettered = inside and str(inside[0].value) in ("A", "B", "C")
            if each.value == Name("e") or (each.value == Name("p") and (logical or lettered)):
                each.type, each.value = "STATISTIC", each.value.head.upper()
        worded = kinds & {"PROPERTY", "LAW", "JOINT", "VERB"}
        if not depth and worded and each.type in _ENDS and inside[-1].type == "CLOSE":
            after.type, after.value, inside[-1].type = "JOINT", "if", ""
    return [each for each in tokens if each.type]


def sentences(source: Source, tokens: list[Token], known: Container[Name]) -> list[list[Token]]:
    """The tokens of each sentence, each with the kind that the grammar knows it by."""
    tokens = _reread(list(_without_each(tokens)), known)
    found: list[list[Token]] = [[]]
    levels: list[tuple[Token, Token, list[Token]]] = [(_EDGE, _EDGE, [])]

    for each, after in zip(tokens, [*tokens[1:], _EDGE], strict=False):
        before = found[-1][-1] if found[-1] else _EDGE
        opening, owner, level = levels[-1]
        if each.type in ("STOP", "NOT"):
            each.value = source.text[slice(*span(each))]
        if _is_times(source, each, before, after) and each.value not in known:
            each.type, each.value = "OPERATOR", "*"
        elif _limits_independence(source, each, level):
            each.type, each.value = "REFUSED", "given"
        elif opening is _EDGE:
            each.type = _outside(each, before, after, level)
        else:
            each.type = _inside(each, before, after, owner.value)
        if each.type == "REFUSED":
            advice = _ADVICE.get(each.value, "give one claim, and its hypotheses after “if”")
            source.refuse(*span(each), f"@ cannot be used here; {advice}.")
        if each.type == "STOP" and opening is _EDGE:
            _settle_bars(source, level, False)
            level.clear()
            found.append([])
        elif each.type:
            found[-1].append(each)
            if each.type == "CLOSE":
                _close(source, each, opening, owner)
                _settle_bars(source, level, owner.type == "STATISTIC")
                levels.pop()
            levels[-1][2].append(each)
            if each.type == "OPEN":
                inherited = owner if owner.value == "P" and before.type != "STATISTIC" else before
                is_own = inherited is before
                levels.append((each, before if is_own else token("", "P", 0, 0), []))
                if len(levels) > MAX_BRACKETS:
                    source.refuse(*span(each), f"Brackets may nest at most {MAX_BRACKETS} deep.")
    opening, _, level = levels[-1]
    if opening is not _EDGE:
        end = span(tokens[-1])[1]
        source.refuse(span(opening)[0], end, f"A “{_CLOSING[opening.value]}” is missing from @.")
    _settle_bars(source, level, False)
    return [each for each in found if each]


def _close(source: Source, closing: Token, opening: Token, owner: Token) -> None:
    if opening is _EDGE:
        start = max(0, span(closing)[0] - 12)
        source.refuse(start, span(closing)[1], "The last bracket of @ was never opened.")
    if _CLOSING[opening.value] != closing.value and owner.value != "in":
        source.refuse(*span(opening, closing), "The brackets of @ do not match.")
