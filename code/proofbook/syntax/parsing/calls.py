"""A name before brackets: f(X) applies a function, Y(1) intervenes, and a(X + Y) multiplies."""

from .. import notation
from .. import terms as t
from ..binders import free
from ..errors import NotationError
from ..nodes import walk
from .events import Events
from .letters import Name
from .scope import Reader
from .trees import Part, bare, conditions, items, kind


class Calls:
    """Tells the readings apart, and leaves the arguments to the reader."""

    def __init__(self, reader: Reader, events: Events) -> None:
        self.reader, self.scope, self.events = reader, reader.scope, events

    def applied(self, part: Part, name: Part, group: Part) -> t.Term | None:
        """The term, or None if the name only multiplies what is in the brackets."""
        head, listed = self.scope.function(name.value), items(group)
        if conditions(group):
            self.scope.refuse(part, "Only E, P, Var and the like take a condition, as @ does.")
        if isinstance(head, t.Function) and self._is_factor(name, listed):
            return None
        if isinstance(head, t.Function):
            return head(*self.reader.terms(listed))
        if head is not None and (case := self._case(head, name.value, listed)) is not None:
            return case
        if name.value == Name("rho") and len(listed) == 2:
            return notation.Cor(*self.reader.terms(listed))
        attached = name.end_pos == group.children[0].start_pos
        simple = kind(bare(listed[0])) in ("NAME", "NUMBER", "comparison")
        potential = attached and simple and len(listed) == 1
        if potential and (outcome := self._outcome(name, bare(listed[0]))) is not None:
            return outcome
        if len(listed) > 1 or (
            attached and simple and name.value not in self.scope.letters.meanings
        ):
            advice = "call a function f, g or h, or put * in a product"
            if name.value == Name("p"):
                advice = "write a capital P for a probability, or put * in a product"
            self.scope.value(name)
            self.scope.refuse(part, f"@ can be read in two ways; {advice}.")
        return None

    def _outcome(self, name: Part, setting: Part) -> t.Term | None:
        """Y(t), Y(1) or Y(T = 1): a potential outcome, where there is a model or a Y_1."""
        meanings, model = self.scope.letters.meanings, self.scope.model
        if model is None:
            below = (str(setting.value),) if kind(setting) == "NUMBER" else ()
            known = meanings.get(name.value._replace(below=below)) if below else None
            return known if isinstance(known, t.Symbol) and known.random else None
        formulas: dict[t.Term, t.Term] = dict(model.assignments)
        variable = next((x for x, _ in model.assignments if Name.of(x.name) == name.value), None)
        if variable is None:
            return None
        if kind(setting) == "comparison":
            made: t.Term = self.events.intervention(setting)(variable)
            return made
        if (value := self.reader.term(setting)).random:
            return None
        causes = [each for each in free(formulas[variable]) if each in formulas]
        causes = [each for each in causes if each.name == "T"] or causes
        if len(causes) != 1:
            self.scope.refuse([name, setting], f"Say what is set in @, as in {variable}(T = 1).")
        return model.do(causes[0], value)(variable)

    def _is_factor(self, name: Part, listed: list[Part]) -> bool:
        """Where h(X) is the only use of h, and is written h, then h(1 - p) is a product."""
        uses, inside = self.scope.letters.uses.get(name.value, ()), bare(listed[0])
        at_variables = len(uses) == 1 and all(
            isinstance(x, t.Symbol) and x.random for x in uses[0].children[1:]
        )
        from_number = kind(inside) == "sum" and kind(bare(inside.children[0])) == "NUMBER"
        return at_variables and len(listed) == 1 and from_number

    def _case(self, named: t.Named, name: Name, listed: list[Part]) -> t.Term | None:
        """A definition at some arguments. None if it is a factor, as in p(1 - p) or FPR(1 - a)."""
        if len(listed) != len(named.arguments):
            return None
        pairs = list(zip(named.arguments, listed, strict=True))
        heads = {
            old: head
            for old, new in pairs
            if isinstance(old, t.Application) and kind(bare(new)) == "NAME"
            if (head := self.scope.function(bare(new).value)) is not None
        }
        moved = {old: self.reader.term(new) for old, new in pairs if old not in heads}
        for old, head in heads.items():
            moved[old] = head(*(moved.get(each, each) for each in old.arguments))
        arguments = [moved[old] for old in named.arguments]
        compound = len(listed) == 1 and kind(bare(listed[0])) == "sum"
        compound = compound and not self.scope.letters.literal
        try:
            case = named(*arguments)
        except NotationError:
            if compound:
                return None
            raise
        unlike = arguments[0].random != named.arguments[0].random or named in set(walk(*arguments))
        known = case in set(self.scope.letters.uses.get(name, ()))
        return None if compound and unlike and not known else case
