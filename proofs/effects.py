"""Estimating effects: by lot, by weighting, with two models, an instrument or a mediator."""

from proofbook import *
from proofbook.syntax.terms import Term

n = size("n")
i = indices("i", over=n)

# A lot treats n_1 of the n people, and gives each the same chance. Nothing else is random.
y0, y1 = constants("y0 y1", over=n)
Ts, Ys = random_variables("T Y", over=n)
n_1, chance = constants("n_1 e")
same_chance, so_many = for_all(i, Eq(E(Ts[i]), chance)), Eq(Sum(Ts[i], i), n_1)
lot = [binary(Ts), so_many, same_chance]
own_treatment = for_all(i, Eq(Ys[i], Ts[i] * y1[i] + (1 - Ts[i]) * y0[i]))


def contrast(treated: Term, untreated: Term) -> Term:
    """One sum over the number treated, less another over the number left."""
    difference: Term = 1 / n_1 * Sum(treated, i) - 1 / (n - n_1) * Sum(untreated, i)
    return difference


tau_hat = define("tau_hat", contrast(Ts[i] * Ys[i], (1 - Ts[i]) * Ys[i]))

chance_of_treatment = theorem(
    Eq(chance, n_1 / n),
    assuming=lot,
    called="each person's chance",
    proof=calc(chance)
    .eq(1 / n * Sum(E(Ts[i]), i), by=same_chance)
    .eq(1 / n * E(Sum(Ts[i], i)), by=linearity)
    .eq(n_1 / n, by=so_many),
)

unbiased = theorem(
    Eq(E(tau_hat), 1 / n * Sum(y1[i] - y0[i], i)),
    assuming=[*lot, own_treatment, Gt(n_1, 0), Lt(n_1, n)],
    proof=calc(E(tau_hat))
    .eq(
        E(contrast(Ts[i] * y1[i], (1 - Ts[i]) * y0[i])),
        by=[own_treatment, binary(Ts)],
        note="each group shows its own outcome",
    )
    .eq(contrast(E(Ts[i]) * y1[i], (1 - E(Ts[i])) * y0[i]), by=linearity)
    .eq(chance / n_1 * Sum(y1[i], i) - (1 - chance) / (n - n_1) * Sum(y0[i], i), by=same_chance)
    .eq(1 / n * Sum(y1[i] - y0[i], i), by=chance_of_treatment),
)

difference_in_means = result("difference-in-means", "The difference in means", unbiased, "Theorem")

# One case of an observational study.
Z, T, Y, Y_0, Y_1 = random_variables("Z T Y Y_0 Y_1")
e = define("e", E(T, given=Z), of=Z)
mu = define("mu", E(Y_1))
consistent, exchangeable, overlap = Eq(T * Y, T * Y_1), independent(T, Y_1, given=Z), Gt(e, 0)
study = [binary(T), consistent, exchangeable]
weighted = T * Y / e
finite = [moments(2, Y_1), moments(1, Y_1**2 / e)]

squared = theorem(
    Eq(weighted**2, T * Y_1**2 / e**2),
    assuming=[binary(T), consistent, overlap],
    called="squaring one case",
    proof=calc(weighted**2).eq(T * Y_1**2 / e**2, by=[consistent, binary(T)]),
)

in_a_stratum = theorem(
    Eq(E(T * Y_1**2, given=Z) / e**2, E(Y_1**2 / e, given=Z)),
    assuming=[*study, overlap, *finite],
    called="one weight cancels",
    proof=calc(E(T * Y_1**2, given=Z) / e**2)
    .eq(E(Y_1**2, given=Z) / e, by=exchangeable)
    .eq(E(Y_1**2 / e, given=Z), by=take_out_known),
)

weighted_square = theorem(
    Eq(E(weighted**2), E(Y_1**2 / e)),
    assuming=[*study, overlap, *finite],
    called="the mean square of one case",
    proof=calc(E(weighted**2))
    .eq(E(T * Y_1**2 / e**2), by=squared)
    .eq(E(E(T * Y_1**2, given=Z) / e**2), by=[tower, take_out_known], note="average within strata")
    .eq(E(E(Y_1**2 / e, given=Z)), by=in_a_stratum)
    .eq(E(Y_1**2 / e), by=tower),
)

W = random_variables("W", over=n)
mu_hat = define("mu_hat", 1 / n * Sum(W[i], i))
copies = [iid(W), Eq(W[1], weighted)]
sample = [*study, overlap, *copies, *finite, moments(2, W)]

weighted_mean = theorem(
    Eq(E(weighted), mu),
    assuming=sample,
    called="the mean of one case",
    proof=calc(E(weighted))
    .eq(
        E(E(T * Y_1, given=Z) / e),
        by=[tower, consistent, take_out_known],
        note="average within strata",
    )
    .eq(E(E(Y_1, given=Z)), by=exchangeable, note="the mean factorises, and $e(Z)$ cancels")
    .eq(mu, by=tower),
)

right_on_average = theorem(
    Eq(E(mu_hat), mu),
    assuming=sample,
    proof=calc(E(mu_hat))
    .eq(E(weighted), by=[*copies, linearity], note="the cases have one law")
    .eq(mu, by=weighted_mean),
)

spread = theorem(
    Eq(Var(mu_hat), 1 / n * (E(Y_1**2 / e) - mu**2)),
    assuming=sample,
    called="the variance of the weighted mean",
    proof=calc(Var(mu_hat))
    .eq(Var(W[1]) / n, by=[iid(W), linearity], note="the variance of a mean of iid cases")
    .eq(1 / n * (E(weighted**2) - E(weighted) ** 2), by=[copies[1], linearity])
    .eq(1 / n * (E(Y_1**2 / e) - mu**2), by=[weighted_square, weighted_mean]),
)

weighting_variance = result(
    "weighting-variance", "The price of weighting", [spread, right_on_average], "Theorem"
)

# The two models are any functions, right or wrong.
m_hat, e_hat = function("m_hat"), function("e_hat")
m_1 = define("m_1", E(Y_1, given=Z), of=Z)
corrected = define("V", m_hat(Z) + T * (Y - m_hat(Z)) / e_hat(Z))
weight_error, outcome_error = (e - e_hat(Z)) / e_hat(Z), m_1 - m_hat(Z)
both_errors = E(weight_error * outcome_error)
two_models = [*study, Gt(e_hat(Z), 0), moments(2, Y_1, m_hat(Z), 1 / e_hat(Z))]

bias = theorem(
    Eq(E(corrected) - mu, both_errors),
    assuming=two_models,
    called="the bias",
    proof=calc(E(corrected) - mu)
    .eq(E(T * (Y_1 - m_hat(Z)) / e_hat(Z)) - E(Y_1 - m_hat(Z)), by=[consistent, linearity])
    .eq(
        E(E(T * (Y_1 - m_hat(Z)), given=Z) / e_hat(Z)) - E(outcome_error),
        by=[tower, take_out_known, linearity],
        note="average within strata",
    )
    .eq(
        E(e * outcome_error / e_hat(Z)) - E(outcome_error),
        by=[exchangeable, linearity, take_out_known],
        note="the inner mean factorises",
    )
    .eq(both_errors, by=linearity),
)

delta, eta = constants("delta eta")
half = Fraction(1, 2)
both_close = [Le(E(weight_error**2), delta**2), Le(E(outcome_error**2), eta**2)]
tolerances = [Gt(delta, 0), Gt(eta, 0)]

second_order = theorem(
    Le(abs(E(corrected) - mu), delta * eta),
    assuming=[*two_models, *both_close, *tolerances],
    proof=calc(abs(E(corrected) - mu))
    .eq(abs(both_errors), by=bias)
    .le(
        half * (eta / delta * E(weight_error**2) + delta / eta * E(outcome_error**2)),
        by=[
            nonnegative(E((eta * weight_error - delta * outcome_error) ** 2)),
            nonnegative(E((eta * weight_error + delta * outcome_error) ** 2)),
            linearity,
            *tolerances,
        ],
        note=r"$2\delta\eta\lvert uv \rvert \le \eta^2 u^2 + \delta^2 v^2$",
    )
    .le(delta * eta, by=[*both_close, *tolerances], note="both errors are small"),
)

product_of_errors = result(
    "product-of-errors", "A product of errors", [bias, second_order], kind="Theorem"
)

# An instrument Z, first for an effect that is the same for everyone.
eps = random_variables("eps")
alpha, tau, gamma = constants("alpha tau gamma")
linear, unrelated, relevant = Eq(Y, alpha + tau * T + eps), Eq(Cov(Z, eps), 0), Ne(Cov(Z, T), 0)
ratio = Cov(Z, Y) / Cov(Z, T)

one_effect = theorem(
    Eq(ratio, tau),
    assuming=[moments(2, Z, T, eps), linear, unrelated, relevant],
    proof=calc(ratio)
    .eq(Cov(Z, alpha + tau * T + eps) / Cov(Z, T), by=linear)
    .eq((tau * Cov(Z, T) + Cov(Z, eps)) / Cov(Z, T), by=linearity)
    .eq(tau, by=unrelated),
)

A, B, T_0, T_1 = random_variables("A B T_0 T_1")

switch = theorem(
    Eq(Cov(Z, A + Z * B), Var(Z) * E(B)),
    assuming=[binary(Z), independent(Z, (A, B)), moments(1, A, B)],
    called="the mean change",
    proof=calc(Cov(Z, A + Z * B))
    .eq(
        E(Z * (A + B)) - E(Z) * E(A + Z * B),
        by=[binary(Z), linearity],
        note="expand",
    )
    .eq(E(Z) * (1 - E(Z)) * E(B), by=[independent(Z, (A, B)), linearity])
    .eq(Var(Z) * E(B), by=[binary(Z), linearity]),
)

uptake, outcome = Eq(T, T_0 + Z * (T_1 - T_0)), Eq(Y, Y_0 + T * (Y_1 - Y_0))
by_lot = independent(Z, (T_0, T_1, Y_0, Y_1))
no_defiers, complier = Ge(T_1, T_0), Gt(T_1, T_0)
yes_or_no = binary(Z, T_0, T_1)
offer = [yes_or_no, by_lot, uptake, outcome, no_defiers, moments(1, Y_0, Y_1)]
unoffered, moved = Y_0 + T_0 * (Y_1 - Y_0), (T_1 - T_0) * (Y_1 - Y_0)

only_compliers = theorem(
    Eq(E(T_1 - T_0), P(complier)),
    assuming=[binary(T_0, T_1), no_defiers],
    called="only compliers change",
    proof=calc(E(T_1 - T_0)).eq(
        P(complier), by=[cases, binary(T_0, T_1), no_defiers], note="the change is 1 or 0"
    ),
)

among_compliers = theorem(
    Eq(ratio, E(Y_1 - Y_0, given=complier)),
    assuming=[*offer, relevant],
    proof=calc(ratio)
    .eq(
        Cov(Z, unoffered + Z * moved) / Cov(Z, T_0 + Z * (T_1 - T_0)),
        by=[outcome, uptake],
    )
    .eq(
        E(moved) / E(T_1 - T_0),
        by=[switch.at({A: T_0, B: T_1 - T_0}), switch.at({A: unoffered, B: moved})],
        note="in both covariances",
    )
    .eq(
        E(indicator(complier) * (Y_1 - Y_0)) / P(complier),
        by=[only_compliers, no_defiers, cases, yes_or_no],
    )
    .eq(E(Y_1 - Y_0, given=complier), by=definition(complier)),
)

# Two people in three comply and gain 1. The third defies, and would gain 4.
kinds = {(0, 1, 1): Fraction(2, 3), (1, 0, 4): Fraction(1, 3)}
one_defier = without(
    "With defiers, a treatment that helps everyone can seem to harm",
    among_compliers,
    no_defiers,
    Table(
        [Z, T_0, T_1, Y_0, Y_1, T, Y],
        {
            (z, *takes, 0, gain, takes[z], takes[z] * gain): share / 2
            for (*takes, gain), share in kinds.items()
            for z in (0, 1)
        },
    ),
)

instrument = result(
    "instrument",
    "Instrumental variables",
    [one_effect, among_compliers],
    kind="Theorem",
    counterexamples=[one_defier],
)

# The front door: a hidden U confounds T and Y, and T acts only through M.
K = size("K")
k = indices("k", over=K)
U, M, eps_M = random_variables("U M eps_M")
t = constants("t")
g_M, g_Y = function("g_M"), function("g_Y")
model = structural_model({M: g_M(T, eps_M), Y: g_Y(M, U)})
own_noise = independent(eps_M, (T, U))
do, at_t, at_k = model.do(T, t), Eq(T, t), Eq(M, k)
M_t, Y_k = g_M(t, eps_M), g_Y(k, U)
listed = Eq(Sum(indicator(Eq(M_t, k)), k), 1)
seen = [Gt(P(at_t), 0), for_all(k, Gt(P(at_k, given=T), 0))]
means_exist = [moments(1, Y, g_Y(M_t, U)), for_all(k, moments(1, Y_k))]
relayed = [model, own_noise, listed, *seen, *means_exist]

first_leg = theorem(
    Eq(P(at_k, given=at_t), P(Eq(M_t, k))),
    assuming=relayed,
    called="from $T$ to $M$",
    proof=calc(P(at_k, given=at_t))
    .eq(P(Eq(g_M(T, eps_M), k), given=at_t), by=model.equation(M))
    .eq(P(Eq(M_t, k), given=at_t), by=on_event)
    .eq(P(Eq(M_t, k)), by=own_noise),
)

in_an_arm = theorem(
    Eq(E(Y, given=(at_k, T)), E(Y_k, given=T)),
    assuming=relayed,
    called="from $M$ to $Y$, given $T$",
    proof=calc(E(Y, given=(at_k, T)))
    .eq(E(g_Y(M, U), given=(at_k, T)), by=model.equation(Y))
    .eq(E(Y_k, given=(at_k, T)), by=on_event)
    .eq(
        E(Y_k, given=T),
        by=[own_noise, model.equation(M)],
        note="given $T$, $M$ says nothing of $U$",
    ),
)

joined = Sum(P(at_k, given=at_t) * E(E(Y, given=(at_k, T))), k)

two_legs = theorem(
    Eq(E(Y, given=do), joined),
    assuming=relayed,
    proof=calc(E(Y, given=do))
    .eq(E(g_Y(M_t, U)), by=definition(do))
    .eq(E(Sum(indicator(Eq(M_t, k)) * g_Y(M_t, U), k)), by=listed)
    .eq(Sum(E(indicator(Eq(M_t, k)) * Y_k), k), by=[on_event, linearity])
    .eq(Sum(P(Eq(M_t, k)) * E(Y_k), k), by=own_noise)
    .eq(Sum(P(at_k, given=at_t) * E(E(Y_k, given=T)), k), by=[first_leg, tower])
    .eq(joined, by=in_an_arm),
)

front_door = result("front-door", "The front-door formula", two_legs, kind="Theorem")

# Exercises

leaky = Eq(Y, alpha + tau * T + gamma * Z + eps)

leak = theorem(
    Eq(ratio, tau + gamma * Var(Z) / Cov(Z, T)),
    assuming=[moments(2, Z, T, eps), leaky, unrelated, relevant],
    proof=calc(ratio)
    .eq(Cov(Z, alpha + tau * T + gamma * Z + eps) / Cov(Z, T), by=leaky)
    .eq((tau * Cov(Z, T) + gamma * Var(Z) + Cov(Z, eps)) / Cov(Z, T), by=linearity)
    .eq(tau + gamma * Var(Z) / Cov(Z, T), by=unrelated),
)

own_instrument = theorem(
    Eq(Cov(T, Y) / Var(T), tau + Cov(T, eps) / Var(T)),
    assuming=[moments(2, T, eps), linear, Gt(Var(T), 0)],
    proof=calc(Cov(T, Y) / Var(T))
    .eq(Cov(T, alpha + tau * T + eps) / Var(T), by=linear)
    .eq(tau + Cov(T, eps) / Var(T), by=linearity),
)

a = constants("a")
enough_overlap = [Gt(a, 0), Ge(e, a)]

bounded_square = theorem(
    Le(E(Y_1**2 / e), E(Y_1**2) / a),
    assuming=[binary(T), *enough_overlap, *finite],
    proof=calc(E(Y_1**2 / e))
    .le(E(Y_1**2 / a), by=[*enough_overlap, monotonicity])
    .eq(E(Y_1**2) / a, by=linearity),
)

shifted = theorem(
    Eq(E(T * (Y - a) / e) + a, E(weighted)),
    assuming=[binary(T), overlap, moments(1, weighted, T / e)],
    proof=calc(E(T * (Y - a) / e) + a)
    .eq(E(weighted) - a * E(T / e) + a, by=linearity)
    .eq(E(weighted) - a * E(E(T / e, given=Z)) + a, by=tower)
    .eq(E(weighted) - a * E(E(T, given=Z) / e) + a, by=take_out_known)
    .eq(E(weighted), by=definition(e)),
)
