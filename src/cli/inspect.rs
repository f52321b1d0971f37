//! `weightsmith inspect`.

use std::path::PathBuf;

use super::Status;
use super::flags::{NotationFlags, ReportFlags};
use super::terminal::{self, note, say};
use crate::app::fit::FitView;
use crate::app::runs::{self, RunView, folder};
use crate::error::Result;
use crate::json;
use crate::report::Report;

/// Show how runs went or are going: their curves, weights and scores, and what mattered
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith inspect runs/tetris-1
  weightsmith inspect runs/* --html report.html")]
pub(super) struct Args {
    /// Run folders, studies, or folders of either. Runs that differ only in their seed are averaged
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
    /// Print a CSV row for each generation, or for each weight of a fit
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON line for each run
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    notation: NotationFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let paths = runs::runs_under(&args.runs).into_iter();
    let (fits, paths): (Vec<PathBuf>, Vec<PathBuf>) = paths.partition(|path| folder::is_fit(path));
    let fits: Vec<FitView> = fits.iter().map(|path| FitView::open(path)).collect::<Result<_>>()?;
    let has_charts = args.report.is_wanted() || !(args.csv || args.json);
    let views = if has_charts { RunView::open_for_charts(&paths)? } else { Vec::new() };
    args.report.prepare()?;
    let title = if views.is_empty() { "Fitting report" } else { "Tuning report" };
    args.report.write(title, || one_report(&views, &fits))?;
    let in_full = paths.iter().map(|path| RunView::open(path)?.with_log());
    if args.notation.is_wanted() {
        args.notation.print(reports(&views, &fits).iter().flat_map(Report::tables));
    } else if args.csv && paths.is_empty() {
        terminal::print(FitView::csv(&fits));
    } else if args.csv {
        if !fits.is_empty() {
            note!("A fit has no generations, and is left out; inspect it alone for its weights.");
        }
        terminal::print(runs::csv(&in_full.collect::<Result<Vec<_>>>()?));
    } else if args.json {
        fits.iter().for_each(|fit| say!("{}", json::value(fit.summary())));
        for view in in_full {
            let view = view?;
            let mut summary = view.summary();
            summary.insert("log".into(), json::value(&view.log));
            say!("{}", json::value(summary));
        }
    } else {
        let colour = terminal::has_colour();
        let texts: Vec<String> =
            reports(&views, &fits).iter().map(|report| report.terminal(colour)).collect();
        terminal::paint(texts.join("\n\n"));
    }
    Ok(Status::Done)
}

/// One for each fit, and one for all the runs.
fn reports(views: &[RunView], fits: &[FitView]) -> Vec<Report> {
    let mut reports: Vec<Report> = fits.iter().map(FitView::report).collect();
    if !views.is_empty() {
        reports.push(runs::report(views));
    }
    reports
}

/// The same as one, in which no two figures have the same name.
fn one_report(views: &[RunView], fits: &[FitView]) -> Report {
    let mut report = if views.is_empty() { Report::default() } else { runs::report(views) };
    let is_alone = views.len() + fits.len() == 1;
    for (number, fit) in (1..).zip(fits) {
        let prefix = if is_alone { String::new() } else { format!("fit-{number}-") };
        report.append(fit.report(), &prefix);
    }
    report
}
