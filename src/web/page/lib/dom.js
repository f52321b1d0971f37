// Making elements. Text only ever goes in as text, so no name from a file can become markup.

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

/** @type {(classes: string, ...children: Child[]) => HTMLDivElement} */
export const box = (classes, ...children) => h("div", { class: classes }, ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const hint = (...children) => h("p", { class: "hint" }, ...children);

/** A place for a problem, which takes no room while it is empty. */
export const notice = () => h("p", { class: "notice", role: "alert" });

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export function field(label, control) {
  control.ariaLabel = label;
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @type {(label: Child, action: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string[][]} options Each a value, and its label if that differs.
 * @param {string} chosen
 * @param {() => unknown} changed
 */
export function menu(options, chosen, changed) {
  const items = options.map(([value, label = value]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const element = h("select", {}, ...items);
  element.addEventListener("change", changed);
  return element;
}

/** @type {(attributes: Attributes, changed?: () => unknown) => HTMLInputElement} */
export function input(attributes, changed = () => {}) {
  const element = h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  element.addEventListener("input", changed);
  return element;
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

/** @type {(heads: string[], rows: Child[][]) => HTMLTableElement} */
export function table(heads, rows) {
  const line = (/** @type {Child[]} */ cells) =>
    h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  const head = h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows.map(line)));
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

/** Each arrow key's step, as columns and rows. @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
