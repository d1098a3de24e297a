"""The sets of reasons to try for a step, likeliest and cheapest first.

Citing more is not always better, since one rule can hide what another needs.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from ...kernel.theorems import Theorem
from ...syntax import reasons as rules
from ...syntax.terms import Comparison
from .moves import LINEARITY, MONOTONICITY, Idea, Move, theorem_in
from .search import Search

Moves = Sequence[Move]
_RECENT = 4  # how many earlier lines are tried one by one


def widened(search: Search, cores: Sequence[Moves]) -> Iterator[Moves]:
    """Each alone and with linearity; then with the routine hypotheses; then all that is routine."""
    routine = [move for move in search.basic if move.idea.weight < 2]
    assumed = [move for move in routine if not isinstance(move.reason, rules.Rule)]
    for core in cores:
        yield from (core, [*core, LINEARITY])
    for extra in (assumed, [*assumed, LINEARITY], [*routine, *search.signs]):
        yield from ([*core, *extra] for core in cores)


def _grouped(moves: Moves, keys: Iterable[object]) -> list[Moves]:
    groups: dict[object, list[Move]] = {}
    for move, key in zip(moves, keys, strict=True):
        groups.setdefault(key, []).append(move)
    return list(groups.values())


def _each_idea(search: Search) -> list[Moves]:
    """And the two rules of conditioning, which often go together."""
    pair = [m for m in search.basic if m.reason is rules.tower or m.reason is rules.take_out_known]
    return [*_grouped(search.basic, (move.idea for move in search.basic)), pair]


def _taking_means(search: Search, known: Moves) -> Iterator[Moves]:
    """The mean of each side of a recent line that holds at each outcome."""
    recent = ((move, theorem_in(move.reason)) for move in known[:3])
    pointwise = [move for move, line in recent if line and line.claim.gap.random]
    order = [MONOTONICITY] * (search.claim.relation != "=")
    tower = [move for move in search.basic if move.reason is rules.tower]
    for line in pointwise[:1] if not search.claim.gap.random else ():
        yield from ([line, LINEARITY, *order], [line, LINEARITY, *order, *tower])


def likely(
    search: Search, cited: Sequence[Idea], named: Mapping[Theorem, str], known: Moves
) -> Iterator[Moves]:
    """Nothing, the earlier lines, linearity, and what the student cited."""
    yield from ([], known, *([move] for move in known[:_RECENT]), [LINEARITY], [*known, LINEARITY])
    yield from _taking_means(search, known)
    if known and search.signs:
        bounds = [
            m for m in search.basic if isinstance(m.reason, Comparison) and m.reason.relation == ">"
        ]
        yield [*known[:2], *search.signs, *bounds]
    heavy = [move for move in search.basic if move.idea in cited and move.idea.weight > 1]
    cores: list[Moves] = [[lemma, *heavy] for lemma in search.lemmas(named)[:3]]
    if heavy:
        cores += [
            heavy,
            *([*heavy, *more] for more in _each_idea(search) if more and more[0].idea.weight > 1),
        ]
    yield from widened(search, cores)


def others(
    search: Search, known: Moves, book: Iterable[Moves], shelf: Mapping[Theorem, str]
) -> Iterator[Moves]:
    """The reasons of the book's steps, each idea, each lemma, and at last everything."""
    ideas, recent = _each_idea(search), [[move] for move in known[:_RECENT]]
    if search.claim.relation != "=":
        yield [move for move in search.basic if move.idea.weight < 2 and move != LINEARITY]
    yield from widened(search, [known, []])
    yield from book
    for core in [*recent, *ideas]:
        yield from (core, [*core, LINEARITY])
    lemmas = search.lemmas(shelf)
    twice = _grouped(lemmas, (theorem_in(move.reason) for move in lemmas))
    heavy = [core for core in ideas if core and core[0].idea.weight > 1]
    beside = [[*known, *core] for core in ideas]
    yield from widened(
        search, [*twice, *([move] for move in lemmas), lemmas, *recent, *heavy, *beside]
    )
    everything = [*search.basic, *search.signs]
    yield from ([*more, *everything] for more in (known, [], *([move] for move in lemmas)))
    for one, other in combinations([*([move] for move in lemmas[:3]), *recent, *heavy], 2):
        yield from ([*one, *other], [*one, *other, LINEARITY])
