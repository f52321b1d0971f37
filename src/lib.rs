//! Evolve a game heuristic's weights by playing, then search with them.

mod app;
mod arena;
mod cancel;
mod cli;
mod error;
mod files;
mod games;
mod json;
mod limits;
mod names;
mod report;
pub mod search;
mod seed;
mod stats;
mod tune;
mod weights;

pub use cancel::Cancel;
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind, Result};
pub use tune::{Episode, Goal, Job, Objective, Parameter, Scale, Space};
pub use weights::Weights;
