//! Tuning runs and their folders: start, resume, read back and report.

#[cfg(feature = "web")]
mod account;
mod best;
mod charts;
mod checkpoint;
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
mod tables;
mod verdict;
mod view;

#[cfg(feature = "web")]
pub(crate) use account::account;
use groups::{Group, comparisons};
pub(crate) use inputs::changed_inputs;
pub(crate) use report::{all_tables, csv, describe, figures, terminal};
pub(crate) use session::{Event, Place, Session};
pub(crate) use study::{create_study, runs_at, runs_under};
pub(crate) use tables::{Picture, answer_text, table_figures, weights_text};
pub(crate) use verdict::verdict_lines;
pub(crate) use view::RunView;
