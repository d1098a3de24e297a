"""The adjustment theorem."""

from proofbook import *

T, Y, Z, eps_T, eps_Y, eps_Z = random_variables("T Y Z eps_T eps_Y eps_Z")
t = constants("t")
g_T, g_Y = function("g_T"), function("g_Y")
half, quarter = Fraction(1, 2), Fraction(1, 4)

model = structural_model({T: g_T(Z, eps_T), Y: g_Y(T, Z, eps_Y)})
do, treated = model.do(T, t), Eq(T, t)
m_t = define("m_t", average(g_Y(t, Z, eps_Y), over=eps_Y), of=Z)

separate_noises = independent(Z, eps_T, eps_Y)
positivity = Gt(P(treated, given=Z), 0)
finite = moments(1, Y, g_Y(t, Z, eps_Y))

doing = theorem(
    Eq(E(Y, given=do), E(m_t)),
    assuming=[model, separate_noises, finite],
    called="doing",
    proof=calc(E(Y, given=do))
    .eq(E(g_Y(t, Z, eps_Y)), by=definition(do))
    .eq(E(E(g_Y(t, Z, eps_Y), given=Z)), by=tower)
    .eq(E(m_t), by=freezing),
)

seeing = theorem(
    Eq(E(Y, given=(treated, Z)), m_t),
    assuming=[model, separate_noises, positivity, finite],
    called="seeing",
    proof=calc(E(Y, given=(treated, Z)))
    .eq(E(g_Y(T, Z, eps_Y), given=(treated, Z)), by=model.equation(Y))
    .eq(E(g_Y(t, Z, eps_Y), given=(treated, Z)), by=on_event)
    .eq(
        E(g_Y(t, Z, eps_Y) * indicator(treated), given=Z) / P(treated, given=Z),
        by=definition(treated),
    )
    .eq(
        E(g_Y(t, Z, eps_Y), given=Z) * P(treated, given=Z) / P(treated, given=Z),
        by=[model.equation(T), separate_noises],
    )
    .eq(m_t, by=freezing),
)

adjusted = E(E(Y, given=(treated, Z)))

formula = theorem(
    Eq(E(Y, given=do), adjusted),
    assuming=[model, separate_noises, positivity, finite],
    called="the adjustment theorem",
    proof=calc(E(Y, given=do)).eq(E(m_t), by=doing).eq(adjusted, by=seeing),
)

trial = structural_model({T: g_T(eps_T), Y: g_Y(T, eps_Y)})
lottery = independent(eps_T, eps_Y)

seeing_is_doing = theorem(
    Eq(E(Y, given=treated), E(Y, given=trial.do(T, t))),
    assuming=[trial, lottery, Gt(P(treated), 0), moments(1, Y, g_Y(t, eps_Y))],
    proof=calc(E(Y, given=treated))
    .eq(E(g_Y(T, eps_Y), given=treated), by=trial.equation(Y))
    .eq(E(g_Y(t, eps_Y), given=treated), by=on_event)
    .eq(E(g_Y(t, eps_Y)), by=[trial.equation(T), lottery])
    .eq(E(Y, given=trial.do(T, t)), by=definition(trial.do(T, t))),
)

randomization = result("randomization", "Randomisation", seeing_is_doing)
