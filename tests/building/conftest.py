"""Books to build, break and mend, each through the real commands."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.books import COMMANDS, copy_book

ROOT = Path(__file__).parents[2]


class Book:
    def __init__(self, root):
        self.root = root
        self.environment = dict(os.environ, PYTHONPATH=str(ROOT / "code"))
        # So that a test sees any bytecode that a build would leave in the book.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def start(self, command, **variables):
        return subprocess.Popen(
            command,
            cwd=self.root,
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, command, succeeds, **variables):
        with self.start(command, **variables) as process:
            printed = process.communicate()[0]
        assert process.returncode == (0 if succeeds else 1), printed
        return printed.replace("\\", "/")

    def proofbook(self, *arguments, succeeds=True, **variables):
        return self.run([sys.executable, "-m", "proofbook", *arguments], succeeds, **variables)

    def build(self, command="proofbook", succeeds=True, **variables):
        return self.run(COMMANDS[command], succeeds, **variables)

    def runs(self, **variables):
        """Build, and name the chapters whose cells ran."""
        return set(re.findall(r"Ran chapters/(\S+)", self.build(**variables)))

    def page(self, name):
        return (self.root / "_build/html/chapters" / f"{name}.html").read_text("utf-8")

    def write(self, name, text):
        (self.root / name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        """Change a file but not its time, so that only its content can give the change away."""
        path = self.root / name
        text, before = path.read_text("utf-8"), path.stat()
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def line_of(self, name, text):
        whole = (self.root / name).read_text("utf-8")
        return whole[: whole.index(text)].count("\n") + 1


def copied(source, target):
    shutil.copytree(source, target, dirs_exist_ok=True)
    return Book(target.resolve())


@pytest.fixture
def small(tmp_path):
    """A book of two chapters that has never been built."""
    return copied(Path(__file__).parent / "small", tmp_path / "Prédire et décider")


@pytest.fixture(scope="session")
def _warm(tmp_path_factory):
    book = copied(Path(__file__).parent / "small", tmp_path_factory.mktemp("warm") / "Mon livré")
    book.build()
    return book, copied(book.root, tmp_path_factory.mktemp("saved")).root


@pytest.fixture
def warm(_warm):
    """The same book, just as a clean build left it."""
    book, saved = _warm
    shutil.rmtree(book.root)
    return copied(saved, book.root)


@pytest.fixture(scope="session")
def real(built_book, tmp_path_factory):
    """A copy of the real book, with the outputs that its cells have already given."""
    root = tmp_path_factory.mktemp("real").resolve()
    copy_book(root)
    for cache in (".outputs", ".checked"):
        shutil.copytree(built_book / cache, root / "_build" / cache)
    return Book(root)
