"""Likelihood: what it aims at, how it is maximised, and what a good fit buys."""

from proofbook import *

from . import averages, bayes_classifier, scores, two_classes

X, Y = random_variables("X Y")
f = function("f")
mu = define("mu", E(X))
slope = define("s", right_derivative(f, mu))

jensen = theorem(
    Ge(E(f(X)), f(E(X))),
    assuming=[convex(f), moments(1, X, f(X))],
    called="Jensen's inequality",
    proof=calc(E(f(X)))
    .ge(
        E(f(mu) + slope * (X - mu)),
        by=[convex(f), monotonicity],
    )
    .eq(f(mu) + slope * (E(X) - mu), by=linearity)
    .eq(f(E(X)), by=definition(mu)),
)

jensen_result = result("jensen", "Jensen's inequality", jensen, kind="Lemma")

K = size("K")
k, j = indices("k j", over=K)
q = function("q")
p_k = define("p", P(Eq(Y, k), given=X), of=(k, X))
# A class may be impossible. Its chance is then read as 1 inside a logarithm, so that 0 log 0 = 0.
p_tilde = define("p_tilde", p_k + indicator(Eq(p_k, 0)), of=(k, X))
a_class = Eq(Sum(p_k, k), 1)
positive, adds_up = for_all(k, Gt(q(k, X), 0)), Eq(Sum(q(k, X), k), 1)
finite = [for_all(k, moments(1, log(p_tilde))), for_all(k, moments(1, log(q(k, X))))]
ratio = log(p_tilde / q(k, X))
divergence = define("D", Sum(p_k * ratio, k), of=X)
of_model = define("ell_q", E(Sum(indicator(Eq(Y, k)) * log(q(k, X)), k)))
of_truth = define("ell_p", E(Sum(indicator(Eq(Y, k)) * log(p_tilde), k)))

shortfall = theorem(
    Eq(of_truth - of_model, E(divergence)),
    assuming=[positive, *finite],
    called="the shortfall",
    proof=calc(of_truth - of_model)
    .eq(Sum(E(indicator(Eq(Y, k)) * ratio), k), by=linearity, note="subtract the logarithms")
    .eq(Sum(E(p_k * ratio), k), by=[tower, take_out_known], note="average within strips")
    .eq(E(divergence), by=linearity),
)

gibbs = theorem(
    Ge(divergence, 0),
    assuming=[a_class, positive, adds_up],
    called="Gibbs's inequality",
    proof=calc(divergence)
    .ge(
        Sum(p_k * (1 - q(k, X) / p_tilde), k),
        by=[convexity, monotonicity],
        note=r"$\log u \ge 1 - 1/u$",
    )
    .ge(
        Sum(p_k - q(k, X), k), by=[monotonicity, positive], note="a term with $p = 0$ falls to $-q$"
    )
    .eq(0, by=[a_class, adds_up]),
)

truth_is_best = theorem(
    Le(of_model, of_truth),
    assuming=[a_class, positive, adds_up, *finite],
    proof=calc(of_model).eq(of_truth - E(divergence), by=shortfall).le(of_truth, by=gibbs),
)

slack = define("G", p_k * ratio - (p_k - q(k, X)), of=(k, X))
as_good = Ge(of_model, of_truth)
tied = [a_class, positive, adds_up, *finite, as_good]

never_negative = theorem(
    Ge(slack, 0),
    assuming=positive,
    called="no slack is negative",
    proof=calc(slack).ge(0, by=convexity, note=r"$\log u \ge 1 - 1/u$"),
)

no_slack = theorem(
    Le(slack(j, X), 0),
    assuming=tied,
    called="no term has any slack",
    proof=calc(slack(j, X))
    .le(
        Sum(slack, k),
        by=[never_negative, nonnegative(Sum(indicator(Ne(k, j)) * slack, k))],
        note="add the others",
    )
    .eq(divergence, by=[a_class, adds_up], note="both sets of chances add up to 1")
    .eq(0, by=[vanishes(divergence), gibbs, shortfall, as_good]),
)

only_the_truth = theorem(
    Eq(P(Ne(q(j, X), p_k(j, X))), 0),
    assuming=tied,
    proof=calc(P(Ne(q(j, X), p_k(j, X))))
    .eq(
        P(Gt(slack(j, X), 0)),
        by=[convexity, cases],
        note="the bound is strict unless $u = 1$",
    )
    .eq(0, by=no_slack),
)

likelihood_target = result(
    "likelihood-target",
    "What likelihood aims at",
    [truth_is_best, shortfall, gibbs, only_the_truth],
    kind="Theorem",
)

s, t, w, h = constants("s t w h")
chance = define("sigma", exp(s) / (1 + exp(s)), of=s)

chord = theorem(
    Ge(1 - w + w * exp(h), exp(w * h)),
    assuming=[Ge(w, 0), Le(w, 1)],
    called="the exponential is below its chord",
    proof=calc(1 - w + w * exp(h)).ge(exp(w * h), by=[Ge(w, 0), Le(w, 1), convexity]),
)

tangent = theorem(
    Ge(log(1 + exp(t)), log(1 + exp(s)) + chance * (t - s)),
    called="the curve is above its tangent",
    proof=calc(log(1 + exp(t)))
    .eq(log(1 + exp(s)) + log(1 - chance + chance * exp(t - s)), by=definition(chance))
    .ge(
        log(1 + exp(s)) + log(exp(chance * (t - s))),
        by=[chord.at({w: chance, h: t - s}), monotonicity],
    )
    .eq(log(1 + exp(s)) + chance * (t - s)),
)

n = size("n")
i = indices("i", over=n)
x, y = vectors("x", over=n), constants("y", over=n)
b, beta, u, g = vectors("b beta u g")
J = define("J", Sum(log(1 + exp(x[i] @ b)) - y[i] * (x[i] @ b), i), of=b)
fitted = chance(x[i] @ beta)
orthogonal = Eq(Sum((y[i] - fitted) * x[i], i), 0)
first_order = Sum((y[i] - fitted) * (x[i] @ (b - beta)), i)

above_tangent = theorem(
    Ge(J, J(beta) - first_order),
    called="the loss is above its tangent plane",
    proof=calc(J)
    .ge(
        Sum(log(1 + exp(x[i] @ beta)) + fitted * (x[i] @ (b - beta)) - y[i] * (x[i] @ b), i),
        by=[tangent.at({s: x[i] @ beta, t: x[i] @ b}), monotonicity],
    )
    .eq(J(beta) - first_order, by=definition(J(beta))),
)

lowest = theorem(
    Ge(J, J(beta)),
    assuming=orthogonal,
    proof=calc(J).ge(J(beta) - first_order, by=above_tangent).eq(J(beta), by=orthogonal),
)

labelled_01, separated = binary(y), for_all(i, Gt((2 * y[i] - 1) * (x[i] @ u), 0))

no_minimum = theorem(
    Gt(J, J(b + u)),
    assuming=[labelled_01, separated],
    proof=calc(J)
    .ge(
        J(b + u) + Sum((y[i] - chance(x[i] @ (b + u))) * (x[i] @ u), i),
        by=above_tangent.at({beta: b + u}),
    )
    .gt(J(b + u), by=[cases, labelled_01, separated, monotonicity], note="every term is positive"),
)

_coin = averages.coin_bound

any_rate = theorem(
    Le(1 - w + w * exp(h), exp(w * h + h**2 / 8)),
    assuming=[Ge(w, 0), Le(w, 1)],
    called="the wider bound for a coin",
    proof=calc(1 - w + w * exp(h)).le(
        exp(w * h + h**2 / 8),
        by=[*(_coin.at({averages.p: each, averages.t: abs(h)}) for each in (w, 1 - w)), cases],
    ),
)

parabola = theorem(
    Le(log(1 + exp(t)), log(1 + exp(s)) + chance * (t - s) + (t - s) ** 2 / 8),
    called="the curve is under a parabola",
    proof=calc(log(1 + exp(t)))
    .eq(log(1 + exp(s)) + log(1 - chance + chance * exp(t - s)), by=definition(chance))
    .le(
        log(1 + exp(s)) + log(exp(chance * (t - s) + (t - s) ** 2 / 8)),
        by=[any_rate.at({w: chance, h: t - s}), monotonicity],
    )
    .eq(log(1 + exp(s)) + chance * (t - s) + (t - s) ** 2 / 8),
)

along = Sum((y[i] - fitted) * (x[i] @ u), i)
pull, bend = define("r", along), define("c", 1 + Sum((x[i] @ u) ** 2, i))
a_lowest_point = for_all(b, Ge(J, J(beta)))

under_parabola = theorem(
    Le(J(beta + t * u), J(beta) - t * pull + t**2 * bend / 8),
    called="the loss is under a parabola",
    proof=calc(J(beta + t * u)).le(
        J(beta) - t * pull + t**2 * bend / 8,
        by=[parabola.at({s: x[i] @ beta, t: x[i] @ (beta + t * u)}), monotonicity],
    ),
)

no_pull = theorem(
    Le(pull**2, 0),
    assuming=a_lowest_point,
    called="no step gains",
    proof=calc(pull**2)
    .le(
        bend / 2 * (J(beta) - J(beta + 4 * pull / bend * u)),
        by=under_parabola.at({t: 4 * pull / bend}),
    )
    .le(0, by=a_lowest_point.at({b: beta + 4 * pull / bend * u})),
)

balanced = theorem(
    Eq(along, 0),
    assuming=a_lowest_point,
    proof=calc(along).eq(pull, by=definition(pull)).eq(0, by=no_pull),
)

logistic_fit = result(
    "logistic-fit", "The logistic fit", [lowest, no_minimum, balanced], kind="Theorem"
)

F = function("F")
L = constants("L")
smooth = for_all(u, Le(F(b + u), F(b) + g @ u + L / 2 * (u @ u)))

descent = theorem(
    Le(F(b - g / L), F(b) - (g @ g) / (2 * L)),
    assuming=[Gt(L, 0), smooth],
    proof=calc(F(b - g / L))
    .le(F(b) - (g @ g) / L + (g @ g) / (2 * L), by=smooth.at({u: -g / L}), note="at $u = -g/L$")
    .eq(F(b) - (g @ g) / (2 * L)),
)

gradient_descent = result("gradient-descent", "One step downhill", descent)

# Pinsker's inequality. The forecast c is tilted to v, by multiplying its odds by exp(t).
a, c = constants("a c")
U, V, phi, entropy = scores.U, scores.V, scores.phi, scores.entropy
chances = [Ge(a, 0), Le(a, 1), Gt(c, 0), Lt(c, 1)]
d = define("d", phi(U) + phi(1 - U) - U * log(V) - (1 - U) * log(1 - V), of=(U, V))
total = 1 - c + c * exp(t)
tilted = define("v", c * exp(t) / total)
_gibbs = scores.two_tangents

tilting = theorem(
    Ge(d(a, c), (a - c) * t - t**2 / 8),
    assuming=chances,
    called="tilting the forecast",
    proof=calc(d(a, c))
    .eq(d(a, tilted) + a * t - log(total), by=definition(tilted))
    .ge(
        a * t - log(total),
        by=[_gibbs.at({U: a, V: tilted}), _gibbs.at({U: 1 - a, V: 1 - tilted})],
    )
    .ge(a * t - log(exp(c * t + t**2 / 8)), by=[any_rate.at({w: c, h: t}), monotonicity])
    .eq((a - c) * t - t**2 / 8),
)

pinsker = theorem(
    Ge(d(a, c), 2 * (c - a) ** 2),
    assuming=chances,
    called="Pinsker's inequality",
    proof=calc(d(a, c)).ge(2 * (c - a) ** 2, by=tilting.at({t: 4 * (a - c)})),
)

p, p_hat = two_classes.p, bayes_classifier.p_hat
R, h_hat, h_star = bayes_classifier.R, bayes_classifier.h_hat, bayes_classifier.h_star
log_loss = define("R_log", E(-Y * log(p_hat(X)) - (1 - Y) * log(1 - p_hat(X))), of=p_hat(X))
excess = log_loss - E(entropy)
uncertain = [Gt(p_hat(X), 0), Lt(p_hat(X), 1)]
hedged = [binary(Y), *uncertain, moments(1, log(p_hat(X)), log(1 - p_hat(X)))]
miss = p_hat(X) - p

close_in_square = theorem(
    Ge(excess, 2 * E(miss**2)),
    assuming=hedged,
    called="log loss bounds the squared gap",
    proof=calc(excess)
    .eq(
        E(-p * log(p_hat(X)) - (1 - p) * log(1 - p_hat(X))) - E(entropy),
        by=scores.log_by_strips.at({scores.q(X): p_hat(X)}),
    )
    .ge(2 * E(miss**2), by=[pinsker.at({a: p, c: p_hat(X)}), monotonicity]),
)

few_more_errors = theorem(
    Le(R(h_hat) - R(h_star), sqrt(2 * excess)),
    assuming=hedged,
    proof=calc(R(h_hat) - R(h_star))
    .le(2 * E(abs(miss)), by=bayes_classifier.plug_in)
    .le(
        2 * sqrt(E(miss**2)),
        by=[nonnegative(Var(abs(miss))), linearity],
    )
    .le(sqrt(2 * excess), by=close_in_square),
)

log_loss_bound = result("log-loss-bound", "From log loss to errors", few_more_errors, "Theorem")

# Exercises

mean_of_log = theorem(
    Le(E(log(X)), log(E(X))),
    assuming=[Gt(X, 0), Gt(E(X), 0), moments(1, X, log(X))],
    proof=calc(E(log(X)))
    .le(E(log(E(X)) + (X - E(X)) / E(X)), by=[convexity, monotonicity])
    .eq(log(E(X)), by=linearity),
)

mean_of_reciprocal = theorem(
    Ge(E(1 / X), 1 / E(X)),
    assuming=[Gt(X, 0), Gt(E(X), 0), moments(1, X, 1 / X)],
    proof=calc(E(1 / X))
    .eq(E(2 / E(X) - X / E(X) ** 2 + (X - E(X)) ** 2 / (X * E(X) ** 2)))
    .ge(E(2 / E(X) - X / E(X) ** 2), by=[monotonicity, Gt(X, 0)], note="drop a nonnegative term")
    .eq(1 / E(X), by=linearity),
)

mirror = theorem(
    Eq(chance(-s), 1 - chance),
    proof=calc(chance(-s))
    .eq(exp(-s) / (1 + exp(-s)), by=definition(chance(-s)))
    .eq(1 / (1 + exp(s)), note="multiply above and below by $e^s$")
    .eq(1 - chance, by=definition(chance)),
)

below_tangent, a_minimum = Ge(F(beta), F(b) + g @ (beta - b)), Le(F(beta), F(b - g / L))
away = b - beta

never_further = theorem(
    Le((away - g / L) @ (away - g / L), away @ away),
    assuming=[Gt(L, 0), smooth, below_tangent, a_minimum],
    proof=calc((away - g / L) @ (away - g / L))
    .eq(away @ away - 2 / L * (g @ away - (g @ g) / (2 * L)), note="expand the square")
    .le(away @ away - 2 / L * (F(b) - F(beta) - (g @ g) / (2 * L)), by=[below_tangent, Gt(L, 0)])
    .le(away @ away - 2 / L * (F(b - g / L) - F(beta)), by=[Gt(L, 0), descent])
    .le(away @ away, by=[a_minimum, Gt(L, 0)]),
)
