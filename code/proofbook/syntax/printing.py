"""Nodes on the page: formulas in LaTeX, and claims in words."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, count

from . import statistics as s
from . import terms as t
from .analysis import Convex, Exp, Increasing, Log, Slope
from .binders import BigProduct, BigSum, Derivative, ForAll, Listing, Quantifier
from .claims import Binary, Independent, Invertible, Moments
from .families import Family, Index, Member, Repeated, Sample, size_of
from .models import Do, Model, Outcome
from .names import typeset
from .nodes import Node, shown, walk
from .precedence import ATOM, POWER, PRODUCT, as_call, precedence
from .python_text import text
from .substitution import member

RELATIONS = {"=": "=", "!=": r"\ne", ">": ">", ">=": r"\ge", "<": "<", "<=": r"\le"}


def _runs_on(node: Node) -> bool:
    """Whether a factor written after the node would be read as part of it."""
    if isinstance(node, t.Product):
        return _runs_on(node.factors[-1])
    return isinstance(node, BigSum | BigProduct | Derivative)


def _fenced(inside: str, opening: str = "(", closing: str = ")") -> str:
    if any(tall in inside for tall in (r"\frac", r"\sqrt", r"\sum", r"\prod")):
        return rf"\left{opening}{inside}\right{closing}"
    return f"{opening}{inside}{closing}"


def _tight(node: Node, binding: int) -> str:
    return latex(node) if precedence(node) >= binding else _fenced(latex(node))


def _base(node: Node) -> str:
    """A node that is about to carry a superscript."""
    written = _tight(node, ATOM)
    letter = isinstance(node, t.Symbol | t.Function | t.Named | Member)
    crowded = letter and "^" in written and written[-1] == "}"
    return _fenced(written) if crowded or isinstance(node, t.Sqrt) else written


def _primed(function: t.Function) -> str:
    """f′, in a form that can take a subscript though f has one."""
    return f"({latex(function)})'" if {"_", "^"} & set(latex(function)) else f"{latex(function)}'"


def _listed(nodes: Iterable[Node]) -> str:
    return ", ".join(map(latex, nodes))


def _number(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    return rf"{'-' * (value < 0)}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def _product(factors: tuple[t.Term, ...]) -> str:
    written = ""
    for factor in factors:
        enclosed = _runs_on(factor) and any(map(_runs_on, factors[:-1]))
        enclosed = enclosed or isinstance(factor, t.Dot | t.Image)
        parts = _tight(factor, POWER if enclosed else PRODUCT)
        numeric = parts[0].isdigit() or parts.startswith((r"\tfrac", r"\frac"))
        written += (r" \cdot " if numeric else r"\,") + parts if written else parts
    return written


def head_of(named: t.Named, position: int) -> t.Function | t.Named | None:
    """The g of an argument g(X) that stands where the definition has f(X), at the same X."""
    generic = named.original
    argument, pattern = named.arguments[position], generic.arguments[position]
    if isinstance(pattern, t.Application) and isinstance(argument, t.Application | t.Named):
        moved = dict(zip(generic.arguments, named.arguments, strict=True))
        expected = (moved.get(inner, inner) for inner in pattern.arguments)
        if list(map(id, argument.arguments)) == list(map(id, expected)):
            return argument.function if isinstance(argument, t.Application) else argument
    return None


def _argument(named: t.Named, position: int) -> str:
    """A number that depends on a whole function is written R(f), not R(f(X))."""
    head = None if named.original.random else head_of(named, position)
    return latex(named.arguments[position]) if head is None else typeset(head.name)


def _after_a_bar(inside: str) -> str:
    """Dots keep |a·|b| c| apart from |a| b |c|."""
    return re.sub(r"\\,(?=(\\left)?\\lvert)", r" \\cdot ", inside)


def _statistic(node: s.Statistic) -> str:
    name, arguments = as_call(node)
    given = rf" \mid {_after_a_bar(_listed(node.given))}" if node.given else ""
    inside = _listed(arguments) + given
    if name == "E":
        return r"\mathbb{E}" + _fenced(inside, "[", "]")
    return (r"\mathbb{P}" if name == "P" else rf"\operatorname{{{name}}}") + _fenced(inside)


def _range(index: Index) -> str:
    return f"_{{{latex(index)}=1}}^{{{latex(index.over)}}}"


def _clause(event: Node) -> str:
    """An event within a compound one."""
    compound = isinstance(event.children[0], t.Connective | Quantifier)
    return _fenced(latex(event)) if compound and r"\text" in latex(event) else latex(event)


def _logical(truth: t.Connective | Quantifier) -> str:
    if isinstance(truth, Quantifier):
        return rf"{_clause(truth.body)} \text{{ for {truth.word} }} {latex(truth.variable)}"
    if truth.word == "not" and isinstance(truth.events[0].left, t.Event):
        return f"{_base(truth.events[0].left)}^{{c}}"
    if truth.word == "not":
        return r"\text{not }" + _fenced(latex(truth.events[0]))
    return rf" \text{{ {truth.word} }} ".join(map(_clause, truth.events))


def latex(node: Node) -> str:
    """A term, a comparison or an intervention as LaTeX."""
    match node:
        case t.Number(value):
            return _number(value)
        case Family(name):
            return typeset(name, subscript=f"1:{latex(node.over)}")
        case Member(family, position):
            return typeset(family.name, subscript=latex(position))
        case t.Named(name, (position,)) if isinstance(node.original.arguments[0], Index):
            return typeset(name, subscript=latex(position))
        case BigSum(index, body) | BigProduct(index, body):
            sign = r"\sum" if isinstance(node, BigSum) else r"\prod"
            return f"{sign}{_range(index)} {_tight(body, PRODUCT)}"
        case Listing(index, body):
            return _fenced(latex(body)) + _range(index)
        case Repeated(base, times):
            return f"{_base(base)}^{{{latex(times)}}}"
        case Exp(body) | Log(body):
            return "\\" + as_call(node)[0] + _fenced(latex(body))
        case Slope(function, point):
            return f"{_primed(function)}_{{+}}" + _fenced(latex(point))
        case Derivative(x, body, point):
            where = "" if point is x else f"_{{{latex(x)} = {latex(point)}}}"
            return rf"\frac{{d}}{{d{latex(x)}}}" + _fenced(latex(body), "[", "]") + where
        case t.Comparison(t.Connective() | Quantifier() as truth, "=", t.Number(1)):
            return _logical(truth)
        case t.Comparison(t.Event(name), "=", t.Number(1)):
            return typeset(name)
        case t.Connective() | Quantifier():
            return latex(t.Indicator(t.happening(node)))
        case t.Symbol(name) | t.Function(name) | t.Named(name, ()):
            return typeset(name)
        case t.Named(name, arguments):
            parts = ", ".join(_argument(node, i) for i in range(len(arguments)))
            return typeset(name) + _fenced(parts)
        case t.Application(function, arguments):
            return latex(function) + _fenced(_listed(arguments))
        case t.Sum((first, *rest)):
            return (_fenced(latex(first)) if isinstance(first, t.Sum) else latex(first)) + "".join(
                f" - {_tight(term.body, PRODUCT)}"
                if isinstance(term, t.Negation)
                else f" + {_tight(term, PRODUCT)}"
                for term in rest
            )
        case t.Negation(body):
            return "-" + _tight(body, PRODUCT)
        case t.Product((t.Negation(first), *rest)):
            return "-" + _product((first, *rest))
        case t.Product((t.Number(value), *rest)) if value < 0:
            return "-" + _product((t.Number(-value), *rest))
        case t.Product(factors):
            return _product(factors)
        case t.Quotient(numerator, denominator):
            return rf"\frac{{{latex(numerator)}}}{{{latex(denominator)}}}"
        case t.Power(base, exponent):
            return f"{_base(base)}^{{{exponent}}}"
        case t.Abs(body):
            return _fenced(f" {_after_a_bar(latex(body))} ", r"\lvert", r"\rvert")
        case t.Sqrt(t.Dot(vector, same)) if vector is same:
            return rf"\lVert {latex(vector)} \rVert"
        case t.Sqrt(body):
            return rf"\sqrt{{{latex(body)}}}"
        case t.Sign(body):
            return r"\operatorname{sign}" + _fenced(latex(body))
        case t.Minimum() | t.Maximum():
            return "\\" + as_call(node)[0][:3] + _fenced(_listed(node.children))
        case t.Indicator(event):
            return r"\mathbf{1}" + _fenced(latex(event), r"\{", r"\}")
        case t.Dot(left, right):
            binding = PRODUCT if isinstance(right, t.Image) else POWER  # uᵀMv is uᵀ(Mv)
            return rf"{_base(left)}^{{\top}} {_tight(right, binding)}"
        case t.Outer(left, right):
            return rf"{_tight(left, POWER)} {_base(right)}^{{\top}}"
        case t.Image(matrix, vector):
            return rf"{_tight(matrix, POWER)}\,{_tight(vector, POWER)}"
        case t.Inverse(matrix):
            return f"{_base(matrix)}^{{-1}}"
        case s.Statistic():
            return _statistic(node)
        case s.Average(body, noise):
            return rf"\mathbb{{E}}_{{{_listed(noise)}}}" + _fenced(latex(body), "[", "]")
        case Do(_, variable, value):
            return r"\operatorname{do}" + _fenced(f"{latex(variable)} = {latex(value)}")
        case Outcome(variable, Do(_, target, value)):
            return f"{_base(variable)}^{{{latex(target)} = {latex(value)}}}"
        case t.Comparison(left, relation, right):
            return f"{latex(left)} {RELATIONS[relation]} {latex(right)}"
    raise TypeError(f"a {type(node).__name__} is printed by sentence(), not as one formula")


def series(items: Iterable[str]) -> str:
    """a, b and c."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _finite_moment(term: t.Term, order: float | Fraction) -> str:
    if not isinstance(order, int):
        return f"${latex(term)}$ " + (f"has {order} moments" if order < math.inf else "is bounded")
    if term.sort != "scalar":
        size = rf"\lVert {latex(term)} \rVert" + f"^{{{order}}}" * (order > 1)
    else:
        base = term if order % 2 == 0 else abs(term)
        size = latex(base**order if order > 1 else base)
    return rf"$\mathbb{{E}}{_fenced(size, '[', ']')} < \infty$"


def _cases(families: tuple[t.Term, ...]) -> str:
    """X₁, ..., Xₙ, or the same for pairs."""
    ends = ([member(family, end) for family in families] for end in (t.ONE, size_of(families[0])))
    first, last = (_fenced(_listed(case)) if len(case) > 1 else _listed(case) for case in ends)
    return rf"{first}, \dots, {last}"


def _for_each_member(claim: Moments | Binary) -> ForAll:
    family = next(term for term in claim.terms if term.sort == "family")
    taken = {part.name for part in walk(claim) if isinstance(part, t.Symbol)}
    names = chain("ijklr", (f"i{number}" for number in count(1)))
    index = Index(next(x for x in names if x not in taken), "scalar", False, size_of(family), 0)
    alike = [term.sort == "family" and size_of(term) is index.over for term in claim.terms]
    terms = (member(x, index) if same else x for x, same in zip(claim.terms, alike, strict=True))
    return ForAll(index, claim.about(tuple(terms)))


def sentence(node: Node) -> str:
    """Any node as words with $inline math$, to follow "Suppose that"."""
    match node:
        case Moments(_, terms) | Binary(terms) if any(term.sort == "family" for term in terms):
            return sentence(_for_each_member(node))
        case ForAll():
            variables, body = node.peeled()
            return f"{sentence(body)} for all {series(map(sentence, variables))}"
        case Sample(families, alike):
            return f"${_cases(families)}$ are independent" + " and identically distributed" * alike
        case Convex(function):
            return f"${latex(function)}$ is convex"
        case Increasing(function, strictly):
            return (
                f"${latex(function)}$ is {'strictly increasing' if strictly else 'nondecreasing'}"
            )
        case Moments(order, terms):
            return series(_finite_moment(term, order) for term in terms)
        case Binary(terms):
            return rf"${_listed(terms)} \in \{{0, 1\}}$"
        case Independent(blocks, terms, events):
            given = (*events, *terms)
            named = [_listed(b) if len(b) == 1 else _fenced(_listed(b)) for b in blocks]
            how = "mutually independent" if len(blocks) > 2 else "independent"
            condition = f" given ${_listed(given)}$" if given else ""
            return f"{series(f'${block}$' for block in named)} are {how}{condition}"
        case Invertible(matrix):
            return f"${latex(matrix)}$ is invertible"
        case Model(assignments):
            steps = (rf"${latex(name)} \leftarrow {latex(rule)}$" for name, rule in assignments)
            return f"the model assigns {series(steps)}"
    return f"${latex(node)}$"


@shown.register
def _(node: Node, rich: bool) -> str:
    return sentence(node) if rich else text(node)
