// The command that does what a view shows.

import { box, button, h } from "../lib/dom.js";

export function commandLine() {
  const code = h("code");
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(code.textContent ?? "");
    copy.textContent = "Copied";
  });
  return {
    element: box("command", h("span", {}, "In a terminal"), h("pre", { tabindex: 0 }, code), copy),
    /** @param {string[]} lines */
    show(...lines) {
      if (code.textContent === lines.join("\n")) return;
      const words = lines.join("\n").split(/(\s)/);
      code.replaceChildren(...words.map((word) => (/^-/.test(word) ? h("span", {}, word) : word)));
      copy.textContent = "Copy";
    },
  };
}
