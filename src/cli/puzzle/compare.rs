//! `puzzle compare`.

use std::path::PathBuf;

use super::generate::BoardFlags;
use crate::app::puzzle::{self, Algorithm, Findings, Study};
use crate::app::sweep::Sweep;
use crate::cli::Status;
use crate::cli::flags::{BudgetFlags, NotationFlags, ReportFlags, ThreadFlag};
use crate::cli::terminal::{self, say};
use crate::error::Result;
use crate::games::puzzle::DEFAULT_PRICE;
use crate::games::puzzle::notation::{self, GoalLayout};
use crate::{json, limits};

const EXAMPLES: &str = "\
The budget is for each search, and is 1,000,000 nodes unless you give time or nodes.

Examples:
  weightsmith puzzle compare
  weightsmith puzzle compare manhattan manhattan=2,inversions=0.5 puzzle --duplicates drop,keep
  weightsmith puzzle compare --algorithm bfs,iddfs,greedy,astar,ida --scramble 20
  weightsmith puzzle compare --sweep manhattan=0:4:0.25 --csv
  weightsmith puzzle compare --sweep manhattan=0:4:0.5 --sweep inversions=0:2:0.25 --html surface.html";

/// Run heuristics or algorithms side by side on the same boards, or sweep weights
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Mixes such as manhattan=2,inversions=0.5, or weights files [default: each heuristic alone]
    #[arg(value_name = "HEURISTIC")]
    heuristics: Vec<String>,
    /// Vary a weight, as NAME=FROM:TO:STEP or NAME=A,B,C. Give two for a surface
    #[arg(long, value_name = "NAME=RANGE")]
    sweep: Vec<Sweep>,
    /// The searches to set side by side
    #[arg(
        long,
        alias = "algorithms",
        default_value = "astar",
        value_delimiter = ',',
        value_enum,
        ignore_case = true
    )]
    algorithm: Vec<Algorithm>,
    /// What to do with a board met before [default: keep for ida and iddfs, and otherwise drop]
    #[arg(long, value_delimiter = ',', value_parser = ["drop", "keep", "both"])]
    duplicates: Vec<String>,
    /// The nodes that one move is worth, in the column `cost`
    #[arg(long, value_name = "NODES", default_value_t = DEFAULT_PRICE)]
    price: f64,
    /// How many random boards
    #[arg(long, short = 'n', value_name = "N", default_value_t = 100)]
    count: usize,
    #[command(flatten)]
    boards: BoardFlags,
    /// Read the boards from this file, or from standard input for -
    #[arg(long, conflicts_with_all = ["count", "scramble", "seed"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.threads.apply()?;
    args.report.prepare()?;
    let named = |name: &String| Ok((name.clone(), puzzle::heuristic(name)?));
    let is_asked =
        |word: &str| args.duplicates.iter().any(|given| given == word || given == "both");
    let handlings = [("drop", true), ("keep", false)].into_iter();
    let study = Study {
        heuristics: args.heuristics.iter().map(named).collect::<Result<_>>()?,
        sweeps: args.sweep.clone(),
        algorithms: args.algorithm.clone(),
        drop_duplicates: handlings
            .filter(|(word, _)| is_asked(word))
            .map(|(_, drop)| drop)
            .collect(),
        price: args.price,
    };
    let pairs = match &args.file {
        Some(file) => {
            let goal = GoalLayout::parse(&args.boards.goal)?;
            terminal::parse_input_up_to(limits::WRITTEN_BYTES, Some(file), |text, notes| {
                notation::pairs(text, &goal, args.boards.size, notes)
            })?
        }
        None => args.boards.generate(args.count)?,
    };
    let bar = terminal::progress_bar(0);
    let findings = study.run(&pairs, &args.budget.budget(None), |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    let findings = findings?;
    print(&args, &findings);
    args.report.write("Sliding puzzle heuristics", || findings.report(terminal::command_line()))?;
    Ok(Status::Done)
}

fn print(args: &Args, findings: &Findings) {
    if args.json {
        say!("{}", json::value(findings));
    } else if args.csv {
        terminal::print(findings.table().csv());
    } else if args.notation.is_wanted() {
        args.notation.print([findings.brief_table()]);
    } else {
        for (_, figure) in findings.figures().iter().take(2).filter(|_| !args.sweep.is_empty()) {
            terminal::paint(figure.terminal(terminal::has_colour()) + "\n");
        }
        say!("{}\n\n{}", findings.brief_table(), findings.summary().join("\n"));
    }
}
