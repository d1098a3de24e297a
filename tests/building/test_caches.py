"""What runs again after each kind of change, and what must not."""

import py_compile
import re
import shutil
import signal
import sys

import pytest

from benchmarks.books import COMMANDS


def test_editing_a_paragraph_runs_no_cell(warm):
    warm.edit("chapters/first.md", "A paragraph", "Some words")
    printed = warm.build()
    assert "Some words" in warm.page("first") and "scale 2" in warm.page("first")
    assert not re.search("Ran |Checking |Reading chapters/second", printed)


def test_editing_a_module_runs_the_chapters_that_use_it_at_any_remove(warm):
    warm.edit("proofs/base.py", "SCALE = 2", "SCALE = 3")
    assert warm.runs() == {"first"}
    assert "scale 3" in warm.page("first")


def test_a_module_that_only_directives_print_outdates_the_page_but_not_the_cells(warm):
    warm.write("proofs/second.py", "")
    printed = warm.build()
    assert "Reading chapters/second" in printed and "Ran " not in printed


def test_editing_data_runs_the_cells_again(warm):
    warm.edit("data/answer.txt", "17", "18")
    warm.build()
    assert "answer 18" in warm.page("second")


def test_another_seed_gives_other_draws(warm):
    before = re.search(r"draw \d+", warm.page("second"))[0]
    assert warm.runs(PROOFBOOK_SEED="1") == {"first", "second"}
    assert before not in warm.page("second")


def test_a_new_version_of_a_dependency_runs_everything_again(warm, tmp_path):
    (tmp_path / "numpy-99.0.dist-info").mkdir()
    path = f"{warm.environment['PYTHONPATH']}{';' if sys.platform == 'win32' else ':'}{tmp_path}"
    assert warm.runs(PYTHONPATH=path) == {"first", "second"}


@pytest.mark.parametrize("command", COMMANDS)
def test_neither_stale_bytecode_nor_an_installed_copy_stands_in_for_proofs(warm, command, tmp_path):
    shutil.copytree(warm.root / "proofs", tmp_path / "proofs")
    (tmp_path / "proofbook").symlink_to(f"{warm.environment['PYTHONPATH']}/proofbook")
    py_compile.compile(warm.root / "proofs/base.py")
    warm.edit("proofs/base.py", "SCALE = 2", "SCALE = 3")
    warm.build(command, PYTHONPATH=str(tmp_path))
    assert "scale 3" in warm.page("first")


def test_jupyters_own_cache_notices_an_imported_module(warm):
    for old, new in ("23", "34"):
        warm.edit("proofs/base.py", f"SCALE = {old}", f"SCALE = {new}")
        warm.build("jupyter-book")
        assert f"scale {new}" in warm.page("first")


def test_a_module_saved_during_the_build_is_not_trusted(warm):
    saving = 'open("../proofs/base.py", "a").write("# saved again")'
    warm.edit("chapters/first.md", "import math", f"import math; {saving}")
    assert "proofs/base.py changed during the build" in warm.build(succeeds=False)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_build_after_an_interrupted_one_is_correct(warm, how):
    warm.edit("proofs/base.py", "SCALE = 2", "SCALE = 3")
    with warm.start(COMMANDS["proofbook"]) as process:
        assert any(line.startswith("Writing") for line in process.stdout)
        process.send_signal(how)
        assert "Traceback" not in process.communicate()[0]
    warm.build()
    assert "scale 3" in warm.page("first")
