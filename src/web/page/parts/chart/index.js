// A line chart, drawn by uPlot. Pointing at it, or the arrow keys, reads values into its legend.

/** @import {Point} from "./points.js" */

import { box, clamp, h, onResize } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { ARROWS, isShortcut } from "../../lib/keys.js";
import { columns, drawing, layoutOf } from "./drawing.js";
import { swatch } from "./looks.js";
import { valueAt } from "./points.js";
import { allPoints, logFloor } from "./scales.js";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number} look Picks a colour and a pattern of dashes together.
 * @property {Point[]} points In order of x. Low and high draw a band.
 * @property {boolean} [isSparse] It was measured at its points, and has no value between them.
 * @property {Point} [result] Where it came out, which is marked apart. Low and high draw a bar.
 * @property {string} [note] What the legend says of it while nothing is pointed at.
 *
 * @typedef {object} Content
 * @property {Series[]} series
 * @property {string} x What the horizontal axis counts.
 * @property {string} [caption] What the vertical one measures.
 * @property {number[]} [span] The stretch of x in view, if not all.
 * @property {boolean} [isLog]
 * @property {number} [floor] Where the log scale turns linear. The chart sets it.
 * @property {boolean} [hasFractions] Whether x is a measure, and not a count.
 * @property {string[]} [levels] The names of 0, 1, 2 and so on, for a choice.
 * @property {{y: number, label: string}[]} [baselines]
 * @property {{x: number, label: string}[]} [milestones]
 */

/** @type {Content} */
const EMPTY = { series: [], x: "" };
/** How far to the side a pointer may be of a sparse point that it reads, in pixels. */
const REACH = 4;

/**
 * @param {Content} content
 * @param {number | null} cursor The x that is pointed at.
 * @param {number} reach In units of x.
 */
function legendOf({ series, caption, levels, x }, cursor, reach) {
  /** @param {Series} own */
  function reading({ note = "", points, isSparse }) {
    if (cursor === null) return note;
    const y = valueAt(points, cursor, isSparse ? reach : Infinity);
    return y === undefined ? "–" : (levels?.[y] ?? number(y));
  }
  const entries = series.map((curve) => {
    const key = (series.length > 1 || curve.name !== "") && swatch(curve);
    const name = curve.name !== "" && h("span", { class: "name" }, curve.name);
    return h("span", { class: "entry" }, key, name, h("b", {}, reading(curve)));
  });
  const where = cursor === null ? `by ${x}` : `${x} ${number(cursor)}`;
  return [
    caption ? h("span", { class: "caption" }, caption) : "",
    ...entries,
    x && h("span", { class: "where" }, where),
  ];
}

/**
 * @param {object} options
 * @param {string} options.title
 * @param {number} options.height
 * @param {(span: number[]) => void} [options.zoomed] Gets the stretch that was dragged, or none.
 * @param {AbortSignal} options.signal
 */
export function chart({ title, height, zoomed, signal }) {
  let [content, layout] = [EMPTY, ""];
  /** @type {uPlot | null} */
  let plot = null;
  const legend = box("legend");
  const frame = h("div", { class: "plot", role: "img", "aria-label": title, tabindex: 0 });
  frame.style.height = `${height}px`;

  const cursor = () => plot?.data[0][plot.cursor.idx ?? -1] ?? null;
  /** @type {(from: number, to: number) => void} */
  const zoom = (from, to) =>
    zoomed?.([Math.floor(from), Math.max(Math.ceil(to), Math.floor(from) + 1)]);

  function describe() {
    const reach = plot ? plot.posToVal(REACH, "x") - plot.posToVal(0, "x") : 0;
    legend.replaceChildren(...legendOf(content, cursor(), reach));
  }

  /** @param {uPlot} self */
  function dragged(self) {
    const { left, width } = self.select;
    self.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width > 0) zoom(self.posToVal(left, "x"), self.posToVal(left + width, "x"));
  }

  function newPlot() {
    const drag = { x: Boolean(zoomed), dist: 6, setScale: false };
    const options = {
      ...drawing(() => content),
      width: frame.clientWidth,
      height,
      cursor: { y: false, points: { show: false }, drag },
      hooks: { setCursor: [describe], setSelect: [dragged] },
    };
    return new uPlot(options, columns(content), frame);
  }

  /** @param {Content} latest */
  function show(latest) {
    content = { ...latest, floor: logFloor(latest) };
    const wanted = allPoints(content).length > 0 && frame.clientWidth > 0 ? layoutOf(content) : "";
    if (wanted === layout) plot?.setData(columns(content));
    else {
      plot?.destroy();
      [plot, layout] = [wanted ? newPlot() : null, wanted];
    }
    describe();
  }

  function fit() {
    if (!plot) show(content);
    else if (plot.width !== frame.clientWidth) plot.setSize({ width: frame.clientWidth, height });
  }

  frame.addEventListener("keydown", (event) => {
    if (!plot || isShortcut(event)) return;
    const [xs, way] = [plot.data[0], ARROWS[event.key]?.[0]];
    const { min = 0, max = 0 } = plot.scales.x;
    const middle = cursor() ?? (min + max) / 2;
    if (way && xs.length > 0) {
      const at = (plot.cursor.idx ?? (way > 0 ? -1 : xs.length)) + way;
      const left = plot.valToPos(xs[clamp(at, 0, xs.length - 1)], "x");
      plot.setCursor({ left: clamp(left, 0, plot.over.clientWidth), top: 1 });
    } else if (["+", "="].includes(event.key)) zoom((min + middle) / 2, (middle + max) / 2);
    else if (event.key === "0") zoomed?.([]);
  });
  frame.addEventListener("blur", () => plot?.setCursor({ left: -10, top: -10 }));
  frame.addEventListener("dblclick", () => zoomed?.([]));
  onResize(frame, fit, signal);
  addEventListener("themechange", () => plot?.redraw(), { signal });
  signal.addEventListener("abort", () => show(EMPTY));
  return { element: box("chart", legend, frame), show };
}
