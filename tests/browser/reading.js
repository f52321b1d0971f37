// Reading the page as a user does, and the checks that every view must pass.

/** @import {Locator, Page} from "playwright-core" */
/** @import {Bench} from "./harness.js" */

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect, isDeepStrictEqual } from "node:util";

import axe from "axe-core";

export const PATIENCE = 30_000;

/**
 * Waits until `read` gives something that is `wanted`, and returns it.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(value: T) => boolean} wanted
 */
export async function until(read, wanted, what = String(wanted)) {
  for (const end = Date.now() + PATIENCE; ; await sleep(40)) {
    const value = await read();
    if (wanted(value)) return value;
    assert(Date.now() < end, `waited for ${what}, and last saw ${inspect(value)}`);
  }
}

/** @type {(read: () => Promise<unknown>, wanted: unknown) => Promise<unknown>} */
export const becomes = (read, wanted) =>
  until(read, (value) => isDeepStrictEqual(value, wanted), inspect(wanted));

/** Waits for an element with this text. @type {(within: Page | Locator, text: string | RegExp) => Promise<void>} */
export const sees = (within, text) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

/** Waits until no search is under way. @param {Page} page */
export const settled = (page) => becomes(() => page.locator("[aria-busy=true]").count(), 0);

/** The first number in some text. @param {string} text */
export const numberIn = (text) => parseFloat(text.replaceAll(",", "").replace("−", "-"));

/** Asserts that a figure is `exact`, to the digits that the page gives. @type {(shown: number, exact: number) => void} */
export function assertRounds(shown, exact) {
  assert(Math.abs(shown - exact) <= 0.011 * Math.abs(exact) + 1e-9, `${shown} is not ${exact}`);
}

/** A labelled figure. @type {(within: Page | Locator, label: string) => Promise<number>} */
export const fact = async (within, label) =>
  numberIn(await within.locator(`[data-fact="${label}"]`).first().innerText());

/** @type {(page: Page, name: string) => Locator} */
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** The text of each cell of each row, or what its field holds. @param {Locator} within */
export const rowsOf = (within) =>
  within
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.children].map(
          (cell) => [...cell.querySelectorAll("input")].at(-1)?.value ?? cell.textContent ?? "",
        ),
      ),
    );

/** The problems that the page shows. @param {Page} page */
export const alerts = (page) => page.getByRole("alert").allInnerTexts();

/** The command that the view says does the same. @param {Page} page */
export async function command(page) {
  const scripts = page.locator(".command code:visible");
  await scripts.first().waitFor();
  return (await scripts.allInnerTexts()).join("\n");
}

/** What the view's controls hold, and its command. @param {Page} page */
async function stateOf(page) {
  const values = await page
    .locator("main :is(input, select):not(.dial [type=range]):visible")
    .evaluateAll((controls) =>
      /** @type {HTMLInputElement[]} */ (controls).map((own) => own.checked || own.value),
    );
  return [values, await command(page)];
}

/**
 * Asserts that the controls, the command and whatever `read` gives outlast a reload, Back, a look at
 * Help, and a bookmark.
 * @type {(bench: Bench, read: () => Promise<unknown>) => Promise<void>}
 */
export async function assertLasts({ page, visit }, read) {
  const state = async () => [await stateOf(page), await read()];
  const [before, view] = [await state(), await page.locator("nav [aria-current]").innerText()];
  const lookAtHelp = () => visit("Help").then(() => sees(page, "Version"));
  async function openBookmark() {
    const bookmark = page.url();
    await lookAtHelp();
    await page.evaluate(() => sessionStorage.clear());
    await page.goto("about:blank");
    await page.goto(bookmark);
  }
  for (const detour of [
    () => lookAtHelp().then(() => visit(view)),
    () => page.reload(),
    () => lookAtHelp().then(() => page.evaluate(() => history.back())),
    openBookmark,
  ]) {
    await detour();
    await page.locator("h1", { hasText: view }).waitFor({ state: "attached" });
    await becomes(state, before);
  }
}

/** What sticks out of the page or its card, or is cut short. It runs in the page. */
function misfits() {
  /** @param {Element} own */
  const spills = (element) =>
    element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;
  const found = [...document.querySelectorAll(".card *")].filter((element) => {
    const edge = element.parentElement?.closest(".card")?.getBoundingClientRect().right ?? 0;
    const isLeaf = element.children.length === 0 && !element.matches(".letters, svg text");
    const hides =
      getComputedStyle(element).overflowX !== "visible" && element.matches("div, ul, pre");
    return element.getBoundingClientRect().right > edge || ((isLeaf || hides) && spills(element));
  });
  const names = found.map((element) =>
    `${element.className}: ${element.ariaLabel ?? element.textContent}`.slice(0, 60),
  );
  return spills(document.documentElement) ? ["the page"] : names.slice(0, 5);
}

/** Asserts that the view fits at each width, from a small phone's up. @param {Page} page */
export async function assertFits(page) {
  for (const width of [320, 600, 830, 1110, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    await becomes(async () => [width, await page.evaluate(misfits)], [width, []]);
  }
}

/** Asserts that axe-core finds no fault against WCAG's level AA, in either theme. @param {Page} page */
export async function assertAccessible(page) {
  await settled(page);
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] }),
    );
    const faults = violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
    );
    assert.deepEqual(faults, []);
  }
}
