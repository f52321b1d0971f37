import assert from "node:assert/strict";

import { command, fact, numberIn, region, scenario, sees, until } from "../harness.js";

scenario("a puzzle is checked, searched, replayed and compared", async (bench) => {
  const { page, open, press, shell } = bench;
  await open("Puzzle");
  const start = page.getByLabel("Start", { exact: true });
  await start.fill("1 2 3/4 5 5/7 8 0");
  await sees(page.getByRole("alert"), /^Start: .*5/);
  await page.getByLabel("Goal", { exact: true }).fill("123804765");
  await start.fill("823164705");
  await sees(page.getByRole("alert"), "No solution");
  for (const name of ["8", "2"])
    await page.getByLabel("Start tiles").getByRole("button", { name }).click();
  await sees(page, "5 moves, proved the shortest.");

  const search = region(page, "Search");
  const { stats } = JSON.parse(shell(`${await command(page)} --json`));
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

scenario("a tree of 100,000 steps pans and zooms", async ({ page, open, press }) => {
  await open("Puzzle");
  await page.getByLabel("manhattan weight").fill("0");
  await page.getByLabel("Start", { exact: true }).fill("867254301");
  await sees(page, "Step 100,000 of 100,000");
  await sees(page, "ran out of nodes");
  const canvas = page.locator("canvas");
  const picture = () =>
    canvas.evaluate(async (/** @type {HTMLCanvasElement} */ own) => {
      await new Promise(requestAnimationFrame);
      return own.toDataURL();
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
