//! `weightsmith worker`, which Dask's workers start.

use std::sync::mpsc;
use std::time::Duration;

use super::Status;
use super::terminal::{self, say};
use crate::app::backend::Worker;
use crate::error::{Error, Result};

/// Answer a Dask cluster's tasks on standard input. The lines are private to one version
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Status> {
    // Dask starts one of these for each of its threads.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().map_err(Error::failure)?;
    let (mut worker, cancel) = (Worker::default(), terminal::catch_interrupts());
    let ((sender, tasks), input_ended) = (mpsc::channel(), cancel.clone());
    // The end of the input is the end of the run, even in the middle of a game.
    std::thread::spawn(move || {
        let _ = std::io::stdin()
            .lines()
            .map_while(std::io::Result::ok)
            .try_for_each(|line| sender.send(line));
        input_ended.cancel();
    });
    while !cancel.is_cancelled() {
        if let Ok(task) = tasks.recv_timeout(Duration::from_millis(100)) {
            let answer = worker.answer(&task, &cancel);
            // With no answer, Dask plays the task again elsewhere.
            cancel.check()?;
            say!("{answer}");
        }
    }
    Ok(Status::Done)
}
