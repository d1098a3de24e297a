// Judges a typed number against the book's, in exact arithmetic and without Python.
const DECIMAL = String.raw`([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?`;
const NUMBER = new RegExp(`^${DECIMAL}(?:/${DECIMAL})?(%?)$`, "i");
const MAX_LENGTH = 60;

const size = (integer) => (integer < 0n ? -integer : integer);

function decimal(sign, whole, part = "", exponent = "0") {
  const power = Number(exponent) - part.length;
  const [up, down] = [power, -power].map((n) => 10n ** BigInt(Math.max(n, 0)));
  return [BigInt(`${sign}${whole}${part}`) * up, down];
}

/** The number as top / bottom, with `step`, the reciprocal of its last digit's worth. Or null. */
function read(text) {
  const plain = text
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace("⁄", "/")
    .replace(/(?<=^[+-]?[1-9]\d{0,2}(?:,\d{3})*),(?=\d{3}(?!\d))/g, "")
    .replace(/(?<![\d.])\s+|\s+(?![\d.])/g, "");
  const mixed = /\d[¼-¾⅐-⅞]/.test(text); // "1½" would be read as 11/2
  const found = text.length <= MAX_LENGTH && !mixed && NUMBER.exec(plain);
  if (!found) return null;
  const isFraction = plain.includes("/");
  const [a, b] = decimal(...found.slice(1, 5));
  const [c, d] = isFraction ? decimal(...found.slice(5, 9)) : [1n, 1n];
  if (c === 0n) return null;
  const [scale, sign] = [found[9] ? 100n : 1n, c < 0n ? -1n : 1n];
  const exact = isFraction || /^[+-]?\d+$/.test(plain);
  return { top: sign * a * d, bottom: size(b * c) * scale, step: b * scale, exact };
}

/** Whether two numbers differ by at most half of 1 / step. */
const within = (x, y, step) =>
  2n * step * size(x.top * y.bottom - y.top * x.bottom) <= x.bottom * y.bottom;

const agrees = (given, wanted) =>
  wanted.exact
    ? given.top * wanted.bottom === wanted.top * given.bottom
    : within(given, wanted, wanted.step);

/** Whether the text is the answer, and the reason if it is not. */
export function judgeNumber(text, answer) {
  const [given, wanted] = [read(text), read(answer)];
  const wrong = (reason) => ({ ok: false, reason });
  if (!given) return wrong("Type one number, such as 0.25, 1/4 or 25%.");
  if (agrees(given, wanted)) return { ok: true, reason: "" };
  const { top, bottom } = given;
  const would = (top, bottom) => agrees({ top, bottom }, wanted);
  if (would(-top, bottom)) return wrong("The size is right, but not the sign.");
  if (would(top, bottom * 100n) || would(top * 100n, bottom)) {
    return wrong("That is out by a factor of 100. Check the percent sign.");
  }
  if (would(bottom - top, bottom)) return wrong("That is one minus the answer.");
  if (!given.exact && within(given, wanted, given.step)) {
    return wrong(`That is close. Give ${wanted.exact ? "the exact value" : "more digits"}.`);
  }
  if (wanted.bottom === 1n && within(given, wanted, 1n)) {
    return wrong("That is close. The answer is a whole number.");
  }
  return wrong(`That is too ${top * wanted.bottom > wanted.top * bottom ? "high" : "low"}.`);
}

/** Whether the book's own answer is one that can be checked. */
export const isNumber = (answer) => read(answer) !== null;
