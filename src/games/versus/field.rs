//! One player's side of a game: the position, the deal behind it, and the garbage that waits.

use rand::Rng;

use super::attack::Clear;
use super::garbage::Waiting;
use super::{COLUMNS, Placement, Position, Rules};
use crate::games::tetris::sequence::{Randomizer, Sequence};
use crate::seed::{self, Draws, Stream};

/// From garbage's turn to enter until the next move is asked for, and from then until it is read.
pub(super) const FRAMES_TO_SPAWN: u64 = 7;
pub(super) const FRAMES_TO_ANSWER: u64 = 1;

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub(super) position: Position,
    deal: Sequence,
    pub(super) waiting: Waiting,
    hole: usize,
    holes: Stream,
}

/// What came of a placement.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) path_frames: u32,
    pub(super) clear: Clear,
    pub(super) attack: u32,
}

impl Field {
    pub(super) fn new(rules: &Rules, seed: u64) -> Self {
        let mut holes = seed::stream(seed);
        let mut field = Self {
            position: Position::default(),
            deal: Sequence::new(Randomizer::Bag, seed),
            waiting: Waiting::default(),
            hole: holes.below(COLUMNS),
            holes,
        };
        field.refill(rules);
        field
    }

    fn refill(&mut self, rules: &Rules) {
        while self.position.hand.queue().len() <= rules.preview {
            self.position.receive(self.deal.draw());
        }
    }

    /// Plays a placement, if it is legal.
    pub(super) fn place(&mut self, placement: Placement, rules: &Rules) -> Option<Landing> {
        let (path_frames, before) = (self.position.frames_to(placement)?, self.position.streak);
        let clear = self.position.play(placement);
        self.refill(rules);
        Some(Landing { path_frames, clear, attack: rules.attack.lines(before, clear) })
    }

    /// Lets in every batch that is ripe by this `frame`, and gives the hole of each row.
    pub(super) fn admit(&mut self, frame: u64, rules: &Rules) -> Vec<usize> {
        let mut holes = Vec::new();
        while let Some(lines) = self.waiting.take_ripe(frame) {
            for row in 0..lines {
                let chance = f64::from(self.holes.next_u32()) / (1u64 << 32) as f64;
                if row == 0 || chance < rules.messiness {
                    self.hole = (self.hole + self.holes.within(1..=COLUMNS - 1)) % COLUMNS;
                }
                self.position.board.raise(self.hole);
                holes.push(self.hole);
            }
        }
        holes
    }

    /// Begins again on an empty board, with the same pieces to come.
    pub(super) fn wipe(&mut self) {
        self.position.board = Default::default();
        self.position.streak = Default::default();
        self.waiting = Waiting::default();
    }
}
