"""`proofbook export`: a statement and its proof as LaTeX, or a figure as a file."""

from pathlib import Path
from typing import Any

import typst
from docutils import nodes

from ..book import locate
from ..errors import BuildError
from ..markup.faults import suggestion
from ..pdf.outline import Outline
from ..tree.kinds import Box, Picture, Proof, Steps
from ..tree.saved import load_tree
from .latex import latex_document

_ALONE = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg))"


def _files(name: str, known: dict[str, Any]) -> dict[str, bytes]:
    if name not in known:
        raise BuildError(
            f"The built book has no box, proof or figure {name}.{suggestion(name, known)}"
        )
    if not isinstance(node := known[name], nodes.figure):
        id = name.removeprefix("proof-") if isinstance(node, Proof) else name
        whole = [known[each] for each in (id, f"proof-{id}") if each in known]
        whole = [node.after(node["whole"])] if isinstance(node, Steps) else whole
        return {f"{name}.tex": latex_document(*whole).encode()}
    picture: Any = node.next_node(Picture)
    if picture is None or "content" not in picture:
        raise BuildError(f"The figure {name} has no picture in the book's own files.")
    kind = picture["mime"].removeprefix("image/").removesuffix("+xml")
    files = {f"{name}.{kind}": picture["content"]}
    if kind == "svg":  # which LaTeX cannot include
        inputs = {"svg": picture["content"].decode()}
        files[f"{name}.pdf"] = typst.compile(_ALONE, sys_inputs=inputs, ignore_system_fonts=True)
    return files


def export_files(folder: Path, names: list[str]) -> list[Path]:
    """Write files for these ids into `_build/exports/`, from the last build."""
    _, output = locate(folder)
    try:
        trees = [load_tree(output, page) for page in Outline.load(output).pages]
    except FileNotFoundError:
        raise BuildError("Nothing is built yet. Run `proofbook build --html` first.") from None
    wanted = Box | Proof | Steps | nodes.figure
    found: list[Any] = [e for tree in trees for e in tree.findall(lambda e: isinstance(e, wanted))]
    known = {id: each for each in reversed(found) for id in each["ids"]}
    files = {output / "exports" / k: v for name in names for k, v in _files(name, known).items()}
    for path, content in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return list(files)
