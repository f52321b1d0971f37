// The search tree's window, which pans and zooms.

/** @import {Palette} from "./painter.js" */
/** @import {Trace} from "./trace.js" */

import { button } from "../../lib/controls.js";
import { box, clamp, h, onResize } from "../../lib/dom.js";
import { ARROWS, isShortcut } from "../../lib/keys.js";
import { colour } from "../../lib/theme.js";
import { LARGEST, paintTree } from "./painter.js";

/** @typedef {"whole" | "follow" | "free"} Mode What the camera keeps in view. */

const PADDING = { x: 38, y: 8 };
const ZOOM = 1.6;
const PAN = 60;

/** @returns {Palette} */
const palette = () => ({
  ink: colour("ink"),
  faint: colour("edge"),
  paper: colour("card"),
  closed: colour("blue"),
  open: colour("green"),
  path: colour("orange"),
});

/** @param {AbortSignal} signal */
export function treeWindow(signal) {
  /** @type {Trace | null} */
  let trace = null;
  /** @type {Mode} */
  let mode = "whole";
  let frame = 0;
  const camera = { x: 0, y: 0, ...LARGEST };
  const label = "The search tree. The arrow keys pan, plus and minus zoom, and 0 shows it all.";
  const canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": label });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const modes = {
    whole: button("Whole tree", () => look("whole")),
    follow: button("Follow", () => look("follow")),
  };

  /** The scale at which all of it shows. @param {Trace} shown */
  const fitting = ({ span, depth }) => ({
    column: Math.min(LARGEST.column, (canvas.clientWidth - 2 * PADDING.x) / span[0]),
    row: Math.min(LARGEST.row, (canvas.clientHeight - 2 * PADDING.y) / (depth + 1)),
  });

  function paint() {
    frame = 0;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!trace || width === 0) return;
    if (mode === "whole") {
      Object.assign(camera, fitting(trace));
      [camera.x, camera.y] = [(width - camera.column * trace.span[0]) / 2, PADDING.y];
    } else if (mode === "follow") {
      const { current, offset, span, tree } = trace;
      Object.assign(camera, LARGEST);
      camera.x = width / 2 - (offset[current] + span[current] / 2) * camera.column;
      camera.y = Math.min(PADDING.y, 0.6 * height - (tree.g[current] + 0.5) * camera.row);
    }
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down)
      [canvas.width, canvas.height] = [across, down];
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paintTree(pen, trace, camera, palette());
  }

  /** @param {Mode} next */
  function look(next = mode) {
    mode = next;
    for (const [name, key] of Object.entries(modes)) key.ariaPressed = String(name === mode);
    frame ||= requestAnimationFrame(paint);
  }

  /** @type {(across: number, down: number) => void} */
  function pan(across, down) {
    camera.x += across;
    camera.y += down;
    look("free");
  }

  /** Zooms about a point, which stays where it is. @param {number} factor */
  function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
    if (!trace) return;
    const least = fitting(trace);
    const column = clamp(camera.column * factor, least.column, LARGEST.column);
    // Trees are far wider than deep, so levels part only once their nodes have.
    const tallest = column === LARGEST.column ? LARGEST.row : Math.max(camera.row, 1.2 * column);
    const row = clamp(Math.min(camera.row * factor, tallest), least.row, LARGEST.row);
    camera.x = x - ((x - camera.x) * column) / camera.column;
    camera.y = y - ((y - camera.y) * row) / camera.row;
    Object.assign(camera, { column, row });
    look(column === least.column && row === least.row ? "whole" : "free");
  }

  canvas.addEventListener("pointerdown", ({ pointerId }) => canvas.setPointerCapture(pointerId));
  canvas.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
    if (canvas.hasPointerCapture(pointerId)) pan(movementX, movementY);
  });
  canvas.addEventListener("wheel", (event) => {
    // Until the tree is clicked or pinched, the wheel is the page's.
    if (document.activeElement !== canvas && !event.ctrlKey) return;
    event.preventDefault();
    zoom(ZOOM ** clamp(-event.deltaY / 100, -1, 1), event.offsetX, event.offsetY);
  });
  canvas.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (isShortcut(event)) return;
    if (step) pan(-PAN * step[0], -PAN * step[1]);
    else if (["+", "=", "-"].includes(event.key)) zoom(event.key === "-" ? 1 / ZOOM : ZOOM);
    else if (event.key === "0") look("whole");
    else return;
    event.preventDefault();
  });
  onResize(canvas, () => look(), signal);
  addEventListener("themechange", () => look(), { signal });

  const zoomOut = button("−", () => zoom(1 / ZOOM), { "aria-label": "Zoom out" });
  const zoomIn = button("+", () => zoom(ZOOM), { "aria-label": "Zoom in" });
  const key = Object.entries({
    open: "○ OPEN",
    closed: "■ CLOSED",
    ink: "✕ duplicate",
    path: "━ path",
  }).map(([name, text]) => h("span", {}, h("i", { class: name }, text[0]), text.slice(1)));
  const legend = box("legend", ...key, h("span", {}, "Labels are f, or f = g + h"));
  return {
    element: box(
      "tree",
      canvas,
      box("spread", legend, box("row", modes.whole, modes.follow, box("keys", zoomOut, zoomIn))),
    ),
    /** @param {Trace} shown */
    show(shown) {
      look(shown !== trace && mode === "free" ? "whole" : mode);
      trace = shown;
    },
  };
}
