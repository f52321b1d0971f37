// The figures in docs/figures.md. It prints them, and judges none.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { scenario } from "./harness.js";
import { sees } from "./reading.js";

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

scenario("opening a run of 10,000 generations", async ({ page, open, shell }) => {
  const flags = "--generations 10000 --population 6 --set pieces=5";
  shell(`weightsmith tune tetris-classic ${flags} --out "$RUNS/long"`);
  await open("Help");
  const address = page.url().replace("#help", "#runs");
  const times = [];
  for (let round = 0; round < 5; round++) {
    await page.goto("about:blank");
    await page.goto(address);
    const drawn = () => document.querySelectorAll(".plot canvas").length >= 8 && performance.now();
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

scenario("watching a run that uses every core", async ({ page, open, background, runs }) => {
  const { pid } = background(
    ..."tune --from tetris --generations 100000 --out".split(" "),
    `${runs}/live`,
  );
  await open("Help");
  // Generations differ in cost, so the CPU time that the tuner gets is the steadier measure.
  const ticks = () => {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
    return Number(user) + Number(system);
  };
  /** @type {(view: string, landmark: RegExp) => Promise<number>} */
  const rateBeside = async (view, landmark) => {
    await page.getByRole("link", { name: view, exact: true }).click();
    await sees(page, landmark);
    const [before, began] = [ticks(), performance.now()];
    await sleep(4500);
    return (ticks() - before) / (performance.now() - began);
  };
  const losses = [];
  for (let round = 0; round < 5; round++) {
    losses.push(1 - (await rateBeside("Runs", /^Piece/)) / (await rateBeside("Help", /Version/)));
  }
  const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
  console.log(`slowed by ${percent(median(losses))}, of ${losses.map(percent).join(", ")}`);
});
