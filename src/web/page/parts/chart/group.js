// Charts that come and go with what is shown.

/** @import {Content} from "./index.js" */

import { box, h } from "../../lib/dom.js";
import { chart } from "./index.js";

/** @param {Omit<Parameters<typeof chart>[0], "title">} options */
export function chartGroup(options) {
  const element = box("stack close");
  /** @type {Map<string, ReturnType<typeof chart>>} */
  let charts = new Map();
  let lifetime = new AbortController();

  /** @param {[title: string, content: Content][]} contents */
  function show(contents) {
    if (String(contents.map(([title]) => title)) !== String([...charts.keys()])) {
      lifetime.abort();
      lifetime = new AbortController();
      const signal = AbortSignal.any([options.signal, lifetime.signal]);
      charts = new Map(contents.map(([title]) => [title, chart({ ...options, title, signal })]));
      element.replaceChildren(...[...charts.values()].map((made) => h("figure", {}, made.element)));
    }
    element.hidden = contents.length === 0;
    for (const [title, content] of contents) charts.get(title)?.show(content);
  }

  return { element, show };
}
