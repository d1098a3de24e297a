"""A small book that uses every directive, and a way to edit and build copies of it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
OURS = [sys.executable, "-m", "proofbook", "build", "--html"]
STOCK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "."]
RULES = "algebra definitions hypotheses linearity nonnegative"


class SmallBook:
    def __init__(self, folder):
        self.folder = Path(shutil.copytree(HERE / "book", folder))
        self.html = self.folder / "_build" / "html"
        sections = "".join(f"\n(rule-{name})=\n## {name}\n" for name in RULES.split())
        self.write("chapters/rules.md", f"# Rules\n{sections}")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def build(self, only="", stock=False):
        """The exit status, and everything that was printed."""
        done = subprocess.run(
            STOCK if stock else OURS,
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(ROOT / "code"), "PROOFBOOK_ONLY": only},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        return done.returncode, done.stdout

    def built(self, **options):
        status, output = self.build(**options)
        assert status == 0, output
        return output

    def select(self, page, selector):
        text = (self.html / f"{page}.html").read_text(encoding="utf-8")
        return LexborHTMLParser(text).css(selector)

    def texts(self, page, selector):
        """The text of each match, with inline math between dollars."""
        found = (" ".join(node.text().split()) for node in self.select(page, selector))
        return [re.sub(r"\\[()]", "$", text).replace(r"\mathbb{E}", "E") for text in found]

    @property
    def ledger(self):
        return json.loads((self.html / "results.json").read_bytes())


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The small book, built from files as Windows saves them, in a folder with an awkward name."""
    book = SmallBook(tmp_path_factory.mktemp("markup") / "petit livre é")
    for path in (*book.folder.rglob("*.md"), *book.folder.rglob("*.py")):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    book.built()
    return book


@pytest.fixture
def draft(tmp_path):
    """A copy to edit."""
    return SmallBook(tmp_path / "book")
