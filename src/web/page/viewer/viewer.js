// Shows the server's games at a pace that the eye can follow, and reconnects when the server restarts.

/**
 * @typedef {object} Update
 * @property {number[][]} board The player in each cell or 0, top row first.
 * @property {Record<string, number>} scores
 * @property {number} draws
 * @property {number} current_turn
 * @property {boolean} p1_connected
 * @property {boolean} p2_connected
 * @property {string | null} game_over
 */

const MILLISECONDS = { move: 250, result: 1500, retry: 1000, mostLag: 3000 };

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const discs = Array.from({ length: 42 }, () => {
  const disc = document.createElement("span");
  disc.className = "disc";
  disc.dataset.player = "0";
  return disc;
});
element("board").append(...discs);

/** @param {number[][]} board */
function drawBoard(board) {
  const players = board.flat().map(String);
  const changed = discs.filter((disc, cell) => disc.dataset.player !== players[cell]);
  if (changed.length === 0) return;
  discs.forEach((disc, cell) => {
    const isLatest = changed.length === 1 && disc === changed[0] && players[cell] !== "0";
    disc.classList.toggle("latest", isLatest);
    disc.dataset.player = players[cell];
  });
  const rows = board.map((row) => row.join(" ")).join(", ");
  element("board").ariaLabel = `The board, top row first: ${rows}`;
}

/** @param {Update} update */
function draw(update) {
  const connected = [update.p1_connected, update.p2_connected];
  const absent = [1, 2].filter((player) => !connected[player - 1]);
  const isPlaying = absent.length === 0 && update.game_over === null;
  drawBoard(update.board);
  for (const player of [1, 2]) {
    const { classList } = element(`player-${player}`);
    classList.toggle("absent", absent.includes(player));
    classList.toggle("to-move", isPlaying && update.current_turn === player);
    element(`wins-${player}`).textContent = String(update.scores[player]);
  }
  element("draws").textContent = String(update.draws);
  element("status").textContent = isPlaying
    ? `Player ${update.current_turn} to move`
    : (update.game_over ?? `Waiting for player ${absent.join(" and player ")}`);
}

/**
 * What is yet to be shown, and by when. A null is the server going away.
 * @type {{update: Update | null, due: number}[]}
 */
const backlog = [];
/** The present server's. @type {Update | null} */
let lastResult = null;
let isShowing = false;

/** @param {Update | null} update */
async function enqueue(update) {
  backlog.push({ update, due: performance.now() + MILLISECONDS.mostLag });
  // Agents may play thousands of games a second. The one on show ends, and then the latest follows.
  const ends = backlog.flatMap(({ update }, at) =>
    update?.game_over && !backlog[at + 1]?.update?.game_over ? [at] : [],
  );
  if (ends.length > 2) backlog.splice(ends[0] + 1, ends[1] - ends[0]);
  if (isShowing) return;
  for (isShowing = true; backlog.length > 0;) {
    const wanted = show(backlog.shift()?.update ?? null);
    // It hurries as much as it must to show each update when that is due.
    const spare = backlog.map(({ due }, at) => (due - performance.now()) / (at + 1));
    await new Promise((resolve) => setTimeout(resolve, Math.min(wanted, ...spare)));
  }
  isShowing = false;
}

/** Draws an update, and gives the time for which it should stay. @param {Update | null} update */
function show(update) {
  const shown = update ?? lastResult;
  if (shown) draw(shown);
  if (!update)
    element("status").textContent = `${lastResult?.game_over ?? ""} The server has stopped.`.trim();
  if (!update?.game_over)
    return update?.p1_connected && update.p2_connected ? MILLISECONDS.move : 0;
  lastResult = update;
  return MILLISECONDS.result;
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}`);
  socket.onopen = () => {
    // This is another server, whose games have nothing to do with the last one's.
    [backlog.length, lastResult] = [0, null];
    socket.send(JSON.stringify({ client: "frontend" }));
  };
  socket.onmessage = (event) => enqueue(JSON.parse(event.data));
  socket.onclose = () => {
    if (backlog.at(-1)?.update !== null) enqueue(null);
    setTimeout(connect, MILLISECONDS.retry);
  };
}

connect();
