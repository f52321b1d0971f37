// Numbers and names as people read them.

/** @import {Catalogue, Estimate} from "./types.js" */

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const TICK = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 });
const RUN = "run:";

/** @param {number} value */
export function number(value) {
  const size = Math.abs(value);
  const format = size >= 1e9 ? COMPACT : size >= 100 ? WHOLE : SHORT;
  return format.format(size < 1e-9 ? 0 : value).replace("-", "−");
}

/** As few letters as will do. @param {number} value */
export const compact = (value) =>
  Math.abs(value) < 1000 ? number(value) : COMPACT.format(value).replace("-", "−");

/** An axis’s round number, with all the digits that tell it from the next. @param {number} value */
export const tick = (value) => TICK.format(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + number(value);

/** @param {Estimate} estimate */
export const estimate = ({ mean, ci95 }) =>
  ci95 ? `${number(mean)} ± ${number((ci95[1] - ci95[0]) / 2)}` : number(mean);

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

/**
 * The command line's word for the weights that the page calls `name`.
 * @type {(catalogue: Catalogue, name: string) => string}
 */
export const weightsWord = ({ folder }, name) =>
  quoted(name.startsWith(RUN) ? `${folder}/${name.slice(RUN.length)}` : name);

/**
 * A game's weights, as a menu's options.
 * @type {(catalogue: Catalogue, game: string) => string[][]}
 */
export const weightsOptions = ({ weights }, game) =>
  weights
    .filter((each) => each.game === game || each.name === "zero")
    .map(({ name }) => [name, name.replace(RUN, "run ")]);

export const randomSeed = () => 1 + Math.floor(Math.random() * 99_999);
