"""The tutorial runs and prints what it shows, and the reference leaves nothing out."""

import doctest
import re
from pathlib import Path

import pytest

from proofbook import api
from proofbook.kernel import polynomials
from proofbook.results.rulebook import rulebook
from proofbook.syntax import binders, nodes, terms
from proofbook.tactics import rewriter

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)


def test_the_tutorial_prints_what_it_shows(capsys):
    examples, names = EXAMPLE.findall((DOCS / "tutorial.md").read_text("utf-8")), {}
    assert len(examples) > 5
    for source, shown in examples:
        exec(compile(source, "mine.py", "exec"), names)
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(shown or "...", printed, doctest.ELLIPSIS)


def _sample_example():
    page = (DOCS / "author.md").read_text("utf-8").partition("## A theorem about a sample")[2]
    return EXAMPLE.findall(page)[0][0]


def test_the_theorem_about_a_sample_checks():
    names = {}
    exec(_sample_example(), names)
    assert str(names["spread"].claim) == "Eq(Var(M), Sum(w[i]**2 * Var(X[i]), i))"


@pytest.mark.parametrize(
    ("right", "slip", "advice"),
    [
        ("moments(2, X)", "moments(2, X[i])", "only one member; for all of them, write X"),
        ("[linearity, unrelated]", "unrelated", "cite another reason, such as linearity"),
        ("[linearity, unrelated]", "independent", "independent is not a reason until"),
    ],
)
def test_a_slip_in_that_theorem_is_told_its_cure(right, slip, advice):
    with pytest.raises(api.ProofbookError, match=advice):
        exec(_sample_example().replace(right, slip), {})


def test_the_reference_has_every_public_name_and_the_kernels_limits():
    page = (DOCS / "reference.md").read_text("utf-8").partition("## Other modules")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", page, re.MULTILINE))
    assert set(re.findall(r"(?<![^ ])`(\w+)", first_cells)) == set(api.__all__)
    limits = [
        nodes.MAX_DEPTH,
        nodes.MAX_WIDTH,
        nodes.MAX_SIZE,
        terms.MAX_DIGITS,
        binders.MAX_NESTING,
    ]
    for limit in [*limits, polynomials.MAX_MONOMIALS, polynomials.MAX_ATOMS, rewriter.MAX_WORK]:
        assert f"| {limit:,} |" in page


def test_the_appendix_prints_every_rule_once():
    page = (DOCS.parent / "chapters" / "rules.md").read_text("utf-8")
    assert sorted(re.findall(r"\{kernel-rules\} ([\w-]+)", page)) == sorted(rulebook())
    assert all(rule.words for rules in rulebook().values() for rule in rules)


def test_a_rule_is_printed_with_the_premises_that_the_kernel_asks_for():
    [vanishing] = rulebook()["vanishes"]
    assert vanishing.premises == r"If $U \ge 0$ and $\mathbb{E}[U] \le 0$, then"
    assert vanishing.formula == "U = 0"
