"""The grammar: what it reads, what it refuses, and that it reads back what the printer writes."""

import random
import re
import time
from contextlib import suppress

import pytest

import proofbook as pb
from proofbook import SD, Cov, E, Eq, Fraction, Gt, P, Var
from proofbook.syntax.parsing import Letters, Unreadable, read, read_claim, read_term
from proofbook.syntax.printing import latex, sentence
from proofbook.syntax.terms import Event, happening

X, Y, Z, T = pb.random_variables("X Y Z T")
a, b, p, mu, c_FP = pb.constants("a b p mu c_FP")
f, g = pb.function("f"), pb.function("g")
n = pb.size("n")
i, j = pb.indices("i j", over=n)
U = pb.random_variables("U", over=n)
u, v = pb.vectors("u v")
M = pb.matrices("M")
A, B = (happening(Event(name, "scalar", True)) for name in "AB")
HALF = Fraction(1, 2)

SPELLINGS = [
    (2 * a * b**2, ["2ab^2", "2*a*b**2", "2 a b²", r"2\,a \cdot b^{2}"]),
    (E(X), ["E(X)", "E[X]", "EX", "E X", "𝔼[X]", r"$\mathbb{E}\left[X\right]$", "the mean of X"]),
    (E(X) ** 2, ["E[X]^2", "E(X)^2", "(EX)^2"]),
    (E(X**2), ["E[X^2]", "E X^2", "E(X²)"]),
    (HALF * X, ["1/2 X", "0.5X", "½X", r"\frac12 X", "50% X"]),
    (1 / (2 * X), ["1/(2X)", r"\dfrac{1}{2X}"]),
    (E(abs(X), given=Y), ["E[|X| | Y]", "E[|X||Y]", r"E[\lvert X \rvert \mid Y]"]),
    (E(X, given=abs(Y)), ["E[X||Y|]", "E(X, given=abs(Y))"]),
    (abs(X) - 2 * abs(Y), ["|X| - 2|Y|"]),
    (E(a * abs(X - 1) * Y), ["E[a |X - 1| Y]"]),
    (abs(2 * abs(X) - 1), ["|2|X| - 1|"]),
    (P(A, given=B), ["P(A|B)", "Pr[A given B]", "p(A|B)"]),
    (P(A | B), ["P(A or B)", "P(A ∪ B)", "P(A U B)", "P(AUB)", r"P(A \cup B)"]),
    (P(A & ~B), ["P(A and not B)", "P(A ∩ B^c)", "P(AB')", r"P(A \setminus B)", r"P(A\bar B)"]),
    (P(Eq(Y, 1), given=X), ["P(Y=1|X)"]),
    (P((a < X) & (X <= b)), ["P(a < X ≤ b)", "P(a < X and X <= b)"]),
    (pb.indicator(Gt(X, 0)), ["1{X>0}", "I(X>0)", r"\mathbb{1}_{X > 0}"]),
    (pb.Sum(U[i], i), ["sum_i U_i", "∑ Uᵢ", "U_1 + ... + U_n", "U1+U2+…+Un", "Sum(U[i], i)"]),
    (pb.exp(a * X), ["e^(aX)", "exp(aX)", "e^{aX}"]),
    (mu * c_FP, ["mu c_FP", "μc_FP", r"\mu c_{\mathrm{FP}}"]),
    (2 * (mu - pb.constants("theta")), ["2 (mu - theta)"]),
    (Fraction(1, 1000) * X, ["1e-3 X"]),
]


@pytest.mark.parametrize(("term", "text"), [(x, text) for x, texts in SPELLINGS for text in texts])
def test_each_spelling_gives_the_term(term, text):
    assert read_term(text) is term


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("1 + 1/2x", "1/2x"),
        ("Cov(X,Y)/SD(X)SD(Y)", "Cov(X,Y)/SD(X)SD(Y)"),
        ("1 + E XY", "E XY"),
        ("1 + E(X-a)^2", "E(X-a)^2"),
        ("E[e^tX]", "e^tX"),
        ("E[X|Y|Z]", "|Y|"),
        ("P(A or B and C)", "A or B and C"),
        ("P(A) + E[A]", "A"),
        ("1 + F(x)", "F(x)"),
        ("1 + sin(X)", "sin"),
        ("E[X] if X is symmetric", "symmetric"),
        ("E[X] 2", "E[X] 2"),
        ("1 + E[X)", "[X)"),
        ("1 + (X", "(X"),
        ("X + * Y", "*"),
        ("P(X > 1,000)", "000"),
        (r"\sqrt[3]{X}", r"\sqrt[3]"),
        ("__import__('os')", "_"),
        ("X + 😀", "😀"),
    ],
)
def test_a_refusal_points_at_the_place(text, place):
    with pytest.raises(Unreadable) as caught:
        read(text)
    assert text[caught.value.start : caught.value.end] == place
    assert place in str(caught.value) and "\n" not in str(caught.value)


m = pb.define("m", E(Y, given=X), of=X)
R = pb.define("R", E((Y - f(X)) ** 2), of=f(X))
D = pb.define("D", U[i] - mu, of=i)
model = pb.structural_model({Y: T + Z})
PRINTED = [
    Eq(R(g(X)) - R(m), E((m - g(X)) ** 2) + Var(Y, given=X) * SD(X)),
    Eq(Cov(X, Y, given=(Eq(T, 1), Z)), -a * pb.sign(X) / pb.sqrt(b) + pb.minimum(X, 0)),
    Eq(pb.Sum(D * D[j], i, j), p**n * pb.Product(U[i], i) + E(U[1], given=U)),
    Eq(u @ (pb.inverse(M) @ v), u @ (pb.outer(u, v) @ u)),
    Eq(E(Y, given=model.do(T, a)), E(model.do(T, a)(Y)) + pb.average(X * Z, over=Z)),
    Eq(pb.derivative(a**3, a), pb.right_derivative(f, a)),
    Eq(P(pb.for_some(i, Gt(U[i], 1))), P(~(Gt(X, 1) & Gt(Y, 0)) | Eq(Y, 3))),
    pb.for_all(i, Eq(E(U[i]), mu)),
    pb.independent(X, (Y, Z), given=T),
    pb.iid(U),
    pb.moments(3, X),
    pb.binary(Y),
    pb.convex(f),
]


@pytest.mark.parametrize("claim", PRINTED, ids=range(len(PRINTED)))
def test_what_is_printed_reads_back(claim):
    assert read_claim(sentence(claim), Letters.of(claim, closed=True)) is claim


def test_letters_in_scope_come_before_the_defaults():
    letters = Letters.of(R(g(X)), m, pb.constants("K"))
    assert read_term("R(g) + m(1 - m) + K", letters) is R(g(X)) + m * (1 - m) + pb.constants("K")
    assert read_term("Z", letters) is Z
    with pytest.raises(Unreadable, match="“Z” is not one of the symbols"):
        read_term("Z", Letters.of(m, closed=True))


def test_a_chain_has_a_line_and_a_reason_for_each_relation():
    text = "Assume X >= 0\r\nE[2X]\r\n = 2E[X]  (linearity)\r\n >= 0 by monotonicity"
    reading = read(text)
    assert [line.claim for line in reading.lines] == [Eq(E(2 * X), 2 * E(X)), 2 * E(X) >= 0]
    assert [line.reason for line in reading.lines] == ["linearity", "monotonicity"]
    assert text[reading.lines[1].start : reading.lines[1].end] == ">= 0"
    assert reading.hypotheses == (X >= 0,)
    assert read("= aX + by", start=Z).lines[0].claim is Eq(Z, a * X + b * pb.constants("y"))


@pytest.mark.parametrize(
    "text",
    [
        "X+" * 3000,
        "(" * 1500 + "X",
        "|X" * 1500,
        "X^" * 1500,
        "-" * 3999,
        "E " * 1999,
        "a" * 3999,
        " " * 3999 + "?",
        "not " * 990 + "A",
        "sum_i " * 600 + "X_i",
        "1" * 3999,
        "\n" * 3999 + "?",
    ],
    ids=lambda text: text[:6],
)
def test_input_past_a_limit_is_refused_quickly(text):
    began = time.process_time()
    with pytest.raises(pb.ProofbookError):
        read_term(text)
    assert time.process_time() - began < 3


PIECES = re.findall(
    r"\S+",
    r"X Y A B a p n i f e X_i X_1 X_n X_bar mu E P Var Cov sqrt log min sum sum_i do 1 2 0 0.5 "
    r"( ( ) ) [ ] { } | | + - * / ^ ^c ' _ = = < >= , , . ... ? ~ ∩ ∪ ∈ ⊂ ∞ ∅ ← ² \frac \hat \mid "
    r"if and or not then is are for all given independent iid binary with mean of die Bernoulli "
    r"uniform convex disjoint Assume by $ \\ 1{ E[X] P(A) f(X) (X+Y) X>0 _{i=1}^n ^\top",
)


def random_term(rng, depth):
    if not depth:
        return rng.choice([X, Y, a, mu, c_FP, X + 2, U[1], U[n]])
    x, y = (random_term(rng, rng.randrange(depth)) for _ in "xy")
    options = [x + y, x - y, x * y, x / y, -x, x**2, abs(x), E(x), E(x, given=y), Cov(x, y), f(x)]
    return rng.choice([*options, pb.sqrt(x), P(x > y), pb.Sum(x * U[i], i), HALF * x])


def mangled(rng, texts):
    pieces = list(rng.choice(texts))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces) + 1)
        pieces[at : at + rng.randint(0, 3)] = [rng.choice(["", f" {rng.choice(PIECES)} "])]
    return "".join(pieces)


@pytest.mark.parametrize("count", [300, pytest.param(30_000, marks=pytest.mark.soak)])
def test_any_text_is_read_or_refused_in_a_sentence(count, questions):
    rng = random.Random(count)
    for _ in range(count):
        soup = rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.randint(1, 8)))
        for text in (soup, mangled(rng, [text for _, text in questions])):
            with suppress(pb.ProofbookError):
                read(text)


@pytest.mark.parametrize("count", [100, pytest.param(5000, marks=pytest.mark.soak)])
def test_a_random_term_reads_back_with_the_same_value(count):
    rng = random.Random(count)
    rows = {(1, 2, (3, 1)): HALF, (4, 3, (2, 5)): HALF}
    table = pb.Table([X, Y, U], rows, {a: 2, mu: 5, c_FP: 7}, {f: lambda x: x * x + 1})
    for _ in range(count):
        term = random_term(rng, 3)
        again = read_term(latex(term), Letters.of(term))
        with suppress(pb.Undefined, pb.TooLarge):
            assert table.satisfies(Eq(again, term)), latex(term)
