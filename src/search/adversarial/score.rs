//! The value of a position.

use std::fmt;
use std::ops::Neg;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Outcome;

/// A value for the player to move. Any win beats any estimate, and a quicker win a slower one.
///
/// In JSON it is `{"estimate":12}`, `{"win_in":3}` or `{"loss_in":4}`, counted in plies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    /// The largest size of an estimate.
    pub(crate) const MAX_ESTIMATE: i32 = 1_000_000_000;
    const WIN: i32 = Self::MAX_ESTIMATE + 1_000_000;
    pub(super) const INFINITY: Self = Self(Self::WIN + 1);

    /// A heuristic's value, kept short of a certain win or loss.
    pub(crate) fn estimate(value: i64) -> Self {
        let limit = i64::from(Self::MAX_ESTIMATE);
        Self(value.clamp(-limit, limit) as i32)
    }

    /// The score of a game that ends after `plies` more plies.
    pub(crate) fn of(outcome: Outcome, plies: u32) -> Self {
        match outcome {
            Outcome::Win => Self(Self::WIN - plies as i32),
            Outcome::Draw => Self::DRAW,
            Outcome::Loss => Self(plies as i32 - Self::WIN),
        }
    }

    /// As a number. A certain win is above any estimate.
    pub(crate) fn value(self) -> f64 {
        self.0.into()
    }

    /// The plies left in the game, if it is certainly won or lost.
    pub(crate) fn plies_to_end(self) -> Option<u32> {
        (self.0.abs() > Self::MAX_ESTIMATE).then(|| (Self::WIN - self.0.abs()) as u32)
    }

    /// The least score above this one.
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The same score with the end of the game `plies` further off.
    pub(super) fn delayed(self, plies: i32) -> Self {
        match self.plies_to_end() {
            Some(_) => Self(self.0 - self.0.signum() * plies),
            None => self,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies_to_end() {
            Some(plies) if self.0 > 0 => write!(f, "win in {plies}"),
            Some(plies) => write!(f, "loss in {plies}"),
            None => write!(f, "{:+}", self.0),
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1))?;
        match self.plies_to_end() {
            Some(plies) if self.0 > 0 => map.serialize_entry("win_in", &plies)?,
            Some(plies) => map.serialize_entry("loss_in", &plies)?,
            None => map.serialize_entry("estimate", &self.0)?,
        }
        map.end()
    }
}
