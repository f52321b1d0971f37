//! `weightsmith inspect`.

use std::path::PathBuf;

use super::Status;
use super::flags::ReportFlags;
use super::terminal::{self, say};
use crate::app::runs::{self, RunView};
use crate::error::Result;
use crate::json;

/// Show how runs went or are going: their curves, weights and scores, and what mattered
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith inspect runs/tetris-1
  weightsmith inspect runs/* --html report.html")]
pub(super) struct Args {
    /// Run folders, or folders of them. Runs that differ only in their seed are averaged
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
    /// Print a CSV row for each generation
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON line for each run
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let paths = args.runs.iter().flat_map(|path| runs::runs_at(path));
    let views = paths.map(|path| RunView::open(&path)?.with_log()).collect::<Result<Vec<_>>>()?;
    args.report.write(|| runs::html(&views), || runs::figures(&views))?;
    if args.csv {
        terminal::print(runs::csv(&views));
    } else if args.json {
        for view in &views {
            let mut summary = view.summary();
            summary.insert("log".into(), json::value(&view.log));
            say!("{}", json::value(summary));
        }
    } else {
        say!("{}", runs::terminal(&views, terminal::has_colour()));
    }
    Ok(Status::Done)
}
