// What tells one line of a chart from another: a colour and a pattern of dashes together.

import { svg } from "../../lib/dom.js";

/** @type {[colour: string, dashes: number[]][]} */
const LOOKS = [
  ["blue", []],
  ["orange", [6, 3]],
  ["green", [2, 2]],
  ["violet", [9, 3, 2, 3]],
  ["red", [13, 4]],
  ["soft", [2, 5]],
];

export const FONT = "11px system-ui, sans-serif";

/** @param {{look: number}} series */
export const lookOf = ({ look }) => LOOKS[look % LOOKS.length];

/** A piece of the line, for a legend. @param {{look: number}} series */
export function swatch(series) {
  const [name, dashes] = lookOf(series);
  const line = svg("path", { d: "M0 5h22", "stroke-dasharray": dashes.join(" ") || undefined });
  line.style.stroke = `var(--${name})`;
  return svg("svg", { width: 22, height: 10 }, line);
}
