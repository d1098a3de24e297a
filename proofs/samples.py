"""From populations to samples."""

from proofbook import *

X, X_1, X_2, Y, D, eps = random_variables("X X_1 X_2 Y D eps")
alpha, beta_1, beta_2 = constants("alpha beta_1 beta_2")

long_model = Eq(Y, alpha + beta_1 * X_1 + beta_2 * X_2 + eps)
exogenous = Eq(Cov(X_1, eps), 0)
delta = define("delta", Cov(X_1, X_2) / Var(X_1))

short_slope = theorem(
    Eq(Cov(X_1, Y) / Var(X_1), beta_1 + beta_2 * delta),
    assuming=[moments(2, X_1, X_2, eps), Gt(Var(X_1), 0), long_model, exogenous],
    called="omitted variable formula",
    proof=calc(Cov(X_1, Y) / Var(X_1))
    .eq(Cov(X_1, long_model.right) / Var(X_1), by=long_model)
    .eq((beta_1 * Var(X_1) + beta_2 * Cov(X_1, X_2) + Cov(X_1, eps)) / Var(X_1), by=linearity)
    .eq(beta_1 + beta_2 * delta, by=[exogenous, definition(delta)]),
)

# A sample of any size, as columns. The features are fixed, and u is the column of ones.
x_1, x_2, u = vectors("x_1 x_2 u")
y, noise = random_vectors("y xi")
sample_model = Eq(y, alpha * u + beta_1 * x_1 + beta_2 * x_2 + noise)
centred, unbiased_noise = Eq(x_1 @ u, 0), Eq(E(noise), 0)
delta_hat = define("delta_hat", (x_1 @ x_2) / (x_1 @ x_1))

sample_slope = theorem(
    Eq(E((x_1 @ y) / (x_1 @ x_1)), beta_1 + beta_2 * delta_hat),
    assuming=[sample_model, moments(1, noise), unbiased_noise, centred, Gt(x_1 @ x_1, 0)],
    proof=calc(E((x_1 @ y) / (x_1 @ x_1)))
    .eq(E(beta_1 + beta_2 * delta_hat + (x_1 @ noise) / (x_1 @ x_1)), by=[sample_model, centred])
    .eq(beta_1 + beta_2 * delta_hat + (x_1 @ E(noise)) / (x_1 @ x_1), by=linearity)
    .eq(beta_1 + beta_2 * delta_hat, by=unbiased_noise),
)

omitted_variable = result(
    "omitted-variable", "Omitted variable formula", [short_slope, sample_slope], kind="Theorem"
)

W = random_vectors("W")
gamma, b = vectors("gamma b")
X_rest = define("X_tilde_1", X_1 - b @ W)
full_model = Eq(Y, beta_1 * X_1 + gamma @ W + eps)
fitted = [Eq(E(X_1 * eps), 0), Eq(E(W * eps), 0)]
purged = Eq(E(W * X_rest), 0)

a = vectors("a")
Y_rest = define("Y_tilde", Y - a @ W)
cleared = Eq(E(W * Y_rest), 0)
regressions = [moments(2, X_1, W, eps), full_model, *fitted, purged, cleared]
d = define("v", gamma + beta_1 * b - a)

remainder = theorem(
    Eq(Y_rest, beta_1 * X_rest + eps + d @ W),
    assuming=[full_model],
    proof=calc(Y_rest)
    .eq(beta_1 * X_1 + (gamma - a) @ W + eps, by=[full_model, definition(Y_rest)])
    .eq(beta_1 * X_rest + eps + d @ W, by=definition(X_rest)),
)

no_remainder = theorem(
    Eq(E((d @ W) ** 2), 0),
    assuming=regressions,
    proof=calc(E((d @ W) ** 2))
    .eq(E((d @ W) * (Y_rest - beta_1 * X_rest - eps)), by=remainder)
    .eq(d @ (E(W * Y_rest) - beta_1 * E(W * X_rest) - E(W * eps)), by=linearity)
    .eq(0, by=[cleared, purged, fitted[1]]),
)

same_errors = theorem(
    Eq(Y_rest, beta_1 * X_rest + eps),
    assuming=regressions,
    proof=calc(Y_rest)
    .eq(beta_1 * X_rest + eps + d @ W, by=remainder)
    .eq(beta_1 * X_rest + eps, by=[vanishes((d @ W) ** 2), no_remainder]),
)

left_over = E(X_rest**2)
something_left = Gt(left_over, 0)

residual_slope = theorem(
    Eq(E(X_rest * Y_rest) / left_over, beta_1),
    assuming=[*regressions, something_left],
    proof=calc(E(X_rest * Y_rest) / left_over)
    .eq(E(X_rest * (beta_1 * X_rest + eps)) / left_over, by=same_errors)
    .eq(beta_1 + E(X_rest * eps) / left_over, by=linearity)
    .eq(beta_1 + (E(X_1 * eps) - b @ E(W * eps)) / left_over, by=[definition(X_rest), linearity])
    .eq(beta_1, by=fitted),
)

partialling_out = result(
    "partialling-out", "Partialling out", [residual_slope, same_errors], kind="Theorem"
)

A = function("A")
guess = define("Y_hat", A(D))
bias = E(guess) - E(Y)
fresh = independent(Y, D)
_spread, _wobble = Y - E(Y), guess - E(guess)

three_parts = theorem(
    Eq(E((Y - guess) ** 2), Var(Y) + bias**2 + Var(guess)),
    assuming=[moments(2, Y, guess), fresh],
    called="noise, bias and variance",
    proof=calc(E((Y - guess) ** 2))
    .eq(E((grouped(_spread) - bias - _wobble) ** 2), note="add and subtract both means")
    .eq(Var(Y) + bias**2 + Var(guess) - 2 * Cov(Y, guess), by=linearity, note="expand the square")
    .eq(Var(Y) + bias**2 + Var(guess), by=[fresh, linearity]),
)

_coin = {0: Fraction(1, 2), 1: Fraction(1, 2)}

seen_before = without(
    "Marked on its own homework",
    three_parts,
    fresh,
    Table([D, Y], {(y, y): chance for y, chance in _coin.items()}, functions={A: lambda d: d}),
)

bias_variance = result(
    "bias-variance",
    "Noise, bias and variance",
    three_parts,
    kind="Theorem",
    counterexamples=[seen_before],
)

# C_i is a held-out case, and L(D, C_i) the loss on it of the model that was fitted to D.
n = size("n")
i, j = indices("i j", over=n)
C = random_variables("C", over=n)
L, L_rival = function("L"), function("L_tilde")
held_out = [iid(C), independent(C, D)]
risk = define("R", E(L(D, C[1]), given=D), of=D)
test_error = define("R_hat", 1 / n * Sum(L(D, C[i]), i))

unbiased = theorem(
    Eq(E(test_error, given=D), risk),
    assuming=[*held_out, moments(1, L(D, C[1]))],
    proof=calc(E(test_error, given=D))
    .eq(1 / n * Sum(E(L(D, C[i]), given=D), i), by=linearity)
    .eq(
        1 / n * Sum(E(L(D, C[1]), given=D), i),
        by=held_out,
        note="freeze $D$; the cases have one law",
    )
    .eq(risk, by=definition(risk)),
)

lead = define("Delta", L(D, C[i]) - L_rival(D, C[i]), of=i)
mean_lead = define("Delta_bar", 1 / n * Sum(lead, i))
two_models = [*held_out, moments(2, L(D, C[1]), L_rival(D, C[1]))]

paired_variance = theorem(
    Eq(Var(mean_lead, given=D), Var(lead[1], given=D) / n),
    assuming=two_models,
    proof=calc(Var(mean_lead, given=D))
    .eq(1 / n**2 * Sum(Cov(lead[i], lead[j], given=D), i, j), by=linearity, note="multiply out")
    .eq(
        1 / n**2 * Sum(Var(lead, given=D), i),
        by=[*held_out, linearity, take_out_known],
        note="independence leaves only $j = i$",
    )
    .eq(Var(lead[1], given=D) / n, by=[*held_out, linearity], note="the cases have one law"),
)

squared_error = 1 / (n * (n - 1)) * Sum((lead - mean_lead) ** 2, i)
several = Ge(n, 2)

paired_error = theorem(
    Eq(E(squared_error, given=D), Var(mean_lead, given=D)),
    assuming=[*two_models, several],
    proof=calc(E(squared_error, given=D))
    .eq(
        E(1 / n * Sum(lead**2, i) - mean_lead**2, given=D) / (n - 1),
        by=linearity,
        note="expand the square",
    )
    .eq(
        (E(lead[1] ** 2, given=D) - E(mean_lead**2, given=D)) / (n - 1),
        by=[*held_out, linearity],
        note="the cases have one law",
    )
    .eq(
        (Var(lead[1], given=D) - Var(mean_lead, given=D)) / (n - 1),
        by=[*held_out, linearity],
        note=r"$\Delta_1$ and $\bar\Delta$ have one mean",
    )
    .eq(Var(mean_lead, given=D), by=paired_variance),
)

held_out_error = result(
    "held-out-error", "Held-out error", [unbiased, paired_variance, paired_error]
)

# Exercises

factor = constants("b")
shrunk = theorem(
    Eq(
        E((Y - factor * guess) ** 2),
        Var(Y) + (1 - factor) ** 2 * E(Y) ** 2 + factor**2 * Var(guess),
    ),
    assuming=[moments(2, Y, guess), fresh, Eq(E(guess), E(Y))],
    proof=calc(E((Y - factor * guess) ** 2))
    .eq(
        Var(Y) + (E(factor * guess) - E(Y)) ** 2 + Var(factor * guess),
        by=three_parts.at({A(D): factor * guess}),
    )
    .eq(
        Var(Y) + (1 - factor) ** 2 * E(Y) ** 2 + factor**2 * Var(guess),
        by=[Eq(E(guess), E(Y)), linearity],
    ),
)

Y_prime = random_variables("Y_prime")
copy = [independent(Y_prime, guess), Eq(E(Y_prime), E(Y)), Eq(E(Y_prime**2), E(Y**2))]

optimism = theorem(
    Eq(E((Y_prime - guess) ** 2) - E((Y - guess) ** 2), 2 * Cov(Y, guess)),
    assuming=[moments(2, Y, Y_prime, guess), *copy],
    proof=calc(E((Y_prime - guess) ** 2) - E((Y - guess) ** 2))
    .eq(E(Y_prime**2) - E(Y**2) + 2 * E(Y * guess) - 2 * E(Y_prime * guess), by=linearity)
    .eq(2 * E(Y * guess) - 2 * E(Y) * E(guess), by=copy)
    .eq(2 * Cov(Y, guess), by=linearity),
)

partial_slope = theorem(
    Eq(E(X_rest * Y), beta_1 * E(X_rest**2)),
    assuming=[moments(2, X_1, W, eps), full_model, *fitted, purged],
    proof=calc(E(X_rest * Y))
    .eq(E(X_rest * (beta_1 * X_rest + (gamma + beta_1 * b) @ W + eps)), by=full_model)
    .eq(
        beta_1 * E(X_rest**2) + (gamma + beta_1 * b) @ E(W * X_rest) + E(X_rest * eps),
        by=linearity,
    )
    .eq(beta_1 * E(X_rest**2) + E(X_rest * eps), by=purged)
    .eq(beta_1 * E(X_rest**2) + E(X_1 * eps) - b @ E(W * eps), by=linearity)
    .eq(beta_1 * E(X_rest**2), by=fitted),
)

L_1, L_2 = random_variables("L_1 L_2")

paired = theorem(
    Eq(Var(L_1 - L_2), Var(L_1) + Var(L_2) - 2 * Cov(L_1, L_2)),
    assuming=[moments(2, L_1, L_2)],
    proof=calc(Var(L_1 - L_2))
    .eq(E((grouped(L_1 - E(L_1)) - (L_2 - E(L_2))) ** 2), by=[definition(Var), linearity])
    .eq(Var(L_1) + Var(L_2) - 2 * Cov(L_1, L_2), by=linearity, note="expand the square"),
)
