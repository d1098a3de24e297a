"""Putting the formulas that the hypotheses give in place of variables, as a student would."""

from ..kernel.definitions import unfold
from ..kernel.models import Model
from ..kernel.nodes import Node, walk
from ..kernel.statistics import Expectation
from ..kernel.substitution import replace_pointwise, rewritten
from ..kernel.terms import Comparison, Symbol, Term
from .workbench import Workbench


def formulas(bench: Workbench) -> dict[Term, Comparison]:
    """For each variable that a fact gives a formula for, that equation."""
    found: dict[Term, Comparison] = {}
    for fact in bench.facts:
        if isinstance(fact, Model):
            found |= {variable: fact.equation(variable) for variable, _ in fact.in_order()[::-1]}
        elif isinstance(fact, Comparison) and fact.relation == "=":
            variable = fact.left
            if isinstance(variable, Symbol) and variable not in set(walk(fact.right)):
                found.setdefault(variable, fact)
    return found


def in_bodies(bench: Workbench, term: Term) -> tuple[Term, list[Comparison]]:
    """The term with formulas put into each mean given an event, and the equations used.

    A variable that the event or the conditions name is left alone.
    """
    equations, used = formulas(bench), []

    def change(node: Node) -> Node:
        if not (isinstance(node, Expectation) and node.events):
            return node
        for support in bench.supports:
            if support.relation == "=" and support.left is node:
                used.append(support)
                return support.right
        fixed, body = set(walk(*node.given)), node.body
        for variable, equation in [*equations.items()] * 2:
            changed = replace_pointwise(body, {variable: unfold(equation.right)})
            if variable not in fixed and changed is not body:
                body = changed
                used.append(equation)
        return Expectation(node.given, body)

    changed = rewritten(unfold(term), change)
    return changed if used else term, list(dict.fromkeys(used))
