// Every view, from the first click to a checked result. One process, so that Chromium starts once.

import "./views/runs.js";
import "./views/tetris.js";
import "./views/puzzle.js";
import "./views/duels.js";
import "./views/frame.js";
