// What the menus offer, kept up to date with the runs folder.

/** @import {Catalogue} from "./types.js" */

import { call } from "./api.js";
import { quoted } from "./format.js";

/** It is filled before any view is built. */
export const catalogue = /** @type {Catalogue} */ ({});
const changes = new EventTarget();

/** @param {AbortSignal} signal */
export async function refreshCatalogue(signal) {
  const latest = await call("catalogue", {}, signal);
  if (JSON.stringify(latest) === JSON.stringify(catalogue)) return;
  Object.assign(catalogue, latest);
  changes.dispatchEvent(new Event("change"));
}

/** @type {(changed: () => void, signal: AbortSignal) => void} */
export const onCatalogue = (changed, signal) =>
  changes.addEventListener("change", changed, { signal });

/** @param {string} name */
export const namedWeights = (name) => catalogue.weights.find((entry) => entry.name === name);

/** The command line's word for the weights or the player of this name. @param {string} name */
export const weightsWord = (name) => namedWeights(name)?.word ?? quoted(name);

/** @param {string} name */
export const weightsLabel = (name) => name.replace(/^run:/, "run ").replace(/^file:/, "");

/** The weights that fit a game, as a menu's options. @param {string} game */
export const weightsOptions = (game) =>
  catalogue.weights
    .filter(({ fits }) => fits.includes(game))
    .map(({ name }) => [name, weightsLabel(name)]);
