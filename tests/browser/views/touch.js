// A phone, with a finger. Only Chromium can be sent one.

import assert from "node:assert/strict";

import { scenario } from "../harness.js";
import { command, region, sees, settled, until } from "../reading.js";

/** Makes the tab a phone for as long as `body` takes, and gives it a way to swipe. */
async function onPhone(page, body) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  async function swipe(target, share, [across, down]) {
    await target.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const box = await target.boundingBox();
    const [x, y] = [box.x + share * box.width, box.y + box.height / 2];
    await touch("touchStart", { x, y });
    for (let step = 1; step <= 10; step++) {
      await touch("touchMove", { x: x + (across * step) / 10, y: y + (down * step) / 10 });
    }
    await page.waitForTimeout(150);
    await touch("touchEnd");
  }
  await page.setViewportSize({ width: 390, height: 700 });
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  try {
    await body(swipe);
  } finally {
    await session.send("Emulation.setTouchEmulationEnabled", { enabled: false });
    await session.detach();
  }
}

async function isInSight(element) {
  const { y, height } = await element.boundingBox();
  return y >= 0 && y + height <= 700;
}

scenario(
  "a scroll that starts on a slider changes no weight, and a drag does",
  async ({ page, open, control }) => {
    await onPhone(page, async (swipe) => {
      await open("Tetris");
      await sees(page, "Whole plan");
      const [slider, typed] = ["slider", "weight"].map((part) => control(`holes ${part}`).first());
      const state = async () => [
        await slider.inputValue(),
        await typed.inputValue(),
        await command(page),
      ];
      const before = await state();
      await swipe(slider, 0.9, [2, -150]);
      await settled(page);
      assert((await slider.boundingBox()).y < 280);
      assert.deepEqual(await state(), before);
      await swipe(slider, 0.5, [40, 2]);
      await until(
        () => typed.inputValue(),
        (weight) => weight !== before[1],
      );
    });
  },
);

scenario(
  "a finger paints the board, and what a control plays stays in sight of it",
  async (bench) => {
    const { page, open, visit, press, shell, control } = bench;
    shell('weightsmith match connect4 si2 random --set depth=1 --games 20 --record "$RUNS/m.json"');
    await onPhone(page, async (swipe) => {
      await open("Tetris");
      await press("Clear");
      await swipe(control("Row 1, column 1"), 0.5, [400, 0]);
      await until(
        () => command(page),
        (text) => text.includes("#####"),
      );

      await page.getByText("Compare two sets").click();
      await region(page, "Plan B")
        .locator(".picture")
        .evaluate((picture) => picture.scrollIntoView({ block: "center" }));
      assert(await isInSight(control("Step forward")));

      await visit("Matches");
      await press("Game 2");
      await until(() => isInSight(control("Step forward")), Boolean);
    });
  },
);
