"""What a writer may have left unsaid. A claim that these would save is open, and not refuted."""

import re
from collections.abc import Iterator

from ..syntax import terms as t
from ..syntax.binders import ForAll, free
from ..syntax.families import Family, Member
from ..syntax.nodes import walk
from ..syntax.notation import SD, Cor, Cov, E, Eq, P
from ..syntax.statistics import variables_of
from .question import Setting

_RULE_WORDS = re.compile(
    r"(?:by|the|of|and|for|law|rule|formula|property|def(?:n|inition)?|linearity|expectation|mean"
    r"|variance|covariance|var|cov|e|algebra|expand\w*|expansion|simplif\w+|rearrang\w+|factor\w*"
    r"|square|tower|total|iterated|taking|take|out|what|is|known|constants?|monotonicity|bayes"
    r"|(?:jensen|markov|chebyshev|cauchy|schwarz)s?|inequality|s|\W)*",
    re.IGNORECASE,
)


def is_rule(reason: str) -> bool:
    """Whether a reason only names rules, and so cannot be a hypothesis."""
    words = re.findall(r"\w{1,15}", reason)
    return all(map(_RULE_WORDS.fullmatch, words)) and not re.search("[=<>]", reason)


def _variables(claim: t.Claim) -> dict[str, t.Term]:
    found = variables_of(claim)
    return {x.name: x[1] if isinstance(x, Family) else x for x in found if type(x) is not t.Event}


def _constants(claim: t.Claim, setting: Setting) -> list[t.Symbol]:
    """Those of which the hypotheses say no more than a sign."""
    equations = [x for x in setting.hypotheses if any(y.random for y in free(x))]
    parameters = [x for law in setting.laws for x in (*law.conditions, *law.moments)]
    told = {name for each in (*equations, *parameters) for name in free(each)}
    names = (x for x in walk(claim, skip=t.Named) if type(x) is t.Symbol and not x.random)
    return [each for each in names if each not in told]


def _for_every_argument(setting: Setting) -> Iterator[t.Claim]:
    """A hypothesis such as f(x) = x² may be meant for all x."""
    for claim in (each for each in setting.hypotheses if isinstance(each, t.Comparison)):
        calls = (each for each in walk(claim) if isinstance(each, t.Application))
        arguments = (x for call in calls for x in call.arguments if type(x) is t.Symbol)
        if letters := [x for x in dict.fromkeys(arguments) if not x.random and x in free(claim)]:
            general: t.Claim = claim
            for letter in letters:
                general = ForAll(letter, general)
            yield general


def conventions(claim: t.Claim, setting: Setting) -> Iterator[t.Claim]:
    """The customary meanings of mu, sigma, rho, p and the x of f(x), if the text gives none."""
    variables = _variables(claim)
    for name in _constants(claim, setting):
        head, _, below = name.name.partition("_")
        named = [variables[x] for x in below.upper() if x in variables] or list(variables.values())
        if head in ("mu", "sigma") and len(named) == 1:
            yield Eq(name, (E if head == "mu" else SD)(*named))
        elif head in ("mu", "sigma") and not below and named:
            yield from (Eq(name, (E if head == "mu" else SD)(x)) for x in named)
        elif head in ("rho", "sigma") and len(named) == 2:
            yield Eq(name, (Cor if head == "rho" else Cov)(*named))
        elif name.name == "p" and len(named) == 1:
            yield Eq(name, P(Eq(named[0], 1)))
        elif name.name == "q" and (p := t.Symbol("p", "scalar", False)) in free(claim):
            yield Eq(name, 1 - p)
    yield from _for_every_argument(setting)
    spreads = (x for x in walk(claim) if type(x) is t.Symbol and re.match("sigma(_.)?$", x.name))
    yield from (each > 0 for each in spreads if not each.random)


def undefined_name(claim: t.Claim, setting: Setting) -> t.Term | None:
    """A name such as X_bar, S or x_i that seems to stand for something which is not said."""
    told = {name for each in setting.hypotheses for name in free(each)}
    told |= {name for law in setting.laws for name in free(law.subject)}
    parts = walk(claim, skip=t.Named)
    names = [x for x in parts if isinstance(x, t.Symbol) and x not in told]
    sampled = any(isinstance(x, Family) or x.name[-1].isdigit() for x in told | set(names))
    lone = any(type(x) is t.Symbol and x.random for x in names)
    for name in names:
        listed = isinstance(name, Family) and not name.random and name.name in ("x", "p") and lone
        if listed:
            return next(x for x in parts if isinstance(x, Member) and x.family is name)
        spelled = {each.name for each in (*names, *told)}
        stem, _, number = name.name.partition("_")
        squared = number in ("2", "3") and stem in spelled and f"{stem}_1" not in spelled
        if squared or (type(name) is t.Event and name.name == "S" and len(names) == 1):
            return name
        if "_bar" in name.name or (sampled and re.fullmatch("[SsT](_n)?", name.name)):
            return name
    return None
