"""Least squares and shrinkage."""

from proofbook import *

n = size("n")
i, j = indices("i j", over=n)
x, c = vectors("x", over=n), constants("c", over=n)
Y, eps = random_variables("Y eps", over=n)
beta_hat, v = random_vectors("beta_hat v")
beta, b, u = vectors("beta b u")
sigma, lam = constants("sigma lambda")

G = define("G", Sum(outer(x[i], x[i]), i))
normal = Eq(G @ beta_hat, Sum(Y[i] * x[i], i))
residual = Y[i] - x[i] @ beta_hat

residuals_balance = theorem(
    Eq(Sum(residual * (x[i] @ v), i), 0),
    assuming=normal,
    called="the residuals are orthogonal to the features",
    proof=calc(Sum(residual * (x[i] @ v), i))
    .eq(v @ Sum(Y[i] * x[i], i) - v @ (G @ beta_hat), by=definition(G))
    .eq(0, by=normal),
)

gap = x[i] @ (beta_hat - b)
error, least_error = Sum((Y[i] - x[i] @ b) ** 2, i), Sum(residual**2, i)

minimises = theorem(
    Ge(error, least_error),
    assuming=normal,
    called="least squares is least",
    proof=calc(error)
    .eq(Sum((grouped(residual) + gap) ** 2, i), note="add and subtract the fitted value")
    .eq(least_error + Sum(gap**2, i), by=residuals_balance.at({v: beta_hat - b}))
    .ge(least_error, by=nonnegative(Sum(gap**2, i))),
)

linear = for_all(i, Eq(Y[i], x[i] @ beta + eps[i]))
centred = for_all(i, Eq(E(eps[i]), 0))
uncorrelated = for_all((i, j), Eq(E(eps[i] * eps[j]), sigma**2 * indicator(Eq(i, j))))
model = [moments(2, eps), linear, centred, uncorrelated]
solved = [normal, invertible(G)]
w = inverse(G) @ u
a = define("a", x[i] @ w, of=i)
estimate = Sum(c[i] * Y[i], i)

weights = theorem(
    Eq(u @ beta_hat, Sum(a * Y[i], i)),
    assuming=solved,
    called="least squares is a weighted sum",
    proof=calc(u @ beta_hat)
    .eq((G @ w) @ beta_hat, by=inverse_cancels)
    .eq(w @ (G @ beta_hat), by=definition(G), note="$G$ is symmetric")
    .eq(Sum(a * Y[i], i), by=normal),
)

reproduces = theorem(
    Eq(Sum(a * (x[i] @ b), i), u @ b),
    assuming=invertible(G),
    called="the weights are exact",
    proof=calc(Sum(a * (x[i] @ b), i))
    .eq((G @ w) @ b, by=definition(G))
    .eq(u @ b, by=inverse_cancels),
)

sum_variance = theorem(
    Eq(Var(estimate), sigma**2 * Sum(c[i] ** 2, i)),
    assuming=model,
    called="the variance of a weighted sum",
    proof=calc(Var(estimate))
    .eq(
        E(Sum(c[i] * eps[i], i) ** 2), by=[linearity, linear, centred], note="only the noise varies"
    )
    .eq(Sum(c[i] * c[j] * E(eps[i] * eps[j]), i, j), by=linearity)
    .eq(sigma**2 * Sum(c[i] ** 2, i), by=uncorrelated, note="only the terms with $i = j$ remain"),
)

unbiased = theorem(
    Eq(E(u @ beta_hat), u @ beta),
    assuming=[*solved, *model],
    called="least squares is unbiased",
    proof=calc(E(u @ beta_hat))
    .eq(E(Sum(a * Y[i], i)), by=weights)
    .eq(Sum(a * (x[i] @ beta), i), by=[linearity, centred, linear], note="the noise has mean 0")
    .eq(u @ beta, by=reproduces.at({b: beta})),
)

fit_variance = theorem(
    Eq(Var(u @ beta_hat), sigma**2 * (u @ w)),
    assuming=[*solved, *model],
    called="the variance of least squares",
    proof=calc(Var(u @ beta_hat))
    .eq(Var(Sum(a * Y[i], i)), by=weights)
    .eq(sigma**2 * Sum(a**2, i), by=sum_variance.at({c: family(a, i)}))
    .eq(sigma**2 * (u @ w), by=reproduces.at({b: w})),
)

least_squares = result(
    "least-squares", "Least squares", [minimises, unbiased, fit_variance], kind="Theorem"
)

always_unbiased = for_all(b, Eq(E(Sum(c[i] * (x[i] @ b + eps[i]), i)), u @ b))

overlap = theorem(
    Eq(Sum(c[i] * a, i), Sum(a**2, i)),
    assuming=[invertible(G), moments(2, eps), centred, always_unbiased],
    called="what unbiasedness forces",
    proof=calc(Sum(c[i] * a, i))
    .eq(E(Sum(c[i] * (x[i] @ w + eps[i]), i)), by=[centred, linearity])
    .eq(u @ w, by=always_unbiased.at({b: w}))
    .eq(Sum(a**2, i), by=reproduces.at({b: w})),
)

no_less_variance = theorem(
    Ge(Var(estimate), Var(u @ beta_hat)),
    assuming=[*solved, *model, always_unbiased],
    called="the Gauss–Markov theorem",
    proof=calc(Var(estimate))
    .eq(sigma**2 * Sum(c[i] ** 2, i), by=sum_variance)
    .eq(sigma**2 * Sum(a**2, i) + sigma**2 * Sum((c[i] - a) ** 2, i), by=overlap)
    .ge(
        sigma**2 * Sum(a**2, i),
        by=nonnegative(sigma**2 * Sum((c[i] - a) ** 2, i)),
        note="drop a nonnegative term",
    )
    .eq(sigma**2 * (u @ w), by=reproduces.at({b: w}))
    .eq(Var(u @ beta_hat), by=fit_variance),
)

gauss_markov = result("gauss-markov", "Gauss–Markov theorem", no_less_variance, kind="Theorem")

# Any learner f is fitted to the outcomes Y. Fresh outcomes are drawn at the same features.
Y_prime, f = random_variables("Y_prime", over=n), function("f")
fit = define("Y_hat", f(i, Y), of=i)
fresh = independent(Y, Y_prime)
alike = [for_all(i, Eq(E(Y_prime[i]), E(Y[i]))), for_all(i, Eq(E(Y_prime[i] ** 2), E(Y[i] ** 2)))]
repeated = [moments(2, Y, Y_prime), for_all(i, moments(2, fit)), fresh, *alike]
new_loss, old_loss = (Y_prime[i] - fit) ** 2, (Y[i] - fit) ** 2

one_case = theorem(
    Eq(E(new_loss) - E(old_loss), 2 * Cov(fit, Y[i])),
    assuming=repeated,
    called="the optimism of one case",
    proof=calc(E(new_loss) - E(old_loss))
    .eq(
        2 * E(fit * Y[i]) - 2 * E(fit * Y_prime[i]),
        by=[linearity, alike[1]],
        note="the squares cancel",
    )
    .eq(2 * E(fit * Y[i]) - 2 * E(fit) * E(Y_prime[i]), by=fresh)
    .eq(2 * Cov(fit, Y[i]), by=[alike[0], linearity]),
)

too_low = theorem(
    Eq(E(1 / n * Sum(new_loss, i)) - E(1 / n * Sum(old_loss, i)), 2 / n * Sum(Cov(fit, Y[i]), i)),
    assuming=repeated,
    called="the optimism of training error",
    proof=calc(E(1 / n * Sum(new_loss, i)) - E(1 / n * Sum(old_loss, i)))
    .eq(1 / n * Sum(E(new_loss) - E(old_loss), i), by=linearity)
    .eq(2 / n * Sum(Cov(fit, Y[i]), i), by=one_case),
)

optimism = result("training-optimism", "The optimism of training error", too_low, kind="Theorem")

own_weight = theorem(
    Eq(Cov(estimate, Y[j]), sigma**2 * c[j]),
    assuming=model,
    proof=calc(Cov(estimate, Y[j]))
    .eq(
        Sum(c[i] * E(eps[i] * eps[j]), i),
        by=[linearity, linear, centred],
        note="only the noise varies",
    )
    .eq(sigma**2 * c[j], by=uncorrelated),
)

# One feature, with no intercept. The feature and its coefficients are now numbers.
dose = constants("x", over=n)
slope, trial = constants("beta b")
S = define("S", Sum(dose[i] ** 2, i))
line = for_all(i, Eq(Y[i], slope * dose[i] + eps[i]))
one_feature = [moments(2, eps), line, centred, uncorrelated, Gt(S, 0)]
penalty = Ge(lam, 0)
shrunk = 1 / (S + lam) * Sum(dose[i] * Y[i], i)
M = define("M", E((shrunk - slope) ** 2), of=lam)
noise_sum = Sum(dose[i] * eps[i], i)
two_parts = (sigma**2 * S + lam**2 * slope**2) / (S + lam) ** 2

ridge_error = theorem(
    Eq(M, two_parts),
    assuming=[*one_feature, penalty],
    called="the error of ridge",
    proof=calc(M)
    .eq(1 / (S + lam) ** 2 * E((noise_sum - lam * slope) ** 2), by=[line, linearity])
    .eq(
        1 / (S + lam) ** 2 * (E(noise_sum**2) + lam**2 * slope**2),
        by=[linearity, centred],
        note="the cross term has mean 0",
    )
    .eq(two_parts, by=[uncorrelated, linearity]),
)

gentle = [Gt(lam, 0), Lt(lam * slope**2, 2 * sigma**2)]
saving = lam * (S * (2 * sigma**2 - lam * slope**2) + lam * sigma**2) / (S * (S + lam) ** 2)

penalty_helps = theorem(
    Lt(M, M(0)),
    assuming=[*one_feature, penalty, *gentle],
    called="a small penalty helps",
    proof=calc(M)
    .eq(sigma**2 / S - saving, by=ridge_error)
    .lt(sigma**2 / S, by=gentle, note="every factor is positive")
    .eq(M(0), by=ridge_error.at({lam: 0})),
)

safe = sigma**2 / (1 + slope**2)

some_penalty_helps = theorem(
    Lt(M(safe), M(0)),
    assuming=[*one_feature, Gt(sigma, 0)],
    proof=calc(M(safe)).lt(M(0), by=penalty_helps.at({lam: safe})),
)

lambda_star = define("lambda_star", sigma**2 / slope**2)
least = sigma**2 / (S + lambda_star)
excess = S * slope**2 * (lam - lambda_star) ** 2 / ((S + lam) ** 2 * (S + lambda_star))
some_slope = Ne(slope, 0)

best_penalty = theorem(
    Ge(M, M(lambda_star)),
    assuming=[*one_feature, penalty, some_slope],
    called="the best penalty",
    proof=calc(M)
    .eq(least + excess, by=ridge_error, note="complete the square")
    .ge(least, by=nonnegative(excess), note="drop a nonnegative term")
    .eq(M(lambda_star), by=ridge_error.at({lam: lambda_star})),
)

ridge = result(
    "ridge",
    "Ridge regression",
    [ridge_error, penalty_helps, best_penalty, some_penalty_helps],
    kind="Theorem",
)

y = constants("y", over=n)
unit_length = Eq(Sum(dose[i] ** 2, i), 1)
z = constants("z")
plain_slope = Eq(z, Sum(dose[i] * y[i], i))
soft = define("b_hat", sign(z) * maximum(abs(z) - lam, 0))
J = define("J", Fraction(1, 2) * Sum((y[i] - trial * dose[i]) ** 2, i) + lam * abs(trial), of=trial)

corner = theorem(
    Ge(lam * abs(trial) - lam * abs(soft), (z - soft) * (trial - soft)),
    assuming=penalty,
    called="the penalty lies above a line",
    proof=calc(lam * abs(trial) - lam * abs(soft))
    .ge(
        (z - soft) * trial - lam * abs(soft),
        by=[cases, penalty],
        note=r"$|z - \hat b| \le \lambda$",
    )
    .eq((z - soft) * (trial - soft)),
)

lasso_solution = theorem(
    Ge(J, J(soft) + (trial - soft) ** 2 / 2),
    assuming=[penalty, unit_length, plain_slope],
    called="soft thresholding solves the lasso",
    proof=calc(J)
    .eq(
        J(soft)
        + (trial - soft) ** 2 / 2
        - (z - soft) * (trial - soft)
        + lam * abs(trial)
        - lam * abs(soft),
        by=[unit_length, plain_slope],
        note=r"expand about $\hat b$",
    )
    .ge(J(soft) + (trial - soft) ** 2 / 2, by=corner),
)

weak = Le(abs(z), lam)

exact_zero = theorem(
    Eq(soft, 0),
    assuming=weak,
    proof=calc(soft).eq(0, by=[weak, cases]),
)

soft_threshold = result("soft-threshold", "Soft thresholding", [lasso_solution, exact_zero])

# One held-out case (X, Y), and the cases D outside its fold.
X, Y_new, D = random_variables("X Y D")
f_hat = function("f_hat")
loss = (Y_new - f_hat(D, X)) ** 2
R = define("R", average(loss, over=(X, Y_new)), of=D)
held_out = independent((X, Y_new), D)

mean_loss = theorem(
    Eq(E(loss), E(R)),
    assuming=[moments(2, Y_new, f_hat(D, X)), held_out],
    proof=calc(E(loss))
    .eq(E(E(loss, given=D)), by=tower)
    .eq(E(R), by=[freezing, definition(R)], note="the case is new to the model"),
)

Y_1, Y_2 = random_variables("Y_1 Y_2")
coin = {0: Fraction(1, 2), 1: Fraction(1, 2)}

two_tosses = counterexample(
    "Cross-validation can be lowest when the fitted model is worst",
    Eq((Y_1 - Y_2) ** 2, E((Y_new - (Y_1 + Y_2) / 2) ** 2, given=(Y_1, Y_2))),
    assuming=[binary(Y_1, Y_2, Y_new), independent(Y_1, Y_2, Y_new)],
    table=Table.independent({Y_1: coin, Y_2: coin, Y_new: coin}),
)

cross_validation = result("cross-validation", "What cross-validation estimates", mean_loss)

# Exercises

fitted = x[i] @ beta_hat

squares_add = theorem(
    Eq(Sum(Y[i] ** 2, i), Sum(fitted**2, i) + Sum(residual**2, i)),
    assuming=normal,
    proof=calc(Sum(Y[i] ** 2, i))
    .eq(
        Sum(fitted**2, i) + 2 * Sum(residual * fitted, i) + Sum(residual**2, i),
        note="expand the square of fit plus residual",
    )
    .eq(Sum(fitted**2, i) + Sum(residual**2, i), by=residuals_balance.at({v: beta_hat})),
)

U, k = random_variables("U"), constants("k")
on_target = [Eq(E(U), slope), Eq(Var(U), sigma**2)]

scaled_error = theorem(
    Eq(E((k * U - slope) ** 2), k**2 * sigma**2 + (1 - k) ** 2 * slope**2),
    assuming=[moments(2, U), *on_target],
    proof=calc(E((k * U - slope) ** 2))
    .eq(Var(k * U) + (E(k * U) - slope) ** 2, by=linearity, note="variance plus squared bias")
    .eq(k**2 * Var(U) + (k * E(U) - slope) ** 2, by=linearity)
    .eq(k**2 * sigma**2 + (1 - k) ** 2 * slope**2, by=on_target),
)

ridge_equations = Eq(G @ beta_hat + lam * beta_hat, Sum(Y[i] * x[i], i))
penalised = error + lam * (b @ b)
at_solution = least_error + lam * (beta_hat @ beta_hat)
move = beta_hat - b
plus_squares = at_solution + Sum(gap**2, i) + lam * (move @ move)

ridge_minimises = theorem(
    Eq(penalised, plus_squares),
    assuming=ridge_equations,
    proof=calc(penalised)
    .eq(
        plus_squares + 2 * ((ridge_equations.right - ridge_equations.left) @ move),
        by=definition(G),
        note="expand both squares",
    )
    .eq(plus_squares, by=ridge_equations),
)
