import assert from "node:assert/strict";

import { scenario } from "../harness.js";
import {
  alerts,
  assertFits,
  assertLasts,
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

scenario("a puzzle is checked, searched, replayed and compared", async (bench) => {
  const { page, open, press, shell } = bench;
  await open("Puzzle");
  const start = page.getByLabel("Start", { exact: true });
  await start.fill("1 2 3/4 5 5/7 8 0");
  await sees(page.getByRole("alert"), /^Start: .*5/);
  await start.fill("823164705");
  await bench.enter({ Goal: "123804766" });
  await sees(page.getByRole("alert"), /^The goal: .*6/);
  await bench.enter({ Goal: "123804765" });
  await sees(page.getByRole("alert"), "No solution");
  for (const name of ["8", "2"])
    await page.getByLabel("Start tiles").getByRole("button", { name }).click();
  await sees(page, /^5 moves, optimal/);

  const search = region(page, "Search");
  const { stats } = JSON.parse(shell((await command(page)).replace("--trace", "--json")));
  const lists = async () => [await fact(search, "OPEN"), await fact(search, "CLOSED")];
  assert.deepEqual(await lists(), [stats.open, stats.closed]);
  await press("To the start");
  assert.deepEqual(await lists(), [1, 0]);
  await press("Step forward");
  assert.deepEqual(await lists(), [3, 1]);
  await sees(region(page, "OPEN, lowest f first").getByRole("row").nth(1), "2 8 3/1 0 4/7 6 5");
  await press("Play");
  await sees(search, "5 = 5 + 0");

  await region(page, "Solution").getByRole("button", { name: "Play" }).click();
  await page.getByRole("img", { name: "1 2 3/8 0 4/7 6 5" }).waitFor();
  const nodes = async (/** @type {string} */ name) =>
    numberIn(await page.getByRole("row", { name }).getByRole("cell").nth(1).innerText());
  assert.equal(await nodes("manhattan"), stats.expanded);
  assert((await nodes("zero")) > (await nodes("patterns")));
});

scenario("a mix with a negative weight lasts, and outlives the server", async (bench) => {
  const { page, open, press, enter, control, shell } = bench;
  await open("Puzzle");
  await enter({ "misplaced weight": -0.5, Start: "867254301" });
  assert.equal(await control("misplaced slider").inputValue(), "-0.5");
  await until(
    () => command(page),
    (line) => /8 6 7.*misplaced=-0.5/.test(line),
  );
  const verdict = () => region(page, "Solution").getByRole("status").innerText();
  assert(shell((await command(page)).replace("--trace", "")).includes(await verdict()));

  const waiting = region(page, "OPEN, lowest f first");
  await enter({ Step: 300 });
  await until(
    () => press("Step forward").then(() => waiting.innerText()),
    (text) => text.includes("duplicate"),
  );
  await assertLasts(bench, async () => [await verdict(), await rowsOf(waiting)]);
  await bench.withoutServer(() => enter({ Start: "123456708" }));
  await sees(page, "1 move, optimal: R");
});

scenario("large boards keep their size, and their tables are timed apart", async (bench) => {
  const { page, open, press, enter, control } = bench;
  await open("Puzzle");
  await enter({ Size: "4x4" });
  await sees(region(page, "Heuristics compared"), /Building tables first took .* for patterns/);
  const tiles = Array.from({ length: 25 }, (_, at) => (at + 1) % 25).join(" ");
  await enter({ Start: tiles, Goal: tiles });
  await becomes(() => control("Size").inputValue(), "5x5");
  await press("Shuffle");
  const start = await until(
    () => control("Start").inputValue(),
    (text) => text !== tiles,
  );
  assert.equal(start.split(/[ /]/).length, 25);
  await settled(page);
  await assertFits(page);
  assert.deepEqual(await alerts(page), []);
});

scenario("a tree of 100,000 steps pans and zooms", async ({ page, open, press }) => {
  await open("Puzzle");
  await page.getByLabel("manhattan weight").fill("0");
  await page.getByLabel("Start", { exact: true }).fill("867254301");
  await sees(page, "Step 100,000 of 100,000");
  await sees(page, "no solution was found");
  const canvas = page.locator("canvas");
  const picture = () =>
    canvas.evaluate(async (/** @type {HTMLCanvasElement} */ element) => {
      await new Promise(requestAnimationFrame);
      return element.toDataURL();
    });
  const seen = [await picture()];
  for (const change of [
    () => press("Zoom in"),
    () => canvas.press("ArrowLeft"),
    () => press("Follow"),
  ]) {
    await change();
    seen.push(await until(picture, (now) => !seen.includes(now)));
  }
  await canvas.press("0");
  await page.getByRole("button", { name: "Whole tree", pressed: true }).waitFor();
});
