//! Tuning runs and their folders: start, resume, read back and report.

mod best;
mod checkpoint;
mod folder;
mod recorder;
mod report;
mod session;
mod view;

pub(crate) use report::{csv, html, terminal, verdict_lines};
pub(crate) use session::{Event, Place, Session};
pub(crate) use view::RunView;
