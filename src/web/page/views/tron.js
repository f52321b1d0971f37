// Tron: steer against a bot a turn at a time, or watch two.

/** @import {Tron} from "../lib/types.js" */
/** @import {Seat} from "../parts/seats.js" */

import { kept } from "../lib/address.js";
import { attempt, call, latestOnly, pause } from "../lib/api.js";
import { button, field, menu } from "../lib/controls.js";
import { box, card, h, hint, notice } from "../lib/dom.js";
import { number, quoted, randomSeed } from "../lib/format.js";
import { onGameKey } from "../lib/keys.js";
import { offerUndo } from "../lib/undo.js";
import { SIGNS, arena, captionOf } from "../parts/boards.js";
import { commandLine } from "../parts/command.js";
import { PERSON, badge, budgetOf, ending, isPerson, playerWord, seating } from "../parts/seats.js";
import { moveLog, scoreBars } from "../parts/thoughts.js";

const WATCHING_MILLISECONDS = 90;
const SIDES = [11, 15, 17, 25, 35].map((side) => [String(side), `${side} × ${side}`]);
const NODES = [200, 2000, 20000, 200000].map((nodes) => [
  `nodes=${nodes}`,
  `${number(nodes)} nodes`,
]);
const WAYS = [
  { way: "left", arrow: "←", keys: ["arrowleft", "a"] },
  { way: "up", arrow: "↑", keys: ["arrowup", "w"] },
  { way: "down", arrow: "↓", keys: ["arrowdown", "s"] },
  { way: "right", arrow: "→", keys: ["arrowright", "d"] },
];

/** Turns as `--from` takes them: `UR UD`. @param {string[][]} turns */
const written = (turns) =>
  turns
    .map(([first, second]) => first[0] + second[0])
    .join(" ")
    .toUpperCase();

/** @param {string} text */
const readTurns = (text) =>
  (text.toLowerCase().match(/\S+/g) ?? []).map((turn) =>
    [...turn].map((letter) => WAYS.find(({ way }) => way[0] === letter)?.way ?? letter),
  );

/** @param {AbortSignal} signal */
export function tron(signal) {
  const [seed, side, turns] = [kept("seed", 1), kept("size", "17"), kept("turns", "")];
  /** The person's moves that are yet to be played. @type {string[]} */
  let typed = [];
  /** The position, while it waits for the person. @type {Tron | null} */
  let waiting = null;
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const log = moveLog("tron", () => [seed.get(), side.get(), turns.get()].join(), signal);
  const seats = seating({
    game: "tron",
    usual: [
      [PERSON, "nodes=20000"],
      ["tron", "nodes=20000"],
    ],
    others: [[[PERSON, "You"]], []],
    budgets: () => NODES,
    changed: () => ((typed = []), play()),
    signal,
  });
  const [picture, scores, caption] = [box("picture"), box("stack"), hint()];
  const status = h("p", { class: "status", role: "status" });
  const keys = WAYS.map(({ way, arrow }) =>
    button(arrow, () => steer(way), { "aria-label": `Go ${way}` }),
  );
  const pad = box("pad", ...keys);

  /** @param {string} way */
  function steer(way) {
    typed.push(way);
    if (waiting) play(waiting);
  }

  /** @param {boolean} isPaused */
  function restart(isPaused) {
    typed = [];
    turns.set("");
    log.rewind(0);
    seats.setPaused(isPaused);
    play();
  }

  function leaving() {
    if (turns.get()) offerUndo("The game was ended.");
  }

  function newMap() {
    leaving();
    seed.set(randomSeed());
    restart(false);
  }

  /** Shows the game, and plays on as far as it can. @param {Tron} [known] */
  function play(known) {
    const signal = latest();
    const [first, second] = seats.now();
    const [nodes, second_nodes] = [first, second].map((seat) => budgetOf(seat).nodes);
    const setting = { seed: seed.get(), side: Number(side.get()), nodes, second_nodes };
    /** @param {object[] | null} next */
    const ask = (next) =>
      call("tron/turn", { ...setting, turns: readTurns(turns.get()), next }, signal);
    const isWatched = !isPerson(first);
    [waiting, problem.textContent, pad.hidden] = [null, "", isWatched];
    /** @type {Tron | undefined} */
    let shown;
    attempt(problem, async () => {
      for (let now = known ?? (await ask(null)); ;) {
        show((shown = now));
        if (now.result !== null || (isWatched && seats.isPaused())) return;
        if (!isWatched && typed.length === 0) return (waiting = now);
        const played = now.turns.length;
        const reply = ask([
          isWatched ? { bot: first[0] } : { person: typed.shift() },
          { bot: second[0] },
        ]);
        [now] = await Promise.all([reply, isWatched && pause(WATCHING_MILLISECONDS, signal)]);
        seats.noteMove(played);
        turns.set(written(now.turns));
        now.thoughts.forEach((thought, seat) => (log.thoughts[2 * played + seat] = thought));
      }
    }).then((ending) => ending === "failed" && shown && hold(shown));
  }

  /** After a bot's error the game waits where it stood. @param {Tron} now */
  function hold(now) {
    [typed, waiting] = [[], now];
    seats.setPaused(true);
    show(now);
  }

  /** @param {Tron} now */
  function show(now) {
    const [count, isWatched] = [now.turns.length, !isPerson(seats.now()[0])];
    const told = seats.update({ moves: count, isOver: now.result !== null, isBotsTurn: isWatched });
    picture.replaceChildren(arena("tron", now.frame));
    const prompt = isWatched ? [`Turn ${count + 1}.`] : [badge(0), "Steer with the arrow keys."];
    status.replaceChildren(...(now.result === null ? prompt : ending(now.result, told.seats)));
    caption.textContent = captionOf(now.frame);
    const seen = (now.turns.at(-1) ?? []).flatMap((move, seat) => {
      const thought = log.thoughts[2 * (count - 1) + seat];
      return thought ? [scoreBars(`${SIGNS[seat]} Move`, thought, move)] : [];
    });
    scores.replaceChildren(...seen);
    if (seen.length === 0)
      scores.append(hint("Once a bot has moved, its score for each way shows here."));
    log.show(
      now.turns.flatMap((turn, at) => turn.map((move, seat) => ({ turn: at + 1, seat, move }))),
    );
    command.show(sameCommand(told.seats, now.turns, told.opening));
  }

  /**
   * Two bots play again from where they sat down. With a person, the game goes on from here.
   * @type {(seats: Seat[], played: string[][], opening: number) => string}
   */
  function sameCommand([first, second], played, opening) {
    const from = written(isPerson(first) ? played : played.slice(0, opening));
    const words = [
      `weightsmith tron play --seed ${seed.get()} --size ${quoted(side.get())} --weights ${playerWord(second)}`,
      !isPerson(first) && `--watch ${playerWord(first)}`,
      from && `--from ${quoted(from)}`,
    ];
    return words.filter(Boolean).join(" ");
  }

  onGameKey(({ key, repeat }) => {
    const found = pad.hidden
      ? undefined
      : WAYS.find(({ keys }) => keys.includes(key.toLowerCase()));
    // A held key repeats faster than the bot answers, and must not move on once it is let go.
    if (found && (!repeat || waiting)) steer(found.way);
    return Boolean(found);
  }, signal);
  play();
  const setup = card(
    "Players",
    ...seats.elements,
    field(
      "Map",
      menu(side, SIDES, () => restart(true), leaving),
    ),
    hint("Both move at once, and the game waits for you. The first to crash loses."),
    box(
      "row",
      button("New map", newMap, { class: "primary" }),
      button("Again", () => (leaving(), restart(false))),
      seats.halt,
    ),
  );
  const game = box(
    "duo",
    card("Game", status, problem, box("stage", picture, pad), caption),
    box("stack", card("What the bots saw", scores), card("Moves", log.element)),
  );
  return box("split", box("stack", setup), box("stack", game, command.element));
}
