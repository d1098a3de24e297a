"""The directive that prints the kernel's rules on one topic, from the rules themselves."""

from docutils import nodes
from sphinx.application import Sphinx

from ...results.rulebook import rulebook
from ..errors import BuildError
from ..readback import read_back
from .base import BookDirective


class KernelRules(BookDirective):
    required_arguments = 1

    def build(self) -> list[nodes.Element]:
        topics, [topic] = rulebook(), self.arguments
        if topic not in topics:
            raise BuildError(f"No rule has the topic {topic!r}; choose from {', '.join(topics)}.")
        items, cited = [], {""}
        for words, premises, formula, source, said in topics[topic]:
            for text, claim in said:
                read_back(text, [claim])
            if source not in cited:
                words = f"{words.removesuffix('.')} {{cite:p}}`{source}`."
                cited.add(source)
            items.append(f"- {words} {premises}" + f"\n\n  $$\n  {formula}.\n  $$" * bool(formula))
        made = self.parse_text_to_nodes("\n\n".join(items), offset=self.lineno)
        return [each for each in made if isinstance(each, nodes.Element)]


def setup(app: Sphinx) -> None:
    """Register the directive."""
    app.add_directive("kernel-rules", KernelRules)
