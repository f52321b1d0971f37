//! `weightsmith completions`.

use clap::CommandFactory;

use super::{CommandLine, Status, terminal};
use crate::error::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(weightsmith completions bash)")]
pub(super) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut CommandLine::command(), "weightsmith", &mut script);
    terminal::print(String::from_utf8_lossy(&script));
    Ok(Status::Done)
}
