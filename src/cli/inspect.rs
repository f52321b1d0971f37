//! `weightsmith inspect`.

use std::path::PathBuf;

use super::Status;
use super::flags::{NotationFlags, ReportFlags};
use super::terminal::{self, note, say};
use crate::app::fit::FitView;
use crate::app::runs::{self, RunView, folder};
use crate::error::Result;
use crate::json;
use crate::report::{Figures, Page};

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
    args.report.write(|| html(&views, &fits), || figures(&views, &fits))?;
    let in_full = paths.iter().map(|path| RunView::open(path)?.with_log());
    if args.notation.is_wanted() {
        args.notation.print(fits.iter().map(FitView::weights).chain(runs::all_tables(&views)));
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
        let mut parts: Vec<String> = fits.iter().map(|fit| fit.terminal(colour)).collect();
        parts.extend((!views.is_empty()).then(|| runs::terminal(&views, colour)));
        terminal::paint(parts.join("\n\n"));
    }
    Ok(Status::Done)
}

fn html(views: &[RunView], fits: &[FitView]) -> String {
    let mut page = Page::new(if views.is_empty() { "Fitting report" } else { "Tuning report" });
    if !views.is_empty() {
        runs::describe(&mut page, views);
    }
    fits.iter().for_each(|fit| fit.describe(&mut page));
    page.html()
}

fn figures(views: &[RunView], fits: &[FitView]) -> Figures {
    let mut figures = if views.is_empty() { Figures::new() } else { runs::figures(views) };
    let is_alone = views.len() + fits.len() == 1;
    for (number, fit) in (1..).zip(fits) {
        let prefix = if is_alone { String::new() } else { format!("fit-{number}-") };
        figures.extend(
            fit.figures().into_iter().map(|(name, figure)| (format!("{prefix}{name}"), figure)),
        );
    }
    figures
}
