// Buttons, menus and fields. Each of those that holds a value keeps it in the address.

/** @import {Kept} from "./address.js" */
/** @import {Attributes, Child} from "./dom.js" */

import { h } from "./dom.js";
import { readNumber } from "./format.js";

/** @typedef {{least: number, most: number, isWhole?: boolean}} Limits */

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export function field(label, control) {
  control.ariaLabel ??= label;
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @type {(label: Child, action: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A button that a double click presses once, and that is deaf until its work is done.
 * @type {(label: Child, work: () => unknown, attributes?: Attributes) => HTMLButtonElement}
 */
export function onceButton(label, work, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", async (event) => {
    event.preventDefault();
    if (event.detail > 1 || element.ariaDisabled) return;
    element.ariaDisabled = "true";
    await work();
    element.ariaDisabled = null;
  });
  return element;
}

/** @type {(attributes: Attributes, changed?: () => unknown) => HTMLInputElement} */
export function input(attributes, changed = () => {}) {
  const element = h("input", { autocomplete: "off", spellcheck: "false", ...attributes });
  element.addEventListener("input", changed);
  return element;
}

/** How far sideways a finger goes, in pixels, before it is dragging and not scrolling. */
const DRAG_PIXELS = 10;

/**
 * A slider that a scroll may start on. A finger changes nothing until it drags sideways or lifts.
 * @type {(attributes: Attributes, changed: () => unknown) => HTMLInputElement}
 */
export function slider(attributes, changed) {
  /** Where a finger came down, while it may yet scroll. @type {{x: number, value: string} | null} */
  let touch = null;
  const element = input({ type: "range", ...attributes }, () => touch || changed());
  function commit() {
    const hasMoved = touch && touch.value !== element.value;
    touch = null;
    if (hasMoved) changed();
  }
  element.addEventListener("pointerdown", ({ pointerType, clientX }) => {
    touch = pointerType === "touch" ? { x: clientX, value: element.value } : null;
  });
  element.addEventListener("pointermove", ({ clientX }) => {
    if (touch && Math.abs(clientX - touch.x) > DRAG_PIXELS) commit();
  });
  element.addEventListener("pointerup", commit);
  element.addEventListener("pointercancel", () => {
    if (touch) element.value = touch.value;
    touch = null;
  });
  return element;
}

/** @typedef {string[][]} Options Each a value, and its label if that differs. */

/** @type {(options: Options, chosen: string, changed?: () => unknown) => HTMLSelectElement} */
export function plainMenu(options, chosen, changed = () => {}) {
  const element = h("select");
  offer(element, options, chosen);
  element.addEventListener("change", changed);
  return element;
}

/**
 * Gives a menu its options. The `chosen` value is among them even if it is not on offer.
 * @type {(element: HTMLSelectElement, options: Options, chosen?: string) => void}
 */
export function offer(element, options, chosen = element.value) {
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen]];
  const isSame =
    all.length === element.length &&
    all.every(([value], at) => element[at].getAttribute("value") === value);
  if (!isSame) {
    element.replaceChildren(...all.map(([value, label = value]) => h("option", { value }, label)));
  }
  element.value = chosen;
}

/**
 * @param {Kept<string>} value
 * @param {Options | (() => Options)} options
 * @param {() => unknown} [changed] Called when the user changes it.
 * @param {() => unknown} [leaving] Called just before.
 */
export function menu(value, options, changed = () => {}, leaving = () => {}) {
  const element = plainMenu([], value.get(), () => {
    leaving();
    value.set(element.value);
    changed();
  });
  value.follow((chosen) => offer(element, Array.isArray(options) ? options : options(), chosen));
  return element;
}

/**
 * A menu that does nothing until its button is pressed, so that the arrow keys may look through it.
 * @type {(label: string, verb: string, options: Options, action: (value: string) => void) => HTMLElement}
 */
export function picker(label, verb, options, action) {
  const choice = plainMenu(
    [["", `${label}…`], ...options],
    "",
    () => (key.disabled = !choice.value),
  );
  const key = onceButton(verb, () => action(choice.value), { type: "submit", disabled: true });
  choice.ariaLabel = label;
  return h("form", { class: "chooser" }, choice, key);
}

/** @type {(label: string, value: Kept<boolean>, changed: () => unknown) => HTMLElement} */
export function checkbox(label, value, changed) {
  const element = input({ type: "checkbox" }, () => {
    value.set(element.checked);
    changed();
  });
  value.follow((isChecked) => (element.checked = isChecked));
  return h("label", { class: "inline" }, element, label);
}

/** @type {(value: Kept<string>, attributes: Attributes, changed: () => unknown) => HTMLInputElement} */
export function textInput(value, attributes, changed) {
  const element = input(attributes, () => {
    value.set(element.value);
    changed();
  });
  value.follow((text) => element.value === text || (element.value = text));
  return element;
}

/**
 * The number in `control`. If there is none within the limits, it is marked, and the error says why.
 * @type {(control: HTMLInputElement, limits: Limits) => number}
 */
export function numberIn(control, { least, most, isWhole = false }) {
  const value = readNumber(control.value, isWhole);
  const isRight = value >= least && value <= most && (!isWhole || Number.isInteger(value));
  control.ariaInvalid = isRight ? null : "true";
  if (isRight) return value;
  const kind = isWhole ? "a whole number" : "a number such as 0.5,";
  const [from, to] = [least, most].map((end) =>
    end.toLocaleString("en", { useGrouping: isWhole }).replace("-", "−"),
  );
  throw new Error(`${control.ariaLabel} must be ${kind} from ${from} to ${to}.`);
}
