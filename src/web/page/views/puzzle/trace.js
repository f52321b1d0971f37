// A recorded A* search, as it stood after any of its steps.

/** @import {Tree} from "../../lib/types.js" */

/** The whole tree has a row for each node, and a node comes after its parent. */
export class Trace {
  step = 0;
  /** Nodes born so far: those with a lower number. */
  size = 1;
  /** The deepest of them. */
  depth = 0;

  /**
   * @param {Tree} tree
   * @param {boolean} isSolved
   */
  constructor(tree, isSolved) {
    // Every frame walks all of these.
    const [parent, left, g] = [tree.parent, tree.left, tree.g].map((list) => new Int32Array(list));
    this.tree = { ...tree, parent, left, g, h: new Float64Array(tree.h) };
    this.last = tree.steps.length;
    this.isSolved = isSolved;
    /** The leaves under each node, and how many lie left of them. */
    this.span = new Int32Array(tree.parent.length);
    this.offset = new Int32Array(tree.parent.length);
    /** The step that first closed each board. */
    this.closings = new Map(
      tree.steps.map((node, at) => /** @type {const} */ ([tree.board[node], at + 1])).reverse(),
    );
    this.seek(0);
  }

  /** Goes to a step, and lays the tree out with a column for each leaf. @param {number} step */
  seek(step) {
    const { parent, left, g } = this.tree;
    const { span, offset } = this;
    let [size, depth] = [1, 0];
    for (; size < parent.length && left[parent[size]] <= step; size++) {
      if (g[size] > depth) depth = g[size];
    }
    span.fill(0, 0, size);
    for (let node = size - 1; node >= 0; node--) {
      span[node] ||= 1;
      if (node > 0) span[parent[node]] += span[node];
    }
    // Brothers are born one after another.
    for (let node = 1; node < size; node++) {
      const isEldest = node === 1 || parent[node - 1] !== parent[node];
      offset[node] = isEldest ? offset[parent[node]] : offset[node - 1] + span[node - 1];
    }
    [this.step, this.size, this.depth] = [step, size, depth];
  }

  /** The node that was taken last. */
  get current() {
    return this.tree.steps[this.step - 1] ?? 0;
  }

  get isAtGoal() {
    return this.isSolved && this.step === this.last;
  }

  /**
   * @param {number} node
   * @returns {"open" | "closed" | "dropped"}
   */
  state(node) {
    const left = this.tree.left[node];
    return left === 0 || Math.abs(left) > this.step ? "open" : left > 0 ? "closed" : "dropped";
  }

  /** The nodes from the start to the current one. */
  path() {
    const nodes = [this.current];
    for (let node = this.current; node !== 0;) nodes.push((node = this.tree.parent[node]));
    return nodes.reverse();
  }

  /** The lists' sizes, OPEN's `count` best, the duplicates among those, and CLOSED's latest. @param {number} count */
  lists(count) {
    const { g, h, left, steps, board } = this.tree;
    const { step } = this;
    /** @type {(a: number, b: number) => number} */
    const order = (a, b) => g[a] + h[a] - (g[b] + h[b]) || h[a] - h[b] || b - a;
    /** @type {number[]} */
    let front = [];
    let open = 0;
    for (let node = this.size - 1; node >= 0; node--) {
      if (left[node] !== 0 && Math.abs(left[node]) <= step) continue;
      open++;
      if (front.length < count || order(node, front[count - 1]) < 0) {
        front = [...front, node].sort(order).slice(0, count);
      }
    }
    const closed = this.step - Number(this.isAtGoal);
    /** @type {(node: number, at: number) => boolean} */
    const isMetAgain = (node, at) =>
      (this.closings.get(board[node]) ?? Infinity) <= step ||
      front.slice(0, at).some((other) => board[other] === board[node]);
    return {
      duplicates: front.filter((node, at) => left[node] <= 0 && isMetAgain(node, at)),
      open,
      closed,
      front,
      latest: steps.slice(Math.max(0, closed - count), closed).reverse(),
    };
  }
}
