//! A game to look at, played as the weights were tuned to play.

use super::Guide;
use crate::error::Result;
use crate::games::tetris::greedy::Greedy;
use crate::games::tetris::kernel::Kernel;
use crate::games::tetris::objective::Settings;
use crate::games::tetris::plan::Task;
use crate::games::tetris::referee::{self, Frame};
use crate::games::tetris::sequence::Sequence;
use crate::games::tetris::{Action, Board, MOST_PIECES, Piece, Rules};
use crate::json::Table;
use crate::limits::within;
use crate::search::Budget;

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
        changes: Table,
        pieces: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut settings = crate::json::table(guide.tuned_for.unwrap_or_default());
        settings.extend(changes);
        let settings = Settings::read(&settings)?;
        let rules = settings.board_rules()?;
        let kernel = Kernel::new(rules, guide.heuristic.clone())?;
        let count = within("the number of pieces", pieces, 1..=MOST_PIECES)?;
        let pieces: Vec<Piece> = Sequence::new(settings.randomizer, seed).take(count).collect();
        let moves = match settings.method() {
            Some(method) => method.play(&Task::new(&kernel, Board::new(), &pieces), budget).0.moves,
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
