"""Cells give what a Jupyter kernel gives, and a failure says where and why."""

import shutil

import pytest

from benchmarks.books import COMMANDS, differences, site


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def sources(book):
    return {name: data for name, data in files(book.root).items() if name.parts[0] != "_build"}


def test_both_commands_write_the_same_site_and_nothing_outside_build(small, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    before, sites = sources(small), []
    for command in COMMANDS:
        shutil.rmtree(small.root / "_build", ignore_errors=True)
        small.build(command, HOME=str(home), PROOFBOOK_CACHE=str(tmp_path / "downloads"))
        assert sources(small) == before and not files(home)
        sites.append(site(small.root))
    assert not differences(*sites)
    assert ".svg" in small.page("first") and "HIDDEN" not in small.page("second")


def test_a_book_saved_on_windows_builds_the_same(warm):
    pages = [warm.page("first"), warm.page("second")]
    for path in [*warm.root.glob("[cp]*/*.*"), *warm.root.glob("*.*")]:
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    shutil.rmtree(warm.root / "_build")
    warm.build()
    assert [warm.page("first"), warm.page("second")] == pages


def test_cells_also_run_where_there_is_no_fork_server(small, warm):
    script = (
        "import multiprocessing as m; m.get_all_start_methods = lambda: ['spawn']; "
        "from proofbook.cli import main; raise SystemExit(main(['build', '--html']))"
    )
    small.run([COMMANDS["proofbook"][0], "-c", script], succeeds=True)
    assert small.page("first") == warm.page("first")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("assert 1 > 2, 'too small'", "AssertionError: too small"),
        ("print(1 +)", "SyntaxError: invalid syntax"),
        ("raise SystemExit(0)", "SystemExit: 0"),
    ],
)
def test_a_failing_cell_reports_its_file_line_and_message(warm, code, message):
    warm.edit("chapters/first.md", "axes.plot", f"{code}\naxes.plot")
    printed = warm.build(succeeds=False)
    assert f"\nchapters/first.md:{warm.line_of('chapters/first.md', code)}: {message}" in (
        f"\n{printed}"
    )
    assert "Traceback" not in printed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("axes.plot", "axes.set_title(r'$\\nosuch$'); axes.plot", "ValueError"),
        ("axes.plot", "import os; os._exit(0); axes.plot", "Python stopped"),
        ("remove-input", "raises-exception", "every cell must run"),
        ("file_format", "mystnb: {execution_mode: 'off'}\nfile_format", "every cell must run"),
    ],
)
def test_a_cell_cannot_fail_quietly(warm, old, new, message):
    warm.edit("chapters/first.md", old, new)
    printed = warm.build(succeeds=False)
    assert "chapters/first.md:" in printed and message in printed


def test_a_cell_that_never_ends_is_stopped(warm):
    warm.edit("_config.yml", "timeout: 120", "timeout: 1")
    warm.edit("chapters/second.md", "import math", "while True: pass")
    assert "this cell ran for more than 1 s" in warm.build(succeeds=False)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_warning_fails_the_build_and_fails_it_again(warm, command):
    warm.edit("chapters/first.md", "A paragraph", "{ref}`nowhere`")
    for _ in range(2):
        assert "nowhere" in warm.build(command, succeeds=False)


@pytest.mark.parametrize("setting", ["allow_errors: true", "exclude_patterns: ['*/second.md']"])
def test_the_books_settings_excuse_a_cell_only_outside_the_house_rules(warm, setting):
    warm.edit("_config.yml", "timeout: 120", setting)
    warm.edit("chapters/second.md", "import math", "1 / 0")
    assert "division by zero" in warm.build(succeeds=False)
    warm.edit("_config.yml", "[chapters/*]", "[chapters/first]")
    warm.build()
    assert ("ZeroDivisionError" in warm.page("second")) == setting.startswith("allow")


def test_after_a_warning_only_its_page_is_read_again(warm):
    warm.edit("chapters/first.md", "A paragraph", "{nosuch}`role` A paragraph")
    for _ in range(2):
        assert "Reading chapters/second" not in warm.build(succeeds=False)
    warm.edit("chapters/first.md", "{nosuch}`role` ", "")
    printed = warm.build()
    assert "Reading chapters/first" in printed and "Reading chapters/second" not in printed
