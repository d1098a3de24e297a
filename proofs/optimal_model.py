"""The optimal model theorem."""

from proofbook import *

X, Y, Z = random_variables("X Y Z")
a, q = constants("a q")
f, g = function("f"), function("g")
half, quarter = Fraction(1, 2), Fraction(1, 4)

m = define("m", E(Y, given=X), of=X)
R = define("R", E((Y - f(X)) ** 2), of=f(X))
eps = define("eps", Y - m)

balanced = theorem(
    Eq(E(Y - m, given=X), 0),
    assuming=[moments(2, Y)],
    called="residuals balance",
    proof=calc(E(Y - m, given=X))
    .eq(E(Y, given=X) - E(m, given=X), by=linearity)
    .eq(E(Y, given=X) - m, by=take_out_known)
    .eq(0, by=definition(m)),
)

orthogonal = theorem(
    Eq(E((Y - m) * g(X)), 0),
    assuming=[moments(2, Y), moments(2, g(X))],
    called="orthogonality",
    proof=calc(E((Y - m) * g(X)))
    .eq(E(E((Y - m) * g(X), given=X)), by=tower)
    .eq(E(g(X) * E(Y - m, given=X)), by=take_out_known)
    .eq(0, by=balanced),
)

orthogonality = result("orthogonality", "Orthogonality", [balanced, orthogonal], kind="Lemma")

floor = theorem(
    Eq(R(m), E(Var(Y, given=X))),
    assuming=[moments(2, Y)],
    called="the risk of the mean",
    proof=calc(R(m))
    .eq(E((Y - m) ** 2), by=definition(R))
    .eq(E(E((Y - m) ** 2, given=X)), by=tower)
    .eq(E(Var(Y, given=X)), by=definition(Var)),
)

finite = [moments(2, Y), moments(2, f(X))]
gap = (m - f(X)) ** 2

decomposition = theorem(
    Eq(R, E(Var(Y, given=X)) + E(gap)),
    assuming=finite,
    called="the decomposition of risk",
    proof=calc(R)
    .eq(E((grouped(Y - m) + (m - f(X))) ** 2), by=definition(R), note="add and subtract $m(X)$")
    .eq(R(m) + 2 * E((Y - m) * (m - f(X))) + E(gap), by=linearity, note="expand the square")
    .eq(R(m) + E(gap), by=orthogonal.at({g(X): m - f(X)}))
    .eq(E(Var(Y, given=X)) + E(gap), by=floor),
)

best = theorem(
    Ge(R, R(m)),
    assuming=finite,
    called="$m$ is best",
    proof=calc(R).eq(R(m) + E(gap), by=[decomposition, floor]).ge(R(m), by=nonnegative(E(gap))),
)

as_good = Eq(R, R(m))

no_gap = theorem(
    Eq(E(gap), 0),
    assuming=[*finite, as_good],
    called="the squared gap has mean 0",
    proof=calc(E(gap)).eq(R - R(m), by=[decomposition, floor]).eq(0, by=as_good),
)

unique = theorem(
    Eq(f(X), m),
    assuming=[*finite, as_good],
    proof=calc(f(X)).eq(m, by=[no_gap, vanishes(gap)]),
)

# Days to deliver a parcel in town (X = 0) and in the country (X = 1).
deliveries = Table(
    [X, Y],
    {(0, 1): quarter, (0, 3): quarter, (1, 4): Fraction(3, 8), (1, 12): Fraction(1, 8)},
    functions={f: lambda x: 2 + 2 * x},
)

another_loss = counterexample(
    "Under absolute loss, the mean is not best",
    Ge(E(abs(Y - f(X))), E(abs(Y - m))),
    assuming=finite,
    table=deliveries,
)

optimal_model = result(
    "optimal-model",
    "Optimal model theorem",
    [decomposition, best, unique],
    kind="Theorem",
    counterexamples=[another_loss],
)

same_mean = theorem(
    Eq(E(m), E(Y)),
    assuming=[moments(2, Y)],
    called="$m(X)$ and $Y$ have one mean",
    proof=calc(E(m)).eq(E(E(Y, given=X)), by=definition(m)).eq(E(Y), by=tower),
)

centred = theorem(
    Eq(E(eps), 0),
    assuming=[moments(2, Y)],
    called="the residual has mean 0",
    proof=calc(E(eps)).eq(E(Y) - E(m), by=linearity).eq(0, by=same_mean),
)

uncorrelated = theorem(
    Eq(Cov(eps, m), 0),
    assuming=[moments(2, Y)],
    called="the two parts are uncorrelated",
    proof=calc(Cov(eps, m))
    .eq(E((eps - E(eps)) * (m - E(m))), by=definition(Cov))
    .eq(E((Y - m) * (m - E(m))), by=centred)
    .eq(0, by=orthogonal.at({g(X): m - E(m)})),
)

residual_variance = theorem(
    Eq(Var(eps), E(Var(Y, given=X))),
    assuming=[moments(2, Y)],
    called="the residual's variance",
    proof=calc(Var(eps))
    .eq(E((Y - m) ** 2), by=[definition(Var), centred])
    .eq(E(Var(Y, given=X)), by=floor),
)

residual_properties = result(
    "residual-properties",
    "The residual",
    [same_mean, centred, uncorrelated, residual_variance],
)

variance_splits = theorem(
    Eq(Var(Y), Var(m) + E(Var(Y, given=X))),
    assuming=[moments(2, Y)],
    called="total variance",
    proof=calc(Var(Y))
    .eq(R(E(Y)), by=[definition(Var), definition(R)])
    .eq(E(Var(Y, given=X)) + E((m - E(Y)) ** 2), by=decomposition.at({f(X): E(Y)}))
    .eq(E(Var(Y, given=X)) + E((m - E(m)) ** 2), by=same_mean)
    .eq(Var(m) + E(Var(Y, given=X)), by=definition(Var)),
)

total_variance = result(
    "total-variance", "Law of total variance", variance_splits, kind="Corollary"
)

lower_floor = theorem(
    Ge(E(Var(Y, given=X)), E(Var(Y, given=(X, Z)))),
    assuming=[moments(2, Y)],
    proof=calc(E(Var(Y, given=X)))
    .eq(R(m), by=floor)
    .eq(
        E(Var(Y, given=(X, Z))) + E((E(Y, given=(X, Z)) - m) ** 2),
        by=decomposition.at({X: (X, Z), f(X): m}),
    )
    .ge(E(Var(Y, given=(X, Z))), by=nonnegative(E((E(Y, given=(X, Z)) - m) ** 2))),
)

more_information = result(
    "more-information", "More information never hurts", lower_floor, kind="Corollary"
)

L = define("R_q", E(q * maximum(Y - f(X), 0) + (1 - q) * maximum(f(X) - Y, 0)), of=f(X))
up = define("u", maximum(f(X) - g(X), 0), of=X)
down = define("d", maximum(g(X) - f(X), 0), of=X)
at_most, below = Le(Y, g(X)), Lt(Y, g(X))
enough_below, not_too_many = Ge(P(at_most, given=X), q), Le(P(below, given=X), q)

quantile_is_best = theorem(
    Ge(L, L(g(X))),
    assuming=[moments(1, Y, f(X), g(X)), not_too_many, enough_below],
    called="a quantile is best",
    proof=calc(L)
    .ge(
        L(g(X)) + E(up * (indicator(at_most) - q) + down * (q - indicator(below))),
        by=[monotonicity, cases],
        note="parcel by parcel, as above",
    )
    .eq(
        L(g(X)) + E(up * (P(at_most, given=X) - q) + down * (q - P(below, given=X))),
        by=[tower, take_out_known, linearity],
        note="average within strips",
    )
    .ge(
        L(g(X)),
        by=[monotonicity, enough_below, not_too_many, cases],
        note="every factor is nonnegative",
    ),
)

a_median = [Le(P(below, given=X), half), Ge(P(at_most, given=X), half)]

median_is_best = theorem(
    Ge(E(abs(Y - f(X))), E(abs(Y - g(X)))),
    assuming=[moments(1, Y, f(X), g(X)), *a_median],
    proof=calc(E(abs(Y - f(X)))).ge(
        E(abs(Y - g(X))), by=[quantile_is_best.at({q: half}), linearity]
    ),
)

optimal_quantile = result(
    "optimal-quantile", "Another loss, another target", [quantile_is_best, median_is_best]
)

not_in_every_strip = counterexample(
    "A feature can raise the variance in one strip",
    Le(Var(Y, given=X), Var(Y)),
    assuming=[moments(2, Y)],
    table=Table([X, Y], {(0, 0): half, (1, -2): quarter, (1, 2): quarter}),
)

# Exercises

shifted = theorem(
    Eq(R(m + a) - R(m), a**2),
    assuming=[moments(2, Y)],
    proof=calc(R(m + a) - R(m))
    .eq(E((m - (m + a)) ** 2), by=[decomposition.at({f(X): m + a}), floor])
    .eq(a**2),
)

covariance_with_mean = theorem(
    Eq(Cov(Y, m), Var(m)),
    assuming=[moments(2, Y)],
    proof=calc(Cov(Y, m))
    .eq(Cov(m + eps, m), by=definition(eps))
    .eq(Var(m) + Cov(eps, m), by=linearity)
    .eq(Var(m), by=uncorrelated),
)

blend = (f(X) + g(X)) / 2
averaging = theorem(
    Eq(R(blend), (R + R(g(X))) / 2 - E((f(X) - g(X)) ** 2) / 4),
    assuming=[moments(2, Y, f(X), g(X))],
    proof=calc(R(blend))
    .eq(E(((grouped(Y - f(X)) + (Y - g(X))) / 2) ** 2), by=definition(R))
    .eq(E(((Y - f(X)) ** 2 + (Y - g(X)) ** 2) / 2 - (f(X) - g(X)) ** 2 / 4))
    .eq((R + R(g(X))) / 2 - E((f(X) - g(X)) ** 2) / 4, by=linearity),
)

wrong_cross_term = counterexample(
    "Only the residual of the conditional mean is orthogonal",
    Eq(E((Y - f(X)) * (f(X) - m)), 0),
    assuming=finite,
    table=deliveries,
)

varies_less = theorem(
    Ge(Var(Y), Var(m)),
    assuming=[moments(2, Y)],
    proof=calc(Var(Y))
    .eq(Var(m) + E(Var(Y, given=X)), by=variance_splits)
    .ge(Var(m), by=nonnegative(E(Var(Y, given=X)))),
)

timid = E(Y) + a * (m - E(Y))
shrunk = theorem(
    Eq(R(timid) - R(m), (1 - a) ** 2 * Var(m)),
    assuming=[moments(2, Y)],
    proof=calc(R(timid) - R(m))
    .eq(E((m - timid) ** 2), by=[decomposition.at({f(X): timid}), floor])
    .eq((1 - a) ** 2 * E((m - E(Y)) ** 2), by=linearity)
    .eq((1 - a) ** 2 * E((m - E(m)) ** 2), by=same_mean)
    .eq((1 - a) ** 2 * Var(m), by=definition(Var)),
)
