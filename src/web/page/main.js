// Shows the view that the address names, and ends the last one's work.

import { lastAddress, readAddress } from "./lib/address.js";
import { attempt, pause } from "./lib/api.js";
import { refreshCatalogue } from "./lib/catalogue.js";
import { find, h, notice } from "./lib/dom.js";
import { switchTheme } from "./lib/theme.js";
// All are loaded at once, so that each opens even while the server is away.
import { connect4 } from "./views/connect4.js";
import { help } from "./views/help.js";
import { matches } from "./views/matches.js";
import { puzzle } from "./views/puzzle/index.js";
import { runs } from "./views/runs/index.js";
import { tetris } from "./views/tetris/index.js";
import { tron } from "./views/tron.js";
import { versus } from "./views/versus.js";

const VIEWS = [
  { id: "runs", title: "Runs", build: runs },
  { id: "tetris", title: "Tetris", build: tetris },
  { id: "versus", title: "Versus", build: versus },
  { id: "puzzle", title: "Puzzle", build: puzzle },
  { id: "connect4", title: "Connect Four", build: connect4 },
  { id: "tron", title: "Tron", build: tron },
  { id: "matches", title: "Matches", build: matches },
  { id: "help", title: "Help", build: help },
];
const POLL_MILLISECONDS = 2500;

const links = VIEWS.map(({ id, title }) => h("a", { href: `#${id}`, "data-view": id }, title));
const problem = notice();
const lifetime = new AbortController().signal;
let visit = new AbortController();

function show() {
  visit.abort();
  visit = new AbortController();
  const id = readAddress(VIEWS.map((view) => view.id));
  const view = VIEWS.find((known) => known.id === id) ?? VIEWS[0];
  links.forEach((link, index) => (link.ariaCurrent = VIEWS[index] === view ? "page" : null));
  document.title = `${view.title} · weightsmith`;
  find("main").replaceChildren(problem, h("h1", { class: "unseen" }, view.title));
  attempt(problem, async () => {
    find("main").append(view.build(visit.signal));
    await refreshCatalogue(visit.signal);
  });
}

find("nav").append(...links);
find("header").addEventListener("click", ({ target }) => {
  const link = /** @type {Element} */ (target).closest("a");
  if (link) link.href = lastAddress(link.dataset.view ?? VIEWS[0].id);
});
find(".theme").addEventListener("click", switchTheme);
find("main").replaceChildren(problem);

attempt(problem, async () => {
  await refreshCatalogue(lifetime);
  addEventListener("hashchange", show);
  for (show(); ; await refreshCatalogue(lifetime)) await pause(POLL_MILLISECONDS, lifetime);
});
