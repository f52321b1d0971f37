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

/** The first seat's moves, from the start. @param {import("playwright-core").Page} page */
const ownMoves = async (page) =>
  (await rowsOf(region(page, "Moves")))
    .flatMap(([, move]) => (move[0] === "✕" ? [move.slice(1)] : []))
    .reverse();

/** Asserts that the command ends on the page's board. @param {import("../harness.js").Bench} bench */
async function assertSameBoard({ page, shell }) {
  const label = await page.locator(".board").getAttribute("aria-label");
  const rows = label?.split(": ").at(-1)?.split(" ") ?? assert.fail();
  const drawn = shell(await command(page))
    .split("\n")
    .map((line) => line.replaceAll(" ", ""));
  assert.deepEqual(drawn.filter((line) => /^#[#.xo]+#$/i.test(line)).slice(-rows.length), rows);
}

scenario("quick keys all count, a held one stops, and a crash is named", async (bench) => {
  const { page, open, enter, control } = bench;
  await open("Tron");
  await enter({ "Second budget": "nodes=200000" });
  await control("Second budget").focus();
  for (const key of ["ArrowUp", "w", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  await becomes(() => ownMoves(page), ["up", "up", "left", "up"]);
  assert.equal(await control("Second budget").inputValue(), "nodes=200000");

  // The server's absence holds one move up, while the key repeats.
  await bench.withoutServer(async () => {
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("ArrowLeft");
    await page.keyboard.up("ArrowLeft");
  });
  await page.keyboard.press("ArrowUp");
  await becomes(async () => (await ownMoves(page)).slice(4), ["left", "up"]);
  await assertLasts(bench, () => ownMoves(page));
  await assertSameBoard(bench);

  await page.keyboard.press("s");
  await sees(page, "✕ ran into its own trail");
  assert.equal(await page.locator(".crash.seat-0").count(), 1);
  await enter({ "Second player": "zero" });
  await page.reload();
  await sees(page, "tron wins.");
});

scenario("two bots play their command's game, and the moves keep their scroll", async (bench) => {
  const { page, open, press, enter, control } = bench;
  await open("Tron");
  await enter({
    "First player": "course",
    "First budget": "nodes=200",
    "Second budget": "nodes=2000",
    Map: 15,
  });
  await press("Start");
  await until(
    () => ownMoves(page),
    ({ length }) => length > 10,
  );
  const log = control("The moves");
  const fromEnd = () =>
    log.evaluate((element) => Math.round(element.scrollHeight - element.scrollTop));
  await press("Pause");
  await log.evaluate((element) => (element.scrollTop = 90));
  const before = await fromEnd();
  await press("Go on");
  await sees(page.getByRole("status"), /wins\.|A draw\./);
  assert(Math.abs((await fromEnd()) - before) < 20);
  assert.equal(await region(page, "What the bots saw").getByRole("table").count(), 2);
  await assertSameBoard(bench);
  await assertFits(page);
});
