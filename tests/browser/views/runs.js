import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { command, fact, region, scenario, sees, until } from "../harness.js";

const QUICK = "tetris-classic --population 6 --set pieces=20 --set held_out=2";

scenario(
  "a run is started, watched, stopped and resumed, and its command repeats it",
  async (bench) => {
    const { page, open, press, shell, folder } = bench;
    await open("Runs");
    await page.getByLabel("Config").selectOption("tetris-classic");
    const typed = { Generations: 1e6, Population: 4, Crossover: 0.5, Mutation: 0.3, Elites: 9 };
    for (const [label, value] of Object.entries(typed)) {
      await page.getByLabel(label, { exact: true }).fill(String(value));
    }
    await press("Start");
    await sees(page.getByRole("alert"), /Elites is 9/i);
    await page.getByLabel("Elites").fill("1");
    await press("Start");

    const run = region(page, "The run");
    await until(
      () => fact(run, "Generations"),
      (count) => count > 1,
    );
    await sees(region(page, "Best so far"), /^Piece \d+/);
    await press("Stop");
    await sees(run, "stopped");
    const total = (await fact(run, "Generations")) + 2;
    await page.getByLabel("Generations in all").fill(String(total));
    await press("Resume");
    await sees(run, "finished");
    await sees(region(page, "Score"), `generation ${total.toLocaleString("en")}`);
    assert.equal(await region(page, "Score").locator("polyline").count(), 3);
    assert.equal(await region(page, "Weights").locator("polygon").count(), 7);

    const [first] = (await command(page)).split(" && ");
    assert.match(first, /--population 4 --crossover 0.5 --mutation 0.3 --elites 1$/);
    shell(`${first.replace("1000000", "2")} --out again`);
    const opening = (/** @type {string} */ path) =>
      JSON.parse(readFileSync(join(folder, path, "log.jsonl"), "utf8").split("\n")[0]).weights;
    assert.deepEqual(opening("again"), opening("runs/tetris-classic-1"));
  },
);

scenario(
  "a terminal's runs are listed and overlaid, whatever their names or state",
  async (bench) => {
    const { page, open, shell, folder, background } = bench;
    const name = "<img src=x> it's";
    shell(`weightsmith tune ${QUICK} --generations 3 --out "runs/${name}"`);
    cpSync(join(folder, "runs", name), join(folder, "runs/broken"), { recursive: true });
    writeFileSync(join(folder, "runs/broken/checkpoint.json"), "{");
    background(...`tune ${QUICK} --generations 99999999 --threads 1 --out runs/live`.split(" "));
    await open("Runs");
    const choose = (/** @type {string} */ name) => page.getByRole("button", { name }).click();

    await choose("live");
    await sees(page, "started in a terminal");
    assert.equal(await page.getByRole("button", { name: "Stop", exact: true }).count(), 0);
    await choose("broken");
    await sees(page.getByRole("alert"), "checkpoint.json: it is damaged");
    await choose(name);
    await sees(region(page, "The run"), name);
    await page.getByLabel("Overlay live").check();
    await sees(region(page, "Score"), "live");
    assert.equal(await region(page, "Score").locator("polyline").count(), 2);
    assert.equal(await page.locator("main img").count(), 0);
    assert.match(shell((await command(page)).split("\n").at(-1) ?? ""), /<img src=x> it's/);
  },
);

scenario("the best weights of each other game can be watched", async ({ page, open, shell }) => {
  const games = {
    "connect4 --set depth=1": "○ is si2",
    "tron --set nodes=5": "○ is course",
    puzzle: /^Move \d+ of/,
  };
  const tiny = "--generations 1 --population 4 --games 1 --set held_out=2";
  for (const game of Object.keys(games)) shell(`weightsmith tune ${game} ${tiny}`);
  await open("Runs");
  for (const [game, caption] of Object.entries(games)) {
    await page.getByRole("button", { name: `${game.split(" ")[0]}-1` }).click();
    await sees(region(page, "Best so far"), caption);
  }
});
