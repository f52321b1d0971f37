//! The `connect4` command.

use super::Status;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Status> {
    Err(Error::input("this command is not written yet"))
}
