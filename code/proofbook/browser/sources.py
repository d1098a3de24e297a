"""Running a reader's version of one statement of a module of `proofs/`."""

from collections.abc import Sequence
from typing import Any

from ..results.numbered import Part
from .modules import Module
from .output import Output
from .scripts import Scope, execute
from .statements import Statement, statements


def run_at(module: Module, place: int, code: Sequence[Statement]) -> tuple[Scope, Any]:
    """Run code in a module, before this place. Gives what it bound, and its last value."""
    used = set().union(*(each.names.reads | each.names.later for each in code))
    scope = module.scope_at(place, used)
    values = [execute(each, scope) for each in code]
    bound = {name for each in code for name in each.names.binds}
    return {name: scope[name] for name in scope if name in bound}, values[-1] if values else None


def run_source(module: Module, name: str, line: int, text: str, output: Output) -> None:
    """Check `text` in place of the statement on this line, which makes the part called `name`."""
    place = next(i for i, each in enumerate(module.body) if each.node.lineno >= line)
    code = list(statements(text, output.file))
    if name not in module.body[place].names.binds:  # a function, which makes the part when called
        code += [module.body[i] for i in sorted(module.script.needed_for([name])) if i > place]
    bound, value = run_at(module, place, code)
    parts = [bound.get(name), *list(bound.values())[::-1]]
    shown = value if value is not None else next((p for p in parts if isinstance(p, Part)), None)
    if shown is None:
        output.say("This ran, but it proves nothing.")
    else:
        output.display(shown)
