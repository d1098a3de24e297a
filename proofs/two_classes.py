"""What the chapters on classifiers share, so that each is checked without the others."""

from proofbook import *

X, Y = random_variables("X Y")
h, g = function("h"), function("g")
c_FP, c_FN = constants("c_FP c_FN")
half = Fraction(1, 2)
labels = [binary(Y), binary(h(X))]

m = define("m", E(Y, given=X), of=X)
p = define("p", P(Eq(Y, 1), given=X), of=X)

false_positive = P(Eq(h(X), 1), Eq(Y, 0))
false_negative = P(Eq(h(X), 0), Eq(Y, 1))
cost = define("R", c_FP * false_positive + c_FN * false_negative, of=h(X))

mean_is_probability = theorem(
    Eq(m, p),
    assuming=[binary(Y)],
    called="the mean of a label",
    proof=calc(m)
    .eq(E(Y, given=X), by=definition(m))
    .eq(E(indicator(Eq(Y, 1)), given=X), by=binary(Y))
    .eq(p, by=definition(p)),
)

binary_variance = theorem(
    Eq(Var(Y, given=X), p * (1 - p)),
    assuming=[binary(Y)],
    proof=calc(Var(Y, given=X))
    .eq(E(Y**2, given=X) - m**2, by=[linearity, take_out_known], note="expand the square")
    .eq(m - m**2, by=binary(Y))
    .eq(p * (1 - p), by=mean_is_probability),
)
