// Numbers and names as people read them.

/** A tie rounds as it does in the server's sentences. @param {Intl.NumberFormatOptions} options */
const formatWith = (options) =>
  new Intl.NumberFormat("en", { roundingMode: "halfEven", ...options });

const WHOLE = formatWith({ maximumFractionDigits: 0 });
const SHORT = formatWith({ maximumSignificantDigits: 3 });
const COMPACT = formatWith({ notation: "compact", maximumSignificantDigits: 3 });
const TICK = formatWith({ notation: "compact", maximumSignificantDigits: 6 });

/** @param {number} value */
export function number(value) {
  const size = Math.abs(value);
  // 0.9995 is not 1, and a share or a score of exactly 1 means something.
  const passesForWhole = size < 10 && !SHORT.format(value).includes(".");
  const format = size >= 1e9 ? COMPACT : size >= 100 ? WHOLE : passesForWhole ? TICK : SHORT;
  return format.format(size < 1e-9 ? 0 : value).replace("-", "−");
}

/** As few letters as will do. @param {number} value */
export const compact = (value) =>
  Math.abs(value) < 1000 ? number(value) : COMPACT.format(value).replace("-", "−");

/** An axis’s round number, with all the digits that tell it from the next. @param {number} value */
export const tick = (value) => TICK.format(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + number(value);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * The number that a person typed, or NaN. A comma is a decimal point, or parts a whole number's
 * thousands. Where it could be either, nothing is guessed.
 * @type {(typed: string, isWhole: boolean) => number}
 */
export function readNumber(typed, isWhole) {
  const text = typed.trim().replace("−", "-");
  const isGrouped = /^[+-]?[1-9]\d{0,2}([,._'\s])\d{3}(\1\d{3})*$/.test(text);
  if (isGrouped && isWhole) return Number(text.replace(/[^\d-]/g, ""));
  const plain = isGrouped ? text : text.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${number(Math.round(seconds * 1e5) / 100)} ms`;
  if (seconds < 120) return `${number(seconds)} s`;
  return seconds < 7200 ? `${number(seconds / 60)} min` : `${number(seconds / 3600)} h`;
}

/** A message of the command line's, as a sentence. @param {string} text */
export function sentence(text) {
  const opening = /^[a-z]+[ :]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return /[.?]$/.test(opening) ? opening : `${opening}.`;
}

/** A word as it must be typed in a shell. @param {string} word */
export const quoted = (word) =>
  /^[\w./=:,+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export const randomSeed = () => 1 + Math.floor(Math.random() * 99_999);
