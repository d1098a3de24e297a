"""From a proof as it is written to a theorem: find each step's certificate, and ask the kernel."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import FunctionType

from ..kernel.inference import Misapplied, Primitive
from ..kernel.rules import lemmas, logic
from ..kernel.theorems import Certificate, Instance, Theorem, certify, record_of, require_ends
from ..syntax.binders import ForAll, Particular
from ..syntax.chains import Chain, Place, Reason, Step, caller
from ..syntax.claims import as_claim
from ..syntax.definitions import unfold
from ..syntax.errors import NotationError, ProofError, TooLarge, Undefined
from ..syntax.families import Family
from ..syntax.meanings import require_one_meaning
from ..syntax.models import Model
from ..syntax.nodes import Node, relaxed_size_limits, walk
from ..syntax.notation import several
from ..syntax.reasons import RULES, Definition, Nonnegative, Vanishes
from ..syntax.terms import Application, Claim, Comparison, Term
from .cache import through_cache
from .context import Context
from .derivation import Fact, certificate
from .quantifiers import generalised, instances
from .steps import derive


class StepError(ProofError):
    """A step that does not follow, with the step and the hypotheses that it was tried under."""

    def __init__(self, step: Step, hypotheses: tuple[Claim, ...], problem: str) -> None:
        self.step, self.hypotheses, self.problem = step, hypotheses, problem
        left, relation, right = step.claim.parts
        cited = ", ".join(map(repr, step.reasons)) or "algebra alone"
        super().__init__(
            f"{step.place}: this step does not check.\n"
            f"     {left}\n  {relation:>2} {right}\n  Cited: {cited}\n  {problem}"
        )


def _use_of(context: Context, instance: Instance) -> tuple[object, ...]:
    """The rule that cites a theorem in this way, and its arguments."""
    for new in (*instance.replacements.values(), instance.ends):
        for term in several(new):
            context.require_defined(term)
    if instance.ends:
        return lemmas.mean_value, instance.theorem, *map(unfold, instance.ends)
    core: dict[Term, Term | tuple[Term, ...]] = {
        old if isinstance(old, Family) or not isinstance(old, Term) else unfold(old): (
            tuple(map(unfold, new)) if isinstance(new, tuple) else unfold(new)
        )
        for old, new in instance.replacements.items()
    }
    try:
        lemmas.instantiation.statement(instance.theorem, core, instance.functions)
    except ProofError:  # That f(X) becomes a function of X may show only in normal form.
        if not any(isinstance(old, Application) for old in core):
            raise
        core = {k: v if isinstance(v, tuple) else context.plain.normal(v) for k, v in core.items()}
    return lemmas.instantiation, instance.theorem, core, instance.functions


@contextmanager
def _citing(cited: Reason) -> Iterator[None]:
    """The author chose these values, so a side condition that they fail is theirs to hear of."""
    try:
        yield
    except Misapplied as fault:
        raise ProofError(f"You can cite {cited} only if {fault.args[0]}.") from None


def _cite_theorem(context: Context, instance: Instance) -> Fact:
    """A theorem's conclusion may be used once each of its hypotheses has been shown."""
    stated = record_of(instance.theorem).hypotheses
    with _citing(instance):
        rule, *arguments = _use_of(context, instance)
        assert isinstance(rule, Primitive)
        needs = rule.statement(*arguments).provided
    for need in needs:
        context.require_defined(need)
        if not context.holds(need):
            shown = next((each for each in stated if unfold(each) is need), need)
            raise ProofError(f"The cited theorem needs {shown}, and nothing here shows it.")
    fact = generalised(context, context.apply(rule, *arguments), context.fixed)
    context.add(fact)
    return fact


def _cite_hypothesis(context: Context, hypotheses: tuple[Claim, ...], cited: Claim) -> Fact:
    """A hypothesis may be cited whole or in part: one equation of a model, some of the blocks."""
    models = [model for model in hypotheses if isinstance(model, Model)]
    equations = [model.equation(variable) for model in models for variable, _ in model.assignments]
    if cited not in hypotheses and cited not in equations:
        context.require_defined(cited)
        compares = isinstance(cited.peeled()[1] if isinstance(cited, ForAll) else cited, Comparison)
        if compares or not context.holds(unfold(cited)):
            raise ProofError(f"{cited} is not among the hypotheses.")
    return context.apply(logic.citation, unfold(cited))


def cite(context: Context, hypotheses: tuple[Claim, ...], step: Step, cited: Reason) -> list[Fact]:
    """The facts that a citation brings to its step."""
    match cited:
        case Theorem():
            return [_cite_theorem(context, Instance(cited, {}))]
        case Instance():
            return [_cite_theorem(context, cited)]
        case Claim():
            return [_cite_hypothesis(context, hypotheses, cited)]
        case Particular(claim, values):
            for value in cited.children[1:]:
                context.require_defined(value)
            chosen = [None if value is None else unfold(value) for value in values]
            fact = _cite_hypothesis(context, hypotheses, claim)
            with _citing(cited):
                return list(instances(context, fact, [unfold(step.claim)], chosen))
        case Definition(subject):
            if not any(subject is node or subject is type(node) for node in walk(step.claim)):
                raise ProofError(f"The step has nothing to which {cited} applies.")
        case FunctionType(__name__=name):
            raise NotationError(f"{name} is not a reason until it has its terms: {name}(...).")
        case _ if not isinstance(cited, Nonnegative | Vanishes) and cited not in RULES:
            raise NotationError(f"{cited!r} is not a reason; cite a rule, hypothesis or theorem.")
    return []


@contextmanager
def _blaming(step: Step, hypotheses: tuple[Claim, ...]) -> Iterator[None]:
    try:
        yield
    except (ProofError, TooLarge) as fault:
        raise StepError(step, hypotheses, str(fault)) from fault
    except RecursionError:
        raise StepError(step, hypotheses, "The rules nest too deeply here; split it.") from None


def _check(context: Context, step: Step, facts: list[Fact]) -> Fact:
    """Derive one step. The benchmarks time this."""
    return derive(context, step.claim, step.reasons, facts)()


@relaxed_size_limits()
def hypotheses_of(
    claim: Comparison, assuming: Claim | Sequence[Claim], proof: Chain, place: Place
) -> tuple[Claim, ...]:
    """The hypotheses, once the theorem is seen to be well formed."""
    hypotheses = tuple(dict.fromkeys(map(as_claim, several(assuming))))
    if not isinstance(as_claim(claim), Comparison):
        raise NotationError(f"{claim} can only be assumed; prove a comparison such as Eq or Ge.")
    if type(proof) is not Chain:
        raise NotationError("A proof is a chain, as in calc(left).eq(right, by=linearity).")
    if sum(isinstance(hypothesis, Model) for hypothesis in hypotheses) > 1:
        raise NotationError("Assume one structural model, with all the assignments in it.")
    require_ends(claim, proof, place)
    cited = (reason for step in proof.steps for reason in step.reasons if isinstance(reason, Node))
    require_one_meaning(*hypotheses, *(step.claim for step in proof.steps), *cited)
    return hypotheses


@relaxed_size_limits()
def find_certificate(hypotheses: tuple[Claim, ...], proof: Chain, place: Place) -> Certificate:
    """Search for a derivation of each step from what it cites."""
    try:
        context = Context(hypotheses)
    except Undefined as fault:
        raise Undefined(f"{place}: in a hypothesis, {fault}") from None
    facts: list[list[Fact]] = []
    for step in proof.steps:
        with _blaming(step, hypotheses):
            facts.append([f for r in step.reasons for f in cite(context, hypotheses, step, r)])
    steps: list[Fact] = []
    for step, its_facts in zip(proof.steps, facts, strict=True):
        with _blaming(step, hypotheses):
            steps.append(_check(context, step, its_facts))
    assumed = [context.facts[unfold(hypothesis)] for hypothesis in hypotheses]
    return certificate(assumed, steps)


@relaxed_size_limits()
def prove(
    claim: Comparison,
    assuming: Claim | Sequence[Claim],
    proof: Chain,
    place: Place | None = None,
    cache: str | None = None,
) -> Theorem:
    """Check every step, and return the theorem. This does not ask if the hypotheses can hold.

    `cache` is a folder in which to keep the certificate.
    """
    place = place or caller(2)  # past the decorator
    hypotheses = hypotheses_of(claim, assuming, proof, place)
    search = partial(find_certificate, hypotheses, proof, place)
    replay = partial(certify, claim, hypotheses, proof, place=place)
    if cache:
        return through_cache(cache, (claim, hypotheses), proof, search, replay)
    return replay(search())
