//! `weightsmith inspect`.

use std::path::PathBuf;

use super::Status;
use super::terminal::{self, note, say};
use crate::app::runs::{self, RunView};
use crate::error::Result;
use crate::{files, json};

/// Show how runs went or are going: fitness by generation, weights and held-out score
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith inspect runs/tetris-1
  weightsmith inspect runs/* --html report.html")]
pub(super) struct Args {
    /// Run folders
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// Also write a self-contained HTML report
    #[arg(long, value_name = "FILE", value_parser = crate::cli::flags::report_path)]
    html: Option<PathBuf>,
    /// Print a CSV row for each generation
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON line for each run
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let views = args.runs.iter().map(|path| RunView::open(path)?.with_log());
    let views = views.collect::<Result<Vec<_>>>()?;
    if let Some(file) = &args.html {
        files::write_atomically(file, runs::html(&views))?;
        note!("Wrote {}", file.display());
    }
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
