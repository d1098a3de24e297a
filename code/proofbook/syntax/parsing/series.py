"""Sums and products of many terms: with limits, without them, or with dots."""

from collections.abc import Callable
from typing import Any

from .. import notation
from .. import terms as t
from .scope import Reader, Scope
from .tokens import Limits, token
from .trees import Part, bare, items, kind, leaves

MAX_MEMBERS = 30


def _subscripts(scope: Scope, part: Part) -> list[str]:
    """The indices in some terms that no sum has bound."""
    tokens = leaves(part)
    inner = {index for each in tokens if each.type == "BIG" for index in each.value.over}
    below = [x.value.below[-1] for x in tokens if x.type == "NAME" and x.value.below]
    known = scope.indices - inner - set(scope.bound)
    return [each for each in dict.fromkeys(below) if each in known]


def numbers(scope: Scope, part: Part, first: int, last: int) -> range:
    """The values of an index that is written out."""
    if not 0 <= last - first < MAX_MEMBERS:
        scope.refuse(part, f"@ must have from 1 to {MAX_MEMBERS} terms; for more, run to n.")
    return range(first, last + 1)


def _over(scope: Scope, part: Part, limits: Limits, body: Callable[[], t.Term]) -> t.Term:
    if not limits.over:
        return body()
    letter, inner = limits.over[0], limits._replace(over=limits.over[1:])
    is_sum, first = limits.kind == "sum", int(limits.first or 1)
    if limits.last.isdigit() or (scope.count and not limits.last):
        terms = []
        for value in numbers(scope, part, first, int(limits.last or scope.count)):
            with scope.binding(letter, t.as_term(value)):
                terms.append(_over(scope, part, inner, body))
        return terms[0] if len(terms) == 1 else (t.Sum if is_sum else t.Product)(tuple(terms))
    if first != 1:
        scope.refuse(part, "@ must run from 1.")
    index = scope.index(letter, limits.last)
    with scope.binding(letter, index):
        return (notation.Sum if is_sum else notation.Product)(
            _over(scope, part, inner, body), index
        )


def big(reader: Reader, part: Part, limits: Limits, body: Part) -> t.Term:
    """sum_i X_i, sum_{i<j} X_i X_j, sum(X_i), or Sum(X[i], i)."""
    scope, first = reader.scope, body.children[0]
    base = first.children[0] if kind(first) == "power" else body
    if not limits.over and kind(base) == "group" and kind(bare(base, brackets=True)) != "sum":
        scope.refuse(part, "@ can be read in two ways; write sum_i X_i^2 or (sum_i X_i)^2.")
    if not limits.over and kind(bare(body)) == "group" and len(items(first)) > 1:
        body, *named = items(first)
        limits = limits._replace(over=tuple(str(getattr(bare(x), "value", "?")) for x in named))
    limits = limits._replace(over=limits.over or tuple(_subscripts(scope, body)))
    if not limits.over:
        scope.refuse(part, "Say what @ runs over, as in sum_i X_i.")

    if not limits.last and not set(limits.over) <= scope.subscripts | set("ijk"):
        scope.refuse(part, "@ has no limits; a sum can run from 1 to n, or between two numbers.")

    def summand() -> t.Term:
        if not limits.relation:
            return reader.term(body)
        if limits.kind != "sum":
            scope.refuse(part, "Only a sum can run over pairs, as @ does.")
        i, j = (scope.bound[letter] for letter in limits.over)
        return t.Indicator(t.Comparison(i, limits.relation, j)) * reader.term(body)  # type: ignore[arg-type]

    return _over(scope, part, limits, summand)


def _renumbered(part: Part, old: str, new: str) -> Part:
    if not hasattr(part, "children"):
        name = part.value
        if part.type != "NAME" or name.below[-1:] != (old,):
            return part
        renamed = name._replace(below=(*name.stem.below, new))
        return token("NAME", renamed, part.start_pos, part.end_pos)
    return type(part)(part.data, [_renumbered(child, old, new) for child in part.children])


def pattern(scope: Scope, parts: list[Part]) -> tuple[Part, Limits]:
    """X_1, X_2, ..., X_n as X_i, with the range of i."""
    dots = [at for at, each in enumerate(parts) if kind(bare(each)) == "DOTS"]

    def spelled(part: Part) -> list[Any]:
        return [(each.type, each.value) for each in leaves(part)]

    ends = [x.value.below[-1] for x in leaves(parts[-1]) if x.type == "NAME" and x.value.below]
    if ends and dots == [len(parts) - 2] and dots[0]:
        letter = next((each for each in "ijklr" if each not in scope.bound), "s")
        expected = [_renumbered(parts[-1], ends[-1], str(at + 1)) for at in range(dots[0])]
        if list(map(spelled, expected)) == list(map(spelled, parts[:-2])):
            return _renumbered(parts[-1], ends[-1], letter), Limits("", (letter,), "1", ends[-1])
    scope.refuse(parts, "The dots in @ cannot be filled in; write them as in X_1 + ... + X_n.")


def run(reader: Reader, what: str, parts: list[Part]) -> t.Term:
    """X_1 + ... + X_n, or the product."""
    body, limits = pattern(reader.scope, parts)
    return _over(reader.scope, body, limits._replace(kind=what), lambda: reader.term(body))
