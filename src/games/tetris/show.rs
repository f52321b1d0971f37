//! A game to look at, played as the weights were tuned to play.

use serde_json::{Value, json};

use super::greedy::Greedy;
use super::guide::Guide;
use super::kernel::Kernel;
use super::objective::TetrisSettings;
use super::plan::{Instance, Team};
use super::referee::{self, Frame};
use super::sequence::Sequence;
use super::{Action, Board, MOST_PIECES, Piece, Rules};
use crate::error::Result;
use crate::json::Object;
use crate::limits::within;
use crate::search::Budget;
use crate::weights::Weights;

pub(crate) struct Show {
    pub(crate) rules: Rules,
    pub(crate) pieces: Vec<Piece>,
    /// One for each piece, up to the first that has no safe place.
    pub(crate) moves: Vec<Action>,
}

impl Show {
    /// Plays `pieces` of this `seed`, with some `changes` to the settings that `guide` was tuned for.
    pub(crate) fn play(
        guide: &Guide,
        changes: Object,
        pieces: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut settings = crate::json::object(guide.tuned_for.unwrap_or_default());
        settings.extend(changes);
        let settings = TetrisSettings::read(&settings)?;
        let rules = settings.board_rules()?;
        let kernel = Kernel::new(rules, guide.heuristic.clone());
        let count = within("the number of pieces", pieces, 1..=MOST_PIECES)?;
        let pieces: Vec<Piece> = Sequence::new(settings.randomizer, seed).take(count).collect();
        let moves = match settings.solver() {
            Some(solver) => {
                solver
                    .play(&Instance::new(Team::alone(&kernel), Board::new(), &pieces), budget)
                    .0
                    .moves
            }
            None => {
                let mut game = Greedy::new(&kernel, Board::new());
                pieces.iter().map_while(|&piece| game.play(piece)).collect()
            }
        };
        Ok(Self { rules, pieces, moves })
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = Frame> {
        referee::frames(self.rules, Board::new(), self.moves.iter().copied())
    }
}

pub(super) fn preview(weights: &Weights, seed: u64, budget: &Budget) -> Result<Value> {
    let show = Show::play(&Guide::new("weights", weights)?, Object::new(), 60, seed, budget)?;
    let frames: Vec<_> = show.frames().map(Frame::with_boards).collect();
    Ok(json!({"rows": show.rules.rows, "frames": frames}))
}
