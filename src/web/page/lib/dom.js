// Making elements. Text only ever goes in as text, so no name from a file can become markup.

/** @import {Table} from "./types.js" */

/**
 * @typedef {Node | string | null | false} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An element of the page's frame. @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {(classes: string, ...children: Child[]) => HTMLDivElement} */
export const box = (classes, ...children) => h("div", { class: classes }, ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const hint = (...children) => h("p", { class: "hint" }, ...children);

/** The terminal's text, with what it has in backticks as code. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** A place for a problem, which takes no room while it is empty. */
export const notice = () => h("p", { class: "notice", role: "alert" });

/**
 * Sets text only if it differs, so that a selection lasts. What it has in backticks becomes code.
 * @type {(place: Element, text: string) => void}
 */
export function write(place, text) {
  if (place.textContent !== text.replaceAll("`", "")) place.replaceChildren(...withCode(text));
}

/** Brings `element` into sight, if less than its head is. On a phone, results are far below their controls. @param {Element} element */
export function reveal(element) {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) element.scrollIntoView();
}

/**
 * Figures with their labels.
 * @param {Record<string, string>} figures
 */
export function facts(figures) {
  const items = Object.entries(figures).map(([label, value]) =>
    h("div", {}, h("dt", {}, label), h("dd", { "data-fact": label }, value)),
  );
  return h("dl", { class: "facts" }, ...items);
}

/** @param {Child[]} cells */
export const tableRow = (cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));

/** @type {(heads: string[], rows: Child[][]) => HTMLTableElement} */
export function table(heads, rows) {
  const head = h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows.map(tableRow)));
}

/** One of the terminal's tables, which may have many columns. @param {Table} shown */
export function wideTable({ header, rows }) {
  const whole = table(header, rows);
  for (const cell of whole.querySelectorAll("td")) cell.dataset.head = header[cell.cellIndex];
  return h("div", { class: "wide", tabindex: 0 }, whole);
}

/** Lines as the terminal prints them. @param {string[]} lines */
export const paragraphs = (lines) =>
  box("lines", ...lines.map((line) => h("p", {}, ...withCode(line))));

/**
 * A place that is filled anew only when its data changes, so that polling disturbs no reader.
 * @template T
 * @param {HTMLElement} element
 * @param {(data: T) => Child[]} render
 */
export function redrawn(element, render) {
  let drawn = "";
  /** @param {T} data */
  function show(data) {
    if (JSON.stringify(data) === drawn) return;
    drawn = JSON.stringify(data);
    element.replaceChildren();
    fill(element, {}, render(data));
  }
  return { element, show };
}

/**
 * Runs `draw` whenever `element` changes size, until `signal` ends.
 * @type {(element: Element, draw: () => void, signal: AbortSignal) => void}
 */
export function onResize(element, draw, signal) {
  const observer = new ResizeObserver(() => requestAnimationFrame(draw));
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
