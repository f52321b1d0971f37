// A table of weights as a heat map, in the shape of its board.

/** @import {Picture} from "../../lib/types.js" */

import { h } from "../../lib/dom.js";
import { number } from "../../lib/format.js";

/** The most colour that a cell gets, in percent. More would hide its number. */
const STRONGEST = 55;

/**
 * Cells above the table's middle are orange, and those below it blue.
 * @param {Picture} picture
 */
export function heatMap({ title, rows }) {
  const values = rows.flat();
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @type {(value: number, index: number) => HTMLElement} */
  function cell(value, index) {
    const heat = high > low ? (2 * value - low - high) / (high - low) : 0;
    const element = h("td", { title: `[${index}] is ${value}` }, number(value));
    const colour = `var(${heat > 0 ? "--orange" : "--blue"}) ${STRONGEST * Math.abs(heat)}%`;
    element.style.background = `color-mix(in srgb, ${colour}, transparent)`;
    return element;
  }
  const lines = rows.map((row, line) =>
    h("tr", {}, ...row.map((value, column) => cell(value, line * rows[0].length + column))),
  );
  const table = h("table", {}, h("caption", {}, title), h("tbody", {}, ...lines));
  return h("div", { class: "heat-map", tabindex: 0 }, table);
}
