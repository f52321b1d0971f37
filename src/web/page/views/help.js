// What each view is for, the keys, and the version.

/** @import {Context} from "../lib/types.js" */

import { box, card, facts, h, hint } from "../lib/dom.js";
import { commandLine } from "../parts/command.js";

const VIEWS = {
  Runs: "Start a tuning run and watch it converge. Tick other runs to lay them over it. “Best” is flattered by luck; “held out” is scored on games that rank nothing, so trust that one.",
  Tetris:
    "Paint a board, type the pieces and step through the plan. Drag a weight and the plan is made again.",
  Puzzle:
    "Watch A* grow its tree. It always takes the node of OPEN with the lowest f = g + h: the moves made, plus the heuristic’s guess of those left.",
  "Connect Four, Tron": "Play a bot or watch two, with the score that the search gave each move.",
  Matches: "Replay the games of a match that was recorded in the runs folder.",
};

const KEYS = {
  Everywhere:
    "Tab moves on, and Enter or Space presses. The arrow keys move a slider or read a chart.",
  "Tetris board": "The arrow keys move, and Space fills or empties a cell.",
  "Search tree": "The arrow keys pan, + and − zoom, and 0 shows the whole tree.",
  "Connect Four": "On the board, 1 to 7 drop a disc.",
  Tron: "The arrow keys, or W, A, S and D, steer.",
};

/** @param {Record<string, string>} entries */
function glossary(entries) {
  const items = Object.entries(entries).flatMap(([term, text]) => [
    h("dt", {}, term),
    h("dd", {}, text),
  ]);
  return h("dl", { class: "glossary" }, ...items);
}

/** @param {Context} context */
export function build({ catalogue: { version, folder } }) {
  const command = commandLine();
  command.show("weightsmith --help");
  const about = card(
    "About",
    h(
      "p",
      {},
      "weightsmith evolves a game heuristic’s weights by playing, then searches with them. This page runs the same code as the command line, and each view ends with the command that does the same.",
    ),
    facts({ Version: version, "Runs folder": folder, Licence: "MIT" }),
    hint(
      "It needs no network, reads nothing outside the runs folder and starts no other program. A run goes on when you close the page; a search does not.",
    ),
  );
  return box(
    "stack prose",
    about,
    card("The views", glossary(VIEWS)),
    card("Keys", glossary(KEYS)),
    command.element,
  );
}
