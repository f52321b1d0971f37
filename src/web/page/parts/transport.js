// Step, play, pause and scrub through numbered steps.

/** @import {Kept} from "../lib/address.js" */

import { button, plainMenu, slider } from "../lib/controls.js";
import { box, clamp, h, svg } from "../lib/dom.js";
import { number } from "../lib/format.js";

export const END = -1;

const ICONS = {
  "To the start": "M3 3h2v10H3zM13 3v10L6 8z",
  "Step back": "M10.5 3 12 4.5 8.5 8 12 11.5 10.5 13 5.5 8z",
  Play: "M4 2.5v11L13.5 8z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  "Step forward": "M5.5 3 4 4.5 7.5 8 4 11.5 5.5 13 10.5 8z",
  "To the end": "M11 3h2v10h-2zM3 3v10l7-5z",
};

/** @param {keyof ICONS} name */
const icon = (name) => svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] }));

/**
 * @param {object} options
 * @param {string} options.unit What one step is called.
 * @param {number[]} options.speeds Steps a second. The second is the default.
 * @param {Kept<number>} options.place The step at which it last stood still. `END` is the last.
 * @param {(step: number) => void} options.show
 * @param {AbortSignal} options.signal
 */
export function transport({ unit, speeds, place, show, signal }) {
  let [step, last, frame] = [0, 0, 0];
  const track = slider({ max: 0, "aria-label": unit }, () => jump(+track.value));
  const count = h("span", { class: "count" });
  const rates = speeds.map((rate) => [String(rate), `${number(rate)} / s`]);
  const speed = plainMenu(rates, String(speeds[1]));
  speed.ariaLabel = "Speed";

  /** @type {(name: keyof ICONS, action: () => void) => HTMLButtonElement} */
  const key = (name, action) => button(icon(name), action, { "aria-label": name, title: name });
  const toggle = key("Play", () => (frame ? jump(step) : play()));
  toggle.className = "primary";

  /** @param {"Play" | "Pause"} name */
  function offer(name) {
    toggle.replaceChildren(icon(name));
    toggle.ariaLabel = toggle.title = name;
  }

  /** @param {number} to */
  function go(to) {
    step = clamp(Math.round(to), 0, last);
    track.value = String(step);
    count.textContent = `${unit} ${number(step)} of ${number(last)}`;
    show(step);
  }

  /** @param {number} to */
  function jump(to) {
    stop();
    go(to);
    place.set(step === last && last > 0 ? END : step);
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = 0;
    offer("Play");
  }

  function play() {
    jump(step === last ? 0 : step);
    let [reached, then] = [step, performance.now()];
    const tick = (/** @type {number} */ now) => {
      reached += (clamp(now - then, 0, 250) / 1000) * Number(speed.value);
      then = now;
      if (Math.floor(reached) > step) go(Math.floor(reached));
      if (step === last) jump(last);
      else frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
    offer("Pause");
  }

  signal.addEventListener("abort", stop);
  const keys = box(
    "keys",
    key("To the start", () => jump(0)),
    key("Step back", () => jump(step - 1)),
    toggle,
    key("Step forward", () => jump(step + 1)),
    key("To the end", () => jump(last)),
  );
  return {
    element: box("transport", keys, track, count, speed),
    /**
     * Takes a new last step, and goes to the place.
     * @param {number} steps
     * @param {boolean} [playsOn] Whether, if it is playing, it goes on from where it is.
     */
    load(steps, playsOn = false) {
      last = steps;
      track.max = String(last);
      if (playsOn && frame) return go(step);
      stop();
      go(place.get() === END ? last : place.get());
    },
  };
}
