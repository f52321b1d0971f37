// A run's generations, fetched once and then only added to.

/** @import {Generation, Run} from "../../lib/types.js" */

import { call } from "../../lib/api.js";

/** Past this many, every other one is let go. A chart draws far fewer. */
const MOST_KEPT = 20_000;

export class RunLog {
  /** @type {Generation[]} */
  records = [];
  /** Those with a held-out score, which are too few to thin with the rest. @type {Generation[]} */
  measured = [];
  problem = "";
  #next = 0;
  #stride = 1;

  /** @param {Run} run */
  constructor({ name, edition }) {
    this.name = name;
    this.edition = edition;
  }

  /** A new run may take a deleted one's name, and must not inherit its log. @param {Run} run */
  isOf({ name, edition }) {
    return name === this.name && edition === this.edition;
  }

  /** @param {AbortSignal} signal */
  async catchUp(signal) {
    try {
      for (let hasMore = true; hasMore;) {
        const part = await call("runs/log", { name: this.name, from: this.#next }, signal);
        [this.#next, hasMore] = [part.next, part.has_more];
        this.#add(part.records);
      }
      this.problem = "";
    } catch (error) {
      signal.throwIfAborted();
      this.problem = /** @type {Error} */ (error).message;
    }
  }

  /** @param {Generation[]} records */
  #add(records) {
    const isKept = (/** @type {Generation} */ { generation }) => generation % this.#stride === 0;
    this.measured = this.measured.concat(records.filter((record) => record.held_out));
    this.records = this.records.concat(records.filter(isKept));
    if (this.records.length > MOST_KEPT) {
      this.#stride *= 2;
      this.records = this.records.filter(isKept);
    }
    if (this.measured.length > MOST_KEPT) this.measured = this.measured.filter((_, at) => at % 2);
  }
}
