// A way back from any control that discards work. The work is all in the address, so it is Back.

import { leaveForBack } from "./address.js";
import { find, write } from "./dom.js";

const SHOWN_MILLISECONDS = 12_000;

const toast = find(".undo");
let timer = 0;
const hide = () => (toast.hidden = true);

find(".undo button").addEventListener("click", () => (hide(), history.back()));
addEventListener("hashchange", hide);

/** Call it just before the work goes. @param {string} what */
export function offerUndo(what) {
  leaveForBack();
  write(find(".undo span"), what);
  toast.hidden = false;
  clearTimeout(timer);
  timer = window.setTimeout(hide, SHOWN_MILLISECONDS);
}
