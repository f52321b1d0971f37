// A chart's two axes: how far they reach, and what is written along them.

/** @import {Content} from "./index.js" */

import { clamp } from "../../lib/dom.js";
import { tick } from "../../lib/format.js";
import { colour } from "../../lib/theme.js";
import { FONT } from "./looks.js";

/** @param {Content} content */
export const allPoints = ({ series }) =>
  series.flatMap(({ points, result }) => (result ? [...points, result] : points));

/** The log scale is one that goes through zero. @type {(content: Content, y: number) => number} */
export const warp = ({ isLog }, y) => (isLog ? Math.asinh(y) : y);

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
  const own = allPoints(content).flatMap(([, ...ys]) => /** @type {number[]} */ (ys));
  const warped = [...own, ...baselines.map(({ y }) => y)].map((y) => warp(content, y));
  return extent(warped, 0.07);
}

/** Round numbers that lie evenly on the log scale. @type {(self: uPlot) => number[]} */
function roundHeights({ height, scales }) {
  const { min = 0, max = 0 } = scales.y;
  const count = Math.max(3, Math.floor(height / 50));
  const even = Array.from({ length: count }, (_, at) => min + ((at + 0.5) / count) * (max - min));
  const digits = max - min > 3 ? 1 : 2;
  const round = even.map((y) => Math.asinh(Number(Math.sinh(y).toPrecision(digits))));
  return [...new Set(round)].filter((y) => y >= min && y <= max);
}

/** @type {(content: Content) => uPlot.Axis[]} */
export function axes({ levels, isLog, hasFractions }) {
  const plain = { font: FONT, stroke: () => colour("soft"), ticks: { show: false }, gap: 4 };
  /** @param {number} y */
  const name = (y) => levels?.[y] ?? tick(isLog ? Number(Math.sinh(y).toPrecision(2)) : y);
  /** @param {string[] | null} names */
  const longest = (names) => Math.max(0, ...(names ?? []).map(({ length }) => length));
  return [
    {
      ...plain,
      size: 22,
      space: 64,
      grid: { show: false },
      values: (_, splits) => splits.map((x) => (hasFractions || Number.isInteger(x) ? tick(x) : "")),
    },
    {
      ...plain,
      space: 26,
      grid: { stroke: () => colour("line"), width: 1 },
      values: (_, splits) => splits.map(name),
      size: (_, names) => clamp(8 + 7 * longest(names), 34, 90),
      splits: levels ? [...levels.keys()] : isLog ? roundHeights : undefined,
    },
  ];
}
