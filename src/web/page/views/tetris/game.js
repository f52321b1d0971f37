// A game from an empty board, in which the player may see only a few pieces ahead and hold one.

/** @import {Task} from "./index.js" */

import { kept } from "../../lib/address.js";
import { call } from "../../lib/api.js";
import { field, menu, numberIn, textInput } from "../../lib/controls.js";
import { box, card, hint } from "../../lib/dom.js";
import { PIECES } from "./problem.js";

const AS_TUNED = ["", "As tuned"];
const PREVIEWS = [AS_TUNED, ...[..."0123456"].map((count) => [count])];
const HOLDS = [AS_TUNED, ["true", "Yes"], ["false", "No"]];
const SEEDS = { least: 0, most: 2 ** 32 - 1, isWhole: true };

/** @type {(changed: () => void) => Task} */
export function watching(changed) {
  const [preview, hold] = [kept("preview", ""), kept("hold", "")];
  const [length, seed] = [kept("length", "100"), kept("seed", "1")].map((value) =>
    textInput(value, { inputmode: "numeric" }, changed),
  );
  const settings = () => ({
    ...(preview.get() && { preview: Number(preview.get()) }),
    ...(hold.get() && { hold: hold.get() === "true" }),
  });
  const deal = () => ({ pieces: numberIn(length, PIECES), seed: numberIn(seed, SEEDS) });
  return {
    element: card(
      "Game",
      box(
        "pair",
        field("Previews", menu(preview, PREVIEWS, changed)),
        field("Hold", menu(hold, HOLDS, changed)),
      ),
      box("pair", field("Length", length), field("Seed", seed)),
      hint(
        "The rules are those that the weights were tuned for. Try tetris-modern, which has five previews and a hold.",
      ),
    ),
    play: (weights, signal) =>
      call("tetris/watch", { ...deal(), ...settings(), ...weights }, signal),
    command(_, word) {
      const flags = Object.entries(deal()).map(([key, value]) => `--${key} ${value}`);
      const changes = Object.entries(settings()).map(([key, value]) => `--set ${key}=${value}`);
      return ["weightsmith tetris watch", word, ...flags, ...changes].join(" ");
    },
  };
}
