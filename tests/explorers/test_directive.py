"""The directive in a one-chapter book: its faults, and what a rebuild makes again."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Book:
    def __init__(self, folder):
        self.folder = shutil.copytree(Path(__file__).with_name("book"), folder)
        (folder / "proofs").mkdir()
        for name in ("__init__.py", "no_free_lunch.py"):
            shutil.copy(ROOT / "proofs" / name, folder / "proofs")

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), encoding="utf-8")

    def build(self):
        return subprocess.run(
            [sys.executable, "-m", "proofbook", "build", "--html"],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(ROOT / "code")},
            capture_output=True,
            encoding="utf-8",
        )

    def built(self):
        """The explorer's cache entry and when it was written, and its module in the site."""
        done = self.build()
        assert done.returncode == 0, done.stderr
        [cache] = self.folder.glob("_build/.doctrees/explorers/*")
        [module] = self.folder.glob("_build/html/_static/explorers/made/*.js")
        page = (self.folder / "_build/html/chapters/lunch.html").read_text(encoding="utf-8")
        assert module.name in page and ">Figure 1.1</span></a>" in page
        return (cache.name, cache.stat().st_mtime_ns), module.read_text(encoding="utf-8")


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "déjà vu")


def test_an_explorer_is_made_again_when_its_claim_changes_and_not_for_prose(book):
    cache, module = book.built()
    book.edit("chapters/lunch.md", "a coin", "a fair coin")
    assert book.built() == (cache, module)

    other = "coin_toss = theorem(Eq(Y - Y, 0), proof=calc(Y - Y).eq(0))\n"
    book.edit("proofs/no_free_lunch.py", "\n# Exercises\n", "\n# Exercises\n" + other)
    assert book.built()[1] != module


def test_a_wrong_name_and_a_missing_proof_are_each_reported(book):
    faults = "".join(f"\n```{{explorer}} {name}\nWhy?\n```\n" for name in ("rock", "roc"))
    book.edit("chapters/lunch.md", "# Lunch\n", f"# Lunch\n{faults}")
    done = book.build()
    assert done.returncode == 1
    assert "lunch.md:3: ERROR: There is no explorer rock. Did you mean roc?" in done.stderr
    assert "lunch.md:7: ERROR: The explorer roc needs something that is gone" in done.stderr
    assert "proofs.roc" in done.stderr
