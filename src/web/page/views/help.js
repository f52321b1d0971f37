// What each view is for, the keys, and the version.

import { catalogue } from "../lib/catalogue.js";
import { box, card, facts, h, hint } from "../lib/dom.js";
import { commandLine } from "../parts/command.js";

const VIEWS = {
  Runs: "Start a tuning run and watch it converge. Tick other runs to lay them over it. Training scores are flattered by luck, and the held-out curve rests on a few games at a time. Trust the final score, which is marked ◆.",
  Tetris:
    "Paint or paste a board and step through its plan, or watch a game with previews and a hold. Drag a weight and it is played again. Save the edit to use it later.",
  Versus:
    "Play Tetris for two against a bot at the pace that you choose, or watch two bots, with the features of each move.",
  Puzzle:
    "Watch A* grow its tree. It always takes the node of OPEN with the lowest f = g + h: the moves made, plus the heuristic’s guess of those left.",
  "Connect Four, Tron": "Play a bot or watch two, with the score that the search gave each move.",
  Matches: "Replay the games of a match that was recorded in the runs folder.",
};

const KEYS = {
  Everywhere: "Tab moves on, and Enter or Space presses. The arrow keys move a slider.",
  Charts:
    "The arrow keys read values, + zooms in and 0 shows it all. So do a drag and a double click.",
  "Tetris board": "The arrow keys move, and Space fills or empties a cell.",
  Versus:
    "← and → shift, ↓ drops a row and S drops to the floor. Z turns one way, and X or ↑ the other. C holds, and Space places.",
  "Search tree": "The arrow keys pan, + and − zoom, and 0 shows the whole tree.",
  "Connect Four": "1 to 7 drop a disc.",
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

export function help() {
  const { version, folder } = catalogue;
  const command = commandLine();
  command.show("weightsmith --help");
  const about = card(
    "About",
    h(
      "p",
      {},
      "weightsmith evolves a game heuristic’s weights by playing, then searches with them. This page runs the same code as the command line, and each view ends with the command that does the same. A view’s address holds your work, so it can be bookmarked.",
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
