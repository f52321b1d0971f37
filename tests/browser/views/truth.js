// What the page shows is so.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";

import { scenario } from "../harness.js";
import { alerts, becomes, command, region, rowsOf, sees, settled, until } from "../reading.js";

const QUICK = "tetris-classic --population 6 --set pieces=20 --set held_out=4";
const goTo = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);
const legend = (page, title) =>
  page.locator(`.chart:has([aria-label="${title}"]) .legend`).innerText();

scenario("a move is listed with the score that its bar has", async ({ page, open, press }) => {
  await open("Help");
  await goTo(page, "connect4?second_budget=nodes%3D1000&moves=3544444521");
  await sees(page, "Your move.");
  await press("Column 2");
  await sees(region(page, "What the bot saw"), "✓");
  const bars = await rowsOf(region(page, "What the bot saw"));
  assert.equal(
    (await rowsOf(region(page, "Moves")))[0][2],
    bars.find(([move]) => move.includes("✓"))[1],
  );

  await goTo(page, "tron?first=tron&first_budget=nodes%3D200&second_budget=nodes%3D200");
  await press("Start");
  for (let seen = 0; seen < 8; seen++) {
    await page.waitForTimeout(100);
    const [listed, marked] = await page.evaluate(() => [
      document.querySelector(".log tbody td:nth-child(3)")?.textContent,
      [...document.querySelectorAll("[aria-label='What the bots saw'] tr:has(b) td + td")].at(-1)
        ?.textContent,
    ]);
    if (marked) assert.equal(listed, marked);
  }
});

scenario(
  "runs of unlike games are flagged, a study stays whole, and a lost run is missed",
  async (bench) => {
    const { page, open, shell, control, runs } = bench;
    shell(`weightsmith tune ${QUICK} --generations 3 --seed 1..2 --mutation 0.1,0.5 --out "$RUNS/study"
    weightsmith tune ${QUICK} --generations 3 --set pieces=30 --out "$RUNS/longer"`);
    await open("Runs");
    await control("Overlay study/ga-mutation-0.1-1").check();
    await sees(page.getByRole("alert"), "are scored under different rules");

    await page.getByRole("button", { name: "Compare its 4 runs" }).click();
    const finished = async () =>
      (await rowsOf(region(page, "Seeds grouped"))).slice(0, 2).map((row) => row.slice(0, 2));
    const whole = [
      ["mutation=0.1", "2"],
      ["mutation=0.5", "2"],
    ];
    await becomes(finished, whole);
    assert.match(await legend(page, "Mean of the seeds’ best fitness"), /mutation=0.5/);
    await page.getByTitle("study/ga-mutation-0.1-2").click();
    await sees(region(page, "The run"), "ga-mutation-0.1-2");
    await becomes(finished, whole);

    rmSync(join(runs, "longer"), { recursive: true });
    await goTo(page, "runs?name=longer");
    await sees(page.getByRole("alert"), "There is no run called longer");
    assert(await region(page, "The run").isHidden());
  },
);

scenario(
  "readings keep their digits, a log scale is one, and a zoom blanks nothing",
  async ({ page, open, press, shell }) => {
    shell(`weightsmith tune ${QUICK} --generations 40 --out "$RUNS/a"`);
    await open("Help");
    const [texts, steps] = await page.evaluate(async () => {
      const { number } = await import("./lib/format.js");
      const { logFloor, warp } = await import("./parts/chart/scales.js");
      const heights = [1e-6, 1e-4, 1e-2];
      const content = { isLog: true, series: [{ points: heights.map((y) => [0, y]) }] };
      const [low, middle, high] = heights.map((y) =>
        warp({ ...content, floor: logFloor(content) }, y),
      );
      return [[0.9995, 1, 0.12345, 1044.5].map(number), (high - middle) / (middle - low)];
    });
    assert.deepEqual(texts, ["0.9995", "1", "0.123", "1,044"]);
    assert(Math.abs(steps - 1) < 0.01, steps);

    const plot = page.getByLabel("Held-out scores", { exact: true });
    const hasLine = () =>
      plot.evaluate((frame) => {
        const canvas = frame.querySelector("canvas");
        const { data = [] } =
          canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height) ?? {};
        return data.some((blue, at) => at % 4 === 2 && blue > data[at - 2] + 120);
      });
    // Nothing was measured between these generations.
    await goTo(page, "runs?zoom=[32,33]");
    await becomes(hasLine, true);
    await press("Zoom out");
    await becomes(hasLine, true);
  },
);

scenario(
  "each task has a chart, and a killed run says so",
  async ({ page, open, shell, background, runs }) => {
    shell(`weightsmith tune --generations 3 --population 4 --set held_out=4 --out "$RUNS/tasks"`);
    await open("Runs");
    await until(
      () => legend(page, "Held-out scores on rubble"),
      (text) => /On rubble: points.*◆/s.test(text),
    );
    assert.equal((await rowsOf(region(page, "Influence on the moves"))).length, 14);

    const tuner = background(
      ...`tune ${QUICK} --generations 99999999 --threads 1 --out`.split(" "),
      join(runs, "live"),
    );
    await page.getByTitle("live").click();
    await sees(page, "started in a terminal");
    tuner.kill("SIGKILL");
    await sees(page.getByRole("alert"), "its tuner was killed");
  },
);

scenario(
  "a record that is written again is read again, a page at a time",
  async ({ page, open, press, shell }) => {
    const record = (games) =>
      shell(
        `weightsmith match connect4 si2 random --set depth=1 --games ${games} --record "$RUNS/m.json"`,
      );
    const numbers = async () => (await rowsOf(region(page, "Games"))).map(([game]) => game);
    record(2);
    await open("Matches");
    await becomes(numbers, ["1", "2"]);
    record(104);
    await press("Later games");
    await becomes(numbers, ["101", "102", "103", "104"]);
    assert.match(await command(page), /--game 101$/);
    await press("Earlier games");
    await until(numbers, ({ length }) => length === 100);
  },
);

scenario("the course's viewer keeps up, and forgets an earlier server", async (bench) => {
  const { page, background } = bench;
  const address = await bench.serve(
    "connect4",
    "serve",
    "--port",
    "0",
    "--games",
    "6",
    "--pause",
    "0",
  );
  await page.goto(address);
  await sees(page, "Waiting for player 1");
  const agents = [0, 1].map((seed) =>
    background(
      "connect4",
      "agent",
      "random",
      "--server",
      address.replace("http", "ws"),
      "--seed",
      `${seed}`,
    ),
  );
  await page.getByText("The server has stopped.").waitFor({ timeout: 8000 });
  agents.forEach((agent) => agent.kill("SIGKILL"));
  await bench.serve("connect4", "serve", "--port", new URL(address).port);
  await sees(page, "Waiting for player 1");
  await bench.killServer();
  await becomes(() => page.locator("#status").innerText(), "The server has stopped.");
});

scenario(
  "a last piece had no lookahead, and a search that ran out says so at the top",
  async ({ page, open, enter }) => {
    await open("Help");
    // The lines weight makes the points' choice the worse by its sum.
    await goTo(page, 'tetris?board=xxxxxx....&pieces=i&a_edited={"lines":-1}');
    await sees(page, "A plan also counts the points");
    assert.equal(await page.getByText("further ahead").count(), 0);

    await goTo(page, 'puzzle?weights_edited={"manhattan":0}');
    await settled(page);
    await enter({ Size: "4x4" });
    await region(page, "Search").getByRole("alert").waitFor();
    await enter({ Start: "1 2 3 0 q" });
    await until(
      () => alerts(page),
      (texts) => texts.some((text) => text.includes("q")),
    );
    assert.doesNotMatch((await alerts(page)).join(), /`/);
  },
);
