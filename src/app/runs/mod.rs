//! Tuning runs and their folders: start, resume, read back and report.

mod checkpoint;
mod folder;
mod report;
mod session;
mod view;

pub(crate) use report::{csv, html, terminal, verdict_lines};
pub(crate) use session::{Event, Session};
pub(crate) use view::RunView;
