// The keyboard, for boards and games.

/** Each arrow key's step, as columns and rows. @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Such keys are the browser's. @param {KeyboardEvent} event */
export const isShortcut = ({ altKey, ctrlKey, metaKey }) => altKey || ctrlKey || metaKey;

let isTabbing = false;
addEventListener("keydown", ({ key }) => (isTabbing ||= key === "Tab"), true);
addEventListener("pointerdown", () => (isTabbing = false), true);

/**
 * Gives a game the keys, wherever the focus is. A menu keeps them only if Tab led to it.
 * @param {(event: KeyboardEvent) => boolean} take Says whether the game took the key.
 * @param {AbortSignal} signal
 */
export function onGameKey(take, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const menu = event.target instanceof HTMLSelectElement ? event.target : null;
    if (isShortcut(event) || (menu && isTabbing) || !take(event)) return;
    event.preventDefault();
    menu?.blur();
  }
  addEventListener("keydown", press, { signal });
}
