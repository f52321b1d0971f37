// Shows the view that the address names, and ends the last one's work.

import { attempt, call } from "./lib/api.js";
import { h, notice } from "./lib/dom.js";

const VIEWS = [
  { id: "runs", title: "Runs", load: () => import("./views/runs/index.js") },
  { id: "tetris", title: "Tetris", load: () => import("./views/tetris/index.js") },
  { id: "puzzle", title: "Puzzle", load: () => import("./views/puzzle/index.js") },
  { id: "connect4", title: "Connect Four", load: () => import("./views/connect4.js") },
  { id: "tron", title: "Tron", load: () => import("./views/tron.js") },
  { id: "matches", title: "Matches", load: () => import("./views/matches.js") },
  { id: "help", title: "Help", load: () => import("./views/help.js") },
];

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const links = VIEWS.map(({ id, title }) => h("a", { href: `#${id}` }, title));
find("nav").append(...links);

let visit = new AbortController();

function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const view = VIEWS.find(({ id }) => id === location.hash.slice(1).split("?")[0]) ?? VIEWS[0];
  links.forEach((link, index) => (link.ariaCurrent = VIEWS[index] === view ? "page" : null));
  document.title = `${view.title} · weightsmith`;
  const problem = notice();
  find("main").replaceChildren(problem);
  attempt(problem, async () => {
    const [catalogue, { build }] = await Promise.all([call("catalogue", {}, signal), view.load()]);
    signal.throwIfAborted();
    const title = h("h1", { class: "unseen" }, view.title);
    find("main").replaceChildren(title, build({ catalogue, signal }));
  });
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string | null} theme Without one, the system's. */
function applyTheme(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
  dispatchEvent(new Event("themechange"));
}

find(".theme").addEventListener("click", () => {
  const system = prefersDark.matches ? "dark" : "light";
  const theme = (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark";
  if (theme === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", theme);
  applyTheme(localStorage.getItem("theme"));
});
prefersDark.addEventListener("change", () => applyTheme(localStorage.getItem("theme")));
addEventListener("hashchange", show);
applyTheme(localStorage.getItem("theme"));
show();
