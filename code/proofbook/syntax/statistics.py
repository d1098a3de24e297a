"""Terms that summarise a distribution: E, P, Var, SD, Cov, Cor, and the average over noise."""

from __future__ import annotations

from typing import TypeAlias

from .errors import NotationError
from .nodes import Node, remembered, walk
from .terms import Comparison, Named, Sort, Symbol, Term, require, require_event


class Intervention(Node):
    """A change to how the variables are produced, under which a statistic may be taken."""

    def changes(self, term: Term) -> bool:
        """Whether the term may have another value afterwards."""
        raise NotImplementedError


Condition: TypeAlias = Term | Comparison | Intervention


class Distributional(Term):
    """A term whose value at one outcome depends on more than the variables' values there."""


class Statistic(Distributional):
    """A summary under conditions: variables, events, and at most one intervention.

    With events A and variables Z it is the summary of the law given Z, restricted to A. So it is
    a function of Z alone, defined where P(A | Z) > 0 almost surely. With an intervention, all of
    it, conditions included, is taken in the world after the intervention. So Z must be the same in
    both worlds, or the summary would be a function of a Z that the page does not show.
    """

    given: tuple[Condition, ...]

    @property
    def variables(self) -> tuple[Term, ...]:
        """The conditions that are terms."""
        return tuple(item for item in self.given if isinstance(item, Term))

    @property
    def events(self) -> tuple[Comparison, ...]:
        """The conditions that are events."""
        return tuple(item for item in self.given if isinstance(item, Comparison))

    def _random(self) -> bool:
        for event in self.events:
            require_event(event)
        stated = [part for part in self.children if isinstance(part, Term | Comparison)]
        if len(stated) < len(self.children) and not all(map(is_pointwise, stated)):
            raise NotationError("Under do(...), write a plain formula with no E, P or do in it.")
        for change in (item for item in self.given if isinstance(item, Intervention)):
            for term in filter(change.changes, self.variables):
                raise NotationError(
                    f"The intervention changes {term}, so condition on one of its values, "
                    f"as in Eq({term}, m), and not on {term} itself."
                )
        return any(term.random for term in self.variables)

    def _sort(self) -> Sort:
        require("scalar", *(part for part in self.parts if isinstance(part, Term)))
        return "scalar"


class Expectation(Statistic):
    """E[body | given], defined where the body is integrable."""

    body: Term

    def _sort(self) -> Sort:
        if self.body.sort == "family":
            require("scalar", self.body)
        if self.body.sort == "matrix" and self.given:
            raise NotationError("The mean of a matrix takes no conditions; write E(outer(W, W)).")
        return self.body.sort


class Probability(Statistic):
    """The chance that all of `outcomes` happen."""

    outcomes: tuple[Comparison, ...]

    def _sort(self) -> Sort:
        for event in self.outcomes or [None]:
            require_event(event)
        return "scalar"


class Variance(Statistic):
    """The mean squared distance from the mean."""

    body: Term


class Deviation(Statistic):
    """The square root of the variance."""

    body: Term


class Covariance(Statistic):
    """The mean product of the distances from the means."""

    left: Term
    right: Term


class Correlation(Statistic):
    """The covariance over the product of the standard deviations."""

    left: Term
    right: Term


@remembered
def is_pointwise(node: Node) -> bool:
    """Whether this is a plain formula in the values of its symbols."""
    return not any(isinstance(part, Distributional) for part in walk(node))


def variables_of(*nodes: Node) -> tuple[Symbol, ...]:
    """The random symbols written anywhere in the nodes."""
    return tuple(part for part in walk(*nodes) if isinstance(part, Symbol) and part.random)


class Average(Distributional):
    """The body averaged over the joint law of `noise` alone, its other variables held fixed.

    It is defined where the body is integrable and the noise is independent of those variables.
    """

    body: Term
    noise: tuple[Symbol, ...]

    def _sort(self) -> Sort:
        require("scalar", self.body)
        if not self.noise or not all(isinstance(s, Symbol) and s.random for s in self.noise):
            raise NotationError("Average over random variables, as in over=eps.")
        inside = walk(self.body, *self.noise)
        plain = not any(isinstance(n, Named) or getattr(n, "sort", "") == "family" for n in inside)
        if not (plain and is_pointwise(self.body)):
            raise NotationError("Average a plain formula, with no E, P, family or defined name.")
        return "scalar"

    @property
    def fixed(self) -> tuple[Symbol, ...]:
        """The variables that the average is a function of."""
        noise = set(self.noise)
        return tuple(symbol for symbol in variables_of(self.body) if symbol not in noise)

    def _random(self) -> bool:
        return len(self.fixed) > 0
