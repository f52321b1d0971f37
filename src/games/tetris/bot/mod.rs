//! The bot's side of the Tetris Bot Protocol: <https://github.com/tetris-bot-protocol/tbp-spec>.

use serde::Deserialize;
use serde_json::{Value, json};

use super::game::Hand;
use super::guide::Guide;
use super::kernel::Kernel;
use super::lookahead::{Lookahead, LookaheadOptions};
use super::rater::{Rater, indices};
use super::rules::Ruleset;
use super::settings::TetrisSettings;
use super::srs::Location;
use super::{Action, Board, Piece, Rules};
use crate::error::{At, Error, Result, refuse};
use crate::json;
use crate::limits::within;

/// The rows of the visible field.
const ROWS: usize = 20;
/// Pieces that a host may announce ahead.
const LONGEST_QUEUE: usize = 100_000;

#[derive(Deserialize)]
struct Start {
    hold: Option<Piece>,
    queue: Vec<Piece>,
    /// From the bottom. A cell is null or a letter.
    board: Vec<Vec<Value>>,
}

pub(crate) struct Bot {
    /// For the visible field, and for a stack that garbage has pushed above it.
    kernels: [Kernel; 2],
    options: LookaheadOptions,
    game: Option<(Board, Hand)>,
}

pub(crate) enum Reply {
    Say(Value),
    Nothing,
    Quit,
}

impl Bot {
    /// The settings that it has unless told otherwise, whatever its weights were tuned for.
    pub(crate) fn usual_settings() -> json::Object {
        json::object(
            json!({"hold": true, "preview": LookaheadOptions::MOST_PREVIEWS, "player": "greedy", "foresight": false}),
        )
    }

    pub(crate) fn new(guide: &Guide, settings: &TetrisSettings) -> Result<Self> {
        let kernel = |rows| {
            Rules::new(Ruleset::Research, rows)
                .map(|rules| Kernel::new(rules, guide.heuristic.clone()))
        };
        Ok(Self {
            kernels: [kernel(ROWS)?, kernel(Rules::MOST_ROWS)?],
            options: settings.lookahead(),
            game: None,
        })
    }

    /// Its first message.
    pub(crate) fn info() -> Value {
        let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        json!({"type": "info", "name": name, "version": version, "author": name, "features": []})
    }

    /// The protocol has unknown types and fields ignored.
    pub(crate) fn hear(&mut self, line: &str) -> Result<Reply> {
        let mut message: Value =
            serde_json::from_str(line).map_err(Error::input).at("expected a line of JSON")?;
        let mut field = |path: &str| message.pointer_mut(path).map(Value::take).unwrap_or_default();
        match (json::word(&field("/type")).as_str(), &mut self.game) {
            ("rules", _) => return Ok(Reply::Say(json!({"type": "ready"}))),
            ("suggest", _) => {
                let moves = self
                    .suggestions()
                    .into_iter()
                    .map(|location| json!({"location": location, "spin": "none"}));
                return Ok(Reply::Say(
                    json!({"type": "suggestion", "moves": moves.collect::<Value>()}),
                ));
            }
            ("quit", _) => return Ok(Reply::Quit),
            ("start", _) => self.game = Some(json::typed(message).and_then(start).at("start")?),
            ("stop", _) => self.game = None,
            ("new_piece", Some((_, hand))) => {
                within("the queue's length", hand.pieces.len() + 1, 1..=LONGEST_QUEUE)?;
                hand.pieces.push(json::typed(field("/piece")).at("piece")?);
            }
            ("play", Some((board, hand))) => {
                let location = json::typed(field("/move/location")).at("move.location")?;
                play(board, hand, location)?;
            }
            _ => {}
        }
        Ok(Reply::Nothing)
    }

    /// The search's move, and then all others by their own sums, in case the host refuses it.
    fn suggestions(&self) -> Vec<Location> {
        let Some((board, hand)) = &self.game else { return Vec::new() };
        let LookaheadOptions { hold, preview, .. } = self.options;
        let seen =
            &hand.pieces[..hand.pieces.len().min(usize::from(hand.is_holding) + 1 + preview)];
        let pieces = &seen[usize::from(hand.is_holding && !hold)..];
        let kernels = self.kernels.iter().filter(|kernel| board.height() <= kernel.rules.safe_rows);
        let with = |kernel: &Kernel| {
            let mut player = Lookahead::new(kernel, self.options);
            let best = player.choose(*board, pieces, [1.0 / 7.0; 7]);
            let mut others: Vec<(f32, Action)> = Vec::new();
            for &piece in pieces.iter().take(1 + usize::from(hold)) {
                kernel.rate(board, piece, None, &mut player.ratings);
                let rated = indices(player.ratings.safe)
                    .map(|at| (player.ratings.sums[at], piece.actions()[at]));
                others.extend(
                    rated
                        .filter(|found @ (_, action)| {
                            Some(*action) != best && !others.contains(found)
                        })
                        .collect::<Vec<_>>(),
                );
            }
            others.sort_by(|a, b| b.0.total_cmp(&a.0));
            let actions = best.into_iter().chain(others.into_iter().map(|(_, action)| action));
            actions
                .filter_map(|action| Location::of(action, board, kernel.rules))
                .collect::<Vec<_>>()
        };
        let has_piece = !hand.queue().is_empty();
        kernels.filter(|_| has_piece).map(with).find(|moves| !moves.is_empty()).unwrap_or_default()
    }
}

fn start(Start { hold, queue, board }: Start) -> Result<(Board, Hand)> {
    let row = |cells: &Vec<Value>| {
        let filled: Vec<bool> = cells.iter().map(|cell| !cell.is_null()).collect();
        filled.try_into().map_err(|_| Error::input("each row of the board must have 10 cells"))
    };
    let rows = board.iter().take(Rules::MOST_ROWS).map(row).collect::<Result<Vec<_>>>()?;
    Ok((
        Board::from_rows(&rows),
        Hand { pieces: hold.into_iter().chain(queue).collect(), is_holding: hold.is_some() },
    ))
}

/// The host's move may be any, such as one under an overhang.
fn play(board: &mut Board, hand: &mut Hand, location: Location) -> Result<()> {
    if hand.take(location.piece).is_none() {
        refuse!("the move's piece, {}, is neither in hand nor held", location.piece);
    }
    for (x, y) in location.cells() {
        let (x, y) = (within("a cell's x", x, 0..=9)?, within("a cell's y", y, 0..=39)?);
        board.columns[x as usize] |= 1u32.unbounded_shl(y as u32);
    }
    board.clear_rows();
    Ok(())
}
