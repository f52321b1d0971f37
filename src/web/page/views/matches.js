// Replays the games of a match that was recorded in the runs folder.

/** @import {Context, Replay} from "../lib/types.js" */

import { attempt, call, latestOnly } from "../lib/api.js";
import { box, card, facts, field, h, hint, input, menu, notice } from "../lib/dom.js";
import { number, quoted, sentence, signed } from "../lib/format.js";
import { arena } from "../parts/boards.js";
import { commandLine } from "../parts/command.js";
import { badge, ending } from "../parts/duel.js";
import { transport } from "../parts/transport.js";

/** @param {Context} context */
export function build({ catalogue: { records, folder }, signal }) {
  const command = commandLine();
  if (records.length === 0) {
    const file = quoted(`${folder}/match.json`);
    command.show(
      `mkdir -p ${quoted(folder)}`,
      `weightsmith match connect4 connect4 si2 --games 20 --record ${file}`,
    );
    const advice = hint("Record one into the runs folder, then open this view again.");
    return box("stack prose", card("No recorded matches yet", advice), command.element);
  }

  /** @type {Replay | null} */
  let replay = null;
  const [latest, problem] = [latestOnly(signal), notice()];
  const record = menu(
    records.map((name) => [name]),
    records[0],
    () => {
      game.value = "1";
      load();
    },
  );
  const game = input({ type: "number", min: 1, value: 1 }, () => game.value && load());
  const [summary, picture, seats] = [box("stack"), box("picture"), h("p", { class: "status" })];
  const caption = h("p", { class: "status", role: "status" });
  const steps = transport({ unit: "Turn", speeds: [1, 4, 12, 40], show, signal });
  const stage = card("Replay", seats, box("stage", picture), caption, steps.element);

  function load() {
    const request = { record: record.value, game: Number(game.value) };
    command.show(
      `weightsmith match --replay ${quoted(`${folder}/${record.value}`)} --game ${game.value}`,
    );
    attempt(problem, async () => {
      replay = await call("match/replay", request, latest());
      const { games, wins, draws, losses, elo } = replay.summary;
      game.max = String(games);
      summary.replaceChildren(
        hint(`${replay.players[0]} against ${replay.players[1]}, from the side of the first.`),
        facts({
          Won: number(wins),
          Drawn: number(draws),
          Lost: number(losses),
          Elo: signed(elo.mean),
          "95% interval": elo.ci95?.map(signed).join(" to ") ?? "–",
        }),
      );
      seats.replaceChildren(...replay.seats.map((name, seat) => h("span", {}, badge(seat), name)));
      steps.load(replay.frames.length - 1, 0);
    }).then(() => (stage.hidden = summary.hidden = problem.textContent !== ""));
  }

  /** @param {number} step */
  function show(step) {
    if (!replay) return;
    const { frames, result, forfeits, seats: names } = replay;
    const faults = forfeits.map((forfeit, seat) =>
      forfeit ? ` ${names[seat]} ${forfeit.reason}.` : "",
    );
    picture.replaceChildren(arena(replay.game, frames[step]));
    if (step < frames.length - 1) caption.textContent = sentence(frames[step].caption);
    else caption.replaceChildren(...ending(result, names), ...faults);
  }

  load();
  const choice = card("Match", field("Record", record), field("Game", game), problem, summary);
  return box("split", box("stack", choice), box("stack", stage, command.element));
}
