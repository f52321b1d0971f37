//! Searches that know no game.

pub(crate) mod adversarial;
pub(crate) mod beam;
mod budget;

pub(crate) use budget::Meter;
pub use budget::{Budget, Stats, Stop};
