//! `weightsmith serve`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Status;
use super::flags::ThreadFlag;
use super::terminal::{self, note, say};
use crate::error::{Result, refuse};
use crate::web;
use crate::web::workbench::Workbench;

/// Open the workbench: tuning and search to watch, in a browser
#[derive(clap::Args)]
#[command(after_help = "\
It listens on 127.0.0.1 only. From another machine, use a tunnel: ssh -L 8700:127.0.0.1:8700 HOST

Examples:
  weightsmith serve
  weightsmith serve --port 9000 --runs experiments")]
pub(super) struct Args {
    /// The port to listen on, or 0 for any free one
    #[arg(long, value_name = "P", default_value_t = 8700)]
    port: u16,
    /// The folder of runs and match records, which is all that the page can read or write
    #[arg(long, value_name = "DIR", default_value = "runs")]
    runs: PathBuf,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub(super) fn run(args: Args) -> Result<Status> {
    if args.runs.is_file() {
        refuse!("{} is a file; give --runs a folder", args.runs.display());
    }
    args.threads.apply()?;
    let bench = Arc::new(Workbench::new(&args.runs)?);
    let open = |address| {
        say!("The workbench is at http://{address}/");
        note!("Runs are in {}. Ctrl-C stops the server, and saves its runs.", args.runs.display());
        Ok(web::site(bench.clone()))
    };
    let ending =
        web::serve(("127.0.0.1", args.port), open, || false, &terminal::catch_interrupts());
    bench.close();
    ending.map(|()| Status::Done)
}
