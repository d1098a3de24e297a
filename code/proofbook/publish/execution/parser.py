"""MyST-NB's parser, with our rules for mathematics and with outputs that are up to date."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import nbformat
from docutils import nodes
from myst_nb.core.loggers import SphinxDocLogger
from myst_nb.core.nb_to_tokens import nb_node_to_dict, notebook_to_tokens
from myst_nb.sphinx_ import NbMetadataCollector, Parser
from myst_parser.config.main import TopmatterReadError, merge_file_level, read_topmatter
from myst_parser.parsers.mdit import create_md_parser
from myst_parser.warnings_ import create_warning

from ..markup.outputs import Outputs
from ..mathematics.delimiters import read_mathematics
from .evaluation import Client, Renderer


class ChapterParser(Parser):
    """MyST-NB makes its Markdown parser where no extension can reach it, so this makes one."""

    executed: ClassVar[Callable[[str], Any]]  # from a page's text, its notebook, if it has cells

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env, notebook = document.settings.env, type(self).executed(inputstring)
        try:
            settings = notebook.metadata if notebook else read_topmatter(inputstring) or {}
        except TopmatterReadError:  # reported when it is rendered
            settings = {}
        warn: Any = partial(create_warning, document, line=1, append_to=document)
        config = merge_file_level(env.myst_config, settings, lambda kind, text: warn(text, kind))
        markdown = create_md_parser(config, Renderer)
        read_mathematics(markdown)
        markdown.options["document"] = document
        if not notebook:
            markdown.render(inputstring)
            return
        logger, references = SphinxDocLogger(document), dict[str, Any]()
        ours = {"merge_streams": True, "render_markdown_format": "myst"}
        options = env.mystnb_config.copy(**ours | nb_node_to_dict(settings.get("mystnb", {})))
        markdown.options["nb_config"] = options
        renderer: Any = markdown.renderer
        document["nb_renderer"] = outputs = Outputs(renderer, logger)
        renderer.setup_render(markdown.options, references)
        tokens = notebook_to_tokens(notebook, markdown, references, logger)
        with Client(notebook, None, options, logger) as client:
            markdown.options["nb_client"] = client
            renderer.render(tokens, markdown.options, references)
        outputs.write_file([f"{env.docname}.ipynb"], nbformat.writes(notebook).encode(), True)
        if glued := client.glue_data:  # where other pages look for it
            outputs.write_file([f"{env.docname}.glue.json"], json.dumps(glued).encode(), True)
            NbMetadataCollector.set_doc_data(env, env.docname, "glue", list(glued))
        del document["nb_renderer"]
