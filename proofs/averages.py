"""The mean of a sample: its variance, and how seldom it strays."""

import sympy as sp

from proofbook import *

n = size("n")
i, j = indices("i j", over=n)
X, A = random_variables("X A", over=n)
U, Y = random_variables("U Y")
p, t, w = constants("p t w")
half = Fraction(1, 2)

X_bar = define("X_bar", 1 / n * Sum(X[i], i))
mu, sigma = define("mu", E(X[1])), define("sigma", SD(X[1]))
sample = [iid(X), moments(2, X)]

unbiased = theorem(
    Eq(E(X_bar), mu),
    assuming=[iid(X), moments(1, X)],
    called="the sample mean is unbiased",
    proof=calc(E(X_bar))
    .eq(1 / n * Sum(E(X[i]), i), by=linearity)
    .eq(mu, by=iid(X), note=r"every case has mean $\mu$"),
)

variance_of_mean = theorem(
    Eq(Var(X_bar), sigma**2 / n),
    assuming=sample,
    called="the variance of a mean",
    proof=calc(Var(X_bar))
    .eq(1 / n**2 * Sum(Cov(X[i], X[j]), i, j), by=linearity, note="expand the square")
    .eq(1 / n**2 * Sum(Var(X[i]), i), by=[independent(X), linearity], note="only $j = i$ is left")
    .eq(sigma**2 / n, by=iid(X), note=r"every case has variance $\sigma^2$"),
)

squares = Sum((X[i] - X_bar) ** 2, i)

squares_fall_short = theorem(
    Eq(E(squares), (n - 1) * sigma**2),
    assuming=sample,
    called="the sum of squares",
    proof=calc(E(squares))
    .eq(E(Sum((X[i] - mu) ** 2, i) - n * (X_bar - mu) ** 2), note=r"measure from $\mu$")
    .eq(Sum(E((X[i] - mu) ** 2), i) - n * E((X_bar - mu) ** 2), by=linearity)
    .eq(n * sigma**2 - n * Var(X_bar), by=[unbiased, iid(X)], note="both are variances")
    .eq((n - 1) * sigma**2, by=variance_of_mean),
)

n_minus_one = theorem(
    Eq(E(1 / (n - 1) * squares), sigma**2),
    assuming=[*sample, Ge(n, 2)],
    called="the sample variance is unbiased",
    proof=calc(E(1 / (n - 1) * squares)).eq(sigma**2, by=[squares_fall_short, linearity]),
)

copies = without(
    "Copies of one case do not average out",
    variance_of_mean,
    iid(X),
    Table([X], {(0, 0): half, (1, 1): half}),
)

sample_mean = result(
    "sample-mean",
    "The sample mean",
    [unbiased, variance_of_mean, n_minus_one],
    kind="Theorem",
    counterexamples=[copies],
)

positive = Gt(w, 0)

markov = theorem(
    Le(P(Ge(U, w)), E(U) / w),
    assuming=[Ge(U, 0), moments(1, U), positive],
    called="Markov's inequality",
    proof=calc(P(Ge(U, w)))
    .eq(E(indicator(Ge(U, w))), by=definition(P))
    .le(
        E(U / w),
        by=[monotonicity, cases, Ge(U, 0), positive],
        note="the step lies under the line",
    )
    .eq(E(U) / w, by=linearity),
)

chebyshev = theorem(
    Le(P(Ge(abs(Y - E(Y)), w)), Var(Y) / w**2),
    assuming=[moments(2, Y), positive],
    called="Chebyshev's inequality",
    proof=calc(P(Ge(abs(Y - E(Y)), w)))
    .eq(P(Ge((Y - E(Y)) ** 2, w**2)), by=[positive, cases])
    .le(E((Y - E(Y)) ** 2) / w**2, by=markov.at({U: (Y - E(Y)) ** 2, w: w**2}))
    .eq(Var(Y) / w**2, by=definition(Var)),
)

misses = Ge(abs(X_bar - mu), w)

weak_law = theorem(
    Le(P(misses), sigma**2 / (n * w**2)),
    assuming=[*sample, positive],
    called="the bound for an average",
    proof=calc(P(misses))
    .eq(P(Ge(abs(X_bar - E(X_bar)), w)), by=unbiased)
    .le(Var(X_bar) / w**2, by=chebyshev.at({Y: X_bar}))
    .eq(sigma**2 / (n * w**2), by=variance_of_mean),
)

delta = constants("delta")
plenty = [Gt(delta, 0), Ge(n, sigma**2 / (delta * w**2))]

as_rare_as_we_please = theorem(
    Le(P(misses), delta),
    assuming=[*sample, positive, *plenty],
    proof=calc(P(misses)).le(sigma**2 / (n * w**2), by=weak_law).le(delta, by=plenty),
)

tail_bounds = result(
    "chebyshev",
    "Markov, Chebyshev and the weak law",
    [markov, chebyshev, weak_law, as_rare_as_we_please],
    kind="Theorem",
)

# Hoeffding's lemma. The function psi starts level at 0 and bends down, so it never rises above 0.
chance = [Ge(p, 0), Le(p, 1), Ge(t, 0)]
mixture = 1 - p + p * exp(t)
tilted = define("q", p * exp(t) / mixture, of=t)
psi = define("psi", log(mixture) - p * t - t**2 / 8, of=t)
psi_slope = tilted - p - t / 4

bends_down = theorem(
    Le(derivative(psi_slope, t), 0),
    assuming=chance,
    called="the slope falls",
    proof=calc(derivative(psi_slope, t))
    .eq(tilted * (1 - tilted) - Fraction(1, 4), by=definition(derivative))
    .eq(-((tilted - Fraction(1, 2)) ** 2), note="complete the square")
    .le(0, by=nonnegative((tilted - Fraction(1, 2)) ** 2)),
)

never_rises = theorem(
    Le(derivative(psi, t), 0),
    assuming=chance,
    called=r"$\psi$ never rises",
    proof=calc(derivative(psi, t))
    .eq(psi_slope, by=definition(derivative))
    .le(tilted(0) - p, by=bends_down.between(0, t))
    .eq(0, by=definition(tilted(0))),
)

coin_bound = theorem(
    Le(mixture, exp(p * t + t**2 / 8)),
    assuming=chance,
    called="the bound for a coin",
    proof=calc(mixture)
    .eq(exp(psi + p * t + t**2 / 8), by=definition(psi))
    .le(exp(psi(0) + p * t + t**2 / 8), by=[never_rises.between(0, t), monotonicity])
    .eq(exp(p * t + t**2 / 8), by=definition(psi(0))),
)

in_unit = [Ge(Y, 0), Le(Y, 1)]

hoeffding_lemma = theorem(
    Le(E(exp(t * (Y - E(Y)))), exp(t**2 / 8)),
    assuming=[*in_unit, Ge(t, 0)],
    called="Hoeffding's lemma",
    proof=calc(E(exp(t * (Y - E(Y)))))
    .eq(exp(-t * E(Y)) * E(exp(t * Y)), by=linearity)
    .le(
        exp(-t * E(Y)) * E(1 - Y + Y * exp(t)),
        by=[monotonicity, convexity, *in_unit],
        note="the exponential lies below its chord",
    )
    .eq(exp(-t * E(Y)) * (1 - E(Y) + E(Y) * exp(t)), by=linearity)
    .le(exp(-t * E(Y)) * exp(E(Y) * t + t**2 / 8), by=coin_bound.at({p: E(Y)}))
    .eq(exp(t**2 / 8)),
)

bounded = [for_all(i, Ge(X[i], 0)), for_all(i, Le(X[i], 1))]
deviation = X_bar - E(X_bar)
factor = exp(4 * w * (X[i] - E(X[i])))

hoeffding = theorem(
    Le(P(Ge(deviation, w)), exp(-2 * n * w**2)),
    assuming=[independent(X), *bounded, Ge(w, 0)],
    called="Hoeffding's inequality",
    proof=calc(P(Ge(deviation, w)))
    .le(
        E(exp(4 * n * w * (deviation - w))),
        by=[monotonicity, cases, Ge(w, 0)],
        note="the step lies under the exponential",
    )
    .eq(
        exp(-4 * n * w**2) * E(Product(factor, i)),
        by=linearity,
        note="a sum in the exponent is a product",
    )
    .eq(exp(-4 * n * w**2) * Product(E(factor), i), by=independent(X))
    .le(
        exp(-4 * n * w**2) * Product(exp(2 * w**2), i),
        by=[hoeffding_lemma.at({Y: X[i], t: 4 * w}), monotonicity],
    )
    .eq(exp(-2 * n * w**2)),
)

mirrored = 1 / n * Sum(1 - X[i], i)

too_low = theorem(
    Le(P(Le(deviation, -w)), exp(-2 * n * w**2)),
    assuming=[independent(X), *bounded, Ge(w, 0)],
    called="the lower tail",
    proof=calc(P(Le(deviation, -w)))
    .eq(P(Ge(mirrored - E(mirrored), w)), by=linearity)
    .le(exp(-2 * n * w**2), by=hoeffding.at({X: family(1 - X[i], i)})),
)

two_sided = theorem(
    Le(P(Ge(abs(deviation), w)), 2 * exp(-2 * n * w**2)),
    assuming=[independent(X), *bounded, Ge(w, 0)],
    called="Hoeffding's inequality, on both sides",
    proof=calc(P(Ge(abs(deviation), w)))
    .le(
        P(Ge(deviation, w)) + P(Le(deviation, -w)),
        by=monotonicity,
        note="too high or too low",
    )
    .le(2 * exp(-2 * n * w**2), by=[hoeffding, too_low]),
)

hoeffding_result = result(
    "hoeffding", "Hoeffding's inequality", [hoeffding, two_sided], kind="Theorem"
)

happens = Eq(A[i], 1)

union_bound = theorem(
    Le(P(for_some(i, happens)), Sum(P(happens), i)),
    called="the union bound",
    proof=calc(P(for_some(i, happens)))
    .eq(E(indicator(for_some(i, happens))), by=definition(P))
    .le(E(Sum(indicator(happens), i)), by=[monotonicity, cases], note="count those that happen")
    .eq(Sum(P(happens), i), by=linearity),
)

union_result = result("union-bound", "The union bound", union_bound, kind="Lemma")

one_of_many = theorem(
    Le(indicator(Eq(A[j], 1)), indicator(for_some(i, happens))),
    called="one event is part of the union",
    proof=calc(indicator(Eq(A[j], 1))).le(
        indicator(for_some(i, happens)),
        by=[cases, nonnegative(Sum(indicator(Ne(i, j)) * indicator(happens), i))],
        note="the others can only add to the count",
    ),
)

x, z = sp.Symbol("x", real=True), sp.Symbol("z", positive=True)
with sp.evaluate(False):  # so that it prints as it is written
    bell = sp.exp(-(x**2 / 2)) / sp.sqrt(2 * sp.pi)
phi, Phi = sp.Function("phi"), sp.Function("Phi")
y = sp.Symbol("y", real=True)

within_z = for_family(
    "a standard Gaussian variable",
    sp.Integral(phi(x), (x, -z, z)),
    where={phi: sp.Lambda(x, bell), Phi: sp.Lambda(y, sp.Integral(phi(x), (x, -sp.oo, y)))},
).eq(1 - 2 * Phi(-z), "take away two equal tails")

central_limit = result("central-limit", "Central limit theorem", kind="Theorem")

# Exercises

shifted_squares = theorem(
    Eq(E((X_bar - t) ** 2), sigma**2 / n + (mu - t) ** 2),
    assuming=sample,
    proof=calc(E((X_bar - t) ** 2))
    .eq(Var(X_bar) + (E(X_bar) - t) ** 2, by=linearity)
    .eq(sigma**2 / n + (mu - t) ** 2, by=[unbiased, variance_of_mean]),
)

quarter = Fraction(1, 4)

at_most_a_quarter = theorem(
    Le(Var(Y), quarter),
    assuming=in_unit,
    proof=calc(Var(Y))
    .eq(E(Y**2) - E(Y) ** 2, by=linearity)
    .le(E(Y) - E(Y) ** 2, by=[monotonicity, *in_unit], note=r"$Y^2 \le Y$")
    .eq(quarter - (E(Y) - half) ** 2, note="complete the square")
    .le(quarter, by=nonnegative((E(Y) - half) ** 2)),
)

centred = Eq(E(Y), 0)

one_tail = theorem(
    Le(P(Ge(Y, w)), (Var(Y) + t**2) / (w + t) ** 2),
    assuming=[moments(2, Y), centred, positive, Ge(t, 0)],
    proof=calc(P(Ge(Y, w)))
    .le(P(Ge((Y + t) ** 2, (w + t) ** 2)), by=[monotonicity, cases, positive, Ge(t, 0)])
    .le(E((Y + t) ** 2) / (w + t) ** 2, by=markov.at({U: (Y + t) ** 2, w: (w + t) ** 2}))
    .eq((Var(Y) + t**2) / (w + t) ** 2, by=[centred, linearity]),
)

divide_by_n = theorem(
    Eq(E(1 / n * squares), (n - 1) / n * sigma**2),
    assuming=sample,
    proof=calc(E(1 / n * squares))
    .eq(1 / n * E(squares), by=linearity)
    .eq((n - 1) / n * sigma**2, by=squares_fall_short),
)
