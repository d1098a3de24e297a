"""Scratch copies of the book, the two commands that build one, and a browser to read it."""

import os
import shutil
import sys
import tomllib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from proofbook.browser.start import CERTIFICATE_FOLDER

ROOT = Path(__file__).parent.parent
PROOFBOOK = [sys.executable, "-m", "proofbook"]
COMMANDS = {
    "proofbook": [*PROOFBOOK, "build", "--html"],
    "jupyter-book": [str(Path(sys.executable).with_name("jupyter-book")), "build", "."],
}


def chromium_path() -> str | None:
    """The browser that PROOFBOOK_BROWSER names, or the PATH's, or None for Playwright's own."""
    named = os.environ.get("PROOFBOOK_BROWSER")
    return named or shutil.which("chromium") or shutil.which("chromium-browser")


def copy_book(target: Path) -> Path:
    """Copy the sources that a wheel carries, which are all that a build reads."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    target.mkdir(parents=True, exist_ok=True)
    for name in project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]:
        if (ROOT / name).is_dir():
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, target / name, ignore=ignore)
        else:
            shutil.copy(ROOT / name, target / name)
    return target


def site(root: Path) -> dict[str, bytes]:
    """Every file of a built site, and of its Python. Any certificate of a proof is as another."""
    html = root / "_build" / "html"
    files = (path for path in html.rglob("*") if path.is_file())
    found = {path.relative_to(html).as_posix(): path.read_bytes() for path in files}
    if packed := found.pop("_static/runtime/book.zip", None):
        archive = ZipFile(BytesIO(packed))
        for name in archive.namelist():
            found[name] = b"" if name.startswith(CERTIFICATE_FOLDER) else archive.read(name)
    return found


def differences(one: dict[str, bytes], other: dict[str, bytes]) -> list[str]:
    """The files in which two sites differ."""
    return sorted(name for name in {*one, *other} if one.get(name) != other.get(name))
