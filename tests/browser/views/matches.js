import assert from "node:assert/strict";

import { scenario } from "../harness.js";
import { assertFits, assertLasts, becomes, command, region, rowsOf, sees } from "../reading.js";

scenario("a match is recorded by the command shown, listed and replayed", async (bench) => {
  const { page, open, press, enter, control, shell, json } = bench;
  await open("Matches");
  await sees(page, "None is recorded yet");
  shell(`${await command(page)} --set depth=2`);
  const { records, players } = json("match.json");
  const winners = records.map(
    (/** @type {{result: number, seats: number[]}} */ { result, seats }) =>
      result === 0.5 ? "draw" : `${players[seats[1 - result]]} wins`,
  );
  await becomes(async () => (await rowsOf(region(page, "Games"))).map((row) => row[2]), winners);
  await press("Game 2");
  await sees(page, "✕si2");
  await press("To the end");
  const { moves } = records[1];
  await sees(page, `Turn ${moves.length} of ${moves.length}`);
  await sees(page.getByRole("status"), `Result: ${winners[1]}.`);
  assert(shell(await command(page)).includes(winners[1]));
  await assertLasts(bench, () => page.locator(".board").getAttribute("aria-label"));
  await assertFits(page);
  await bench.withoutServer(() => press("Game 3"));
  await sees(page, "✕connect4");

  shell('echo \'{"holes": 1}\' > "$RUNS/weights.json"');
  const printed = shell(
    'weightsmith match connect4 strongest random --games 4 --set nodes=2000 --record "$RUNS/sweep.json"',
  );
  await enter({ Record: "sweep.json" });
  await becomes(
    () => region(page, "Match").locator(".lines p").allInnerTexts(),
    printed.trim().split("\n"),
  );
  await sees(page, "Elo above -113");
  assert.deepEqual(await control("Record").locator("option").allInnerTexts(), [
    "match.json",
    "sweep.json",
  ]);
});

scenario("the course's viewer paces quick agents, and keeps the last result", async (bench) => {
  const { page, background } = bench;
  const address = await bench.serve("connect4", "serve", "--port", "0", "--games", "1");
  await page.goto(address);
  await sees(page, "Waiting for player 1 and player 2");
  const server = address.replace("http", "ws");
  for (let seat = 0; seat < 2; seat++)
    background("connect4", "agent", "random", "--server", server, "--seed", `${seat}`);
  const discs = () => page.locator('#board .disc:not([data-player="0"])').count();
  for (const count of [2, 3, 4]) await becomes(discs, count);
  await sees(page, /(Wins|Draw).* The server has stopped\./);
  assert((await discs()) >= 7);
});
