import assert from "node:assert/strict";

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
  settled,
  until,
} from "../reading.js";

/** A lane's weight, value and share for each feature. @param {import("playwright-core").Locator} lane */
const sharesOn = async (lane) =>
  (await rowsOf(lane))
    .slice(0, -1)
    .map(([feature, ...figures]) => ({ feature, figures: figures.map(numberIn) }));

scenario("a painted board is solved, stepped through and explained", async (bench) => {
  const { page, open, press, enter, control, shell } = bench;
  await open("Tetris");
  const plan = region(page, "Plan A");
  await press("Clear");
  await enter({ Pieces: "iq" });
  await sees(page.getByRole("alert"), /\bq\b/i);
  await enter({ Pieces: "i", Algorithm: "best" });

  // Five cells by one quick drag, and one by keyboard, leave room for the I alone.
  const cell = (/** @type {number} */ column) => control(`Row 1, column ${column}`);
  await cell(1).hover();
  await page.mouse.down();
  const { x, y } = (await cell(5).boundingBox()) ?? assert.fail();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.up();
  await cell(5).press("ArrowRight");
  await page.keyboard.press("Space");
  await sees(plan, "100 points, proved optimal.");
  await press("To the start");
  assert.equal(await fact(plan, "Points so far"), 0);
  await press("Step forward");
  assert.deepEqual([await fact(plan, "Points so far"), await fact(plan, "Bound")], [100, 100]);
  await plan
    .getByRole("img", { name: "I lands and clears 1 row" })
    .locator(".landed.piece-i")
    .waitFor({ state: "attached" });

  const { explanation, sums, runners_up } = JSON.parse(shell(`${await command(page)} --json`));
  const shown = await sharesOn(plan);
  assert.equal(shown.length, explanation[0].length);
  for (const { feature, weight, value, contribution } of explanation[0]) {
    const { figures } = shown.find((row) => row.feature === feature) ?? assert.fail(feature);
    [weight, value, contribution].forEach((exact, at) => assertRounds(figures[at], exact));
  }
  assertRounds(await fact(plan, "Sum"), sums[0]);
  await sees(plan, `rotation ${runners_up[0].rotation}, column ${runners_up[0].column}`);

  await enter({ Algorithm: "dfs" });
  await sees(plan, "uses no weights");
  assert((await sharesOn(plan)).every(({ figures }) => Number.isNaN(figures[2])));
});

scenario("the same weights make the same plan, and an edit changes one", async (bench) => {
  const { page, open, press, enter, shell } = bench;
  await open("Tetris");
  await enter({ "The number of random pieces": 35 });
  await press("New pieces");
  await becomes(async () => (await bench.control("Pieces").inputValue()).length, 35);
  await enter({
    Pieces: "zlosztzooijslzooolsitjiszlot",
    Algorithm: "best",
    "Most nodes": 100000,
    "Weights A": "dellacherie",
  });
  await page.getByLabel("Compare two sets").check();
  const [a, b] = [region(page, "Plan A"), region(page, "Plan B")];
  /** @param {import("playwright-core").Locator} lane */
  const outcome = async (lane) => [await fact(lane, "Whole plan"), await fact(lane, "Nodes")];
  await settled(page);
  const before = await outcome(a);
  assert.deepEqual(await outcome(b), before);

  await b.getByLabel("holes weight").fill("much");
  await sees(b.getByRole("alert"), "weight must be a number");
  await b.getByLabel("holes weight").fill("116.5");
  await b.getByLabel("wells weight").fill("-116.25");
  await settled(page);
  assert.deepEqual([await outcome(a), await alerts(page)], [before, []]);
  assert.notDeepEqual(await outcome(b), before);
  const printed = shell(`${(await command(page)).replaceAll("--explain", "--json || true")}`);
  const plans = printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    plans.map(({ points, stats }) => [points, stats.expanded]),
    [before, await outcome(b)],
  );
  await assertFits(page);

  await press("Step forward");
  await assertLasts(bench, async () => [await outcome(b), await sharesOn(b)]);
  await bench.withoutServer(async () => {
    await enter({ Pieces: "oo" });
  });
  await sees(page, "Move 2 of 2");
});

scenario("weights are saved, opened and followed as their run goes on", async (bench) => {
  const { page, open, press, enter, control, shell, json } = bench;
  await open("Tetris");
  const plan = region(page, "Plan A");
  /** @param {Record<string, number>} weights */
  async function assertShows(weights) {
    await settled(page);
    for (const {
      feature,
      figures: [weight, value, share],
    } of await sharesOn(plan)) {
      assertRounds(weight, weights[feature]);
      assertRounds(share, weights[feature] * value);
    }
  }

  const tune = "weightsmith tune tetris-classic --population 6 --set pieces=40 --set held_out=2";
  shell(`${tune} --generations 1 --out "$RUNS/a"`);
  await enter({ "Weights A": "run a" });
  await assertShows(json("a/best.json").weights);
  const first = await sharesOn(plan);
  shell('weightsmith tune --resume "$RUNS/a" --generations 12');
  const { weights } = json("a/best.json");
  await until(
    () => sharesOn(plan),
    (now) =>
      String(now.map(({ figures }) => figures[0])) ===
      String(first.map(({ feature }) => Number(weights[feature].toPrecision(4)))),
  );
  await assertShows(weights);

  await enter({ "holes weight": -7, "Name to save Weights A as": "mine" });
  await press("Save");
  await becomes(() => control("Weights A").inputValue(), "file:mine.json");
  await enter({ "holes weight": -8, "Name to save Weights A as": "mine" });
  await press("Save");
  await sees(plan.getByRole("alert"), "mine.json is taken");
  await press("Reset");
  assert.deepEqual(json("mine.json").weights, { ...weights, holes: -7 });
  await assertShows({ ...weights, holes: -7 });
  assert.match(await command(page), /--weights 'our runs\/mine.json'/);

  const buffer = Buffer.from('\ufeff{"Holes": -3,\r\n"height": -1}\r\n', "utf16le");
  await plan
    .locator("[type=file]")
    .setInputFiles({ name: "theirs.json", mimeType: "text/plain", buffer });
  await becomes(() => control("Weights A").inputValue(), "file:theirs.json");
  await assertShows({ holes: -3, height: -1 });
  shell('rm "$RUNS/theirs.json"');
  await sees(plan, "no longer in our runs");
});

scenario("a problem is pasted in each form that solve reads", async ({ page, open, enter }) => {
  await open("Tetris");
  /** @type {[text: string, board: string[], pieces: string][]} */
  const forms = [
    ['{"board": ["####.#####"], "pieces": "it"}', ["####.#####"], "it"],
    ["#.........\r\nXX.XXXXXXX\r\n\r\nO L\r\n", ["#.........", "##.#######"], "ol"],
    ["#2A((T T T NIL NIL NIL NIL NIL NIL NIL)) (S Z)", ["###......."], "sz"],
  ];
  for (const [text, board, pieces] of forms) {
    await enter({ "Or paste a problem": text });
    await until(
      () => command(page),
      (line) => line.includes(JSON.stringify({ board, pieces })),
    );
  }
  await enter({ "Or paste a problem": "####\nit" });
  await sees(page.getByRole("alert"), "10");
  await enter({ Pieces: "t" });
  await becomes(() => alerts(page), []);
});

scenario("a game with previews and a hold is the one that its command shows", async (bench) => {
  const { page, open, press, enter, shell } = bench;
  await open("Tetris");
  await enter({ Task: "game", "Weights A": "tetris-modern", Length: 30, Seed: 5, Previews: 2 });
  await until(
    () => command(page),
    (line) => line.includes("preview=2"),
  );
  await press("To the end");
  const plan = region(page, "Plan A");
  await sees(plan, "It held");
  assert.equal(
    await plan.getByRole("status").innerText(),
    shell(await command(page))
      .trim()
      .split("\n")
      .at(-1),
  );
  await press("To the start");
  await press("Step forward");
  assert.equal(await plan.locator(".queue", { hasText: "It saw" }).locator("kbd").count(), 3);

  await page.getByLabel("Compare two sets").check();
  await sees(page, /differ in their .*pieces/);
  await enter({ "Weights B": "tetris-modern" });
  await page.getByText("These games differ").waitFor({ state: "hidden" });
});

scenario("a long search shows that it is running", async ({ page, open, enter }) => {
  await open("Tetris");
  await enter({ Pieces: "itoszjl".repeat(100), "Most nodes": 1e7, Algorithm: "best" });
  await sees(page, "Searching…");
  await enter({ Pieces: "i" });
  await page.getByText("Searching…").waitFor({ state: "hidden" });
});
