"""Small proofs and exercises of each kind."""

# ruff: noqa: F403, F405
import sympy as sp

from proofbook import *

X, Y = random_variables("X Y")
a, c_FP, c_FN, gamma = constants("a c_FP c_FN gamma")
finite = moments(2, X, Y)
pi = define("pi", E(Y))
c_star = define("c_star", c_FP / (c_FP + c_FN))
guess = define("Y_hat", 2 * X)

doubling = theorem(
    Eq(E(2 * X), 2 * E(X)), [moments(1, X)], proof=calc(E(2 * X)).eq(2 * E(X), by=linearity)
)

expanded = theorem(
    Eq(Var(X + Y), Var(X) + Var(Y) + 2 * Cov(X, Y)),
    assuming=[finite],
    proof=calc(Var(X + Y)).eq(Var(X) + Var(Y) + 2 * Cov(X, Y), by=linearity),
)

odds = theorem(
    Eq(c_star / (1 - c_star), c_FP / c_FN),
    assuming=[Ge(c_FP, 0), Gt(c_FN, 0)],
    proof=calc(c_star / (1 - c_star)).eq(c_FP / c_FN),
)

mixed = theorem(
    Eq(E(Y + gamma * guess), pi + gamma * E(guess)),
    assuming=[finite],
    proof=calc(E(Y + gamma * guess)).eq(pi + gamma * E(guess), by=linearity),
)

h = function("h")
miss = define("FNR", E(h(X) * Y), of=h(X))
weighted = theorem(
    Eq(E((1 - a) ** 2 * h(X) * Y), (1 - a) ** 2 * miss),
    assuming=[moments(2, h(X), Y)],
    proof=calc(E((1 - a) ** 2 * h(X) * Y)).eq((1 - a) ** 2 * miss, by=linearity),
)

factored = theorem(Eq(a**2 - 1, (a - 1) * (a + 1)), proof=calc(a**2 - 1).eq((a - 1) * (a + 1)))

tripling = theorem(
    Eq(E(2 * X) + E(X), 3 * E(X)),
    assuming=[finite],
    called="the solution",
    proof=calc(E(2 * X) + E(X)).eq(2 * E(X) + E(X), by=doubling).eq(3 * E(X)),
)

mirrored = theorem(
    Eq(3 * E(X), E(2 * X) + E(X)),
    assuming=[finite],
    proof=calc(3 * E(X)).eq(E(2 * X) + E(X), by=linearity),
)

shifted = theorem(
    Eq(E(2 * X) + E(X) + 1, 3 * E(X) + 1),
    assuming=[finite],
    proof=calc(E(2 * X) + E(X) + 1).eq(3 * E(X) + 1, by=tripling),
)


def scaled(k: int):
    return theorem(Eq(E(k * Y), k * E(Y)), [finite], proof=calc(E(k * Y)).eq(k * E(Y), linearity))


fivefold = scaled(5)

x, rate = sp.symbols("x lamda", positive=True)
waiting = for_family("exponential laws", sp.Integral(sp.exp(-rate * x), (x, 0, sp.oo))).eq(
    1 / rate, "integrating"
)

coin = Table([X], {0: Fraction(1, 2), 1: Fraction(1, 2)})
spread = on_table(coin, calc(Var(X)).eq(Fraction(1, 4), note="two rows"))
