// A chart's two axes: how far they reach, and what is written along them.

/** @import {Content} from "./index.js" */

import { clamp } from "../../lib/dom.js";
import { tick } from "../../lib/format.js";
import { colour } from "../../lib/theme.js";
import { FONT } from "./looks.js";

/** @param {Content} content */
export const allPoints = ({ series }) =>
  series.flatMap(({ points, result }) => (result ? [...points, result] : points));

/**
 * The size under which a log scale turns linear, so that it can go through zero. It is well under
 * every height on show.
 * @param {Content} content
 */
export function logFloor(content) {
  const all = [
    ...allPoints(content).map(([, y]) => y),
    ...(content.baselines ?? []).map(({ y }) => y),
  ];
  const sizes = all.map(Math.abs).filter((size) => size > 0);
  return sizes.length > 0 ? Math.max(Math.min(...sizes), Math.max(...sizes) / 1e12) / 4 : 1;
}

/** @type {(content: Content, y: number) => number} */
export const warp = ({ isLog, floor = 1 }, y) => (isLog ? Math.asinh(y / floor) : y);

/** @type {(content: Content, height: number) => number} */
const unwarp = ({ isLog, floor = 1 }, height) => (isLog ? Math.sinh(height) * floor : height);

/**
 * The range of some values, with this share of room at each end.
 * @type {(values: number[], room: number) => [number, number]}
 */
function extent(values, room) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const isFlat = high - low <= 1e-9 * Math.abs(high);
  const margin = isFlat ? Math.abs(high) / 10 || 1 : room * (high - low);
  return [low - margin, high + margin];
}

/** @param {Content} content */
export const widths = (content) =>
  extent(content.span?.length ? content.span : allPoints(content).map(([x]) => x), 0);

/** @type {(content: Content) => [number, number]} */
export function heights(content) {
  const { levels, baselines = [] } = content;
  if (levels) return [-0.4, levels.length - 0.6];
  const plotted = allPoints(content).flatMap(([, ...ys]) => /** @type {number[]} */ (ys));
  const warped = [...plotted, ...baselines.map(({ y }) => y)].map((y) => warp(content, y));
  return extent(warped, 0.07);
}

/** Round numbers that lie evenly on the log scale. @type {(self: uPlot, content: Content) => number[]} */
function roundHeights({ height, scales }, content) {
  const { min = 0, max = 0 } = scales.y;
  const count = Math.max(3, Math.floor(height / 50));
  const even = Array.from({ length: count }, (_, at) => min + ((at + 0.5) / count) * (max - min));
  const digits = max - min > 3 ? 1 : max - min > 0.3 ? 2 : 4;
  const round = even.map((y) => warp(content, Number(unwarp(content, y).toPrecision(digits))));
  return [...new Set(round)].filter((y) => y >= min && y <= max);
}

/** @type {(latest: () => Content) => uPlot.Axis[]} */
export function axes(latest) {
  const { levels, isLog, hasFractions } = latest();
  const plain = { font: FONT, stroke: () => colour("soft"), ticks: { show: false }, gap: 4 };
  /** @param {number} y */
  const name = (y) => levels?.[y] ?? tick(unwarp(latest(), y));
  /** @param {string[] | null} names */
  const longest = (names) => Math.max(0, ...(names ?? []).map(({ length }) => length));
  return [
    {
      ...plain,
      size: 22,
      space: 64,
      grid: { show: false },
      values: (_, splits) =>
        splits.map((x) => (hasFractions || Number.isInteger(x) ? tick(x) : "")),
    },
    {
      ...plain,
      space: 26,
      grid: { stroke: () => colour("line"), width: 1 },
      values: (_, splits) => splits.map(name),
      size: (_, names) => clamp(8 + 7 * longest(names), 34, 90),
      splits: levels
        ? [...levels.keys()]
        : isLog
          ? (self) => roundHeights(self, latest())
          : undefined,
    },
  ];
}
