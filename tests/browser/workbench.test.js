// Every view, from the first click to a checked result. One process, so that the browser starts once.

import "./views/runs.js";
import "./views/tetris.js";
import "./views/versus.js";
import "./views/puzzle.js";
import "./views/connect4.js";
import "./views/tron.js";
import "./views/matches.js";
import "./views/frame.js";
import "./views/truth.js";
import "./views/work.js";
import "./views/touch.js";
