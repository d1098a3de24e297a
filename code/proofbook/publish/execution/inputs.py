"""What a chapter or a proof depends on, and keys that change whenever any of it does."""

import ast
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ...figures.explorers import sources
from ..book import PACKAGE, SOURCE_FOLDERS, chapter_module, module_name, proof_files
from ..errors import BuildError
from ..imports import imports_in
from ..keys import digest
from .opened import opened

_DERIVED = {"__pycache__", "_book", "_build", "node_modules"}
_DYNAMIC = {"importlib", "runpy", "__import__", "exec", "eval"}


def _entry(root: Path, file: Path) -> str:
    """A key for a file's name and bytes, which is the same wherever `root` lies."""
    name = file.relative_to(root) if file.is_relative_to(root) else file
    return digest(name.as_posix(), file.read_bytes()) if file.is_file() else ""


def _files_under(folder: Path) -> list[Path]:
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in _DERIVED]
        found += [Path(parent, name) for name in files if name[0] != "." and name[-1] != "~"]
    return found


def _affects_outputs(ours: Path) -> bool:
    """Cells use the library and are run by this package; the rest of `publish` comes later."""
    return ours.is_relative_to(Path(__file__).parent) or not ours.is_relative_to(
        PACKAGE / "publish"
    )


@cache
def _syntax(code: str | bytes) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):  # IPython's magics, or a mistake that running it will place
        lines = code.splitlines() if isinstance(code, str) else []
        statements = (re.sub(r"^\s*(%\w+ )?", "", line) for line in lines if lines[1:])
        return [ast.Name("exec"), *(node for line in statements for node in _syntax(line))]


@cache
def imported(code: str | bytes) -> set[str]:
    """Each dotted name that the code imports. Some are modules, and some are names in one."""
    found = [(module, name) for _, module, name in imports_in(_syntax(code))]
    return {module for module, _ in found} | {f"{module}.{name}" for module, name in found if name}


class Inputs:
    """One book's sources, and the software that will run them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.modules = {module_name(root, path): path for path in proof_files(root)}
        files = [path for name in SOURCE_FOLDERS for path in _files_under(root / name)]
        # Everything depends on the data, and on Python outside proofs/.
        self.common = {path for path in files if path.suffix not in (".md", ".ipynb")}
        self.common |= opened(root)
        self.common -= {*self.modules.values()}
        ours = {path: _entry(PACKAGE, path) for path in sorted(_files_under(PACKAGE))}
        installed = {path.name for entry in sys.path for path in Path(entry).glob("*.dist-info")}
        self.software = digest(
            sys.version,
            os.environ.get("PROOFBOOK_SEED", "0"),
            *sorted(installed),
            *(key for path, key in ours.items() if _affects_outputs(path)),
        )
        self.publisher = digest(*ours.values())
        self._seen = {path: _entry(root, path) for path in (*self.modules.values(), *self.common)}

    def key(self, files: Iterable[Path], *texts: str) -> str:
        """A key for these files and texts, the software, the seed and the book's data."""
        used = sorted({*files, *self.common})
        self._seen |= {path: _entry(self.root, path) for path in used if path not in self._seen}
        return digest(self.software, digest(*(self._seen[path] for path in used)), *texts)

    def changed(self) -> list[Path]:
        """The files that were saved again after their keys were taken, which no cache may trust."""
        return [path for path, key in self._seen.copy().items() if key != _entry(self.root, path)]

    def require_unchanged(self) -> None:
        """Stop the build if any of those is code. A cell may well write its own data or figure."""
        if code := [path for path in self.changed() if path.suffix == ".py"]:
            raise BuildError(f"{code[0]} changed during the build, so another build is needed.")

    def used_by(self, code: Iterable[str], folder: Path, files: Iterable[Path] = ()) -> set[Path]:
        """The files that this code, run in `folder`, and these modules use at any remove."""
        pending = {*files, *(path for path in self.common if path.suffix == ".py")}
        pending = pending.union(*(self._named_in(text, folder) for text in code))
        used: set[Path] = set()
        while pending:
            used.add(path := pending.pop())
            if path.suffix == ".py" and path.is_file():
                pending |= self._named_in(path.read_bytes(), folder) - used
            if path in self.modules.values():
                name = module_name(self.root, path)
                pending |= {p for m, p in self.modules.items() if name.startswith(f"{m}.")} - used
        return used

    def printed_by(self, chapter: Path, text: str) -> set[Path]:
        """The modules that a chapter's directives can print: its own, `module.name`, explorers."""
        own = self.root / "proofs" / f"{chapter_module(chapter.stem)}.py"
        dotted = set(re.findall(r"(\w+)\.[^\W\d]", text))
        explorers = sources(self.root).values() if "{explorer}" in text else ()
        return {own, *explorers, *(path for path in self.modules.values() if path.stem in dotted)}

    def _named_in(self, code: str | bytes, folder: Path) -> set[Path]:
        """The modules that the code imports, and the files whose paths it spells out."""
        names, syntax = imported(code), _syntax(code)
        words = {node.id for node in syntax if isinstance(node, ast.Name)}
        found = {path for name, path in self.modules.items() if name in names}
        relative = {word for name in names if name[0] == "." for word in name.split(".")}
        found |= {path for name, path in self.modules.items() if name.split(".")[-1] in relative}
        if _DYNAMIC & (names | words) or "proofs.*" in names:
            found |= {*self.modules.values()}
        strings = (n.value for n in syntax if isinstance(n, ast.Constant) and type(n.value) is str)
        paths = (*strings, *(f"{name.replace('.', '/').lstrip('/')}.py" for name in names))
        return found | {folder / text for text in paths if os.path.isfile(folder / text)}
