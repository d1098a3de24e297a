"""Neighbours, trees and ensembles."""

from proofbook import *

# The k neighbours of the point x may be chosen in any way that leaves their noise centred.
k = size("k")
i, j = indices("i j", over=k)
r, L, sigma = constants("r L sigma")
near_X, (x, u, v) = random_vectors("X", over=k), vectors("x u v")
near_Y, eps = random_variables("Y eps", over=k)
m = function("m")
distance = sqrt((near_X[i] - x) @ (near_X[i] - x))
lipschitz = for_all((u, v), Le(abs(m(u) - m(v)), L * sqrt((u - v) @ (u - v))))
smooth = [Ge(L, 0), lipschitz]
near = for_all(i, Le(distance, r))
outcomes = for_all(i, Eq(near_Y[i], m(near_X[i]) + eps[i]))
centred = for_all(i, Eq(E(eps[i], given=near_X), 0))
noise = for_all((i, j), Le(E(eps[i] * eps[j], given=near_X), sigma**2 * indicator(Eq(i, j))))
gap = define("D", m(near_X[i]) - m(x), of=i)
bias = define("D_bar", 1 / k * Sum(gap, i))
guess = 1 / k * Sum(near_Y[i], i)

small_gap = theorem(
    Le(abs(gap), L * r),
    assuming=[*smooth, near],
    called="each gap is small",
    proof=calc(abs(gap))
    .le(L * distance, by=lipschitz.at({u: near_X[i], v: x}))
    .le(L * r, by=[near, Ge(L, 0)]),
)

small_bias = theorem(
    Le(bias**2, L**2 * r**2),
    assuming=[*smooth, near],
    called="the bias is small",
    proof=calc(bias**2)
    .eq(
        1 / k * Sum(gap**2, i) - 1 / k * Sum((gap - bias) ** 2, i), note="mean square less variance"
    )
    .le(1 / k * Sum(gap**2, i), by=nonnegative(Sum((gap - bias) ** 2, i)))
    .le(L**2 * r**2, by=[small_gap, monotonicity]),
)

local_error = theorem(
    Le(E((guess - m(x)) ** 2, given=near_X), sigma**2 / k + L**2 * r**2),
    assuming=[outcomes, moments(2, eps), centred, noise, *smooth, near],
    proof=calc(E((guess - m(x)) ** 2, given=near_X))
    .eq(E((1 / k * Sum(eps[i], i) + bias) ** 2, given=near_X), by=outcomes)
    .eq(
        1 / k**2 * Sum(E(eps[i] * eps[j], given=near_X), i, j) + bias**2,
        by=[centred, linearity, take_out_known],
        note="the cross term has mean 0",
    )
    .le(sigma**2 / k + bias**2, by=[noise, monotonicity], note="only $k$ terms can be positive")
    .le(sigma**2 / k + L**2 * r**2, by=small_bias),
)

neighbour_risk = result(
    "neighbour-risk", "The error of a local average", local_error, kind="Theorem"
)

# In the limit, the nearest neighbour's label is a second draw from the same strip.
X, Y, Y_prime = random_variables("X Y Y_prime")
p = define("p", E(Y, given=X), of=X)
lesser = define("q", minimum(p, 1 - p), of=X)
R_star = define("R_star", E(lesser))
labels = binary(Y, Y_prime)
second_draw = [independent(Y, Y_prime, given=X), Eq(E(Y_prime, given=X), p)]
differ = P(Ne(Y, Y_prime))

disagreement = theorem(
    Eq(differ, 2 * E(lesser * (1 - lesser))),
    assuming=[labels, *second_draw],
    called="the chance that two draws differ",
    proof=calc(differ)
    .eq(E(Y + Y_prime - 2 * Y * Y_prime), by=labels)
    .eq(E(E(Y + Y_prime - 2 * Y * Y_prime, given=X)), by=tower)
    .eq(2 * E(p * (1 - p)), by=[*second_draw, linearity], note="two tosses of one coin")
    .eq(2 * E(lesser * (1 - lesser)), note="$q$ is $p$ or $1 - p$"),
)

at_least_bayes = theorem(
    Le(R_star, differ),
    assuming=[labels, *second_draw],
    proof=calc(R_star)
    .le(2 * E(lesser * (1 - lesser)), by=[monotonicity, cases, labels], note=r"$0 \le q \le 1/2$")
    .eq(differ, by=disagreement),
)

at_most_twice = theorem(
    Le(differ, 2 * R_star * (1 - R_star)),
    assuming=[labels, *second_draw],
    proof=calc(differ)
    .eq(2 * E(lesser * (1 - lesser)), by=disagreement)
    .eq(2 * R_star * (1 - R_star) - 2 * Var(lesser), by=linearity, note="mean square and variance")
    .le(2 * R_star * (1 - R_star), by=nonnegative(Var(lesser))),
)

cover_hart = result(
    "cover-hart", "The Cover–Hart bound", [at_least_bayes, at_most_twice], kind="Theorem"
)

# A split sends the outcomes y to the left, and z to the right.
n1, n2 = size("n1"), size("n2")
left, right = indices("i", over=n1), indices("j", over=n2)
y, z = constants("y", over=n1), constants("z", over=n2)
y_bar, z_bar = (
    define("y_bar", 1 / n1 * Sum(y[left], left)),
    define("z_bar", 1 / n2 * Sum(z[right], right)),
)
pooled = define("a", (n1 * y_bar + n2 * z_bar) / (n1 + n2))
before = define("S", Sum((y[left] - pooled) ** 2, left) + Sum((z[right] - pooled) ** 2, right))
after = define("S_prime", Sum((y[left] - y_bar) ** 2, left) + Sum((z[right] - z_bar) ** 2, right))
jump = (y_bar - z_bar) / (n1 + n2)

gain_of_split = theorem(
    Eq(before - after, n1 * n2 / (n1 + n2) * (y_bar - z_bar) ** 2),
    proof=calc(before - after)
    .eq(n1 * (y_bar - pooled) ** 2 + n2 * (z_bar - pooled) ** 2, note="the cross terms vanish")
    .eq(n1 * (n2 * jump) ** 2 + n2 * (n1 * jump) ** 2, by=definition(pooled))
    .eq(n1 * n2 / (n1 + n2) * (y_bar - z_bar) ** 2),
)

split_gain = result("split-gain", "The gain from a split", gain_of_split)

B = size("B")
s, t = indices("s t", over=B)
F, rho = random_variables("F", over=B), constants("rho")
F_bar = define("F_bar", 1 / B * Sum(F[s], s))
spread = [for_all(s, Eq(Var(F[s]), sigma**2)), Gt(sigma, 0)]
correlated = for_all((s, t), Eq(Cor(F[s], F[t]), indicator(Eq(s, t)) + rho * indicator(Ne(s, t))))
alike = [moments(2, F), *spread, correlated]

variance_of_mean = theorem(
    Eq(Var(F_bar), rho * sigma**2 + (1 - rho) * sigma**2 / B),
    assuming=alike,
    called="the variance of an ensemble",
    proof=calc(Var(F_bar))
    .eq(1 / B**2 * Sum(Cov(F[s], F[t]), s, t), by=linearity)
    .eq(sigma**2 / B**2 * Sum(Cor(F[s], F[t]), s, t), by=spread[0])
    .eq(
        sigma**2 * (B + B * (B - 1) * rho) / B**2,
        by=correlated,
        note="$B$ terms are 1, and the rest are $\\rho$",
    )
    .eq(rho * sigma**2 + (1 - rho) * sigma**2 / B),
)

bagging_variance = result(
    "bagging-variance", "The variance of an ensemble", variance_of_mean, kind="Theorem"
)

f, g = function("f"), function("g")
a, nu = constants("a nu")
R = define("R", E((Y - f(X)) ** 2), of=f(X))
match, power = E((Y - f(X)) * g(X)), E(g(X) ** 2)
a_star = define("a_star", match / power)
gain = match**2 / power
not_zero = Gt(power, 0)
a_direction = [moments(2, Y, f(X), g(X)), not_zero]
stepped, best_stepped = R(f(X) + a * g(X)), R(f(X) + a_star * g(X))

any_step = theorem(
    Eq(stepped, R - gain + (a - a_star) ** 2 * power),
    assuming=a_direction,
    called="the risk after any step",
    proof=calc(stepped)
    .eq(E((grouped(Y - f(X)) - a * g(X)) ** 2), by=definition(R))
    .eq(R - 2 * a * match + a**2 * power, by=linearity, note="expand the square")
    .eq(R - gain + (a - a_star) ** 2 * power, note="complete the square"),
)

best_step = theorem(
    Eq(best_stepped, R - gain),
    assuming=a_direction,
    called="the gain from the best step",
    proof=calc(best_stepped).eq(R - gain, by=any_step.at({a: a_star})),
)

no_better_step = theorem(
    Ge(stepped, best_stepped),
    assuming=a_direction,
    proof=calc(stepped)
    .eq(best_stepped + (a - a_star) ** 2 * power, by=[any_step, best_step])
    .ge(best_stepped, by=nonnegative((a - a_star) ** 2 * power)),
)

boosting_step = result(
    "boosting-step", "A step of boosting", [best_step, no_better_step], kind="Theorem"
)

# Exercises

short = R(f(X) + nu * a_star * g(X))
full = define("Delta", gain)

short_step = theorem(
    Eq((R - short) / full, nu * (2 - nu)),
    assuming=[*a_direction, Ne(match, 0)],
    proof=calc((R - short) / full)
    .eq(1 - (nu - 1) ** 2 * a_star**2 * power / full, by=any_step.at({a: nu * a_star}))
    .eq(1 - (nu - 1) ** 2, by=definition(a_star))
    .eq(nu * (2 - nu)),
)

nothing_left = theorem(
    Eq(E((Y - f(X) - a_star * g(X)) * g(X)), 0),
    assuming=a_direction,
    proof=calc(E((Y - f(X) - a_star * g(X)) * g(X)))
    .eq(match - a_star * power, by=linearity)
    .eq(0, by=definition(a_star)),
)

correlation_floor = theorem(
    Ge(1 + (B - 1) * rho, 0),
    assuming=alike,
    proof=calc(1 + (B - 1) * rho)
    .eq(B / sigma**2 * (rho * sigma**2 + (1 - rho) * sigma**2 / B))
    .eq(B / sigma**2 * Var(F_bar), by=variance_of_mean)
    .ge(0, by=nonnegative(Var(F_bar))),
)

members, diversity = 1 / B * Sum((Y - F[s]) ** 2, s), 1 / B * Sum((F[s] - F_bar) ** 2, s)

beats_its_members = theorem(
    Le(E((Y - F_bar) ** 2), 1 / B * Sum(E((Y - F[s]) ** 2), s)),
    assuming=moments(2, Y, F),
    proof=calc(E((Y - F_bar) ** 2))
    .eq(E(members - diversity), note="mean square less variance")
    .le(E(members), by=monotonicity)
    .eq(1 / B * Sum(E((Y - F[s]) ** 2), s), by=linearity),
)
