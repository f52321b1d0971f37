// A chart's content in uPlot's terms, and the marks that uPlot does not have.

/** @import {Content} from "./index.js" */

import { colour } from "../../lib/theme.js";
import { FONT, lookOf } from "./looks.js";
import { axes, heights, warp, widths } from "./scales.js";

const LINE_WIDTH = 1.7;
const RIGHT_MARGIN = 16;
const RULE_DASHES = [4, 4];

/** Three columns for each series: its line, and its band's two edges. @param {Content} content */
export function columns(content) {
  const tables = content.series.map(({ points }) => [
    points.map(([x]) => x),
    ...[1, 2, 3].map((at) =>
      points.map((point) => (point[at] === undefined ? null : warp(content, point[at]))),
    ),
  ]);
  return uPlot.join(/** @type {uPlot.AlignedData[]} */ (tables));
}

/** What a plot cannot change once it is made. @param {Content} content */
export const layoutOf = ({ series, isLog, levels }) =>
  JSON.stringify([
    series.map((line) => [line.look, line.isSparse, line.points.length > 0]),
    isLog,
    levels,
  ]);

/**
 * @param {() => Content} latest It keeps its layout for as long as the plot lasts.
 * @returns {Omit<uPlot.Options, "width" | "height">}
 */
export function drawing(latest) {
  const { series } = latest();
  const edge = { spanGaps: true, width: 0, points: { show: false } };
  const lines = series.map((curve, at) => {
    const [name, dashes] = lookOf(curve);
    const stroke = () => colour(name);
    /** @param {uPlot} self */
    function hasDots({ width }) {
      const { length } = latest().series[at].points;
      return length === 1 || Boolean(curve.isSparse && length < width / 10);
    }
    const dash = dashes.map((length) => length * devicePixelRatio);
    const points = { show: hasDots, size: 5, fill: stroke };
    return { stroke, dash, points, width: LINE_WIDTH, spanGaps: true };
  });
  return {
    padding: [() => (latest().milestones?.length ? 18 : 6), RIGHT_MARGIN, 0, 0],
    legend: { show: false },
    scales: {
      x: { time: false, range: () => widths(latest()) },
      y: { range: () => heights(latest()) },
    },
    axes: axes(latest),
    series: [{}, ...lines.flatMap((line) => [line, edge, edge])],
    bands: series.map((curve, at) => ({
      series: [3 * at + 3, 3 * at + 2],
      fill: () => colour(lookOf(curve)[0]).replace(")", ", 0.17)"),
    })),
    plugins: [{ hooks: { draw: (self) => annotate(self, latest()) } }],
  };
}

/** Adds the baselines, the milestones and the results. @type {(self: uPlot, content: Content) => void} */
function annotate(self, content) {
  const { ctx: pen, bbox } = self;
  const edges = [bbox.left, bbox.top, bbox.left + bbox.width, bbox.top + bbox.height];
  const [left, top, right, bottom] = edges.map((edge) => edge / devicePixelRatio);
  const toX = (/** @type {number} */ x) => left + self.valToPos(x, "x");
  const toY = (/** @type {number} */ y) => top + self.valToPos(warp(content, y), "y");
  /** @type {(path: string, dashes?: number[]) => void} */
  function trace(path, dashes = []) {
    pen.setLineDash(dashes);
    pen.stroke(new Path2D(path));
  }

  pen.save();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.strokeStyle = pen.fillStyle = colour("soft");
  Object.assign(pen, { lineWidth: 1, font: FONT, textAlign: "right", textBaseline: "bottom" });
  for (const { y, label } of content.baselines ?? []) {
    trace(`M${left} ${toY(y)}H${right}`, RULE_DASHES);
    const [x, { width }] = [right - 10, pen.measureText(label)];
    const foot = toY(y) + (toY(y) - top < 16 ? 15 : -2);
    pen.clearRect(x - width - 2, foot - 12, width + 4, 12);
    pen.fillText(label, x, foot);
  }
  for (const { x, label } of content.milestones ?? []) {
    const hasRoom = toX(x) + pen.measureText(label).width + 4 < right + RIGHT_MARGIN;
    trace(`M${toX(x)} ${top - 12}V${bottom}`, RULE_DASHES);
    pen.textAlign = hasRoom ? "left" : "right";
    pen.fillText(label, toX(x) + (hasRoom ? 4 : -4), top - 1);
  }
  pen.lineWidth = LINE_WIDTH;
  for (const curve of content.series) {
    if (!curve.result) continue;
    const [x, y, low = y, high = y] = curve.result;
    pen.strokeStyle = pen.fillStyle = colour(lookOf(curve)[0]);
    if (low < high) trace(`M${toX(x) - 4} ${toY(low)}h8m-4 0V${toY(high)}m-4 0h8`);
    pen.fill(new Path2D(`M${toX(x) - 5.5} ${toY(y)}l5.5-5.5 5.5 5.5-5.5 5.5z`));
  }
  pen.restore();
}
