//! What the search asks of a two-player game.

use serde::Serialize;

use super::Score;

/// A position of a zero-sum game whose two players move in turn, with a heuristic to judge it.
///
/// A game of simultaneous moves splits each turn in two plies. The pending first one is part of
/// the key, and hidden from the heuristic.
pub(crate) trait Game {
    type Move: Copy + Default + PartialEq;

    /// The plies in one step of [`Depth`](super::Depth).
    const PLIES_PER_STEP: u32 = 1;

    /// How the game has ended for the player to move, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// Offers each move, the most promising first. A game that has not ended has at least one.
    fn moves(&self, offer: impl FnMut(Self::Move));

    fn play(&mut self, chosen: Self::Move);

    /// Takes back `last`, the move that was played last.
    fn undo(&mut self, last: Self::Move);

    /// A Zobrist key, or any other word that tells positions apart. The table mixes it again.
    fn key(&self) -> u64;

    /// The heuristic's value for the player to move: see [`Score::estimate`].
    fn evaluate(&mut self) -> Score;

    /// Whether the heuristic is so sure of this position that looking further is a waste.
    fn is_settled(&mut self) -> bool {
        false
    }
}

/// The end of a game, from one player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    /// The first seat's score, when `seat` has this outcome.
    pub(crate) fn first_seats_score(self, seat: usize) -> f64 {
        match self {
            Self::Draw => 0.5,
            _ => f64::from((self == Self::Win) == (seat == 0)),
        }
    }
}
