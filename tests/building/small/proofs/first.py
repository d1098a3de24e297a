"""One theorem of one step."""

from proofbook import E, Eq, calc, linearity, moments, random_variables, theorem

from .base import SCALE

X, Y = random_variables("X Y")
left, right = E(SCALE * X + Y), SCALE * E(X) + E(Y)
linear = theorem(Eq(left, right), moments(1, X, Y), proof=calc(left).eq(right, by=linearity))
