from proofbook import E, Eq, calc, linearity, moments, random_variables, result, theorem

X, Y = random_variables("X Y")

scaled = theorem(
    Eq(E(2 * X), 2 * E(X)),
    assuming=[moments(1, X)],
    proof=calc(E(2 * X)).eq(2 * E(X), by=linearity),
)
scale = result("scale", "Scaling", scaled)

shifted = theorem(
    Eq(E(2 * X + 1), 2 * E(X) + 1),
    assuming=[moments(1, X)],
    proof=calc(E(2 * X + 1)).eq(E(2 * X) + 1, by=linearity).eq(2 * E(X) + 1, by=scaled),
)
shift = result("shift", "Shifting", shifted)
