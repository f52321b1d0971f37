import assert from "node:assert/strict";

import { scenario } from "../harness.js";
import { assertAccessible, assertFits, sees } from "../reading.js";

scenario("help has the version, and the theme lasts", async ({ page, open, press, shell }) => {
  await open("Help");
  await sees(page, shell("weightsmith --version").trim().split(" ")[1]);
  const colour = () => page.evaluate(() => getComputedStyle(document.documentElement).color);
  const light = await colour();
  await press("Switch between light and dark");
  await page.reload();
  assert.notEqual(await colour(), light);
});

scenario("every view opens by keyboard and fits any screen", async ({ page, open }) => {
  await open("Runs");
  const landmarks = [
    "Whole plan",
    "Space places",
    "linear_conflict",
    "Your move.",
    "Steer with",
    "None is recorded",
    "Version",
  ];
  for (const text of landmarks) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await sees(page, text);
    await assertFits(page);
  }
});

scenario("a view that changes just as it is left does not hold the reader", async (bench) => {
  const { page, open } = bench;
  await open("Tetris");
  await sees(page, "Whole plan");
  // The button stands for an answer that comes after the click, before the page hears of that.
  await page.evaluate(() => {
    const controls = [...document.querySelectorAll("nav a, button")];
    for (const name of ["Help", "Clear"]) {
      controls.find((control) => control.textContent === name).click();
    }
  });
  await sees(page, "Version");
});

scenario("no view has a fault that axe-core can find", async ({ page, open, visit, shell }) => {
  shell(`weightsmith match connect4 si2 random --games 2 --record "$RUNS/match.json"
    printf '1 a:1\\n0 a:2\\n%.0s' 1 2 3 4 5 | weightsmith fit --out "$RUNS/fitted"
    weightsmith tune --generations 2 --population 4 --set held_out=2 --out "$RUNS/tuned"`);
  await open("Runs");
  await sees(page, "Influence on the moves");
  await assertAccessible(page);
  await page.getByTitle("fitted").click();
  await sees(page, "Calibration");
  await assertAccessible(page);
  const landmarks = {
    Tetris: "Whole plan",
    Versus: "Space places",
    Puzzle: "Generated",
    "Connect Four": "Your move.",
    Tron: "Steer with",
    Matches: "Turn 0",
    Help: "Version",
  };
  for (const [view, text] of Object.entries(landmarks)) {
    await visit(view);
    await sees(page, text);
    await assertAccessible(page);
  }
});

scenario("an address that makes no sense breaks no view", async ({ page, open, visit }) => {
  await open("Help");
  const keys =
    "name overlay zoom config board a a_edited move step start weights_edited moves first first_budget played turns size seed record game turn second nodes pace";
  for (const view of [
    "runs",
    "tetris",
    "versus",
    "puzzle",
    "connect4",
    "tron",
    "matches",
    "nowhere",
  ]) {
    for (const value of ["<b>", "[7]", "-9", '{"x":null}']) {
      const query = new URLSearchParams(keys.split(" ").map((key) => [key, value]));
      await page.evaluate((hash) => (location.hash = hash), `${view}?${query}`);
      await page.waitForResponse(/catalogue/);
      await page.locator(".card").filter({ visible: true }).first().waitFor();
    }
  }
  await visit("Help");
  await sees(page, "Version");
});
