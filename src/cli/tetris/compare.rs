//! `weightsmith tetris compare`.

use std::path::PathBuf;
use std::time::Duration;

use super::{SearchFlags, cost};
use crate::app::tetris::study::{self, Study};
use crate::cli::Status;
use crate::cli::flags::{BudgetFlags, NotationFlags, ReportFlags, ThreadFlag};
use crate::cli::terminal::{self, say};
use crate::error::Result;
use crate::games::tetris::plan::Algorithm;
use crate::games::tetris::{Cost, notation};
use crate::names::counted;

/// Run algorithms, heuristics and costs side by side on a set of problems
#[derive(clap::Args)]
#[command(after_help = "\
Without --time or --nodes, each search gets 1 second.

Examples:
  weightsmith tetris generate --count 20 --pieces 4 | weightsmith tetris compare
  weightsmith tetris compare set.jsonl --algorithms beam,astar --heuristics tetris,mine.json --html study.html")]
pub(super) struct Args {
    /// The problems, as JSON lines or a JSON list [default: standard input]
    file: Option<PathBuf>,
    /// The searches to run
    #[arg(
        long,
        alias = "algorithm",
        value_enum,
        ignore_case = true,
        value_delimiter = ',',
        default_value = "dfs,greedy,astar,beam,best"
    )]
    algorithms: Vec<Algorithm>,
    /// Each is zero, bound or any weights
    #[arg(long, alias = "heuristic", value_delimiter = ',', default_value = "zero,bound,tetris")]
    heuristics: Vec<String>,
    /// What a path costs A*
    #[arg(long, alias = "cost", value_parser = cost, value_delimiter = ',', default_value = "quality,opportunity")]
    costs: Vec<Cost>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Print a CSV row for each search
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON line for each search
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.threads.apply()?;
    let entrants =
        study::entrants(&args.algorithms, &args.heuristics, &args.costs, args.search.solver())?;
    let helpers = args.search.helpers()?;
    let problems = terminal::parse_input_up_to(
        crate::limits::WRITTEN_BYTES,
        args.file.as_deref(),
        notation::problems,
    )?;
    args.report.prepare()?;
    let budget =
        args.budget.budget(Some(Duration::from_secs(1))).cancel(terminal::catch_interrupts());
    let bar = terminal::progress_bar((problems.len() * entrants.len()) as u64);
    let study = Study::run(&problems, entrants, &helpers, &budget, || bar.inc(1));
    bar.finish_and_clear();

    let study = study?;
    if args.csv {
        terminal::print(study.details().csv());
    } else if args.json {
        terminal::print(study.details().json_lines());
    } else if args.notation.is_wanted() {
        args.notation.print([study.summary()]);
    } else {
        say!("Means over {}\n{}", counted(problems.len(), "problem"), study.summary());
    }
    args.report.write("Tetris searches compared", || study.report(terminal::command_line()))?;
    Ok(Status::Done)
}
