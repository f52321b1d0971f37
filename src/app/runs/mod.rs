//! Tuning runs and their folders: start, resume, read back and report.

#[cfg(feature = "web")]
mod account;
mod best;
mod charts;
mod checkpoint;
mod csv;
mod effects;
pub(crate) mod folder;
mod groups;
mod history;
mod influence;
mod inputs;
mod log;
mod recorder;
mod report;
mod session;
mod study;
mod summary;
mod tables;
mod verdict;
mod view;

#[cfg(feature = "web")]
pub(crate) use account::account;
pub(crate) use csv::csv;
use groups::{Group, comparisons};
pub(crate) use inputs::changed_inputs;
pub(crate) use report::report;
pub(crate) use session::{Event, Place, Session};
pub(crate) use study::{create_study, runs_at, runs_under};
pub(crate) use tables::{Picture, add_pictures, answer_text};
pub(crate) use verdict::verdict_lines;
pub(crate) use view::RunView;
