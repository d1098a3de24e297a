"""Fixtures that several groups of tests share: the built book, and a browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def built_book():
    """The real book's `_build` folder, with the site and the PDF up to date."""
    done = subprocess.run(
        [sys.executable, "-m", "proofbook", "build"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
    return ROOT / "_build"


@pytest.fixture(scope="session")
def browser():
    """Chromium: the one that PROOFBOOK_BROWSER names, or the PATH's, or Playwright's own."""
    from playwright.sync_api import sync_playwright

    path = (
        os.environ.get("PROOFBOOK_BROWSER")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
    )
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()
