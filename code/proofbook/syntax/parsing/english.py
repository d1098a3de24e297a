"""Questions, and claims that name no variable, reworded as "if A then B" about X, Y, A and B."""

import re
from collections.abc import Callable

from .listed_laws import COUNT, TRIALS, numeral

_SUMMARIES = {
    "variance": "Var(X)",
    "standard deviation": "SD(X)",
    "sd": "SD(X)",
    "covariance": "Cov(X, Y)",
    "correlation": "Cor(X, Y)",
    "probability": "P(A)",
    "probabilities": "P(A)",
    "mean": "E[X]",
    "expectation": "E[X]",
    "expected value": "E[X]",
}
_SUMMARY = r"(variance|standard deviation|sd|mean|expectation|expected value)"
_OPERATIONS = {"sum": "+", "difference": "-", "product": "*", "ratio": "/"}
_OPERATION = f"({'|'.join(_OPERATIONS)})"
_THINGS = r"(?:events|(?:random )?variables|r\.?v\.?s)"
_QUALITY = (
    r"((?:pairwise |mutually |mutual )?(?:independen(?:t|ce)|disjoint|exclusive)|uncorrelated"
    r"|(?:zero|no) (?:covariance|correlation))"
)
_EVER = r"(?:always |also |necessarily )?"
_END = r"(?=[ ?.!]*$)"
_BOUNDS = {"at least": ">=", "at most": "<=", "more than": ">", "less than": "<", "fewer than": "<"}
_HOW_MANY = rf"(?:exactly |(?P<bound>{'|'.join(_BOUNDS)}) )?(?P<count>{COUNT})"
_CHANCE_OF = r"(?i)\b(?:the )?(?:probability|chance|prob) of (?:rolling |getting |throwing )?"
_ON = r" (?:with|on|from|when rolling|when you roll) "
_NUMBER = r"-?\d+(?:[./]\d+)?"


def _operated(match: re.Match[str]) -> str:
    """The variance of a sum is the sum of the variances."""
    first, inner, quality, outer, second = (x and x.lower() for x in match.groups())
    left = _SUMMARIES[first].replace("X", f"X {_OPERATIONS[inner]} Y")
    right = f"{_SUMMARIES[second]} {_OPERATIONS[outer]} {_SUMMARIES[second].replace('X', 'Y')}"
    return f"{left} = {right}" + f" if X and Y are {quality}" * bool(quality)


def _entailed(match: re.Match[str]) -> str:
    """Disjoint events are independent. Only three can be pairwise independent and no more."""
    letters = "ABC" if re.search("(?i)event|disjoint|exclusive", match[0]) else "XYZ"
    names = ", ".join(letters[: 2 + bool(re.search("(?i)pairwise", match[0]))])
    return f"if {names} are {match[1]} then {names} are {match[2]}"


def _they(match: re.Match[str]) -> str:
    """The two capitals of the text, if it has just two."""
    names = dict.fromkeys(re.findall(r"(?<![a-z])[A-DF-OQ-TW-Z](?![a-z])", match.string))
    plain = len(names) == 2 and not re.search(r"[A-Z](?:[_\d^']| ?[-+*/])", match.string)
    return f" {' and '.join(names)} {match[1] or ''}" if plain else match[0]


def _chance(match: re.Match[str]) -> str:
    """The chance of a score or of a count, with the variable named X."""
    if re.search(r"\bX\b", match.string):
        return match[0]
    law = match["law"]
    if counted := match.groupdict().get("what"):
        law = f"the number of {'sixes' if 'six' in counted else counted.rstrip('s') + 's'} in {law}"
    elif "dice" in law:
        law = "the sum of two dice"
    relation = _BOUNDS[match["bound"].lower()] if match["bound"] else "="
    return f"P(X {relation} {numeral(match['count'])}){match['rest'] or ' = ?'} if X is {law}"


_REST = rf"(?P<rest>(?: is| ?=| equals) ?[\d./%^()\- ]*[\d%)]|){_END}"
ENGLISH: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (
        r"(?i)(?<![=<> ])(?<!\bis)(?:[,. ]+(?:is (?:this|that) )?(?:right|correct|true)"
        r"|, (?:yes|no|yeah)|,? (?:or not|isn'?t it|true or false|t/f))(?= ?\?[ ?]*$)",
        "",
    ),
    (r"(?i)^ *(?:t/f|true/false|i think|why|is it (?:right|correct|ok) that)\b:?", ""),
    (r"(?i),? (?:then )?does (?:it follow|that mean|this mean)(?: that)?\b", " then"),
    (
        r"(?i)^ *does (.{1,200}?)(?<!have)(?<!with)(?<!the)(?<!and)(?<!zero)(?<!same) "
        rf"{_EVER}(?:mean|guarantee)(?: that)? (?!of\b)",
        r"\1 implies ",
    ),
    (
        r"(?i)(?:(?<=[\d)\]])|(?<=dent)|(?<=dence)|(?<=ated)|(?<=joint)|(?<=sive)) means\b",
        " implies",
    ),
    (
        r"^((?:(?!\b(?:[Ii]f|[Ll]et|[Aa]ssume|[Ss]uppose|then|so|where|when|for)\b).){0,200}, )?"
        r"(([A-Z]) ?= ?[^,=<>?\n]{1,40}), (?=(?i:E|P|Var|SD|Cov|Corr?)[(\[][^=<>]*\b\3\b)"
        r"(?!.*(?:, |\b(?:if|then|so|and|where|when|for)\b))",
        r"\1if \2 then ",
    ),
    (r"(?i)\b(?:follows|has(?= an? \w+(?:\([^()]*\))? distribution))(?: an?\b)?", "~"),
    (r"(?i)(?<=\)) distribution\b", ""),
    (r"(~[^~,]*\([^()]*\)(?:,| and) [A-Z] ?~[^~,]*\([^()]*\)) (?:are )?(?=indep)", r"\1, "),
    (
        rf"(?i)^ *if (?:two|2) ({_THINGS}) (?:are|have) {_QUALITY},? (?:then )?"
        r"(?:they are|are they|they have|they're) ",
        r"\2 \1 are ",
    ),
    (r"(?i) their (covariance|correlation)\b", r" \1 of they"),
    (r"(?i) they(?:'re| (are))?\b", _they),
    (r"(?i)\b(covariance|correlation) of ([A-Z]) and ([A-Z]) ", r"\1(\2, \3)"),
    (
        r"(?i)^( *if (?:(?!\bthen\b).){1,200}?)(?<!what)(?<!and)(?<! ),? (?:is|are|does|must) "
        r"(?=(?-i:[A-Z]|var|cov|cor|sd)(?:(?!\b(?:is|are|then|if)\b).)*\?[ ?]*$)"
        r"(?=.*(?:[=<>]|equal|independent|uncorrelated|disjoint|exclusive))",
        r"\1 then ",
    ),
    (
        rf"(?i)^ *(?:are |do |does )?(?:all |any |two )*{_QUALITY}(?: {_THINGS})? {_EVER}"
        rf"(?:are |is |have |must be |implies |imply )?{_EVER}{_QUALITY}{_END}",
        _entailed,
    ),
    (
        rf"(?i)^ *(?:is )?(?:the )?{_SUMMARY} of (?:a|the) {_OPERATION}"
        rf"(?: of (?:two )?(independent|uncorrelated)? ?{_THINGS})? (?:is |equals |= )?{_EVER}"
        rf"(?:equal to )?(?:the )?{_OPERATION} of (?:the |their )?{_SUMMARY}s{_END}",
        _operated,
    ),
    (
        r"(?i)^ *adding a constant (?:does not|doesn'?t|never) (?:change|affect)s? (?:the )?"
        + _SUMMARY
        + _END,
        lambda m: "{} = {}".format(
            _SUMMARIES[m[1].lower()].replace("X", "X + c"), _SUMMARIES[m[1].lower()]
        ),
    ),
    (r"(?i)\bexpected (?=number of (?:heads|tails|sixes) in)", "mean of "),
    (
        r"\b(?:[Tt]he )?[Pp]robability of ((?:not )?[A-D](?: (?:and|or|given) (?:not )?[A-D])*)"
        r"(?= is | equals | ?[=<>]|[ ?.]*$)",
        r"P(\1)",
    ),
    (rf"\bP\(((?:[a-z ]+|{COUNT}) (?:heads?|tails?|six|sixes) in {TRIALS})\)", r"chance of \1"),
    (r"(?i)^ *expectation is linear" + _END, "E[aX + bY] = a E[X] + b E[Y]"),
    (r"(?i)\b((?:variance|deviation|sd) of) a constant(?= is| equals| ?=|[ ?.]*$)", r"\1 c"),
    (
        r"(?i)(?<=, )(?:so )?(?:the |its )?mean (?:equals|=|is) (?:the |its )?variance$",
        "E[X] = Var(X)",
    ),
    (
        rf"(?i)^ *(?:is )?(?:the |an? )?({'|'.join(_SUMMARIES)})s?"
        r"(?: of (?:an?|any) (?:random variable|event))?"
        r"(?= (?:is|are|can|cannot|must|lies?|always|never|between)\b| ?[<>])"
        r"(?=.*(?:tive|between|than|at least|at most|exceed|[<>]))"
        r"(?!.*(?:\b[b-z]\b(?<!'t)|(?-i:[A-Z])|,))",
        lambda match: _SUMMARIES[match[1].lower()],
    ),
    (
        rf"(?i) (?:is |are |must be |must lie )?(?:always )?(?:lies? )?between ({_NUMBER}) and "
        rf"({_NUMBER}){_END}",
        r" in [\1, \2]",
    ),
    (
        r"(?i) (?:can't|cannot|can never|(?:is |are )?never)(?: be)? "
        r"(?:exceeds?|(?:greater|more|bigger) than)",
        " <=",
    ),
    (rf"(?i)\b(is|are|equals|be)( always)? zero{_END}", r"\1 0"),
    (
        rf"{_CHANCE_OF}(?:a )?(?:sum|total) (?:of )?{_HOW_MANY}{_ON}"
        rf"(?P<law>(?:two|2) (?:independent |fair ){{0,2}}dice){_REST}",
        _chance,
    ),
    (rf"{_CHANCE_OF}(?:an? )?{_HOW_MANY}{_ON}(?P<law>(?:a|one) (?:fair )?die){_REST}", _chance),
    (
        rf"{_CHANCE_OF}{_HOW_MANY} (?P<what>heads?|tails?|six(?:es)?) in (?P<law>{TRIALS}){_REST}",
        _chance,
    ),
]
