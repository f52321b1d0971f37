// Connect Four: play a bot, or watch two.

/** @import {Connect4} from "../lib/types.js" */
/** @import {Seat} from "../parts/seats.js" */

import { kept } from "../lib/address.js";
import { attempt, call, latestOnly, pause } from "../lib/api.js";
import { weightsLabel } from "../lib/catalogue.js";
import { button } from "../lib/controls.js";
import { box, card, h, hint, notice } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { onGameKey } from "../lib/keys.js";
import { offerUndo } from "../lib/undo.js";
import { SIGNS, arena } from "../parts/boards.js";
import { commandLine } from "../parts/command.js";
import { PERSON, badge, budgetOf, ending, isPerson, playerWord, seating } from "../parts/seats.js";
import { moveLog, scoreBars } from "../parts/thoughts.js";

const MOVE_MILLISECONDS = 300;
const PLAYERS = [[PERSON, "You"], ["strongest"]];
const DEPTHS = [1, 2, 4, 6, 8, 10, 12].map((depth) => [`depth=${depth}`, `Depth ${depth}`]);
const NODES = [1e3, 1e4, 1e5, 1e6, 1e7].map((nodes) => [
  `nodes=${nodes}`,
  `${number(nodes)} nodes`,
]);

/**
 * Two bots play again from where they sat down. With a person, the game goes on from here.
 * @type {(seats: Seat[], moves: string, opening: number) => string}
 */
function sameCommand(seats, moves, opening) {
  const [first, second] = seats.map((seat) => !isPerson(seat) && playerWord(seat));
  const from = first && second ? moves.slice(0, opening) : moves;
  const players =
    first && second
      ? `${second} --watch ${first}`
      : first
        ? `${first} --second`
        : second || "human";
  return `weightsmith connect4 play ${players}${from && ` --from ${from}`}`;
}

/** @param {AbortSignal} signal */
export function connect4(signal) {
  const moves = kept("moves", "");
  /** People's moves that are yet to be played. @type {number[]} */
  let typed = [];
  /** The position, while it waits for a person. @type {Connect4 | null} */
  let waiting = null;
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const log = moveLog("connect4", moves.get, signal);
  const seats = seating({
    game: "connect4",
    usual: [
      [PERSON, "depth=6"],
      ["connect4", "depth=6"],
    ],
    others: [PLAYERS, PLAYERS],
    budgets: (player) => (player === "strongest" ? NODES : [...DEPTHS, ...NODES]),
    changed: () => play(),
    signal,
  });
  const [picture, scores] = [box("picture"), box("")];
  const status = h("p", { class: "status", role: "status" });
  const columns = [1, 2, 3, 4, 5, 6, 7].map((column) =>
    button(String(column), () => drop(column), { "aria-label": `Column ${column}` }),
  );
  const isPersonAfter = (/** @type {number} */ count) => isPerson(seats.now()[count % 2]);

  /** @param {number} column */
  function drop(column) {
    if (!isPersonAfter(moves.get().length + typed.length)) return;
    typed.push(column);
    if (waiting) play(waiting);
  }

  /** @type {(count: number, isPaused: boolean) => void} */
  function rewind(count, isPaused) {
    typed = [];
    moves.set(moves.get().slice(0, count));
    log.rewind(count);
    seats.setPaused(isPaused);
    play();
  }

  function newGame() {
    if (moves.get()) offerUndo("The game was ended.");
    rewind(0, false);
  }

  function undo() {
    const last = moves.get().length - 1;
    const isReply = !isPersonAfter(last) && isPersonAfter(last + 1);
    rewind(Math.max(0, isReply ? last - 1 : last), true);
  }

  /** Shows the game, and plays on as far as it can. @param {Connect4} [known] */
  function play(known) {
    const signal = latest();
    /** @param {object} request */
    async function ask(request) {
      const now = await call("connect4/move", { moves: moves.get(), ...request }, signal);
      // The notation writes an empty game as a dash.
      return { ...now, moves: now.moves.replace("-", "") };
    }
    [waiting, problem.textContent] = [null, ""];
    /** @type {Connect4 | undefined} */
    let shown;
    attempt(problem, async () => {
      for (let now = known ?? (await ask({})); ;) {
        show((shown = now));
        if (now.result !== null) return (typed = []);
        const [mover, played] = [seats.now()[now.seat], now.moves.length];
        if (isPerson(mover)) {
          typed = typed.filter((column) => now.open.includes(column));
          if (typed.length === 0) return (waiting = now);
          seats.setPaused(false);
          seats.noteMove(played);
          moves.set(now.moves + typed.shift());
          now = await ask({});
        } else {
          if (seats.isPaused()) return;
          const reply = ask({ bot: mover[0], ...budgetOf(mover) });
          [now] = await Promise.all([reply, pause(MOVE_MILLISECONDS, signal)]);
          seats.noteMove(played);
          moves.set(now.moves);
          log.thoughts[played] = now.thought;
        }
      }
    }).then((ending) => ending === "failed" && shown && hold(shown));
  }

  /** After a bot's error the game waits where it stood, for Go on. @param {Connect4} now */
  function hold(now) {
    typed = [];
    seats.setPaused(true);
    show(now);
  }

  /** @param {Connect4} now */
  function show(now) {
    const [mover, isOver] = [seats.now()[now.seat], now.result !== null];
    const told = seats.update({ moves: now.moves.length, isOver, isBotsTurn: !isPerson(mover) });
    columns.forEach((column, index) => {
      column.ariaDisabled = String(isOver || !isPerson(mover) || !now.open.includes(index + 1));
    });
    picture.replaceChildren(arena("connect4", now.frame));
    const turn = [
      badge(now.seat),
      isPerson(mover) ? "Your move." : `${weightsLabel(mover[0])} to move.`,
    ];
    status.replaceChildren(...(now.result === null ? turn : ending(now.result, told.seats)));
    log.show([...now.moves].map((move, at) => ({ turn: at + 1, seat: at % 2, move })));
    const at = log.thoughts.findLastIndex(Boolean);
    const thought = log.thoughts[at];
    scores.replaceChildren(
      thought
        ? scoreBars(`${SIGNS[at % 2]} Column`, thought, Number(now.moves[at]))
        : hint("Once a bot has moved, its score for each column shows here."),
    );
    command.show(sameCommand(told.seats, now.moves, told.opening));
  }

  onGameKey(({ key, repeat }) => {
    const isColumn = /^[1-7]$/.test(key);
    if (isColumn && !repeat) drop(Number(key));
    return isColumn;
  }, signal);
  play();
  const setup = card(
    "Players",
    ...seats.elements,
    box("row", button("New game", newGame, { class: "primary" }), button("Undo", undo), seats.halt),
  );
  const game = box(
    "duo",
    card("Game", status, problem, box("stage drops", picture, box("columns", ...columns))),
    box("stack", card("What the bot saw", scores), card("Moves", log.element)),
  );
  return box("split", box("stack", setup), box("stack", game, command.element));
}
