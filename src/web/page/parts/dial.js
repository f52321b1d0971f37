// A weight to drag or type.

import { attempt } from "../lib/api.js";
import { input, numberIn, slider } from "../lib/controls.js";
import { box, notice } from "../lib/dom.js";

const LIMITS = { least: -1e6, most: 1e6 };

/**
 * @param {object} options
 * @param {string} options.name
 * @param {number} options.value
 * @param {number} options.reach Of the slider, on both sides of zero. A typed number may lie beyond.
 * @param {number} [options.fine] Makes the slider logarithmic, for sizes above this one.
 * @param {(value: number) => void} options.changed
 */
export function dial({ name, value, reach, fine, changed }) {
  /** @param {number} weight */
  const toPlace = (weight) => (fine ? Math.asinh(weight / fine) : weight);
  /** @param {number} place */
  const toWeight = (place) => Number((fine ? Math.sinh(place) * fine : place).toPrecision(3));
  const end = Math.ceil(toPlace(reach) * 10) / 10;
  const problem = notice();

  const track = { min: -end, max: end, step: 0.1, "aria-label": `${name} slider` };
  const knob = slider(track, () => {
    typed.value = String(toWeight(knob.valueAsNumber));
    take();
  });
  const typed = input({ class: "figure", "aria-label": `${name} weight` }, take);

  function take() {
    fit();
    attempt(problem, async () => {
      const weight = numberIn(typed, LIMITS);
      knob.value = String(toPlace(weight));
      changed(weight);
    });
  }

  function fit() {
    knob.ariaValueText = typed.value;
    typed.style.setProperty("--letters", String(typed.value.length));
  }

  knob.value = String(toPlace(value));
  // A tuned weight is rounded as in the terminal, and one that was typed is left alone.
  typed.value = String(
    Number(value.toPrecision(6)) === value ? value : Number(value.toPrecision(4)),
  );
  fit();
  return box("dial", knob, typed, problem);
}
