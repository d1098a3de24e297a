import sympy as sp

from proofbook import E, Ge, Var, calc, for_family, moments, nonnegative, result, theorem

from .means import Y, mu, spread

bound = theorem(
    Ge(E(Y**2), mu**2),
    assuming=moments(2, Y),
    proof=calc(E(Y**2)).eq(Var(Y) + mu**2, by=spread).ge(mu**2, by=nonnegative(Var(Y))),
)

p = sp.Symbol("p", positive=True)
coins = for_family("a coin with chance $p$", p - p**2).eq(p * (1 - p), "factorise")

nonnegative_spread = result("nonnegative-spread", "Éclat of squares", [bound, coins], "Theorem")
