"""Formulas and proofs, as a student would give them."""

import pytest


def check(worker, kind, name, text):
    exercise = {"check": kind, "module": "proofs.sample", "name": name}
    return worker.ask("answer" if kind == "formula" else kind, exercise=exercise, text=text)


RIGHT = {
    "odds": [
        *("c_FP/c_FN", "cFP ÷ cFN", r"\frac{c_{FP}}{c_{\mathrm{FN}}}", "c_FP c_FN^-1"),
        *("1/(c_FN/c_FP)", "(c_FP + c_FN)/c_FN − 1", "2c_FP/(2c_FN)", "|c_FP|/c_FN"),
        *("cfp/cfn", "C_FP / c_fn"),
    ],
    "mixed": [
        *("pi + gamma E[Y_hat]", "π + γE[Ŷ]", "γ·𝔼[Yhat] + π", "E[pi + gamma*Y_hat]"),
        *(r"\pi + \gamma\,\mathbb{E}[\hat Y]", "pi + gamma - gamma E(1 - Y_hat)"),
    ],
    "expanded": [
        "2Cov(X,Y) + Var(Y) + Var[X]",
        "2cov(X,Y) + var(Y) + VAR(X)",
        "E[X²] - E[X]^2 + SD(Y)**2 + 2(E[XY] - E[X]E[Y])",
        "Var(X) + E[Var(Y|X)] + Var(E(Y, given=X)) + 2Cov(Y, X)",
    ],
    "weighted": ["FNR(1 - a)^2", "(1-a)^2 FNR(h)", "FNR(h(X))(a-1)(a-1)", "FNR - aFNR(2 - a)"],
    "factored": ["(a+1)(a-1)", "-(1-a)(1+a)"],
    "waiting": ["1/λ", "lambda^-1", "exp(-ln(lamda))", "sqrt(1/λ²)"],
    "spread": ["1/4", "0.25", "½^2"],
}

WRONG = {
    "odds": {
        "c_FN/c_FP": "but",
        "c_FP": "but",
        "c_star/(1 - c_star)": "not one of the symbols",
        "c_FP/": "ends too soon",
        "(c_FP": "“)” is missing",
        "c_FP = 1": "no equals sign",
        "odds = c_FP/c_FN": "“odds” is not a word",
        "1/0": "divides by zero",
        "9^9^9": "out of place",
        "((9^99)^99)^99": "at most",
        "c_FP+" * 1000: "at most 4,000",
        "sqrt(1, 2)": "takes one term",
        "__import__('os')": "“_” is not a sign",
        "c_FP)": "never opened",
    },
    "mixed": {"pi - gamma E[Y_hat]": "fails in this case", "E[Y] + γE[Ŷ]": "not one of the"},
    "expanded": {
        "Var(X) + Var(Y)": "fails in this case",
        "Var(X + Y)": "restates",
        "Var(Y + X) + 0": "restates",
        "Cov(X + Y, X + Y)": "restates",
    },
    "factored": {"a^2 - 1": "restates", "(a-1)^2": "but", "(A+1)(A-1)": "not one of the"},
    "waiting": {"λ": "true value is", "1": "true value is", "x": "not one of the symbols"},
    "spread": {"1/2": "not"},
}


@pytest.mark.parametrize(("name", "text"), [(n, t) for n, ts in RIGHT.items() for t in ts])
def test_any_equivalent_formula_is_right(worker, name, text):
    reply = check(worker, "formula", name, text)
    assert reply["right"], reply["text"]


@pytest.mark.parametrize(
    ("name", "text", "reason"), [(n, *pair) for n, ts in WRONG.items() for pair in ts.items()]
)
def test_a_wrong_formula_gets_a_reason(worker, name, text, reason):
    reply = check(worker, "formula", name, text)
    assert not reply["right"] and reason in reply["text"]


@pytest.mark.parametrize(
    ("kind", "name", "text", "right"),
    [
        ("formula", "odds", "c_FN/c_FP", False),
        ("formula", "odds", "c_FP/", None),
        ("formula", "odds", "odds = c_FP/c_FN", None),
        ("proof", "tripling", "theorem(Eq(X, 0), [], proof=calc(X).eq(0))", False),
        ("proof", "tripling", "theorem(", None),
        ("proof", "tripling", "theorm()", None),
    ],
)
def test_what_cannot_be_read_is_not_called_wrong(worker, kind, name, text, right):
    assert check(worker, kind, name, text)["right"] is right


def test_the_reason_does_not_give_the_answer_away(worker):
    answer = r"\frac{c_{\mathrm{FP}}}{c_{\mathrm{FN}}}"
    assert answer in check(worker, "formula", "odds", "c_FP/c_FN")["text"]
    assert answer not in check(worker, "formula", "odds", "c_FP + 1")["text"]


def attempt(by, assuming="finite", right="3 * E(X)"):
    chain = f"calc(E(2 * X) + E(X)).eq(2 * E(X) + E(X), by={by}).eq({right}, by={by})"
    return f"theorem(Eq(E(2 * X) + E(X), {right}), [{assuming}], proof={chain})"


@pytest.mark.parametrize(
    "text",
    [
        attempt("linearity"),
        attempt("doubling"),
        attempt("linearity", assuming="moments(1, X)"),
        f"mine = {attempt('linearity')}\nfinal = {attempt('mine')}",
        "theorem(Eq(3*E(X), E(2*X)+E(X)), finite,"
        " proof=calc(3*E(X)).eq(2*E(X)+E(X)).eq(E(2*X)+E(X), linearity))",
    ],
)
def test_any_proof_of_the_claim_is_accepted(worker, text):
    reply = check(worker, "proof", "tripling", text)
    assert reply["ok"], reply["text"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (attempt("[]"), "does not check"),
        (attempt("linearity", right="4 * E(X)"), "is false"),
        (attempt("linearity", right="E(3 * X)"), "asks for"),
        (attempt("linearity", assuming="finite, Eq(X, 1)"), "assumes more"),
        (attempt("tripling"), "ready-made"),
        (attempt("tripling.at({X: X})"), "ready-made"),
        (attempt("mirrored"), "ready-made"),
        (attempt("shifted"), "ready-made"),
        ("tripling", "ready-made"),
        ("theorem(tripling.claim, finite, proof=tripling.proof)", "ready-made"),
        ("decide(tripling.claim, assuming=[finite]).theorem", "ready-made"),
        ("X = Y\n" + attempt("linearity"), "asks for"),
        ("tripling = doubling", "asks for"),
        ("", "no proof"),
    ],
)
def test_nothing_else_is(worker, text, reason):
    reply = check(worker, "proof", "tripling", text)
    assert not reply["ok"] and reason in reply["text"]


@pytest.mark.parametrize(
    ("name", "text", "ok"),
    [
        ("waiting", "for_family('mine', waiting.start).eq(1 / rate, 'by parts')", True),
        ("waiting", "for_family('mine', rate / rate**2).eq(1 / rate, 'cancel')", False),
        ("waiting", "waiting", False),
        ("spread", "on_table(coin, calc(Var(X)).eq(Fraction(1, 4), note='mine'))", True),
        ("spread", "spread", False),
    ],
)
def test_special_cases_are_judged_alike(worker, name, text, ok):
    assert check(worker, "proof", name, text)["ok"] is ok
