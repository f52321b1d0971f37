// Versus Tetris: play against a bot in real time, or watch two, with the features of each move.

/** @import {Versus} from "../lib/types.js" */

import { kept } from "../lib/address.js";
import { attempt, call, latestOnly, pause } from "../lib/api.js";
import { weightsWord } from "../lib/catalogue.js";
import { button, field, menu } from "../lib/controls.js";
import { box, card, h, hint, notice, redrawn, table } from "../lib/dom.js";
import { number, randomSeed, signed } from "../lib/format.js";
import { onGameKey } from "../lib/keys.js";
import { signedBar } from "../parts/bars.js";
import { captionOf } from "../parts/boards.js";
import { commandLine } from "../parts/command.js";
import { fields } from "../parts/fields.js";
import { PERSON, badge, ending } from "../parts/seats.js";
import { weightsMenu } from "../parts/weights.js";

const FRAMES_A_SECOND = 60;
/** The first moves are asked for in this frame. */
const FIRST_FRAME = 180;
const REDRAW_MILLISECONDS = 25;
/** The clock waits for a server that is slower than this, so a person loses no time to it. */
const LONGEST_TICK_MILLISECONDS = 100;
/** A piece takes about this many frames with no delay. */
const USUAL_FRAMES = 27;
const FEATURES_SHOWN = 7;

const NODES = [20, 200, 2000].map((nodes) => [String(nodes), `${number(nodes)} nodes`]);
const PACES = [
  ...[0.25, 0.5, 1, 1.5].map((pace) => [String(pace), `${pace} pieces a second`]),
  ["full", "As fast as the rules allow"],
];
/** Each letter is the server's. */
const KEYS = [
  { letter: "l", sign: "←", name: "Shift left", keys: ["arrowleft"], repeats: true },
  { letter: "r", sign: "→", name: "Shift right", keys: ["arrowright"], repeats: true },
  { letter: "a", sign: "↺", name: "Turn anticlockwise", keys: ["z"] },
  { letter: "c", sign: "↻", name: "Turn clockwise", keys: ["arrowup", "x"] },
  { letter: "d", sign: "↓", name: "Drop a row", keys: ["arrowdown"], repeats: true },
  { letter: "f", sign: "⇊", name: "Drop to the floor", keys: ["s"] },
  { letter: "h", sign: "Hold", name: "Hold", keys: ["c"] },
  { letter: "p", sign: "Place", name: "Place", keys: [" "] },
];

/** The features that counted most in a move. @param {number} seat */
const featureList = (seat) =>
  redrawn(box("features"), (/** @type {Versus["features"][0]} */ features) => {
    const shares = features
      .map(([name, value, weight]) => ({ name, value, share: value * weight }))
      .filter(({ share }) => share !== 0)
      .sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
    if (shares.length === 0) return [];
    const largest = Math.abs(shares[0].share);
    const rows = shares
      .slice(0, FEATURES_SHOWN)
      .map(({ name, value, share }) => [
        name,
        number(value),
        signedBar(share / largest, signed(share)),
      ]);
    const rest = shares.slice(FEATURES_SHOWN).reduce((sum, { share }) => sum + share, 0);
    rows.push(["All others", "", signedBar(rest / largest, signed(rest))]);
    return [h("b", {}, badge(seat), "Its last move"), table(["Feature", "Value", "Share"], rows)];
  });

/** @param {AbortSignal} signal */
export function versus(signal) {
  const [seed, nodes, pace] = [kept("seed", 1), kept("nodes", "200"), kept("pace", "0.5")];
  const players = [kept("first", PERSON), kept("second", "versus")];
  /** The game so far. It is too long for the address. */
  let [moves, frame, keys, isRunning, isOver] = ["", FIRST_FRAME, "", false, false];
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const [picture, caption, lists] = [box("picture"), hint(), [0, 1].map(featureList)];
  const status = h("p", { class: "status", role: "status" });
  const toggle = button("", () => run(!isRunning), { class: "primary" });
  const pad = box(
    "pad",
    ...KEYS.map(({ letter, sign, name }) =>
      button(sign, () => press(letter), { "aria-label": name, title: name }),
    ),
  );
  const isWatched = () => players[0].get() !== PERSON;

  /** @param {string} letter */
  function press(letter) {
    if (isOver) return;
    keys += letter;
    if (!isRunning) run(true);
  }

  function restart() {
    [moves, frame, keys, isOver] = ["", FIRST_FRAME, "", false];
    run(false);
  }

  /** The settings of a bot. */
  function effort() {
    const frames = pace.get() === "full" ? 0 : FRAMES_A_SECOND / Number(pace.get());
    return { nodes: Number(nodes.get()), delay: Math.max(0, Math.round(frames) - USUAL_FRAMES) };
  }

  const bots = () =>
    players.map((player) =>
      player.get() === PERSON ? null : { weights: player.get(), ...effort() },
    );

  /** Shows the game, and keeps the clock going if that is `wanted`. @param {boolean} wanted */
  function run(wanted) {
    const signal = latest();
    isRunning = wanted;
    attempt(problem, async () => {
      let then = performance.now();
      do {
        const request = { seed: seed.get(), moves, frame: Math.floor(frame), bots: bots(), keys };
        const now = await call("versus/play", request, signal);
        // Before the start, the bots’ first moves may yet be changed by the menus.
        if (isRunning) [moves, keys] = [now.moves, keys.slice(now.spent)];
        isOver = now.result !== null;
        isRunning &&= !isOver;
        show(now);
        if (keys === request.keys) await pause(REDRAW_MILLISECONDS, signal);
        const elapsed = Math.min(performance.now() - then, LONGEST_TICK_MILLISECONDS);
        then = performance.now();
        if (isRunning) frame += (elapsed / 1000) * FRAMES_A_SECOND;
      } while (isRunning);
    }).then((outcome) => {
      if (outcome === "failed") [isRunning, toggle.textContent] = [false, "Go on"];
    });
  }

  /** @param {Versus} now */
  function show(now) {
    picture.replaceChildren(fields(now.frame));
    caption.textContent = captionOf(now.frame);
    lists.forEach((list, seat) => list.show(now.features[seat]));
    [pad.hidden, toggle.hidden] = [isWatched(), isOver];
    toggle.textContent = isRunning ? "Pause" : frame > FIRST_FRAME ? "Go on" : "Start";
    const seats = players.map((player) => /** @type {[string, string]} */ ([player.get(), ""]));
    const prompt = isWatched()
      ? ["Two bots play."]
      : [badge(0), "Arrows steer, Z and X turn, C holds and Space places."];
    const said = now.result === null ? prompt : ending(now.result, seats);
    // A screen reader would read out each change.
    if (status.dataset.said !== String(now.result) + isWatched()) status.replaceChildren(...said);
    status.dataset.said = String(now.result) + isWatched();
    const words = players.map((player) => weightsWord(player.get() || players[1].get()));
    const flags = Object.entries(effort()).map(([key, value]) => `--set ${key}=${value}`);
    command.show(
      `weightsmith versus watch ${words.join(" ")} --seed ${seed.get()} ${flags.join(" ")}`,
    );
  }

  onGameKey(({ key, repeat }) => {
    const found = KEYS.find(({ keys }) => keys.includes(key.toLowerCase()));
    // Space still presses a button, until the game runs.
    if (!found || isWatched() || isOver || (key === " " && !isRunning)) return false;
    if (!repeat || found.repeats) press(found.letter);
    return true;
  }, signal);
  run(false);

  const seats = ["First", "Second"].map((place, seat) => {
    const others = seat === 0 ? [[PERSON, "You"]] : [];
    const choosing = { game: "versus", label: `${place} player`, others, signal };
    const choice = weightsMenu(players[seat], { ...choosing, changed: restart });
    return box("seat", h("b", {}, badge(seat), place), choice);
  });
  const setup = card(
    "Players",
    ...seats,
    field(
      "Bots look ahead",
      menu(nodes, NODES, () => run(isRunning)),
    ),
    field(
      "Bots’ pace",
      menu(pace, PACES, () => run(isRunning)),
    ),
    hint(
      "Both play at once. Spins, tetrises and combos send garbage, which waits as a red bar. Pieces do not fall by themselves, and the first whose piece has no room loses.",
    ),
    box(
      "row",
      toggle,
      button("New game", () => (seed.set(randomSeed()), restart())),
      button("Again", restart),
    ),
  );
  const why = card(
    "What the bots saw",
    hint("Each feature’s value after a bot’s move, and that times its weight."),
    ...lists.map(({ element }) => element),
  );
  const game = card("Game", status, problem, box("stage", picture, pad), caption);
  return box(
    "split",
    box("stack", setup),
    box("stack", box("duo versus", game, why), command.element),
  );
}
