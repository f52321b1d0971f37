// Nothing that a person has made is lost without a way back, and each control does one thing.

import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";

import { scenario } from "../harness.js";
import { becomes, command, numberIn, region, rowsOf, sees, settled, until } from "../reading.js";

scenario(
  "each of a run's commands is copied alone, and a typed population stays",
  async (bench) => {
    const { page, open, shell, enter, control } = bench;
    shell(
      'weightsmith tune tetris-classic --generations 1 --population 6 --set pieces=9 --out "$RUNS/a"',
    );
    await open("Runs");
    await until(
      () => command(page),
      (text) => text.includes("--resume"),
    );
    await page.evaluate(() => {
      window.copied = [];
      navigator.clipboard.writeText = async (text) => window.copied.push(text);
    });
    for (const copy of await page.locator(".command button:visible").all()) await copy.click();
    const copied = await page.evaluate(() => window.copied);
    assert.deepEqual(
      copied.map((text) => text.split(" ")[2].slice(0, 8)),
      ["'our", "tetris-c", "--resume"],
    );
    assert(copied.every((text) => !text.includes("\n")));

    await enter({ Population: 33, Optimizer: "cma" });
    assert.equal(await control("Population").inputValue(), "33");
  },
);

scenario(
  "whatever discards work can be taken back",
  async ({ page, open, visit, press, enter }) => {
    async function assertUndone(discard) {
      await settled(page);
      const before = await command(page);
      await discard();
      await until(
        () => command(page),
        (after) => after !== before,
      );
      await press("Take it back");
      await becomes(() => command(page), before);
    }
    await open("Tetris");
    await enter({ "holes weight": -7, Pieces: "iot" });
    await until(
      () => command(page),
      (text) => text.includes('"holes":-7') && text.includes('"iot"'),
    );
    await assertUndone(() => enter({ "Weights A": "dt20" }));
    for (const name of ["Reset", "Random", "Clear"]) await assertUndone(() => press(name));

    await visit("Puzzle");
    await assertUndone(() => enter({ Size: "2x3" }));
    await assertUndone(async () => {
      await press("New goal");
      await until(
        () => command(page),
        (text) => !text.includes("1 2 3/4 5 6/7 8 0"),
      );
      assert.match(await command(page), /solve '2 3 6\/1 0 8\/5 7 4'/);
    });
    assert.deepEqual(await page.locator("figcaption").allInnerTexts(), ["Start", "Goal"]);

    await visit("Tron");
    await press("Go up");
    await until(
      () => command(page),
      (text) => text.includes("--from"),
    );
    await assertUndone(() => enter({ Map: "11" }));
  },
);

scenario("a new config's values can be taken back", async ({ open, press, enter, control }) => {
  await open("Runs");
  await enter({ Seed: 7, Config: "connect4" });
  await becomes(() => control("Seed").inputValue(), "1");
  await press("Take it back");
  await becomes(() => control("Seed").inputValue(), "7");
  assert.equal(await control("Config").inputValue(), "tetris");
});

scenario(
  "a reload while Tron's bots play keeps their scores",
  async ({ page, open, press, enter }) => {
    await open("Tron");
    await enter({
      "First player": "tron",
      "First budget": "nodes=200",
      "Second budget": "nodes=2000",
      Map: "35",
    });
    await press("Start");
    // By then the address is behind the game.
    await until(
      () => page.locator(".log tbody tr").count(),
      (count) => count > 70,
    );
    await page.reload();
    const rows = await until(
      () => rowsOf(region(page, "Moves")),
      ({ length }) => length > 40,
    );
    assert(rows.every(([, , score]) => score !== ""));
  },
);

scenario(
  "features are added and removed by a button, play goes on, and no wrong field is saved",
  async (bench) => {
    const { page, open, press, enter, runs } = bench;
    await open("Tetris");
    const lane = region(page, "Plan A");
    const names = async () => (await rowsOf(lane)).map(([name]) => name);
    await sees(lane, "Whole plan");
    const before = await names();
    await lane.getByLabel("Add a feature").press("ArrowDown");
    assert.deepEqual(await names(), before);
    await enter({ "Add a feature": "wells" });
    await press("Add");
    await enter({ "Remove a feature": "lids" });
    await press("Remove");
    await becomes(names, [
      ...before.slice(0, -1).filter((name) => name !== "lids"),
      "wells",
      "Sum",
    ]);

    await enter({ Speed: "1" });
    await press("Play");
    await sees(page, "Move 3 of");
    await enter({ "wells weight": -2 });
    await until(
      () => command(page),
      (text) => text.includes('"wells":-2'),
    );
    assert(numberIn((await page.locator(".count").innerText()).slice(5)) >= 3);
    await press("Pause");

    const field = lane.getByLabel("wells weight", { exact: true });
    await field.fill("");
    await field.pressSequentially("-1,500");
    await enter({ "Name to save Weights A as": "mine" });
    await press("Save");
    await sees(page, "Nothing was saved, since wells weight cannot be read");
    assert(!existsSync(join(runs, "mine.json")));
  },
);

scenario("Connect Four goes on after a bot's error", async (bench) => {
  const { page, open, press, enter, runs, write } = bench;
  const save = () => write("mine.json", '{"game": "connect4", "own_twos": 1}');
  save();
  await open("Connect Four");
  await enter({ "Second player": "file:mine.json" });
  rmSync(join(runs, "mine.json"));
  await press("Column 4");
  await sees(page.getByRole("alert"), "There is no file mine.json");
  save();
  await press("Go on");
  await sees(region(page, "What the bot saw"), "✓");
});
