// What the views of games for two have in common.

/** @import {Score, Thought} from "../lib/types.js" */

import { h, table } from "../lib/dom.js";
import { compact, duration, number } from "../lib/format.js";
import { signedBar } from "./bars.js";
import { SIGNS } from "./boards.js";

/** The menus' value for the person at the page. */
export const PERSON = "";

/** @type {(seat: number) => HTMLElement} */
export const badge = (seat) => h("span", { class: `badge seat-${seat}` }, SIGNS[seat]);

/**
 * @param {number} result The first seat's score.
 * @param {string[]} names
 */
export function ending(result, names) {
  if (result === 0.5) return ["A draw."];
  const seat = 1 - result;
  return [badge(seat), names[seat] === PERSON ? "You win!" : `${names[seat]} wins.`];
}

/** @param {Score} score */
export function scoreText({ estimate = 0, win_in, loss_in }) {
  if (win_in !== undefined) return `win in ${win_in}`;
  if (loss_in !== undefined) return `loss in ${loss_in}`;
  return (estimate > 0 ? "+" : "") + compact(estimate);
}

/** @param {Thought} thought */
function conclusion({ score, steps, foresees, by }) {
  if (score) return scoreText(score);
  if (steps !== undefined) return `fills ${steps}`;
  return foresees ? `proved ${foresees}` : by === "force" ? "no choice" : "–";
}

/**
 * Each move's score as a bar, with the chosen one marked.
 * @type {(head: string, thought: Thought, chosen: string | number) => HTMLElement}
 */
export function scoreBars(head, thought, chosen) {
  const scores = [...(thought.scores ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
  if (scores.length === 0) return table([head, "Score"], [[`${chosen} ✓`, conclusion(thought)]]);
  const largest = Math.max(1, ...scores.map(([, { estimate = 0 }]) => Math.abs(estimate)));
  const rows = scores.map(([move, score]) => {
    const share = score.win_in ? 1 : score.loss_in ? -1 : (0.85 * (score.estimate ?? 0)) / largest;
    const name = move === chosen ? h("b", {}, `${move} ✓`) : String(move);
    return [name, signedBar(share, scoreText(score))];
  });
  return table([head, "Score"], rows);
}

/**
 * @typedef {{turn: number, seat: number, move: string | number, thought: Thought | null}} Entry
 * @param {Entry[]} entries
 */
export function moveLog(entries) {
  const rows = entries
    .slice(-200)
    .reverse()
    .map(({ turn, seat, move, thought }) => {
      const { depth = 0, nodes = 0, seconds = 0 } = thought?.effort ?? {};
      const cost = thought
        ? [conclusion(thought), depth ? String(depth) : "–", number(nodes), duration(seconds)]
        : ["", "", "", ""];
      return [String(turn), h("span", {}, badge(seat), String(move)), ...cost];
    });
  const log = table(["#", "Move", "Score", "Depth", "Nodes", "Time"], rows);
  return h("div", { class: "log", tabindex: 0, role: "group", "aria-label": "The moves" }, log);
}
