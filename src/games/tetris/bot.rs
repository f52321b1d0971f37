//! Drop-only Tetris as a bot of the Tetris Bot Protocol.

use serde_json::{Value, json};

use super::guide::Guide;
use super::hand::Hand;
use super::kernel::Kernel;
use super::lookahead::{Lookahead, LookaheadOptions};
use super::rater::Rater;
use super::rules::Ruleset;
use super::settings::TetrisSettings;
use super::srs::Location;
use super::{Action, Board, Piece, Rules, protocol};
use crate::error::Result;
use crate::json;
use crate::masks::indices;
use crate::warnings::warn_once_about;

/// The rows of the visible field.
const ROWS: usize = 20;
/// Weights that were tuned with more previews top out with fewer than this.
const FEW_PREVIEWS: usize = 3;

pub(crate) struct Bot {
    /// For the visible field, and for a stack that garbage has pushed above it.
    kernels: [Kernel; 2],
    options: LookaheadOptions,
    /// Those that its weights were tuned with.
    tuned_previews: usize,
    game: Option<(Board, Hand)>,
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
            tuned_previews: guide.tuned_for.map_or(0, |tuned| tuned.lookahead().preview),
            game: None,
        })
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

impl protocol::Bot for Bot {
    fn start(&mut self, rows: &[[bool; Board::COLUMNS]], hand: Hand, _: Value) -> Result<()> {
        let previews = hand.queue().len().saturating_sub(1).min(self.options.preview);
        if previews < FEW_PREVIEWS.min(self.tuned_previews) {
            let warning = format!(
                "these weights were tuned with {} previews, and may top out with {previews}; try \
                 --weights tetris-10x20, or `weightsmith versus bot`",
                self.tuned_previews
            );
            warn_once_about("a short queue", &warning);
        }
        self.game = Some((Board::from_rows(&rows[..rows.len().min(Rules::MOST_ROWS)]), hand));
        Ok(())
    }

    fn hand(&self) -> Option<&Hand> {
        self.game.as_ref().map(|(_, hand)| hand)
    }

    fn receive(&mut self, piece: Piece) {
        if let Some((_, hand)) = &mut self.game {
            hand.pieces.push(piece);
        }
    }

    fn play(&mut self, location: Location, _: Value) -> Result<()> {
        if let Some((board, hand)) = &mut self.game {
            hand.take(location.piece);
            for (x, y) in location.cells() {
                board.columns[x as usize] |= 1u32.unbounded_shl(y as u32);
            }
            board.clear_rows();
        }
        Ok(())
    }

    fn suggest(&mut self) -> Value {
        let written = |location| json!({"location": location, "spin": "none"});
        json!({"moves": self.suggestions().into_iter().map(written).collect::<Value>()})
    }

    fn stop(&mut self) {
        self.game = None;
    }
}
