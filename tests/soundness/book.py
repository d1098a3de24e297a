"""Every theorem in `proofs/`, found by importing its modules, and finite models of each."""

import pkgutil
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path

import proofs
from proofbook import ProofbookError
from proofbook.kernel.theorems import Theorem
from proofbook.refute import random_models
from proofbook.results.numbered import Result, lemmas_of
from proofbook.results.witnesses import witness_of
from proofbook.syntax.chains import Chain
from proofbook.tactics.proving import prove

MODULES = [
    module.name
    for module in pkgutil.iter_modules(proofs.__path__)
    if "theorem(" in Path(*proofs.__path__, f"{module.name}.py").read_text("utf-8")
]


def _theorems(value):
    """The theorems in a value of a module, and the lemmas that those cite."""
    match value:
        case Theorem():
            return [value, *_theorems(lemmas_of(value))]
        case Result():
            return _theorems(value.parts)
        case dict():
            return _theorems(list(value.values()))
        case list() | tuple():
            return [theorem for item in value for theorem in _theorems(item)]
    return []


@cache
def theorems_in(name):
    values = [v for key, v in vars(import_module(f"proofs.{name}")).items() if key[:2] != "__"]
    found = dict.fromkeys(_theorems(values))
    return [theorem for theorem in found if Path(theorem.place.file).stem == name]


def claims_of(theorem):
    return [theorem.claim, *(step.claim for step in theorem.proof.steps)]


def models_of(hypotheses, claims, count):
    return list(islice(random_models(hypotheses, claims), count))


@cache
def tables_for(theorem, count):
    """Random models of the hypotheses, and the witness if the search finds too few."""
    found = models_of(theorem.hypotheses, claims_of(theorem), count)
    return found if len(found) == count else [*found, witness_of(theorem)]


def checks(hypotheses, steps):
    """Whether the kernel accepts these steps as a proof of whatever they lead to."""
    chain = Chain(steps[0].claim.left, tuple(steps))
    try:
        relation = chain.relation(steps[0].place)
        prove(type(steps[0].claim)(chain.start, relation, chain.end), hypotheses, chain)
    except ProofbookError:
        return False
    return True
