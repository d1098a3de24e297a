"""The script with which the workflow lays out Pages."""

import json
import subprocess

from benchmarks.books import ROOT


def publish(tmp_path, page, edition, tag=""):
    site, pages = tmp_path / page, tmp_path / "pages"
    for folder in (site, pages):
        folder.mkdir(exist_ok=True)
    (site / f"{page}.html").touch()
    (site / "results.json").write_text(json.dumps({"edition": edition}))
    command = [ROOT / ".ci/publish", site, pages, tag]
    complaint = subprocess.run(command, capture_output=True, text=True).stderr
    return complaint or {path.relative_to(pages).as_posix() for path in pages.rglob("*.html")}


def test_each_edition_keeps_its_address_while_the_top_moves_on(tmp_path):
    publish(tmp_path, "draft", "1.0.0")
    publish(tmp_path, "one", "1.0.0", tag="1.0.0")
    assert publish(tmp_path, "newer", "1.1.0") == {"newer.html", "editions/1.0.0/one.html"}
    assert "already published" in publish(tmp_path, "two", "1.0.0", tag="1.0.0")
    assert "the book says 1.1.0" in publish(tmp_path, "two", "1.1.0", tag="2.0.0")
