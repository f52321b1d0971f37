//! Searches that know no game.
//!
//! Describe a one-player [`Problem`], then run [`DepthFirst`], [`AStar`] or [`IdaStar`] on it
//! within a [`Budget`]. Each returns an [`Outcome`], and can report to an [`Observer`].

pub(crate) mod adversarial;
mod astar;
pub(crate) mod beam;
mod budget;
mod depth_first;
pub(crate) mod futures;
mod ida_star;
mod memory;
mod observer;
pub(crate) mod open_list;
mod outcome;
mod problem;
mod seen;
mod stack;
#[cfg(test)]
mod tests;

pub use astar::AStar;
pub(crate) use budget::Meter;
pub use budget::{Budget, Stats, Stop};
pub use depth_first::DepthFirst;
pub use ida_star::IdaStar;
pub use observer::{Lists, Node, Observer};
pub use outcome::{Outcome, Path};
pub use problem::Problem;
