// Shows the view that the address names, and ends the last one's work.

import { attempt, call } from "./lib/api.js";
import { h, notice } from "./lib/dom.js";
import { connect4 } from "./views/connect4.js";
import { help } from "./views/help.js";
import { matches } from "./views/matches.js";
import { puzzle } from "./views/puzzle/index.js";
import { runs } from "./views/runs/index.js";
import { tetris } from "./views/tetris/index.js";
import { tron } from "./views/tron.js";

const VIEWS = [
  { id: "runs", title: "Runs", build: runs },
  { id: "tetris", title: "Tetris", build: tetris },
  { id: "puzzle", title: "Puzzle", build: puzzle },
  { id: "connect4", title: "Connect Four", build: connect4 },
  { id: "tron", title: "Tron", build: tron },
  { id: "matches", title: "Matches", build: matches },
  { id: "help", title: "Help", build: help },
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
    const catalogue = await call("catalogue", {}, signal);
    const title = h("h1", { class: "unseen" }, view.title);
    find("main").replaceChildren(title, view.build({ catalogue, signal }));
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
