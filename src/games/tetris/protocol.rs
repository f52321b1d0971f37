//! The bot's side of the Tetris Bot Protocol: <https://github.com/tetris-bot-protocol/tbp-spec>.

use serde::Deserialize;
use serde_json::{Value, json};

use super::hand::Hand;
use super::srs::Location;
use super::{Board, Piece};
use crate::error::{At, Error, Result, refuse};
use crate::json;
use crate::limits::within;

/// Those of the protocol's board.
pub(crate) const ROWS: usize = 40;
/// Pieces that a host may announce ahead.
const LONGEST_QUEUE: usize = 100_000;

/// The part of a bot that plays. It is told of pieces and moves only during a game.
pub(crate) trait Bot {
    /// Begins a game, or takes one up after garbage. The `rows` are from the bottom, and the
    /// `message` has whatever else the host says.
    fn start(&mut self, rows: &[[bool; Board::COLUMNS]], hand: Hand, message: Value) -> Result<()>;

    /// The pieces in sight, during a game.
    fn hand(&self) -> Option<&Hand>;

    fn receive(&mut self, piece: Piece);

    /// The host's move may be any within the board, of a piece that is in hand or held.
    fn play(&mut self, location: Location, spin: Value) -> Result<()>;

    /// The fields of a suggestion: its `moves`, best first, and any `move_info`.
    fn suggest(&mut self) -> Value;

    fn stop(&mut self);
}

pub(crate) enum Reply {
    Say(Value),
    Nothing,
    Quit,
}

/// A bot's first message.
pub(crate) fn info() -> Value {
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    json!({"type": "info", "name": name, "version": version, "author": name, "features": []})
}

/// Passes a host's `line` on to `bot`. The protocol has unknown types and fields ignored.
pub(crate) fn hear(bot: &mut dyn Bot, line: &str) -> Result<Reply> {
    if line.trim().is_empty() {
        return Ok(Reply::Nothing);
    }
    let mut message: Value =
        serde_json::from_str(line).map_err(Error::input).at("expected a line of JSON")?;
    let mut field = |path: &str| message.pointer_mut(path).map(Value::take).unwrap_or_default();
    match (json::word(&field("/type")).as_str(), bot.hand()) {
        ("rules", _) => return Ok(Reply::Say(json!({"type": "ready"}))),
        ("suggest", _) => {
            let mut suggestion = json::object(json!({"type": "suggestion"}));
            suggestion.extend(json::object(bot.suggest()));
            return Ok(Reply::Say(suggestion.into()));
        }
        ("quit", _) => return Ok(Reply::Quit),
        ("start", _) => start(bot, message).at("start")?,
        ("stop", _) => bot.stop(),
        ("new_piece", Some(hand)) => {
            within("the queue's length", hand.pieces.len() + 1, 1..=LONGEST_QUEUE)?;
            bot.receive(json::typed(field("/piece")).at("piece")?);
        }
        ("play", Some(hand)) => {
            let location = json::typed(field("/move/location")).at("move.location")?;
            check(hand, location)?;
            bot.play(location, field("/move/spin"))?;
        }
        _ => {}
    }
    Ok(Reply::Nothing)
}

fn start(bot: &mut dyn Bot, message: Value) -> Result<()> {
    #[derive(Deserialize)]
    struct Start {
        hold: Option<Piece>,
        queue: Vec<Piece>,
        /// A cell is null or a letter.
        board: Vec<Vec<Value>>,
    }
    let Start { hold, queue, board } = json::typed(message.clone())?;
    let row = |cells: &Vec<Value>| {
        let filled: Vec<bool> = cells.iter().map(|cell| !cell.is_null()).collect();
        filled.try_into().map_err(|_| Error::input("each row of the board must have 10 cells"))
    };
    let rows = board.iter().take(ROWS).map(row).collect::<Result<Vec<_>>>()?;
    let hand = Hand { pieces: hold.into_iter().chain(queue).collect(), is_holding: hold.is_some() };
    bot.start(&rows, hand, message)
}

fn check(hand: &Hand, location: Location) -> Result<()> {
    if !hand.pieces.iter().take(2).any(|&piece| piece == location.piece) {
        refuse!("the move's piece, {}, is neither in hand nor held", location.piece);
    }
    for (x, y) in location.cells() {
        within("a cell's x", x, 0..=Board::COLUMNS as i32 - 1)?;
        within("a cell's y", y, 0..=ROWS as i32 - 1)?;
    }
    Ok(())
}
