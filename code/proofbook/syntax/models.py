"""Structural models. Interventions get their meaning from one acyclic model, never from Eq."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter

from .binders import free
from .errors import NotationError
from .families import Index
from .statistics import Distributional, Intervention, is_pointwise, variables_of
from .terms import Claim, Comparison, Sort, Symbol, Term, TermLike, as_term, require


def _require_variable(term: object) -> None:
    if not (isinstance(term, Symbol) and term.random and term.sort == "scalar"):
        raise NotationError(f"{term} cannot be assigned; use a name from random_variables(...).")


class Model(Claim):
    """The hypothesis that each variable is produced by its assignment.

    A variable with no assignment is exogenous. Independence is a separate hypothesis.
    """

    assignments: tuple[tuple[Symbol, Term], ...]

    def _validate(self) -> None:
        for variable, formula in self.assignments:
            _require_variable(variable)
            require("scalar", formula)
            if not is_pointwise(formula):
                raise NotationError(f"Assign {variable} a plain formula, with no E, P or do in it.")
        if any(isinstance(symbol, Index) for _, rule in self.assignments for symbol in free(rule)):
            raise NotationError("An assignment cannot depend on an index; sum over it, or fix it.")
        if len(dict(self.assignments)) < len(self.assignments):
            raise NotationError("A variable is assigned twice; give each one assignment.")
        try:
            self.in_order()
        except CycleError as error:
            cycle = " → ".join(map(str, error.args[1]))
            raise NotationError(
                f"The model has the cycle {cycle}; assign each variable from earlier ones only."
            ) from None

    def in_order(self) -> list[tuple[Symbol, Term]]:
        """The assignments, causes before effects."""
        formulas = dict(self.assignments)
        parents = {variable: variables_of(formula) for variable, formula in self.assignments}
        order = TopologicalSorter(parents).static_order()
        return [(variable, formulas[variable]) for variable in order if variable in formulas]

    def equation(self, variable: Symbol) -> Comparison:
        """The equation that holds for one variable when nobody intervenes."""
        _require_variable(variable)
        formulas = dict(self.assignments)
        if variable not in formulas:
            raise NotationError(f"The model does not assign {variable}; name one that it does.")
        return Comparison(variable, "=", formulas[variable])

    def do(self, variable: Symbol, value: TermLike) -> Do:
        """The intervention do(variable = value), for use in `given`."""
        return Do(self, variable, as_term(value))


class Do(Intervention):
    """The model with one variable's assignment replaced by a constant."""

    model: Model
    variable: Symbol
    value: Term

    def _validate(self) -> None:
        _require_variable(self.variable)
        require("scalar", self.value)
        if self.value.random or not is_pointwise(self.value):
            raise NotationError(f"Set {self.variable} to a number or a name from constants(...).")

    def changes(self, term: Term) -> bool:
        """Whether the term holds the variable that is set, or a descendant of it."""
        moved = {self.variable}
        for variable, formula in self.model.in_order():
            if not moved.isdisjoint(variables_of(formula)):
                moved.add(variable)
        return not moved.isdisjoint(variables_of(term))

    def __call__(self, variable: Symbol) -> Term:
        """The potential outcome: what the variable would be under this intervention."""
        return Outcome(variable, self)


class Outcome(Distributional):
    """A variable's value after an intervention, with the same exogenous variables."""

    variable: Symbol
    intervention: Do

    def _sort(self) -> Sort:
        _require_variable(self.variable)
        return "scalar"
