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
    let paths: Vec<PathBuf> = args.runs.iter().flat_map(|path| runs::runs_at(path)).collect();
    let has_charts = args.report.is_wanted() || !(args.csv || args.json);
    let views = if has_charts { RunView::open_for_charts(&paths)? } else { Vec::new() };
    args.report.prepare()?;
    args.report.write(|| runs::html(&views), || runs::figures(&views))?;
    let in_full = paths.iter().map(|path| RunView::open(path)?.with_log());
    if args.csv {
        terminal::print(runs::csv(&in_full.collect::<Result<Vec<_>>>()?));
    } else if args.json {
        for view in in_full {
            let view = view?;
            let mut summary = view.summary();
            summary.insert("log".into(), json::value(&view.log));
            say!("{}", json::value(summary));
        }
    } else {
        terminal::paint(runs::terminal(&views, terminal::has_colour()));
    }
    Ok(Status::Done)
}
