import assert from "node:assert/strict";

import { scenario } from "../harness.js";
import {
  assertFits,
  assertLasts,
  becomes,
  command,
  region,
  rowsOf,
  sees,
  until,
} from "../reading.js";

/** The columns played so far. @param {import("playwright-core").Page} page */
const movesOn = async (page) =>
  (await rowsOf(region(page, "Moves")))
    .map(([, move]) => move.slice(1))
    .reverse()
    .join("");

scenario(
  "a bot answers as it does in a terminal, even after the server was away",
  async (bench) => {
    const { page, open, press, shell } = bench;
    await open("Connect Four");
    await sees(page, "Your move.");
    const play = await command(page);
    await press("Column 4");
    const scores = region(page, "What the bot saw");
    await sees(scores, "✓");
    assert.equal((await rowsOf(scores)).length, 7);
    await bench.withoutServer(() => page.keyboard.press("3"));
    const moves = await until(
      () => movesOn(page),
      ({ length }) => length === 4,
    );
    assert(shell(`printf '4\\n3\\n' | ${play}`).endsWith(`--from ${moves}\n`));
    await assertLasts(bench, () => movesOn(page));
    await press("Undo");
    await becomes(() => movesOn(page), moves.slice(0, 2));
  },
);

scenario("keys play at once, a seat starts nothing, and a result stays", async (bench) => {
  const { page, open, press, enter, control } = bench;
  await open("Connect Four");
  await enter({ "Second player": "You" });
  await control("Second player").focus();
  for (const key of ["Control+7", "Alt+7", ..."121212"]) await page.keyboard.press(key);
  await becomes(() => movesOn(page), "121212");
  await enter({ "First player": "si2" });
  await sees(page, "si2 to move.");
  await page.waitForTimeout(700);
  assert.equal(await movesOn(page), "121212");
  await press("Go on");
  await sees(page, "si2 wins.");
  assert.equal(await page.locator(".winning").count(), 4);
  await enter({ "First player": "You" });
  await assertLasts(bench, () => page.getByText("si2 wins.").count());
  await sees(page, "si2 wins.");
});

scenario("two bots with their own budgets play their command's game", async (bench) => {
  const { page, open, press, enter, shell } = bench;
  await open("Connect Four");
  await enter({
    "First player": "connect4",
    "First budget": "nodes=10000",
    "Second player": "si2",
    "Second budget": "depth=2",
  });
  await press("Start");
  await sees(page.getByRole("status"), /wins\.|A draw\./);
  assert(shell(await command(page)).endsWith(`The game was ${await movesOn(page)}\n`));
  await assertFits(page);
});
