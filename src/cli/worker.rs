//! `weightsmith worker`, which Dask's workers start.

use super::Status;
use super::terminal::say;
use crate::app::backend::Worker;
use crate::cancel::Cancel;
use crate::error::{Error, Result};

/// Answer a Dask cluster's tasks on standard input. The lines are private to one version
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Status> {
    // Dask starts one of these for each of its threads.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().map_err(Error::failure)?;
    let (mut worker, cancel) = (Worker::default(), Cancel::new());
    for line in std::io::stdin().lines() {
        say!("{}", worker.answer(&line.map_err(Error::input)?, &cancel));
    }
    Ok(Status::Done)
}
