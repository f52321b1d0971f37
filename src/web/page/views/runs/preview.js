// The run's best weights at play. Each game takes the weights as they then stand.

/** @import {Preview, Run} from "../../lib/types.js" */

import { attempt, call, latestOnly, pause } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { box, card, hint, notice, prefersStillness } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { arena, inSight, lettered, slidingTiles, well } from "../../parts/boards.js";
import { fields } from "../../parts/fields.js";

const MILLISECONDS = { tetris: 330, versus: 180, connect4: 500, tron: 250, puzzle: 400 };

/** @param {AbortSignal} signal */
export function preview(signal) {
  let [name, edition, seed, isPlaying] = ["", "", 0, !prefersStillness()];
  const [latest, problem, picture, caption] = [
    latestOnly(signal),
    notice(),
    box("picture"),
    hint(),
  ];
  const [tiles, sight] = [slidingTiles(), box("sight")];
  const toggle = button("", () => {
    isPlaying = !isPlaying;
    if (isPlaying) play();
    else latest();
    label();
  });
  const label = () => (toggle.textContent = isPlaying ? "Pause" : "Play");
  const element = card("Best so far", box("row options", toggle), problem, picture, sight, caption);
  element.classList.add("preview");

  /** @type {(game: Preview, step: number) => void} */
  function draw(game, step) {
    if (game.game === "tetris") {
      const drop = game.frames[step];
      picture.replaceChildren(well(drop.before, { drop, rows: game.rows }));
      sight.replaceChildren(...inSight(drop));
      caption.textContent = `Piece ${step + 1}, ${number(drop.points)} points`;
    } else if (game.game === "puzzle") {
      tiles.show(game.frames[step]);
      if (!picture.contains(tiles.element)) picture.replaceChildren(tiles.element);
      caption.textContent = `Move ${step} of ${game.frames.length - 1}`;
    } else {
      const frame = game.frames[step];
      picture.replaceChildren(game.game === "versus" ? fields(frame) : arena(game.game, frame));
      caption.textContent = `✕ is the run, ○ is ${game.rival}`;
    }
  }

  function play() {
    const signal = latest();
    problem.textContent = "";
    attempt(problem, async () => {
      do {
        const game = await call("runs/preview", { weights: `run:${name}`, seed: ++seed }, signal);
        if (game.game === "tetris") game.frames = lettered(game.frames);
        for (let step = 0; step < game.frames.length; step++) {
          draw(game, step);
          if (!isPlaying) return;
          await pause(MILLISECONDS[game.game], signal);
        }
        await pause(1200, signal);
      } while (isPlaying);
    });
  }

  label();
  return {
    element,
    /** @param {Run} run */
    follow(run) {
      element.hidden = !run.config?.game;
      const watched = !element.hidden && run.weights ? run.name : "";
      if (watched === name && run.edition === edition) return;
      [name, edition] = [watched, run.edition];
      for (const place of [picture, sight, problem]) place.replaceChildren();
      caption.textContent = "Waiting for a game…";
      if (name) play();
      else latest();
    },
  };
}
