//! The user's own games. Each kind is one more objective.

mod failure_score;
mod json_lines;
mod launcher;
mod library;
mod run;
mod settings;
pub(crate) mod uci;

pub(crate) use library::{Library, LibrarySettings};
pub(crate) use run::{Part, Referee};
pub(crate) use settings::ProgramSettings;
