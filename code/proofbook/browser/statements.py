"""What a top-level statement does to names, read from its syntax alone."""

import ast
import copy
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

EVERYTHING = "*"  # what a star import binds, and every later statement reads

_PRESENT = {*sys.stdlib_module_names, "mpmath", "numpy", "proofbook", "proofs", "sympy"}
_OURS_ABSENT = {"proofbook.figures": "matplotlib", "proofbook.publish": "Sphinx"}
_CHANGE_OWNER = {"add", "append", "clear", "extend", "fill", "insert", "pop", "remove"} | {
    *("reverse", "setdefault", "sort", "update")
}
_CHANGE_ARGUMENT = {"at", "fill_diagonal", "put", "shuffle"}
_MAKE_STREAM = {"default_rng", "generator"}
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def absent(module: str) -> str | None:
    """The package that a module needs and the browser does not have, if there is one."""
    package, *inner = module.split(".")
    if package not in _PRESENT:
        return "scikit-learn" if package == "sklearn" else package
    return _OURS_ABSENT.get(".".join([package, *inner[:1]]))


@dataclass
class Names(ast.NodeVisitor):
    """The names that some code uses, in the order in which Python would meet them."""

    reads: set[str] = field(default_factory=set)  # before the code itself binds them
    later: set[str] = field(default_factory=set)  # read when one of its functions is called
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # in place
    lacks: set[str] = field(default_factory=set)

    def each(self, nodes: Iterable[ast.AST | None]) -> "Names":
        """Visit the nodes in turn."""
        for node in filter(None, nodes):
            self.visit(node)
        return self

    def _change(self, node: ast.expr) -> None:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            self.reads |= {node.id} - self.binds
            self.changes.add(node.id)

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Store):
            self.reads |= {node.id} - self.binds
        if not isinstance(node.ctx, ast.Load):
            self.binds.add(node.id)

    def visit_Subscript(self, node: ast.Subscript | ast.Attribute) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._change(node)
        self.generic_visit(node)

    visit_Attribute = visit_Subscript

    def visit_Assign(self, node: ast.Assign) -> None:
        self.each([node.value, *node.targets])

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self._change(node.target)
        self.each([node.value, node.target])

    def visit_For(self, node: ast.For) -> None:
        self.each([node.iter, node.target, *node.body, *node.orelse])

    def visit_If(self, node: ast.If | ast.While | ast.Try) -> None:
        """A name that may not get bound may keep its earlier value."""
        before = set(self.binds)
        self.generic_visit(node)
        self.reads |= self.binds - before

    visit_While = visit_Try = visit_If

    def visit_Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Call(ast.Attribute(_, verb), [first, *_]) if verb in _CHANGE_ARGUMENT:
                self._change(first)
            case ast.Call(ast.Attribute(owner, verb)) if verb in _CHANGE_OWNER:
                self._change(owner)
        self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> None:
        self.binds |= {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        self.lacks |= {*filter(None, (absent(alias.name) for alias in node.names))}

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.binds |= {alias.asname or alias.name for alias in node.names}
        modules = [] if node.level else [f"{node.module}.{alias.name}" for alias in node.names]
        self.lacks |= {*filter(None, map(absent, modules))}

    def visit_Lambda(self, node: ast.Lambda | ast.FunctionDef) -> None:
        self.visit(node.args)
        inner = Names().each(node.body if isinstance(node.body, list) else [node.body])
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        self.later |= (inner.reads | inner.later) - inner.binds - own
        self.lacks |= inner.lacks

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        self.each([*node.decorator_list, node.returns])
        self.visit_Lambda(node)
        self.binds.add(node.name)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._inside([*node.decorator_list, *node.bases, *node.body])
        self.binds.add(node.name)

    def visit_ListComp(self, node: _Comprehension) -> None:
        loops = [part for each in node.generators for part in (each.iter, each.target, *each.ifs)]
        made = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        self._inside([*loops, *made])

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _inside(self, nodes: Iterable[ast.AST]) -> None:
        inner = Names().each(nodes)
        self.reads |= inner.reads - self.binds
        self.later |= inner.later - inner.binds
        self.lacks |= inner.lacks


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement of a cell or a module. `file` names that cell or module."""

    file: str
    node: ast.stmt
    names: Names

    @cached_property
    def text(self) -> str:
        """Its code, without comments or layout."""
        return ast.unparse(self.node)

    @property
    def makes_stream(self) -> bool:
        """Whether it names a random generator, which changes whenever it is used."""
        match self.node:
            case ast.Assign(_, ast.Call(ast.Name(maker) | ast.Attribute(_, maker))):
                return maker in _MAKE_STREAM
        return False


@lru_cache(maxsize=256)
def statements(source: str, file: str) -> tuple[Statement, ...]:
    """The statements of some source text, with each imported name as one of its own."""
    nodes = (part for node in ast.parse(source, file).body for part in _singly(node))
    return tuple(Statement(file, node, Names().each([node])) for node in nodes)


def _singly(node: ast.stmt) -> Iterator[ast.stmt]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield node
        return
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield single
