"""A deck's MyST source as a tree, whose directives are filled from the book."""

import re
from collections.abc import Callable
from inspect import signature
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_parser.config.main import MdParserConfig
from myst_parser.mdit_to_docutils.base import DocutilsRenderer, make_document, token_line
from myst_parser.parsers.mdit import create_md_parser

from ...syntax.errors import ProofbookError
from ...syntax.terms import Claim, Named
from ..errors import BuildError
from ..markup.faults import TYPED, MarkupError, suggestion, typed_formulas
from ..markup.outputs import number
from ..markup.premises import require_agreement, require_plain_constants
from ..mathematics import html
from ..mathematics.macros import Macros, configured
from ..readback import definitions_in
from ..tree.elements import block, box, inline, mark, paragraph, rich
from ..tree.kinds import Block, ProseStep
from ..tree.lowering import lowered_table
from ..tree.pictures import picture
from .directives import Directives
from .layout import arranged
from .library import Absent, Library

# The directives that hold the author's own words.
HOLDERS: dict[str, Callable[..., nodes.Element]] = {
    "question": lambda *body: box("question", "", [], *body),
    "answer": lambda *body: block("div.fragment.later.answer", *body),
    "next": lambda *body: block("div.fragment.later", *body),
    "notes": lambda *body: block("aside.notes.web-only", *body),
    "prose": lambda *body: ProseStep.of(*body, mark("prose"), data_kind="prose"),
}
CALLS = [name for name in vars(Directives) if name[0] != "_"]
ROLES = ("number", "define", "assume", "result", "exercise", "counterexample", "chapter")
_OPTION = re.compile(r"^\s*:([\w-]+):[ \t]*(.*)$", re.MULTILINE)


class _Renderer(DocutilsRenderer):
    """MyST's renderer, with a deck's directives and roles in place of those of docutils."""

    library: Library
    source: Path
    macros: Macros
    faults: list[tuple[int, str]]
    said: list[str]  # the names in this slide's {define} and {assume}
    called: list[Any]  # and what its directives have called up

    def _require_agreement(self) -> None:
        """What a slide defines or assumes is read into each claim that it shows."""
        keys = [k for top in self.called for e in top.findall(Block) for k in e.get("shows", ())]
        if not self.said and len(keys) < 2:
            return  # with no need to load any proofs
        values = [self.library.value(name, self.source.stem) for name in self.said]
        named = [each.original for each in values if isinstance(each, Named)]
        assumed = [each for each in values if isinstance(each, Claim)]
        shown = [self.library.checked(module)[key] for module, key in keys]
        require_plain_constants(shown, definitions_in(*values))
        for each in shown if values else ():
            require_agreement(each, named, assumed)

    def _attempt(self, line: int, make: Callable[[], list[nodes.Node]], name: str) -> Any:
        try:
            return make()
        except (ProofbookError, BuildError, OSError, SyntaxError) as fault:
            if isinstance(fault, Absent) and self.library.app.config.proofbook_only:
                print(f"slides/{self.source.name}:{line}: left out of a partial build: {fault}")
                return [inline("span.absent", nodes.Text(f"[{name}]"))]
            self.faults.append((line, str(fault)))
            return []

    def _call(self, name: str, argument: str, content: str) -> list[nodes.Node]:
        if name not in CALLS:
            near = suggestion(name, [*CALLS, *HOLDERS])
            raise MarkupError(f"A deck has no directive {{{name}}}.{near}")
        method = getattr(Directives(self.library, self.source.stem), name)
        options, known = dict(_OPTION.findall(content)), [*signature(method).parameters][1:]
        if not argument or _OPTION.sub("", content).strip() or not {*options} <= {*known}:
            allowed = "".join(f", :{each}:" for each in known)
            raise MarkupError(f"{{{name}}} takes a name{allowed} and nothing else.")
        made = list(method(argument.strip(), **options))
        self.called += made
        self._require_agreement()
        return made

    def render_directive(self, token: Any, name: str, arguments: str, **_: Any) -> None:
        line = token_line(token)
        if name in HOLDERS:
            with self.current_node_context(body := nodes.Element()):
                self.nested_render_text(f"{arguments}\n{token.content}", line - 1)
            made = HOLDERS[name](*body.children)
        else:  # filled later, so that only the author's own formulas are examined
            made = block("div.called")
            made["called"] = self._attempt(
                line, lambda: self._call(name, arguments, token.content), arguments
            )
        self.add_line_and_source_path(made, token)
        self.current_node += made

    def render_restructuredtext(self, token: Any) -> None:
        self.render_directive(token, "eval-rst", "")

    def _role(self, role: str, name: str) -> list[nodes.Node]:
        library, deck = self.library, self.source.stem
        if role not in ROLES:
            raise MarkupError(f"A deck has no role {{{role}}}.{suggestion(role, ROLES)}")
        if role == "number":
            return [number(library.number(name, deck))]
        if role in ("define", "assume"):
            phrase = library.phrase(role, name, deck)
            self.said.append(name)
            self._require_agreement()
            return rich(phrase)
        return [nodes.Text(library.label(role, name, deck))]

    def render_myst_role(self, token: Any) -> None:
        role, name = token.meta["name"], token.content
        self.current_node += self._attempt(
            token_line(token, 0), lambda: self._role(role, name), name
        )

    def render_heading(self, token: Any) -> None:
        self.said, self.called = [], []
        title = block("h1" if token.tag == "h1" else "h2")
        self.add_line_and_source_path(title, token)
        with self.current_node_context(title, append=True):
            self.render_children(token)

    def _picture(self, address: str, alt: str) -> list[nodes.Node]:
        env = self.library.app.env
        if not (file := self.source.parent / address).is_file():
            raise MarkupError(f"There is no picture slides/{address}.")
        self.library.read.add(file)
        env.temp_data["docname"] = f"slides/{self.source.stem}"
        image = nodes.image(uri=address, alt=alt, candidates={"*": str(file)})
        return [picture(env, nodes.figure("", image).children[0])]  # type: ignore[arg-type]

    def render_image(self, token: Any) -> None:
        address, alt = self.md.normalizeLinkText(token.attrGet("src")), token.content
        line = token_line(token, 0)
        self.current_node += self._attempt(line, lambda: self._picture(address, alt), address)

    def render_link(self, token: Any) -> None:
        link = nodes.reference(refuri=token.attrGet("href"))
        with self.current_node_context(link, append=True):
            self.render_children(token)

    def render_html_block(self, token: Any) -> None:
        """Raw HTML stays text, and a comment is dropped."""
        if not token.content.startswith("<!--"):
            self.current_node += nodes.Text(token.content)

    render_html_inline = render_html_block

    def _typeset(self, formula: Any) -> list[nodes.Node]:
        formula[:] = [nodes.Text(self.macros.expand(formula.astext()))]
        html(formula.astext(), isinstance(formula, nodes.math_block))
        return []

    def finish(self, tree: Any) -> None:
        """Check the author's formulas, and then put in what was called up."""
        self.faults += [(each.line or 0, TYPED) for each in typed_formulas(tree)]
        for each in list(tree.findall(nodes.Element)):
            if isinstance(each, nodes.math | nodes.math_block):
                self._attempt(each.line or 0, lambda e=each: self._typeset(e), "")  # type: ignore[misc]
            elif isinstance(each, nodes.system_message):
                self.faults.append((each.get("line") or 0, each[0].astext()))
            elif isinstance(each, nodes.table):
                each.parent.replace(each, block("div.table-scroll", lowered_table(each)))
            elif isinstance(each, Block) and "called" in each:
                each.extend(paragraph(e) if "absent" in e["classes"] else e for e in each["called"])
                for inner in each.findall(nodes.Element):
                    inner.source, inner.line = each.source, each.line
                del each["called"]


def read_deck(source: Path, library: Library) -> Block:
    """The deck's slides. An error lists every fault in the source."""
    name, config = f"slides/{source.name}", library.app.config
    try:
        text = source.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise BuildError(f"{name} is not in UTF-8. Save it again in that encoding.") from None
    settings = MdParserConfig(enable_extensions={"colon_fence", "dollarmath", "smartquotes"})
    markdown = create_md_parser(settings, _Renderer)
    markdown.options["document"] = document = make_document(name)
    renderer: Any = markdown.renderer
    renderer.library, renderer.source, renderer.faults = library, source, []
    renderer.said, renderer.called = [], []
    renderer.macros = Macros(configured({each.name: each.value for each in config}))
    markdown.render(text)
    tree: Any = nodes.container("", *document.children)
    renderer.finish(tree)
    if not tree.children or tree[0].get("element") != "h1":
        renderer.faults.append((1, "A deck begins with its title, such as `# Week three`."))
    if renderer.faults:
        raise BuildError("\n".join(f"{name}:{at}: {said}" for at, said in sorted(renderer.faults)))
    return arranged(tree.children, config.project)
