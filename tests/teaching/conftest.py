"""Copies of the book's sources that have never been built, and a small book that is quick to."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.books import ROOT, copy_book

HERE = Path(__file__).parent


class Folder:
    def __init__(self, path):
        self.path = Path(path)

    def edit(self, name, old, new):
        text = (self.path / name).read_text("utf-8")
        assert old in text
        (self.path / name).write_text(text.replace(old, new, 1), "utf-8")

    def run(self, *arguments, python=(), **variables):
        clean = {k: v for k, v in os.environ.items() if k != "PROOFBOOK_ADDRESS"}
        return subprocess.run(
            [sys.executable, *python, "-m", "proofbook", *arguments],
            cwd=self.path,
            env=clean | {"PYTHONPATH": str(ROOT / "code")} | variables,
            capture_output=True,
            encoding="utf-8",
        )

    def says(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refuses(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        return done.stderr

    def built(self, name):
        return (self.path / "_build/html" / name).read_text("utf-8")


@pytest.fixture
def clone(tmp_path):
    """The real book's sources, with no public address."""
    book = Folder(copy_book(tmp_path / "mon livré"))
    config = book.path / "_config.yml"
    config.write_text(config.read_text("utf-8") + '\nhtml: {baseurl: ""}\n', "utf-8")
    return book


@pytest.fixture
def empty(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def project():
    return Folder(ROOT)


@pytest.fixture
def small(tmp_path):
    """One chapter and a schedule, saved as Windows saves them, under the real configuration."""
    book = Folder(shutil.copytree(HERE / "book", tmp_path / "petit livre é"))
    for name in ("_config.yml", "references.bib"):
        shutil.copy(ROOT / name, book.path)
    for path in (*book.path.rglob("*.md"), *book.path.rglob("*.py"), *book.path.glob("*.yml")):
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    return book


@pytest.fixture(scope="session")
def ledger(built_book):
    return json.loads((built_book / "html/results.json").read_bytes())
