//! Tuning: optimizers, racing and the run loop. Nothing here knows a game.

mod objective;
mod space;

pub use objective::{Episode, Goal, Job, Objective};
pub use space::{Parameter, Scale, Space};
