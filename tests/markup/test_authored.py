"""An author words a statement, and can neither change nor leave out what was checked."""

import pytest
from docutils import nodes

from proofbook import (
    E,
    Eq,
    Fraction,
    Ge,
    Table,
    Var,
    calc,
    constants,
    define,
    linearity,
    moments,
    nonnegative,
    on_table,
    random_variables,
    theorem,
)
from proofbook.publish.markup.authored import Statement
from proofbook.publish.markup.chains import chain
from proofbook.publish.markup.faults import MarkupError
from proofbook.publish.markup.result_map import transitive_reduction
from proofbook.publish.markup.slots import Slot
from proofbook.publish.markup.statements import Scope
from proofbook.publish.slides.excerpts import keep_letters, keep_parts
from proofbook.publish.tree.kinds import Displayed

Y = random_variables("Y")
a = constants("a")
mu = define("mu", E(Y))
finite, centred = moments(2, Y), Eq(mu, 0)
rest = Var(Y) + (mu - a) ** 2
split = theorem(
    Eq(E((Y - a) ** 2), rest), finite, proof=calc(E((Y - a) ** 2)).eq(rest, by=linearity)
)
floor = theorem(
    Ge(rest, Var(Y)), finite, proof=calc(rest).ge(Var(Y), by=nonnegative((mu - a) ** 2))
)
zero = theorem(Eq(mu, 0), [finite, centred], proof=calc(mu).eq(0, by=centred))
twice = theorem(Eq(2 * mu, 0), [finite, centred], proof=calc(2 * mu).eq(0, by=centred))
coin = on_table(
    Table([Y], {0: Fraction(1, 2), 1: Fraction(1, 2)}), calc(E(Y)).eq(Fraction(1, 2), note="add")
)


def piece(text):
    role, colon, source = text.partition(":")
    if not colon:
        return nodes.Text(text)
    made = Slot.of()
    made["role"], made["source_text"], made["noun"] = role, *f"{source}~".split("~")[:2]
    return made


def stated(parts, *paragraphs, id="id", page=None):
    """Paragraphs are written as "words|role:source|words"."""
    body = [nodes.paragraph("", "", *map(piece, each.split("|"))) for each in paragraphs]
    page = {} if page is None else page
    page[id] = Scope(id, parts)
    words, fine_print = Statement(page[id], globals(), page).filled(body)
    texts = (" ".join(node.astext().split()) for node in (*words, *fine_print))
    return [text.replace(r"\mathbb{E}", "E").replace(r"\operatorname", "") for text in texts]


def test_claims_that_meet_are_joined_and_what_is_placed_is_not_said_again():
    assert stated(
        [split, floor],
        "Let |assume:finite| and |define:mu|. For each |let:a|, |claim:split, floor|.",
    ) == [
        r"Let E[Y^{2}] < \infty and \mu = E[Y]. For each constant a, "
        r"E[(Y - a)^{2}] = {Var}(Y) + (\mu - a)^{2} \ge {Var}(Y)."
    ]


def test_a_claim_takes_the_stop_that_follows_it_and_no_earlier_one():
    said = stated([zero], "Let |assume:centred|.| Then |claim:zero|.")
    assert said[0] == r"Let \mu = 0. Then \mu = 0."


def test_what_is_not_placed_goes_into_the_fine_print():
    assert stated([split], "claim:split")[1] == (
        r"We assume that E[Y^{2}] < \infty. We write \mu = E[Y]. Here a is a constant."
    )


def test_a_hypothesis_beside_one_claim_does_not_cover_another():
    said = stated([zero, twice], "If |assume:centred| then |claim:zero", "Always |claim:twice")
    assert said[1].startswith("(b) Always")
    assert r"In (b), we assume that \mu = 0." in said[2]


def test_a_displayed_definition_takes_its_stop_and_leaves_the_fine_print():
    body = [nodes.paragraph("", "", *map(piece, ["displayed-define:mu", ". Then ", "claim:zero"]))]
    [words], [fine_print] = Statement(Scope("id", [zero]), globals()).filled(body)
    assert words.next_node(Displayed).astext() == r"\mu = \mathbb{E}[Y]."
    assert "We write" not in fine_print.astext()


@pytest.mark.parametrize(
    ("cited", "left"), [("first(b)", []), ("first", [r"We assume that \mu = 0."])]
)
def test_a_setting_covers_only_what_its_box_assumed(cited, left):
    page = {}
    stated([split, zero], "claim:split", "If |assume:centred|claim:zero", id="first", page=page)
    assert stated([twice], f"setting:{cited}|claim:twice", page=page)[1:] == left


@pytest.mark.parametrize(
    ("parts", "paragraphs", "message"),
    [
        ([split, floor], ["claim:split"], "needs a {claim} for its part"),
        ([split], ["claim:split", "claim:floor"], "not among the parts"),
        ([split], ["claim:split", "claim:split"], "stated twice"),
        ([split], ["assume:centred|claim:split"], "not a hypothesis"),
        ([zero], ["claim:zero", "assume:centred"], "not a hypothesis"),
        ([split], ["claim:splat"], "cannot be read: name 'splat'"),
        ([split], ["let:a~random variable|claim:split"], "must say “constant”"),
        ([split], ["define:Y|claim:split"], "should name a value of define"),
        ([split], ["setting:id|claim:split"], "should name an earlier result"),
        ([split], ["setting:absent(a)|claim:split"], "should name an earlier result"),
        ([coin], ["claim:coin"], "needs its {table}"),
    ],
)
def test_a_statement_that_would_mislead_is_refused(parts, paragraphs, message):
    with pytest.raises(MarkupError, match=message):
        stated(parts, *paragraphs)


def test_a_quoted_result_needs_no_proof_and_weakens_what_cites_it(draft):
    more = draft.read("proofs/more_means.py")
    draft.write("proofs/more_means.py", f'{more}\nlimit = result("limit", "A limit")\n')
    page = draft.read("chapters/more-means.md").replace("Complete the", "By {result}`limit`, the")
    box = "::::{result} limit\n:::{quoted}\nIt converges.\n:::\n::::\n"
    draft.write("chapters/more-means.md", f"{page}\n{box}")
    draft.built()
    assert [each["standing"] for each in draft.ledger["results"]] == ["general", "quoted", "quoted"]
    assert draft.texts("chapters/more-means", ".standing") == [
        *("§ Partly quoted without proof", "§ Quoted without proof")
    ]


def test_the_map_leaves_out_a_link_that_a_path_makes():
    resting = {"a": {}, "b": {"a": True}, "c": {"b": False}, "d": {"a": True, "c": True}}
    assert transitive_reduction(resting) == resting  # d cites a, and no chain of proofs says so
    for change in ({"c": {"b": True}}, {"d": {"a": False, "c": True}}):
        assert transitive_reduction(resting | change) == resting | change | {"d": {"c": True}}


@pytest.mark.parametrize(("letter", "introduced"), [("a", True), ("b", False)])
def test_an_excerpt_introduces_only_the_letters_that_it_shows(letter, introduced):
    parts, scope = [split, zero], Scope("id", [split, zero])
    body = [nodes.paragraph("", "", piece(f"claim:{name}")) for name in ("split", "zero")]
    words, fine_print = Statement(scope, globals()).filled(body)
    result = nodes.container("", *words, *fine_print, nodes.paragraph())
    keep_parts(result, [letter])
    keep_letters(result, parts)
    assert ("Here a is a constant." in result.astext()) == introduced
    assert "We assume that" in result.astext()


@pytest.mark.parametrize(("by", "said"), [(centred, "centre it, since"), (linearity, "it; linear")])
def test_a_remark_runs_into_a_since_with_a_comma(by, said):
    start, end = (2 * mu, 0) if by is centred else (E(2 * Y), 2 * mu)
    proof = calc(start).eq(end, by=by, note="centre it")
    assert said in chain(theorem(Eq(start, end), [finite, centred], proof=proof), "", "id").astext()
