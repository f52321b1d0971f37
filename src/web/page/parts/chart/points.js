// Long curves, cut down to what a chart can show.

/** @typedef {[x: number, y: number, low?: number, high?: number]} Point */

export const MOST_POINTS = 200;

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

/**
 * The height of the point nearest `x`, unless that is out of `reach` or the curve has ended.
 * @type {(points: Point[], x: number, reach: number) => number | undefined}
 */
export function valueAt(points, x, reach) {
  if (points.length === 0 || x < points[0][0] || x > points[points.length - 1][0]) return undefined;
  const distance = (/** @type {Point} */ point) => Math.abs(point[0] - x);
  const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  return distance(nearest) <= reach ? nearest[1] : undefined;
}

/**
 * The items whose places are within `span`, and where none is, the nearest on each side. A line then
 * still crosses the view.
 * @type {<T>(items: T[], place: (item: T) => number, span: number[]) => T[]}
 */
export function within(items, place, [from = -Infinity, to = Infinity]) {
  const inside = items.filter((item) => place(item) >= from && place(item) <= to);
  if (inside.length > 0) return inside;
  const before = items.filter((item) => place(item) < from).slice(-1);
  return [...before, ...items.filter((item) => place(item) > to).slice(0, 1)];
}
