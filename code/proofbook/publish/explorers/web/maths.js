// What an explorer's formulas need beyond Math.

/** The error function, to about 1e-15, by a series whose terms all have one sign. */
export function erf(x) {
  if (Math.abs(x) > 6) return Math.sign(x);
  let sum = 0;
  for (let n = 1, term = x; sum + term !== sum && n < 400; n += 2) {
    sum += term;
    term *= (2 * x * x) / (n + 2);
  }
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

/** The points of a curve as its argument goes from 0 to 1. */
export function sweep(steps, point) {
  return Array.from({ length: steps + 1 }, (_, step) => point(step / steps));
}
