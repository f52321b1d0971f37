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
const GRAIN = 2.5;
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
  const hasLabels = camera.row > LABEL.height;
  const radius = Math.max(1, Math.min(4.5, camera.column / 2.5, camera.row / 4));

  const edges = new Path2D();
  const specks = { open: new Path2D(), closed: new Path2D(), dropped: new Path2D() };
  const labelled = [];
  const numbered = [];
  const across = Math.ceil(width / GRAIN) + 1;
  const levels = Math.ceil(height / Math.max(GRAIN, camera.row)) + 3;
  const taken = new Uint8Array(across * levels);
  for (let node = 0; node < trace.size; node++) {
    const [x, y, from] = [toX(node), toY(node), toX(parent[node])];
    if (y < -camera.row || y > height + camera.row) continue;
    if (Math.max(x, from) < -LABEL.width || Math.min(x, from) > width + LABEL.width) continue;
    if (x >= 0 && x < width) {
      const level = Math.floor((y + camera.row) / Math.max(GRAIN, camera.row));
      if (taken[level * across + Math.floor(x / GRAIN)]++) continue;
    }
    edges.moveTo(from, toY(parent[node]));
    edges.lineTo(x, y);
    if (path.has(node)) continue;
    const room = hasLabels ? span[node] * camera.column : 0;
    if (room >= LABEL.width) labelled.push(node);
    else speck(specks, trace.state(node), x, y, radius);
    if (room >= FIGURE && room < LABEL.width && camera.row >= FIGURE) numbered.push(node);
  }

  pen.clearRect(0, 0, width, height);
  stroke(edges, palette.faint, 1);
  fill(specks.closed, palette.closed);
  stroke(specks.open, palette.open, radius > 2 ? 1.5 : 1);
  stroke(specks.dropped, palette.ink, 0.7);
  const [route, stops] = [new Path2D(), new Path2D()];
  for (const node of path) {
    route.lineTo(toX(node), toY(node));
    disc(stops, toX(node), toY(node), Math.min(4, camera.row / 3));
  }
  stroke(route, palette.path, trace.isAtGoal ? 4 : 2.5);
  fill(stops, palette.path);
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  [pen.fillStyle, pen.font] = [palette.ink, "9.5px system-ui, sans-serif"];
  for (const node of numbered) pen.fillText(number(g[node] + h[node]), toX(node), toY(node) + 12);
  for (const node of [...labelled, ...(hasLabels ? path : [])]) label(node);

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

  /** @param {number} node */
  function label(node) {
    const [x, state, tall] = [
      toX(node),
      trace.state(node),
      LABEL.height + (hasTiles ? TILES + 4 : 0),
    ];
    const top = toY(node) - tall / 2;
    const isCurrent = node === trace.current && trace.step > 0;
    const text = `${number(g[node] + h[node])} = ${g[node]} + ${number(h[node])}`;
    const frame = new Path2D();
    frame.roundRect(x - LABEL.width / 2, top, LABEL.width, tall, state === "open" ? 9 : 3);
    fill(frame, isCurrent ? palette.path : palette.paper);
    pen.setLineDash(state === "closed" ? [] : state === "open" ? [4, 2] : [1, 3]);
    const edge = { open: palette.open, closed: palette.closed, dropped: palette.ink }[state];
    stroke(frame, path.has(node) ? palette.path : edge, path.has(node) ? 2 : 1.2);
    pen.setLineDash([]);
    [pen.fillStyle, pen.font] = [
      isCurrent ? palette.paper : palette.ink,
      "600 10.5px system-ui, sans-serif",
    ];
    pen.fillText(text, x, top + tall - LABEL.height / 2 + 0.5, LABEL.width - 6);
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
 * @type {(shapes: Record<string, Path2D>, state: string, x: number, y: number, r: number) => void}
 */
function speck(shapes, state, x, y, r) {
  const shape = shapes[state];
  if (state === "open" && r > 1.5) return disc(shape, x, y, r);
  if (state === "closed") return shape.rect(x - r, y - r, 2 * r, 2 * r);
  for (const slant of r > 1.5 ? [-r, r] : [0]) {
    shape.moveTo(x - slant, y - r);
    shape.lineTo(x + slant, y + r);
  }
}
