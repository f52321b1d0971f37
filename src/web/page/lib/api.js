// Calls to the server. Aborting one cancels its search.

/** @import {Routes} from "./types.js" */

import { find, write } from "./dom.js";
import { sentence } from "./format.js";

const RETRY_MILLISECONDS = 700;
/** These must not happen twice, nor long after they were asked for. */
const UNREPEATABLE = ["runs/start", "runs/stop", "runs/resume"];

/**
 * While the server is away it keeps asking, so that every view goes on when the server is back.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Routes[Route]>}
 */
export async function call(route, request, signal) {
  for (; ; await pause(RETRY_MILLISECONDS, signal)) {
    const answer = await post(route, request, signal).catch(() => null);
    signal.throwIfAborted();
    find(".away").hidden = answer !== null;
    if (answer?.error) throw new Error(answer.error);
    if (answer) return answer.ok;
    if (UNREPEATABLE.includes(route)) throw new Error("The server did not answer. Try again.");
  }
}

/** @type {(route: string, request: object, signal: AbortSignal) => Promise<{ok?: any, error?: string}>} */
async function post(route, request, signal) {
  const options = { method: "POST", body: JSON.stringify(request), signal };
  const response = await fetch(`api/${route}`, options);
  const isTooLong = response.status === 413;
  return isTooLong ? { error: "That is over the 64 KB that the page can send." } : response.json();
}

/**
 * Does `work`, and shows in `place` what goes wrong.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 * @returns {Promise<"done" | "failed" | "aborted">}
 */
export async function attempt(place, work) {
  try {
    await work();
    place.textContent = "";
    return "done";
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (name === "AbortError") return "aborted";
    write(place, sentence(message));
    return "failed";
  }
}

/**
 * Like `attempt`, for a search. Its `results` show as busy meanwhile, and as stale if it fails.
 * @type {(results: HTMLElement, place: HTMLElement, work: () => Promise<unknown>) => Promise<void>}
 */
export async function search(results, place, work) {
  results.ariaBusy = "true";
  const ending = await attempt(place, work);
  if (ending === "aborted") return;
  results.ariaBusy = "false";
  results.classList.toggle("stale", ending === "failed");
}

/**
 * A source of signals for work of which only the latest is wanted: each aborts the one before.
 * @param {AbortSignal} lifetime
 */
export function latestOnly(lifetime) {
  let current = new AbortController();
  return () => {
    current.abort();
    current = new AbortController();
    return AbortSignal.any([lifetime, current.signal]);
  };
}

/**
 * Waits, and for longer while the page is hidden. It throws if it was aborted meanwhile.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  if (document.hidden) await new Promise(requestAnimationFrame);
  signal.throwIfAborted();
}
