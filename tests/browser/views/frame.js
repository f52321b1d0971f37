import assert from "node:assert/strict";

import { scenario, sees } from "../harness.js";

scenario("help has the version, and the theme lasts", async ({ page, open, press, shell }) => {
  await open("Help");
  await sees(page, shell("weightsmith --version").trim().split(" ")[1]);
  const colour = () => page.evaluate(() => getComputedStyle(document.documentElement).color);
  const light = await colour();
  await press("Switch between light and dark");
  await page.reload();
  assert.notEqual(await colour(), light);
});

scenario("every view opens by keyboard and fits a phone", async ({ page, open }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await open("Runs");
  const landmarks = [
    "Whole plan",
    "linear_conflict",
    "Your move.",
    "Steer with",
    "No recorded",
    "Version",
  ];
  for (const text of landmarks) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await sees(page, text);
    assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= 375, text);
  }
});
