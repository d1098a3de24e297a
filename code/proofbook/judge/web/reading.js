// Reads a number as a student types it, in exact arithmetic. A fraction is { top, bottom }.
const MAX_LENGTH = 80;
const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?$/;
const EQUALS = /(?<![!<>])[=≈≃]/;
const POWER_OF_TEN = /(?<![\d.,/]|\/ )([\d.,]+) ?[×x*·] ?10 ?(?:\^|\*\*) ?[({]?([+-]?\d+)[)}]?/g;
const LEAD = /^(?:~|about|approx(?:imately|\.)?|roughly|around)\s*/;
const PERCENT = "%|per ?cent|pct";
const POINTS = String.raw`(?:%|per ?cent(?:age)?)?[ -]?(?:points?|pts?)|p\.? ?p|${PERCENT}`;
const RECURRING = /^([+-]?)(\d*)\.(\d*?)(\d+?)\4+\.\.\.$/;
const CURRENCIES = { euro: "€|eur", dollar: String.raw`\$|usd`, pound: "£|gbp" };
// What an answer may add, or be written as, when the question has that form.
const FORMS = {
  above: [/^(?:[a-z_* ]*[>≥]=?|above|over|more than|greater than) ?/, ""],
  below: [/^(?:[a-z_* ]*[<≤]=?|below|under|less than) ?/, ""],
  odds: [/ ?: ?| to /, "/"],
};

const over = (top, bottom) => (bottom < 0n ? { top: -top, bottom: -bottom } : { top, bottom });

/** LaTeX's fraction, which needs brackets unless it is of two numbers. */
const slashed = (_, top, bottom) =>
  /^[\d.,]+$/.test(top + bottom) ? ` ${top}/${bottom}` : `((${top})/(${bottom}))`;

/** One spelling for each symbol. */
function tidy(text) {
  return text
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−‐-―]|^minus /g, "-")
    .replace(/[⁄∕÷]| (?:in|out of|over) /g, "/")
    .replace(/^\$(.*)\$$|^\\\((.*)\\\)$/, "$1$2")
    .replace(/\\[dt]?frac\s*\{([^{}]*)\}\{([^{}]*)\}/g, slashed)
    .replace(/\\approx/g, "≈")
    .replace(/\\(?=%)/g, "")
    .replace(/\\times|\\cdot/g, "*")
    .replace(/\s+/g, " ")
    .replace(POWER_OF_TEN, "$1e$2");
}

/** One side of an equation, with no words round it. */
function trimmed(side) {
  return side
    .trim()
    .replace(LEAD, "")
    .replace(/(?<!\.)\.$/, "")
    .replace(/^\(([^()]*)\)$/, "$1")
    .replace(/(?<=^[+-]) | (?=\/)|(?<=\/) /g, "");
}

/** With `step`, the reciprocal of the last digit's worth, if it has decimals. */
function decimal(text) {
  const found = DECIMAL.exec(text);
  if (!found) return null;
  const [, sign, whole, part = "", exponent = "0"] = found;
  const power = Number(exponent) - part.length;
  const [up, down] = [power, -power].map((n) => 10n ** BigInt(Math.max(n, 0)));
  return { top: BigInt(`${sign}${whole}${part}`) * up, bottom: down, step: part ? down : null };
}

/** A decimal such as 0.8333..., whose last digits are seen to repeat. */
function recurring(text) {
  const found = RECURRING.exec(text);
  if (!found) return null;
  const [, sign, whole, start, period] = found;
  const [long, short] = [start + period, start].map((part) => BigInt(`${sign}0${whole}${part}`));
  return over(long - short, BigInt("9".repeat(period.length) + "0".repeat(start.length)));
}

function fraction(text) {
  const mixed = /^([+-]?)(\d+) (?:and )?(\d+)\/(\d+)$/.exec(text);
  if (mixed) {
    const [whole, top, bottom] = mixed.slice(2).map(BigInt);
    return top < bottom
      ? over((mixed[1] === "-" ? -1n : 1n) * (whole * bottom + top), bottom)
      : null;
  }
  const [a, b, ...more] = text.split("/").map(decimal);
  if (b === undefined) return a;
  return a && b?.top && !more.length ? over(a.top * b.bottom, a.bottom * b.top) : null;
}

/** Sums and products of numbers, with brackets. 1/2/4 has two readings, and so gets none. */
function arithmetic(text) {
  const tokens = text.match(/[\d.]+|\S/g) ?? [];
  const take = (signs) => (signs.includes(tokens[0]) ? tokens.shift() : "");
  const times = (x, y) => x && y && over(x.top * y.top, x.bottom * y.bottom);
  const negative = (x) => times(x, over(-1n, 1n));

  function factor() {
    if (take("-")) return negative(factor());
    if (!take("(")) return decimal(tokens.shift() ?? "");
    const inside = sum();
    return take(")") ? inside : null;
  }
  function quotient() {
    const x = factor();
    const y = take("/") ? factor() : over(1n, 1n);
    return y?.top ? times(x, over(y.bottom, y.top)) : null;
  }
  function product() {
    const x = quotient();
    return take("*×·x") ? times(x, product()) : x;
  }
  function sum() {
    const x = product();
    if (!take("+") && tokens[0] !== "-") return x;
    const y = sum();
    return x && y && over(x.top * y.bottom + y.top * x.bottom, x.bottom * y.bottom);
  }
  const value = sum();
  return tokens.length ? null : value;
}

/** A comma may set off thousands or decimals. In 1,200 it may be either, but not in 75,000. */
function spellings(text) {
  const ungrouped = (marks) =>
    text.replace(
      new RegExp(String.raw`(?<![\d.,])[1-9]\d{0,2}(?:[${marks}]\d{3})+(?![\d/])`, "g"),
      (digits) => digits.replace(/\D/g, ""),
    );
  const decimalComma = text.includes(",") && !/^[+-]?[1-9]\d{0,2},000$/.test(text);
  const continental = decimalComma ? [ungrouped(". '").replaceAll(",", ".")] : [];
  return [ungrouped(", '"), ...continental];
}

function withoutUnit(text, unit) {
  const name = unit.toLowerCase().replace(/s$/, "");
  if (name === "percentage point") return text.replace(new RegExp(` ?(?:${POINTS})$`), "");
  const sign = Object.hasOwn(CURRENCIES, name) && CURRENCIES[name];
  const marked = sign && new RegExp(`(?<=^-?)(?:${sign}) ?| ?(?:${sign})$`);
  if (marked && text.search(marked) >= 0) return text.replace(marked, "");
  const ending = [`${name}s`, name].find((each) => name && text.endsWith(each));
  return ending ? text.slice(0, -ending.length).trim() : text;
}

function valuesOf(side, unit, form) {
  const bare = withoutUnit(form ? trimmed(side).replace(...FORMS[form]) : trimmed(side), unit);
  const number = bare.replace(new RegExp(` ?(?:${PERCENT})$`), "");
  if (unit && number !== bare) return []; // 350% is not 3.5 kg
  const scale = number === bare ? 1n : 100n;
  return spellings(number)
    .map((each) => fraction(each) ?? recurring(each) ?? (scale === 1n && arithmetic(each)))
    .filter(Boolean)
    .map(({ top, bottom, step }) => ({ top, bottom: bottom * scale, step: step && step * scale }));
}

/** Whether a decimal is a value, rounded to as many digits as it has. */
function approximates({ top, bottom, step }, value) {
  const error = 2n * (top * value.bottom - value.top * bottom) * (step ?? 0n);
  return step && error ** 2n <= (bottom * value.bottom) ** 2n;
}

/**
 * The values that the text can mean, the likeliest first. It may have the answer's unit. A chain
 * means its last side, and in 4/13 ≈ 0.308 also the value that this approximates.
 */
export function readings(text, unit = "", form = "") {
  if (text.length > MAX_LENGTH) return [];
  const sides = tidy(text).split(EQUALS);
  const [last, ...earlier] = sides.reverse().map((side) => valuesOf(side, unit, form));
  const exact = earlier.flat().filter((value) => last.some((each) => approximates(each, value)));
  return [...last, ...exact];
}
