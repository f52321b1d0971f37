// One tab for all the tests, and for each a workbench of its own.

/** @import {ChildProcess} from "node:child_process" */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

import { PATIENCE, sees } from "./reading.js";

assert(process.env.WEIGHTSMITH, "set WEIGHTSMITH to the path of the binary");
const BINARY = resolve(process.env.WEIGHTSMITH);
/** With PAGE_FROM_SOURCE set, a change to the page needs no new binary. */
const SOURCE = process.env.PAGE_FROM_SOURCE && join(import.meta.dirname, "../../src/web/page");
/** Not the default folder, and one that a command must quote. The shell knows it as `$RUNS`. */
const RUNS = "our runs";
/** What Chromium says when a server is killed before, during or after the head of its answer. */
const SERVER_GONE = /net::ERR_(CONNECTION|SOCKET|EMPTY|CONTENT_LENGTH|INCOMPLETE)/;

/** @param {string[]} names */
function program(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);
}

// This channel drives a stock Firefox. Playwright is pinned, as 1.65 asks for more than ESR 153 has.
const browser = await (process.env.IN_FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: program("firefox", "firefox-esr") })
  : chromium.launch({
      executablePath: program("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    }));
after(() => browser.close());

/** The address of the current test's server. */
let address = "";
/** @type {string[]} */
const faults = [];
const page = await browser.newPage();
page.setDefaultTimeout(PATIENCE);
page.on("console", (message) => {
  const isOfAbsentServer = SERVER_GONE.test(message.text());
  if (message.type() === "error" && !isOfAbsentServer) faults.push(message.text());
});
page.on("pageerror", (error) => faults.push(String(error.stack)));
page.on(
  "request",
  (sent) =>
    /^(blob|data):/.test(sent.url()) || sent.url().startsWith(address) || faults.push(sent.url()),
);
if (SOURCE) {
  await page.route(/\.(js|css)$/, (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({ path: join(SOURCE, pathname.replace(/^\/viewer\./, "/viewer$&")) });
  });
}

/** @param {ChildProcess} child */
const kill = async (child) => child.kill("SIGKILL") && once(child, "exit");

/** A folder, the programs that run in it, and the tab that looks at them. */
export class Bench {
  page = page;
  folder = mkdtempSync(join(tmpdir(), "workbench-"));
  runs = join(this.folder, RUNS);
  /** @type {ChildProcess[]} */
  #children = [];
  /** @type {ChildProcess | null} */
  #server = null;

  background = (/** @type {string[]} */ ...words) => {
    const child = spawn(BINARY, words, { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] });
    this.#children.push(child);
    return child;
  };

  /** Runs a command, and gives its output. */
  shell = (/** @type {string} */ line) =>
    execFileSync("sh", ["-ec", `weightsmith() { "$0" "$@"; }\n${line}`, BINARY], {
      cwd: this.folder,
      env: { ...process.env, RUNS },
      encoding: "utf8",
      stdio: "pipe",
    });

  /** Writes a file in the runs folder. @type {(name: string, text: string) => void} */
  write = (name, text) => {
    mkdirSync(this.runs, { recursive: true });
    writeFileSync(join(this.runs, name), text);
  };

  /** A JSON file in the runs folder. */
  json = (/** @type {string} */ path) => JSON.parse(readFileSync(join(this.runs, path), "utf8"));

  /** Starts a server, whose page `open` then loads, and gives its address. */
  serve = async (/** @type {string[]} */ ...words) => {
    const server = this.background(...words);
    this.#server = server;
    for await (const [line] of on(createInterface(server.stdout), "line", { close: ["close"] })) {
      const found = line.match(/http:\S+/);
      if (found) return (address = found[0]);
    }
    return assert.fail("the server ended before it gave its address");
  };

  serveWorkbench = (port = "0") =>
    this.serve("serve", "--port", port, "--threads", "1", "--runs", RUNS);

  killServer = async () => this.#server && kill(this.#server);

  /** Does something while the server is away, and waits until the page has found it again. */
  withoutServer = async (/** @type {() => Promise<unknown>} */ meanwhile) => {
    await this.killServer();
    await meanwhile();
    await sees(page, "The server does not answer");
    await this.serveWorkbench(new URL(address).port);
    await page.getByText("The server does not answer").waitFor({ state: "hidden" });
  };

  /** Clicks a view's link. */
  visit = (/** @type {string} */ name) => page.getByRole("link", { name, exact: true }).click();

  /** Loads the page, and goes to a view. */
  open = async (/** @type {string} */ view) => {
    await page.goto(address);
    await this.visit(view);
  };

  /** Clicks the button with this name. */
  press = (/** @type {string} */ name) =>
    page.getByRole("button", { name, exact: true }).first().click();

  /** The control with this label. */
  control = (/** @type {string} */ label) => page.getByLabel(label, { exact: true });

  /** Types into fields, and chooses in menus, in this order. */
  enter = async (/** @type {Record<string, string | number>} */ values) => {
    for (const [label, value] of Object.entries(values)) {
      const control = this.control(label).and(page.locator(":is(input, select, textarea):visible"));
      const isMenu = await control.evaluate((element) => element instanceof HTMLSelectElement);
      await (isMenu ? control.selectOption(String(value)) : control.fill(String(value)));
    }
  };

  async close() {
    await page.goto("about:blank");
    await Promise.all(this.#children.map(kill));
    rmSync(this.folder, { recursive: true });
  }
}

/** The tab keeps what a page stored by its address, so no two tests may have the same. */
const usedAddresses = new Set();

/** @param {Bench} bench */
async function serveAnew(bench) {
  while (usedAddresses.has(await bench.serveWorkbench())) await bench.killServer();
  usedAddresses.add(address);
}

/**
 * A test that also fails on any error in the console, and any request to another server.
 * @type {(name: string, body: (bench: Bench) => Promise<void>) => void}
 */
export function scenario(name, body) {
  test(name, async (t) => {
    const bench = new Bench();
    t.after(() => bench.close());
    await serveAnew(bench);
    faults.length = 0;
    await page.setViewportSize({ width: 1280, height: 800 });
    try {
      await body(bench);
    } catch (error) {
      t.diagnostic(`at ${page.url()}, with these faults: ${JSON.stringify(faults)}`);
      throw error;
    }
    assert.deepEqual(faults, []);
  });
}
