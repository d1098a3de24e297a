"""What each directive prints, against text worked out from the small book's sources."""

from urllib.parse import urldefrag

import pytest

from proofbook.edition import EDITION

MEANS, MORE, BACK = "chapters/means", "chapters/more-means", "chapters/back"


def test_a_statement_says_words_then_what_is_shared_then_each_claim(small):
    assert small.texts(MEANS, "#shortcut p") == [
        "Lemma 1.1 The shortcut",
        "Words come first.",
        r"Suppose that $E[Y^{2}] < \infty$. Write $\mu = E[Y]$. Then:",
        r"$\operatorname{Var}(Y) = E[Y^{2}] - \mu^{2}$.",
        r"If also $\mu = 0$, then $\operatorname{Var}(Y) = E[Y^{2}]$.",
        "✓ Checked in general",
    ]
    assert small.texts(MEANS, "#shortcut .letter") == ["(a)", "(b)"]


def test_a_heading_gives_way_to_a_result_with_its_id(small):
    assert [node.tag for node in small.select(MEANS, "#shortcut")] == ["div"]
    assert small.select(MEANS, "section#section-shortcut")


def test_a_proof_prints_each_new_definition_once(small):
    assert small.texts(MEANS, ".proof .setting") == [r"Write $d = Y - \mu$."]


def test_lines_outside_a_proof_print_all_that_they_assume(small):
    assert small.texts("index", ".steps .setting") == [
        r"Suppose that $E[Y^{2}] < \infty$. Write $\mu = E[Y]$ and $d = Y - \mu$."
    ]


def test_reasons_name_rules_helpers_parts_and_other_results(small):
    assert small.texts(MEANS, ".proof .letter") == ["(i)", "(a)", "(b)"]
    assert small.texts(MEANS, ".proof .reason") == [
        *("algebra", "linearity", "definition of variance", "step (i)"),
        *("the shortcut (a)", r"since $\mu = 0$"),
    ]
    assert small.texts("index", ".reason")[1] == "(i) in the proof of Lemma 1.1"
    [lemma] = small.select(MORE, ".ref-lemma")
    assert lemma.text() == "the shortcut, Lemma 1.1(a)"
    assert lemma.attributes["href"] == "means.html#shortcut-a"


def test_each_step_is_marked_in_words_too(small):
    assert small.texts(MORE, ".proof .visually-hidden") == [
        *["Checked in general"] * 2,
        *("Checked for a special case", "Argued in words", "End of proof"),
    ]


def test_the_source_is_the_statement_as_typed(small):
    [fold] = small.select(MEANS, "#steps-means-spread details.source:not([open])")
    module = small.read("proofs/means.py")
    typed = module[module.index("spread = theorem(") : module.index("\nwhen_centred =")]
    assert fold.css_first("pre").text() == typed
    assert [fold.attributes[f"data-{key}"] for key in ("module", "name")] == [
        "proofs.means",
        "spread",
    ]
    line = urldefrag(fold.css_first("a").attributes["href"]).fragment
    assert small.texts("proofs/means", f"#{line}") == ["spread = theorem("]


def test_hypotheses_lead_to_their_counterexamples(small):
    assert small.texts(MEANS, ".hypotheses tbody td")[2:] == [
        r"$\mu = 0$",
        "A coin (Counterexample 1.1).",
    ]
    assert small.texts(MEANS, ".counterexample table") == small.texts(BACK, ".gallery table")
    assert r"drop the hypothesis that $\mu = 0$." in small.texts(MEANS, ".counterexample p")[1]
    assert small.texts(BACK, ".gallery .shown p")[0] == (
        r"Drop the hypothesis that $\mu = 0$, where $\mu = E[Y]$. "
        r"The claim $\operatorname{Var}(Y) = E[Y^{2}]$ can fail."
    )


def test_roles(small):
    assert small.texts("index", ".body > section > p") == [
        "See Theorem 2.1, Chapter 2 and Figure 1.1."
    ]
    assert small.texts(MORE, ".body > section > p") == [
        "After Counterexample 1.1 and Exercise 1.1."
    ]
    assert small.texts(MORE, ".body > section > p .tied") == ["Counterexample 1.1", "Exercise 1.1"]
    assert small.texts(MEANS, ".answer .number") == ["−0.25", "−1/3"]
    assert small.select(MEANS, "dfn a")[0].attributes["href"] == "back.html#term-risk"
    assert small.texts(MORE, "h2 .section-number") == ["2.1."]


def test_a_cells_text_stays_text_and_its_math_is_math(small):
    assert small.texts(MEANS, ".cell .shown :is(th, td)")[-4:] == [
        *("<b>name</b>", "$x^2$", "*costs* $5 or $10 {result}`x`", "4"),
    ]
    assert small.texts(MEANS, ".cell .shown .math")[-1] == "$x^2$"
    assert "x^{3}" in small.texts(MEANS, ".cell_output div.math")[0]


def test_a_figure_has_its_size_and_alt_text(small):
    [image] = small.select(MEANS, "section > figure#fig-dot > img")
    assert [image.attributes[key] for key in ("width", "height", "alt")] == [
        *("480", "120", 'One "dot".'),
    ]


def test_exercises(small):
    number, proof, _ = small.select(MEANS, ".exercise")
    assert number.attributes["data-answer"] == "-1/3"
    assert "computed" in number.css_first("details#solution-a-third .cell_output").text()
    assert proof.attributes["data-name"] == "square"
    assert small.texts(MEANS, "#a-square .claim") == [r"$(Y - a)^{2} \ge 0$ almost surely."]


def test_the_ledger(small):
    ledger = small.ledger
    assert ledger["edition"] == EDITION and "partial" not in ledger
    keys = "number", "standing", "steps", "simulations", "counterexamples", "uses"
    assert [[result[key] for key in keys] for result in ledger["results"]] == [
        ["1.1", "general", {"general": 6, "special": 0, "prose": 0, "quoted": 0}, 2, 1, []],
        ["2.1", "words", {"general": 2, "special": 1, "prose": 2, "quoted": 0}, 1, 0, ["shortcut"]],
    ]
    assert [chapter["title"] for chapter in ledger["chapters"]] == ["Means", "More means"]
    assert [exercise["number"] for exercise in ledger["exercises"]] == ["1.1", "1.2", "1.3"]


def test_back_matter(small):
    assert small.texts(BACK, ".result-map td") == [
        *("Lemma 1.1 The shortcut", "", "2.1"),
        *("Theorem 2.1 Éclat of squares", "1.1", ""),
    ]
    assert len(small.select(BACK, ".result-map .wide img")) == 2
    assert small.texts(BACK, ".checked td")[-7:] == [
        *("Theorem 2.1 Éclat of squares", "words", "2", "1", "2", "0", "1")
    ]
    assert "2 results: 1 checked in general, 0 checked" in small.texts(BACK, ".checked p")[0]
    assert small.texts(BACK, ".index-entry") == [
        "Éclat, Theorem 2.1",
        "risk, §1.1, glossary",
    ]


@pytest.mark.parametrize("page", ["index", MEANS, MORE, BACK])
def test_every_link_leads_somewhere_and_no_id_is_used_twice(small, page):
    ids = [node.attributes["id"] for node in small.select(page, "[id]")]
    assert len(ids) == len(set(ids))
    for node in small.select(page, ".body a"):
        path, anchor = urldefrag(node.attributes["href"])
        target = f"{page.rpartition('/')[0] or '.'}/{path.removesuffix('.html')}" if path else page
        assert small.select(target, f"[id='{anchor}']" if anchor else "body")


@pytest.mark.parametrize(
    ("id", "address"),
    [
        ("shortcut", "means.html#shortcut"),
        ("a-third", "means.html#a-third"),
        ("chapter-more-means", "more-means.html"),
    ],
)
def test_a_permalink_works_from_disk_without_javascript(small, browser, id, address):
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.goto((small.html / "r" / id / "index.html").as_uri(), wait_until="commit")
        page.wait_for_url(f"{small.html.as_uri()}/chapters/{address}", wait_until="commit")


def test_options_stay_in_the_exercise_and_their_reasons_go_to_the_solution(small):
    page = "chapters/means"
    assert small.texts(page, "#a-slip > ol.choices > li") == ["$2 + 2 = 4$.", "So $4 = 5$."]
    assert small.texts(page, "#a-slip > .solution > .option-reason") == [
        "Line 1. That is how adding goes.",
        "Line 2 is the answer.",
    ]


def test_an_exercise_cites_only_definitions_that_mean_the_same_in_the_result(draft):
    proofs = """
def claim(first):
    u = define("u", first)
    v = define("v", u + 1)
    whole = (mu + d + define("w", 2 * Y) + v) ** 2
    return theorem(Ge(whole, 0), moments(2, Y), proof=calc(whole).ge(0, by=nonnegative(whole)))

named, other = claim(Y + 1), claim(Y + 2)
many = result("many", "Many names", named)
"""
    words = """
:::{result} many
:::

::::{proof} many
:::{steps} named
:::
::::

```{code-cell} ipython3
import numpy as np
from proofbook import confirm
from proofs.means import Y, named

confirm(named, {Y: np.linspace(0, 1, 1000)}, foil=100)
```

::::{exercise} other-names
:proof: other

Prove it.

:::{hint}
Look.
:::

:::{solution}
```{steps} other
```
:::
::::
"""
    draft.write("proofs/means.py", draft.read("proofs/means.py") + proofs)
    draft.write("chapters/means.md", draft.read("chapters/means.md") + words)
    draft.built()
    [setting] = draft.texts(MEANS, "#other-names .setting")
    assert setting.startswith(r"Define $\mu$, $d$ and $w$ as in Proposition 1.2. ")
    assert setting.endswith("Write $u = Y + 2$ and $v = u + 1$. Then")
