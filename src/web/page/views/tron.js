// Tron: steer against a bot a turn at a time, or watch two.

/** @import {Context, Tron} from "../lib/types.js" */
/** @import {Entry} from "../parts/duel.js" */

import { attempt, call, latestOnly, pause } from "../lib/api.js";
import { box, button, card, field, h, hint, menu, notice } from "../lib/dom.js";
import { number, randomSeed, weightsOptions, weightsWord } from "../lib/format.js";
import { SIGNS, arena } from "../parts/boards.js";
import { commandLine } from "../parts/command.js";
import { PERSON, badge, ending, moveLog, scoreBars } from "../parts/duel.js";

const WATCHING_MILLISECONDS = 90;
const WAYS = [
  { way: "left", arrow: "←", keys: ["ArrowLeft", "a"] },
  { way: "up", arrow: "↑", keys: ["ArrowUp", "w"] },
  { way: "down", arrow: "↓", keys: ["ArrowDown", "s"] },
  { way: "right", arrow: "→", keys: ["ArrowRight", "d"] },
];

/** @param {Context} context */
export function build({ catalogue, signal }) {
  /** @type {Entry[]} */
  let log = [];
  /** @type {string[][]} */
  let turns = [];
  /** The person's moves that are yet to be played. @type {string[]} */
  let typed = [];
  let [seed, isPaused, isWaiting] = [1, false, false];
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const bots = weightsOptions(catalogue, "tron");
  const seats = [menu([[PERSON, "You"], ...bots], PERSON, play), menu(bots, "tron", play)];
  const side = menu(
    [11, 15, 17, 25, 35].map((n) => [String(n), `${n} × ${n}`]),
    "17",
    restart,
  );
  const nodes = menu(
    [200, 2000, 20000, 200000].map((n) => [String(n), number(n)]),
    "20000",
    play,
  );
  const names = () => seats.map((seat) => seat.value);
  const [picture, scores, moves] = [box("picture"), box("stack"), box("")];
  const status = h("p", { class: "status", role: "status" });
  const pad = box(
    "pad",
    ...WAYS.map(({ way, arrow }) => button(arrow, () => steer(way), { "aria-label": `Go ${way}` })),
  );
  const halt = button("Pause", () => {
    isPaused = !isPaused;
    play();
  });

  /** @param {string} way */
  function steer(way) {
    if (typed.length < 3) typed.push(way);
    if (isWaiting) play();
  }

  function restart() {
    [log, turns, typed, isPaused] = [[], [], [], false];
    play();
  }

  function newMap() {
    seed = randomSeed();
    restart();
  }

  /** Shows the game so far, and plays on until it needs a person's move. */
  function play() {
    const signal = latest();
    const [first, second] = names();
    /** @param {object[] | null} next */
    const ask = (next) =>
      call("tron/turn", { seed, side: +side.value, nodes: +nodes.value, turns, next }, signal);
    const isWatched = first !== PERSON;
    [halt.hidden, pad.hidden, isWaiting] = [!isWatched, isWatched, false];
    halt.textContent = isPaused ? "Go on" : "Pause";
    const [own, rival] = names().map((name) => weightsWord(catalogue, name));
    const flags = `--weights ${rival} --seed ${seed} --size ${side.value} --nodes ${nodes.value}`;
    command.show(`weightsmith tron play ${flags}${isWatched ? ` --watch ${own}` : ""}`);
    attempt(problem, async () => {
      let now = show(await ask(null));
      while (now.result === null && (isWatched ? !isPaused : typed.length > 0)) {
        const driver = isWatched ? { bot: first } : { person: typed.shift() };
        const wait = pause(isWatched ? WATCHING_MILLISECONDS : 0, signal);
        const [next] = await Promise.all([ask([driver, { bot: second }]), wait]);
        turns = next.turns;
        next.thoughts.forEach((thought, seat) => {
          log.push({ turn: turns.length, seat, move: turns[turns.length - 1][seat], thought });
        });
        now = show(next);
      }
      isWaiting = now.result === null && !isWatched;
    });
  }

  /** @param {Tron} now */
  function show(now) {
    picture.replaceChildren(arena("tron", now.frame));
    const prompt =
      names()[0] === PERSON ? [badge(0), "Steer with the arrow keys."] : [`Turn ${turns.length}.`];
    status.replaceChildren(...(now.result === null ? prompt : ending(now.result, names())));
    const seen = log
      .slice(-2)
      .flatMap(({ seat, thought, move }) =>
        thought ? [scoreBars(`${SIGNS[seat]} Move`, thought, move)] : [],
      );
    scores.replaceChildren(...seen);
    if (seen.length === 0)
      scores.append(hint("Once a bot has moved, its score for each way shows here."));
    moves.replaceChildren(moveLog(log));
    return now;
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const found = WAYS.find(({ keys }) => keys.includes(event.key));
    const isForUs =
      !(event.target instanceof HTMLSelectElement) &&
      !event.altKey &&
      !event.ctrlKey &&
      !event.metaKey;
    if (!found || !isForUs || pad.hidden) return;
    event.preventDefault();
    steer(found.way);
  }

  addEventListener("keydown", press, { signal });
  play();
  const setup = card(
    "Players",
    ...seats.map((seat, index) => field(`${SIGNS[index]} ${["First", "Second"][index]}`, seat)),
    box("pair", field("Map", side), field("Nodes a move", nodes)),
    hint("Both move at once, and the game waits for you. The first to crash loses."),
    box("row", button("New map", newMap, { class: "primary" }), button("Again", restart), halt),
  );
  const stage = card("Game", status, problem, box("stage", picture, pad));
  const game = box(
    "duo",
    stage,
    box("stack", card("What the bots saw", scores), card("Moves", moves)),
  );
  return box("split", box("stack", setup), box("stack", game, command.element));
}
