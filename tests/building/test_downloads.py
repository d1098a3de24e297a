"""The download cache, with a stand-in for npm."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofbook.publish.downloads import cached, download, node_modules
from proofbook.publish.errors import BuildError


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOOK_CACHE", str(tmp_path / "mes téléchargements"))


def test_concurrent_builds_download_once():
    fills = []

    def fill(folder):
        fills.append(folder)
        time.sleep(0.2)
        (folder / "file").write_text("whole")

    with ThreadPoolExecutor(4) as pool:
        read = pool.map(lambda _: (cached("a", b"1", fill) / "file").read_text(), range(4))
    assert list(read) == ["whole"] * 4 and len(fills) == 1
    assert cached("a", b"2", fill) != cached("a", b"1", fill)


def test_an_interrupted_download_is_never_used():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("a", b"1", interrupted)
    assert os.listdir(cached("a", b"1", lambda folder: (folder / "whole").touch())) == ["whole"]


def test_a_failed_download_is_one_line(tmp_path):
    failing = [sys.executable, "-c", "raise SystemExit('no route\\nand a long log')"]
    with pytest.raises(BuildError, match=r"\ACould not download fonts \(no route\)\..*\Z"):
        download("fonts", failing, tmp_path)


def test_missing_node_is_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"\AThe build needs Node.js 20 or later.*\Z"):
        node_modules()
