// Paints a search tree. Nodes show as much as they have room for, from a speck to a whole board.

/** @import {Trace} from "./trace.js" */

import { number } from "../../lib/format.js";
import { tileRows } from "../../parts/boards.js";

/**
 * @typedef {{x: number, y: number, column: number, row: number}} Camera The place of the tree's
 *   top left, and the pixels for a leaf and for a level.
 * @typedef {Record<"ink" | "faint" | "paper" | "closed" | "open" | "path", string>} Palette
 */

export const LARGEST = { column: 88, row: 112 };
/** Nodes of one level that are closer than this are drawn as one. */
const GRAIN = 4;
const LABEL = { width: 68, height: 17 };
const TILES = 54;
/** The room for f alone. */
const FIGURE = 22;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Trace} trace
 * @param {Camera} camera
 * @param {Palette} palette
 */
export function paintTree(pen, trace, camera, palette) {
  const { clientWidth: width, clientHeight: height } = pen.canvas;
  const { parent, g, h, board } = trace.tree;
  const { span, offset } = trace;
  /** @param {number} node */
  const toX = (node) => camera.x + (offset[node] + span[node] / 2) * camera.column;
  /** @param {number} node */
  const toY = (node) => camera.y + (g[node] + 0.5) * camera.row;
  const path = new Set(trace.path());
  const hasTiles = camera.row >= TILES + 40 && camera.column >= LABEL.width;
  const hasLabels = camera.row > LABEL.height + 6;
  const radius = Math.max(1, Math.min(4.5, camera.column / 2.5, camera.row / 4));

  // Thousands of shapes are far quicker as whole pixels than as paths.
  const isDense = radius <= 1.5;
  const edges = new Path2D();
  const specks = { open: new Path2D(), closed: new Path2D(), dropped: new Path2D() };
  const colours = { open: palette.open, closed: palette.closed, dropped: palette.ink };
  /** @type {Record<"open" | "closed" | "dropped" | "labelled" | "numbered", number[]>} */
  const drawn = { open: [], closed: [], dropped: [], labelled: [], numbered: [] };
  pen.clearRect(0, 0, width, height);
  pen.fillStyle = palette.faint;
  for (const node of visibleNodes(trace, camera, width, height)) {
    const [x, y, from] = [toX(node), toY(node), toX(parent[node])];
    if (isDense && node > 0 && Math.abs(x - from) < GRAIN) {
      pen.fillRect(Math.round(x), Math.round(y - camera.row), 1, Math.round(camera.row));
    } else {
      edges.moveTo(from, toY(parent[node]));
      edges.lineTo(x, y);
    }
    if (path.has(node)) continue;
    const room = hasLabels ? span[node] * camera.column : 0;
    drawn[room >= LABEL.width ? "labelled" : trace.state(node)].push(node);
    if (room >= FIGURE && room < LABEL.width && camera.row >= FIGURE) drawn.numbered.push(node);
  }
  stroke(edges, palette.faint, 1);

  for (const state of /** @type {const} */ (["dropped", "open", "closed"])) {
    pen.fillStyle = colours[state];
    const side = state === "closed" ? 3 : 2;
    for (const node of drawn[state]) {
      const [x, y] = [toX(node), toY(node)];
      if (isDense) pen.fillRect(Math.round(x) - 1, Math.round(y) - 1, side, side);
      else speck(specks[state], state, x, y, radius);
    }
  }
  fill(specks.closed, colours.closed);
  stroke(specks.open, colours.open, 1.5);
  stroke(specks.dropped, colours.dropped, 0.7);
  const [route, stops] = [new Path2D(), new Path2D()];
  for (const node of path) {
    route.lineTo(toX(node), toY(node));
    disc(stops, toX(node), toY(node), Math.min(4, camera.row / 3));
  }
  stroke(route, palette.path, trace.isAtGoal ? 4 : 2.5);
  fill(stops, palette.path);
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  [pen.fillStyle, pen.font] = [palette.ink, "9.5px system-ui, sans-serif"];
  for (const node of drawn.numbered)
    pen.fillText(number(g[node] + h[node]), toX(node), toY(node) + 12);
  for (const node of drawn.labelled) label(node, LABEL.width);
  for (const node of hasLabels ? path : []) {
    /** @param {number} other */
    const isBeside = (other) =>
      g[other] === g[node] && Math.abs(toX(other) - toX(node)) < (LABEL.width + FIGURE) / 2;
    label(node, drawn.numbered.some(isBeside) ? FIGURE : LABEL.width);
  }

  /** @type {(shape: Path2D, colour: string, thickness: number) => void} */
  function stroke(shape, colour, thickness) {
    [pen.strokeStyle, pen.lineWidth] = [colour, thickness];
    pen.stroke(shape);
  }

  /** @type {(shape: Path2D, colour: string) => void} */
  function fill(shape, colour) {
    pen.fillStyle = colour;
    pen.fill(shape);
  }

  /** A narrow one has f alone. @type {(node: number, wide: number) => void} */
  function label(node, wide) {
    const [x, state] = [toX(node), trace.state(node)];
    const tall = LABEL.height + (hasTiles ? TILES + 4 : 0);
    const top = toY(node) - tall / 2;
    const isCurrent = node === trace.current && trace.step > 0;
    const f = number(g[node] + h[node]);
    const text = wide < LABEL.width ? f : `${f} = ${g[node]} + ${number(h[node])}`;
    const frame = new Path2D();
    frame.roundRect(x - wide / 2, top, wide, tall, state === "open" ? 9 : 3);
    fill(frame, isCurrent ? palette.path : palette.paper);
    pen.setLineDash(state === "closed" ? [] : state === "open" ? [4, 2] : [1, 3]);
    stroke(frame, path.has(node) ? palette.path : colours[state], path.has(node) ? 2 : 1.2);
    pen.setLineDash([]);
    [pen.fillStyle, pen.font] = [
      isCurrent ? palette.paper : palette.ink,
      "600 10.5px system-ui, sans-serif",
    ];
    pen.fillText(text, x, top + tall - LABEL.height / 2 + 0.5, wide - 6);
    if (!hasTiles) return;
    const rows = tileRows(board[node]);
    const side = TILES / Math.max(rows.length, rows[0].length);
    pen.font = `${Math.min(13, side * 0.68)}px system-ui, sans-serif`;
    rows.forEach((tiles, row) =>
      tiles.forEach((tile, column) => {
        const left = x + (column + 0.5 - tiles.length / 2) * side;
        pen.fillText(tile === "0" ? "·" : tile, left, top + 5 + (row + 0.5) * side);
      }),
    );
  }
}

/** @type {(shape: Path2D, x: number, y: number, radius: number) => void} */
function disc(shape, x, y, radius) {
  shape.moveTo(x + radius, y);
  shape.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * A square for CLOSED, a ring for OPEN and a cross for a duplicate.
 * @type {(shape: Path2D, state: string, x: number, y: number, r: number) => void}
 */
function speck(shape, state, x, y, r) {
  if (state === "open") return disc(shape, x, y, r);
  if (state === "closed") return shape.rect(x - r, y - r, 2 * r, 2 * r);
  for (const slant of [-r, r]) {
    shape.moveTo(x - slant, y - r);
    shape.lineTo(x + slant, y + r);
  }
}

/**
 * The nodes that show, or whose edge does. Of those that fall on one spot, the eldest stands for all.
 * @type {(trace: Trace, camera: Camera, width: number, height: number) => number[]}
 */
function visibleNodes({ tree: { parent, g }, span, offset, size }, camera, width, height) {
  const { x: left, y: top, column, row } = camera;
  const [across, pitch] = [Math.ceil(width / GRAIN) + 1, Math.max(GRAIN, row)];
  const taken = new Uint8Array(across * (Math.ceil(height / pitch) + 3));
  const nodes = [];
  for (let node = 0; node < size; node++) {
    const x = left + (offset[node] + span[node] / 2) * column;
    const y = top + (g[node] + 0.5) * row;
    if (y < -row || y > height + row) continue;
    if (x >= 0 && x < width) {
      const spot = Math.floor((y + row) / pitch) * across + Math.floor(x / GRAIN);
      if (taken[spot]) continue;
      taken[spot] = 1;
    } else {
      const from = left + (offset[parent[node]] + span[parent[node]] / 2) * column;
      if (Math.max(x, from) < -LABEL.width || Math.min(x, from) > width + LABEL.width) continue;
    }
    nodes.push(node);
  }
  return nodes;
}
