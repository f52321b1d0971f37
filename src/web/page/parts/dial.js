// A weight to drag or type.

import { input } from "../lib/dom.js";

/**
 * @param {object} options
 * @param {string} options.name
 * @param {number} options.value
 * @param {[number, number]} options.ends Of the slider. A typed number may lie beyond them.
 * @param {number} [options.fine] Makes the slider logarithmic, for sizes above this one.
 * @param {(value: number) => void} options.changed
 */
export function dial({ name, value, ends, fine, changed }) {
  /** @param {number} weight */
  const toPlace = (weight) => (fine ? Math.asinh(weight / fine) : weight);
  /** @param {number} place */
  const toWeight = (place) => Number((fine ? Math.sinh(place) * fine : place).toPrecision(3));
  const [min, max] = ends.map((end) => Math.round(toPlace(end) * 10) / 10);

  const track = { type: "range", min, max, step: 0.1, "aria-label": `${name} slider` };
  const slider = input(track, () => {
    slider.ariaValueText = typed.value = String(toWeight(slider.valueAsNumber));
    changed(typed.valueAsNumber);
  });
  const typed = input({ type: "number", step: "any", "aria-label": `${name} weight` }, () => {
    if (Number.isNaN(typed.valueAsNumber)) return;
    slider.value = String(toPlace(typed.valueAsNumber));
    slider.ariaValueText = typed.value;
    changed(typed.valueAsNumber);
  });
  slider.value = String(toPlace(value));
  slider.ariaValueText = typed.value = String(Number(value.toPrecision(4)));
  return { slider, typed };
}
