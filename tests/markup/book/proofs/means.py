from proofbook import (
    E,
    Eq,
    Fraction,
    Ge,
    Table,
    Var,
    calc,
    constants,
    define,
    definition,
    linearity,
    moments,
    nonnegative,
    random_variables,
    result,
    theorem,
    without,
)

Y = random_variables("Y")
a = constants("a")
mu = define("mu", E(Y))
d = define("d", Y - mu)
centred = Eq(mu, 0)

helper = theorem(
    Eq(E(d**2), E(Y**2) - mu**2),
    assuming=moments(2, Y),
    proof=calc(E(d**2)).eq(E(Y**2 - 2 * mu * Y + mu**2)).eq(E(Y**2) - mu**2, by=linearity),
)

spread = theorem(
    Eq(Var(Y), E(Y**2) - mu**2),
    assuming=moments(2, Y),
    called="the shortcut",
    # The source keeps <comments> & all.
    proof=calc(Var(Y)).eq(E(d**2), by=definition(Var)).eq(E(Y**2) - mu**2, by=helper),
)

when_centred = theorem(
    Eq(Var(Y), E(Y**2)),
    assuming=[moments(2, Y), centred],
    proof=calc(Var(Y)).eq(E(Y**2) - mu**2, by=spread).eq(E(Y**2), by=centred),
)

coin = Table([Y], {(0,): Fraction(1, 2), (1,): Fraction(1, 2)})
off_centre = without("A coin", when_centred, centred, coin)
shortcut = result("shortcut", "The shortcut", [spread, when_centred], "Lemma", [off_centre])

square = theorem(Ge((Y - a) ** 2, 0), proof=calc((Y - a) ** 2).ge(0, by=nonnegative((Y - a) ** 2)))
