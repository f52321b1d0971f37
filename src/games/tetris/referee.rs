//! Judging a plan, and following it move by move.

use serde::{Deserialize, Serialize};

use super::{Action, Board, Piece, Rules, State, points_for};
use crate::json::{self, Object};

/// A move as a plan file gives it. It may be no placement at all.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Claim {
    piece: Piece,
    rotation: i64,
    column: i64,
}

/// One move, as a viewer draws it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Frame {
    #[serde(flatten)]
    pub(crate) action: Action,
    #[serde(skip)]
    pub(crate) before: Board,
    #[serde(skip)]
    pub(crate) after: Board,
    /// Where the piece came to rest, as (row, column).
    pub(crate) cells: Vec<(usize, usize)>,
    /// The rows that it cleared, counted before they go.
    pub(crate) cleared: Vec<usize>,
    /// The points so far.
    pub(crate) points: u64,
    pub(crate) is_loss: bool,
    #[serde(flatten)]
    pub(crate) in_sight: Option<InSight>,
}

/// What a player with a preview or a hold saw before its move.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct InSight {
    /// The letters of the piece in hand and of the preview.
    pub(crate) queue: String,
    pub(crate) hold: Option<Piece>,
}

impl Frame {
    /// The frame with the boards before and after it, for the page.
    pub(crate) fn with_boards(self) -> Object {
        let boards =
            serde_json::json!({"before": self.before.text_rows(), "after": self.after.text_rows()});
        json::object(self).into_iter().chain(json::object(boards)).collect()
    }
}

/// The frames of `moves`, played from `board`.
pub(crate) fn frames(
    rules: Rules,
    mut board: Board,
    moves: impl IntoIterator<Item = Action>,
) -> impl Iterator<Item = Frame> {
    let mut points = 0;
    moves.into_iter().map(move |action| {
        let before = board;
        let landing = board.place(action, rules);
        let cells =
            action.cells().map(|(row, column)| (landing.row + row, action.column() + column));
        let cells: Vec<_> = cells.collect();
        let is_full = |&row: &usize| {
            (0..Board::COLUMNS).all(|c| before.is_filled(row, c) || cells.contains(&(row, c)))
        };
        let cleared = (0..rules.rows).filter(is_full).take(landing.lines).collect();
        points += u64::from(points_for(landing.lines));
        Frame {
            action,
            before,
            after: board,
            cells,
            cleared,
            points,
            is_loss: landing.is_loss,
            in_sight: None,
        }
    })
}

/// What the referee found.
#[derive(Debug)]
pub(crate) struct Ruling {
    /// The moves that could be played, a losing one included.
    pub(crate) moves: Vec<Action>,
    pub(crate) points: u64,
    /// Why the plan is no solution, or does not score what it says.
    pub(crate) fault: Option<String>,
}

pub(crate) fn judge(start: &State, claims: &[Claim], claimed_points: Option<f64>) -> Ruling {
    let (mut state, mut moves) = (start.clone(), Vec::new());
    let played = claims.iter().try_for_each(|claim| {
        let action =
            claim.action(&state).map_err(|fault| format!("move {} {fault}", moves.len() + 1))?;
        state = state.result(action);
        moves.push(action);
        Ok(())
    });
    let (points, left) = (state.points(), state.remaining().len());
    let fault = played.err().or_else(|| match claimed_points {
        _ if start.board().is_top_filled() => {
            Some("the board is lost before the first move".into())
        }
        _ if state.board().is_top_filled() => Some(format!("move {} loses the game", moves.len())),
        _ if left > 0 => Some(format!("it stops with {left} of the pieces still to place")),
        Some(claimed) if claimed != points as f64 => {
            Some(format!("it claims {claimed} points, but scores {points}"))
        }
        _ => None,
    });
    Ruling { moves, points, fault }
}

impl Claim {
    fn action(&self, state: &State) -> Result<Action, String> {
        let Self { piece, rotation, column } = *self;
        let index = |number: i64| usize::try_from(number).unwrap_or(usize::MAX);
        match state.remaining().first() {
            _ if state.board().is_top_filled() => Err("comes after the game is lost".into()),
            None => Err("is one too many: no piece is left".into()),
            Some(&next) if next != piece => {
                Err(format!("plays {piece}, but the next piece is {next}"))
            }
            _ if index(rotation) >= piece.rotations() => Err(format!(
                "has rotation {rotation}, but {piece} has 0 to {}",
                piece.rotations() - 1
            )),
            _ => Action::new(piece, index(rotation), index(column))
                .ok_or_else(|| format!("puts {piece} through a wall at column {column}")),
        }
    }
}
