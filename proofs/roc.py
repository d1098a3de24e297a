"""ROC curves."""

from proofbook import *

from .two_classes import X, Y, c_FN, c_FP, g, h, half, labels, mean_is_probability, p
from .two_classes import cost as R

S, S_0, S_1 = random_variables("S S_0 S_1")
c, c_prime = constants("c c_prime")

pi = define("pi", P(Eq(Y, 1)))
TPR = define("TPR", P(Eq(h(X), 1), given=Eq(Y, 1)), of=h(X))
FPR = define("FPR", P(Eq(h(X), 1), given=Eq(Y, 0)), of=h(X))
both_classes = [Gt(pi, 0), Lt(pi, 1)]
setting = [*labels, *both_classes]

accuracy = theorem(
    Eq(P(Eq(h(X), Y)), pi * TPR + (1 - pi) * (1 - FPR)),
    assuming=setting,
    called="accuracy",
    proof=calc(P(Eq(h(X), Y)))
    .eq(P(Eq(h(X), 1), Eq(Y, 1)) + P(Eq(h(X), 0), Eq(Y, 0)), by=[binary(Y), linearity])
    .eq(
        pi * P(Eq(h(X), 1), given=Eq(Y, 1)) + P(Eq(Y, 0)) * P(Eq(h(X), 0), given=Eq(Y, 0)),
        by=definition(Eq(Y, 1)),
    )
    .eq(pi * TPR + (1 - pi) * (1 - FPR), by=[*labels, linearity]),
)

accuracy_identity = result("accuracy-identity", "Accuracy is a weighted average", accuracy)

y = constants("y")
lower = Le(c_prime, c)
occurs = Gt(P(Eq(Y, y)), 0)

rates_rise = theorem(
    Ge(P(Gt(S, c_prime), given=Eq(Y, y)), P(Gt(S, c), given=Eq(Y, y))),
    assuming=[lower, occurs],
    proof=calc(P(Gt(S, c_prime), given=Eq(Y, y)))
    .eq(E(indicator(Gt(S, c_prime)) * indicator(Eq(Y, y))) / P(Eq(Y, y)), by=definition(Eq(Y, y)))
    .ge(
        E(indicator(Gt(S, c)) * indicator(Eq(Y, y))) / P(Eq(Y, y)),
        by=[lower, cases, monotonicity],
    )
    .eq(P(Gt(S, c), given=Eq(Y, y)), by=definition(Eq(Y, y))),
)

roc_monotone = result("roc-monotone", "Both rates rise together", rates_rise)

h_c = define("h_c", indicator(Gt(p, c)), of=X)
worth = (1 - c) * pi * TPR - c * (1 - pi) * FPR

trade = theorem(
    Eq(worth, E(h(X) * (p - c))),
    assuming=setting,
    proof=calc(worth)
    .eq(
        E((1 - c) * h(X) * Y - c * h(X) * (1 - Y)),
        by=[*labels, linearity],
        note="true and false alarms, as shares of all cases",
    )
    .eq(E(h(X) * (Y - c)))
    .eq(E(h(X) * (p - c)), by=[tower, take_out_known, linearity, mean_is_probability]),
)

in_range = [Ge(c, 0), Lt(c, 1)]
no_more_alarms = Le(FPR, FPR(h_c))

gain = theorem(
    Le((1 - c) * pi * TPR, (1 - c) * pi * TPR(h_c)),
    assuming=[*setting, *in_range, no_more_alarms],
    proof=calc((1 - c) * pi * TPR)
    .eq(E(h(X) * (p - c)) + c * (1 - pi) * FPR, by=trade)
    .le(
        E(h_c * (p - c)) + c * (1 - pi) * FPR,
        by=[binary(h(X)), cases, monotonicity],
        note="$h_c$ keeps exactly the positive terms",
    )
    .le(
        E(h_c * (p - c)) + c * (1 - pi) * FPR(h_c),
        by=[no_more_alarms, Ge(c, 0), nonnegative(c * (1 - pi))],
    )
    .eq((1 - c) * pi * TPR(h_c), by=trade.at({h(X): h_c})),
)

most_powerful = theorem(
    Le(TPR, TPR(h_c)),
    assuming=[*setting, *in_range, no_more_alarms],
    proof=calc(TPR).le(TPR(h_c), by=[gain, Lt(c, 1)]),
)

neyman_pearson = result("neyman-pearson", "Neyman–Pearson lemma", most_powerful, kind="Theorem")

k = define("k", (1 - pi) * c_FP / (pi * c_FN))
costly_miss = Gt(c_FN, 0)

cost_from_rates = theorem(
    Eq(R, pi * c_FN * (1 - TPR + k * FPR)),
    assuming=[*setting, costly_miss],
    proof=calc(R)
    .eq(c_FP * (1 - pi) * FPR + c_FN * pi * (1 - TPR), by=[*labels, linearity])
    .eq(pi * c_FN * (1 - TPR + k * FPR), by=definition(k)),
)

cheapest = Le(R(g(X)), R)

under_the_line = theorem(
    Le(TPR, TPR(g(X)) + k * (FPR - FPR(g(X)))),
    assuming=[*setting, costly_miss, binary(g(X)), cheapest],
    proof=calc(TPR)
    .eq(1 + k * FPR - R / (pi * c_FN), by=cost_from_rates)
    .le(1 + k * FPR - R(g(X)) / (pi * c_FN), by=[cheapest, costly_miss])
    .eq(TPR(g(X)) + k * (FPR - FPR(g(X))), by=cost_from_rates.at({h(X): g(X)})),
)

roc_tangent = result("roc-tangent", "The cheapest point", [cost_from_rates, under_the_line])

wins = indicator(Gt(S_1, S_0)) + half * indicator(Eq(S_1, S_0))
height = define("H", average(wins, over=S_1), of=S_0)
ranking = P(Gt(S_1, S_0)) + half * P(Eq(S_1, S_0))

area = theorem(
    Eq(E(height), ranking),
    assuming=[independent(S_0, S_1)],
    proof=calc(E(height))
    .eq(E(E(wins, given=S_0)), by=freezing)
    .eq(E(wins), by=tower)
    .eq(ranking, by=linearity),
)

auc_ranking = result("auc-ranking", "Area as a chance of ranking correctly", area, kind="Theorem")

# Exercises

precision = theorem(
    Eq(P(Eq(Y, 1), given=Eq(h(X), 1)), pi * TPR / (pi * TPR + (1 - pi) * FPR)),
    assuming=[*setting, Gt(P(Eq(h(X), 1)), 0)],
    proof=calc(P(Eq(Y, 1), given=Eq(h(X), 1)))
    .eq(P(Eq(Y, 1), Eq(h(X), 1)) / P(Eq(h(X), 1)), by=definition(Eq(h(X), 1)))
    .eq(pi * TPR / (pi * TPR + (1 - pi) * FPR), by=[binary(Y), linearity]),
)

blind = independent(X, Y)

diagonal = theorem(
    Eq(TPR, FPR),
    assuming=[Gt(P(Eq(Y, 1)), 0), Gt(P(Eq(Y, 0)), 0), blind],
    proof=calc(TPR).eq(P(Eq(h(X), 1)), by=blind).eq(FPR, by=blind),
)

reversed_ranking = P(Gt(-S_1, -S_0)) + half * P(Eq(-S_1, -S_0))

reversed_score = theorem(
    Eq(reversed_ranking, 1 - ranking),
    proof=calc(reversed_ranking)
    .eq(P(Lt(S_1, S_0)) + half * P(Eq(S_1, S_0)))
    .eq(1 - P(Gt(S_1, S_0)) - P(Eq(S_1, S_0)) + half * P(Eq(S_1, S_0)), by=linearity)
    .eq(1 - ranking),
)
