//! Evolve a game heuristic's weights by playing, then search with them.

mod app;
mod arena;
mod cancel;
mod cli;
mod error;
mod evaluate;
mod files;
mod games;
mod json;
mod limits;
mod names;
mod process;
mod report;
pub mod search;
mod seed;
mod stats;
mod tune;
#[cfg(feature = "web")]
mod web;
mod weights;

pub use app::tuner::{Tuned, Tuner, objective};
pub use cancel::Cancel;
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind, Result};
pub use games::tetris::{self, procura_best};
pub use stats::Estimate;
pub use tune::{Episode, Goal, Job, Method, Objective, Parameter, Scale, Space};
pub use weights::Weights;
