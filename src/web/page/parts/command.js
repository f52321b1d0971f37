// The command that does what a view shows.

import { button } from "../lib/controls.js";
import { box, h } from "../lib/dom.js";
import { quoted } from "../lib/format.js";

export function commandLine() {
  const code = h("code");
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(code.textContent ?? "");
    copy.textContent = "Copied";
  });
  return {
    element: box("command", h("span", {}, "In a terminal"), h("pre", {}, code), copy),
    /** @param {string[]} lines */
    show(...lines) {
      if (code.textContent === lines.join("\n")) return;
      const words = lines.join("\n").split(/(\s)/);
      code.replaceChildren(...words.map((word) => (/^--/.test(word) ? h("span", {}, word) : word)));
      copy.textContent = "Copy";
    },
  };
}

/**
 * A line that puts edited weights in a new file, and the word for that file.
 * @type {(variable: string, weights: object) => {line: string, word: string}}
 */
export function temporaryFile(variable, weights) {
  const word = `"$${variable}"`;
  return {
    line: `${variable}=$(mktemp) && printf %s ${quoted(JSON.stringify(weights))} > ${word}`,
    word,
  };
}
