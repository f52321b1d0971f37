//! `weightsmith serve`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Status;
use super::flags::ThreadFlag;
use super::terminal::{self, note, say};
use crate::app::workbench::Workbench;
use crate::error::{Error, Result, refuse};
use crate::web::{self, door::Door};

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
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let ending = runtime.map_err(Error::failure)?.block_on(serve(&args, bench.clone()));
    bench.close();
    ending
}

/// Serves until Ctrl-C.
async fn serve(args: &Args, bench: Arc<Workbench>) -> Result<Status> {
    let (door, address) = Door::open("127.0.0.1", args.port).await?;
    let cancel = terminal::catch_interrupts();
    say!("The workbench is at http://{address}/");
    note!("Runs are in {}. Ctrl-C stops the server, and saves its runs.", args.runs.display());
    tokio::spawn(axum::serve(door, web::site(bench)).into_future());
    loop {
        tokio::time::sleep(Duration::from_millis(100)).await;
        cancel.check()?;
    }
}
