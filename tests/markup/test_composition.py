"""True parts cannot be put together into a false page."""

import pytest
import sympy as sp
from docutils import nodes

import proofbook as pb
from proofbook import (
    E,
    Eq,
    Fraction,
    Gt,
    Lt,
    Table,
    calc,
    cases,
    constants,
    counterexample,
    define,
    derivative,
    for_family,
    function,
    moments,
    on_table,
    random_variables,
    result,
    structural_model,
    theorem,
    without,
)
from proofbook.publish.markup.authored import Statement
from proofbook.publish.markup.exercises import _citable
from proofbook.publish.markup.premises import (
    refutes_under,
    require_agreement,
    require_free,
    require_plain_constants,
)
from proofbook.publish.markup.statements import Scope, preamble, preamble_alone, statement
from proofbook.publish.slides.excerpts import keep_letters, keep_parts
from proofbook.syntax.errors import ProofbookError
from tests.markup.test_authored import piece
from tests.markup.test_statements import paragraphs, same, tables


def proved(left, right, *hypotheses, by=()):
    return theorem(Eq(left, right), hypotheses, proof=calc(left).eq(right, by=[*hypotheses, *by]))


X, Y, U = random_variables("X Y U")
a, t = constants("a t")
pos, neg, tie, shifted = Gt(a, 0), Lt(a, 0), Eq(a, t), Eq(E(X), 7)
up, down = proved(abs(a), a, pos, by=[cases]), proved(abs(a), -a, neg, by=[cases])
slope, square = proved(derivative(a * t, t), a), proved(a * t, t**2, tie)
foreign, random = define("a", t**2), define("a", X)
forward, backward = structural_model({X: U, Y: X}), structural_model({Y: U, X: Y})
first, second, seven = same(X, forward), same(Y, backward), same(X, moments(1, X), shifted)
low, high = (Table([X], {n: Fraction(1, 2), n + 2: Fraction(1, 2)}) for n in (0, 10))
one, eleven = (on_table(of, calc(E(X)).eq(n, note="add")) for of, n in ((low, 1), (high, 11)))
p, v, x, z = sp.symbols("p v x z", real=True)
f = sp.Function("f")
spread = for_family("a coin", v, {v: p - p**2}).eq(p * (1 - p), "factorise")
flat = for_family("a coin", sp.Derivative(v, p)).eq(0, "differentiate")
four = for_family("a power", f(2), {f: sp.Lambda(x, x**2)}).eq(4, "arithmetic")
eight = for_family("a power", f(2), {f: sp.Lambda(z, z**3)}).eq(8, "arithmetic")
above, below = (for_family("a line", p + p, assuming=[c]).eq(2 * p, "add") for c in (p > 1, p < 0))


def words(text):
    return nodes.paragraph("", "", *map(piece, text.split("|")))


def filled(parts, body, page=None, **names):
    Statement(scope := Scope("id", parts), globals() | names, page).filled(body)
    return scope


@pytest.mark.parametrize(
    ("parts", "texts", "message"),
    [
        ([up, down], ["assume:neg|claim:up|assume:pos|claim:down"], "the wrong claim"),
        ([up, down], ["claim:up, down"], "No model"),
        ([up, down], ["assume:neg", "claim:up", "claim:down"], "No model"),
        ([above, below], ["claim:above, below"], "No model"),
        ([up, spread], ["claim:spread|define:foreign", "claim:up"], "would be read into"),
        ([square, slope], ["assume:tie", "claim:square", "claim:slope"], "may tie it"),
        ([square, slope], ["claim:square, slope"], "may tie it"),
        ([above, flat], ["claim:above, flat"], "was checked without"),
        ([first, second], ["assume:forward", "claim:first", "claim:second"], "Two models"),
        ([slope], ["define:foreign|claim:slope"], "would be read into"),
        ([slope], ["claim:slope", "define:random"], "would be read into"),
        ([spread, flat], ["claim:spread", "claim:flat"], "would be read into"),
        ([four, eight], ["define:four|claim:four", "claim:eight"], "needs a {define}"),
        ([four, eight], ["define:four|claim:four", "claim:eight|define:eight"], "after a claim"),
        ([seven, one], ["assume:shifted", "claim:seven", "table:one", "claim:one"], "not meet"),
    ],
)
def test_all_that_is_in_force_for_a_claim_is_checked_together(parts, texts, message):
    with pytest.raises(ProofbookError, match=message):
        filled(parts, [*map(words, texts)])


def test_a_setting_gives_what_was_in_force_at_its_part():
    body = [*map(words, ["claim:square", "assume:pos", "claim:up"])]
    page = {"before": filled([square, up], body)}
    assert filled([up], [words("setting:before(a)|claim:up")], page).fine_print == {pos}
    with pytest.raises(ProofbookError, match="No model"):
        filled([down], [words("setting:before(b)|claim:down")], page)


@pytest.mark.parametrize("around", [nodes.block_quote, nodes.container, nodes.bullet_list])
def test_a_role_stands_only_in_a_plain_paragraph(around):
    with pytest.raises(ProofbookError, match="plain paragraph"):
        filled([up], [around("", words("assume:pos")), words("claim:up")])


def test_families_of_one_name_do_not_share_a_letter_that_differs():
    with pytest.raises(ProofbookError, match="would be read into"):
        statement(Scope("id", [spread, flat]))
    *_, squared, cubed = paragraphs(statement(Scope("id", [four, eight])))
    assert squared.endswith("x^{2}.") and cubed.endswith("z^{3}.")


def test_lines_that_are_shown_alone_get_back_the_hypotheses_of_the_helper_before():
    scope, helper = Scope(), same(a, pos)
    preamble(scope, up)
    assert paragraphs(*preamble_alone(scope, helper)) == ["Let a be a constant, with a > 0."]
    assert preamble(scope, helper) == []


def test_a_table_is_printed_again_after_another():
    scope = Scope()
    shown = [preamble(scope, part) for part in (one, one, eleven, one)]
    assert [sum(len(tables(node)) for node in each) for each in shown] == [1, 0, 1, 1]


def test_a_definition_is_printed_again_after_another():
    scope, (once, twice) = Scope(), (same(define("k", a + n)) for n in (1, 2))
    *_, again = (paragraphs(*preamble(scope, part)) for part in (once, twice, once))
    assert again == ["Write k = a + 1."]


@pytest.mark.parametrize(
    ("part", "helper", "message"),
    [
        (square, slope, "may tie it"),
        (same(foreign), slope, "two meanings"),
        (same(X), same(constants("X")), "two meanings"),
        (spread, flat, "would be read into"),
        (up, down, "No model"),
        (above, below, "No model"),
        (seven, one, "does not meet"),
    ],
)
def test_a_helper_is_read_under_its_box(part, helper, message):
    statement(scope := Scope("id", [part]))
    with pytest.raises(ProofbookError, match=message):
        preamble(scope, helper)


def test_a_lettered_part_gets_its_table_back_once_a_helper_has_shown_one():
    statement(scope := Scope("id", [one, eleven]))
    helper = on_table(low, calc(E(2 * X)).eq(2, note="add"))
    shown = [preamble(scope, part) for part in (one, helper, eleven)]
    assert [sum(len(tables(node)) for node in each) for each in shown] == [0, 1, 1]


c, g = constants("c"), function("g")
integral = for_family("a law", sp.Integral(sp.exp(-x), (x, 0, sp.oo))).eq(1, "integrate")
circle = for_family("a circle", sp.pi + sp.pi).eq(2 * sp.pi, "add")


def last_said(parts, *shown):
    statement(scope := Scope("id", parts))
    return " ".join([paragraphs(*preamble(scope, part)) for part in shown][-1])


@pytest.mark.parametrize(
    ("own", "rival", "said"),
    [
        (same(c), same(define("c", Y)), "Let c be a constant."),
        (same(c), same(random_variables("c")), "Let c be a constant."),
        (same(U), same(define("U", Y)), "Let U be a random variable."),
        (same(g(a)), same(define("g", Y)), "Let g be a function."),
        (same(define("c", Y)), same(c), "Write c = Y."),
        (same(c, Gt(c, 0)), same(define("c", Y)), "Let c be a constant, with c > 0."),
    ],
)
def test_a_letter_is_introduced_again_only_after_another_meaning(own, rival, said):
    assert last_said([same(a)], own, rival, own) == said
    assert last_said([same(a)], own, same(a), own) == ""


def test_a_stated_family_gets_its_letter_back():
    assert last_said([flat], spread, flat) == "Let v be a real number."


def test_a_box_displaces_the_definition_of_each_of_its_letters():
    statement(scope := Scope("id", [flat, same(X + a)]))
    assert scope.legend == {
        "a": "constant",
        "p": "constant",
        "v": "constant",
        "X": "random variable",
    }


@pytest.mark.parametrize(
    ("part", "other"),
    [
        (same(define("pi", a)), circle),
        (same(constants("pi")), circle),
        (same(define("e", a)), integral),
        (for_family("a law", 2 * (e := sp.Symbol("e")), {e: 1}).eq(2, "add"), integral),
        (same(function("p")(a)), above),
        (
            four,
            for_family("a power", (d := sp.Function("f'"))(2), {d: sp.Lambda(x, x)}).eq(2, "so"),
        ),
    ],
)
def test_a_name_is_not_shared_with_a_calculation(part, other):
    message = "two meanings|read as a derivative"
    with pytest.raises(ProofbookError, match=message):
        statement(Scope("id", [part, other]))
    with pytest.raises(ProofbookError, match=message):
        filled([part, other], [words("claim:part"), words("claim:other")], part=part, other=other)
    with pytest.raises(ProofbookError, match=message):
        last_said([same(Y)], part, other)


def test_the_same_words_under_other_abbreviations_are_another_hypothesis():
    plus, minus = (for_family("any p", abs(p), {v: s}, [v > 0]).eq(s, "sign") for s in (p, -p))
    assert last_said([same(a)], plus, minus) == "Suppose that v > 0, where v = -p."
    texts = ["define:plus|assume:plus", "claim:plus", "define:minus|claim:minus"]
    with pytest.raises(ProofbookError, match="No model"):
        filled([plus, minus], [*map(words, texts)], plus=plus, minus=minus)


def test_what_holds_in_a_table_is_not_supposed_outside_it():
    there = on_table(high, calc(E(X)).eq(11, note="add"), [positive := Gt(X, 0)])
    said = "Suppose that X > 0 almost surely."
    assert last_said([same(a)], there, same(X, positive)) == said
    assert last_said([there], same(X, positive)) == said


def test_lines_that_are_shown_alone_get_back_earlier_definitions_and_tables():
    statement(scope := Scope("id", [same(Y)]))
    named = same(define("k", Y + 1))
    for part in (named, one):
        preamble(scope, part)
        assert preamble(scope, part) == []
    assert paragraphs(*preamble_alone(scope, named)) == ["Write k = Y + 1."]
    assert sum(len(tables(node)) for node in preamble_alone(scope, one)) == 1


@pytest.mark.parametrize("helper", [same(define("k", Y + 1)), up, one, spread])
def test_what_one_fold_said_is_not_taken_as_read_in_another(helper):
    statement(scope := Scope("id", [same(Y)]))
    said = []
    for fold in ("hint", "solution"):
        scope.move_to(fold)
        said.append(" ".join(node.astext() for node in preamble(scope, helper)))
        assert preamble(scope, helper) == []
    assert said[0] and said[0] in said[1]


def test_a_meaning_that_a_fold_gave_a_letter_is_ended_outside_it():
    statement(scope := Scope("id", [same(Y)]))
    scope.move_to("hint")
    preamble(scope, same(define("U", Y)))
    scope.move_to("solution")
    assert paragraphs(*preamble(scope, same(U))) == ["Let U be a random variable."]


def test_what_stands_beside_a_counterexample_must_be_true_of_its_table():
    found = counterexample("Spread", Eq(E(X**2), E(X) ** 2), table=low)
    require_agreement(found, [define("k", E(X))], [Eq(E(X), 1)])
    for named, assumed, message in [
        ([], [Eq(X, 1)], "does not meet"),
        ([], [Eq(X, a)], "has no [$]a[$]"),
        ([define("X", a)], [], "would be read into"),
    ]:
        with pytest.raises(ProofbookError, match=message):
            require_agreement(found, named, assumed)


def test_no_name_on_a_page_is_a_constant_that_a_calculation_prints():
    found = counterexample("Any", Eq(constants("pi"), 3))
    with pytest.raises(ProofbookError, match="two meanings"):
        require_plain_constants([circle, up, found])
    with pytest.raises(ProofbookError, match="two meanings"):
        require_plain_constants([integral], ["e = 2"])


def test_a_helper_may_share_a_model_that_only_the_author_of_its_box_could_find(monkeypatch):
    statement(scope := Scope("id", [seven]))
    helper = same(X, moments(1, X), Gt(E(X), t))
    monkeypatch.setattr("proofbook.publish.markup.premises.find_witness", lambda _: None)
    assert paragraphs(*preamble(scope, helper)) == ["Let t be a constant, with E[X] > t."]


def test_a_dropped_hypothesis_leaves_the_rest_of_its_box_in_force():
    found = without("Off centre", proved(E(X), 7, moments(1, X), shifted), shifted, low)
    assert refutes_under(found, [shifted, Gt(E(X), 0), Gt(a, 0), Gt(Y, 0)])
    assert not refutes_under(found, [shifted, Eq(X, 7)])
    assert not refutes_under(found, [shifted, Eq(X, Y), Eq(Y, 7)])


def test_a_helper_says_whose_fine_print_it_assumes():
    user = theorem(up.claim, pos, proof=calc(abs(a)).eq(a, by=up))
    scope = filled([seven, user], [words("claim:seven"), words("claim:user")], user=user)
    assert paragraphs(*preamble(scope, up)) == ["Assume the hypotheses of (b)."]
    assert preamble(scope, up) == []


def said_before(scope, *shown):
    return [" ".join(node.astext() for node in preamble(scope, part)) for part in shown]


@pytest.mark.parametrize("helper", [one, eleven])
def test_a_helper_has_no_letter_to_say_which_table_it_is_about(helper):
    helper = on_table(helper.table, calc(E(X - X)).eq(0, note="add"))
    statement(scope := Scope("id", [one, eleven]))
    shown = [preamble(scope, part) for part in (one, helper)]
    assert [sum(len(tables(node)) for node in each) for each in shown] == [0, 1]
    assert sum(len(tables(node)) for node in preamble_alone(scope, helper)) == 1


def test_a_family_is_named_again_after_lines_about_anything_else():
    statement(scope := Scope("id", [same(X)]))
    first, _, again = said_before(scope, above, one, above)
    assert "Consider a line. Suppose that p > 1." in first
    assert "Consider a line. Suppose that p > 1." in again


def test_a_table_shows_a_function_that_only_a_helper_reads():
    table = Table([X], {0: Fraction(1, 2), 1: Fraction(1, 2)}, functions={g: lambda x: 34 * x})
    part, helper = (
        on_table(table, calc(E(of)).eq(n, note="add")) for of, n in ((2 * X, 1), (g(X), 17))
    )
    statement(scope := Scope("id", [part]))
    assert "34" in said_before(scope, helper)[0]


def test_a_hypothesis_for_later_claims_is_not_given_to_the_whole_proof():
    scope = filled([seven, up], [*map(words, ["claim:seven", "assume:pos", "claim:up"])])
    helper = same(a, pos)
    assert paragraphs(*preamble_alone(scope, helper)) == ["Suppose that a > 0."]
    assert said_before(scope, helper) == ["Suppose that a > 0."]


def test_what_is_supposed_for_one_claim_is_said_again_for_another():
    user = theorem(up.claim, pos, proof=calc(abs(a)).eq(a, by=up))
    statement(scope := Scope("id", [seven, user]))
    assert said_before(scope, up, same(a, pos)) == [
        "For (b), suppose that a > 0.",
        "Suppose that a > 0.",
    ]


def test_a_name_with_two_meanings_in_a_box_has_neither_in_its_proof():
    statement(scope := Scope("id", [four, eight]))
    helper = for_family("a power", f(1), {f: sp.Lambda(z, z**3)}).eq(1, "arithmetic")
    assert "z^{3}" in said_before(scope, helper)[0]


def test_lines_before_their_statement_take_nothing_from_it():
    assert said_before(Scope("id", [up]), up) == ["Let a be a constant, with a > 0."]


@pytest.mark.parametrize("source", [one, spread])
@pytest.mark.parametrize("name", ["up", "eleven", "above"])
def test_the_setting_of_a_table_or_family_holds_no_other_claim(source, name):
    statement(before := Scope("before", [source]))
    body = [words("setting:before"), words(f"claim:{name}")]
    with pytest.raises(ProofbookError, match="was not checked for"):
        filled([globals()[name]], body, {"before": before})


def test_a_kind_of_result_may_be_in_lower_case():
    assert result("id", "Title", one, kind="example").kind == "Example"


i, j = pb.indices("i j", over=(n := pb.size("n")))
w = constants("w", over=n)


def test_an_excerpt_gives_the_kind_of_a_size_whose_sum_is_left_out():
    parts = [proved(pb.Sum(a, i), n * a), pb.decide(n**2 >= n).theorem]
    body = [words("claim:count"), words("claim:grows")]
    stating = Statement(Scope("id", parts), dict(zip(["count", "grows"], parts, strict=True)))
    said, fine_print = stating.filled(body)
    box = nodes.container("", *said, *fine_print, nodes.paragraph())
    keep_parts(box, ["b"])
    keep_letters(box, parts)
    assert "n is a positive whole number" in box.astext()


def test_a_definition_that_rests_on_a_changed_family_is_not_cited():
    def total(body):
        return proved(define("S", pb.Sum(define("D", body, of=i)(j), j)), pb.Sum(body, i))

    assert _citable(total(w[i]), Scope("id", [total(w[i] - a)])) == []
    assert len(_citable(total(w[i]), Scope("id", [total(w[i])]))) == 2


def test_a_definition_may_not_name_a_member_of_a_free_family():
    part = proved(derivative(pb.Sum(w[i] * t, i), t), pb.Sum(w[i], i))
    require_free(part, ["v_{i} = i t"])
    for definition in ("w_{i} = i t", "w_{2} = t"):
        with pytest.raises(ProofbookError, match="would be read into"):
            require_free(part, [definition])


def test_a_helper_is_refuted_only_under_what_its_neighbour_supposed():
    statement(scope := Scope("id", [proved(t + t, 2 * t)]))
    preamble(scope, proved(abs(a), a, pos, Gt(a, 1), by=[cases]))
    preamble(scope, up)
    negative = without("Negative", up, pos)
    assert refutes_under(negative, scope.in_force_at(up))
    assert not refutes_under(negative, scope.under[up])
