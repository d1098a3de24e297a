"""The words and signs of the language, each as a pattern with the token that it makes."""

import re

from .letters import Name
from .source import GAP

STATISTICS = {
    **dict.fromkeys(("E", "Expectation", "expectation", "Mean", "mean", "EV"), "E"),
    **dict.fromkeys(("P", "Pr", "pr", "PR", "Prob", "prob"), "P"),
    **dict.fromkeys(("Var", "var", "VAR", "Variance", "variance", "V"), "Var"),
    **dict.fromkeys(("SD", "sd", "Sd", "Std", "std", "stdev"), "SD"),
    **dict.fromkeys(("Cov", "cov", "COV", "Covariance", "covariance"), "Cov"),
    **dict.fromkeys(("Cor", "cor", "Corr", "corr", "CORR", "correlation"), "Cor"),
}
FUNCTIONS = {
    **{name: name for name in ("sqrt", "exp", "log", "abs", "sign", "min", "max", "do")},
    **{name: name for name in ("Eq", "Ne", "Gt", "Ge", "Lt", "Le", "inverse", "outer")},
    **{"ln": "log", "sgn": "sign", "minimum": "min", "maximum": "max", "Fraction": "Fraction"},
    **{"Sqrt": "sqrt", "Log": "log", "Abs": "abs", "Min": "min", "Max": "max"},
}
OTHERS = {
    **dict.fromkeys(("indicator", "Ind", "ind"), ("INDICATOR", "")),
    **dict.fromkeys(("sum", "Sum", "SUM"), ("BIG", "sum")),
    **dict.fromkeys(("prod", "Prod", "product", "Product"), ("BIG", "product")),
    "frac": ("FRAC", ""),
}
OPERATORS = (
    {word: ("STATISTIC", value) for word, value in STATISTICS.items()}
    | {word: ("FUNCTION", value) for word, value in FUNCTIONS.items()}
    | OTHERS
)

# Short words that would otherwise be read as products of letters.
NOT_PRODUCTS = frozenset(
    re.findall(
        r"\w+",
        "ii id nd am an as be do go he hi if in is it me my no of oh ok on or so to up us vs we "
        "art act ant any apt amp SE MSE RMSE MAE CI CV DF MGF LLN CLT",
    )
)

_VARIABLES = r"(?:random variables?|r\.?v\.?'?s?|variables?)"
_SIDED = r"(?:(?:six|6)[- ]sided )?"
_ROLL = (
    r"(?:rolls?|throws?|outcomes?|results?|scores?|number|value)(?: rolled| shown)? (?:of|on) "
    r"(?:rolling |throwing )?"
)
_MEAN = r"(?:mean|expectation|expected value)s?"
_SPREAD = r"(?:standard deviations?|std dev|sd)"
_IID = (
    r"i\.?i\.?d\.?|independent,? (?:and )?identically distributed|random sample|independent copies"
)

# In order of priority. A space stands for any white space, and case does not matter.
_PHRASES = [
    (r"if and only if|iff|only if|only when|unless|otherwise|there (?:is|exists?)", "REFUSED", ""),
    (r"(?:is it (?:always )?(?:true|the case)|show|prove|check|verify)(?: that| whether)?", "", ""),
    (r"true or false|claim|please|always|almost surely|a\.s\.?", "", ""),
    (r"with probability (?:1|one)(?! ?(?:[-+*/^%\d]|\.\d|in\b|half|third|over|minus|out))", "", ""),
    (r"with probability", "REFUSED", "chance"),
    (r"necessarily|distribution", "", ""),
    (r"what is|what's|whats|what are|find|compute|calculate|evaluate", "JOINT", "what"),
    (r"(?:assume|suppose|let)(?: that)?", "JOINT", "assume"),
    (r"(?:assuming|supposing|provided|given|such) that|as long as|so long as", "JOINT", "if"),
    (r"if|when|whenever|assuming|supposing|provided|where", "JOINT", "if"),
    (r"then|so|hence|therefore|thus", "JOINT", "then"),
    (r"implies(?: that)?|imply", "JOINT", "implies"),
    (r"for (?:all |each |every )?[ijk] ?= ?1 ?,? ?(?:2 ?,? ?)?(?:\.\.\.?|to) ?,? ?n", "", ""),
    (r"(?:but )?not necessarily independent|possibly dependent|in general", "", ""),
    (
        r"even (?:if|when|though) (?:[A-Z](?:, ?| and )[A-Z] are |they are |they're )?"
        r"(?:dependent|not independent|correlated)",
        "JOINT",
        "and",
    ),
    (r"complement", "COMPLEMENT", ""),
    (r"for (?:all|every|each|any)", "FOR", "all"),
    (r"for some", "FOR", "some"),
    (r"the model assigns", "JOINT", "and"),
    (rf"(?:the )?{_MEAN} of", "OF", "E"),
    (r"(?:the )?variance of", "OF", "Var"),
    (rf"(?:the )?{_SPREAD} of", "OF", "SD"),
    (rf"{_ROLL}two(?= (?:fair )?{_SIDED}(?:fair )?dice)|two|three", "PROPERTY", "several"),
    (
        rf"(?:{_ROLL}(?:a |one )?)?(?:fair )?{_SIDED}(?:fair )?"
        r"(?:die|dice|d6)(?: rolls?| throws?)?",
        "LAW",
        "die",
    ),
    (r"(?:has |have |with )?finite (?:means?|expectations?|first moments?)", "PROPERTY", "L1"),
    (r"(?:has |have |with )?finite (?:variances?|second moments?)", "PROPERTY", "L2"),
    (r"(?:has |have |with )?(?:zero|no) (?:covariance|correlation)", "PROPERTY", "uncorrelated"),
    (r"square[- ]integrable", "PROPERTY", "L2"),
    (r"integrable", "PROPERTY", "L1"),
    (
        r"(?:has |have |with )?(?:zero[- ]means?|mean[- ]zero)|cent(?:re|ere)d",
        "PROPERTY",
        "centred",
    ),
    (r"(?:has |have |with )?unit variances?", "PROPERTY", "unit"),
    (rf"(?:has |have |with )?(?:the )?(?:same|equal) {_MEAN}", "PROPERTY", "same E"),
    (r"(?:has |have |with )?(?:the )?(?:same|equal) variances?", "PROPERTY", "same Var"),
    (rf"(?:has |have |with )?(?:common )?{_MEAN}(?! ?[(\[])(?: ?=)?", "MOMENT", "E"),
    (r"(?:has |have |with )?(?:common )?variances?(?! ?[(\[])(?: ?=)?", "MOMENT", "Var"),
    (rf"(?:has|have|with) {_SPREAD}(?! ?[(\[])|standard deviation", "MOMENT", "SD"),
    (_IID, "PROPERTY", "iid"),
    (
        r"identically distributed|(?:has |have |with )?the same (?:distribution|law)",
        "PROPERTY",
        "id",
    ),
    (r"conditionally indep\w*(?!.*(?:given|\||conditional))", "REFUSED", "given"),
    (r"(?:conditionally )?(?:independent|indep\.?) (?:of|from)(?! each)", "VERB", "independent"),
    (r"uncorrelated with", "VERB", "uncorrelated"),
    (r"pairwise (?:independen(?:t|ce)|indep\.?)", "PROPERTY", "pairwise"),
    (
        r"(?:mutual(?:ly)? |jointly |conditionally )?"
        r"(?:independ[ea]n(?:t|ce)|indep\.?|indept|indpt)(?: of each other)?|ind(?! ?[(\[{_])",
        "PROPERTY",
        "independent",
    ),
    (r"(?:pairwise )?uncorrelated", "PROPERTY", "uncorrelated"),
    (r"(?:pairwise |mutually )?(?:disjoint|exclusive)", "PROPERTY", "disjoint"),
    (r"(?:form )?(?-i:a )?partitions?(?: (?:of )?the (?:sample )?space)?", "PROPERTY", "partition"),
    (r"(?-i:a )?subset(?: of)?|contained in", "RELATION", "subset"),
    (r"binary|0[-/]1 valued|0 or 1|indicators?(?= variable| random|[ ,.]*$)", "PROPERTY", "binary"),
    (r"non[- ]?negative|never negative|(?:can't|cannot|can never) be negative", "PROPERTY", ">="),
    (r"non[- ]?positive", "PROPERTY", "<="),
    (r"(?:strictly )?positive", "PROPERTY", ">"),
    (r"(?:strictly )?negative", "PROPERTY", "<"),
    (r"non[- ]?zero", "PROPERTY", "!="),
    (r"constants?|non[- ]?random|deterministic|fixed|(?:real )?numbers?", "PROPERTY", "constant"),
    (r"random vectors?", "PROPERTY", "vector"),
    (rf"{_VARIABLES}|random", "PROPERTY", "random"),
    (r"events?", "PROPERTY", "event"),
    (r"functions?", "PROPERTY", "function"),
    (r"convex", "PROPERTY", "convex"),
    (r"strictly increasing", "PROPERTY", "strictly increasing"),
    (r"increasing|non[- ]?decreasing", "PROPERTY", "increasing"),
    (r"invertible", "PROPERTY", "invertible"),
    (r"finite|exists?", "PROPERTY", "finite"),
    (r"(?:sum|total) of (?:two|2) (?:independent |fair ){0,2}dice(?: rolls)?", "LAW", "two dice"),
    (r"tabulated", "LAW", "tabulated"),
    (r"fair coins?(?: flips?| toss(?:es)?)?", "LAW", "coin"),
    *(
        (x, "LAW", x)
        for x in ("normal-variance", "normal-sd", "exponential-rate", "exponential-mean")
    ),
    (r"normal(?:ly)?|gaussian", "LAW", "normal"),
    (r"poisson|poiss?|poi", "LAW", "poisson"),
    (r"exponential(?:ly)?|expo", "LAW", "exponential"),
    (r"geometric|geom?", "LAW", "geometric"),
    (r"is exp|continuous(?! unif)", "REFUSED", "law"),
    (r"rademacher", "LAW", "rademacher"),
    (r"bernoulli|bernouli|bern|ber", "LAW", "bernoulli"),
    (r"binomial|binom|bin", "LAW", "binomial"),
    (
        r"(?:discrete |continuous )?(?:uniform(?:ly distributed)?|unif)(?: on| over| in)?",
        "LAW",
        "uniform",
    ),
    (r"(?:takes?|taking|with) (?:the |only )?values(?: in)?|in", "RELATION", "in"),
    (r"(?:greater|more) than or equal to|at least", "RELATION", ">="),
    (r"less than or equal to|at most", "RELATION", "<="),
    (r"(?:greater|more|bigger|larger) than", "RELATION", ">"),
    (r"(?:less|smaller) than", "RELATION", "<"),
    (r"equal to|equals?|the same as", "RELATION", "="),
    (r"(?:is|are|must be|be)(?: (?-i:an?)(?= [a-z]{3}| r\.?v| 6| 0))?|does", "IS", ""),
    (r"an(?= [aeiou])", "", ""),
    (
        r"a(?= (?:fair|die|bern|bin|const|random|non|pos|convex|func|iid|unif|normal|poi|geom))"
        r"|(?-i:a)(?= event| ind(?!ic))",
        "ARTICLE",
        Name("a"),
    ),
    (r"not (?:both|each|all|any)|any(?! [a-z]{2})", "REFUSED", "quantifier"),
    (r"each|all", "EACH", "quantifier"),
    (r"the|both|any|also|arbitrary|real(?:[- ]valued)?|distributed|discrete", "", ""),
    (r"and", "AND", "and"),
    (r"or|union", "OR", "or"),
    (r"intersect(?:ion)?", "OR", "and"),
    (r"not", "NOT", ""),
    (r"given|conditional(?:ly)? on", "GIVEN", ""),
    (r"with parameters?|for|with", "JOINT", "if"),
    (r"times", "OPERATOR", "*"),
    (r"infinity|infty|inf", "NAME", "∞"),
]
PHRASES = [(kind, value) for _, kind, value in _PHRASES]


def _spaced(pattern: str) -> str:
    pattern = re.sub(r" (?![^[]*\])(\??)", lambda m: f"[ {GAP}]{'*' if m[1] else '+'}", pattern)
    return f"({pattern})(?![A-Za-z_])"


PHRASE = re.compile("|".join(_spaced(pattern) for pattern, _, _ in _PHRASES), re.IGNORECASE)

SIGNS = {
    **{sign: ("RELATION", sign) for sign in ("<=", ">=", "!=", "=", "<", ">")},
    **{"==": ("RELATION", "="), "=<": ("RELATION", "<="), "=/=": ("RELATION", "!=")},
    **{"<>": ("RELATION", "!="), "∈": ("RELATION", "in"), "⊂": ("RELATION", "subset")},
    **{"←": ("RELATION", "assigned"), ":=": ("RELATION", "="), "=>": ("JOINT", "implies")},
    **{"<=>": ("REFUSED", ""), "->": ("REFUSED", ""), "+-": ("REFUSED", "")},
    **{sign: ("SIGN", sign) for sign in "+-"},
    **{sign: ("OPERATOR", sign) for sign in "*/@"},
    **{sign: ("OPEN", sign) for sign in "([{"},
    **{sign: ("CLOSE", sign) for sign in ")]}"},
    **dict.fromkeys(("^", "**"), ("CARET", "")),
    **dict.fromkeys(("∩", "&", "&&"), ("OR", "and")),
    **dict.fromkeys(("∖", "\\"), ("OR", "less")),
    **dict.fromkeys(("⊥", "⊥⊥", "_||_", "_|_"), ("VERB", "independent")),
    **dict.fromkeys(("¬", "!", "~"), ("NOT", "")),
    **dict.fromkeys(("...", ".."), ("DOTS", "")),
    **dict.fromkeys((".", ";", "\n"), ("STOP", "")),
    **{"∪": ("OR", "or"), ",": ("COMMA", ""), ":": ("JOINT", "and"), "?": ("QUERY", "")},
    **{"|": ("BAR", ""), "⌊": ("BAR_OPEN", "|"), "⌋": ("BAR_CLOSE", "|"), "‖": ("BAR", "‖")},
    **{"'": ("COMPLEMENT", ""), "⊤": ("TRANSPOSE", ""), "∞": ("NAME", "∞"), "∅": ("NAME", "∅")},
}
SIGN = re.compile("|".join(map(re.escape, sorted(SIGNS, key=len, reverse=True))))
