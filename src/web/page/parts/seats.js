// Who sits where in a game for two, and whether the bots among them may move.

/** @import {Options} from "../lib/controls.js" */

import { kept } from "../lib/address.js";
import { weightsLabel, weightsWord } from "../lib/catalogue.js";
import { button, field, menu } from "../lib/controls.js";
import { box, h } from "../lib/dom.js";
import { SIGNS } from "./boards.js";
import { weightsMenu } from "./weights.js";

/** @typedef {[player: string, budget: string]} Seat A budget is as in `depth=6`. */

/** The menus' value for the person at the page. */
export const PERSON = "";
const PLACES = ["First", "Second"];

/** @type {(seat: number) => HTMLElement} */
export const badge = (seat) => h("span", { class: `badge seat-${seat}` }, SIGNS[seat]);

/** @param {Seat} seat */
export const isPerson = ([player]) => player === PERSON;

/** The command line's word for a bot. @param {Seat} seat */
export const playerWord = ([player, budget]) => `${weightsWord(player)}@${budget}`;

/** A bot's budget, as the keys of a request. @type {(seat: Seat) => Record<string, number>} */
export function budgetOf([, budget]) {
  const [key, value] = budget.split("=");
  return { [key]: Number(value) };
}

/**
 * @param {object} options
 * @param {string} options.game
 * @param {Seat[]} options.usual
 * @param {Options[]} options.others The players besides weights that each seat offers.
 * @param {(player: string) => Options} options.budgets The middle one suits most.
 * @param {() => void} options.changed
 * @param {AbortSignal} options.signal
 */
export function seating({ game, usual, others, budgets, changed, signal }) {
  let isPaused = true;
  /** Who made the last move, and after how many moves they sat down. */
  const [played, since] = [kept("played", usual), kept("since", 0)];
  const halt = button("", () => pause(!isPaused));

  /** @param {boolean} wanted */
  function pause(wanted) {
    isPaused = wanted;
    changed();
  }

  const seats = PLACES.map((place, seat) => {
    const key = place.toLowerCase();
    const [player, budget] = [kept(key, usual[seat][0]), kept(`${key}_budget`, usual[seat][1])];
    function reseat() {
      const offered = budgets(player.get()).map(([value]) => value);
      budget.set(offered.includes(budget.get()) ? budget.get() : offered[offered.length >> 1]);
      pause(true);
    }
    const label = `${place} player`;
    const choice = weightsMenu(player, {
      game,
      label,
      others: others[seat],
      changed: reseat,
      signal,
    });
    const effort = field(
      "Looks ahead",
      menu(
        budget,
        () => budgets(player.get()),
        () => pause(true),
      ),
    );
    effort.lastElementChild?.setAttribute("aria-label", `${place} budget`);
    player.follow((name) => (effort.hidden = name === PERSON));
    const element = box("seat", h("b", {}, badge(seat), place), choice, effort);
    return { element, now: () => /** @type {Seat} */ ([player.get(), budget.get()]) };
  });
  const now = () => seats.map((seat) => seat.now());
  const isAsPlayed = () => JSON.stringify(now()) === JSON.stringify(played.get());

  return {
    elements: seats.map(({ element }) => element),
    halt,
    now,
    isPaused: () => isPaused,
    /** It does not call `changed`. @param {boolean} wanted */
    setPaused: (wanted) => void (isPaused = wanted),
    /** Notes that the present seats make the move after this many. @param {number} moves */
    noteMove(moves) {
      since.set(isAsPlayed() ? Math.min(since.get(), moves) : moves);
      played.set(now());
    },
    /**
     * Shows the button that holds the bots, if they are to move, and gives the seats to speak of:
     * those that ended the game, or else the present ones. They have played from `opening` moves on.
     * @type {(game: {moves: number, isOver: boolean, isBotsTurn: boolean}) => {seats: Seat[], opening: number}}
     */
    update({ moves, isOver, isBotsTurn }) {
      halt.hidden = isOver || !isBotsTurn || (!isPaused && now().some(isPerson));
      halt.textContent = !isPaused ? "Pause" : moves > 0 ? "Go on" : "Start";
      const opening = isOver || isAsPlayed() ? Math.min(since.get(), moves) : moves;
      return { seats: isOver ? played.get() : now(), opening };
    },
  };
}

/**
 * @param {number} result The first seat's score.
 * @param {Seat[]} seats
 */
export function ending(result, seats) {
  if (result === 0.5) return ["A draw."];
  const winner = seats[1 - result];
  return [badge(1 - result), isPerson(winner) ? "You win!" : `${weightsLabel(winner[0])} wins.`];
}
