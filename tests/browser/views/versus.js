import assert from "node:assert/strict";

import { scenario } from "../harness.js";
import { assertFits, becomes, command, region, rowsOf, sees, until } from "../reading.js";

/** A seat's rows, top first. @type {(page: import("playwright-core").Page, seat: number) => Promise<string[]>} */
async function boardOf(page, seat) {
  const label = await page.locator(".board").nth(seat).getAttribute("aria-label");
  return label?.split(": ").at(-1)?.split(" ") ?? assert.fail();
}

scenario(
  "a person holds, steers and places while the bot plays on",
  async ({ page, open, press }) => {
    await open("Versus");
    await sees(page, "Space places");
    const keys = ["c", ...Array(5).fill("ArrowLeft"), " ", ...Array(5).fill("ArrowRight"), " "];
    for (const key of keys) await page.keyboard.press(key);
    const settled = async () => (await boardOf(page, 0)).join("").match(/[a-z]/g)?.length;
    await becomes(settled, 8);
    const bottom = (await boardOf(page, 0)).slice(-2);
    assert(bottom.some((row) => row[0] !== ".") && bottom.some((row) => row[9] !== "."));
    assert.doesNotMatch(
      (await page.locator(".board").first().getAttribute("aria-label")) ?? "",
      /nothing/,
    );
    await until(
      () => rowsOf(region(page, "What the bots saw")),
      ({ length }) => length > 3,
    );
    await press("Pause");
    await sees(page, "Go on");
    await assertFits(page);
  },
);

scenario("two bots play their command's game, and a record replays", async (bench) => {
  const { page, open, visit, press, enter, shell } = bench;
  await open("Versus");
  await enter({ "First player": "zero", "Bots look ahead": "20", "Bots’ pace": "full" });
  await press("Start");
  await sees(page, "versus wins.");
  const last =
    shell(`${await command(page)} --json`)
      .trim()
      .split("\n")
      .at(-1) ?? "";
  const left = JSON.parse(last).rows.map((/** @type {string} */ row) => row.split(" ")[0]);
  assert.deepEqual(await boardOf(page, 0), left);

  shell('weightsmith match versus versus random --games 2 --record "$RUNS/versus.json"');
  await visit("Matches");
  await sees(page, "Turn 0");
  await press("To the end");
  await sees(page.getByRole("status"), "Result: versus wins: a top-out");
  assert.equal(await page.locator(".board.versus").count(), 2);
});
