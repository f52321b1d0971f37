//! The user's own games. Each kind is one more objective.

mod json_lines;
mod library;

pub(crate) use json_lines::{Program, ProgramSettings};
pub(crate) use library::{Library, LibrarySettings};
