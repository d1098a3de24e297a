"""What each formula of a sentence is there for, going by the words round it."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from .moves import cited_in
from .prose import SIGN, Piece, compares, pieces

Role: TypeAlias = Literal[
    "asserted",  # So A = B
    "ground",  # since A = B
    "mentioned",  # divide by A > 0: it counts if it follows, and is no fault if it does not
    "supposed",  # if A = B
    "named",  # let A = B
    "announced",  # we will show that A = B
    "denied",  # it is not true that A = B
    "enough",  # it suffices to show that A = B
    "equivalent",  # that is, A = B
]
IN_PASSING: tuple[Role, ...] = ("ground", "mentioned", "denied")  # These break no chain.
_THAT = r"(?: that)?(?: we have)?[ :,]*$"
_LEADS: list[tuple[Role, str]] = [
    ("denied", rf"\b(?:not (?:true|the case|follow|hold|mean)|false|untrue){_THAT}"),
    ("denied", rf"\b(?:wrong to|cannot|can't|not) (?:say|write|claim|conclude|assume){_THAT}"),
    ("mentioned", r"(?:exactly|only|precisely|just) (?:when|if)$|whether$"),
    ("enough", r"\b(?:suffic\w+|enough|remains|reduces|amounts|boils down)\b(?!.*\b(?:so|but)\b)"),
    ("enough", rf"\b(?:(?:need|must|have to)(?: only)?(?: to)?(?: show| prove| check)?){_THAT}"),
    ("announced", rf"\b(?:to|will|shall|we|i|us|let's) (?:show|prove){_THAT}"),
    ("announced", rf"(?:\bwant|^claim|\bwe claim|^goal|^aim|\bgoal is|^wts|^rtp){_THAT}"),
    ("equivalent", r"\b(?:iff|equivalent(?:ly| to)|the same as|i\.e\.|that is)[ ,:]*$"),
    ("named", r"\b(?:let|write|writing|define|set|setting|put|putting|denote|with|where)$"),
    ("supposed", r"\b(?:if|when(?:ever)?|unless|suppose|assum(?:e|ing)|provided|given)(?: that)?$"),
    ("supposed", r"\b(?:on(?: the (?:event|set))?|for(?: all| any| every| each)?)(?: that)?$"),
    (
        "supposed",
        r"(?:^|[,;] |in |in the )case\b(?: \(?\w{1,3}\)?)?(?: that| where)?[ :.]*$",
    ),
    (
        "supposed",
        r"\b(?:suppose|assume)\b.*\b(?:contradiction|contrary|instead|first|now),?(?: that)?$",
    ),
    ("ground", r"\b(?:since|because|as|using|from)(?: that| the fact that)?$"),
    (
        "mentioned",
        r"\b(?:by|at|of|or|either|event|take|taking|choose|substitut\w+|try|not|contradict\w*)$",
    ),
]
_CONDITIONAL = re.compile(
    r"\b(?:if|when(?:ever)?|where|unless|otherwise|whether|(?:that|this) (?:event|case|set))\b"
    r"|\b(?:complement|elsewhere|outside|off|(?:first|second|other|former|latter) case)\b"
    r"|(?:^|[,;] |\b(?:and|but|so) )on (?!both|each|the (?:other hand|left|right|one)|\w+ing)"
)
_CARRIES_ON = re.compile(r"(?:^|[,:]|\b(?:so|and|hence|then|thus|(?:which|this|it)(?: is)?))$")
_VERB = re.compile(r"(?<!what )\b(?:is|are|has|(?<!we )have|does|equals?|cannot|must)\b")
_LEADS_IN = re.compile(r"(?i)(?:and )?(?:by|from|with|in|on|for|to|after|now|take|we|\w+ing)\b")
_NEW_CLAUSE = re.compile(r"(?i)so|then|hence|thus|therefore|since|because|as|but")


@dataclass
class Formula:
    """A formula with a relation in it, and the conditions that its sentence puts on it."""

    text: str
    role: Role
    lead: str = ""  # the words since the formula before
    conditions: list["Formula"] = field(default_factory=list)
    premise: "Formula | None" = None  # in "A implies B", A may be a fact or a case
    ends_in_name: bool = False  # as in "E[Y] = m, say"


@dataclass
class Sentence:
    """Its formulas in order, all else that it says, and those of its clauses that have none."""

    formulas: list[Formula]
    words: str
    clauses: list[str]
    bracketed: list[str]  # the same, of its asides
    ending: str  # its last piece, if that is a formula


def _role(text: str, lead: str, last: Formula | None) -> Role:
    names = bool(re.match(r"(?:\\\w+ )?[\w\\][^\s=<>!]*\s*:?=", text))
    if last and last.role == "named" and re.fullmatch(r"(?:, the [a-z ]+)?(?:,? ?and|[,;])", lead):
        return "named" if names else "asserted"
    if lead.endswith("where") and not names:
        return "supposed"
    if last and (last.role, lead) in (("asserted", "implies"), ("asserted", ":")):
        last.role = "mentioned"
    if last and lead in ("and", ", and"):
        return "asserted" if (lead, last.role) == (", and", "supposed") else last.role
    if last and re.search(r"(?:exactly|only|precisely|just) (?:when|if)$|^or$", lead):
        last.role = "mentioned"
        return "mentioned"
    if last and lead == "iff" and not last.lead.endswith(("show", "that", "prove")):
        last.role = "mentioned" if last.role == "asserted" else last.role
        return "mentioned" if last.role == "mentioned" else "equivalent"
    return next((role for role, pattern in _LEADS if re.search(pattern, lead)), "asserted")


def _conditioned(formulas: list[Formula], tail: str) -> list[Formula]:
    """Give each claim its conditions. Those that no claim takes are left, as headings."""
    claims: list[Formula] = []
    standing: list[Formula] = []
    vague = used = False
    for at, each in enumerate(formulas):
        following = formulas[at + 1] if formulas[at + 1 :] else None
        if each.role == "supposed":
            governs = following and re.search(r"then|^[,:]$|we (?:have|get)", following.lead)
            fresh = re.match(r"[,;]|and\b|but\b|while\b|whereas\b", each.lead) and following
            if claims and not (governs and fresh):
                claims[-1].conditions = [*claims[-1].conditions, each]
                if len(each.lead.split()) > 4:  # It may well be about something in those words.
                    claims[-1].conditions.pop()
            else:
                standing, used = [*([] if used else standing), each], False
            continue
        if "otherwise" in each.lead:
            standing, vague = [Formula("", "supposed", "otherwise")], False
        elif each.role != "named":
            vague = vague or bool(_CONDITIONAL.search(each.lead.removesuffix("iff")))
        after = tail if following is None else following.lead * (following.role == "mentioned")
        hedged = _CONDITIONAL.match(after) and not after.startswith("where")
        if (
            each.role in ("asserted", "ground")
            and (vague or hedged)
            and not re.match(SIGN, each.text)
        ):
            each.role = "mentioned"
        each.conditions, used = standing, True
        claims.append(each)
    return claims if used else [*claims, *standing]


def _joined(parts: list[Piece]) -> str:
    text = " ".join(part.text for part in parts)
    return re.sub(r" (?=[,.;:])", "", text.replace("non - ", "non-"))


def _clauses(parts: list[Piece]) -> Iterator[str]:
    clause: list[Piece] = []
    for part in [*parts, Piece("stop", "")]:
        if part.kind in ("stop", "aside") or _NEW_CLAUSE.fullmatch(part.text):
            if clause and not any(
                each.kind == "formula" and compares(each.text) for each in clause
            ):
                yield _joined(clause)
            clause = []
        else:
            clause.append(part)


def _sentence(parts: list[Piece], names: Container[str]) -> Sentence:
    formulas: list[Formula] = []
    asides: list[Formula] = []
    said: list[Piece] = []
    bracketed: list[str] = []
    start = 0
    for part in parts:
        bare = re.sub(r"^\\?\{([^{}]*?)\\?\}$", r"\1", part.text)  # on {T = t}
        lead = _joined(said[start:]).lower()
        of_words = re.match(SIGN, bare) and not _CARRIES_ON.search(lead)  # a variance is >= 0
        if part.kind == "formula" and compares(bare) and not of_words:
            last = formulas[-1] if formulas else None
            formulas.append(Formula(bare, _role(bare, lead, last), lead))
            if last and last.role == "mentioned" and lead in ("implies", ":"):
                formulas[-1].premise = last
            start = len(said)
        elif part.kind == "aside":
            inner = _sentence(list(pieces(part.text, names)), names)
            for each in (each for each in inner.formulas if each.role != "supposed"):
                each.role = each.role if each.role in ("ground", "named") else "mentioned"
                asides.append(each)
            bracketed += [*inner.clauses, *inner.bracketed]
            if formulas and inner.words == "say":
                formulas[-1].ends_in_name = True
            said.insert(start, Piece("word", inner.words))
            start += 1
        else:
            said.append(part)
            if formulas and _joined(said[start:]) in ("say", ", say"):
                formulas[-1].ends_in_name = True
    claims = _conditioned(formulas, _joined(said[start:]).lower())
    for each in asides:
        each.conditions = each.conditions or (claims[0].conditions if claims else [])
    ending = parts[-1].text if parts and parts[-1].kind == "formula" else ""
    words = _joined(said).strip(" ,.;:")
    return Sentence([*asides, *claims], words, [*_clauses(parts)], bracketed, ending)


def asserts(clause: str) -> bool:
    """Whether some words may say something of their own, and not only lead in or name a rule."""
    if len(clause.split()) < 3:
        return False
    return bool(_VERB.search(clause)) or not (_LEADS_IN.match(clause) or cited_in(clause))


def sentences(line: str, names: Container[str]) -> Iterator[Sentence]:
    """The sentences of a line."""
    parts: list[Piece] = []
    for part in [*pieces(line, names), Piece("stop", ".")]:
        if part.kind != "stop" or part.text not in ".!?":
            parts.append(part)
        elif parts:
            yield _sentence(parts, names)
            parts = []
