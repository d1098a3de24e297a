"""Seeing and doing."""

from proofbook import *

T, U, V, X, Y, Z = random_variables("T U V X Y Z")
eps_T, eps_V, eps_X, eps_Y = random_variables("eps_T eps_V eps_X eps_Y")
a, b, t, x, tau, gamma, alpha = constants("a b t x tau gamma alpha")
g_T, g_V, g_Y = function("g_T"), function("g_V"), function("g_Y")

ward = structural_model({T: g_T(Z, eps_T), V: g_V(Z, eps_V), Y: g_Y(T, Z, eps_Y)})
dose = ward.do(T, t)

bystander = theorem(
    Eq(dose(V), V),
    assuming=[ward],
    proof=calc(dose(V))
    .eq(g_V(dose(Z), eps_V), by=[definition(dose(V)), ward.equation(V)])
    .eq(g_V(Z, eps_V), by=definition(dose(Z)), note="$Z$ is fixed before $T$")
    .eq(V, by=ward.equation(V)),
)

intervention_descendants = result(
    "intervention-descendants", "The dose does not move the fever", bystander
)

forward = structural_model({X: eps_X, Y: 2 * X + eps_Y})
backward = structural_model({Y: eps_Y, X: Fraction(2, 5) * Y + eps_X})
common = structural_model({X: U + eps_X, Y: Fraction(20, 9) * U + eps_Y})
world_1 = [forward, independent(eps_X, eps_Y), Eq(Var(eps_X), 1), Eq(Var(eps_Y), 1)]
world_2 = [backward, independent(eps_X, eps_Y), Eq(Var(eps_X), Fraction(1, 5)), Eq(Var(eps_Y), 5)]
world_3 = [
    common,
    independent(U, eps_X, eps_Y),
    Eq(Var(U), Fraction(9, 10)),
    Eq(Var(eps_X), Fraction(1, 10)),
    Eq(Var(eps_Y), Fraction(5, 9)),
]
spread, shared = Var(a * X + b * Y), a**2 + 4 * a * b + 5 * b**2
_on_y, _on_u = Fraction(2, 5) * a + b, a + Fraction(20, 9) * b

law_1 = theorem(
    Eq(spread, shared),
    assuming=[*world_1, moments(2, eps_X, eps_Y)],
    proof=calc(spread)
    .eq(Var((a + 2 * b) * eps_X + b * eps_Y), by=forward)
    .eq((a + 2 * b) ** 2 + b**2, by=[*world_1[1:], linearity], note="the variances add")
    .eq(shared),
)

law_2 = theorem(
    Eq(spread, shared),
    assuming=[*world_2, moments(2, eps_X, eps_Y)],
    proof=calc(spread)
    .eq(Var(a * eps_X + _on_y * eps_Y), by=backward)
    .eq(a**2 / 5 + 5 * _on_y**2, by=[*world_2[1:], linearity], note="the variances add")
    .eq(shared),
)

law_3 = theorem(
    Eq(spread, shared),
    assuming=[*world_3, moments(2, U, eps_X, eps_Y)],
    proof=calc(spread)
    .eq(Var(_on_u * U + a * eps_X + b * eps_Y), by=common)
    .eq(
        Fraction(9, 10) * _on_u**2 + Fraction(1, 10) * a**2 + Fraction(5, 9) * b**2,
        by=[*world_3[1:], linearity],
        note="the variances add",
    )
    .eq(shared),
)

push_1, push_2, push_3 = (
    E(Y, given=world.do(X, x + 1)) - E(Y, given=world.do(X, x))
    for world in (forward, backward, common)
)

moves = theorem(
    Eq(push_1, 2),
    assuming=[forward, moments(2, eps_X, eps_Y)],
    proof=calc(push_1)
    .eq(E(2 * (x + 1) + eps_Y) - E(2 * x + eps_Y), by=definition(forward.do(X, x)))
    .eq(2, by=linearity),
)

effect_stays = theorem(
    Eq(push_2, 0),
    assuming=[backward, moments(2, eps_X, eps_Y)],
    proof=calc(push_2).eq(0, by=definition(backward.do(X, x)), note="$Y$ is assigned before $X$"),
)

sibling_stays = theorem(
    Eq(push_3, 0),
    assuming=[common, moments(2, U, eps_X, eps_Y)],
    proof=calc(push_3).eq(0, by=definition(common.do(X, x)), note="$Y$ does not use $X$"),
)

three_worlds = result(
    "three-worlds",
    "Three worlds",
    [law_1, moves, law_2, effect_stays, law_3, sibling_stays],
    kind="Example",
)

model = structural_model({T: g_T(Z, eps_T), Y: tau * T + gamma * Z + eps_Y})
noises = independent(Z, eps_T, eps_Y)
setting = [model, noises, moments(2, T, Z, eps_Y)]
raised = E(Y, given=model.do(T, t + 1)) - E(Y, given=model.do(T, t))

true_effect = theorem(
    Eq(raised, tau),
    assuming=setting,
    proof=calc(raised)
    .eq(
        E(tau * (t + 1) + gamma * Z + eps_Y) - E(tau * t + gamma * Z + eps_Y),
        by=definition(model.do(T, t)),
    )
    .eq(tau, by=linearity),
)

at_t = Eq(T, t)

group_mean = theorem(
    Eq(E(Y, given=at_t), tau * t + gamma * E(Z, given=at_t) + E(eps_Y)),
    assuming=[*setting, Gt(P(at_t), 0)],
    called="the mean of a group",
    proof=calc(E(Y, given=at_t))
    .eq(E(tau * T + gamma * Z + eps_Y, given=at_t), by=model.equation(Y))
    .eq(
        tau * t + gamma * E(Z, given=at_t) + E(eps_Y, given=at_t),
        by=linearity,
        note="on the event, $T = t$",
    )
    .eq(
        tau * t + gamma * E(Z, given=at_t) + E(eps_Y),
        by=[noises, model.equation(T)],
        note=r"$T$ is a function of $Z$ and $\varepsilon_T$",
    ),
)

treated, untreated = Eq(T, 1), Eq(T, 0)
both_groups = [Gt(P(treated), 0), Gt(P(untreated), 0)]
difference = E(Y, given=treated) - E(Y, given=untreated)
imbalance = E(Z, given=treated) - E(Z, given=untreated)

seen_difference = theorem(
    Eq(difference, tau + gamma * imbalance),
    assuming=[*setting, *both_groups],
    proof=calc(difference).eq(
        tau + gamma * imbalance, by=[group_mean.at({t: 1}), group_mean.at({t: 0})]
    ),
)

slope = Cov(T, Y) / Var(T)
varies = Gt(Var(T), 0)

seen_slope = theorem(
    Eq(slope, tau + gamma * (Cov(T, Z) / Var(T))),
    assuming=[*setting, varies],
    proof=calc(slope)
    .eq(
        (tau * Var(T) + gamma * Cov(T, Z) + Cov(T, eps_Y)) / Var(T),
        by=[model.equation(Y), linearity],
    )
    .eq(
        tau + gamma * (Cov(T, Z) / Var(T)),
        by=[noises, model.equation(T), linearity],
        note=r"$T$ is uncorrelated with $\varepsilon_Y$",
    ),
)

linear_dose = Eq(T, alpha * Z + eps_T)
_share = alpha * Var(Z) / (alpha**2 * Var(Z) + Var(eps_T))

dose_variance = theorem(
    Eq(Var(T), alpha**2 * Var(Z) + Var(eps_T)),
    assuming=[*setting, linear_dose],
    called="the variance of the dose",
    proof=calc(Var(T))
    .eq(Var(alpha * Z + eps_T), by=linear_dose)
    .eq(alpha**2 * Var(Z) + Var(eps_T), by=[noises, linearity]),
)

linear_slope = theorem(
    Eq(slope, tau + gamma * _share),
    assuming=[*setting, varies, linear_dose],
    proof=calc(slope)
    .eq(tau + gamma * (Cov(T, Z) / Var(T)), by=seen_slope)
    .eq(
        tau + gamma * (alpha * Var(Z) / Var(T)),
        by=[noises, linear_dose, linearity],
        note=r"of $T$, only $\alpha Z$ covaries with $Z$",
    )
    .eq(tau + gamma * _share, by=dose_variance),
)

confounding_gap = result(
    "confounding-gap",
    "The confounding gap",
    [true_effect, seen_difference, seen_slope, linear_slope],
    kind="Theorem",
)

_half = Fraction(1, 2)
selected = Ge(X + Y, 1)
talents = Table.independent({X: {0: _half, 1: _half}, Y: {0: _half, 1: _half}})

selection = counterexample(
    "Selection makes a correlation",
    Eq(Cov(X, Y, given=selected), 0),
    assuming=[independent(X, Y)],
    table=talents,
)

# Exercises

derived_gap = theorem(
    Eq(difference, tau + gamma * imbalance),
    assuming=[*setting, *both_groups],
    proof=calc(difference)
    .eq(
        E(tau * T + gamma * Z + eps_Y, given=treated)
        - E(tau * T + gamma * Z + eps_Y, given=untreated),
        by=model.equation(Y),
    )
    .eq(
        tau + gamma * imbalance + E(eps_Y, given=treated) - E(eps_Y, given=untreated),
        by=linearity,
        note="in each group, $T$ is a constant",
    )
    .eq(tau + gamma * imbalance, by=[model.equation(T), noises]),
)

route = structural_model({V: alpha * T + eps_V, Y: tau * T + gamma * V + eps_Y})
total = E(Y, given=route.do(T, 1)) - E(Y, given=route.do(T, 0))

total_effect = theorem(
    Eq(total, tau + gamma * alpha),
    assuming=[route, moments(1, eps_V, eps_Y)],
    proof=calc(total)
    .eq(
        E(tau + gamma * (alpha + eps_V) + eps_Y) - E(gamma * eps_V + eps_Y),
        by=definition(route.do(T, 1)),
    )
    .eq(tau + gamma * alpha, by=linearity),
)

by_lot = independent(T, Z, eps_Y)
response = Eq(Y, tau * T + gamma * Z + eps_Y)

lottery_slope = theorem(
    Eq(Cov(T, Y), tau * Var(T)),
    assuming=[response, by_lot, moments(2, T, Z, eps_Y)],
    proof=calc(Cov(T, Y))
    .eq(Cov(T, tau * T + gamma * Z + eps_Y), by=response)
    .eq(tau * Var(T) + gamma * Cov(T, Z) + Cov(T, eps_Y), by=linearity)
    .eq(tau * Var(T), by=[by_lot, linearity]),
)

T_1, T_2, Y_1, Y_2, eps_1, eps_2 = random_variables("T_1 T_2 Y_1 Y_2 eps_1 eps_2")
twins = [Eq(Y_1, tau * T_1 + gamma * Z + eps_1), Eq(Y_2, tau * T_2 + gamma * Z + eps_2)]
own_luck = independent((T_1, T_2), (eps_1, eps_2))

twin_slope = theorem(
    Eq(Cov(T_1 - T_2, Y_1 - Y_2), tau * Var(T_1 - T_2)),
    assuming=[*twins, own_luck, moments(2, T_1, T_2, Z, eps_1, eps_2)],
    proof=calc(Cov(T_1 - T_2, Y_1 - Y_2))
    .eq(Cov(T_1 - T_2, tau * (T_1 - T_2) + (eps_1 - eps_2)), by=twins, note="$Z$ cancels")
    .eq(tau * Var(T_1 - T_2) + Cov(T_1 - T_2, eps_1 - eps_2), by=linearity)
    .eq(tau * Var(T_1 - T_2), by=[own_luck, linearity]),
)
