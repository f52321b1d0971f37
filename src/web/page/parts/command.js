// The command that does what a view shows.

import { button } from "../lib/controls.js";
import { box, h, redrawn } from "../lib/dom.js";
import { quoted } from "../lib/format.js";

/** One thing to paste, with its own button. @param {string} script */
function copyable(script) {
  const words = script.split(/(\s)/).map((word) => (/^--/.test(word) ? h("span", {}, word) : word));
  const copy = button("Copy", async () => {
    // An interactive zsh would try to run a comment.
    await navigator.clipboard.writeText(script.replace(/^# .*\n/, ""));
    copy.textContent = "Copied";
  });
  const text = h("pre", {}, h("code", {}, ...words));
  return box("command", h("span", {}, "In a terminal"), text, copy);
}

export function commandLine() {
  const all = redrawn(box("stack close"), (/** @type {string[]} */ each) => each.map(copyable));
  return {
    element: all.element,
    /** Shows lines that go together. @param {string[]} lines */
    show: (...lines) => all.show([lines.join("\n")]),
    /** Shows commands that do different things. @param {string[]} scripts */
    showEach: (...scripts) => all.show(scripts),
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
