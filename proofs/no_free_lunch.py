"""No free lunch."""

from itertools import product

from proofbook import *
from proofbook.syntax.terms import Term

from . import averages

# The points are 1, ..., N. F labels them, S flags those in the training set, and U is the learner's
# own coins. A learner is given a point, its coins, which points were seen, and their labels.
N = size("N")
i, j = indices("i j", over=N)
F, S = random_variables("F S", over=N)
U, y = random_variables("U"), constants("y", over=N)
A, B = function("A"), function("B")
half, quarter = Fraction(1, 2), Fraction(1, 4)

fair_labels = for_all(i, Eq(P(Eq(F[i], 1)), half))
zero_or_one, a_labelling = binary(F), binary(y)
tossed = [zero_or_one, independent(F), fair_labels]

equally_likely = theorem(
    Eq(P(for_all(i, Eq(F[i], y[i]))), 1 / 2**N),
    assuming=[*tossed, a_labelling],
    called="every labelling is equally likely",
    proof=calc(P(for_all(i, Eq(F[i], y[i]))))
    .eq(Product(P(Eq(F[i], y[i])), i), by=independent(F))
    .eq(Product(half, i), by=[fair_labels, binary(F), binary(y), linearity])
    .eq(1 / 2**N),
)

shown = family(S[j] * F[j], j)
answer = define("F_hat", A(i, U, S, shown), of=i)
blind = define("G", A(i, U, S, family(indicator(Ne(j, i)) * S[j] * F[j], j)), of=i)
V = define("V", indicator(Eq(S[i], 0)), of=i)
M = define("M", Sum(V, i))
wrong = indicator(Ne(answer, F[i]))
error = define("L", 1 / M * Sum(V * wrong, i))

no_peeking = independent(F, (S, U))
names_a_label = for_all(i, binary(answer))
something_unseen = Ge(M, 1)
learner = [*tossed, no_peeking, names_a_label]


def _if_unseen(term: Term) -> Term:
    return E(V * term, given=S)


one_point = theorem(
    Eq(_if_unseen(wrong), half * V),
    assuming=learner,
    called="an unseen label is a coin toss",
    proof=calc(_if_unseen(wrong))
    .eq(
        _if_unseen(indicator(Ne(blind, F[i]))),
        by=on_event,
        note="an unseen label is not among the learner's inputs",
    )
    .eq(
        _if_unseen(F[i] * indicator(Ne(blind, 1)) + (1 - F[i]) * indicator(Ne(blind, 0))),
        by=binary(F),
    )
    .eq(
        half * _if_unseen(indicator(Ne(blind, 1)) + indicator(Ne(blind, 0))),
        by=[fair_labels, independent(F), no_peeking, binary(F), linearity],
        note="$F_i$ is independent of all the rest",
    )
    .eq(
        half * _if_unseen(indicator(Ne(answer, 1)) + indicator(Ne(answer, 0))),
        by=on_event,
        note="as in the first line",
    )
    .eq(
        half * V,
        by=[take_out_known, names_a_label],
        note="a guess differs from just one of the two labels",
    ),
)

half_wrong = theorem(
    Eq(E(error), half),
    assuming=[*learner, something_unseen],
    called="no free lunch",
    proof=calc(E(error))
    .eq(
        E(1 / M * Sum(_if_unseen(wrong), i)),
        by=[tower, take_out_known, linearity],
        note="fix the training set first",
    )
    .eq(E(1 / M * Sum(half * V, i)), by=one_point)
    .eq(half, by=definition(M)),
)


(x, u), (flags, told) = constants("x u"), vectors("s t")


def _two_points(rows: dict[tuple[int, ...], Fraction], rule: object) -> Table:
    """Rows of (F_1, F_2, S_1, S_2), for a learner that tosses no coins."""
    filled = {(0, row[:2], row[2:]): chance for row, chance in rows.items()}
    return Table([U, F, S], filled, constants={N: 2}, functions={A(x, u, flags, told): rule})


smooth_world = without(
    "Neighbours agree, so copying works",
    half_wrong,
    independent(F),
    _two_points({(0, 0, 1, 0): half, (1, 1, 1, 0): half}, flags @ told),
)
_rare = {0: Fraction(9, 10), 1: Fraction(1, 10)}
lopsided_world = without(
    "One label is the safer bet",
    half_wrong,
    fair_labels,
    _two_points({(a, b, 1, 0): _rare[a] * _rare[b] for a, b in product(_rare, _rare)}, 0),
)
helpful_teacher = without(
    "The choice of examples is a clue",
    half_wrong,
    no_peeking,
    _two_points({(a, b, a, 1 - a): quarter for a, b in product(_rare, _rare)}, 0),
)

no_free_lunch = result(
    "no-free-lunch",
    "No free lunch",
    [half_wrong, equally_likely],
    kind="Theorem",
    counterexamples=[smooth_world, lopsided_world, helpful_teacher],
)

rival = define("F_tilde", B(i, U, S, shown), of=i)
rival_error = define("L_tilde", 1 / M * Sum(V * indicator(Ne(rival, F[i])), i))
R_A = define("R_A", E(error, given=F))
R_B = define("R_B", E(rival_error, given=F))
two_learners = [*learner, something_unseen, for_all(i, binary(rival))]

same_average = theorem(
    Eq(E(R_B - R_A), 0),
    assuming=two_learners,
    called="the gains and losses cancel",
    proof=calc(E(R_B - R_A))
    .eq(E(rival_error) - E(error), by=[tower, linearity])
    .eq(0, by=[half_wrong, half_wrong.at({A: B})], note="each is one half"),
)

never_worse = Le(R_A, R_B)

never_better = theorem(
    Eq(R_A, R_B),
    assuming=[*two_learners, never_worse],
    proof=calc(R_A).eq(R_B, by=[vanishes(R_B - R_A), never_worse, same_average]),
)

no_uniform_winner = result(
    "no-uniform-winner", "No uniform winner", [same_average, never_better], kind="Corollary"
)

# A list of K classifiers h(k, x), and n cases. H is the number of the one that is chosen.
K, n, case = size("K"), averages.n, averages.i
k, other = indices("k j", over=K)
features, labels = random_variables("X Y", over=n)
H, Delta = random_variables("H Delta")
h, delta = function("h"), constants("delta")

mistake = indicator(Ne(h(k, features[case]), labels[case]))
R = define("R", P(Ne(h(k, features[1]), labels[1])), of=k)
R_hat = define("R_hat", 1 / n * Sum(mistake, case), of=k)
w = define("w", sqrt(log(2 * K / delta) / (2 * n)))
drawn, small_chance = iid((features, labels)), [Gt(delta, 0), Lt(delta, 1)]
misleads = Ge(abs(R_hat - R), w)
some_mislead = for_some(k, misleads)
each_event = {averages.n: K, averages.A: family(indicator(misleads), k)}

seldom_misleads = theorem(
    Le(P(misleads), delta / K),
    assuming=[drawn, *small_chance],
    called="one classifier seldom misleads",
    proof=calc(P(misleads))
    .eq(P(Ge(abs(R_hat - E(R_hat)), w)), by=[linearity, drawn], note="each mistake has mean $R_k$")
    .le(
        2 * exp(-2 * n * w**2),
        by=averages.two_sided.at({averages.X: family(mistake, case), averages.w: w}),
    )
    .eq(delta / K, by=definition(w)),
)

none_misleads = theorem(
    Le(P(some_mislead), delta),
    assuming=[drawn, *small_chance],
    called="bad samples are rare",
    proof=calc(P(some_mislead))
    .le(Sum(P(misleads), k), by=averages.union_bound.at(each_event))
    .le(Sum(delta / K, k), by=[seldom_misleads, monotonicity])
    .eq(delta),
)

bad = define("Z", indicator(some_mislead))

within = theorem(
    Le(abs(R_hat[other] - R[other]), w + bad),
    assuming=small_chance,
    called="each training error is close",
    proof=calc(abs(R_hat[other] - R[other]))
    .le(
        w + indicator(Ge(abs(R_hat[other] - R[other]), w)),
        by=cases,
        note="two error rates differ by at most 1",
    )
    .le(w + bad, by=averages.one_of_many.at({**each_event, averages.j: other})),
)

chosen = indicator(Eq(H, k))
R_H, R_hat_H = define("R_H", Sum(chosen * R, k)), define("R_hat_H", Sum(chosen * R_hat, k))
on_the_list, looks_best = Eq(Sum(chosen, k), 1), for_all(k, Le(R_hat_H, R_hat))

nearly_best = theorem(
    Le(R_H, R[other] + 2 * (w + bad)),
    assuming=[*small_chance, on_the_list, looks_best],
    called="the winner is nearly the best",
    proof=calc(R_H)
    .le(Sum(chosen * (R_hat + w + bad), k), by=[within, monotonicity, cases])
    .eq(R_hat_H + w + bad, by=on_the_list)
    .le(R_hat[other] + w + bad, by=looks_best)
    .le(R[other] + 2 * (w + bad), by=[within, cases]),
)

probably_nearly_best = theorem(
    Ge(P(Le(R_H, R[other] + 2 * w)), 1 - delta),
    assuming=[drawn, *small_chance, on_the_list, looks_best],
    proof=calc(P(Le(R_H, R[other] + 2 * w)))
    .ge(E(1 - bad), by=[nearly_best, cases, monotonicity], note="it holds whenever $Z = 0$")
    .eq(1 - P(some_mislead), by=linearity)
    .ge(1 - delta, by=none_misleads),
)

finite_class_bound = result(
    "finite-class-bound", "What a short list buys", [probably_nearly_best, none_misleads]
)

risk = define("R", E(1 / N * Sum(wrong, i), given=F))
sees_half = Ge(M, N / 2)

hard_on_average = theorem(
    Ge(E(risk), quarter),
    assuming=[*learner, sees_half],
    called="the mean over labellings",
    proof=calc(E(risk))
    .eq(E(1 / N * Sum(wrong, i)), by=tower)
    .ge(E(1 / N * Sum(V * wrong, i)), by=monotonicity, note="count only unseen points")
    .eq(E(1 / N * Sum(_if_unseen(wrong), i)), by=[tower, linearity])
    .eq(E(M) / (2 * N), by=[one_point, linearity])
    .ge(quarter, by=[sees_half, monotonicity]),
)

at_most_one = theorem(
    Le(risk, 1),
    called="a risk is at most 1",
    proof=calc(risk)
    .le(E(1 / N * Sum(1, i), given=F), by=monotonicity, note="at worst, all are wrong")
    .eq(1),
)

some_problem_is_hard = theorem(
    Gt(P(Ge(risk, quarter)), 0),
    assuming=[*learner, sees_half],
    proof=calc(P(Ge(risk, quarter)))
    .gt(
        E(risk - quarter),
        by=[at_most_one, cases, monotonicity],
        note=r"$R - 1/4$ is below 1 on the event, and below 0 off it",
    )
    .ge(0, by=[hard_on_average, linearity]),
)

hard_problem = result(
    "hard-problem", "A hard problem", [hard_on_average, some_problem_is_hard], kind="Theorem"
)

# One test point X and its label Y, and the training data D.
X, Y, D = random_variables("X Y D")

guess = define("Y_hat", A(X, D, U))
fair = Eq(P(Eq(Y, 1)), half)
unseen = independent(Y, (X, D, U))
coin = [binary(Y), fair, unseen]

coin_toss = theorem(
    Eq(P(Ne(Y, guess)), half),
    assuming=[*coin, binary(guess)],
    called="one coin",
    proof=calc(P(Ne(Y, guess)))
    .eq(E(Y * (1 - guess) + (1 - Y) * guess), by=[binary(Y), binary(guess)])
    .eq(E(guess) + E(Y * (1 - 2 * guess)), by=linearity)
    .eq(E(guess) + E(Y) * E(1 - 2 * guess), by=unseen)
    .eq(E(guess) + half * E(1 - 2 * guess), by=[fair, binary(Y)])
    .eq(half, by=linearity),
)


# Exercises

pi = define("pi", P(Eq(Y, 1)))

biased_coin = theorem(
    Eq(P(Ne(Y, guess)), pi + (1 - 2 * pi) * E(guess)),
    assuming=[binary(Y), unseen, binary(guess)],
    proof=calc(P(Ne(Y, guess)))
    .eq(E(Y + (1 - 2 * Y) * guess), by=[binary(Y), binary(guess)])
    .eq(E(Y) + E(1 - 2 * Y) * E(guess), by=[linearity, unseen])
    .eq(pi + (1 - 2 * pi) * E(guess), by=[linearity, binary(Y)]),
)

lunch_by_conditioning = theorem(
    Eq(P(Ne(Y, guess)), half),
    assuming=[*coin, binary(guess)],
    proof=calc(P(Ne(Y, guess)))
    .eq(E(guess + (1 - 2 * guess) * Y), by=[binary(Y), binary(guess)])
    .eq(E(E(guess + (1 - 2 * guess) * Y, given=(X, D, U))), by=tower)
    .eq(E(guess + (1 - 2 * guess) * E(Y, given=(X, D, U))), by=[linearity, take_out_known])
    .eq(E(guess + (1 - 2 * guess) * E(Y)), by=unseen)
    .eq(half, by=[fair, binary(Y)]),
)

f = function("f")
forecast = f(X, D, U)

no_free_forecast = theorem(
    Eq(E((Y - forecast) ** 2), Fraction(1, 4) + E((forecast - half) ** 2)),
    assuming=[*coin, moments(2, forecast)],
    proof=calc(E((Y - forecast) ** 2))
    .eq(E(Y) - 2 * E(Y * forecast) + E(forecast**2), by=[linearity, binary(Y)])
    .eq(E(Y) - 2 * E(Y) * E(forecast) + E(forecast**2), by=unseen)
    .eq(half - E(forecast) + E(forecast**2), by=[fair, binary(Y)])
    .eq(Fraction(1, 4) + E((forecast - half) ** 2), by=linearity),
)

half_the_unseen = theorem(
    Eq(E(Sum(V * wrong, i)), E(M) / 2),
    assuming=learner,
    proof=calc(E(Sum(V * wrong, i)))
    .eq(Sum(E(V * wrong), i), by=linearity)
    .eq(Sum(E(_if_unseen(wrong)), i), by=tower)
    .eq(Sum(E(half * V), i), by=one_point)
    .eq(E(M) / 2, by=linearity),
)

W = random_variables("W")
eighth = Fraction(1, 8)
a_rate, large_mean = Le(W, 1), Ge(E(W), quarter)

often_bad = theorem(
    Ge(P(Gt(W, eighth)), Fraction(1, 7)),
    assuming=[moments(1, W), a_rate, large_mean],
    proof=calc(P(Gt(W, eighth)))
    .ge(E((8 * W - 1) / 7), by=[monotonicity, a_rate, cases], note="the line lies under the step")
    .eq((8 * E(W) - 1) / 7, by=linearity)
    .ge(Fraction(1, 7), by=large_mean),
)
