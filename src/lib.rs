//! Evolve a game heuristic's weights by playing, then search with them.

mod app;
mod arena;
mod cancel;
mod cli;
mod error;
mod evaluate;
mod files;
mod fit;
mod formula;
mod games;
mod json;
mod limits;
mod lines;
mod masks;
mod matrix;
mod names;
mod parallel;
mod process;
mod programs;
mod report;
pub mod search;
mod seed;
mod shipped;
mod stats;
mod tune;
mod vectors;
mod warnings;
#[cfg(feature = "web")]
mod web;
mod weights;

pub use app::ask_tell::{AskTell, Trial};
pub use app::tuner::{Progress, Tuned, Tuner, objective};
pub use cancel::Cancel;
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind, Result};
pub use games::tetris::{self, procura_best};
pub use stats::Estimate;
pub use tune::{Episode, Goal, Job, Method, Objective, Parameter, Scale, Space, StopReason};
pub use weights::Weights;
