import assert from "node:assert/strict";

import { command, fact, region, scenario, sees, until } from "../harness.js";

scenario("a painted Tetris board is solved, stepped through and explained", async (bench) => {
  const { page, open, press, shell } = bench;
  await open("Tetris");
  const plan = region(page, "Plan A");
  await plan.waitFor();
  await press("Clear");
  await page.getByLabel("Pieces").fill("iq");
  await sees(page.getByRole("alert"), /`q`/i);
  await page.getByLabel("Pieces").fill("i");
  await page.getByLabel("Algorithm").selectOption("best");

  // Five cells by dragging and one by keyboard leave room for the I alone.
  const cell = (/** @type {number} */ column) =>
    page.getByLabel(`Row 1, column ${column}`, { exact: true });
  await cell(1).hover();
  await page.mouse.down();
  for (const column of [2, 3, 4, 5]) {
    const { x, y } = (await cell(column).boundingBox()) ?? assert.fail();
    await page.mouse.move(x + 5, y + 5);
  }
  await page.mouse.up();
  await cell(5).press("ArrowRight");
  await page.keyboard.press("Space");
  await press("Solve");
  await sees(plan, "100 points, proved optimal.");
  await press("To the start");
  assert.equal(await fact(plan, "Points so far"), 0);
  await press("Step forward");
  assert.deepEqual([await fact(plan, "Points so far"), await fact(plan, "Bound")], [100, 100]);
  await plan.getByRole("img", { name: "I lands and clears 1 row" }).waitFor();
  assert.equal(
    await plan
      .getByRole("row", { name: /^lines/ })
      .getByRole("cell")
      .nth(2)
      .innerText(),
    "1",
  );
  assert.match(shell(await command(page)), /100 points, proved optimal/);
});

scenario("dragging a weight changes one of two Tetris plans", async ({ page, open, shell }) => {
  await open("Tetris");
  await page.getByLabel("Algorithm").selectOption("greedy");
  await page.getByLabel("Weights A", { exact: true }).selectOption("dellacherie");
  await page.getByLabel("Compare two sets").check();
  const [a, b] = [region(page, "Plan A"), region(page, "Plan B")];
  const before = await fact(b, "Whole plan");
  assert(before > 0);
  assert.equal(await fact(a, "Whole plan"), before);
  await b.getByLabel("holes slider").press("End");
  await until(
    () => fact(b, "Whole plan"),
    (points) => points !== before,
  );
  assert.equal(await fact(a, "Whole plan"), before);
  const verdict = await b.getByRole("status").innerText();
  assert(shell(`${await command(page)} || true`).includes(verdict));
});
