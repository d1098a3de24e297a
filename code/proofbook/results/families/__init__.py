"""Calculations in sympy: what their lines mean, two separate checks, and how they are printed.

sympy shows a step for all values that meet the conditions. mpmath then evaluates the printed lines
at seeded points: up to 24, to 70 digits, or with calculus 5, to 9 digits. It goes on to the
exceptional points that the conditions allow, such as a = 0, a = b, and where a denominator of
sympy's vanishes, to each pair of signs that two parameters can have, and to each case of a
Piecewise. A smaller gap counts too if more digits leave it the same, and each integral, sum and
limit must count at some point, where it is compared with sympy's own answer. That can expose a
fault in sympy, but proves nothing by itself.

sympy answers for typical values of the parameters, so these are required too, and some true steps
are refused:

- No sine, cosine or tangent of the variable of an integral or sum picks a branch.
- No case, maximum or the like inside an integral is decided by the parameters alone.
- No number is so near 0 that sympy gets its first digits wrong.
- An infinite sum or product converges for all allowed values, by the ratio test or by its degree.
- An integral with a parameter in a power converges at each end, term by term, by the p-test.
- At each end of an integral, no denominator or growing exponent has a leading coefficient of 0.
- In a sum that telescopes, what Gosper's method divides by is not 0.
- In a limit, no leading coefficient is 0, and a term such as `n**s` is a factor of the whole or
  holds the variable's only occurrence.
"""
