// What the bots thought in a game for two: the score of each move, and the list of moves.

/** @import {Score, Thought} from "../lib/types.js" */

import { h, table, tableRow } from "../lib/dom.js";
import { compact, duration, number } from "../lib/format.js";
import { signedBar } from "./bars.js";
import { badge } from "./seats.js";

/** @param {Score} score */
function scoreText({ estimate = 0, win_in, loss_in }) {
  if (win_in !== undefined) return `win in ${win_in}`;
  if (loss_in !== undefined) return `loss in ${loss_in}`;
  return (estimate > 0 ? "+" : "") + compact(estimate);
}

/** What the bot made of the `chosen` move. @type {(thought: Thought, chosen: string | number) => string} */
function conclusion({ score: latest, scores, steps, foresees, by }, chosen) {
  // The latest score may be from a pass that was cut short, which the bars do not show.
  const score = scores?.find(([move]) => String(move) === String(chosen))?.[1] ?? latest;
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
  if (scores.length === 0)
    return table([head, "Score"], [[`${chosen} ✓`, conclusion(thought, chosen)]]);
  const largest = Math.max(1, ...scores.map(([, { estimate = 0 }]) => Math.abs(estimate)));
  const rows = scores.map(([move, score]) => {
    const share = score.win_in ? 1 : score.loss_in ? -1 : (0.85 * (score.estimate ?? 0)) / largest;
    const name = move === chosen ? h("b", {}, `${move} ✓`) : String(move);
    return [name, signedBar(share, scoreText(score))];
  });
  return table([head, "Score"], rows);
}

/** @typedef {{turn: number, seat: number, move: string | number}} Move */

/**
 * The moves, latest first, with their thoughts. Those are too long for the address, so the tab
 * keeps them.
 * @param {string} key
 * @param {() => string} game What tells this game, as it stands, from any other.
 * @param {AbortSignal} signal
 */
export function moveLog(key, game, signal) {
  const stored = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  // In quick play the address is a few moves behind the game that was stored.
  /** By the move's place in the game. @type {(Thought | null)[]} */
  const thoughts = stored.game?.startsWith(game()) ? stored.thoughts : [];
  const store = () => sessionStorage.setItem(key, JSON.stringify({ game: game(), thoughts }));
  signal.addEventListener("abort", store);
  addEventListener("pagehide", store, { signal });

  const list = table(["#", "Move", "Score", "Depth", "Nodes", "Time"], []);
  const element = h(
    "div",
    { class: "log", tabindex: 0, role: "group", "aria-label": "The moves" },
    list,
  );
  const [body] = list.tBodies;

  /** @type {(move: Move, thought?: Thought | null) => HTMLElement} */
  function line({ turn, seat, move }, thought) {
    const { depth = 0, nodes = 0, seconds = 0 } = thought?.effort ?? {};
    const cost = thought
      ? [conclusion(thought, move), depth ? String(depth) : "–", number(nodes), duration(seconds)]
      : ["", "", "", ""];
    return tableRow([String(turn), h("span", {}, badge(seat), String(move)), ...cost]);
  }

  return {
    element,
    thoughts,
    /** Forgets all but the first moves. @param {number} count */
    rewind(count) {
      thoughts.splice(count);
      while (body.rows.length > count) body.deleteRow(0);
    },
    /** @param {Move[]} moves */
    show(moves) {
      thoughts.splice(moves.length);
      const fromEnd = element.scrollHeight - element.scrollTop;
      for (let at = body.rows.length; at < moves.length; at++)
        body.prepend(line(moves[at], thoughts[at]));
      // A reader who has scrolled down keeps the same moves in view.
      if (element.scrollTop > 0) element.scrollTop = element.scrollHeight - fromEnd;
    },
  };
}
