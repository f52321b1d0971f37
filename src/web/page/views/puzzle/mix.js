// The heuristic: a weight for each of those that it mixes.

/** @import {Weights} from "../../lib/types.js" */

import { catalogue, namedWeights, onCatalogue } from "../../lib/catalogue.js";
import { box, card, h, hint } from "../../lib/dom.js";
import { quoted } from "../../lib/format.js";
import { temporaryFile } from "../../parts/command.js";
import { dial } from "../../parts/dial.js";
import { editableWeights } from "../../parts/weights.js";

const PLAIN = { label: "Manhattan alone", mix: { manhattan: 1 } };
const USUAL_REACH = 4;

/**
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function mixEditor(changed, signal) {
  /** What the dials stand at. @type {Weights} */
  let mix = {};
  const dials = box("stack close");
  const choosing = {
    game: "puzzle",
    label: "Start from",
    others: [["", PLAIN.label]],
    changed: reset,
    signal,
  };
  const source = editableWeights("weights", "", choosing);
  const formulas = () => namedWeights(source.name())?.formulas ?? {};
  const wanted = () => source.edited() ?? namedWeights(source.name())?.weights ?? PLAIN.mix;

  function list() {
    mix = wanted();
    const reach = Math.max(USUAL_REACH, ...Object.values(mix).map(Math.abs));
    const rows = [...catalogue.features.puzzle, ...Object.entries(formulas())].map(
      ([name, meaning]) => {
        const edit = (/** @type {number} */ weight) => {
          source.edit((mix = { ...mix, [name]: weight }));
          changed();
        };
        return box(
          "heuristic",
          h("b", {}, name),
          dial({ name, value: mix[name] ?? 0, reach, changed: edit }),
          hint(meaning),
        );
      },
    );
    dials.replaceChildren(...rows);
  }

  function reset() {
    list();
    changed();
  }

  onCatalogue(() => JSON.stringify(wanted()) !== JSON.stringify(mix) && reset(), signal);
  list();
  return {
    element: card("Heuristic", source.choice, dials, source.saving),
    request: () => ({ mix, weights: source.name() || null }),
    /** The flag that gives `puzzle solve` this mix, and any lines that it needs first. */
    command() {
      if (Object.keys(formulas()).length > 0) {
        const { line, word } = temporaryFile("mix", { weights: mix, formulas: formulas() });
        return { lines: [line], flag: `--weights ${word}` };
      }
      const terms = Object.entries(mix).filter(([, weight]) => weight !== 0);
      return {
        lines: [],
        flag: `--heuristic ${quoted(terms.map((term) => term.join("=")).join(",") || "zero")}`,
      };
    },
  };
}
