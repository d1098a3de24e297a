"""What a proof may take as true, and the search for the side conditions that its terms need.

Definedness is asked of a term as it is written, before anything cancels.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ..kernel.inference import Misapplied, equation
from ..kernel.polynomials import difference
from ..kernel.rules import independence, logic
from ..kernel.rules.algebra import NONZERO, POSITIVE, SIGNS, Signs, excess
from ..kernel.rules.moments import weight_of
from ..kernel.rules.piecewise import own_square
from ..syntax import terms as t
from ..syntax.analysis import Log
from ..syntax.binders import ForAll, free
from ..syntax.claims import Binary, Independent, Moments
from ..syntax.definitions import unfold
from ..syntax.errors import NotationError, Undefined
from ..syntax.families import Member, Sample
from ..syntax.models import Do, Model
from ..syntax.nodes import Node, walk
from ..syntax.reasons import Rule, cases, convexity, linearity, monotonicity
from ..syntax.statistics import Average, Expectation
from ..syntax.terms import Claim, Comparison, Term
from .chances import wider_events
from .comparing import Prover
from .derivation import Derivation, Fact, Lacking
from .independence import contracted
from .logarithms import sign_of_logarithm
from .moments import Weights
from .normal import Normaliser
from .quantifiers import for_every_case, instances
from .signs import Signed, follows, signed
from .weighing import Weighed

# Side conditions are tried with these rules in turn, and need no citation.
_SILENT: tuple[tuple[Rule, ...], ...] = ((), (cases,), (cases, linearity, monotonicity, convexity))


def _missing(node: Node, condition: Claim) -> str:
    """In words, a condition that nothing shows."""
    match node, condition:
        case _, Moments(_, (body,)):
            return f"that {body} is integrable, so assume enough moments(...)"
        case Expectation(), _:
            assert isinstance(node, Expectation)
            return f"that the event {', '.join(map(str, node.events))} has positive probability"
        case t.Quotient(), _:
            return "that its denominator is not zero"
        case t.Sqrt(), _:
            return "that the term under the root is nonnegative"
        case Log(), _:
            return "that it is the logarithm of a positive term"
        case Member(), _:
            return f"that there are so many members, so assume {condition}"
    return str(condition)


class Context(Derivation):
    """A theorem's hypotheses, and the conclusions of the lemmas that it has cited."""

    def __init__(self, hypotheses: Sequence[Claim]) -> None:
        super().__init__()
        self.facts: dict[Claim, Fact] = {}
        self.plain = Normaliser(self)
        self._weights = Weights(self.plain, self.sign)
        self._general: list[Fact] = []
        self._met: dict[Node, None] = {}
        self._provers: dict[int, Prover] = {}
        self._sought: set[Claim] = set()
        self._building = False
        self.assume_all(hypotheses)

    def assume_all(self, hypotheses: Sequence[Claim]) -> None:
        """Admit each hypothesis once the others show that it is defined."""
        waiting = list(hypotheses)
        while waiting:
            faults = {h: fault for h in waiting if (fault := self.admit(h))}
            if len(faults) == len(waiting):
                raise faults[waiting[0]]
            waiting = list(faults)
        for fact in self._of_kind(Comparison):
            if fact.claim.relation == "=" and isinstance(fact.left, t.Application):
                self._carry_through(fact)

    def _carry_through(self, equality: Fact) -> None:
        """If f(X) = U, a formula in U has the moments that are assumed of it in f(X)."""

        def swapped(node: Term) -> Fact:
            return equality if node is equality.left else self.inside(node, swapped)

        for term in (each for fact in self._of_kind(Moments) for each in fact.claim.terms):
            if term is not equality.left and equality.left in set(walk(term)):
                with suppress(Misapplied, NotationError, Undefined):
                    self.carry(swapped(term))

    def admit(self, hypothesis: Claim) -> Undefined | None:
        """Assume a claim if it is known to be defined, and otherwise say why it may not be."""
        try:
            self.require_defined(hypothesis)
        except Undefined as fault:
            return fault
        self.fixed |= free(unfold(hypothesis))
        self.add(self.apply(logic.hypothesis, unfold(hypothesis)))
        return None

    def add(self, fact: Fact) -> None:
        """Let a fact count towards every side condition."""
        claim = fact.claim
        if claim in self.facts:
            return
        self.facts[claim] = fact
        if isinstance(claim, ForAll):
            self._general.append(fact)
            for each in instances(self, fact, [*self._met, claim]):
                self.add(each)
            return
        self._provers.clear()
        for node in walk(claim, skip=Average):
            if isinstance(node, Expectation) and node.body.random and node.body.sort != "matrix":
                self._weights.limit(
                    Weighed(node.body, 1, partial(self.apply, logic.existence, node, 0))
                )
        self._weights.add(fact)
        for wider in wider_events(self, fact):
            self.add(wider)
        for variable, _ in claim.assignments if isinstance(claim, Model) else ():
            self.add(self.apply(logic.assignment, fact, variable))
        if isinstance(claim, Sample) or fact.rule is not logic.specialisation:
            for sample in self._of_kind(Sample):
                anew = sample is fact or isinstance(claim, Independent)
                for known in list(self.facts.values()) if anew else [fact]:
                    if known.rule is not logic.specialisation and (
                        general := for_every_case(self, known, sample, self._of_kind(Independent))
                    ):
                        self.add(general)

    def _of_kind(self, kind: type) -> list[Fact]:
        return [fact for claim, fact in self.facts.items() if isinstance(claim, kind)]

    def meet(self, node: Node) -> None:
        """Take each claim "for all" at the indices and points of a core node."""
        if node not in self._met:
            self._met[node] = None
            for fact in list(self._general):
                for each in instances(self, fact, [node]):
                    self.add(each)

    def carry(self, equality: Fact) -> None:
        self._weights.carry(equality)

    def integrable(self, term: Term) -> bool:
        return self._weights(term).weight <= 1

    def require_defined(self, root: Node) -> None:
        """Raise Lacking, naming what is missing, unless every part of the node exists."""
        written = walk(root)
        for node in written:
            if isinstance(node, Do) and unfold(node.model) not in self.facts:
                raise Lacking(node, node.model, "needs its model among the hypotheses")
        self.meet(unfold(root))
        try:
            self.define(unfold(root))
        except Lacking as fault:
            part = fault.culprit
            assert isinstance(part, Node)
            holders = (n for n in written if isinstance(n, Term) and part in set(walk(unfold(n))))
            missing = f"may not exist: nothing shows {_missing(part, fault.condition)}"
            if isinstance(fault.condition, Moments):
                missing += self._one_member_only(part)
            raise Lacking(next(holders, part), fault.condition, missing) from None

    def _one_member_only(self, needing: Node) -> str:
        """A reminder, if a moment is assumed of one member of a family that this node uses."""
        used = set(walk(needing))
        for term in (each for fact in self._of_kind(Moments) for each in fact.claim.terms):
            if isinstance(term, Member) and term.family in used and free(term) & self.fixed:
                return f". {term} is only one member; for all of them, write {term.family}"
        return ""

    def _silent_provers(self) -> Iterator[Prover]:
        if self._building:  # Reading the facts can ask for a sign in turn, which must go unshown.
            return
        for level, rules in enumerate(_SILENT):
            if level not in self._provers:
                facts = [
                    fact
                    for claim, fact in self.facts.items()
                    if (isinstance(claim, Comparison) and claim.relation != "=")
                    or (rules and isinstance(claim, Comparison | Binary))
                ]
                self._building = True
                try:
                    self._provers[level] = Prover(Normaliser(self, self.plain, rules, facts), facts)
                finally:
                    self._building = False
            yield self._provers[level]

    def sign(self, term: Term, wanted: Signs) -> Signed | None:
        """That a defined core term has one of these signs, if all that is known shows it."""
        if self.plain.signs(term) <= wanted:
            return self.plain.signs.of(term)
        options = [wanted, POSITIVE] if wanted == NONZERO else [wanted]
        if wanted == NONZERO and isinstance(term, t.Product):
            factors = list(filter(None, (self.sign(factor, NONZERO) for factor in term.factors)))
            if len(factors) == len(term.factors):
                return signed(self, term, NONZERO, term, *factors)
            options = [wanted]
        found = (
            prover.shows(term, signs) for prover in self._silent_provers() for signs in options
        )
        return next(filter(None, found), None) or sign_of_logarithm(
            self.plain, self.sign, term, wanted
        )

    def proof(self, claim: Claim) -> Fact | None:
        """A defined core claim, if it plainly follows from what is known."""
        if found := self.facts.get(claim) or self.shown.get(claim):
            return found
        if claim in self._sought:  # Showing a logarithm's argument positive can lead back to it.
            return None
        self._sought.add(claim)
        try:
            found = self._derive(claim)
        finally:
            self._sought.remove(claim)
        if found:
            self.keep(found)
        return found

    def holds(self, claim: Claim) -> bool:
        """Whether a defined core claim plainly follows from what is known."""
        return self.proof(claim) is not None

    def _derive(self, claim: Claim) -> Fact | None:
        match claim:
            case Moments(_, terms):
                known = list(map(self._weights, terms))
                enough = all(each.weight <= weight_of(claim) for each in known)
                return self._weights.shown(claim, *known) if enough else None
            case Binary(terms):
                squares = list(filter(None, (self.proof(equation(b**2, b)) for b in terms)))
                return (
                    self.apply(own_square, terms, using=squares)
                    if len(squares) == len(terms)
                    else None
                )
            case Comparison(left, relation, _) if left.sort == "scalar":
                found = self.sign(excess(claim), SIGNS[relation])
                return follows(self, claim, found.term, [found]) if found else None
            case Comparison(left, _, right):
                for prover in self._silent_provers():
                    gap = prover.n.convert(difference(left, right))
                    if zero := prover.n.zero(gap.right):
                        return self.combined(left, right, [(t.ONE, gap), (t.ONE, zero)])
            case Independent() | Sample():
                return self._independence(claim)
            case ForAll(variable, body) if variable not in self.fixed:
                self.meet(body)
                inner = self.proof(body)
                return inner and self.apply(logic.generalisation, variable, inner)
        return None

    def _independence(self, claim: Independent | Sample) -> Fact | None:
        """Functions of disjoint sets of mutually independent blocks are mutually independent."""
        wanted, equalities = self.converted(claim, self.plain.convert)
        known = [self.restated(fact, self.plain.convert) for fact in self._of_kind(type(claim))]
        if isinstance(claim, Independent):
            known += filter(
                None, [contracted(self, one, other) for one in known for other in known]
            )
        for fact in known:
            with suppress(Misapplied, NotationError):
                if isinstance(wanted, Sample):
                    found = self.apply(independence.casewise, fact, wanted)
                else:
                    found = self.apply(independence.functions_of, fact, wanted.blocks, wanted.given)
                if found.claim is wanted:
                    back = [self.link(each.right, each) for each in equalities]
                    return (
                        found
                        if wanted is claim
                        else self.apply(logic.congruence, found, claim, back)
                    )
        return None
