"""The adjustment theorem."""

from proofbook import *
from proofbook.data import load
from proofbook.syntax.terms import Term, as_term

T, Y, Z, U, eps_T, eps_Y, Y_prime = random_variables("T Y Z U eps_T eps_Y Y_prime")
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
        by=[separate_noises, model.equation(T)],
        note="the mean factorises",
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

coin = {0: half, 1: half}

only_pairwise = without(
    "Noises independent only in pairs can confound",
    formula,
    separate_noises,
    Table(
        [Z, eps_T, eps_Y],
        {(z, e, z ^ e): quarter for z in (0, 1) for e in (0, 1)},
        constants={t: 1},
        functions={g_T: lambda z, e: e, g_Y: lambda t, z, e: z * e},
    ).extended(model),
    instead=[independent(Z, eps_T), independent(Z, eps_Y), independent(eps_T, eps_Y)],
)

adjustment = result(
    "adjustment", "Adjustment theorem", formula, kind="Theorem", counterexamples=[only_pairwise]
)

trial = structural_model({T: g_T(eps_T), Y: g_Y(T, eps_Y)})
lottery = independent(eps_T, eps_Y)

seeing_is_doing = theorem(
    Eq(E(Y, given=treated), E(Y, given=trial.do(T, t))),
    assuming=[trial, lottery, Gt(P(treated), 0), moments(1, Y, g_Y(t, eps_Y))],
    proof=calc(E(Y, given=treated))
    .eq(E(g_Y(T, eps_Y), given=treated), by=trial.equation(Y))
    .eq(E(g_Y(t, eps_Y), given=treated), by=on_event)
    .eq(E(g_Y(t, eps_Y)), by=[lottery, trial.equation(T)])
    .eq(E(Y, given=trial.do(T, t)), by=definition(trial.do(T, t))),
)

randomization = result("randomization", "Randomisation", seeing_is_doing)

adjusted_at_1 = E(E(Y, given=(Eq(T, 1), Z)))

common_cause = structural_model({T: U, Y: U})
hidden_cause = on_table(
    Table.independent({Z: coin, U: coin}).extended(common_cause),
    calc(adjusted_at_1 - E(Y, given=common_cause.do(T, 1)))
    .eq(1 - E(U), note="every treated case has $Y = 1$, but setting $T$ leaves $Y = U$")
    .eq(half, note="$U$ is a fair coin"),
    assuming=common_cause,
)

chain = structural_model({Z: abs(T - U), Y: Z})
mediator = on_table(
    Table.independent({T: coin, U: {0: 3 * quarter, 1: quarter}}).extended(chain),
    calc(adjusted_at_1 - E(Y, given=chain.do(T, 1)))
    .eq(E(Z) - E(1 - U), note="given $Z$, the treatment says nothing more about $Y$")
    .eq(-quarter, note="$Z$ is 1 half the time, and $U$ a quarter of the time"),
    assuming=chain,
)

twins = structural_model({T: Z, Y: T, Y_prime: Z})
no_overlap = on_table(
    Table.independent({Z: coin}).extended(twins),
    calc(E(Y, given=twins.do(T, 1)) - E(Y_prime, given=twins.do(T, 1)))
    .eq(1 - E(Z), note="setting $T$ moves $Y$ and does not move $Y'$")
    .eq(half, note="$Z$ is a fair coin"),
    assuming=[twins, Eq(Y, Y_prime)],
)

adjustment_failures = result(
    "adjustment-failures", "Three ways to fail", [hidden_cause, mediator, no_overlap], "Example"
)

# Kidney stones: T = 1 for open surgery, Z = 1 for a large stone, Y = 1 for success.
_study = load("kidney_stones_1986")
_groups = [
    (int(treatment == "open"), int(size == "large"))
    for treatment, size in zip(_study["treatment"], _study["stone_size"], strict=True)
]
cured = dict(zip(_groups, _study["successes"].tolist(), strict=True))
seen = dict(zip(_groups, _study["patients"].tolist(), strict=True))
stones = Table(
    [T, Z, Y],
    {
        (*group, y): Fraction(cured[group] if y else seen[group] - cured[group], sum(seen.values()))
        for group in sorted(seen)
        for y in (0, 1)
    },
)


def _counts(size: int) -> str:
    return " against ".join(f"{cured[arm, size]} of {seen[arm, size]}" for arm in (1, 0))


def _mixture(arm: int) -> Term:
    """A treatment's two success rates, each times its share of the treatment's patients."""
    small, large = (
        (as_term(seen[arm, size]) / (seen[arm, 0] + seen[arm, 1]))
        * (as_term(cured[arm, size]) / seen[arm, size])
        for size in (0, 1)
    )
    return as_term(small + large)


rate_open, rate_keyhole = (E(Y, given=(Eq(T, arm), Z)) for arm in (1, 0))

each_size = on_table(
    stones, calc(rate_open).gt(rate_keyhole, note=f"{_counts(0)}, and {_counts(1)}")
)

all_stones = on_table(
    stones,
    calc(E(Y, given=Eq(T, 1)))
    .eq(_mixture(1), note="most weight on large stones")
    .lt(_mixture(0), note="most weight on small stones")
    .eq(E(Y, given=Eq(T, 0)), note="tower property"),
)

simpson_reversal = result(
    "simpson-reversal", "Simpson's reversal", [each_size, all_stones], "Example"
)

# Exercises

Y_t = do(Y)

exchange = theorem(
    Eq(E(Y, given=(treated, Z)), E(Y_t, given=Z)),
    assuming=[model, separate_noises, positivity, finite],
    called="the first chain",
    proof=calc(E(Y, given=(treated, Z)))
    .eq(E(g_Y(T, Z, eps_Y), given=(treated, Z)), by=model.equation(Y))
    .eq(E(Y_t, given=(treated, Z)), by=[on_event, definition(Y_t)])
    .eq(E(Y_t, given=Z), by=[separate_noises, model.equation(T)]),
)

rebuilt = theorem(
    Eq(E(Y, given=do), adjusted),
    assuming=[model, separate_noises, positivity, finite],
    proof=calc(E(Y, given=do))
    .eq(E(Y_t), by=definition(do))
    .eq(E(E(Y_t, given=Z)), by=tower)
    .eq(adjusted, by=exchange),
)

tau, gamma = constants("tau gamma")
interaction = structural_model({T: g_T(Z, eps_T), Y: tau * T + gamma * T * Z + Z + eps_Y})
effect = E(Y, given=interaction.do(T, 1)) - E(Y, given=interaction.do(T, 0))

average_effect = theorem(
    Eq(effect, tau + gamma * E(Z)),
    assuming=[interaction, moments(1, Z, eps_Y)],
    proof=calc(effect)
    .eq(E(tau + gamma * Z + Z + eps_Y) - E(Z + eps_Y), by=definition(interaction.do(T, 1)))
    .eq(tau + gamma * E(Z), by=linearity),
)

wrong_weights = theorem(
    Eq(E(E(Y, given=(T, Z)), given=treated), E(Y, given=treated)),
    assuming=[moments(1, Y), Gt(P(treated), 0)],
    proof=calc(E(E(Y, given=(T, Z)), given=treated))
    .eq(E(indicator(treated) * E(Y, given=(T, Z))) / P(treated), by=definition(treated))
    .eq(E(indicator(treated) * Y) / P(treated), by=[take_out_known, tower])
    .eq(E(Y, given=treated), by=definition(treated)),
)

better_everywhere = Ge(rate_open, rate_keyhole)

sure_thing = theorem(
    Ge(E(Y, given=model.do(T, 1)), E(Y, given=model.do(T, 0))),
    assuming=[
        model,
        separate_noises,
        Gt(P(Eq(T, 1), given=Z), 0),
        Gt(P(Eq(T, 0), given=Z), 0),
        better_everywhere,
        moments(1, Y, g_Y(1, Z, eps_Y), g_Y(0, Z, eps_Y)),
    ],
    proof=calc(E(Y, given=model.do(T, 1)))
    .eq(E(rate_open), by=formula.at({t: 1}))
    .ge(E(rate_keyhole), by=[better_everywhere, monotonicity])
    .eq(E(Y, given=model.do(T, 0)), by=formula.at({t: 0})),
)

Y_0, Y_1 = random_variables("Y_0 Y_1")
one_is_seen = Eq(Y, T * Y_1 + (1 - T) * Y_0)

at_best = theorem(
    Le(E(Y_1), E(T * Y) + 1 - E(T)),
    assuming=[binary(T, Y_0, Y_1), one_is_seen],
    proof=calc(E(Y_1))
    .eq(E(T * Y_1) + E((1 - T) * Y_1), by=linearity)
    .eq(E(T * Y) + E((1 - T) * Y_1), by=[one_is_seen, binary(T, Y_0, Y_1)])
    .le(
        E(T * Y) + E(1 - T),
        by=[monotonicity, binary(T, Y_0, Y_1)],
        note="$Y_1$ is at most 1",
    )
    .eq(E(T * Y) + 1 - E(T), by=linearity),
)
