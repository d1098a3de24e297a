"""Which book a command works on, and how its `proofs/` is imported."""

import os
import sys
from collections.abc import Iterable
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType

from .errors import BuildError

PACKAGE = Path(__file__).parent.parent
PAGE_SUFFIXES = (".md", ".ipynb", ".rst")
SOURCE_FOLDERS = ("chapters", "proofs", "data")
DEFERRED = ".deferred"  # is in `_build` until Sphinx begins on the pages that a build put off


def enclosing_book(folder: Path, marker: str = "_toc.yml") -> Path | None:
    """The folder itself if it holds `marker`, or the book among whose sources it lies."""
    above = (inner.parent for inner in (folder, *folder.parents) if inner.name in SOURCE_FOLDERS)
    return next((root for root in (folder, *above) if (root / marker).exists()), None)


def packaged_book() -> Path:
    """The copy of the book in a wheel, or else the clone that this code is part of."""
    copy = PACKAGE / "_book"
    root = copy if copy.is_dir() else PACKAGE.parent.parent
    if not (root / "_toc.yml").exists():  # the site's wheel has no chapters
        raise BuildError("There is no book here. Run this in a copy of the book's source.")
    return root


def locate(folder: Path) -> tuple[Path, Path]:
    """The book to build from this folder, and the `_build` folder to write."""
    root = enclosing_book(folder)
    return root or packaged_book(), (root or folder) / "_build"


def short_names(chapters: Iterable[str], others: Iterable[str] = ()) -> dict[str, str]:
    """Each page's name in permalinks and notebooks: its file's, or its path if that is taken.

    Chapters directly in `chapters/` choose first, so that no folder of notes takes their names.
    """
    names: dict[str, str] = {}
    first = sorted(chapters, key=lambda page: page.rpartition("/")[0] != "chapters")
    for page in dict.fromkeys([*first, *others]):
        path = page.removeprefix("chapters/").replace("/", "-")
        choices = page.rpartition("/")[2], path, f"{path}-{len(names) + 1}"
        names[page] = next(name for name in choices if name not in names.values())
    return names


def docname(listed: str) -> str:
    """`_toc.yml` names a page with or without its suffix."""
    return listed.rpartition(".")[0] if listed.endswith(PAGE_SUFFIXES) else listed


def page_file(root: Path, listed: str) -> Path | None:
    """The source of a page that `_toc.yml` lists, if it has been written."""
    names = [listed] if listed != docname(listed) else [listed + each for each in PAGE_SUFFIXES]
    return next((root / name for name in names if (root / name).is_file()), None)


def chapter_module(chapter: str) -> str:
    """The module of `proofs/` that goes with a chapter: `a/two-words` has `two_words`."""
    return chapter.rpartition("/")[2].replace("-", "_")


def proof_files(root: Path) -> list[Path]:
    """Each module of a book's `proofs/`. An editor's hidden files are not modules."""
    return sorted((root / "proofs").rglob("[!.]*.py"))


def module_name(root: Path, path: Path) -> str:
    """The name under which one of `proof_files` is imported."""
    return ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def qualified(name: str, page: str) -> tuple[str, str]:
    """The module of `proofs/` and the variable that a name on a page stands for."""
    module, _, variable = name.rpartition(".")
    return module or chapter_module(page), variable


class _SourceOnly(SourceFileLoader):
    """Bytecode is matched by size and time, to the second, so it can miss a flipped sign."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True, optimize=0)


def _finder(folder: str | Path) -> FileFinder:
    return FileFinder(os.fspath(folder), (_SourceOnly, [".py"]))


class _ProofsFinder:
    def __init__(self, root: Path, key: str) -> None:
        self.root, self.key = root, key

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        parents = name.split(".")[:-1]
        if name.partition(".")[0] != "proofs":
            return None
        spec = _finder(self.root.joinpath(*parents)).find_spec(name)
        if spec is None and not parents:
            raise ModuleNotFoundError(f"There is no folder {self.root / name}.", name=name)
        return spec


def use_proofs(root: Path, key: str = "") -> None:
    """From now on `proofs` is this book's folder, as it is on disk, whatever is installed.

    Modules that were imported under the same `key` of their contents are kept.
    """
    ours = [finder for finder in sys.meta_path if isinstance(finder, _ProofsFinder)]
    if key and any((finder.root, finder.key) == (root, key) for finder in ours):
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == "proofs"]:
        del sys.modules[name]
    others = [finder for finder in sys.meta_path if finder not in ours]
    sys.meta_path[:] = [_ProofsFinder(root, key), *others]


def use_neighbours(folder: Path) -> None:
    """Let a script or a chapter import the modules beside it, also as they are on disk."""
    sys.path.insert(0, str(folder))
    sys.path_importer_cache[str(folder)] = _finder(folder)
