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
      code.textContent = lines.join("\n");
      copy.textContent = "Copy";
    },
  };
}
