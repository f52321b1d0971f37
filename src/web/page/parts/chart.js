// A line chart. Pointing at it, or the arrow keys, reads each series' value into the legend.

import { ARROWS, box, clamp, h, onResize, svg } from "../lib/dom.js";
import { number, tick } from "../lib/format.js";

/**
 * @typedef {[x: number, y: number, low?: number, high?: number]} Point
 * @typedef {object} Series
 * @property {string} name
 * @property {number} look Picks a colour and a pattern of dashes together.
 * @property {Point[]} points In order of x. Low and high draw a band.
 * @property {boolean} [dots]
 */

const LOOKS = 6;
export const MOST_POINTS = 200;
const MARGIN = { left: 46, right: 12, top: 8, bottom: 22 };

/**
 * Evenly spaced items, and the last.
 * @template T
 * @param {T[]} items
 */
export function thinned(items) {
  const stride = Math.ceil(items.length / MOST_POINTS);
  return items.filter((_, index) => index % stride === 0 || index === items.length - 1);
}

/**
 * The means of even stretches of noisy points, which read better than a sample of them.
 * @param {Point[]} points
 * @returns {Point[]}
 */
export function averaged(points) {
  const stride = Math.ceil(points.length / MOST_POINTS);
  return Array.from({ length: Math.ceil(points.length / stride) || 0 }, (_, index) => {
    const stretch = points.slice(index * stride, (index + 1) * stride);
    const sum = stretch.reduce((total, [, y]) => total + y, 0);
    return [stretch[stretch.length - 1][0], sum / stretch.length];
  });
}

/** About `count` round numbers. @type {(low: number, high: number, count: number) => number[]} */
function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough * 0.8) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {number[]} values */
function extent(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return high - low > 1e-9 * Math.abs(high) ? [low, high] : [low - 1, high + 1];
}

/** @type {(points: Point[], x: number) => Point} */
const nearest = (points, x) =>
  points.reduce((best, point) => (Math.abs(point[0] - x) < Math.abs(best[0] - x) ? point : best));

/** @param {Series} series */
function swatch({ look, dots }) {
  const line = svg("path", { class: "line", d: "M0 5h24" });
  const dot = Boolean(dots) && svg("circle", { cx: 12, cy: 5, r: 3 });
  return svg("svg", { class: `look-${look % LOOKS}`, width: 24, height: 10 }, line, dot);
}

/**
 * @param {string} title
 * @param {number} height
 * @param {AbortSignal} signal
 */
export function chart(title, height, signal) {
  /** @type {Series[]} */
  let all = [];
  let axes = { x: "", isLog: false };
  let [span, width] = [[0, 1], 0];
  /** @type {number | null} */
  let cursor = null;
  const plot = svg("svg", { height, role: "img", "aria-label": title, tabindex: 0 });
  const hair = svg("line", { class: "hair", y1: MARGIN.top, y2: height - MARGIN.bottom });
  const legend = box("legend");
  const inner = () => width - MARGIN.left - MARGIN.right;
  /** @param {number} x */
  const toX = (x) => MARGIN.left + ((x - span[0]) / (span[1] - span[0])) * inner();

  function draw() {
    width = plot.clientWidth;
    if (all.length === 0 || width === 0) return plot.replaceChildren();
    // Like a logarithm, but it goes through zero.
    const warp = axes.isLog ? Math.asinh : Number;
    const points = all.flatMap((series) => series.points);
    span = extent(points.map(([x]) => x));
    const [low, high] = extent(points.flatMap(([, y, a = y, b = y]) => [y, a, b].map(warp)));
    const rise = height - MARGIN.bottom - MARGIN.top - 8;
    /** @param {number} y */
    const toY = (y) => MARGIN.top + 4 + ((high - warp(y)) / (high - low)) * rise;
    /** @type {(x: number, y: number) => string} */
    const at = (x, y) => `${toX(x).toFixed(1)},${toY(y).toFixed(1)}`;

    const even = ticks(low, high, Math.max(3, height / 55));
    const levels = axes.isLog ? even.map((y) => Number(Math.sinh(y).toPrecision(1))) : even;
    const grid = levels.flatMap((y) => [
      svg("path", { class: "grid", d: `M${at(span[0], y)}h${inner()}` }),
      svg("text", { class: "level", x: MARGIN.left - 7, y: toY(y) + 4 }, tick(y)),
    ]);
    const marks = ticks(span[0], span[1], Math.max(2.5, inner() / 90))
      .filter(Number.isInteger)
      .map((x) => svg("text", { x: toX(x), y: height - 5 }, tick(x)));
    const lines = all.map(({ look, points, dots }) => {
      const upper = points.map(([x, y, , top = y]) => at(x, top));
      const lower = points.map(([x, y, bottom = y]) => at(x, bottom)).reverse();
      const dotted = (dots && points.length < width / 12) || points.length === 1 ? points : [];
      return svg(
        "g",
        { class: `look-${look % LOOKS}` },
        points[0].length > 2 && svg("polygon", { points: [...upper, ...lower].join(" ") }),
        svg("polyline", { class: "line", points: points.map(([x, y]) => at(x, y)).join(" ") }),
        ...dotted.map(([x, y]) => svg("circle", { cx: toX(x), cy: toY(y), r: 2.8 })),
      );
    });
    plot.replaceChildren(...grid, ...marks, ...lines, hair);
    read(cursor);
  }

  /** @param {number | null} x Without one, the latest values. */
  function read(x) {
    cursor = x === null ? null : clamp(x, span[0], span[1]);
    if (all.length === 0) return;
    const place = cursor ?? span[1];
    const [snapped] = nearest(
      all.map(({ points }) => nearest(points, place)),
      place,
    );
    hair.style.display = cursor === null ? "none" : "";
    for (const end of ["x1", "x2"]) hair.setAttribute(end, String(toX(snapped)));
    const entries = all.map((series) => {
      const value = h("b", {}, number(nearest(series.points, place)[1]));
      return h("span", {}, all.length > 1 && swatch(series), series.name, value);
    });
    const where = axes.x ? h("span", { class: "where" }, `${axes.x} ${number(snapped)}`) : "";
    legend.replaceChildren(...entries, where);
  }

  plot.addEventListener("pointermove", ({ clientX }) => {
    const share = (clientX - plot.getBoundingClientRect().left - MARGIN.left) / inner();
    read(span[0] + share * (span[1] - span[0]));
  });
  plot.addEventListener("keydown", ({ key }) => {
    const way = ARROWS[key]?.[0];
    if (way) read((cursor ?? span[1]) + way * Math.max(1, (span[1] - span[0]) / 50));
  });
  for (const end of ["pointerleave", "blur"]) plot.addEventListener(end, () => read(null));
  onResize(plot, () => plot.clientWidth !== width && draw(), signal);

  return {
    element: box("chart", legend, plot),
    /** @type {(series: Series[], options?: {x?: string, isLog?: boolean}) => void} */
    show(series, { x = "", isLog = false } = {}) {
      all = series.filter(({ points }) => points.length > 0);
      axes = { x, isLog };
      if (all.length === 0) legend.replaceChildren("Nothing to draw yet.");
      draw();
    },
  };
}
