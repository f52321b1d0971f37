// One Chromium tab for all the tests, and for each a workbench of its own.

/** @import {Locator, Page} from "playwright-core" */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

assert(process.env.WEIGHTSMITH, "set WEIGHTSMITH to the path of the binary");
const BINARY = resolve(process.env.WEIGHTSMITH);
/** With PAGE_FROM_SOURCE set, a change to the page needs no new binary. */
const SOURCE = process.env.PAGE_FROM_SOURCE && join(import.meta.dirname, "../../src/web/page");
const PATIENCE = 30_000;

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert(executablePath, "chromium is not on PATH");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** The address of the current test's server. */
let address = "";
/** @type {string[]} */
const faults = [];
const page = await browser.newPage();
page.setDefaultTimeout(PATIENCE);
page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
page.on("pageerror", (error) => faults.push(String(error.stack)));
page.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
if (SOURCE) {
  await page.route(/\.(js|css)$/, (route) =>
    route.fulfill({ path: join(SOURCE, new URL(route.request().url()).pathname) }),
  );
}

/**
 * @typedef {object} Bench
 * @property {Page} page
 * @property {string} folder Where the server runs.
 * @property {(view: string) => Promise<void>} open Loads the page, and clicks a view's link.
 * @property {(line: string) => string} shell Runs a command there, and gives its output.
 * @property {(...words: string[]) => import("node:child_process").ChildProcess} background
 * @property {(name: string) => Promise<void>} press Clicks the button with this name.
 */

/**
 * A test that also fails on any error in the console, and any request to another server.
 * @type {(name: string, body: (bench: Bench) => Promise<void>) => void}
 */
export function scenario(name, body) {
  test(name, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "workbench-"));
    mkdirSync(join(folder, "runs"));
    /** @type {import("node:child_process").ChildProcess[]} */
    const children = [];
    const background = (/** @type {string[]} */ ...words) => {
      const child = spawn(BINARY, words, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
      children.push(child);
      return child;
    };
    t.after(async () => {
      await page.goto("about:blank");
      await Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "exit")));
      rmSync(folder, { recursive: true });
    });

    const server = background("serve", "--port", "0", "--threads", "1");
    address = String(await once(server.stdout, "data")).match(/http:\S+/)?.[0] ?? "";
    faults.length = 0;
    await page.setViewportSize({ width: 1280, height: 800 });
    await body({
      page,
      folder,
      background,
      async open(view) {
        await page.goto(address);
        await page.getByRole("link", { name: view, exact: true }).click();
      },
      shell(line) {
        const script = `weightsmith() { "$0" "$@"; }\n${line}`;
        return execFileSync("sh", ["-ec", script, BINARY], {
          cwd: folder,
          encoding: "utf8",
          stdio: "pipe",
        });
      },
      press: (name) => page.getByRole("button", { name, exact: true }).first().click(),
    });
    assert.deepEqual(faults, []);
  });
}

/**
 * Waits until `read` gives something that is `wanted`, and returns it.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(value: T) => boolean} wanted
 */
export async function until(read, wanted) {
  for (const end = Date.now() + PATIENCE; ; await sleep(40)) {
    const value = await read();
    if (wanted(value)) return value;
    assert(Date.now() < end, `waited for ${wanted}, and last saw ${value}`);
  }
}

/** Waits for an element with this text. @type {(within: Page | Locator, text: string | RegExp) => Promise<void>} */
export const sees = (within, text) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

/** The first number in some text. @param {string} text */
export const numberIn = (text) => parseFloat(text.replaceAll(",", "").replace("−", "-"));

/** A labelled figure. @type {(within: Page | Locator, label: string) => Promise<number>} */
export const fact = async (within, label) =>
  numberIn(await within.locator(`[data-fact="${label}"]`).first().innerText());

/** @type {(page: Page, name: string) => Locator} */
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** The command that the view says does the same. @param {Page} page */
export const command = (page) => page.locator(".command code").innerText();
