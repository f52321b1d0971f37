import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { scenario } from "../harness.js";
import {
  alerts,
  assertFits,
  assertLasts,
  assertRounds,
  becomes,
  command,
  fact,
  numberIn,
  region,
  rowsOf,
  sees,
  until,
} from "../reading.js";

const QUICK = "tetris-classic --population 6 --set pieces=20 --set held_out=4";

/** The lines between the table of weights and the advice, in what `tune` printed. @param {string} printed */
const verdictIn = (printed) => printed.split("\n\n")[1].split("\n");

/** @param {import("playwright-core").Page} page */
const verdictOn = (page) => region(page, "The run").locator(".lines p").allInnerTexts();

/** What a chart's legend says. @type {(page: import("playwright-core").Page, title: string) => Promise<string>} */
const legend = async (page, title) =>
  (await page.locator(`.chart:has([aria-label="${title}"]) .legend`).innerText()).replace(
    /\s+/g,
    " ",
  );

scenario("the form starts a run only when every field can be read", async (bench) => {
  const { page, open, press, enter, json } = bench;
  await open("Runs");
  await enter({
    Config: "tetris-classic",
    Generations: 2,
    Population: 4,
    Elites: 1,
    Mutation: "0,3",
  });
  for (const [field, wrong, right, message] of [
    ["Generations", "", "2", "Generations must be a whole number from 1 to 1,000,000,000."],
    ["Population", "4.5", "4", "Population must be a whole number from 2 to 10,000."],
    ["Crossover", "half", "0.5", "Crossover must be a number such as 0.5, from 0 to 1."],
    ["Elites", "9", "1", "Elites must be a whole number from 0 to 3."],
  ]) {
    await enter({ [field]: wrong });
    await press("Start");
    await becomes(() => alerts(page), [message]);
    await enter({ [field]: right });
    await becomes(() => alerts(page), []);
  }
  await page.getByRole("button", { name: "Start" }).dblclick();
  await sees(region(page, "The run"), "finished");
  assert.equal(bench.shell('ls "$RUNS"'), "tetris-classic-1\n");
  assert.match(
    json("tetris-classic-1/best.json").made_by.command,
    /--generations 2 --population 4 --crossover 0.5 --mutation 0.3 --elites 1$/,
  );
});

scenario("a run is stopped, resumed and extended, and its commands do the same", async (bench) => {
  const { page, open, press, enter, shell, json } = bench;
  await open("Runs");
  await enter({ Config: "tetris-classic", Generations: "1,000,000", Population: 4, Elites: 1 });
  await press("Start");
  const run = region(page, "The run");
  await until(
    () => fact(run, "Generations"),
    (count) => count > 1,
  );
  await page.getByRole("button", { name: "Stop" }).dblclick({ delay: 60 });
  await sees(run, "stopped");
  const total = (await fact(run, "Generations")) + 2;
  await enter({ "Total of generations": total });
  await press("Resume");
  await sees(run, "finished");
  await enter({ "Total of generations": total });
  await sees(page.getByRole("alert"), `from ${(total + 1).toLocaleString("en")} to`);
  await enter({ "Total of generations": total + 1 });
  await press("Extend");
  await becomes(
    async () => [await fact(run, "Generations"), (await verdictOn(page)).length > 0],
    [total + 1, true],
  );

  await enter({ "Total of generations": total + 3 });
  const best = json("tetris-classic-1/best.json");
  shell(await command(page));
  assert.deepEqual(json("tetris-classic-2/best.json").weights, best.weights);
  await becomes(() => fact(run, "Generations"), total + 3);
});

scenario("a finished run shows the terminal's verdict and the file's weights", async (bench) => {
  const { page, open, shell, json, runs } = bench;
  await open("Runs");
  // The second takes the first one's name, and is shorter.
  for (const [config, caption] of [
    [
      "connect4 --set depth=2 --set held_out=60 --generations 15",
      "Held out: Elo against the start",
    ],
    [`${QUICK} --generations 9`, "Held out: points"],
  ]) {
    rmSync(join(runs, "a"), { recursive: true, force: true });
    const printed = shell(`weightsmith tune ${config} --out "$RUNS/a"`);
    await becomes(() => verdictOn(page), verdictIn(printed));
    for (const [name, weight] of Object.entries(json("a/best.json").weights)) {
      assertRounds(
        numberIn((await legend(page, `The path of ${name}`)).slice(name.length)),
        weight,
      );
    }
    assert((await legend(page, "Held-out scores")).startsWith(caption));
    await sees(region(page, "Weights"), "our runs/a/best.json");
    const mattered = await rowsOf(region(page, "Which parameters mattered"));
    const inspected = shell('weightsmith inspect "$RUNS/a"').replace(/ +/g, " ");
    assert(mattered.length > 0 && mattered.every((row) => inspected.includes(row.join(" "))));
  }

  const log = readFileSync(join(runs, "a/log.jsonl"), "utf8").trim().split("\n");
  for (const { generation, mean, best } of log.map((line) => JSON.parse(line))) {
    await page.getByLabel("Training scores").press("ArrowRight");
    const shown = (await legend(page, "Training scores")).match(/[\d.,]+/g) ?? [];
    [mean, best, generation].forEach((exact, at) => assertRounds(numberIn(shown[at]), exact));
  }
  await page.getByLabel("Training scores").press("ArrowRight");
  assert.match(await legend(page, "Training scores"), /generation 9$/);
  await page.getByText("Settings").click();
  await sees(page, "pieces = 20");
});

scenario("a run's weights are downloaded in a form of export's", async (bench) => {
  const { page, open, press, enter, shell } = bench;
  shell(`weightsmith tune ${QUICK} --generations 2 --out "$RUNS/a"`);
  await open("Runs");
  await enter({ "Form to download": "python" });
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
  assert.equal(download.suggestedFilename(), "a.py");
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    shell('weightsmith export "$RUNS/a" --as python'),
  );
});

scenario("another game's run is kept apart, and Back returns to the last run", async (bench) => {
  const { page, open, shell, control } = bench;
  shell(`weightsmith tune ${QUICK} --generations 2 --out "$RUNS/blocks"
    weightsmith tune connect4 --generations 1 --set depth=1 --set held_out=2 --out "$RUNS/discs"`);
  await open("Runs");
  const players = () => control("Form to download").locator("[value$=player]").count();
  await sees(region(page, "The run"), "discs");
  await control("Overlay discs").check();
  assert.equal(await players(), 0);
  await page.getByRole("button", { name: /^blocks/ }).click();
  await becomes(players, 2);
  assert(await control("Overlay discs").isDisabled());
  assert.doesNotMatch(await command(page), /discs/);
  await page.goBack();
  await sees(region(page, "The run"), "discs");
});

scenario(
  "overlays, a zoom and the form last, and the preview outlives the server",
  async (bench) => {
    const { page, open, press, enter, shell, control, withoutServer } = bench;
    const names = ["ga", "cma", "ce", "spsa"].map((method) => [
      method,
      `${"a_long_name_".repeat(6)}${method}`,
    ]);
    const scores = names.map(([optimizer, name]) => {
      const flags = `--optimizer ${optimizer} --generations 40 --out "$RUNS/${name}"`;
      return verdictIn(shell(`weightsmith tune ${QUICK} ${flags}`))[0].match(/: (.*) \(/)?.[1];
    });
    await open("Runs");
    for (const [, name] of names.slice(0, 3)) await control(`Overlay ${name}`).check();
    const compared = async () =>
      (await rowsOf(region(page, "Runs compared"))).map((row) => [row[2], row[6]]);
    await becomes(compared, names.map(([optimizer], at) => [optimizer, scores[at]]).reverse());
    await assertFits(page);

    const plot = control("Training scores");
    await plot.scrollIntoViewIfNeeded();
    const { x, y, width } = (await plot.boundingBox()) ?? assert.fail();
    await page.mouse.move(x + width / 2, y + 40);
    await page.mouse.down();
    await page.mouse.move(x + 0.75 * width, y + 40, { steps: 3 });
    await page.mouse.up();
    await page.mouse.move(0, 0);
    async function firstInView() {
      await plot.blur();
      await plot.press("ArrowRight");
      return numberIn((await legend(page, "Training scores")).split(" ").at(-1) ?? "");
    }
    await until(firstInView, (generation) => generation > 15 && generation < 25);
    await enter({ Config: "tron", Seed: 77, "Total of generations": 55 });
    await assertLasts(bench, async () => [await compared(), await firstInView()]);
    await press("Zoom out");
    await becomes(firstInView, 1);

    const preview = region(page, "Best so far");
    await withoutServer(() => page.getByRole("button", { name: "_ga " }).click());
    await sees(region(page, "The run"), "_ga");
    await sees(preview, "Piece 2,");
    assert.deepEqual(await alerts(page), []);
  },
);

scenario("a study's seeds are grouped, and a program's choices are charted", async (bench) => {
  const { page, open, shell, json } = bench;
  shell(
    `weightsmith tune ${QUICK} --generations 3 --seed 1..3 --optimizer ga,ce --out "$RUNS/study"`,
  );
  await open("Runs");
  await page.getByRole("button", { name: "Compare its 6 runs" }).click();
  const groups = region(page, "Seeds grouped");
  await groups.waitFor();
  const inspected = shell((await command(page)).split("\n")[0]).replace(/ +/g, " ");
  const rows = await rowsOf(groups);
  assert(rows.length > 2 && rows.every((row) => inspected.includes(row.join(" "))), inspected);
  assert.match(await legend(page, "Held-out scores"), /mean of the seeds ce ga /);
  await assertFits(page);

  const program = `sh -c 'printf %s "$0" | wc -c' {style}`;
  shell(
    `weightsmith tune --parameter style=turtle,mixed,rush --minimize --episodes 200 --out "$RUNS/own" -- ${program}`,
  );
  await page.getByRole("button", { name: /^own/ }).click();
  await sees(page, "the page never starts");
  await becomes(
    () => legend(page, "The path of style").then((text) => text.includes("style rush")),
    true,
  );
  assert.equal(json("own/best.json").weights.style, "rush");
  assert.equal(await page.getByRole("button", { name: "Extend" }).count(), 0);
});

scenario("a table of weights is one picture in the shape of its board", async (bench) => {
  const { page, open, shell, json, write } = bench;
  const config = [
    "episodes = 200",
    "objective.run = ['echo', '{pst}', '{k}', '{pst[9]}']",
    "parameters.k = [0, 1]",
    "parameters.pst = { count = 64, min = -99, max = 99, integer = true }",
  ];
  write("board.toml", config.join("\n"));
  shell(`weightsmith tune "$RUNS/board.toml" --out "$RUNS/board"`);
  await open("Runs");
  await page.getByRole("button", { name: /^board/ }).click();
  const picture = page.getByRole("table", { name: "pst", exact: true });
  await picture.waitFor();
  assert.equal(await picture.getByRole("row").count(), 8);
  const shown = await picture.getByRole("cell").nth(9).innerText();
  assert.equal(numberIn(shown), json("board/best.json").weights.pst[9]);
  await assertFits(page);
});

scenario("a terminal's runs are listed, whatever their names or state", async (bench) => {
  const { page, open, shell, runs, background } = bench;
  const name = "<img src=x> it's";
  shell(`weightsmith tune ${QUICK} --generations 3 --out "$RUNS/${name}"`);
  cpSync(join(runs, name), join(runs, "broken"), { recursive: true });
  writeFileSync(join(runs, "broken/checkpoint.json"), "{");
  background(
    ...`tune ${QUICK} --generations 99999999 --threads 1 --out`.split(" "),
    join(runs, "live"),
  );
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
  assert.equal(await page.locator("main img").count(), 0);
  assert.match(shell((await command(page)).split("\n")[0]), /<img src=x> it's/);
});

scenario("the best weights of each other game can be watched", async ({ page, open, shell }) => {
  const games = {
    "connect4 --set depth=1": "○ is si2",
    "tron --set nodes=5": "○ is course",
    "tetris-modern --set pieces=30 --set stage=[]": "It saw",
    puzzle: /^Move \d+ of/,
  };
  const tiny = "--generations 1 --population 4 --games 1 --set held_out=2";
  const nameOf = (/** @type {string} */ game) => game.split(" ")[0];
  for (const game of Object.keys(games))
    shell(`weightsmith tune ${game} ${tiny} --out "$RUNS/${nameOf(game)}"`);
  await open("Runs");
  for (const [game, caption] of Object.entries(games)) {
    await page.getByRole("button", { name: nameOf(game) }).click();
    await sees(region(page, "Best so far"), caption);
  }
  assert.match(await legend(page, "Held-out scores"), /lower is better/);
});

scenario("a fit shows the terminal's verdict, its plot and its weights", async (bench) => {
  const { page, open, shell } = bench;
  const row = (at) => `${at % 7 > 2 ? 1 : 0} '<b>lead:${(at % 7) - (at % 3)}' 'pst[${at % 4}]:1'`;
  const rows = Array.from({ length: 60 }, (_, at) => `echo ${row(at)}`).join("; ");
  shell(`weightsmith tune ${QUICK} --generations 1 --out "$RUNS/tuned"`);
  const printed = shell(`(${rows}) | weightsmith fit --out "$RUNS/fitted"`);
  await open("Runs");
  const fit = region(page, "The fit");
  await sees(
    fit,
    printed.split("\n").find((line) => line.startsWith("Held-out log loss")),
  );
  assert.match(await legend(page, "Calibration on held-out rows"), /fitted.*ideal/);
  await sees(page.getByRole("table").first(), "<b>lead");
  assert.equal(await page.locator(".heat-map:visible td").count(), 4);
  assert.ok(await page.getByLabel("Overlay tuned").isDisabled());
  await page.getByTitle("tuned").click();
  await sees(region(page, "The run"), "finished");
  assert.ok(await fit.isHidden());
});
