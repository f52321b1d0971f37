//! What an episode has come to so far.

use super::Board;
use super::settings::{Measure, TetrisSettings};
use crate::tune::Episode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) pieces: u64,
    lines: u64,
    /// The pieces that cleared no row, one, and so on up to four or more.
    clears: [u64; 5],
    pub(super) losses: u64,
}

impl Tally {
    /// Counts a piece that cleared `lines`.
    #[inline]
    pub(super) fn count(&mut self, lines: usize) {
        self.pieces += 1;
        self.lines += lines as u64;
        self.clears[lines.min(4)] += 1;
    }

    /// Counts a move by its `lines`, or else a loss, after which the game of this `seed` may start
    /// again on a new `board`. Says whether the episode goes on.
    #[inline]
    pub(super) fn goes_on(
        &mut self,
        lines: Option<usize>,
        board: &mut Board,
        seed: u64,
        settings: &TetrisSettings,
    ) -> bool {
        match lines {
            Some(lines) => self.count(lines),
            None => {
                self.losses += 1;
                *board = settings.first_board(seed.wrapping_add(self.losses));
            }
        }
        (lines.is_some() || settings.restart) && self.pieces + self.losses < settings.pieces()
    }

    pub(super) fn episode(&self, settings: &TetrisSettings) -> Episode {
        let games = if settings.restart { self.losses + 1 } else { 1 } as f64;
        let points: u64 = (0..5).map(|lines| self.clears[lines] * settings.points.of(lines)).sum();
        let (lines, points) = (self.lines as f64 / games, points as f64 / games);
        let scores_lines = settings.measure() == Measure::Lines;
        Episode::new(if scores_lines { lines } else { points })
            .work(self.pieces)
            // Points on a list of set length are the instance itself. Lines until a loss are cut short.
            .capped(self.losses == 0 && scores_lines)
            .metric("lines", lines)
            .metric("points", points)
    }
}
