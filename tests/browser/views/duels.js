import assert from "node:assert/strict";

import { command, fact, region, scenario, sees } from "../harness.js";

scenario("Connect Four is played against a bot, between people and between bots", async (bench) => {
  const { page, open, press } = bench;
  await open("Connect Four");
  await sees(page, "Your move.");
  await press("Column 4");
  const scores = region(page, "What the bot saw");
  await sees(scores, "✓");
  assert.equal(await scores.locator("tbody tr").count(), 7);
  assert.match(await command(page), /--depth 6 --from 4\d$/);
  await press("Undo");
  await sees(scores, "Once a bot has moved");

  await page.getByLabel("Second").selectOption("You");
  for (const [played, key] of [..."121212"].entries()) {
    await page.getByRole("button", { name: "Column 1", disabled: false }).press(key);
    await sees(page, `--from ${"121212".slice(0, played + 1)}`);
  }
  await page.getByLabel("First").selectOption("si2");
  await sees(page, "si2 wins.");
  await sees(scores, "win in 1");

  await page.getByLabel("Second").selectOption("connect4");
  await press("New game");
  await region(page, "Moves").getByRole("cell", { name: "○" }).first().waitFor();
  await press("Pause");
  assert.match(await command(page), /match connect4 si2 connect4/);
});

scenario(
  "Tron is steered into a wall, and played out by two bots",
  async ({ page, open, press }) => {
    await open("Tron");
    await page.getByLabel("Map", { exact: true }).selectOption("11");
    await page.getByLabel("Nodes a move").selectOption("200");
    await press("Again");
    // The second move runs into the trail, if the first has not met a wall.
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("s");
    await sees(page, "tron wins.");
    await page.getByLabel("First").selectOption("zero");
    await press("Again");
    await sees(page, /^Turn \d/);
    await sees(page.getByRole("status"), /wins\.|A draw\./);
    assert.equal(await region(page, "What the bots saw").getByRole("table").count(), 2);
  },
);

scenario("a match is recorded by the command shown, and replayed", async (bench) => {
  const { page, open, press, shell } = bench;
  await open("Matches");
  await sees(page, "No recorded matches yet");
  shell(`${await command(page)} --set depth=2`);
  const { wins, records } = JSON.parse(shell("cat runs/match.json"));
  await page.reload();
  assert.equal(await fact(page, "Won"), wins);
  await page.getByLabel("Game", { exact: true }).fill("2");
  const { moves, result } = records[1];
  await sees(page, "✕si2");
  await press("To the end");
  await sees(page, `Turn ${moves.length} of ${moves.length}`);
  await sees(page.getByRole("status"), ["connect4 wins.", "A draw.", "si2 wins."][2 * result]);
});
