"""Named laws: their values and chances, their words, and what follows from them."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from ..deciding.verdict import in_words
from ..display import Words, words
from ..refute import Table
from ..results.worlds import in_sympy
from ..syntax import notation
from ..syntax import terms as t
from ..syntax.binders import free
from ..syntax.claims import Moments
from ..syntax.errors import NotationError
from ..syntax.notation import E, Eq, Var
from ..syntax.parsing import USUAL_LETTERS, Law
from ..syntax.printing import latex
from .algebra import Atoms
from .infinite import FACTS, readings

MAX_TRIALS = 30


class Finite(NamedTuple):
    """A variable's law. One with too many values to list has no `chances`, but has moments."""

    subject: t.Term
    chances: tuple[tuple[t.Term, t.Term], ...]
    said: Words
    conditions: tuple[t.Claim, ...] = ()  # on its parameters
    moments: tuple[t.Claim, ...] = ()
    trials: tuple[t.Term, ...] = ()  # n and p, if n is not a number
    physical: bool = False  # a die or a coin, of which several may be meant to be independent
    higher: tuple[t.Claim, ...] = ()  # the third and fourth moments
    source: Law | None = None  # if it has too many values for any table
    rival: "Finite | None" = None  # what other books mean by the same name


def _equally(values: Sequence[t.TermLike]) -> tuple[tuple[t.Term, t.Term], ...]:
    return tuple((t.as_term(value), t.as_term(Fraction(1, len(values)))) for value in values)


def _chance(p: t.Term) -> tuple[t.Claim, ...]:
    if p.random or (isinstance(p, t.Number) and not 0 <= p.value <= 1):
        raise NotationError(f"The chance {p} must be a constant from 0 to 1.")
    return () if isinstance(p, t.Number) else (p >= 0, p <= 1)


def _binomial(x: t.Term, n: t.Term, p: t.Term, said: Words) -> Finite:
    if n.random or (isinstance(n, t.Number) and (n.value.denominator > 1 or n.value < 1)):
        raise NotationError(f"The number of trials, {n}, must be a whole number from 1.")
    moments = Eq(E(x), n * p), Eq(Var(x), n * p * (1 - p)), x >= 0, x <= n
    if not isinstance(n, t.Number):
        return Finite(x, (), said, (*_chance(p), n >= 1), moments, (n, p))
    trials = int(n.value)
    chances = tuple(
        (t.as_term(k), comb(trials, k) * p**k * (1 - p) ** (trials - k))
        for k in range(trials + 1 if trials <= MAX_TRIALS else 0)
    )
    return Finite(x, chances, said, _chance(p), moments)


def _table(x: t.Term, values: Sequence[t.Term], chances: Sequence[t.Term]) -> Finite:
    if len({each for each in values if isinstance(each, t.Number)}) < len(values):
        raise NotationError(f"The values of {x} must be different numbers.")
    total, atoms = t.Sum(tuple(chances)), Atoms()
    world = {name: atoms(name) for name in free(total)}
    if in_sympy(total, world).expand() != 1:
        raise NotationError(f"The chances of the values of {x} must add up to 1.")
    plain = [atoms.term(in_sympy(each, world)) for each in chances]
    conditions = tuple(condition for each in plain for condition in _chance(each)[:1])
    said = words(x, " is ", in_words(values), f" with chances ${', '.join(map(latex, plain))}$")
    return Finite(x, tuple(zip(values, plain, strict=True)), said, conditions)


def _tidy(term: t.TermLike) -> t.Term:
    term, atoms = t.as_term(term), Atoms()
    return atoms.term(in_sympy(term, {name: atoms(name) for name in free(term)}).factor())


def _infinite(law: Law) -> Finite:
    x, name, parameters = law
    name, *others = readings(name, parameters[-1])
    facts = FACTS[name](x, *parameters)
    for condition in (each for each in facts.conditions if not free(each)):
        if not Table([], {(): 1}).satisfies(condition):
            raise NotationError(f"The law of {x} cannot have {', '.join(map(str, parameters))}.")
    m, v, k3, k4 = map(t.as_term, facts.cumulants)
    third, fourth = k3 + 3 * m * v + m**3, k4 + 4 * m * k3 + 3 * v**2 + 6 * m**2 * v + m**4
    said = facts.said.replace("@", "${}$").format(*map(latex, parameters))
    return Finite(
        x,
        (),
        words(x, f" is {said}"),
        tuple(each for each in facts.conditions if free(each)),
        (Eq(E(x), _tidy(m)), Eq(Var(x), _tidy(v)), Moments(4, (x,)), *facts.bounds),
        higher=(Eq(E(x**3), _tidy(third)), Eq(E(x**4), _tidy(fourth))),
        source=law._replace(name=name),
        rival=_infinite(law._replace(name=others[0])) if others else None,
    )


def finite(law: Law) -> Finite:
    """The law that has this name."""
    x, name, parameters = law
    listed = ", ".join(map(latex, parameters))
    if name.partition("-")[0] in USUAL_LETTERS:
        return _infinite(law)
    if name == "die":
        return Finite(x, _equally(range(1, 7)), words(x, " is a fair die"), physical=True)
    if name == "coin":
        return Finite(x, _equally([0, 1]), words(x, " is a fair coin, 0 or 1"), physical=True)
    if name == "two dice":
        ways = ((t.as_term(k), t.as_term(Fraction(6 - abs(k - 7), 36))) for k in range(2, 13))
        return Finite(x, tuple(ways), words(x, " is the sum of two independent fair dice"))
    if name == "tabulated":
        return _table(x, parameters[::2], parameters[1::2])
    if name == "rademacher":
        return Finite(x, _equally([-1, 1]), words(x, " is $-1$ or $1$ with equal chances"))
    if name == "uniform":
        numbers = {each for each in parameters if isinstance(each, t.Number)}
        if len(numbers) < len(parameters):
            raise NotationError("A uniform law needs a list of different numbers, as in {1, 2, 5}.")
        return Finite(x, _equally(parameters), words(x, rf" is uniform on $\{{{listed}\}}$"))
    said = words(x, rf" is $\mathrm{{{name.title()}}}({listed})$")
    if name == "binomial":
        made = _binomial(x, parameters[0], parameters[1], said)
        return made if made.chances or made.trials else made._replace(source=law)
    [p] = parameters
    return Finite(x, ((t.ZERO, 1 - p), (t.ONE, p)), said, _chance(p))


def tabulated(hypotheses: Sequence[t.Claim]) -> list[Finite]:
    """The laws that hypotheses such as P(X = 1) = 0.3 give in full."""
    listed: dict[t.Term, dict[t.Term, t.Number]] = {}
    for claim in hypotheses:
        match claim:
            case t.Comparison(chance, "=", t.Number() as value) if chance.children:
                match chance.children[0]:
                    case t.Comparison(t.Symbol() as x, "=", t.Number() as at) as event:
                        if chance is notation.P(event) and type(x) is t.Symbol and x.random:
                            listed.setdefault(x, {})[at] = value
    return [
        Finite(x, tuple(row for row in chances.items() if row[1] is not t.ZERO), words(""))
        for x, chances in listed.items()
        if sum(each.value for each in chances.values()) == 1
        and all(each.value >= 0 for each in chances.values())
    ]
