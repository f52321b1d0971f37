// Connect Four: play a bot, or watch two.

/** @import {Connect4, Context} from "../lib/types.js" */
/** @import {Entry} from "../parts/duel.js" */

import { attempt, call, latestOnly, pause } from "../lib/api.js";
import { box, button, card, field, h, hint, menu, notice } from "../lib/dom.js";
import { weightsOptions, weightsWord } from "../lib/format.js";
import { SIGNS, arena } from "../parts/boards.js";
import { commandLine } from "../parts/command.js";
import { PERSON, badge, ending, moveLog, scoreBars } from "../parts/duel.js";

const WATCHING_MILLISECONDS = 350;

/** @param {Context} context */
export function build({ catalogue, signal }) {
  /** @type {Entry[]} */
  let log = [];
  /** @type {Connect4 | null} */
  let position = null;
  let isPaused = false;
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const players = [[PERSON, "You"], ...weightsOptions(catalogue, "connect4"), ["strongest"]];
  const seats = [PERSON, "connect4"].map((chosen) => menu(players, chosen, () => play()));
  const depth = menu(
    ["1", "2", "4", "6", "8", "10", "12"].map((d) => [d]),
    "6",
    () => play(),
  );
  const names = () => seats.map((seat) => seat.value);
  const [picture, scores, moves] = [box("picture"), box(""), box("")];
  const status = h("p", { class: "status", role: "status" });
  const columns = [1, 2, 3, 4, 5, 6, 7].map((column) =>
    button(String(column), () => drop(column), { "aria-label": `Column ${column}` }),
  );
  const halt = button("Pause", () => {
    isPaused = !isPaused;
    play();
  });

  /** @param {number} column */
  function drop(column) {
    if (!position || columns[column - 1].ariaDisabled === "true") return;
    log.push({ turn: log.length + 1, seat: position.seat, move: column, thought: null });
    play();
  }

  function undo() {
    const own = log.findLastIndex(({ thought }) => thought === null);
    log = log.slice(0, names().includes(PERSON) ? Math.max(0, own) : -1);
    isPaused = true;
    play();
  }

  function restart() {
    [log, isPaused] = [[], false];
    play();
  }

  /** Shows the game so far, and lets the bots move until it is a person's turn. */
  function play() {
    const signal = latest();
    const isWatched = !names().includes(PERSON);
    /** @param {string | null} bot */
    const ask = (bot) => {
      const request = { moves: log.map(({ move }) => move).join(""), bot, depth: +depth.value };
      return call("connect4/move", request, signal);
    };
    halt.hidden = !isWatched;
    halt.textContent = isPaused ? "Go on" : "Pause";
    position = null;
    attempt(problem, async () => {
      let now = show(await ask(null));
      while (now.result === null && names()[now.seat] !== PERSON && !(isWatched && isPaused)) {
        const wait = pause(isWatched ? WATCHING_MILLISECONDS : 200, signal);
        const [next] = await Promise.all([ask(names()[now.seat]), wait]);
        const { thought } = next;
        log.push({ turn: log.length + 1, seat: now.seat, move: thought?.best ?? 0, thought });
        now = show(next);
      }
    });
  }

  /** @param {Connect4} now */
  function show(now) {
    position = now;
    const mover = names()[now.seat];
    const isOurs = now.result === null && mover === PERSON;
    columns.forEach((column, index) => {
      column.ariaDisabled = String(!isOurs || !now.open.includes(index + 1));
    });
    picture.replaceChildren(arena("connect4", now.frame));
    const turn = [badge(now.seat), isOurs ? "Your move." : `${mover} to move.`];
    status.replaceChildren(...(now.result === null ? turn : ending(now.result, names())));
    const last = log.findLast(({ thought }) => thought !== null);
    scores.replaceChildren(
      last?.thought
        ? scoreBars(`${SIGNS[last.seat]} Column`, last.thought, last.move)
        : hint("Once a bot has moved, its score for each column shows here."),
    );
    moves.replaceChildren(moveLog(log));
    command.show(sameCommand(now.moves));
    return now;
  }

  /** @param {string} played */
  function sameCommand(played) {
    const bots = names().filter((name) => name !== PERSON);
    const words = bots.map((name) => weightsWord(catalogue, name));
    if (bots.length === 2) {
      return `weightsmith match connect4 ${words.join(" ")} --games 2 --set opening=0 --set depth=${depth.value}`;
    }
    const hasDepth = bots.length === 1 && bots[0] !== "strongest";
    const flags = [
      hasDepth && `--depth ${depth.value}`,
      names()[0] !== PERSON && "--second",
      played && `--from ${played}`,
    ];
    return ["weightsmith connect4 play", words[0] ?? "human", ...flags].filter(Boolean).join(" ");
  }

  const stage = box("stage drops", picture, box("columns", ...columns));
  stage.addEventListener("keydown", ({ key }) => /^[1-7]$/.test(key) && drop(Number(key)));
  play();
  const setup = card(
    "Players",
    ...seats.map((seat, index) => field(`${SIGNS[index]} ${["First", "Second"][index]}`, seat)),
    field("Depth", depth),
    hint("Weights search this many moves ahead. The player “strongest” thinks for a second."),
    box("row", button("New game", restart, { class: "primary" }), button("Undo", undo), halt),
  );
  const game = box(
    "duo",
    card("Game", status, problem, stage),
    box("stack", card("What the bot saw", scores), card("Moves", moves)),
  );
  return box("split", box("stack", setup), box("stack", game, command.element));
}
