// The games of a match that was recorded in the runs folder, and a replay of each.

/** @import {MatchGames, Replay} from "../lib/types.js" */

import { kept } from "../lib/address.js";
import { attempt, call, latestOnly } from "../lib/api.js";
import { catalogue, onCatalogue } from "../lib/catalogue.js";
import { button, field, menu, numberIn, offer, textInput } from "../lib/controls.js";
import { box, card, h, hint, notice, paragraphs, redrawn, reveal, table } from "../lib/dom.js";
import { quoted } from "../lib/format.js";
import { arena, captionOf } from "../parts/boards.js";
import { commandLine } from "../parts/command.js";
import { fields } from "../parts/fields.js";
import { badge } from "../parts/seats.js";
import { transport } from "../parts/transport.js";

const MOST_GAMES = 10_000_000;

/** @param {AbortSignal} signal */
export function matches(signal) {
  const [record, game, turn] = [kept("record", ""), kept("game", "1"), kept("turn", 0)];
  /** @type {Replay} */
  let replay;
  /** @type {MatchGames} */
  let listing;
  let [count, edition] = [MOST_GAMES, ""];
  const [latest, problem, command] = [latestOnly(signal), notice(), commandLine()];
  const records = () => catalogue.records.map((name) => [name]);
  const choice = menu(record, records, () => {
    [count, games.hidden, verdict.element.hidden] = [MOST_GAMES, true, true];
    choose(1, false);
  });
  const typed = textInput(game, { inputmode: "numeric" }, () => (turn.set(0), load()));
  const [picture, seats, others] = [box("picture"), h("p", { class: "status" }), hint()];
  const caption = h("p", { class: "status", role: "status" });
  const steps = transport({ unit: "Turn", speeds: [1, 4, 12, 40], place: turn, show, signal });
  const stage = card("Replay", seats, box("stage", picture), caption, steps.element);
  const verdict = redrawn(box(""), (/** @type {string[]} */ lines) => [paragraphs(lines)]);
  const list = redrawn(box("log games"), (/** @type {MatchGames["games"]} */ games) => {
    const rows = games.map((listed) => [
      button(String(listed.game), () => choose(listed.game), {
        "aria-label": `Game ${listed.game}`,
      }),
      listed.first,
      listed.ending,
    ]);
    return [table(["Game", "First seat", "Result"], rows)];
  });
  const pickers = box("stack close", field("Record", choice), field("Game", typed));
  const advice = hint("None is recorded yet. The command records one, which then shows here.");
  const [earlier, later] = [
    button("Earlier games", () => choose(listing.games[0].game - listing.page, false)),
    button("Later games", () => choose(listing.games[0].game + listing.page, false)),
  ];
  const games = card("Games", list.element, box("row", earlier, later));
  stage.hidden = games.hidden = true;

  /** @type {(number: number, isToWatch?: boolean) => Promise<void>} */
  async function choose(number, isToWatch = true) {
    game.set(String(number));
    turn.set(0);
    await load();
    if (isToWatch) reveal(stage);
  }

  async function load() {
    const signal = latest();
    const path = quoted(`${catalogue.folder}/${record.get()}`);
    edition = catalogue.editions[record.get()];
    const ending = await attempt(problem, async () => {
      const request = {
        record: record.get(),
        game: numberIn(typed, { least: 1, most: count, isWhole: true }),
      };
      command.show(`weightsmith match --replay ${path} --game ${request.game}`);
      listing = await call("match/games", request, signal);
      [count, games.hidden, verdict.element.hidden] = [listing.count, false, false];
      verdict.show(listing.verdict);
      list.show(listing.games);
      earlier.hidden = !(listing.games[0]?.game > 1);
      later.hidden = (listing.games.at(-1)?.game ?? count) === count;
      for (const key of list.element.querySelectorAll("button")) {
        key.ariaPressed = String(key.textContent === String(request.game));
      }
      replay = await call("match/replay", request, signal);
      seats.replaceChildren(...replay.seats.map((name, seat) => h("span", {}, badge(seat), name)));
      steps.load(replay.frames.length - 1);
    });
    if (ending !== "aborted") stage.hidden = ending === "failed";
  }

  /** @param {number} step */
  function show(step) {
    const { game, frames, ending } = replay;
    picture.replaceChildren(game === "versus" ? fields(frames[step]) : arena(game, frames[step]));
    caption.textContent =
      captionOf(frames[step]) + (step === frames.length - 1 ? ` Result: ${ending}.` : "");
  }

  function followFolder() {
    const { records: names, other_files, folder } = catalogue;
    others.textContent =
      other_files.length > 0 ? `Not readable as records: ${other_files.join(", ")}.` : "";
    if (!record.get() && names.length > 0) record.set(names[0]);
    offer(choice, records(), record.get());
    [pickers.hidden, advice.hidden] = [!record.get(), Boolean(record.get())];
    const isRewritten = edition !== catalogue.editions[record.get()];
    if (isRewritten) count = MOST_GAMES;
    if (record.get()) return (stage.hidden || isRewritten) && load();
    const file = quoted(`${folder}/match.json`);
    command.show(`weightsmith match connect4 connect4 si2 --games 20 --record ${file}`);
  }

  onCatalogue(followFolder, signal);
  followFolder();
  const side = box(
    "stack",
    card("Match", advice, pickers, problem, verdict.element, others),
    games,
  );
  return box("split", side, box("stack", stage, command.element));
}
