// Shows the server's game and score, and reconnects when the server restarts.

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

const RETRY_MILLISECONDS = 1000;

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

function connect() {
  const socket = new WebSocket(`ws://${location.host}`);
  socket.onopen = () => socket.send(JSON.stringify({ client: "frontend" }));
  socket.onmessage = (event) => draw(JSON.parse(event.data));
  socket.onclose = () => {
    element("status").textContent = "The server is away. Trying again…";
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

connect();
