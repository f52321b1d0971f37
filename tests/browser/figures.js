// The figures in docs/workbench.md. It prints them, and judges none.

import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { scenario, sees } from "./harness.js";

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

scenario("opening a run of 10,000 generations", async ({ page, open, shell }) => {
  shell("weightsmith tune tetris-classic --generations 10000 --population 6 --set pieces=5");
  await open("Help");
  const address = page.url().replace("#help", "#runs");
  const times = [];
  for (let round = 0; round < 5; round++) {
    await page.goto("about:blank");
    await page.goto(address);
    const drawn = () => document.querySelectorAll("polyline").length >= 10 && performance.now();
    times.push(Number(await (await page.waitForFunction(drawn)).jsonValue()));
  }
  console.log(`from navigation to all charts: ${median(times).toFixed(0)} ms`);
});

scenario("playing the end of a search of 100,000 nodes", async ({ page, open, press }) => {
  await open("Puzzle");
  await page.getByLabel("manhattan weight").fill("0");
  await page.getByLabel("Start", { exact: true }).fill("867254301");
  await sees(page, "Step 100,000 of 100,000");
  await page.getByRole("row", { name: "patterns" }).waitFor();
  await page.getByLabel("Speed").first().selectOption("500");
  await page.getByLabel("Step", { exact: true }).fill("97000");
  await press("Play");
  const frames = await page.evaluate(async () => {
    let count = 0;
    for (const end = performance.now() + 3000; performance.now() < end; count++) {
      await new Promise(requestAnimationFrame);
    }
    return count;
  });
  console.log(`${(frames / 3).toFixed(0)} frames a second`);
});

scenario("watching a run that uses every core", async ({ page, open, background, folder }) => {
  background(..."tune --from tetris --generations 100000 --population 8 --out runs/a".split(" "));
  await open("Help");
  // Generations cost alike here, so the log grows with the work done.
  const logged = () => statSync(join(folder, "runs/a/log.jsonl")).size;
  const done = { Runs: 0, Help: 0 };
  for (const view of /** @type {const} */ (["Runs", "Help", "Help", "Runs", "Runs", "Help"])) {
    await page.getByRole("link", { name: view, exact: true }).click();
    await sees(page, view === "Runs" ? /^Piece/ : "Version");
    const before = logged();
    await sleep(4000);
    done[view] += logged() - before;
  }
  console.log(`slowed by ${(100 * (1 - done.Runs / done.Help)).toFixed(1)}%`);
});
