"""`proofbook check`, and what the command says when it cannot do its job."""

import sys

import pytest

FALSE_STEP = ("+ E(Y)", "- E(Y)")


def test_check_counts_what_it_checked(small):
    assert small.proofbook("check") == "Checked 1 theorem (1 step) in proofs.\n"


def test_check_shows_a_bad_step_without_a_traceback(small):
    small.edit("proofs/first.py", *FALSE_STEP)
    printed = small.proofbook("check", succeeds=False)
    line = small.line_of("proofs/first.py", "linear =")
    assert printed.startswith(f"proofs/first.py:{line}: this step does not check.")
    assert "Traceback" not in printed


def test_check_finds_the_book_from_inside_its_proofs(small):
    small.edit("proofs/first.py", *FALSE_STEP)
    small.root /= "proofs"
    assert "does not check" in small.proofbook("check", succeeds=False)


def test_check_takes_a_readers_own_file(small):
    proof = (small.root / "proofs/first.py").read_text("utf-8").replace("from .", "from proofs.")
    (small.root / "mon théorème.py").write_text(proof, "utf-8-sig", newline="\r\n")
    assert "1 theorem (1 step)" in small.proofbook("check", "mon théorème.py")
    small.edit("mon théorème.py", *FALSE_STEP)
    printed = small.proofbook("check", "mon théorème.py", succeeds=False)
    assert printed.startswith("mon théorème.py:9: this step does not check.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ny = (", "mine.py:2: SyntaxError: '(' was never closed"),
        ("\nE(X)", "mine.py:2: NameError: name 'E' is not defined"),
        ("rate = 1\nrat", "mine.py:2: NameError: name 'rat' is not defined. Did you mean rate?"),
        ("raise SystemExit", "mine.py:1: SystemExit"),
    ],
)
def test_check_places_any_other_mistake(small, text, message):
    small.write("mine.py", text)
    assert small.proofbook("check", "mine.py", succeeds=False) == f"{message}\n"


def test_check_refuses_what_it_cannot_check(small):
    assert small.proofbook("check", "lost.py", succeeds=False) == "There is no file lost.py.\n"
    assert "not a Python file" in small.proofbook("check", "index.md", succeeds=False)
    assert "skip assertions" in small.proofbook("check", succeeds=False, PYTHONOPTIMIZE="1")


def test_a_build_checks_a_module_that_no_chapter_uses(warm):
    proof = (warm.root / "proofs/first.py").read_text("utf-8")
    warm.write("proofs/unused.py", proof.replace(*FALSE_STEP))
    for command in ("proofbook", "proofbook", "jupyter-book"):
        assert "proofs/unused.py:9: this step does not check" in warm.build(command, succeeds=False)


@pytest.mark.parametrize("name", ["_config.yml", "_toc.yml"])
def test_malformed_settings_get_a_message(small, name):
    small.write(name, "title: [")
    printed = small.build(succeeds=False)
    assert name in printed and "Traceback" not in printed


def test_a_misspelt_key_in_the_contents_names_the_file(small):
    small.write("_toc.yml", "format: jb-book\nroot: index\nchapters:\n  - flie: chapters/first\n")
    assert "_toc.yml: entry does not contain" in small.build(succeeds=False)


def test_help_imports_neither_sympy_nor_sphinx(small):
    printed = small.run([sys.executable, "-X", "importtime", "-m", "proofbook", "--help"], True)
    assert "proofbook.cli" in printed and "usage: proofbook" in printed
    assert "sympy" not in printed and "sphinx" not in printed


def test_build_without_the_extra_says_how_to_get_it(small):
    printed = small.run([sys.executable, "-S", "-m", "proofbook", "build"], succeeds=False)
    assert printed.count("\n") == 1 and 'pip install ".[book]"' in printed
