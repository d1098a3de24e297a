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

partialling_out = result("partialling-out", "Partialling out", partial_slope, kind="Theorem")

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
    .eq(Var(Y) + bias**2 + Var(guess), by=[linearity, fresh]),
)

bias_variance = result("bias-variance", "Noise, bias and variance", three_parts, kind="Theorem")

f_hat = function("f_hat")
loss = (Y - f_hat(D, X)) ** 2
risk = define("R", average(loss, over=(X, Y)), of=D)
held_out = independent((X, Y), D)

unbiased = theorem(
    Eq(E(loss, given=D), risk),
    assuming=[moments(2, Y, f_hat(D, X)), held_out],
    proof=calc(E(loss, given=D)).eq(risk, by=[freezing, definition(risk)]),
)

L_1, L_2 = random_variables("L_1 L_2")

paired = theorem(
    Eq(Var(L_1 - L_2), Var(L_1) + Var(L_2) - 2 * Cov(L_1, L_2)),
    assuming=[moments(2, L_1, L_2)],
    proof=calc(Var(L_1 - L_2))
    .eq(E((grouped(L_1 - E(L_1)) - (L_2 - E(L_2))) ** 2), by=[definition(Var), linearity])
    .eq(Var(L_1) + Var(L_2) - 2 * Cov(L_1, L_2), by=linearity, note="expand the square"),
)

held_out_error = result("held-out-error", "Held-out error", [unbiased, paired])

_coin = {0: Fraction(1, 2), 1: Fraction(1, 2)}

seen_before = without(
    "Marked on its own homework",
    three_parts,
    fresh,
    Table([D, Y], {(y, y): chance for y, chance in _coin.items()}, functions={A: lambda d: d}),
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
        by=[linearity, Eq(E(guess), E(Y))],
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
