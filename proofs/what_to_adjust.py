"""What to adjust for."""

from proofbook import *
from proofbook.syntax.terms import as_term

T, U, Y, Z, U_1, U_2, eps_T, Y_t = random_variables("T U Y Z U_1 U_2 eps_T Y_t")
t, floor, r_0, r_1, q_0, q_1 = constants("t a r_0 r_1 q_0 q_1")
half, quarter = Fraction(1, 2), Fraction(1, 4)
coin = {0: half, 1: half}

m_shape = structural_model({Z: maximum(U_1, U_2), T: abs(U_1 - eps_T), Y: U_2})
m_table = Table.independent({U_1: coin, U_2: coin, eps_T: {0: 3 * quarter, 1: quarter}}).extended(
    m_shape
)
treated, untreated = Eq(T, 1), Eq(T, 0)

most = as_term(3 * quarter)

no_effect = on_table(
    m_table,
    calc(E(Y, given=m_shape.do(T, 1))).eq(half, note="$Y$ is still the coin $U_2$"),
    assuming=m_shape,
)

no_effect_untreated = on_table(
    m_table,
    calc(E(Y, given=m_shape.do(T, 0))).eq(half, note="likewise"),
    assuming=m_shape,
)

too_low = on_table(
    m_table,
    calc(E(E(Y, given=(treated, Z))))
    .eq(most * E(Y, given=(treated, Eq(Z, 1))), note="$Y = 0$ in the stratum $Z = 0$")
    .eq(most * Fraction(4, 7), note="the rows with $T = 1$ and $Z = 1$")
    .eq(Fraction(3, 7), note="arithmetic"),
    assuming=m_shape,
)

too_high = on_table(
    m_table,
    calc(E(E(Y, given=(untreated, Z))))
    .eq(most * Fraction(4, 5), note="the rows with $T = 0$ and $Z = 1$")
    .eq(Fraction(3, 5), note="arithmetic"),
    assuming=m_shape,
)

m_bias = result(
    "m-bias", "M-bias", [no_effect, no_effect_untreated, too_low, too_high], kind="Example"
)

at_t = Eq(T, t)
consistency = Eq(Y * indicator(at_t), Y_t * indicator(at_t))
exchangeability = independent(Y_t, T, given=Z)
positivity = Gt(P(at_t, given=Z), 0)
conditions = [moments(1, Y, Y_t), positivity, consistency, exchangeability]

stratum_is_experiment = theorem(
    Eq(E(Y_t, given=Z), E(Y, given=(at_t, Z))),
    assuming=conditions,
    called="a stratum is an experiment",
    proof=calc(E(Y_t, given=Z))
    .eq(E(Y_t, given=(at_t, Z)), by=exchangeability)
    .eq(E(Y, given=(at_t, Z)), by=consistency),
)

exchangeable_adjusts = theorem(
    Eq(E(Y_t), E(E(Y, given=(at_t, Z)))),
    assuming=conditions,
    proof=calc(E(Y_t))
    .eq(E(E(Y_t, given=Z)), by=tower)
    .eq(E(E(Y, given=(at_t, Z))), by=stratum_is_experiment),
)

back_door = result(
    "back-door", "Adjustment under exchangeability", exchangeable_adjusts, kind="Theorem"
)

e = define("e", P(treated, given=Z), of=Z)
m_1 = define("m_1", E(Y, given=(treated, Z)), of=Z)
overlap = [binary(T), Gt(e, 0)]

weighted_stratum = theorem(
    Eq(E(T * Y / e, given=Z), m_1),
    assuming=[*overlap, moments(1, Y, T * Y / e)],
    called="weighting within a stratum",
    proof=calc(E(T * Y / e, given=Z))
    .eq(E(T * Y, given=Z) / e, by=take_out_known)
    .eq(E(Y * indicator(treated), given=Z) / P(treated, given=Z), by=[binary(T), definition(e)])
    .eq(m_1, by=definition(treated)),
)

weighting = theorem(
    Eq(E(T * Y / e), E(m_1)),
    assuming=[*overlap, moments(1, Y, T * Y / e)],
    proof=calc(E(T * Y / e)).eq(E(E(T * Y / e, given=Z)), by=tower).eq(E(m_1), by=weighted_stratum),
)

inverse_weighting = result("inverse-weighting", "Inverse weighting", weighting, kind="Theorem")

m_hat, e_hat = function("m_hat"), function("e_hat")
corrected = m_hat(Z) + T * (Y - m_hat(Z)) / e_hat(Z)
psi = define("psi", E(corrected))
working = [
    *overlap,
    Gt(floor, 0),
    Ge(e_hat(Z), floor),
    Le(e_hat(Z), 1),
    moments(1, Y),
    moments(1, m_1, m_hat(Z)),
]
both_errors = E((e - e_hat(Z)) * (m_1 - m_hat(Z)) / e_hat(Z))

product_of_errors = theorem(
    Eq(psi, E(m_1) + both_errors),
    assuming=working,
    called="the product of errors",
    proof=calc(psi)
    .eq(E(E(corrected, given=Z)), by=tower)
    .eq(
        E(m_hat(Z) + (E(T * Y, given=Z) - E(T, given=Z) * m_hat(Z)) / e_hat(Z)),
        by=[take_out_known, linearity],
    )
    .eq(
        E(m_hat(Z) + e * (m_1 - m_hat(Z)) / e_hat(Z)),
        by=[binary(T), definition(m_1)],
        note=r"the two conditional means are $e\,m_1$ and $e$",
    )
    .eq(E(m_1) + both_errors, by=linearity, note="add and subtract $m_1(Z)$"),
)

one_is_right = Eq((e - e_hat(Z)) * (m_1 - m_hat(Z)), 0)

one_suffices = theorem(
    Eq(psi, E(m_1)),
    assuming=[*working, one_is_right],
    proof=calc(psi).eq(E(m_1), by=[one_is_right, product_of_errors]),
)

doubly_robust = result(
    "doubly-robust", "Double robustness", [product_of_errors, one_suffices], kind="Theorem"
)

only_the_gene = Eq(E(Y, given=(T, U)), r_0 + (r_1 - r_0) * U)
rival_theory = [binary(Y, U), only_the_gene]

group_risk = theorem(
    Eq(E(Y, given=at_t), r_0 + (r_1 - r_0) * E(U, given=at_t)),
    assuming=[*rival_theory, Gt(P(at_t), 0)],
    called="the risk in a group",
    proof=calc(E(Y, given=at_t))
    .eq(E(E(Y, given=(T, U)), given=at_t), by=[tower, take_out_known])
    .eq(r_0 + (r_1 - r_0) * E(U, given=at_t), by=[only_the_gene, linearity]),
)

shares = [Eq(E(U, given=treated), q_1), Eq(E(U, given=untreated), q_0)]
RR = define("RR", E(Y, given=treated) / E(Y, given=untreated))
groups = [Gt(P(treated), 0), Gt(P(untreated), 0)]
harmful, commoner = [Gt(r_0, 0), Le(r_0, r_1)], [Gt(q_0, 0), Le(q_0, q_1)]
some_risk, associated = Gt(E(Y, given=untreated), 0), Gt(RR, 1)
mixtures = [*rival_theory, *groups, some_risk, *shares, *harmful, commoner[0]]
fisher = [*mixtures, associated]
risk_1, risk_0 = (r_0 + (r_1 - r_0) * q for q in (q_1, q_0))
both_groups = [group_risk.at({t: 1}), group_risk.at({t: 0})]

ratio = theorem(
    Eq(RR, risk_1 / risk_0),
    assuming=mixtures,
    called="the ratio of the mixtures",
    proof=calc(RR).eq(risk_1 / risk_0, by=[*both_groups, *shares]),
)

one_gene = Table(
    [T, U, Y],
    {(0, 0, 0): quarter / 2, (0, 0, 1): quarter / 2, (0, 1, 1): quarter, (1, 1, 1): half},
    constants={r_0: half, r_1: 1, q_0: half, q_1: 1},
)
extra_risk = (r_1 - r_0) * (q_1 - q_0)

higher_risk = theorem(
    Gt(extra_risk, 0),
    assuming=fisher,
    called="the product is positive",
    witness=one_gene,
    proof=calc(extra_risk)
    .eq((RR - 1) * risk_0, by=ratio)
    .gt(0, by=[associated, *harmful, commoner[0]], note="both factors are positive"),
)

more_carriers = theorem(
    commoner[1],
    assuming=fisher,
    called="the treated have more carriers",
    witness=one_gene,
    proof=calc(q_0).le(q_1, by=[harmful[1], higher_risk]),
)

a_share = theorem(
    Le(q_1, 1),
    assuming=fisher,
    called="a share is at most 1",
    witness=one_gene,
    proof=calc(q_1).eq(E(U, given=treated), by=shares[0]).le(1, by=binary(Y, U)),
)

commoner_still = theorem(
    Le(RR, q_1 / q_0),
    assuming=fisher,
    witness=one_gene,
    proof=calc(RR)
    .eq(risk_1 / risk_0, by=ratio)
    .le(
        (r_0 * (q_1 / q_0) + (r_1 - r_0) * q_1) / risk_0,
        by=[more_carriers, commoner[0], *harmful],
        note="$q_1/q_0$ is at least 1",
    )
    .eq(q_1 / q_0, note="cancel the denominator"),
)

stronger_still = theorem(
    Le(RR, r_1 / r_0),
    assuming=fisher,
    witness=one_gene,
    proof=calc(RR)
    .eq(risk_1 / risk_0, by=ratio)
    .le(
        risk_1 / r_0,
        by=[*harmful, commoner[0], more_carriers, nonnegative(q_1)],
    )
    .le(r_1 / r_0, by=[a_share, *harmful], note="the numerator is at most $r_1$"),
)

cornfield_bound = result(
    "cornfield-bound", "The Cornfield conditions", [commoner_still, stronger_still], kind="Theorem"
)

# Exercises

g = function("g")

balance = theorem(
    Eq(E(T * g(Z) / e), E(g(Z))),
    assuming=[binary(T), Gt(floor, 0), Ge(e, floor), moments(1, g(Z))],
    proof=calc(E(T * g(Z) / e))
    .eq(E(E(T * g(Z) / e, given=Z)), by=tower)
    .eq(E(E(T, given=Z) * g(Z) / e), by=take_out_known)
    .eq(E(g(Z)), by=[binary(T), definition(e)]),
)

score_balances = theorem(
    Eq(P(treated, given=e), e),
    assuming=binary(T),
    proof=calc(P(treated, given=e))
    .eq(E(P(treated, given=Z), given=e), by=tower)
    .eq(e, by=take_out_known),
)

risk_difference = theorem(
    Eq(E(Y, given=treated) - E(Y, given=untreated), (r_1 - r_0) * (q_1 - q_0)),
    assuming=[*rival_theory, *groups, *shares],
    proof=calc(E(Y, given=treated) - E(Y, given=untreated))
    .eq(risk_1 - risk_0, by=[*both_groups, *shares])
    .eq((r_1 - r_0) * (q_1 - q_0)),
)
