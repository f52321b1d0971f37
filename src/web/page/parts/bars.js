// Bars that sit in a table's cells, beside their figures.

import { box, h } from "../lib/dom.js";

/** @type {(share: number, classes: string) => HTMLElement} */
function filled(share, classes) {
  const fill = h("i", { class: classes });
  fill.style.setProperty("--share", String(Math.min(1, Math.abs(share)) || 0));
  return fill;
}

/** @type {(share: number, label: string) => HTMLElement} */
export const bar = (share, label) =>
  box("bar", box("track", filled(share, "")), h("span", {}, label));

/**
 * A bar that goes left of the middle for a `share` below zero.
 * @type {(share: number, label: string) => HTMLElement}
 */
export const signedBar = (share, label) =>
  box("bar", box("track signed", filled(share, share < 0 ? "loss" : "gain")), h("span", {}, label));
