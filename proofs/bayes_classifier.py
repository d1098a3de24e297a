"""The Bayes classifier."""

import sympy as sp

from proofbook import *

from .two_classes import X, Y, binary_variance, g, h, half, labels, m, mean_is_probability, p

p_hat = function("p_hat")

R = define("R", P(Ne(Y, h(X))), of=h(X))
h_star = define("h_star", indicator(Gt(p, half)), of=X)

# A hundred messages, by their number of links X and whether they are spam.
counts = {
    (0, 0): 45,
    (0, 1): 5,
    (1, 0): 10,
    (1, 1): 10,
    (2, 0): 8,
    (2, 1): 12,
    (3, 0): 1,
    (3, 1): 9,
}
inbox = Table([X, Y], {row: Fraction(count, 100) for row, count in counts.items()})


binary_mean = result(
    "binary-mean", "The mean of a label is a probability", [mean_is_probability, binary_variance]
)


risk_by_strips = theorem(
    Eq(R, E(h(X) * (1 - p) + (1 - h(X)) * p)),
    assuming=labels,
    called="risk, strip by strip",
    proof=calc(R)
    .eq(E(indicator(Ne(Y, h(X)))), by=definition(R))
    .eq(E(h(X) * (1 - Y) + (1 - h(X)) * Y), by=labels)
    .eq(E(E(h(X) * (1 - Y) + (1 - h(X)) * Y, given=X)), by=tower)
    .eq(E(h(X) * (1 - m) + (1 - h(X)) * m), by=[linearity, take_out_known])
    .eq(E(h(X) * (1 - p) + (1 - h(X)) * p), by=mean_is_probability),
)

bayes_risk = theorem(
    Eq(R(h_star), E(minimum(p, 1 - p))),
    assuming=[binary(Y)],
    called="the Bayes risk",
    proof=calc(R(h_star))
    .eq(E(h_star * (1 - p) + (1 - h_star) * p), by=risk_by_strips.at({h(X): h_star}))
    .eq(E(minimum(p, 1 - p)), by=definition(h_star)),
)

bayes_is_best = theorem(
    Ge(R, R(h_star)),
    assuming=labels,
    proof=calc(R)
    .eq(E(h(X) * (1 - p) + (1 - h(X)) * p), by=risk_by_strips)
    .ge(
        E(minimum(p, 1 - p)),
        by=[binary(h(X)), cases, monotonicity],
        note="whether $h(X)$ is 0 or 1, it pays at least the smaller",
    )
    .eq(R(h_star), by=bayes_risk),
)

h_tied = define("h_g", h_star + indicator(Eq(p, half)) * indicator(Gt(g(X), 0)), of=X)

ties_are_free = theorem(
    Eq(R(h_tied), R(h_star)),
    assuming=[binary(Y)],
    proof=calc(R(h_tied))
    .eq(E(h_tied * (1 - p) + (1 - h_tied) * p), by=risk_by_strips.at({h(X): h_tied}))
    .eq(E(minimum(p, 1 - p)), by=definition(h_tied), note=r"at a tie both labels err half the time")
    .eq(R(h_star), by=bayes_risk),
)

three_labels = without(
    "A third label",
    bayes_is_best,
    binary(Y),
    Table(
        [X, Y],
        {(0, 0): Fraction(1, 5), (0, 1): Fraction(2, 5), (0, 2): Fraction(2, 5)},
        functions={h: lambda x: 1},
    ),
)

hedging = without(
    "Half a label",
    risk_by_strips,
    binary(h(X)),
    Table([X, Y], {(0, 0): half, (0, 1): half}, functions={h: lambda x: half}),
)

bayes_classifier = result(
    "bayes-classifier",
    "Bayes classifier",
    [risk_by_strips, bayes_risk, bayes_is_best, ties_are_free],
    kind="Theorem",
    counterexamples=[three_labels, hedging],
)

excess = theorem(
    Eq(R - R(h_star), E(abs(2 * p - 1) * indicator(Ne(h(X), h_star)))),
    assuming=labels,
    called="the excess risk",
    proof=calc(R - R(h_star))
    .eq(
        E((2 * p - 1) * (h_star - h(X))),
        by=[risk_by_strips, risk_by_strips.at({h(X): h_star}), linearity],
    )
    .eq(E(abs(2 * p - 1) * indicator(Ne(h(X), h_star))), by=[definition(h_star), binary(h(X))]),
)

bayes_excess_risk = result("bayes-excess-risk", "Excess risk", excess)

h_hat = define("h_hat", indicator(Gt(p_hat(X), half)), of=X)

plug_in = theorem(
    Le(R(h_hat) - R(h_star), 2 * E(abs(p_hat(X) - p))),
    assuming=[binary(Y), moments(1, p_hat(X))],
    proof=calc(R(h_hat) - R(h_star))
    .eq(E(abs(2 * p - 1) * indicator(Ne(h_hat, h_star))), by=excess.at({h(X): h_hat}))
    .le(
        E(2 * abs(p_hat(X) - p)),
        by=[cases, monotonicity],
        note=r"where the rules differ, $\tfrac12$ lies between $p$ and $\hat p$",
    )
    .eq(2 * E(abs(p_hat(X) - p)), by=linearity),
)

plug_in_bound = result("plug-in-bound", "Plug-in bound", plug_in, kind="Corollary")

most_probable = Ge(P(Eq(Y, g(X)), given=X), P(Eq(Y, h(X)), given=X))

error_by_strips = theorem(
    Eq(R, 1 - E(P(Eq(Y, h(X)), given=X))),
    proof=calc(R)
    .eq(1 - P(Eq(Y, h(X))), by=[definition(R), linearity])
    .eq(1 - E(P(Eq(Y, h(X)), given=X)), by=tower),
)

mode_is_best = theorem(
    Ge(R, R(g(X))),
    assuming=[most_probable],
    proof=calc(R)
    .eq(1 - E(P(Eq(Y, h(X)), given=X)), by=error_by_strips)
    .ge(1 - E(P(Eq(Y, g(X)), given=X)), by=[most_probable, monotonicity])
    .eq(R(g(X)), by=error_by_strips.at({h(X): g(X)})),
)

bayes_multiclass = result("bayes-multiclass", "Many classes", [error_by_strips, mode_is_best])

x, s, s_c, mu_0, mu_1 = sp.symbols("x s s_c mu_0 mu_1", real=True)
sigma, Delta = sp.symbols("sigma Delta", positive=True)
chance, c = sp.symbols("p c", real=True)

with sp.evaluate(False):  # so that each line prints as it is written
    over_one_denominator = (sp.exp(s) - sp.exp(s_c)) / ((1 + sp.exp(s)) * (1 + sp.exp(s_c)))
    bell = sp.exp(-(x**2 / 2)) / sp.sqrt(2 * sp.pi)
    squares = ((x - mu_0) ** 2 - (x - mu_1) ** 2) / (2 * sigma**2)
    line = (mu_1 - mu_0) / sigma**2 * (x - (mu_0 + mu_1) / 2)

logistic = for_family(
    "a probability $p$ with log-odds $s$, and a threshold $c$ with log-odds $s_c$",
    chance - c,
    where={chance: sp.exp(s) / (1 + sp.exp(s)), c: sp.exp(s_c) / (1 + sp.exp(s_c))},
).eq(over_one_denominator, "put both over a common denominator")

logistic_boundary = result("logistic-boundary", "Linear log-odds, flat boundary", logistic)

phi, Phi = sp.Function("phi"), sp.Function("Phi")
density = {phi: sp.Lambda(x, bell)}

gaussian_log_odds = (
    for_family(
        "two Gaussian classes on a line, with one variance",
        sp.log(phi((x - mu_1) / sigma) / phi((x - mu_0) / sigma)),
        where=density,
    )
    .eq(squares, "the constants cancel")
    .eq(line, "the terms in $x^2$ cancel")
)

z = sp.Symbol("z", real=True)
misses = sp.Integral(phi(x - Delta), (x, -sp.oo, Delta / 2))
false_alarms = sp.Integral(phi(x), (x, Delta / 2, sp.oo))

gaussian_risk = for_family(
    r"equally likely Gaussian classes, $\Delta$ standard deviations apart",
    sp.Mul(sp.Rational(1, 2), sp.Add(misses, false_alarms, evaluate=False), evaluate=False),
    where={**density, Phi: sp.Lambda(z, sp.Integral(phi(x), (x, -sp.oo, z)))},
).eq(Phi(-Delta / 2), "by symmetry the two tails are equal")

gaussian_classes = result(
    "gaussian-classes", "Gaussian classes", [gaussian_log_odds, gaussian_risk], kind="Example"
)

cost = define("R_3", 3 * P(Lt(h(X), Y)) + P(Gt(h(X), Y)), of=h(X))

unequal_costs = counterexample(
    "When a miss costs three false alarms",
    Ge(cost, cost(h_star)),
    assuming=labels,
    table=Table(
        [X, Y], {(0, 0): Fraction(3, 5), (0, 1): Fraction(2, 5)}, functions={h: lambda x: 1}
    ),
)

# Exercises

opposite = theorem(
    Eq(R(1 - h(X)), 1 - R),
    assuming=labels,
    proof=calc(R(1 - h(X)))
    .eq(E(indicator(Ne(Y, 1 - h(X)))), by=definition(R))
    .eq(E(1 - indicator(Ne(Y, h(X)))), by=labels)
    .eq(1 - R, by=linearity),
)

margin = theorem(
    Eq(R(h_star), half - E(abs(p - half))),
    assuming=[binary(Y)],
    proof=calc(R(h_star))
    .eq(E(minimum(p, 1 - p)), by=bayes_risk)
    .eq(E(half - abs(p - half)), by=definition(minimum))
    .eq(half - E(abs(p - half)), by=linearity),
)

matching_costs_more = theorem(
    Ge(E(2 * p * (1 - p)), R(h_star)),
    assuming=[binary(Y)],
    proof=calc(E(2 * p * (1 - p)))
    .ge(E(minimum(p, 1 - p)), by=[cases, monotonicity])
    .eq(R(h_star), by=bayes_risk),
)

matching_at_most_double = theorem(
    Le(E(2 * p * (1 - p)), 2 * R(h_star)),
    assuming=[binary(Y)],
    proof=calc(E(2 * p * (1 - p)))
    .le(E(2 * minimum(p, 1 - p)), by=[cases, monotonicity])
    .eq(2 * R(h_star), by=[linearity, bayes_risk]),
)

mean_of_minimum = counterexample(
    "The minimum goes inside the mean",
    Eq(R(h_star), minimum(E(p), 1 - E(p))),
    assuming=[binary(Y)],
    table=Table([X, Y], {(0, 0): half, (1, 1): half}),
)
