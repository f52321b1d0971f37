// Calls to the server. Aborting one cancels its search.

/** @import {Routes} from "./types.js" */

import { sentence } from "./format.js";

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Routes[Route]>}
 */
export async function call(route, request, signal) {
  const options = { method: "POST", body: JSON.stringify(request), signal };
  const response = await fetch(`api/${route}`, options).catch(() => {
    signal.throwIfAborted();
    throw new Error("The server does not answer. Is `weightsmith serve` still running?");
  });
  if (response.status === 413) throw new Error("That is too long for the page to send.");
  const answer = await response.json();
  signal.throwIfAborted();
  if ("error" in answer) throw new Error(answer.error);
  return answer.ok;
}

/**
 * Does `work`, and shows in `place` what goes wrong.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
export async function attempt(place, work) {
  try {
    await work();
    place.textContent = "";
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (name !== "AbortError") place.textContent = sentence(message);
  }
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
