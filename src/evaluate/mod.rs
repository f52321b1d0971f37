//! Who plays the episodes: threads, child processes or a cluster.

mod program;
mod threads;

pub(crate) use program::{Program, ProgramSettings};
pub(crate) use threads::Threads;
